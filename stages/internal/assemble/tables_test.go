package assemble_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// ruledTable draws a grid from a corner down. Cells are divided by "|", and a row that starts with "*" is bold.
func ruledTable(left, top float64, rows ...string) (content string) {
	const width, height = 90, 16
	for i, row := range rows {
		font := "F1"
		if strings.HasPrefix(row, "*") {
			font, row = "F2", row[1:]
		}
		for j, text := range strings.Split(row, "|") {
			x, y := left+float64(j*width), top-float64((i+1)*height)
			content += fmt.Sprintf("%g %g %d %d re S\n", x, y, width, height) + pdftest.Text(font, 10, x+4, y+5, text)
		}
	}
	return content
}

func joinedTables(t *testing.T, pages ...string) (tables []*block.Block, texts []string) {
	t.Helper()
	return tablesOf(t, pdftest.Pages(pages...))
}

func tablesOf(t *testing.T, data []byte) (tables []*block.Block, texts []string) {
	t.Helper()
	doc, err := stages.OpenBytes(data, stages.Options{})
	require.NoError(t, err)
	defer doc.Close()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		if b.Kind == block.Table {
			tables, texts = append(tables, b), append(texts, strings.NewReplacer("\t", "|", "\n", " ").Replace(b.Text))
		}
	}
	return tables, texts
}

func TestTablesAcrossPages(t *testing.T) {
	first := ruledTable(72, 200, "*Fruit|Crates", "Apples|12")
	for name, test := range map[string]struct {
		next string
		want []string
	}{
		"repeated header":         {ruledTable(72, 600, "*Fruit|Crates", "Pears|7"), []string{"Fruit|Crates Apples|12 Pears|7"}},
		"no header":               {ruledTable(72, 600, "Pears|7", "Plums|3"), []string{"Fruit|Crates Apples|12 Pears|7 Plums|3"}},
		"another header":          {ruledTable(72, 600, "*Herbs|Bunches", "Mint|7"), []string{"Fruit|Crates Apples|12", "Herbs|Bunches Mint|7"}},
		"other columns":           {ruledTable(72, 600, "a|b|c", "d|e|f"), []string{"Fruit|Crates Apples|12", "a|b|c d|e|f"}},
		"more columns, no header": {ruledTable(72, 600, "Pears|7|a", "Plums|3|b"), []string{"Fruit|Crates Apples|12", "Pears|7|a Plums|3|b"}},
		"the same table again":    {first, []string{"Fruit|Crates Apples|12", "Fruit|Crates Apples|12"}},
		"an empty corner":         {ruledTable(72, 600, "Pears|", "Plums|3", "Figs|4"), []string{"Fruit|Crates Apples|12 Pears| Plums|3 Figs|4"}},
		"the rest of a row":       {ruledTable(72, 600, "|or more", "Plums|3", "Figs|4"), []string{"Fruit|Crates Apples|12 or more Plums|3 Figs|4"}},
		"a number with no label":  {ruledTable(72, 600, "|7", "Plums|3", "Figs|4"), []string{"Fruit|Crates Apples|12 |7 Plums|3 Figs|4"}},
		"smaller type":            {"0.9 0 0 0.9 0 0 cm " + ruledTable(72, 600, "Pears|7", "Plums|3"), []string{"Fruit|Crates Apples|12", "Pears|7 Plums|3"}},
		"wider": {
			"72 568 200 32 re 272 568 200 32 re 72 584 m 472 584 l S\n" + pdftest.Text("F1", 10, 76, 589, "Pears") + pdftest.Text("F1", 10, 276, 589, "7") +
				pdftest.Text("F1", 10, 76, 573, "Plums") + pdftest.Text("F1", 10, 276, 573, "3"),
			[]string{"Fruit|Crates Apples|12", "Pears|7 Plums|3"},
		},
		"text between": {
			pdftest.Text("F1", 10, 72, 610, "The next year was worse.") + ruledTable(72, 600, "*Fruit|Crates", "Pears|7"),
			[]string{"Fruit|Crates Apples|12", "Fruit|Crates Pears|7"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, texts := joinedTables(t, first, test.next)
			assert.Equal(t, test.want, texts)
		})
	}
}

func TestARowRunsOverThreePages(t *testing.T) {
	const head = "*Rule|Wording|Fine"
	_, texts := joinedTables(t, ruledTable(72, 200, head, "Fuel|Only at the|90"), ruledTable(72, 600, head, "|outer berth,|"),
		ruledTable(72, 600, head, "|by day.|", "Nets|Not here.|10"))
	assert.Equal(t, []string{"Rule|Wording|Fine Fuel|Only at the outer berth, by day.|90 Nets|Not here.|10"}, texts)
}

