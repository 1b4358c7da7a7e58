package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
)

// Rows are set in type of this size, this far apart, from this baseline down.
const (
	size    = 10
	leading = 14
	top     = 560
)

// set draws rows of text, whose parts are divided by "|" and start at the given places.
func set(font string, starts []float64, textRows ...string) string {
	var content strings.Builder
	for i, textRow := range textRows {
		for j, text := range strings.Split(textRow, "|") {
			if text != "" {
				content.WriteString(pdftest.Text(font, size, starts[j], top-float64(i*leading), text))
			}
		}
	}
	return content.String()
}

// above returns the height of the space above a row.
func above(textRow int) float64 { return top + size - float64(textRow*leading) }

// horizontals draws a rule above each of the rows.
func horizontals(from, to float64, textRows ...int) (content string) {
	for _, textRow := range textRows {
		content += fmt.Sprintf("%g %g m %g %[2]g l S\n", from, above(textRow), to)
	}
	return content
}

// verticals draws rules from above one row to above another.
func verticals(from, to int, places ...float64) (content string) {
	for _, x := range places {
		content += fmt.Sprintf("%g %g m %[1]g %[3]g l S\n", x, above(from), above(to))
	}
	return content
}

// shade fills the background of some rows.
func shade(from, to float64, first, rows int) string {
	return fmt.Sprintf("0.9 g %g %g %g %d re f 0 g\n", from, above(first+rows), to-from, rows*leading)
}

// tablesOf reads a file, and checks the grid of each table that it returns.
func tablesOf(tb testing.TB, data []byte) (tables, all []block.Block) {
	tb.Helper()
	doc, err := stages.OpenBytes(data, stages.Options{})
	require.NoError(tb, err)
	defer doc.Close()
	for page, err := range doc.Pages(tb.Context()) {
		require.NoError(tb, err)
		require.Empty(tb, page.Diagnostics)
		all = append(all, page.Blocks...)
	}
	for _, b := range all {
		if b.Kind == block.Table {
			requireSoundGrid(tb, b)
			tables = append(tables, b)
		}
	}
	return tables, all
}

// requireSoundGrid checks that the cells cover the grid exactly, and agree with the text.
func requireSoundGrid(tb testing.TB, b block.Block) {
	tb.Helper()
	rows := strings.Split(b.Text, "\n")
	require.Len(tb, rows, b.Grid.Rows)
	covered := map[[2]int]bool{}
	for _, c := range b.Grid.Cells {
		fields := strings.Split(rows[c.Row], "\t")
		require.Len(tb, fields, b.Grid.Columns)
		require.Equal(tb, fields[c.Column], b.Text[c.Start:c.End])
		require.True(tb, c.Row+c.RowSpan <= b.Grid.Rows && c.Column+c.ColumnSpan <= b.Grid.Columns, "%+v", c)
		for i := range c.RowSpan * c.ColumnSpan {
			slot := [2]int{c.Row + i/c.ColumnSpan, c.Column + i%c.ColumnSpan}
			require.False(tb, covered[slot], "%+v", c)
			covered[slot] = true
		}
	}
	require.Len(tb, covered, b.Grid.Rows*b.Grid.Columns)
}

// rowsOf spells out a table's rows, with "|" between the cells and the rows and columns that any spans.
func rowsOf(b block.Block) []string {
	rows := make([]string, b.Grid.Rows)
	for _, c := range b.Grid.Cells {
		if c.Column > 0 {
			rows[c.Row] += "|"
		}
		if rows[c.Row] += b.Text[c.Start:c.End]; c.RowSpan*c.ColumnSpan > 1 {
			rows[c.Row] += fmt.Sprintf("<%dx%d>", c.RowSpan, c.ColumnSpan)
		}
	}
	return rows
}

func onlyTable(tb testing.TB, data []byte) block.Block {
	tb.Helper()
	tables, all := tablesOf(tb, data)
	require.Len(tb, tables, 1, "%+v", all)
	return tables[0]
}
