package layout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
	"github.com/pdflow/pdflow/stages/layout"
)

// edited returns the blocks of a paragraph and a table, after a stage has edited them.
func edited(t *testing.T, edit func(paragraph, table *block.Block)) []block.Block {
	t.Helper()
	book := st.NewBook(612, 792)
	story := book.Story(st.Frame{Page: 1, X: 72, Y: 300, Width: 200, Height: 200})
	story.Set(st.Style{After: 12}, "Two boats came in.")
	story.Table(st.Table{Widths: []float64{90, 90}, Grid: true}, []string{"Boat", "Tons"}, []string{"Petrel", "24"}, []string{"Tern", ""})
	page := layout.NewWorker(layout.Options{Blocks: true}).Process(pagetest.Lines(t, book.Bytes()))
	require.Len(t, page.Blocks, 2)
	edit(&page.Blocks[0], &page.Blocks[1])
	a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
	a.Add(page.TakeRegions())
	return a.Flush()[0].Blocks
}

func TestEditsThatLeaveTheWords(t *testing.T) {
	t.Run("a style is added", func(t *testing.T) {
		spans := []block.Span{{Start: 4, End: 9, Style: block.Italic}}
		assert.Equal(t, spans, edited(t, func(paragraph, _ *block.Block) { paragraph.Spans = spans })[0].Spans)
	})
	t.Run("a grid is dropped", func(t *testing.T) {
		assert.Nil(t, edited(t, func(_, table *block.Block) { table.Kind, table.Grid = block.Paragraph, nil })[1].Grid)
	})
	t.Run("cells are merged in place", func(t *testing.T) {
		blocks := edited(t, func(_, table *block.Block) {
			cells := table.Grid.Cells
			cells[3].RowSpan, table.Grid.Cells = 2, cells[:5]
		})
		assert.Equal(t, 2, blocks[1].Grid.Cells[3].RowSpan)
	})
}

func TestABlockWithoutTextIsDropped(t *testing.T) {
	assert.Len(t, edited(t, func(paragraph, _ *block.Block) { paragraph.Text = "" }), 1)
}

func TestATableWhoseCellsAreEmptiedIsDropped(t *testing.T) {
	assert.Len(t, edited(t, func(_, table *block.Block) {
		for i := range table.Grid.Cells {
			table.Replace(table.Grid.Cells[i].Start, table.Grid.Cells[i].End, "")
		}
		require.Equal(t, "\t\n\t\n\t", table.Text)
	}), 1)
}
