package interpreter

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// Painted returns how many areas the page has painted so far. During OnImage, the image is the last of them.
func (w *Worker) Painted() int { return len(w.canvas.patches) }

// PaintedOver reports whether the page last processed may have put anything but text on an area, after it had painted so many.
func (w *Worker) PaintedOver(area block.Box, painted int) bool {
	return w.canvas.incomplete || slices.ContainsFunc(w.canvas.patches[painted:], func(p patch) bool {
		return p.kind != textPatch && p.X0 < area.X1 && area.X0 < p.X1 && p.Y0 < area.Y1 && area.Y0 < p.Y1
	})
}