func TestATableUnderAnotherIsNotItsRest(t *testing.T) {
	_, texts := joinedTables(t, ruledTable(72, 600, "*Fruit|Crates", "Apples|12")+picture(72, 240, 150, 80)+ruledTable(72, 450, "*Fruit|Crates", "Pears|7"))
	assert.Len(t, texts, 2)
}

func TestALongRunOfEqualRowsIsNoHeader(t *testing.T) {
	rows := []string{"*Day|Catch", "Mon|0", "Tue|0", "Wed|0", "Thu|0", "Fri|0"}
	_, texts := joinedTables(t, ruledTable(72, 200, append(rows, "Sat|1")...), ruledTable(72, 600, append(rows, "Sat|2")...))
	assert.Equal(t, 2, strings.Count(strings.Join(texts, " "), "Fri|0"))
}

func TestTagsSayWhetherATableGoesOn(t *testing.T) {
	style := st.Table{Widths: []float64{90, 90}, Grid: true}
	head, apples, pears := []string{"Fruit", "Crates"}, []string{"Apples", "12"}, []string{"Pears", "7"}
	count := func(tables ...[][]string) int {
		book := st.NewTaggedBook(612, 792)
		story := book.Story(st.Frame{Page: 1, X: 72, Y: 600, Width: 200, Height: 40}, st.Frame{Page: 2, X: 72, Y: 100, Width: 200, Height: 100})
		for _, rows := range tables {
			story.Table(style, rows...)
		}
		found, _ := tablesOf(t, book.Bytes())
		return len(found)
	}
	assert.Equal(t, 1, count([][]string{head, apples, {"*Soft*", "*All*"}, pears}), "one element, though a bold row opens the page")
	assert.Equal(t, 2, count([][]string{head, apples}, [][]string{head, pears}), "two elements, though the header is the same")
}

func TestJoinedTableKeepsItsOffsets(t *testing.T) {
	tables, _ := joinedTables(t, ruledTable(72, 200, "*Fruit|Crates", "Apples|12"), ruledTable(72, 600, "*Fruit|Crates", "Pears|7", "*All|19"))
	require.Len(t, tables, 1)
	b := tables[0]
	var cells, bold []string
	for _, c := range b.Grid.Cells {
		cells = append(cells, fmt.Sprintf("%d %s p%d", c.Row, b.Text[c.Start:c.End], b.PageAt(c.Start)))
	}
	for _, s := range b.Spans {
		bold = append(bold, b.Text[s.Start:s.End])
	}
	assert.Equal(t, 4, b.Grid.Rows)
	assert.Equal(t, []string{"0 Fruit p1", "0 Crates p1", "1 Apples p1", "1 12 p1", "2 Pears p2", "2 7 p2", "3 All p2", "3 19 p2"}, cells)
	assert.Equal(t, []string{"Fruit", "Crates", "All", "19"}, bold)
}

func TestTableAcrossColumns(t *testing.T) {
	var prose [2]string
	for i := range 16 {
		prose[i/8] += pdftest.Text("F1", 10, float64(72+i/8*250), float64(600-i/8*60-i%8*12), "The river carried the letter down to the sea.")
	}
	_, texts := joinedTables(t, prose[0]+ruledTable(72, 500, "*Fruit|Crates", "Apples|12", "Figs|5")+
		ruledTable(322, 608, "*Fruit|Crates", "Pears|7", "Plums|3")+prose[1])
	assert.Equal(t, []string{"Fruit|Crates Apples|12 Figs|5 Pears|7 Plums|3"}, texts)
}

func TestWrappedCellHealsItsHyphen(t *testing.T) {
	wrapped := "72 540 90 28 re 162 540 90 28 re S\n" + pdftest.Text("F1", 10, 76, 557, "Late straw-") +
		pdftest.Text("F1", 10, 76, 545, "berries") + pdftest.Text("F1", 10, 166, 557, "9")
	tables, texts := joinedTables(t, ruledTable(72, 600, "*Fruit|Crates", "Early strawberries|4")+wrapped)
	require.Equal(t, []string{"Fruit|Crates Early strawberries|4 Late strawberries|9"}, texts)
	last := tables[0].Grid.Cells[5]
	assert.Equal(t, "9", tables[0].Text[last.Start:last.End])
}
