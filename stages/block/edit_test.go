package block_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
)

// bracketed returns a block's text with each span in brackets.
func bracketed(b block.Block) (text string) {
	done := 0
	for _, s := range b.Spans {
		text, done = text+b.Text[done:s.Start]+"["+b.Text[s.Start:s.End]+"]", s.End
	}
	return text + b.Text[done:]
}

func TestReplaceKeepsSpans(t *testing.T) {
	original := block.Block{Text: "ab cd 語 ef", Spans: []block.Span{{Start: 3, End: 5}, {Start: 6, End: 9}}}
	for _, c := range []struct {
		start, end int
		text, want string
	}{
		{0, 2, "x", "x [cd] [語] ef"},
		{3, 5, "xyz", "ab [xyz] [語] ef"},
		{4, 4, "x", "ab [cxd] [語] ef"},
		{3, 3, "x", "ab x[cd] [語] ef"},
		{5, 5, "x", "ab [cd]x [語] ef"},
		{3, 5, "", "ab  [語] ef"},
		{1, 4, "x", "ax[d] [語] ef"},
		{4, 10, "x", "ab [c]xef"},
		{7, 8, "x", "ab [cd] [x] ef"},
		{-5, 99, "x", "x"},
		{99, 0, "!", "ab [cd] [語] ef!"},
	} {
		b := original
		b.Replace(c.start, c.end, c.text)
		assert.Equal(t, c.want, bracketed(b))
	}
	assert.Equal(t, "ab [cd] [語] ef", bracketed(original))
}

func TestReplaceKeepsTheMarker(t *testing.T) {
	for _, c := range []struct {
		start, end int
		want       string
	}{{0, 1, "10. "}, {3, 3, "9. "}, {3, 7, "9. "}, {0, 0, ""}, {1, 5, ""}} {
		b := block.Block{Text: "9. item", Marker: 3}
		b.Replace(c.start, c.end, "10")
		assert.Equal(t, c.want, b.Text[:b.Marker], b.Text)
	}
}

func TestReplaceKeepsEachByteOnItsPage(t *testing.T) {
	for _, c := range []struct {
		start, end int
		text       string
		parts      int
	}{{0, 0, "1", 3}, {1, 3, "111", 3}, {2, 4, "2", 3}, {2, 4, "", 2}, {1, 5, "1", 2}, {3, 6, "", 2}, {0, 6, "11", 1}, {0, 2, "", 3}} {
		b := block.Block{Text: "112233", Page: 1, Parts: []block.Part{{Page: 1}, {Page: 2, Offset: 2}, {Page: 3, Offset: 4}}}
		b.Replace(c.start, c.end, c.text)
		assert.Len(t, b.Parts, c.parts, b.Text)
		for i := range b.Text {
			assert.Equal(t, int(b.Text[i]-'0'), b.PageAt(i), b.Text)
		}
	}
}

func TestReplaceKeepsCells(t *testing.T) {
	original := block.Block{Text: "ab\t\ncd\t", Spans: []block.Span{{Start: 4, End: 6}}, Grid: &block.Grid{Rows: 2, Columns: 2, Cells: []block.Cell{
		{RowSpan: 1, ColumnSpan: 2, End: 2},
		{Row: 1, RowSpan: 1, ColumnSpan: 1, Start: 4, End: 6},
		{Row: 1, Column: 1, RowSpan: 1, ColumnSpan: 1, Start: 7, End: 7},
	}}}
	cells := func(b block.Block) string {
		all := []string{fmt.Sprint(b.Grid.Rows, "×", b.Grid.Columns)}
		for _, c := range b.Grid.Cells {
			all = append(all, fmt.Sprintf("%d,%d+%d=%s", c.Row, c.Column, c.ColumnSpan, b.Text[c.Start:c.End]))
		}
		return strings.Join(all, " ")
	}
	for _, c := range []struct {
		start, end int
		text, want string
	}{
		{0, 2, "", "2×2 0,0+2= 1,0+1=cd 1,1+1="},
		{2, 2, "xy", "2×2 0,0+2=abxy 1,0+1=cd 1,1+1="},
		{7, 7, "x", "2×2 0,0+2=ab 1,0+1=cd 1,1+1=x"},
		{3, 7, "", "1×2 0,0+1=ab 0,1+1="},
		{5, 5, "\t", "2×3 0,0+1=ab 0,1+2= 1,0+1=c 1,1+1=d 1,2+1="},
	} {
		b := original
		b.Replace(c.start, c.end, c.text)
		assert.Equal(t, c.want, cells(b))
		for _, s := range b.Spans {
			assert.NotContains(t, b.Text[s.Start:s.End], "\t")
		}
	}
	assert.Equal(t, "2×2 0,0+2=ab 1,0+1=cd 1,1+1=", cells(original))
}
