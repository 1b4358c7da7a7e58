package table_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

var (
	starts  = []float64{100, 200, 300}
	ruleXs  = []float64{95, 195, 295, 395}
	harvest = []string{"Fruit|Spring|Autumn", "Apples|12|340", "Pears|7|85", "Plums|0|61"}
	grid    = set("F1", starts, harvest...) + horizontals(95, 395, 0, 1, 2, 3, 4) + verticals(0, 4, ruleXs...)
)

func TestFramedNoticesOutOfStepAreNoTable(t *testing.T) {
	notices := slices.Repeat([]string{"We thank all who came to help|Please take a form as you go"}, 12)
	content := set("F1", []float64{100, 300}, notices...) + verticals(0, 12, 95, 295, 495) +
		horizontals(95, 495, 0, 12) + horizontals(95, 295, 4, 8) + horizontals(295, 495, 2, 6, 10)
	tables, _ := tablesOf(t, stagetest.Typeset(content))
	assert.Empty(t, tables)
}

func TestTables(t *testing.T) {
	for name, test := range map[string]struct {
		content string
		want    []string
	}{
		"grid":                  {grid, harvest},
		"horizontal rules only": {set("F1", starts, harvest...) + horizontals(95, 395, 0, 1, 4), harvest},
		"no rules":              {set("F1", starts, harvest...), harvest},
		"turned":                {"0 1 -1 0 600 0 cm\n" + grid, harvest},
		"vertical rules only part the columns": {
			set("F1", starts, harvest...) + horizontals(95, 395, 0, 1, 4) + verticals(0, 4, ruleXs...), harvest,
		},
		"rules spare the labels": {set("F1", starts, harvest...) + horizontals(195, 395, 0, 1, 4), harvest},
		"stripes": {
			shade(95, 395, 0, 1) + shade(95, 395, 2, 1) + set("F2", starts, "Tool|Use") + set("F1", starts, "", "Saw|Cutting", "Plane|Smoothing", "Awl|Piercing"),
			[]string{"Tool|Use", "Saw|Cutting", "Plane|Smoothing", "Awl|Piercing"},
		},
		"wrapped cells in a grid": {
			set("F1", starts, "Tool|Use", "Saw|Cuts boards", "|Needs oil", "Awl|Makes holes") + horizontals(95, 295, 0, 1, 3, 4) + verticals(0, 4, ruleXs[:3]...),
			[]string{"Tool|Use", "Saw|Cuts boards Needs oil", "Awl|Makes holes"},
		},
		"wrapped labels without rules": {
			set("F1", starts, "Fruit|Spring|Autumn", "Apples of the|12|340", "north field", "Pears of the", "south field|7|85", "Plums|0|61"),
			[]string{"Fruit|Spring|Autumn", "Apples of the north field|12|340", "Pears of the south field|7|85", "Plums|0|61"},
		},
		"a list in a cell between horizontal rules": {
			set("F1", starts, "Tool|Care", "Saw|- Oil it after each use and", "|hang it up", "|- Set its teeth", "Awl|- Keep it dry") + horizontals(95, 395, 0, 1, 5),
			[]string{"Tool|Care", "Saw|- Oil it after each use and hang it up - Set its teeth", "Awl|- Keep it dry"},
		},
		"spans in a grid": {
			set("F1", starts, "Fruit|Crates", "|Spring|Autumn", "Apples|12|340", "|7|85") +
				horizontals(95, 395, 0, 2, 4) + horizontals(195, 395, 1, 3) + verticals(0, 4, 95, 195, 395) + verticals(1, 4, 295),
			[]string{"Fruit<2x1>|Crates<1x2>", "|Spring|Autumn", "Apples<2x1>|12|340", "|7|85"},
		},
		"a heading spans its rule": {
			set("F1", []float64{100, 250}, "|Crates") + set("F1", starts, append([]string{""}, harvest...)...) + horizontals(95, 395, 0, 2, 5) + horizontals(195, 340, 1),
			[]string{"Fruit<2x1>|Crates<1x2>", "|Spring|Autumn", "Apples|12|340", "Pears|7|85", "Plums|0|61"},
		},
		"a rule runs through a narrow gap": {
			set("F1", []float64{100, 120}, "one|two", "ten|six") + horizontals(95, 160, 0, 1, 2) + verticals(0, 2, 95, 118, 160),
			[]string{"one|two", "ten|six"},
		},
		"currency signs stand off": {
			set("F1", []float64{100, 200, 230, 300, 330}, "Rent|$|120|$|130", "Light||25||27", "Heat||40||44", "Total|$|185|$|201"),
			[]string{"Rent|$ 120|$ 130", "Light|25|27", "Heat|40|44", "Total|$ 185|$ 201"},
		},
		"title and notes in the frame": {
			set("F1", starts, slices.Concat([]string{"Table 1. The harvest"}, harvest, []string{"Source: the farm"})...) +
				horizontals(95, 395, 0, 1, 2, 3, 4, 5, 6) + verticals(0, 6, 95, 395) + verticals(1, 5, 195, 295),
			harvest,
		},
		"in a divided page frame": {grid + "40 40 530 700 re 480 40 m 480 740 l S\n" + pdftest.Text("F1", size, 490, 700, "Aside"), harvest},
		"a shaded cell whose lines are shaded again": {
			shade(95, 295, 0, 2) + shade(100, 290, 0, 1) + shade(100, 290, 1, 1) + shade(95, 295, 3, 1) +
				set("F2", starts, "Kind of|Usual", "Tool|Use") + set("F1", starts, "", "", "Saw|Cutting", "Awl|Boring"),
			[]string{"Kind of Tool|Usual Use", "Saw|Cutting", "Awl|Boring"},
		},
		"stripes on a wider panel": {
			shade(60, 430, -2, 8) + shade(95, 395, 0, 1) + shade(95, 395, 2, 1) + set("F2", starts, "Tool|Use") + set("F1", starts, "", "Saw|Cutting", "Awl|Boring"),
			[]string{"Tool|Use", "Saw|Cutting", "Awl|Boring"},
		},
		"typewritten": {set("F3", starts, harvest...), harvest},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, rowsOf(onlyTable(t, pdftest.Pages(test.content))))
		})
	}
}

