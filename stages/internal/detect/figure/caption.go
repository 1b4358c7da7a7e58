package figure

import (
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A caption stands within this distance of its figure, and the panels of a figure within panelGap of one another.
	captionGap, panelGap = 5, 5
	// Most captions stand under their figures, so a distance in another direction counts this many times.
	otherSideWeight = 1.5
	// No more than so many bytes of a description are kept.
	longestAlt = 4 << 10
)

// findCaptions gives each caption to the nearest group.
func (d *detector) findCaptions() {
	for i := range d.lines {
		l := &d.lines[i]
		if l.role != caption || !d.spend(len(d.lines)) {
			continue
		}
		text := d.captionBox(i)
		var nearest *group
		least := captionGap * otherSideWeight * d.em
		for _, g := range d.groups {
			x, y := gaps(g.box, text)
			gap := max(x, y, 0)
			if above := x < 0 && g.drawn.Y1 < text.Y1; above == (l.float == script.TableFloat) {
				gap *= otherSideWeight
			}
			if x > y {
				gap += d.em // beside it
			}
			fits := g.caption == nil && min(x, y) < 0 && shortSide(g.box) >= leastSide*d.em && (l.float != script.TableFloat || gap < labelGap*d.em)
			if fits && gap < least {
				nearest, least = g, gap
			}
		}
		if nearest != nil {
			nearest.caption = l
		}
	}
}

// captionBox returns the bounds of the caption that line i opens.
func (d *detector) captionBox(i int) block.Box {
	last := &d.lines[i]
	box := last.box
	for j := i + 1; j < len(d.lines); j++ {
		if l := &d.lines[j]; l.inCaption && (l.above == last || l.left == &d.lines[i]) {
			box, last = box.Union(l.box), l
		}
	}
	return box
}

// isPanelOf reports whether a group is a further part of a captioned figure, on the same side of the caption.
func (d *detector) isPanelOf(figure, g *group) bool {
	if figure.caption == nil || !figure.isFigure() || g.caption != nil || !isNear(figure.box, g.box, panelGap*d.em) {
		return false
	}
	_, line := middle(figure.caption.box)
	sameSide := figure.drawn.Y1 < line == (g.drawn.Y1 < line)
	return sameSide && (g.hasInk || g.isFigure() || !d.isText(d.surveyOf(g)))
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
