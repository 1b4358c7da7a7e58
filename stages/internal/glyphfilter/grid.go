package glyphfilter

import (
	"iter"
	"math/bits"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// Bounds on one search, which keep a heap of glyphs in one place from taking quadratic time.
const (
	maxCellReach = 4
	maxVisits    = 96
)

// A ref names a glyph and its run by their indexes in the page.
type ref struct{ run, glyph int32 }

// A grid finds glyphs by their place. It is a hash table of square cells.
type grid struct {
	perPoint float32
	heads    []int32 // by slot, the index in entries plus one
	entries  []gridEntry
}

type gridEntry struct {
	ref
	next int32
}

// reset empties the grid and makes room for n glyphs, in cells of the given side.
func (g *grid) reset(n int, side float32) {
	g.heads = zeroed(g.heads, 2<<bits.Len(uint(n)))
	g.entries, g.perPoint = recycle.Room(g.entries, n), 1/side
}

func (g *grid) head(column, row int64) *int32 {
	const golden = 0x9E3779B1
	return &g.heads[(column+row*golden>>7)&int64(len(g.heads)-1)]
}

// add files a glyph under its middle.
func (g *grid) add(p *page, at ref) {
	head := g.head(int64(middle(p.Glyphs[at.glyph])*g.perPoint), int64(p.Runs[at.run].Baseline*g.perPoint))
	g.entries = append(g.entries, gridEntry{at, *head})
	*head = int32(len(g.entries))
}

// near yields the glyphs whose middle is within reach of a point of their frame, and some others.
func (g *grid) near(along, across, reach float32) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		x, y, cells := along*g.perPoint, across*g.perPoint, min(reach*g.perPoint, maxCellReach)
		visits := 0
		for row := int64(y - cells); row <= int64(y+cells); row++ {
			for column := int64(x - cells); column <= int64(x+cells); column++ {
				for i := *g.head(column, row); i != 0; i = g.entries[i-1].next {
					if visits++; visits > maxVisits || !yield(g.entries[i-1].ref) {
						return
					}
				}
			}
		}
	}
}

func middle(g glyph.Glyph) float32 { return (g.Start + g.End) / 2 }

// distance returns how far a point along the baseline is outside the glyph.
func distance(g glyph.Glyph, along float32) float32 { return max(g.Start-along, along-g.End, 0) }
