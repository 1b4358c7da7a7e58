package linebuilder

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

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
	// A reading has at least this many other characters for each ideograph.
	othersPerIdeograph = 4
)

// findRuby moves each line that is small and lies along ideographs to their line's readings.
func (w *Worker) findRuby() {
	var baseSize float32 // of ruby that is as large as most of the page's text
	for n, b := range w.buckets {
		for _, i := range w.sorted[b.from:b.to] {
			f := &w.fragments[i]
			if f.leader != i || f.readings != none {
				continue
			}
			base := w.baseOf(f, n)
			if base == none {
				continue
			}
			leader := &w.fragments[w.fragments[base].leader]
			list := &leader.readings
			if w.isSideMark(f) {
				list = &leader.next
			}
			if size := w.fragments[base].size; f.size >= bodyShare*w.in.BodySize && (baseSize == 0 || size < baseSize) {
				baseSize = size
			}
			for i != none {
				next := w.fragments[i].next
				w.fragments[i].leader = none
				w.prepend(list, i)
				i = next
			}
		}
	}
	if baseSize > 0 && w.isMostlyOfSize(baseSize) {
		w.out.BodySize = baseSize
	}
}

// isMostlyOfSize reports whether, ruby apart, most of the page's text has at least the given size.
func (w *Worker) isMostlyOfSize(size float32) bool {
	var balance float32
	for i := range w.fragments {
		switch f := &w.fragments[i]; {
		case f.leader == none:
		case f.size >= bodyShare*size:
			balance += (f.end - f.start) / f.size
		default:
			balance -= (f.end - f.start) / f.size
		}
	}
	return balance > 0
}

// baseOf returns the fragment that f, of the nth bucket, is set beside, or none. If there is one on each side, it is the nearer.
func (w *Worker) baseOf(f *fragment, n int) int32 {
	under, over := w.findBase(f, n, 1), int32(none)
	if f.classes&glyph.Wide != 0 && w.isKana(f) {
		over = w.findBase(f, n, -1)
	}
	if under == none || over != none && f.gapTo(&w.fragments[over]) < f.gapTo(&w.fragments[under])-kerningGap {
		return over
	}
	return under
}

// findBase looks for f's base in the buckets after the nth, or before it if step is -1.
func (w *Worker) findBase(f *fragment, n, step int) int32 {
	for range maxBucketsTried {
		if n += step; n < 0 || n == len(w.buckets) {
			break
		}
		b := w.buckets[n]
		if b.angle != f.angle || approx.Abs(b.baseline-f.baseline)*minRubySize > maxRubyRise*f.size {
			break
		}
		for _, i := range w.around(b, (f.start+f.end)/2) {
			if base := &w.fragments[i]; base.leader != none && base.start < f.end && f.start < base.end && w.isRubyOf(f, base) {
				return i
			}
		}
	}
	return none
}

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
		return w.readsAsRuby(f)
	}
	// Elsewhere small kana may be a caption, unless they touch the base and are drawn with it.
	gap := f.gapTo(base)
	touches := gap <= rareRubyGap && (over || rise < 0 && gap >= -maxRubyOverlap)
	return touches && size <= maxRareRubySize && (base.classes&glyph.Wide != 0 || f.isDrawnWith(base)) && w.isKana(f)
}

// isDrawnWith reports whether two fragments follow one another in the stream.
func (f *fragment) isDrawnWith(other *fragment) bool { return f.to == other.from || other.to == f.from }

func (w *Worker) isKana(f *fragment) bool {
	return !slices.ContainsFunc(w.segments[f.from:f.to], func(s segment) bool {
		return !w.consistsOf(&s, func(r rune) bool { return kindOf(r) == kana || isSpace(r) })
	})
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

// readsAsRuby tells a reading from a small line of text above a large one, such as a kicker.
func (w *Worker) readsAsRuby(f *fragment) bool {
	ideographs, others := 0, 0
	for _, g := range w.in.Glyphs[w.segments[f.from].From:max(w.segments[f.from].From, w.segments[f.to-1].To)] {
		if kindOf(w.firstRune(g)) == ideograph {
			ideographs++
		} else {
			others++
		}
	}
	return othersPerIdeograph*ideographs <= others || w.isSideMark(f)
}

// isSideMark reports whether f is a note mark that is set beside the line, where ruby would be.
func (w *Worker) isSideMark(f *fragment) bool {
	numbered := false
	for i := f.from; i < f.to; i++ {
		for _, g := range w.glyphsOf(&w.segments[i]) {
			switch r := w.firstRune(g); {
			case unicode.IsDigit(r) || strings.ContainsRune("*＊※†‡", r):
				numbered = true
			case !strings.ContainsRune("()（）[]［］〔〕注 ", r):
				return false
			}
		}
	}
	return numbered
}
