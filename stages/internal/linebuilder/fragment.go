package linebuilder

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Neighbours may overlap by this much: full-width brackets are kerned by up to an em, and a
	// superscript may stand over a subscript.
	chainOverlap = 1.05
	abutOverlap  = 0.6
	// The smaller of two neighbours stays on the line if it is raised or lowered no further than this.
	maxRise = 0.62
	maxDrop = 0.4
	// Small text that starts within maxPenGap of where the pen stopped is a superscript up to this shift.
	maxPenGap           = 0.02
	maxSuperscriptShift = 1.05
	// An index is no longer than this. Longer rows beside a large sign are lines of their own.
	maxIndexLength = 10
	// Ruby may push its base this far off a line whose height is fixed.
	maxRubyPush = 0.6
	// Text this many times the size of its neighbour, such as a drop cap, is not on the same line.
	maxSizeRatio = 2.3

	// Runs that differ in these flags are never on one line.
	apartFlags = glyph.Hidden | glyph.Watermark

	none = -1
)

// A fragment is a sequence of segments that follow one another both in the stream and on the page.
type fragment struct {
	from, to       int32 // its segments
	start, end     float32
	baseline, size float32 // of its last segment of full size
	largeEnd       float32 // where that segment ends
	angle          glyph.Angle
	flags          glyph.RunFlags
	classes        glyph.Class
	kana           bool // it is small and all kana; only findRuby sets this

	// The fragments of a line form a list from its leader, the one drawn first, and so do its
	// readings. A reading's leader is none.
	leader, next, readings int32
}

// sharesLine reports whether text of the given baseline, size and classes can stand on f's line.
func (f *fragment) sharesLine(baseline, size float32, classes glyph.Class) bool {
	large, small, drop := f.size, size, baseline-f.baseline
	if size > f.size {
		large, small, drop, classes = size, f.size, -drop, f.classes
	}
	if large > maxSizeRatio*small {
		return false
	}
	if small > maxSuperscriptSize*large {
		return approx.Abs(drop) <= maxDrop*large || classes&f.classes&glyph.Wide != 0 && approx.Abs(drop) <= maxRubyPush*large
	}
	if classes&glyph.Wide != 0 && -drop >= minRubyRise*large {
		return false
	}
	return -maxRise*large <= drop && drop <= maxDrop*large
}

// chainSegments makes the page's fragments, in stream order.
func (w *Worker) chainSegments() {
	w.fragments = w.fragments[:0]
	var f *fragment
	for i := range w.segments {
		s := &w.segments[i]
		if f != nil && w.extends(f, &w.segments[i-1], s) {
			f.to++
			f.start, f.end = min(f.start, s.start), max(f.end, s.end)
			f.classes |= s.Classes
			if s.Size > maxSuperscriptSize*f.size {
				f.baseline, f.size, f.largeEnd = s.Baseline, max(f.size, s.Size), s.end
			}
			continue
		}
		w.fragments = append(w.fragments, fragment{
			from: int32(i), to: int32(i + 1), start: s.start, end: s.end, baseline: s.Baseline, size: s.Size, largeEnd: s.end,
			angle: s.Angle, flags: s.Flags & apartFlags, classes: s.Classes,
			leader: int32(len(w.fragments)), next: none, readings: none,
		})
		f = &w.fragments[len(w.fragments)-1]
	}
}

// extends reports whether s carries on the fragment that ends with last.
func (w *Worker) extends(f *fragment, last, s *segment) bool {
	if s.Angle != f.angle || s.Flags&apartFlags != f.flags || s.opensCell {
		return false
	}
	em, gap := max(f.size, s.Size), s.start-f.end
	if !f.sharesLine(s.Baseline, s.Size, s.Classes) {
		return approx.Abs(gap) <= maxPenGap*em && w.mayBeSuperscript(f, s, em)
	}
	if gap < 0 {
		return w.stepsBackInLine(f, last, s)
	}
	return gap <= w.widestGap(last.Classes&s.Classes, s.before)*em
}

// stepsBackInLine reports whether s carries on a fragment although it starts before that one's end.
func (w *Worker) stepsBackInLine(f *fragment, last, s *segment) bool {
	em := max(f.size, s.Size)
	small, near := s.Size < maxSuperscriptSize*em, s.start-f.end >= -chainOverlap*em
	if small && last.Size < maxSuperscriptSize*em && f.stacks(last, s) {
		return true
	}
	if small && near && isWideStop(w.in.Glyphs[last.To-1].Text) { // a reading mark of kanbun shares a stop's square
		return true
	}
	// The pen goes back to fill a gap, and to draw right-to-left text in logical order.
	backward := s.end < last.end-kerningGap*em || s.end <= last.end && (s.Classes|last.Classes)&glyph.RightToLeft != 0
	return near && s.start >= last.start-kerningGap*em && !backward
}

// stacks reports whether two small segments are an upper and a lower index, or the rows of a fraction or of warichu.
func (f *fragment) stacks(last, s *segment) bool {
	if f.classes&glyph.Wide != 0 { // a row of warichu may have several segments
		return s.start > min(last.start, f.largeEnd)-abutOverlap*f.size
	}
	return s.start > last.start-abutOverlap*f.size && last.end-last.start <= maxIndexLength*last.Size
}

// mayBeSuperscript reports whether s is small and near enough to be a superscript of body text. Beside
// CJK text it would be ruby.
func (w *Worker) mayBeSuperscript(f *fragment, s *segment, em float32) bool {
	plainBody := (f.classes|s.Classes)&glyph.Wide == 0 && !w.isLarge(f.size)
	return plainBody && s.Size <= maxSuperscriptSize*f.size && approx.Abs(s.Baseline-f.baseline) <= maxSuperscriptShift*em
}