func TestNotTables(t *testing.T) {
	const words = "the river carried the letter down"
	prose := slices.Repeat([]string{words + "|" + words + "|" + words}, 12)
	for name, content := range map[string]string{
		"columns between rules": set("F1", []float64{60, 230, 400}, prose...) + horizontals(55, 560, 0, 12),
		"divided columns":       set("F1", []float64{60, 230, 400}, append(prose, prose...)...) + horizontals(55, 560, 0, 24) + verticals(0, 24, 55, 220, 390, 560),
		"contents by chapter": set("F2", []float64{100, 130}, "5.0|Impacts..........5-1") + "q 1 0 0 1 0 -14 cm " +
			set("F1", []float64{100, 130}, "5.1|Soil..........5-4", "5.2|Seed..........5-5", "5.3|Water..........5-6") + " Q",
		"contents":     set("F1", []float64{100, 130, 400}, "1|Soil|3", "2|Seed|9", "3|Water|14", "4|Harvest|30"),
		"definitions":  set("F1", starts, "width|the number of columns", "height|the number of rows", "fill|the first value", "name|a label"),
		"bullets":      set("F1", []float64{100, 115}, "-|12 apples", "-|7 pears", "-|3 plums", "-|9 figs") + horizontals(95, 395, 0, 4),
		"listing":      set("F3", starts, harvest...) + set("F1", starts, "", "", "", "", "", "", words, words),
		"equations":    set("F1", []float64{100, 130, 160}, "a|=|b + 1", "b|=|c + 2", "c|=|d + 3", "d|=|4"),
		"note":         set("F1", starts, "Note", words, words) + horizontals(95, 395, 0, 1, 3) + verticals(0, 3, 95, 395),
		"running head": "/Artifact<</Type/Pagination>>BDC " + grid + "EMC",
		"chart":        set("F1", starts, "30|A|3", "20|B|2", "10|C|1", "0|D|0") + "120 520 m 200 565 l 290 525 l S",
	} {
		t.Run(name, func(t *testing.T) {
			tables, all := tablesOf(t, pdftest.Pages(content))
			assert.Empty(t, tables)
			assert.NotEmpty(t, all)
		})
	}
}

