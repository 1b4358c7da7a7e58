package linebuilder

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// This file tells ruby from other small text that lies along a larger line. By default ruby is left out, so text
// that only looks like it would be lost.

const (
	// Ruby is at most maxRubySize and at least minRubySize of the size of its base.
	maxRubySize = 0.72
	minRubySize = 0.28
	// Its baseline is this far from its base's, in ems of the base.
	minRubyRise = 0.55
	maxRubyRise = 1.45
	// Where ruby is rare, under its base or along Latin text, it is at most maxRareRubySize of the size, and
	// within rareRubyGap of touching.
	maxRareRubySize = 0.62
	rareRubyGap     = 0.2
	// Ruby under its base may overlap its em box by this much.
	maxRubyOverlap = 0.1
	// A reading with ideographs has at least othersPerIdeograph other characters for each, and at most maxGlossLength in all.
	othersPerIdeograph = 4
	maxGlossLength     = 12

	// Ruby has none of these, unless they serve as emphasis dots.
	sentenceMarks = "、。，．？！：?!:•"
)

// gapTo returns the room between the em boxes of f and a base above or below it, in ems of the base.
func (f *fragment) gapTo(base *fragment) float32 {
	upper, lower := f, base
	if f.baseline > base.baseline {
		upper, lower = base, f
	}
	return (lower.baseline - glyph.Ascent*lower.size - upper.baseline - glyph.Descent*upper.size) / base.size
}

// isRubyOf reports whether f is a reading of base, which it lies along.
func (w *Worker) isRubyOf(f, base *fragment) bool {
	rise, size := (base.baseline-f.baseline)/base.size, f.size/base.size
	over := rise >= minRubyRise && rise <= maxRubyRise
	switch {
	case over && w.isTaggedRuby(f):
		return true
	case size < minRubySize || size > maxRubySize:
		return false
	case over && base.classes&glyph.Wide != 0:
		return w.readsAsRuby(f, base)
	}
	// Elsewhere small kana may be a caption, unless they touch the base and are drawn with it.
	beside := over || rise < 0 && f.gapTo(base) >= -maxRubyOverlap
	if !beside || !f.clingsTo(base) || !f.kana {
		return false
	}
	return w.liesAlongIdeograph(f, base) || base.classes&glyph.Wide == 0 && f.isDrawnWith(base)
}

// clingsTo reports whether f is as small and as close to base as is usual for ruby.
func (f *fragment) clingsTo(base *fragment) bool {
	return f.size <= maxRareRubySize*base.size && f.gapTo(base) <= rareRubyGap
}

// liesAlongIdeograph reports whether base has an ideograph beside f.
func (w *Worker) liesAlongIdeograph(f, base *fragment) bool {
	for i := base.from; i < base.to; i++ {
		s := &w.segments[i]
		if s.end < f.start || s.start > f.end {
			continue
		}
		if slices.ContainsFunc(w.glyphsOf(s), func(g glyph.Glyph) bool {
			return g.End > f.start && g.Start < f.end && kindOf(w.firstRune(g)) == ideograph
		}) {
			return true
		}
	}
	return false
}

// isDrawnWith reports whether two fragments follow one another in the stream.
func (f *fragment) isDrawnWith(other *fragment) bool { return f.to == other.from || other.to == f.from }

func (w *Worker) isKana(f *fragment) bool {
	return !slices.ContainsFunc(w.glyphsIn(f), func(g glyph.Glyph) bool { return !isKana(w.firstRune(g)) && !isSpace(g.Text) })
}

// glyphsIn returns a fragment's glyphs, with the spaces between them.
func (w *Worker) glyphsIn(f *fragment) []glyph.Glyph {
	from := w.segments[f.from].From
	return w.in.Glyphs[from:max(from, w.segments[f.to-1].To)]
}

func (w *Worker) isTaggedRuby(f *fragment) bool {
	return w.rubyText(w.segments[f.from].Mark) != nil
}

// rubyText returns the RT element that marked content is in, or nil.
func (w *Worker) rubyText(mark int32) *pdfobj.Element {
	if mark == none {
		return nil
	}
	for e := w.in.Marks[mark].Element; e != nil; e = e.Parent {
		switch e.Role {
		case "RT":
			return e
		case "Span", "NonStruct":
		default:
			return nil
		}
	}
	return nil
}

// readsAsRuby tells a reading from a line of text above a larger one, such as a kicker or the end of a paragraph.
func (w *Worker) readsAsRuby(f, base *fragment) bool {
	small := f.size < bodyShare*w.in.BodySize
	if f.kana {
		return small || f.clingsTo(base)
	}
	if w.isSideMark(f) {
		return true
	}
	c := w.censusOf(f)
	switch {
	case c.dots == c.all:
		return true
	case c.marks > 0, !w.liesAlongIdeograph(f, base):
		return false
	case !small: // pinyin may be most of its page's text
		return c.ideographs+c.capitals == 0 && f.clingsTo(base)
	}
	return c.ideographs == 0 || c.all <= maxGlossLength && othersPerIdeograph*c.ideographs <= c.all-c.ideographs
}

// A census counts the characters of a fragment, spaces apart.
type census struct{ all, ideographs, capitals, marks, dots int }

func (w *Worker) censusOf(f *fragment) (c census) {
	for _, g := range w.glyphsIn(f) {
		r := w.firstRune(g)
		switch {
		case isSpace(r):
			continue
		case kindOf(r) == ideograph:
			c.ideographs++
		case unicode.IsUpper(r), unicode.IsDigit(r):
			c.capitals++
		case strings.ContainsRune(sentenceMarks, r):
			c.marks++
		}
		if c.all++; strings.ContainsRune(emphasisDots, r) {
			c.dots++
		}
	}
	return c
}

// isSideMark reports whether f is a note mark that is set beside the line, where ruby would be.
func (w *Worker) isSideMark(f *fragment) bool {
	numbered := false
	for _, g := range w.glyphsIn(f) {
		switch r := w.firstRune(g); {
		case unicode.IsDigit(r) || strings.ContainsRune("*＊※†‡", r):
			numbered = true
		case !strings.ContainsRune("()（）[]［］〔〕注 ", r):
			return false
		}
	}
	return numbered
}
