package layout

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Sizes that differ by no more than sameSize are one size. Fonts mixed in a paragraph differ by up
	// to mixedSize.
	sameSize        = 0.03
	mixedSize       = 0.13
	sameSizeLoosely = 0.95
	// Where a page does not show its leading, lines up to usualLeading apart are taken to be adjacent.
	// No paragraph is set wider than widestLeading.
	usualLeading  = 1.5
	widestLeading = 2.7
	// Leading is measured for no more than this many sizes a page.
	mostSizes = 8
)

// leading is the distance between the baselines of a paragraph, for text of one size.
type leading struct{ size, step float32 }

// measureLeading finds the leading of each size of text from the rows that break off in mid-sentence.
func (w *Worker) measureLeading() {
	w.leading = w.leading[:0]
	for i := 1; i < len(w.rows) && len(w.leading) < mostSizes; i++ {
		size := w.rows[i].size
		if w.knownLeading(size) > 0 || !w.showsLeading(i) {
			continue
		}
		steps := w.numbers[:0]
		for j := i; j < len(w.rows); j++ {
			if approx.Alike(w.rows[j].size, size, sameSize) && w.showsLeading(j) {
				steps = append(steps, w.rows[j].baseline-w.rows[j-1].baseline)
			}
		}
		w.numbers = steps
		slices.Sort(steps)
		// Items of a list break off too, so lean to the lower values.
		w.leading = append(w.leading, leading{size, steps[len(steps)/3]})
	}
}

// showsLeading reports whether row i looks like the line after the one before it.
func (w *Worker) showsLeading(i int) bool {
	a, b := &w.rows[i-1], &w.rows[i]
	if a.stop || a.column != b.column || a.table != 0 || b.table != 0 || a.tabbed || a.style != b.style {
		return false
	}
	if newItem := b.marker.kind == sureMarker || b.marker.kind != noMarker && a.marker.kind != noMarker; newItem {
		return false
	}
	c, step := &w.columns[a.column], b.baseline-a.baseline
	return step > inkAbove*a.size && step <= widestLeading*a.size && approx.Alike(a.size, b.size, sameSize) && c.isLong(a.end)
}

func (w *Worker) knownLeading(size float32) float32 {
	for _, l := range w.leading {
		if approx.Alike(l.size, size, sameSize) {
			return l.step
		}
	}
	return 0
}

// leadingOf returns the leading of text of a size, or a guess.
func (w *Worker) leadingOf(size float32) float32 {
	if step := w.knownLeading(size); step > 0 {
		return step
	}
	for _, l := range w.leading {
		if approx.Alike(l.size, size, mixedSize) {
			return l.step
		}
	}
	return size * max(usualLeading/(1+leadingSlack), w.knownLeading(w.in.BodySize)/w.in.BodySize)
}