func TestTableKeepsItsPlaceBoxAndStyles(t *testing.T) {
	content := pdftest.Text("F1", size, 100, 600, "Before the table.") + pdftest.Text("F1", size, 100, 470, "After the table.") +
		set("F2", starts, harvest[0]) + set("F1", starts, append([]string{""}, harvest[1:]...)...) + horizontals(95, 395, 0, 1, 4)
	tables, all := tablesOf(t, pdftest.Pages(content))
	require.Len(t, all, 3)
	require.Equal(t, tables, all[1:2])
	b := tables[0]
	assert.Equal(t, []block.Span{{End: 5, Style: block.Bold}, {Start: 6, End: 12, Style: block.Bold}, {Start: 13, End: 19, Style: block.Bold}}, b.Spans)
	assert.InDeltaSlice(t, []float32{100, 223.2, 337.7, 275.2}, []float32{b.Box.X0, b.Box.Y0, b.Box.X1, b.Box.Y1}, 0.1)
}

func TestRightToLeftTableStartsAtTheRight(t *testing.T) {
	b, content := pdftest.New(), horizontals(95, 295, 0, 1, 2)+verticals(0, 2, ruleXs[:3]...)
	for i, drawn := range []string{"בא", "דג", "וה", "חז"} {
		content += fmt.Sprintf("BT /U %d Tf %g %d Td %s Tj ET\n", size, starts[1-i%2], top-i/2*leading, stagetest.Codes(drawn))
	}
	b.AddPage(pdftest.Page{Content: content, Fonts: stagetest.UnicodeFont(b, "Identity-H", "")})
	assert.Equal(t, []string{"אב|גד", "הו|זח"}, rowsOf(onlyTable(t, b.Bytes())))
}

// tagged returns a page with a tagged table of the given rows. A cell's attributes follow a "@", an
// empty cell has no content, and "^" is a slot that another cell covers. A "#" starts a heading within a
// cell and a "¶" a paragraph, and each space that a cell starts with moves it an em along.
func tagged(textRows ...string) []byte { return taggedBeside("", textRows...) }

// taggedBeside is like tagged, for a page with other content.
func taggedBeside(other string, textRows ...string) []byte {
	b := pdftest.New()
	root, whole := b.Add(""), b.Add("")
	var content, parents, rows strings.Builder
	id := 0
	for i, textRow := range textRows {
		row, cells, pitch := b.Add(""), "", min(100, 480/float64(strings.Count(textRow, "|")+1))
		for j, field := range strings.Split(textRow, "|") {
			text, attributes, _ := strings.Cut(field, "@")
			if text == "^" {
				continue
			}
			cell := b.Add(fmt.Sprintf("<</S/TD/P %d 0 R>>", row))
			if cells += fmt.Sprintf("%d 0 R ", cell); text == "" {
				continue
			}
			x, kids := starts[0]+pitch*float64(j)+size*float64(len(text)-len(strings.TrimLeft(text, " "))), ""
			for k, part := range strings.Split(strings.ReplaceAll(strings.TrimLeft(text, " "), "¶", "#"), "#") {
				if part == "" {
					continue
				}
				role := map[bool]string{false: "P", true: "H2"}[k > 0 && strings.Contains(text, "#")]
				kid := b.Add(fmt.Sprintf("<</S/%s/P %d 0 R/K %d>>", role, cell, id))
				kids += fmt.Sprintf("%d 0 R ", kid)
				fmt.Fprintf(&content, "/P<</MCID %d>>BDC %s EMC\n", id, pdftest.Text("F1", size, x+float64(k*3*size), top-float64(i*leading), part))
				fmt.Fprintf(&parents, "%d 0 R ", kid)
				id++
			}
			b.Set(cell, fmt.Sprintf("<</S/TD/P %d 0 R/K[%s]/A<</O/Table%s>>>>", row, kids, attributes))
		}
		b.Set(row, fmt.Sprintf("<</S/TR/P %d 0 R/K[%s]>>", whole, cells))
		fmt.Fprintf(&rows, "%d 0 R ", row)
	}
	page := b.AddPage(pdftest.Page{Content: content.String() + other, Entries: "/StructParents 0"})
	b.Set(whole, fmt.Sprintf("<</S/Table/P %d 0 R/Pg %d 0 R/K[%s]>>", root, page, &rows))
	b.Set(root, fmt.Sprintf("<</K %d 0 R/ParentTree<</Nums[0[%s]]>>>>", whole, &parents))
	b.Catalog = fmt.Sprintf("/MarkInfo<</Marked true>>/StructTreeRoot %d 0 R", root)
	return b.Bytes()
}

