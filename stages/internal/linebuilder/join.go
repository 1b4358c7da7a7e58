package linebuilder

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
)

const (
	// Fragments that are apart in the stream join only across this share of the widest gap. They may be
	// in two columns, with an overlong line that narrows the gutter.
	abutShare = 0.6
	// Baselines closer than this are in one bucket.
	bucketHeight = 0.1
	// No more buckets than this are searched for a fragment's neighbours, which bounds the work.
	maxBucketsTried = 12
)

// A bucket is a range of Worker.sorted that shares a baseline.
type bucket struct {
	from, to int32
	baseline float32
	angle    glyph.Angle
}

// sortFragments orders the fragments by direction and baseline into buckets, and each bucket by start.
func (w *Worker) sortFragments() {
	all := w.fragments
	w.sorted, w.buckets = w.sorted[:0], w.buckets[:0]
	for i := range all {
		w.sorted = append(w.sorted, int32(i))
	}
	slices.SortFunc(w.sorted, func(i, j int32) int {
		a, b := &all[i], &all[j]
		switch {
		case a.angle != b.angle:
			return int(a.angle - b.angle)
		case a.baseline < b.baseline:
			return -1
		case a.baseline > b.baseline:
			return 1
		}
		return int(i - j)
	})
	for at, i := range w.sorted {
		f := &all[i]
		if n := len(w.buckets) - 1; n >= 0 && w.buckets[n].angle == f.angle && f.baseline-w.buckets[n].baseline <= bucketHeight*f.size {
			w.buckets[n].to++
		} else {
			w.buckets = append(w.buckets, bucket{int32(at), int32(at + 1), f.baseline, f.angle})
		}
	}
	for _, b := range w.buckets {
		if b.to-b.from > 1 {
			slices.SortStableFunc(w.sorted[b.from:b.to], func(i, j int32) int { return cmp.Compare(all[i].start, all[j].start) })
		}
	}
}

// around returns the fragments of a bucket that start last before x and first after it.
func (w *Worker) around(b bucket, x float32) []int32 {
	members := w.sorted[b.from:b.to]
	at, _ := slices.BinarySearchFunc(members, x, func(i int32, x float32) int { return cmp.Compare(w.fragments[i].start, x) })
	return members[max(at-1, 0):min(at+1, len(members))]
}

// joinFragments joins the fragments that abut into lines.
func (w *Worker) joinFragments() {
	for n, b := range w.buckets {
		furthest := int32(none) // the bucket's fragment that reaches furthest so far
		for _, i := range w.sorted[b.from:b.to] {
			f := &w.fragments[i]
			if furthest != none {
				w.joinIfAbutting(furthest, i)
			}
			if furthest == none || f.end > w.fragments[furthest].end {
				furthest = i
			}
			for _, below := range w.buckets[n+1 : min(n+1+maxBucketsTried, len(w.buckets))] {
				if below.angle != f.angle || below.baseline-f.baseline > maxRise*maxSizeRatio*f.size {
					break
				}
				if below.to-below.from == 1 {
					w.joinIfAbutting(i, w.sorted[below.from])
					continue
				}
				for _, x := range [...]float32{f.start, f.end} {
					for _, j := range w.around(below, x) {
						w.joinIfAbutting(i, j)
					}
				}
			}
		}
	}
	for i := range slices.Backward(w.fragments) {
		if leader := w.leaderOf(int32(i)); leader != int32(i) {
			w.prepend(&w.fragments[leader].next, int32(i))
		}
	}
}

func (w *Worker) joinIfAbutting(i, j int32) {
	a, b := &w.fragments[i], &w.fragments[j]
	if a.flags != b.flags || !a.sharesLine(b.baseline, b.size, b.classes) {
		return
	}
	if b.start < a.start {
		a, b = b, a
	}
	em, gap := max(a.size, b.size), b.start-a.end
	if w.segments[b.from].opensCell {
		return
	}
	var classes glyph.Class // text in another font may be a note in the margin
	if last, next := &w.segments[a.to-1], &w.segments[b.from]; last.Font == next.Font {
		classes = last.Classes & next.Classes
	}
	widest := w.widestGap(classes, 0) * em
	// A narrow fragment may have been drawn later, into a gap that the other left for it.
	inserted := b.end < a.end && b.end-b.start <= widest
	if gap <= abutShare*widest && (gap >= -abutOverlap*em || inserted || w.openWithWarichu(a, b)) {
		i, j = w.leaderOf(i), w.leaderOf(j)
		w.fragments[max(i, j)].leader = min(i, j)
	}
}

func (w *Worker) leaderOf(i int32) int32 {
	for w.fragments[i].leader != i {
		f := &w.fragments[i]
		f.leader = w.fragments[f.leader].leader
		i = f.leader
	}
	return i
}

// prepend puts a fragment at the head of a list.
func (w *Worker) prepend(head *int32, i int32) { w.fragments[i].next, *head = *head, i }

// collectSegments sets w.line to the segments of the line that a fragment leads, in visual order.
func (w *Worker) collectSegments(leader *fragment) {
	w.line = append(w.line[:0], w.segments[leader.from:leader.to]...)
	if leader.next == none {
		return
	}
	for i := leader.next; i != none; i = w.fragments[i].next {
		w.line = append(w.line, w.segments[w.fragments[i].from:w.fragments[i].to]...)
	}
	slices.SortStableFunc(w.line, func(a, b segment) int { return cmp.Compare(a.start, b.start) })

	// A segment that lies within another goes between that one's glyphs, unless they are rows of warichu.
	w.line, w.spare = w.spare[:0], w.line
	for _, s := range w.spare {
		at := len(w.line)
		within := at > 0 && s.end < w.line[at-1].end
		if within && (s.Classes&glyph.Wide == 0 || !areStacked(&s, &w.line[at-1])) {
			at = w.cutAt((s.start + s.end) / 2)
		}
		w.line = slices.Insert(w.line, at, s)
	}
}
