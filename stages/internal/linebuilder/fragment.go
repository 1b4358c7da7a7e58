package linebuilder

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Neighbours may overlap by this much: full-width brackets are kerned by up to an em, and a
	// superscript may stand over a subscript.
	chainOverlap = 1.05
	abutOverlap  = 0.6
	// Fragments that are apart in the stream join only across this share of the widest gap. They may be
	// in two columns, with an overlong line that narrows the gutter.
	abutShare = 0.6
	// The smaller of two neighbours stays on the line if it is raised or lowered no further than this.
	maxRise = 0.62
	maxDrop = 0.4
	// Small text that starts within maxPenGap of where the pen stopped is a superscript up to this shift.
	maxPenGap           = 0.02
	maxSuperscriptShift = 1.05
	// Ruby may push its base this far off a line whose height is fixed.
	maxRubyPush = 0.6
	// Text this many times the size of its neighbour, such as a drop cap, is not on the same line.
	maxSizeRatio = 2.3
	// Baselines closer than this are in one bucket.
	bucketHeight = 0.1
	// No more buckets than this are searched for a fragment's neighbours, which bounds the work.
	maxBucketsTried = 12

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

	// The fragments of a line form a list from its leader, the one drawn first, and so do its
	// readings. A reading's leader is none.
	leader, next, readings int32
}

// A bucket is a range of Worker.sorted that shares a baseline.
type bucket struct {
	from, to int32
	baseline float32
	angle    glyph.Angle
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
		small := s.Size < maxSuperscriptSize*em
		stackStart := last.start
		if f.classes&glyph.Wide != 0 {
			stackStart = min(stackStart, f.largeEnd) // a row of warichu may have several segments
		}
		stacked := small && last.Size < maxSuperscriptSize*em && s.start > stackStart-abutOverlap*em
		// A reading mark of kanbun shares the square of a full-width stop.
		tucked := small && gap >= -chainOverlap*em && isWideStop(w.in.Glyphs[last.To-1].Text)
		// The pen goes back to fill a gap, and to draw right-to-left text in logical order.
		backward := s.end < last.end-kerningGap*em || s.end <= last.end && (s.Classes|last.Classes)&glyph.RightToLeft != 0
		kerned := gap >= -chainOverlap*em && s.start >= last.start-kerningGap*em
		return stacked || tucked || kerned && !backward
	}
	return gap <= w.widestGap(last.Classes&s.Classes, s.before)*em
}

// mayBeSuperscript reports whether s is small and near enough to be a superscript of body text. Beside
// CJK text it would be ruby.
func (w *Worker) mayBeSuperscript(f *fragment, s *segment, em float32) bool {
	plainBody := (f.classes|s.Classes)&glyph.Wide == 0 && !w.isLarge(f.size)
	return plainBody && s.Size <= maxSuperscriptSize*f.size && approx.Abs(s.Baseline-f.baseline) <= maxSuperscriptShift*em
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
	widest := w.widestGap(w.segments[a.to-1].Classes&w.segments[b.from].Classes, 0) * em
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
		if at > 0 && s.end < w.line[at-1].end && !(s.Classes&glyph.Wide != 0 && areStacked(&s, &w.line[at-1])) {
			at = w.cutAt((s.start + s.end) / 2)
		}
		w.line = slices.Insert(w.line, at, s)
	}
}