func TestTaggedTables(t *testing.T) {
	for name, test := range map[string]struct{ textRows, want []string }{
		"words alone":                        {textRows: []string{"saw|cuts", "awl|pierces"}},
		"empty cells":                        {textRows: []string{"a|b|c", "|d|e", "f||g"}},
		"spans":                              {[]string{"a@/RowSpan 2|b@/ColSpan 2|^", "^|c|d", "e|f|g"}, []string{"a<2x1>|b<1x2>", "|c|d", "e|f|g"}},
		"a full row keeps its order":         {[]string{"a|b|c", "         d|  e|  f", "g|h|i"}, []string{"a|b|c", "d|e|f", "g|h|i"}},
		"an indented cell of a short row":    {[]string{"a|b|c", "   d|e|", "g|h|i"}, []string{"a|b|c", "d|e|", "g|h|i"}},
		"a long cell of a short row":         {[]string{"a|b|c", "a label that runs on and on and on@/ColSpan 2|^|"}, []string{"a|b|c", "a label that runs on and on and on<1x2>|"}},
		"a cell of two paragraphs":           {[]string{"a|b", "c¶d|e"}, []string{"a|b", "c d|e"}},
		"a total at the far end of its span": {[]string{"a|b|c", "d|e|f", "            g@/ColSpan 2|^|h"}, []string{"a|b|c", "d|e|f", "g<1x2>|h"}},
		"headings in the first row":          {[]string{"a#b|c", "d|e"}, []string{"a b|c", "d|e"}},
		"a cell that is all heading":         {[]string{"a|b", "#c|d"}, []string{"a|b", "c|d"}},
		"a caption in the first row":         {[]string{"Table 1: Tools@/ColSpan 2|^", "a|b", "c|d"}, []string{"a|b", "c|d"}},
		"a lone heading with no span":        {[]string{"a|^", "b|c", "d|e"}, []string{"a<1x2>", "b|c", "d|e"}},
		"a span past the last row":           {[]string{"a|b", "c@/RowSpan 900|d"}, []string{"a|b", "c|d"}},
	} {
		t.Run(name, func(t *testing.T) {
			if test.want == nil {
				test.want = test.textRows
			}
			assert.Equal(t, test.want, rowsOf(onlyTable(t, tagged(test.textRows...))))
		})
	}
}

func TestTagsThatAreNoTable(t *testing.T) {
	for name, data := range map[string][]byte{
		"one row":                 tagged("one|row"),
		"one column":              tagged("one", "column"),
		"one column with text":    tagged("one@/ColSpan 2|^", "column@/ColSpan 2|^"),
		"no text side by side":    tagged("one|", "|two"),
		"an absurd span":          tagged("a@/ColSpan 2000000000|b", "c|d"),
		"130 columns":             tagged(slices.Repeat([]string{"a|b" + strings.Repeat("|c@/ColSpan 8", 16)}, 2)...),
		"mostly empty slots":      tagged("a|b|c@/ColSpan 100", "d|e"),
		"a page's sections":       tagged("a|b", "c#Title|d"),
		"columns that overlap":    tagged("a|a long heading", "a label that runs on and on and on|"),
		"a row that does not fit": tagged("a@/RowSpan 2|b", "c|d"),
		"spans that cross":        tagged("a|b@/RowSpan 2|c", "d@/ColSpan 2|^|"),
		"cells outside any row":   bytes.ReplaceAll(tagged("a|b", "c|d"), []byte("/S/TR"), []byte("/S/P ")),
		"text outside any cell":   bytes.ReplaceAll(tagged("a|b", "c|d"), []byte("/S/TD"), []byte("/S/P ")),
	} {
		t.Run(name, func(t *testing.T) {
			tables, all := tablesOf(t, data)
			assert.Empty(t, tables)
			assert.NotEmpty(t, all)
		})
	}
}

func TestCurrencySignsInCellsOfTheirOwnJoinTheirAmounts(t *testing.T) {
	data := tagged("Sales|$|3,150", "Costs|$|1,180", "Taxes|$|1,800", "Other|$|1,012")
	assert.Equal(t, "Sales|$ 3,150", rowsOf(onlyTable(t, data))[0])
}

func TestTaggedTableBesideTurnedText(t *testing.T) {
	data := taggedBeside("0 1 -1 0 600 0 cm "+pdftest.Text("F1", size, 300, 200, "A turned label"), "saw|cuts", "awl|pierces")
	assert.Equal(t, []string{"saw|cuts", "awl|pierces"}, rowsOf(onlyTable(t, data)))
}

