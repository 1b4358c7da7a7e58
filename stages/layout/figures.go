package layout

import "github.com/pdflow/pdflow/stages/block"

const (
	// A picture is at least this large each way, and one that covers more than backdropShare of the
	// page's area is only its background.
	leastFigure   = 3
	backdropShare = 0.6
	// Only so many pictures of a page are considered, which bounds the work.
	mostFigures = 64
)

// findFigures lists the bounds of the page's pictures.
func (w *Worker) findFigures() {
	w.figures = w.figures[:0]
	least := leastFigure * w.in.BodySize
	for _, boxes := range [...][]block.Box{w.in.Images, w.in.Drawings} {
		for _, b := range boxes {
			if len(w.figures) < mostFigures && b.Width() >= least && b.Height() >= least &&
				b.Width()*b.Height() < backdropShare*w.in.Width*w.in.Height {
				w.figures = append(w.figures, b)
			}
		}
	}
}

// inFigure reports whether the middle of a box lies in a picture.
func (w *Worker) inFigure(b block.Box) bool {
	for _, figure := range w.figures {
		if figure.Contains((b.X0+b.X1)/2, (b.Y0+b.Y1)/2) {
			return true
		}
	}
	return false
}

// figureBetween reports whether a picture stands between two rows of a column.
func (w *Worker) figureBetween(a, b *row) bool {
	for _, figure := range w.figures {
		f := w.frameBox(a.angle, figure)
		if f.Y0 >= a.baseline-a.size && f.Y1 <= b.baseline && f.X0 < a.end && f.X1 > a.start {
			return true
		}
	}
	return false
}
