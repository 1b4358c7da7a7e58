package interpreter

const gridSide = 64

// A textGrid tells roughly where the page has text so far, so that shapes elsewhere need no region.
type textGrid struct {
	rows   [gridSide]uint64 // a bit for each cell
	glyphs int32            // how many have been entered
}

// cells returns the rows that b touches, and its columns in them. side is the longer side of the page.
func (g *textGrid) cells(b box, side float32) (rows []uint64, columns uint64) {
	scale := gridSide / side
	cell := func(at float32) int { return min(max(int(at*scale), 0), gridSide-1) }
	top := cell(b.Y0)
	return g.rows[top : max(top, cell(b.Y1))+1], 2<<cell(b.X1) - 1<<cell(b.X0)
}

// mayHaveTextAt reports whether any of the text drawn so far may lie in b.
func (w *Worker) mayHaveTextAt(b box) bool {
	g, p, side := &w.canvas.text, w.page, w.visibilityCheck.side
	for i := len(p.Runs) - 1; i >= 0 && p.Runs[i].To > g.glyphs; i-- {
		rows, columns := g.cells(boundsOf(p, &p.Runs[i]), side)
		for j := range rows {
			rows[j] |= columns
		}
	}
	g.glyphs = int32(len(p.Glyphs))
	rows, columns := g.cells(b, side)
	for _, row := range rows {
		if row&columns != 0 {
			return true
		}
	}
	return false
}
