package glyphfilter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// How far apart, in font sizes, two OCR layers may put one letter.
const (
	maxLayerDrift = 0.6 // along the line
	maxLayerRise  = 0.4
)

// How near, in font sizes, other text must be to stand in the place of an invisible letter.
const (
	maxCoverGap  = 0.15 // along the line
	maxCoverRise = 0.6
)

// AddLayer has add give a filtered page the invisible runs of OCR. They take the place of the fonts that cannot
// be decoded and of any scraps of an earlier layer, and give way to the other text, such as a stamp.
func AddLayer(filtered *filter.Page, add func()) {
	p, w := (*page)(filtered), new(Worker)
	replaced := make([]bool, len(p.Fonts))
	for _, r := range p.Runs {
		replaced[r.Font] = replaced[r.Font] || p.Verdict == block.Undecodable && r.Classes&(glyph.Unknown|glyph.Doubtful) != 0
	}
	p.Runs = slices.DeleteFunc(p.Runs, func(r glyph.Run) bool {
		return r.Flags&glyph.Hidden == 0 && (replaced[r.Font] || r.Flags&glyph.Invisible != 0)
	})
	p.Marks = nil // they say nothing of the new text
	for i := range p.Runs {
		p.Runs[i].Mark = -1
	}
	add()
	w.bandFinder.measure(p)
	if overlapping := w.rows.overlapping(p); len(overlapping) > 0 && w.editor.edit(p, overlapping) {
		p.Runs = slices.DeleteFunc(p.Runs, func(r glyph.Run) bool { return int(r.Font) >= len(replaced) && r.Flags&glyph.Hidden != 0 })
		w.bandFinder.measure(p)
	}
}

// An overlay counts the letters of an invisible word by what is already drawn in their place.
type overlay struct {
	letters   int
	visible   int // readable text is in their place
	invisible int // other invisible text is in their place
	equal     int // the same letter, invisible, is there or nearby
}

// hideCovered hides the words of an invisible run most of whose letters have visible ones in their
// place, and drops those that an earlier OCR layer has given.
func (e *editor) hideCovered(run int32) {
	r, glyphs := &e.page.Runs[run], e.page.Glyphs
	from, word := r.From, overlay{}
	for i := r.From; i < r.To; i++ {
		if !isSpace(glyphs[i]) {
			e.compare(&word, r, i)
		}
		if i+1 < r.To && !isSpace(glyphs[i]) && glyphs[i+1].Start-glyphs[i].End <= minWordBreak*r.Size {
			continue
		}
		for f := e.fateOf(word); from <= i; from++ {
			if f != kept && e.fates[from] != dropped {
				e.decide(from, f)
			}
		}
		word = overlay{}
	}
}

// fateOf decides on the next invisible word. The words of one OCR layer may overlap too, so it takes
// equal letters to show a second layer. Once it is found, its next words need only overlap.
func (e *editor) fateOf(word overlay) fate {
	most := func(n int) bool { return n > word.letters-n }
	if word.letters > 0 {
		e.repeating = most(word.invisible) && (e.repeating || most(word.equal))
	}
	switch {
	case most(word.visible):
		return covered
	case e.repeating:
		return dropped
	}
	return kept
}

// compare adds a glyph of r to its word. Visible text without Unicode does not count: such pages are
// given an OCR layer just because it cannot be read.
func (e *editor) compare(word *overlay, r *glyph.Run, index int32) {
	p, g := e.page, e.page.Glyphs[index]
	var visible, invisible, equal int
	for at := range e.grid.near(middle(g), r.Baseline, r.Size) {
		other, under := &p.Runs[at.run], p.Glyphs[at.glyph]
		rise, gap := approx.Abs(other.Baseline-r.Baseline)/min(r.Size, other.Size), distance(under, middle(g))/r.Size
		switch {
		case other.Flags&(glyph.Hidden|glyph.Faint) != 0 || other.Classes&(glyph.Unknown|glyph.Doubtful) != 0 || other.Angle != r.Angle:
		case other.Flags&glyph.Invisible == 0:
			if rise <= maxCoverRise && gap <= maxCoverGap && !isSpace(under) {
				visible = 1
			}
		case rise <= maxLayerRise && (r.Flags^other.Flags)&glyph.Hidden == 0:
			if gap == 0 || e.repeating && gap <= maxCoverGap {
				invisible = 1
			}
			if gap <= maxLayerDrift && p.sameText(g, under) {
				equal = 1
			}
		}
	}
	if e.fates[index] == dropped && invisible == 0 {
		visible = 1
	}
	*word = overlay{word.letters + 1, word.visible + visible, word.invisible + invisible, word.equal + equal}
}
