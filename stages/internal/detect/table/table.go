// Package table finds the tables among a page's lines, and their cells.
//
// Tags, rules and alignment each propose candidates. The lines of a candidate are cut into pieces, the
// pieces are sorted into columns, rows and cells, and the result is accepted or rejected. A text row is
// the text on one baseline; a row of a table holds one or more text rows. A band is the space between two
// horizontal rules, and a slot is where one row meets one column.
//
// As in layout, everything is in the frame of the text, mirrored on right-to-left pages: "horizontal"
// means along the text. Lengths are in ems unless they say otherwise. docs/tables.md explains the rules.
package table

import (
	"cmp"
	"iter"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Lines whose baselines are this close are in one text row.
	baselineSlack = 0.45
	// The middle of a line's letters is this far above its baseline.
	middleHeight = 0.3
	// A table has at least minRows rows, and between minColumns and maxColumns columns.
	minRows    = 2
	minColumns = 2
	maxColumns = 128
	// The search stops after this many steps for each line and rule, which keeps it linear on any page.
	stepsPerItem = 256
	// So many comparisons of boxes count as one step.
	comparisonsPerStep = 16
)

// A Table is a grid of cells. It is valid until its finder is reset.
type Table struct {
	Rows, Columns int
	// Cells are in row order and cover the grid. Their Start and End count Pieces.
	Cells []block.Cell
	// Pieces are the lines, or parts of lines, that the cells hold.
	Pieces []Piece
	// Size is the size of most of the text.
	Size float32

	angle glyph.Angle
	frame block.Box // around its rules and text
}

// A Piece is the part of a line that stands in one cell.
type Piece struct {
	lines.Line
	// Wrapped is set if it starts a further line of its cell.
	Wrapped bool
}

// A Finder holds the tables of one page, and scratch memory.
type Finder struct {
	page   *lines.Page
	tables []Table

	// The lines being searched.
	angle    glyph.Angle
	lines    []line
	turned   []*lines.Line // those of other directions that may stand in cells
	standIns []lines.Line  // for those
	fillers  []line        // typed rules and leaders, which are not among the lines
	owners   []int32
	budget   int // the steps that the search may still take

	horizontals, verticals []rule
	groups                 []ruleGroup
	candidates             []candidate
	picked                 []line // the result of linesIn
	around                 []line // the lines in, above and below a candidate
	headings               []line // those that open a stack
	sections               sections

	grid grid
	tags tags
}

// A line is a line of the page, in the mirrored frame.
type line struct {
	*lines.Line
	start, end float32
	index      int32 // among the lines being searched
}

func (l *line) width() float32  { return l.end - l.start }
func (l *line) centre() float32 { return (l.start + l.end) / 2 }
func (l *line) extent() extent  { return extent{l.start, l.end} }
func (l *line) middle() float32 { return l.Baseline - middleHeight*l.Size }

// Reset forgets the tables found so far, and turns to a page.
func (f *Finder) Reset(page *lines.Page) { f.page, f.tables = page, f.tables[:0] }

// Table returns the table with the given number, from 1.
func (f *Finder) Table(number int32) *Table { return &f.tables[number-1] }

// Ruled finds the tables that tags or rules mark out among all the lines of one direction, which are
// in the order of their baselines. Their cells may also hold turned lines, of other directions. It returns for
// each line, and then each turned one, the number of its table or 0; nil if there is none. The result is valid
// until the next call.
func (f *Finder) Ruled(all, turned []*lines.Line) []int32 {
	f.angle = all[0].Angle
	if f.isPlainText(all) {
		f.horizontals, f.verticals = f.horizontals[:0], f.verticals[:0]
		return nil
	}
	f.collectRules(all)
	items := f.mayHoldItems(all)
	if len(f.horizontals) == 0 && len(f.page.Marks) == 0 && !items {
		return nil
	}
	return f.search(all, turned, func() {
		f.findTagged()
		if f.findRuled(); items {
			f.findItems()
		}
	})
}

// isPlainText is a prefilter: it reports whether a page has too few lines side by side for a table, and no tags,
// shading or upright rules that could part single lines.
func (f *Finder) isPlainText(all []*lines.Line) bool {
	pairs := 0
	for i := 1; i < len(all) && pairs < minRows; i++ {
		pairs += approx.Count(sameTextRow(all[i-1], all[i]))
	}
	if pairs == minRows || len(f.page.Marks)+len(f.page.Fills)+len(f.page.Images) > 0 {
		return false
	}
	return !slices.ContainsFunc(f.page.Rules, func(r block.Box) bool { r = f.inFrame(r); return r.Height() > r.Width() })
}

// Aligned is like Ruled, for tables that only alignment marks out. The lines are those of one column,
// in the direction of the last call of Ruled.
func (f *Finder) Aligned(column []*lines.Line) []int32 {
	if !f.mayHoldAlignedTable(column) {
		return nil
	}
	return f.search(column, nil, f.findAligned)
}

