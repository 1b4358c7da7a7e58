package table

import (
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// A rule underlines a line or strikes it out if it is no further than this below or above the baseline,
	underlineDepth = 0.3
	strikeHeight   = 0.5
	// and runs no further than this past the text.
	underlineOverhang = 0.3
	// A rule is inside a box if it reaches this far into it.
	ruleInset = 0.5
	// Shading parts rows if it runs across this share of the table.
	shadedShare = 0.6
	// A grid has no more than this many slots for each piece of text.
	maxSlotsPerPiece = 8
	// Building a grid costs this many steps for each line.
	buildSteps = 8
	// No text row has more pieces than this: each cell may have a bullet or a currency sign.
	maxRowPieces = 2 * maxColumns
)

// A grid is the table being built.
type grid struct {
	em                     float32
	horizontals, verticals []rule // those inside it

	pieces     []piece
	leaders    int // rows of dots that were taken off the pieces
	textRows   []textRow
	boundaries []boundary // between the columns
	width      int        // in columns
	// extents are where the text of each column starts and ends.
	extents []extent
	rows    []row
	// header is the number of rows that hold the columns' headings.
	header int
	cells  []cell
	slots  []int32 // row by row, the cell that covers each; or noCell
	stats  cellStats

	// Scratch for single steps.
	spare                 []piece
	rivers                []river
	ends                  []textEnd
	starts, stops         []float32
	columns               []columnStats
	above                 []*piece
	sizes                 []float32
	usedRows, usedColumns []int
}

// noCell is what an empty slot holds.
const noCell = -1

// A text row is the pieces on one baseline, from first to last.
type textRow []piece

type extent struct{ start, end float32 }

func (e extent) centre() float32 { return (e.start + e.end) / 2 }

// linesUp reports whether two stretches start, end or are centred alike.
func (e extent) linesUp(other extent, slack float32) bool {
	return min(approx.Abs(e.start-other.start), approx.Abs(e.end-other.end), approx.Abs(e.centre()-other.centre())) <= slack
}

// hasCentred reports whether a heading is centred over the stretch.
func (e extent) hasCentred(heading extent) bool {
	return approx.Abs(e.centre()-heading.centre()) < centredShare*(e.end-e.start)
}

// hasRuledColumns reports whether rules divide any of the grid's columns.
func (g *grid) hasRuledColumns() bool {
	return slices.ContainsFunc(g.boundaries, func(b boundary) bool { return b.ruled })
}

// build sorts lines into cells, with the help of the rules in a box. It reports whether they make a grid.
func (f *Finder) build(lines []line, box block.Box) bool {
	if lines[0].Flags&lines[len(lines)-1].Flags&glyph.Pagination != 0 {
		return false // a running head set in a grid
	}
	if !f.spend(buildSteps*len(lines)) || f.isMostlyTurned(lines) {
		return false
	}
	g := &f.grid
	g.em = g.medianSize(lines)
	f.selectRules(lines, box)
	if f.cutPieces(lines); len(g.pieces) == 0 {
		return false
	}
	for l := range f.fillersIn(box) {
		if f.isLeaders(l.Line) {
			g.leaders++
		}
	}
	f.sortIntoTextRows()
	if slices.ContainsFunc(g.textRows, func(t textRow) bool { return len(t) > maxRowPieces }) {
		return false
	}
	if f.cutAtRivers(); !f.findColumns() {
		return false
	}
	f.findRows()
	if len(g.rows)*g.width > maxSlotsPerPiece*len(g.pieces) {
		return false
	}
	f.findCells()
	g.stats = f.countCells()
	return true
}

