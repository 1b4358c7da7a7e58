package column_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

const portrait, landscape = 612, 1224

// Two level columns, whose last rows are at 332.
var left, right = prose("left", 72, 200, 12), prose("right", 300, 200, 12)

func heading(x, y float64) part { return set("heading", x, y, 1, "Methods").in(st.Bold, 14, 0) }

func TestColumnsOfProse(t *testing.T) {
	across := func(name string, y float64) part { return set(name, 72, y, 2, words(430)) }
	narrow := set("narrow", 300, 200, 12, words(100))
	check(t, portrait, []example{
		{"drawn in turn", inTurn(left, right), "left | right"},
		{"drawn from the right", inTurn(right, left), "left | right"},
		{"drawn row by row", rowByRow(left, right), "left | right"},
		{"between text that spans them", inTurn(across("title", 176), left, right, across("end", 344)), "title | left | right | end"},
		{"of three rows", inTurn(left[:3], right[:3]), "left | right"},
		{"of unlike widths, drawn in passes", inPasses(left, narrow), "left | narrow"},
		{"with a ragged edge", rowByRow(set("left", 72, 200, 12, words(210), words(170), words(170)), right), "left | right"},
		{"the last has hardly begun", inTurn(left, right[:1]), "left | right"},
		{"the last is short, and drawn row by row", rowByRow(left, right[:3]), "left | right"},
		{"beside a list on baselines of its own", inPasses(left, set("list", 300, 205, 12, "Name")), "left | list"},
		{"after a list on baselines of its own", inPasses(set("list", 72, 205, 12, "Name"), right), "list | right"},
		{"an index of short rows", inTurn(set("a", 72, 200, 8, "apple"), set("m", 200, 200, 8, "melon"), set("p", 330, 200, 8, "pear")), "a | m | p"},
		{
			"a longer table in one of them does not cut them short",
			inTurn(prose("left", 72, 200, 7), prose("right", 300, 200, 7), set("names", 72, 284, 12, words(260)), set("places", 400, 284, 12, "Oslo")),
			"left | right | names | places",
		},
	})
}

func TestRowsThatAreNoColumns(t *testing.T) {
	names, places := set("names", 72, 200, 12, "Anna"), set("places", 300, 200, 12, "Oslo")
	check(t, portrait, []example{
		{"a table drawn row by row", rowByRow(names, places), "names places"},
		{"a table drawn in passes", inPasses(names, places), "names places"},
		{"a table whose cells are not level", inPasses(names, set("places", 300, 205, 12, "Oslo")), "names places"},
		{"one remark between two rows", inTurn(set("remark", 300, 205, 1, "Oslo"), names[1:2], names[:1], set("remark", 300, 300, 1, "Rome")), "names remark"},
		{"terms drawn from the bottom up", backwards(rowByRow(set("terms", 72, 203, 12, "Term"), right)), "right terms"},
		{"labels and their form fields", inTurn(names, places.named(field)), "names field"},
		{"comments drawn after two rows of code", inTurn(left[:2].in(st.Mono, 10, 12), right[:2].in(st.Mono, 10, 12)), "left right"},
		{"terms and their descriptions", inPasses(names, right), "names right"},
		{"terms that are not level with theirs", rowByRow(set("terms", 72, 203, 12, "Term"), right), "right terms"},
		{"numbers drawn before their items", inTurn(set("numbers", 72, 200, 12, "1.", "2."), prose("items", 110, 200, 12)), "numbers items"},
		{"amounts drawn after their items", inTurn(left, set("amounts", 400, 200, 12, "12.50")), "left amounts"},
		{"a form that was filled in later", inTurn(set("labels", 72, 200, 12, "Name:", "Town:"), places), "labels places"},
		{"a few rows of long cells", rowByRow(left[:4], right[:4]), "left right"},
		{"long cells of unlike widths", rowByRow(left, set("cells", 300, 200, 12, words(100))), "left cells"},
		{"cells of which few are long", rowByRow(set("cells", 72, 200, 18, words(200), "no", "yes"), prose("right", 300, 200, 18)), "cells right"},
		{"a list with two long remarks", rowByRow(left, right[:2], set("right", 300, 224, 1, "no")), "left right"},
		{"cells that end far from the gutter", rowByRow(set("cells", 72, 200, 12, words(100), words(100), words(200)), right), "cells right"},
		{"code with comments", rowByRow(left.in(st.Mono, 10, 12), right.in(st.Mono, 10, 12)), "left right"},
		{"two long remarks beside prose", rowByRow(left, right[:2]), "left right"},
		{"one word beside prose", inTurn(left, set("places", 300, 218, 1, "Oslo")), "left places"},
		{"a remark beside a short paragraph", inTurn(left[:4], right[:1]), "left right"},
		{"one answer beside a list", inTurn(set("list", 72, 200, 24, words(200), "no", "yes"), prose("right", 300, 210, 1)), "list right"},
	})
}

