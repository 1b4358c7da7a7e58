package linebuilder

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

var runs recycle.Slices[glyph.Run]

// listRuns adds the segments of w.line to the page's runs, so that layout can find a line's glyphs as they were drawn.
func (w *Worker) listRuns() lines.Range {
	out := w.out
	if out.Runs == nil {
		out.Runs = runs.Get(2 * len(w.segments)) // layout adds those of the lines that it rewrites
	}
	from := len(out.Runs)
	for i := range w.line {
		out.Runs = append(out.Runs, w.line[i].Run)
	}
	return lines.Range{From: int32(from), To: int32(len(out.Runs))}
}