// selectRules gives the grid those rules in a box that may part its rows and columns.
func (f *Finder) selectRules(lines []line, box block.Box) {
	g := &f.grid
	inset := ruleInset * g.em
	g.verticals = f.appendRulesIn(g.verticals[:0], between(f.verticals, box.X0+inset, box.X1-inset), box.Y0, box.Y1)
	g.verticals = slices.DeleteFunc(g.verticals, func(r rule) bool {
		return f.isOfInnerTable(block.Box{X0: r.at, Y0: r.from, X1: r.at, Y1: r.to})
	})
	if len(g.verticals) > 0 && f.isStriped(lines) {
		g.verticals = g.verticals[:0]
	} else if slices.ContainsFunc(g.verticals, rule.isDrawn) || len(g.verticals) > 0 && f.partsSign(lines, f.isRuledBetween) {
		g.verticals = slices.DeleteFunc(g.verticals, func(r rule) bool { return r.shade })
	}
	text := boundsOf(lines)
	g.horizontals = f.appendRulesIn(g.horizontals[:0], between(f.horizontals, box.Y0, box.Y1), max(box.X0, text.X0-g.em), min(box.X1, text.X1+g.em))
	g.horizontals = slices.DeleteFunc(g.horizontals, func(r rule) bool {
		narrowShade := r.shade && r.to-r.from < shadedShare*box.Width()
		return narrowShade || underlines(r, lines) || f.isOfInnerTable(block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at})
	})
}

// partsSign reports whether something parts a currency sign from its amount, as the cells that lay out a web page do.
func (f *Finder) partsSign(lines []line, parts func(sign, amount *line) bool) bool {
	for i := 1; i < len(lines); i++ {
		a, b := &lines[i-1], &lines[i]
		if isCurrency(f.textOf(a.Line)) && sameTextRow(a.Line, b.Line) && hasDigitsOnly(f.textOf(b.Line)) && parts(a, b) {
			return true
		}
	}
	return false
}

func (f *Finder) isRuledBetween(a, b *line) bool {
	return a.end < b.start && len(between(f.grid.verticals, a.end-ruleReach*a.Size, b.start)) > 0
}

// isStriped reports whether the vertical rules come and go from row to row of numbers. They are then the sides of the
// cells that a web page shades every other row with, spacers included, and say less than the numbers do.
func (f *Finder) isStriped(lines []line) bool {
	const leastChanges = 2
	changes, rows, ruled := 0, 0, false
	for row := range textRowsOf(lines) {
		if len(row) > 1 && f.isValue(&row[len(row)-1]) {
			here := anyCovers(f.grid.verticals, row[0].middle())
			changes, rows, ruled = changes+approx.Count(rows > 0 && here != ruled), rows+1, here
		}
	}
	return changes >= leastChanges && atLeastHalf(changes, rows)
}

// isOfInnerTable reports whether a rule lies within a table that was found earlier.
func (f *Finder) isOfInnerTable(r block.Box) bool {
	f.spend(len(f.tables) / comparisonsPerStep)
	return slices.ContainsFunc(f.tables, func(t Table) bool {
		overhang := max(t.frame.X0-r.X0, r.X1-t.frame.X1, t.frame.Y0-r.Y0, r.Y1-t.frame.Y1)
		return t.angle == f.angle && overhang <= exactJunction*f.grid.em
	})
}

func (g *grid) medianSize(lines []line) float32 {
	g.sizes = g.sizes[:0]
	for i := range lines {
		g.sizes = append(g.sizes, lines[i].Size)
	}
	slices.Sort(g.sizes)
	return g.sizes[len(lines)/2]
}

// appendRulesIn appends those of the rules that reach into the stretch between two places.
func (f *Finder) appendRulesIn(dst, rules []rule, from, to float32) []rule {
	f.spend(len(rules))
	for _, r := range rules {
		if min(r.to, to)-max(r.from, from) > ruleInset*f.grid.em {
			dst = append(dst, r)
		}
	}
	return dst
}

// underlines reports whether a rule only underlines one of the lines, or strikes it out.
func underlines(r rule, lines []line) bool {
	size := lines[0].Size
	from := sort.Search(len(lines), func(i int) bool { return lines[i].Baseline >= r.at-underlineDepth*size })
	for _, l := range lines[from:min(from+maxColumns, len(lines))] {
		if l.Baseline > r.at+strikeHeight*size {
			break
		}
		if slack := underlineOverhang * l.Size; r.from >= l.start-slack && r.to <= l.end+slack {
			return true
		}
	}
	return false
}