func TestBlocksSideBySide(t *testing.T) {
	from, to := set("from", 72, 200, 4, "Anna Berg"), set("to", 300, 200, 4, "Carl Dahl")
	check(t, portrait, []example{
		{"two addresses", inTurn(from, to), "from / to"},
		{"with form fields in both", inTurn(from, to, rowByRow(set(field, 150, 200, 4, "12"), set(field, 380, 200, 4, "34"))), "from field / to field"},
		{"two addresses over a letter", inTurn(from, to, set("letter", 72, 260, 4, words(430))), "from / to / letter"},
		{"two long rows each", inTurn(left[:2], right[:2]), "left / right"},
		{"an address beside long rows", inTurn(left[:5], set("to", 300, 200, 5, "Carl Dahl")), "left / to"},
		{"numbers on baselines of their own", inTurn(from, set("figures", 300, 205, 3, "2024")), "from / figures"},
		{"long rows that open and close with numbers", inTurn(from, set("events", 300, 200, 4, "1914 saw a war that ran to 1918")), "from / events"},
		{"bullets drawn before their items", inTurn(set("bullets", 72, 200, 4, "o"), set("items", 90, 200, 4, "Carl Dahl")), "bullets items"},
		{"blocks that only touch at a corner", inTurn(set("from", 72, 236, 4, "Anna Berg"), to), "to from"},
		{"a block in the gap between two others", inTurn(from, set("subject", 72, 300, 2, "Your order"), set("to", 300, 250, 3, "Carl Dahl")), "from to subject"},
		{
			"two pairs, one under the other",
			inTurn(from, to, set("bank", 72, 272, 4, "First Bank"), set("tax", 300, 272, 4, "Tax office")),
			"from / to / bank / tax",
		},
	})
}

func TestSections(t *testing.T) {
	third, fourth := prose("third", 72, 390, 8), prose("fourth", 300, 390, 8)
	sections := "left | right | heading | third | fourth"
	check(t, portrait, []example{
		{"a short heading parts two sets of columns", inTurn(left, right, heading(72, 370), third, fourth), "left | right | heading third | fourth"},
		{"even if they are drawn row by row", rowByRow(left, right, heading(72, 370), third, fourth), "left | right | heading third | fourth"},
		{"a heading well above its columns", inTurn(left, right, heading(72, 358), third, fourth), sections},
		{"a heading with text beside it", rowByRow(left, heading(72, 370), third, right, prose("right", 300, 372, 9)), "left heading third | right"},
		{"a heading with text just above it", rowByRow(left, heading(72, 370), third, prose("right", 300, 200, 14), fourth), "left heading third | right fourth"},
		{"a heading under the end of the second column", rowByRow(left, heading(72, 370), third, right), "left heading third | right"},
		{"a heading beside a picture", rowByRow(left, heading(72, 370), third[:1], right, prose("right", 300, 480, 6), prose("third", 72, 480, 6)), "left heading third | right"},
		{"a plain row after a gap in both", rowByRow(left, set("row", 72, 378, 1, "Then"), third, right, fourth), "left row third | right fourth"},
		{"the first column starts higher", inTurn(prose("top", 72, 176, 2), left, right), "top left | right"},
		{"a date above the second column", inTurn(set("date", 300, 188, 1, "May"), left, right), "date | left | right"},
		{"a title in far larger type", inTurn(set("title", 72, 180, 1, "News").in(st.Bold, 30, 0), left, right), "title | left | right"},
		{"the second column ends lower", inTurn(left, right, prose("foot", 300, 344, 3)), "left | right foot"},
		{"the first column's end is drawn last", inTurn(left, right, prose("end", 72, 344, 3)), "left end | right"},
		{"a title well above both", inTurn(prose("title", 72, 176, 1), prose("left", 72, 205, 12), right), "title | left | right"},
		{"text well under the longer first column", inTurn(left, right[:7], prose("after", 72, 380, 3)), "left | right | after"},
		{"text well under both", inTurn(left, right, prose("after", 72, 380, 3)), "left | right | after"},
		{"text under the longer second column", inTurn(left[:7], right, prose("after", 72, 344, 3)), "left | right | after"},
	})
}

