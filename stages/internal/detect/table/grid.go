package table

import (
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A rule this near a baseline, and no longer than the text, underlines it.
	underlineDepth = 0.3
	// Shading parts rows if it runs across this share of the table.
	shadedShare = 0.6
	// A grid has no more than this many slots for each piece of text.
	sparsest = 8
)

// A grid is the table being built.
type grid struct {
	em             float32
	level, upright []rule // those inside it

	pieces []piece
	tiers  []tier
	edges  []edge // between the columns
	width  int    // in columns
	// extents are where the text of each column starts and ends.
	extents []extent
	rows    []row
	// header is the number of rows that hold the columns' headings.
	header int
	cells  []cell
	slots  []int32 // row by row, the cell that covers each; or empty

	// Scratch for single steps.
	spare   []piece
	steps   []step
	tallies []tally
	above   []*piece
	numbers []float32
}

const empty = -1

// A tier is the pieces on one baseline, from first to last.
type tier []piece

type extent struct{ start, end float32 }

func (e extent) centre() float32 { return (e.start + e.end) / 2 }

// walled reports whether rules divide any of the grid's columns.
func (g *grid) walled() bool {
	return slices.ContainsFunc(g.edges, func(e edge) bool { return e.ruled })
}

// build sorts lines into cells, with the help of the rules in a box. It reports whether they make a
// grid of at least two rows and two columns.
func (f *Finder) build(lines []line, box block.Box) bool {
	if lines[0].Flags&lines[len(lines)-1].Flags&glyph.Pagination != 0 {
		return false // a running head set in a grid
	}
	g := &f.grid
	g.em = g.medianSize(lines)
	g.upright = f.appendRulesIn(g.upright[:0], between(f.upright, box.X0+g.em/2, box.X1-g.em/2), box.Y0, box.Y1)
	g.level = f.appendRulesIn(g.level[:0], between(f.level, box.Y0, box.Y1), box.X0, box.X1)
	g.level = slices.DeleteFunc(g.level, func(r rule) bool {
		return underlines(r, lines) || r.shade && r.to-r.from < shadedShare*box.Width()
	})
	if slices.ContainsFunc(g.upright, func(r rule) bool { return !r.shade }) {
		g.upright = slices.DeleteFunc(g.upright, func(r rule) bool { return r.shade })
	}
	if !f.spend(8 * len(lines)) {
		return false
	}
	f.cutPieces(lines)
	f.sortIntoTiers()
	if len(g.tiers) < 2 || slices.ContainsFunc(g.tiers, func(t tier) bool { return len(t) > 2*mostColumns }) || !f.findColumns() {
		return false
	}
	f.findRows()
	if len(g.rows) < 2 || len(g.rows)*g.width > sparsest*len(g.pieces) {
		return false
	}
	f.findCells()
	return true
}

func (g *grid) medianSize(lines []line) float32 {
	g.numbers = g.numbers[:0]
	for i := range lines {
		g.numbers = append(g.numbers, lines[i].Size)
	}
	slices.Sort(g.numbers)
	return g.numbers[len(lines)/2]
}

// appendRulesIn appends those of the rules that reach into the stretch between two places.
func (f *Finder) appendRulesIn(dst, rules []rule, from, to float32) []rule {
	f.spend(len(rules))
	for _, r := range rules {
		if min(r.to, to)-max(r.from, from) > f.grid.em/2 {
			dst = append(dst, r)
		}
	}
	return dst
}

// underlines reports whether a rule only underlines one of the lines, or strikes it out.
func underlines(r rule, lines []line) bool {
	size := lines[0].Size
	from := sort.Search(len(lines), func(i int) bool { return lines[i].Baseline >= r.at-underlineDepth*size })
	for _, l := range lines[from:min(from+mostColumns, len(lines))] {
		if l.Baseline > r.at+size/2 {
			break
		}
		if slack := underlineDepth * l.Size; r.from >= l.start-slack && r.to <= l.end+slack {
			return true
		}
	}
	return false
}