func (f *Finder) search(among, turned []*lines.Line, find func()) []int32 {
	f.lines, f.turned, f.owners = resized(f.lines, len(among)), turned, resized(f.owners, len(among)+len(turned))
	hasFillers := false
	for i, l := range among {
		start, end := f.mirrored(l.Start, l.End)
		f.lines[i] = line{l, start, end, int32(i)}
		hasFillers = hasFillers || opensFiller[f.page.Text[l.Text.From]] && f.isFiller(l)
	}
	f.budget = stepsPerItem * (len(among) + len(f.horizontals) + len(f.verticals))
	if f.fillers = f.fillers[:0]; hasFillers {
		f.lines = f.dropFillers(f.lines)
	}
	f.addTurned(turned)
	known := len(f.tables)
	if find(); len(f.tables) == known {
		return nil
	}
	return f.owners
}

// spend takes steps from the search's budget, and reports whether it had enough.
func (f *Finder) spend(steps int) bool {
	f.budget -= steps
	return f.budget >= 0
}

func (f *Finder) mirrored(start, end float32) (float32, float32) {
	if f.page.RightToLeft {
		return -end, -start
	}
	return start, end
}

// inFrame converts a box on the page to the mirrored frame.
func (f *Finder) inFrame(b block.Box) block.Box {
	b = lines.FrameBox(f.angle, b)
	b.X0, b.X1 = f.mirrored(b.X0, b.X1)
	return b
}

func (f *Finder) textOf(l *lines.Line) []byte { return f.page.TextOf(l.Text) }

// addTable makes a table of the grid's cells, and gives it the lines that they were cut from.
func (f *Finder) addTable(from []line, frame block.Box) {
	g := &f.grid
	f.tables = slices.Grow(f.tables, 1)[:len(f.tables)+1]
	t := &f.tables[len(f.tables)-1]
	*t = Table{
		Rows: len(g.rows), Columns: g.width, Size: g.em, angle: f.angle, frame: frame,
		Cells: recycle.Room(t.Cells, len(g.slots)), Pieces: recycle.Room(t.Pieces, len(g.pieces)),
	}

	place := func(p *piece) int { return g.cells[p.cell].row*g.width + g.cells[p.cell].first }
	f.restoreTurned(g.pieces)
	slices.SortStableFunc(g.pieces, func(a, b piece) int { return cmp.Or(cmp.Compare(place(&a), place(&b)), f.byTurnedOrder(&a, &b)) })
	for i := range from {
		f.owners[from[i].index] = int32(len(f.tables))
	}
	for l := range f.fillersIn(frame) {
		f.owners[l.index] = int32(len(f.tables))
	}
	next := 0
	for at, slot := range g.slots {
		out := block.Cell{Row: at / g.width, Column: at % g.width, RowSpan: 1, ColumnSpan: 1, Start: next}
		if slot != noCell {
			c := &g.cells[slot]
			if c.row != out.Row || c.first != out.Column {
				continue
			}
			out.RowSpan, out.ColumnSpan = c.lastRow-c.row+1, c.last-c.first+1
		}
		for ; next < len(g.pieces) && place(&g.pieces[next]) == at; next++ {
			p := &g.pieces[next]
			t.Pieces = append(t.Pieces, Piece{p.Line, next > out.Start && (p.textRow != g.pieces[next-1].textRow || f.isTurned(&p.Line))})
		}
		out.End = next
		t.Cells = append(t.Cells, out)
	}
}

// textRowsOf yields each text row of some lines.
func textRowsOf(lines []line) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		for len(lines) > 0 {
			n := textRowEnd(lines, 0)
			if !yield(lines[:n]) {
				return
			}
			lines = lines[n:]
		}
	}
}

// textRowEnd returns the index of the first line below the text row that starts at lines[from].
func textRowEnd(lines []line, from int) int {
	end := from + 1
	for end < len(lines) && sameTextRow(lines[from].Line, lines[end].Line) {
		end++
	}
	return end
}

// textRowStart returns the index of the first line of the text row that ends before lines[end].
func textRowStart(lines []line, end int) int {
	from := end - 1
	for from > 0 && sameTextRow(lines[from-1].Line, lines[end-1].Line) {
		from--
	}
	return from
}

func sameTextRow(upper, lower *lines.Line) bool {
	return lower.Baseline-upper.Baseline <= baselineSlack*max(upper.Size, lower.Size)
}

// share returns part divided by whole. Any comparison with the share of nothing in nothing is false.
func share(part, whole int) float64 { return float64(part) / float64(whole) }

func overHalf(part, whole int) bool    { return 2*part > whole }
func atLeastHalf(part, whole int) bool { return 2*part >= whole }

// resized returns n zero elements, in the memory of s if that is enough.
func resized[E any](s []E, n int) []E {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