func TestRowsNearTheEdges(t *testing.T) {
	tall := func(name string, x float64) part { return prose(name, x, 100, 50) } // down to 688
	note := func(name string, x, y float64) part { return set(name, x, y, 1, "A note").in(st.Roman, 8, 0) }
	check(t, portrait, []example{
		{"a running head and foot stay outside the columns", inTurn(tall("left", 72), note("head", 400, 40), note("foot", 400, 760), tall("right", 300)), "head | left | right | foot"},
		{"a head in two parts starts no column", inTurn(note("head", 72, 40), note("title", 300, 40), set("text", 72, 100, 50, words(100))), "head title text"},
		{"a head drawn first hides no columns of a list", inTurn(note("head", 72, 40), note("page", 300, 40), set("a", 72, 100, 5, "apple"), set("m", 300, 100, 5, "melon"), note("foot", 72, 760), note("end", 300, 760)), "head page / a / m / foot end"},
		{"a heading at the top of the second column", inTurn(tall("left", 72), heading(300, 78), tall("right", 300)), "left | heading right"},
		{"a note at the foot of each column", inTurn(tall("left", 72), note("first", 72, 712), tall("right", 300), note("second", 300, 712)), "left first | right second"},
	})
}

func TestSidebars(t *testing.T) {
	small := func(x, y float64, n int, text string) part { return set("bar", x, y, n, text).in(st.Roman, 8, 9.5) }
	level := func(p part) part { return p.in(st.Roman, 8, 12) }
	remark, text := small(300, 239, 4, "a remark"), prose("text", 200, 200, 12)
	before := small(72, 239, 6, "a remark")
	within := func(p part) part { return rowByRow(text[:5], p, text[6:], before) }
	wide := func(y float64) part { return set("left", 72, y, 2, words(430)) }
	check(t, portrait, []example{
		{"after the text", rowByRow(left, remark), "left | bar"},
		{"before the text", rowByRow(text, before), "text | bar"},
		{"the text runs on round it", rowByRow(wide(176), left, remark, wide(344)), "left | bar"},
		{
			"what is above and below it stays in the text",
			rowByRow(set("date", 400, 180, 1, "May"), wide(200), prose("left", 72, 224, 6), remark, wide(296), set("name", 400, 330, 1, "Anna")),
			"date left name | bar",
		},
		{"a running head above it is not part of it", rowByRow(small(300, 40, 1, "Head").named("head"), left, remark), "head left | bar"},
		{"a hanging heading is the text's", within(set("heading", 130, 262, 1, "Aims").in(st.Bold, 14, 0)), "text heading | bar"},
		{"and so is a row in its type", within(set("row", 130, 262, 1, "Aims")), "text row | bar"},
		{"but a bold title is the sidebar's", within(set("title", 72, 226, 1, "Aims").in(st.Bold, 10, 0)), "text | title bar"},
		{"a row of the text that reaches into it", rowByRow(text[:5], set("row", 150, 260, 1, words(250)).in(st.Bold, 10, 0), text[6:], before), "text row | bar"},
		{"a bold row of the text", within(set("row", 200, 260, 1, words(200)).in(st.Bold, 10, 0)), "text row | bar"},
		{"long lines of small print do not make it a column", rowByRow(prose("left", 72, 200, 20), small(300, 239, 8, words(250))), "left | bar"},
		{"tall and narrow", rowByRow(left, small(300, 203, 14, "a remark")), "left | bar"},
		{"short and wide", rowByRow(prose("text", 300, 200, 12), small(72, 239, 4, words(250))), "text | bar"},
		{"with one row that is level by chance", rowByRow(left, small(300, 236, 3, "a remark"), small(360, 236, 1, "more")), "left | bar"},
		{"beside the first of two columns, it follows that one", inTurn(before, text, prose("right", 410, 200, 12)), "text | bar | right"},
		{"but it cuts no other columns short", inTurn(set("text", 72, 188, 1, words(330)), text, before, set("list", 450, 188, 13, "Name")), "text | list | bar"},
		{"level with the text, but drawn by itself", inTurn(text, level(small(72, 224, 4, "a remark"))), "text | bar"},
		{"a column of references is none", inTurn(small(72, 203, 14, words(250)), right), "bar | right"},
		{"nor are small cells", rowByRow(left, level(small(300, 200, 8, "a remark"))), "left bar"},
		{"nor two small labels", inTurn(level(small(72, 200, 2, "Skills")), text), "bar text"},
		{"nor small numbers", inTurn(text, level(small(72, 224, 4, "12"))), "text bar"},
		{"nor a listing", inTurn(before.in(st.Mono, 8, 9.5), text), "bar / text"},
		{"nor one small row", rowByRow(left, remark[:1]), "left bar"},
		{"nor small print beside two rows", rowByRow(left[:2], small(300, 203, 2, "a remark")), "left bar"},
		{"nor small print beside a list", rowByRow(set("list", 72, 200, 12, words(200), "no", "yes"), remark), "list bar"},
	})
}

