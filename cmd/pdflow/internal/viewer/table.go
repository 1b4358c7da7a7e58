package viewer

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/search"
)

const (
	columnGap = 2
	// A table whose columns would be narrower than this is not aligned.
	minWrappedColumn = 6
)

// A table holds what the lines of its rows share.
type table struct {
	natural []int  // the width of each column, with no cell wrapped
	numeric []bool // the column is aligned on the right
	widths  []int  // as last fitted
}

// A cell is a stretch of a line, and its place among the table's columns.
type cell struct {
	start, end   int
	column, span int
	rows         []int // the offset in the cell at which each starts
}

// makeTable divides lines into cells at their tabs, and measures the columns.
func makeTable(rows []line, grid *block.Grid) {
	spans := map[[2]int]int{}
	for _, c := range grid.Cells {
		if c.ColumnSpan > 1 {
			spans[[2]int{c.Row, c.Column}] = c.ColumnSpan
		}
	}
	t, columns := new(table), 0
	for i := range rows {
		l := &rows[i]
		start, column := 0, 0
		for text := range strings.SplitSeq(l.text, "\t") {
			if text != "" {
				if last := len(l.cells) - 1; last >= 0 { // a span covers only what is empty
					l.cells[last].span = min(l.cells[last].span, column-l.cells[last].column)
				}
				c := cell{start: start, end: start + len(text), column: column, span: max(spans[[2]int{i, column}], 1)}
				l.cells, columns = append(l.cells, c), max(columns, column+c.span)
			}
			start, column = start+len(text)+1, column+1
		}
		l.table = t
	}
	t.measure(rows, columns)
}

func (t *table) measure(rows []line, columns int) {
	t.natural, t.numeric = make([]int, columns), make([]bool, columns)
	votes := make([]int, columns) // numbers less other cells
	for _, spanning := range []bool{false, true} {
		for i := range rows {
			for _, c := range rows[i].cells {
				if spanning != (c.span > 1) {
					continue
				}
				// What a cell needs beyond the columns that it spans goes to the last.
				text := rows[i].text[c.start:c.end]
				t.natural[c.column+c.span-1] += max(uniseg.StringWidth(text)-across(t.natural[c.column:][:c.span]), 0)
				if !spanning && strings.ContainsFunc(text, unicode.IsLetter) {
					votes[c.column]--
				} else if !spanning {
					votes[c.column]++
				}
			}
		}
	}
	for i, v := range votes {
		t.numeric[i] = v > 0
	}
}

// across returns the width of some columns with the gaps between them.
func across(widths []int) int {
	sum := -columnGap
	for _, w := range widths {
		sum += w + columnGap
	}
	return sum
}

// fit narrows the widest columns until the table fits on a screen, and reports whether it can.
func (t *table) fit(screen int) bool {
	limitedTo := func(limit int) []int {
		widths := slices.Clone(t.natural)
		for i, w := range widths {
			widths[i] = min(w, limit)
		}
		return widths
	}
	limit := sort.Search(screen, func(limit int) bool { return across(limitedTo(limit+1)) > screen })
	t.widths = limitedTo(limit)
	return limit >= minWrappedColumn
}

func (t *table) widthOf(c cell) int { return across(t.widths[c.column:][:c.span]) }

// wrapCells wraps each cell within its columns, and returns the line's rows. A row holds a piece of several
// cells, so those after the first get offsets past the text: every place in the line then counts as its first row.
func (l *line) wrapCells() []int {
	rows := []int{0}
	for i := range l.cells {
		c := &l.cells[i]
		c.rows = wrap(l.text[c.start:c.end], l.table.widthOf(*c))
		for len(rows) < len(c.rows) {
			rows = append(rows, len(l.text)+len(rows))
		}
	}
	return rows
}

// paintCells returns one row of the line's cells as it goes to the terminal.
func (l *line) paintCells(row int, matches []search.Range) string {
	var painted strings.Builder
	done := 0 // columns of the screen
	for _, c := range l.cells {
		if row >= len(c.rows) {
			continue
		}
		start, end := rowRange(c.rows, row, c.end-c.start)
		text := strings.TrimRight(l.text[c.start+start:c.start+end], " ")
		room, left := l.table.widthOf(c), across(l.table.widths[:c.column])+columnGap
		width := min(uniseg.StringWidth(text), room)
		if c.span == 1 && l.table.numeric[c.column] {
			left += room - width
		}
		painted.WriteString(strings.Repeat(" ", left-done))
		painted.WriteString(paint(l, c.start+start, c.start+start+len(text), room, matches))
		done = left + width
	}
	return painted.String()
}
