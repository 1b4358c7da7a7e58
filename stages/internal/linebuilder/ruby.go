package linebuilder

import (
	"cmp"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

// findRuby moves each line that is small and lies along ideographs to their line's readings.
func (w *Worker) findRuby() {
	var largest float32
	for i := range w.fragments {
		largest = max(largest, w.fragments[i].size)
	}
	var baseSize float32 // the least, of ruby that is as large as most of the page's text
	for n, b := range w.buckets {
		for _, i := range w.sorted[b.from:b.to] {
			f := &w.fragments[i]
			if small := f.size <= maxRubySize*largest || w.isTaggedRuby(f); !small || f.leader != i || f.readings != none {
				continue
			}
			f.kana = w.isKana(f)
			if base := w.baseOf(f, n); base != none {
				if size := w.fragments[base].size; f.size >= bodyShare*w.in.BodySize {
					baseSize = min(cmp.Or(baseSize, size), size)
				}
				w.moveToBase(i, base)
			}
		}
	}
	if baseSize > 0 && w.isMostlyOfSize(baseSize) {
		w.out.BodySize = baseSize
	}
}

// moveToBase adds the line that a fragment leads to the readings of the line of base, or to that line if it is a note mark.
func (w *Worker) moveToBase(i, base int32) {
	leader := &w.fragments[w.fragments[base].leader]
	list := &leader.readings
	if f := &w.fragments[i]; !f.kana && w.isSideMark(f) {
		list = &leader.next
	}
	for i != none {
		next := w.fragments[i].next
		w.fragments[i].leader = none
		w.prepend(list, i)
		i = next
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
	under := w.findBase(f, n, 1)
	if !f.kana || under != none && f.gapTo(&w.fragments[under]) <= kerningGap {
		return under
	}
	over := w.findBase(f, n, -1)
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