func TestFacingPages(t *testing.T) {
	verso, recto := set("verso", 72, 200, 8, "Anna"), set("recto", 700, 200, 8, "Oslo")
	check(t, landscape, []example{
		{"are read one after the other", inTurn(verso, recto), "verso || recto"},
		{"even if one holds only numbers", inTurn(verso, set("chart", 700, 205, 8, "25")), "verso || chart"},
		{"a title across the fold makes them one", inTurn(set("title", 500, 180, 1, words(300)), verso, recto), "title | verso | recto"},
		{"a slide with two short lists is one page", inTurn(verso[:4], recto[:4]), "verso / recto"},
		{"so is a wide table", rowByRow(verso, recto), "verso recto"},
		{"and one drawn by columns", inTurn(verso, set("amounts", 700, 200, 8, "12.50")), "verso amounts"},
	})
}

func TestRulesOnFacingPages(t *testing.T) {
	pages := inTurn(set("verso", 72, 200, 8, "Anna"), set("recto", 700, 200, 8, "Oslo"))
	assert.Equal(t, "verso || recto", read(t, landscape, pages, st.Rule(72, 540, 180), st.Rule(700, 1150, 180)), "each has its own")
	assert.Equal(t, "verso | recto", read(t, landscape, pages, st.Rule(72, 1150, 180)), "one across the fold makes them one page")
}

func TestScatteredLabels(t *testing.T) {
	// scatter returns labels that each start at a place of their own, as on a map.
	scatter := func(n int) (p part) {
		for i := range n {
			p = append(p, line{"map", st.Roman, "x", 10, 110 + 3*float64(i), 400 + 12*float64(i%16)})
		}
		return p
	}
	from, to := set("from", 72, 200, 4, "Anna Berg"), set("to", 300, 200, 4, "Carl Dahl")
	caption := set("caption", 72, 370, 1, words(430))
	check(t, portrait, []example{
		{"do not hide the columns above them", inTurn(left, right, caption, scatter(60)), "left | right | caption map"},
		{"make no columns", scatter(40), "map"},
		{"leave blocks side by side, if they are few", inTurn(from, to, caption, scatter(30)), "from / to / caption map"},
	})
}

func TestColumnsWithNotesAndReferences(t *testing.T) {
	var numbered, hanging part
	for i := range 6 {
		y := 200 + 24*float64(i)
		numbered = inTurn(numbered, set("right", 300, y, 1, "25"), prose("right", 320, y, 2))
	}
	for i := range 4 {
		y := 200 + 48*float64(i)
		hanging = inTurn(hanging, prose("right", 300, y, 1).in(st.Roman, 8, 10), prose("right", 310, y+10, 3).in(st.Roman, 8, 10))
	}
	check(t, portrait, []example{
		{"the second's numbers stay with it", inTurn(set("head", 72, 40, 1, "Review"), left, numbered), "head | left | right"},
		{
			"long footnotes do not make a sidebar of their column",
			inTurn(heading(72, 200).in(st.Bold, 10, 0), prose("left", 72, 212, 2), prose("left", 72, 250, 6).in(st.Roman, 8, 9), right),
			"heading left | right",
		},
		{"rows that hang in small type are no sidebar", inTurn(prose("left", 72, 200, 16), hanging), "left | right"},
		{
			"nor are a heading and a first row that are indented",
			inTurn(prose("left", 72, 200, 16), prose("right", 300, 200, 4).in(st.Roman, 8, 10), set("right", 300, 240, 1, "end.").in(st.Roman, 8, 10),
				set("right", 312, 275, 2, "Aims", words(160)).in(st.Roman, 8, 10), prose("right", 300, 295, 9).in(st.Roman, 8, 10)),
			"left | right",
		},
	})
}
