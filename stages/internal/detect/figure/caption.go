package figure

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A caption stands within this distance of its figure, and the panels of a figure within panelGap of one another.
	captionGap, panelGap = 7, 5
	// Most captions stand under their figures, so a distance in another direction counts this many times.
	otherSideWeight = 1.5
	// This weight all but rules a side out.
	oneSideWeight = 20
	// No more than so many bytes of a description are kept.
	longestAlt = 4 << 10
)

// findCaptions gives each caption to the nearest group. If that leaves one without, they may all stand on one side.
func (d *detector) findCaptions() {
	best, least := float32(otherSideWeight), d.pairCaptions(otherSideWeight)
	if least == 0 {
		return
	}
	for _, weight := range [...]float32{oneSideWeight, 1.0 / oneSideWeight} {
		if left := d.pairCaptions(weight); left < least {
			best, least = weight, left
		}
	}
	d.pairCaptions(best)
}

// pairCaptions gives the captions to groups, and returns how many are left. A distance on the unusual side of a
// caption is multiplied by weight.
func (d *detector) pairCaptions(weight float32) (left int) {
	for _, g := range d.groups {
		g.caption = nil
	}
	for i := range d.lines {
		if l := &d.lines[i]; l.role == caption && d.spend(len(d.lines)) {
			if g := d.nearestTo(l, d.captionBox(i), weight); g != nil {
				g.caption = l
			} else if l.float == script.FigureFloat {
				left++
			}
		}
	}
	return left
}

// nearestTo returns the nearest free group to the caption that a line opens, or nil.
func (d *detector) nearestTo(l *line, text block.Box, weight float32) (nearest *group) {
	least, ofTable := float32(math.Inf(1)), l.float == script.TableFloat
	for _, g := range d.groups {
		x, y := gaps(g.box, text)
		gap := max(x, y, 0)
		inReach := min(x, y) < 0 && gap < captionGap*d.em && (!ofTable || gap < labelGap*d.em)
		if large := g.hasInk || shortSide(g.box) >= leastSide*d.em; g.caption != nil || !inReach || !large {
			continue
		}
		if above := x < 0 && g.drawn.Y1 < text.Y1; above == ofTable {
			gap *= weight
		}
		if x > y {
			gap += d.em // beside it
		}
		if gap < least {
			nearest, least = g, gap
		}
	}
	return nearest
}

// captionBox returns the bounds of the caption that line i opens.
func (d *detector) captionBox(i int) block.Box {
	last := &d.lines[i]
	box := last.box
	for j := i + 1; j < len(d.lines); j++ {
		if l := &d.lines[j]; l.inCaption && l.role != caption && (l.above == last || l.left == &d.lines[i]) {
			box, last = box.Union(l.box), l
		}
	}
	return box
}

// boxLevelCaptions makes a box of each caption of one row that shares that row with another. So little text
// shows no columns, and would be read across.
func (d *detector) boxLevelCaptions() {
	for i := range d.lines {
		if l := &d.lines[i]; l.role == caption && l.Claim == 0 && d.spend(len(d.lines)) && d.isLoneLevelCaption(l) {
			l.Claim = d.page.AddClaim(region.Claim{Kind: block.Caption, Why: "caption: it shares its row with another", Treatment: region.Opaque})
		}
	}
}

// isLoneLevelCaption reports whether another caption is level with a line, and no text is close under or after it.
func (d *detector) isLoneLevelCaption(l *line) (level bool) {
	for i := range d.lines {
		other := &d.lines[i]
		x, y := gaps(l.box, other.box)
		switch {
		case other == l || other.box.Y1 < l.box.Y0+l.Size/2:
		case other.role == caption:
			level = level || y < 0
		case x < region.ProseReach*l.Size && y < l.Size:
			return false
		}
	}
	return level
}

// isPanelOf reports whether a group is a further part of a captioned figure, on the same side of the caption.
func (d *detector) isPanelOf(figure, g *group) bool {
	if figure.caption == nil || g.caption != nil || !figure.isFigure() && (!figure.hasInk || figure.caption.float != script.FigureFloat) {
		return false
	}
	across, _ := gaps(figure.caption.box, g.box)
	if _, y := gaps(figure.box, g.box); !isNear(figure.box, g.box, panelGap*d.em) && (y > 0 || across > 0) {
		return false // only one row of panels may be spread along the caption
	}
	_, level := middle(figure.caption.box)
	sameSide := figure.drawn.Y1 < level == (g.drawn.Y1 < level)
	if !sameSide || g.isFigure() {
		return sameSide
	}
	return !d.isBanner(g) && (g.hasInk || !d.isText(d.surveyOf(g)))
}

// isBanner reports whether a group is only the band behind a heading, or its rule and icon.
func (d *detector) isBanner(g *group) bool {
	return d.spend(len(d.lines)) && slices.ContainsFunc(d.lines, func(l line) bool {
		return l.Size >= noteSize*d.em && g.drawn.Height() < leastSide*l.Size && g.drawn.Contains(middle(l.box))
	})
}

// altOf returns the description of the tagged figure that covers most of a group.
func (d *detector) altOf(g *group) (alt string) {
	most := area(g.drawn) / 2
	d.spend(len(d.page.Source.Tagged))
	for _, t := range d.page.Source.Tagged {
		if x, y := gaps(t.Box, g.drawn); t.Element.Alt != "" && x < 0 && y < 0 && x*y > most {
			alt, most = t.Element.Alt, x*y
		}
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(alt[:min(len(alt), longestAlt)], ""), func(c rune) bool {
		return unicode.IsSpace(c) || unicode.IsControl(c)
	})
	return strings.Join(words, " ")
}