// turned sets text that reads upward from a point.
func turned(x, y float64, text string) string {
	return fmt.Sprintf("q 0 1 -1 0 %g %g cm %sQ\n", x, y, pdftest.Text("F1", size, 0, 0, text))
}

func TestTurnedHeadingsStandInTheirCells(t *testing.T) {
	columns := []float64{100, 200, 240, 280}
	content := set("F1", columns, "", "", "", "Fruit", "Apples|12|340", "Pears|7|85") +
		turned(208, above(4)+3, "Crates") + turned(220, above(4)+3, "sold") + turned(250, above(4)+3, "Weight")
	for name, rules := range map[string]string{
		"grid":  horizontals(95, 275, 0, 4, 5, 6) + verticals(0, 6, 95, 195, 235, 275),
		"stack": horizontals(95, 275, 0, 4, 6),
	} {
		tables, all := tablesOf(t, pdftest.Pages(content+rules))
		require.Len(t, all, 1, name)
		assert.Equal(t, "Fruit|Crates sold|Weight\nApples|12|340\nPears|7|85", spell(tables), name)
		assert.Less(t, tables[0].Box.Y0, float32(pageHeight-above(2)), name)
	}
}

func TestThinImagesAreRules(t *testing.T) {
	rule := func(textRow int) string {
		return fmt.Sprintf("q 200 0 0 0.5 95 %g cm BI /W 1 /H 1 /IM true ID \x00 EI Q\n", above(textRow))
	}
	content := set("F1", starts, "Tool|Use", "Saw|Cutting", "Awl|Boring") + rule(0) + rule(1) + rule(3)
	assert.Equal(t, []string{"Tool|Use", "Saw|Cutting", "Awl|Boring"}, rowsOf(onlyTable(t, pdftest.Pages(content))))
}

func TestLooselyJustifiedWordsAreNoTable(t *testing.T) {
	words := set("F1", []float64{100, 160, 220}, slices.Repeat([]string{"these|many|points", "those|more|points"}, 4)...)
	tables, _ := tablesOf(t, pdftest.Pages(words))
	assert.Empty(t, tables)
}

func TestALineIsCutWhereItsTagsChangeCell(t *testing.T) {
	assert.Equal(t, []string{"Fruit|Crates", "All the fruit of the year|19"}, rowsOf(onlyTable(t, tagged("Fruit|Crates", "All the fruit of the year|19"))))
}

// scatter returns a page that is roughly a table, and its words. No word stands twice.
func scatter(random *rand.Rand) (content string, words []string) {
	rows, columns, pitch := 2+random.IntN(9), 2+random.IntN(5), 55+random.Float64()*25
	disorder, ruled := random.Float64()/2, random.Float64()*1.5
	for row := range rows + 1 {
		for column := range columns + 1 {
			x := 40 + float64(column)*pitch
			if column < columns && random.Float64() < ruled {
				content += horizontals(x, x+pitch, row)
			}
			if row < rows && random.Float64() < ruled {
				content += verticals(row, row+1, x)
			}
			if row == rows || column == columns || random.Float64() < disorder {
				continue
			}
			var cell []string
			for range 1 + random.IntN(2) {
				cell = append(cell, fmt.Sprint([]string{"", "a", "B"}[random.IntN(3)], 100+len(words)+len(cell)))
			}
			content += pdftest.Text("F1", size, x+2+random.Float64()*disorder*30, top-float64(row*leading)+random.Float64()*disorder*8, strings.Join(cell, " "))
			words = append(words, cell...)
		}
	}
	return content, words
}

func checkScatter(t *testing.T, seed uint64) (tables int) {
	t.Helper()
	content, want := scatter(rand.New(rand.NewPCG(seed, 0)))
	found, all := tablesOf(t, pdftest.Pages(content))
	var text strings.Builder
	for _, b := range all {
		text.WriteString(b.Text + " ")
	}
	// Cells that touch may run together, so the words are counted rather than split.
	for _, word := range want {
		require.Contains(t, text.String(), word, "seed %d", seed)
	}
	require.Len(t, strings.Join(strings.Fields(text.String()), ""), len(strings.Join(want, "")), "seed %d", seed)
	return len(found)
}

func TestEveryWordComesOutOnce(t *testing.T) {
	tables := 0
	for seed := range uint64(300) {
		tables += checkScatter(t, seed)
	}
	assert.Greater(t, tables, 100)
}

func FuzzScatter(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) { checkScatter(t, seed) })
}
