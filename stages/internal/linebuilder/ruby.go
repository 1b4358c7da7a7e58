package linebuilder

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// findRuby moves each line that is small and lies along ideographs to their line's readings.
func (w *Worker) findRuby() {
	var baseSize float32 // of ruby that is as large as most of the page's text
	var largest float32
	for i := range w.fragments {
		largest = max(largest, w.fragments[i].size)
	}
	for n, b := range w.buckets {
		for _, i := range w.sorted[b.from:b.to] {
			f := &w.fragments[i]
			if f.leader != i || f.readings != none || f.size > maxRubySize*largest && !w.isTaggedRuby(f) {
				continue
			}
			base := w.baseOf(f, n)
			if base == none {
				continue
			}
			leader := &w.fragments[w.fragments[base].leader]
			list := &leader.readings
			if !w.isKana(f) && w.isSideMark(f) {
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
