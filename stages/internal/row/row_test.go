package row_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

func put(size, x, y float64, text string) string { return st.Put(st.Roman, size, x, y, text) }

// sheet draws rows of 10-point text from (100, 300) down, 12 points apart, just as they look: each character
// is 5 points wide, and two spaces or more are a gap. A piece that opens with * is bold, and with ` monospaced.
func sheet(rows ...string) (content string) {
	for i, row := range rows {
		x := 100.0
		for piece := range strings.SplitSeq(row, "  ") {
			text, font := strings.TrimLeft(piece, " "), st.Roman
			x += 5 * float64(len(piece)-len(text))
			if rest, ok := strings.CutPrefix(text, "*"); ok {
				text, font = rest, st.Bold
			} else if rest, ok := strings.CutPrefix(text, "`"); ok {
				text, font = rest, st.Mono
			}
			if text != "" {
				content += st.Put(font, 10, x, 300+12*float64(i), text)
			}
			x += widthOf(text) + 10
		}
	}
	return content
}

func widthOf(text string) (width float64) {
	for _, c := range text {
		if width += 5; c >= '⺀' {
			width += 5
		}
	}
	return width
}

// backwards returns right-to-left text in the order in which it is drawn.
func backwards(text string) string {
	letters := []rune(text)
	slices.Reverse(letters)
	return string(letters)
}

// grid is a ruled table from 340 down to 380.
var grid = st.Outline(100, 340, 100, 20) + st.Outline(200, 340, 100, 20) + st.Outline(100, 360, 100, 20) + st.Outline(200, 360, 100, 20) +
	put(10, 105, 354, "Town") + put(10, 205, 354, "Land") + put(10, 105, 374, "Oslo") + put(10, 205, 374, "Norway")

func layOut(t *testing.T, content string) *region.Page {
	t.Helper()
	return pagetest.Regions(t, st.Typeset(content))
}

type example struct{ name, content, want string }

// check compares the rows of each page that pass a test, parted by "|".
func check(t *testing.T, test func(*region.Row) bool, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			assert.Equal(t, e.want, strings.Join(pagetest.Rows(layOut(t, e.content), test), "|"))
		})
	}
}

func anyRow(*region.Row) bool { return true }

func TestRows(t *testing.T) {
	hebrew := put(10, 100, 330, backwards("שורה ארוכה של טקסט בעברית בלבד"))
	check(t, anyRow, []example{
		{"lines on nearly one baseline are a row", put(10, 200, 299, "second") + put(10, 100, 301, "first"), "first second"},
		{"lines half a row apart are not", put(10, 200, 300, "upper") + put(10, 100, 306, "lower"), "upper|lower"},
		{"unless ruby pushed one down", put(10, 100, 300, "これは") + put(10, 160, 305, "志") + put(5, 155, 295.5, "こころざ"), "これは 志"},
		{"the widest line gives the baseline", put(10, 100, 296, "x") + put(10, 130, 300, "a long line") + put(10, 220, 304, "y"), "x a long line y"},
		{"small print under large type is not beside it", put(30, 100, 300, "Title") + put(6, 200, 311, "small print"), "Title|small print"},
		{"lines that overlap are two rows", put(10, 100, 300, "a line that is too long") + put(12, 160, 303, "stamped on it"), "a line that is too long|stamped on it"},
		{"Hebrew words on an English page", sheet(backwards("שניה")+"  "+backwards("ראשונה"), "and a longer row in English"), "ראשונה שניה|and a longer row in English"},
		{"one Hebrew word in an English row", sheet("the word for peace  " + backwards("שלום")), "the word for peace שלום"},
		{"or in its first line", sheet("the word " + backwards("שלום") + " means peace  *Source"), "the word שלום means peace Source"},
		{"a short Hebrew line in one", sheet("the word for peace  *" + backwards("שלום")), "the word for peace שלום"},
		{"or one after a long number", sheet("978 0 12 345678 9  *"+backwards("שלום"), "and a longer row in English"), "978 0 12 345678 9 שלום|and a longer row in English"},
		{"English words on a Hebrew page", sheet("*first    *second") + hebrew, "first second|שורה ארוכה של טקסט בעברית בלבד"},
		{"Hebrew words on a Hebrew page", sheet(backwards("שניה")+"    "+backwards("ראשונה")) + hebrew, "ראשונה שניה|שורה ארוכה של טקסט בעברית בלבד"},
	})
}

func TestDropCaps(t *testing.T) {
	beside := sheet("    nce there was", "    a town by a", "    river.")
	check(t, anyRow, []example{
		{"open the first row beside them", put(38, 100, 324.5, "O") + beside, "O nce there was|a town by a|river."},
		{"and not the row above", put(10, 120, 285, "Before.") + put(38, 100, 324.5, "O") + beside, "Before.|O nce there was|a town by a|river."},
		{"a letter in the text's size is none", put(10, 100, 305, "x") + put(10, 113, 300, "upper row"), "upper row|x"},
		{"nor a large word", put(38, 62, 324.5, "Now") + beside, "nce there was|a town by a|Now river."},
		{"nor a large number far from the text", put(38, 40, 324.5, "7") + beside, "nce there was|a town by a|7 river."},
	})
	t.Run("do not indent the rows beside them", func(t *testing.T) {
		p := layOut(t, put(38, 100, 323.5, "O")+sheet("    nce there was", "    a town by a", "          river."))
		assert.Equal(t, []string{"river."}, pagetest.Rows(p, func(r *region.Row) bool { return p.IndentOf(r) > 0 }))
	})
}

func TestARowTakesItsTypeFromItsText(t *testing.T) {
	check(t, func(r *region.Row) bool { return r.Bold() }, []example{
		{"not from its bullet", sheet("•  *Bold item"), "• Bold item"},
		{"nor from its last words", sheet("Plain words  *bold words"), ""},
		{"nor from its first", sheet("*Bold words  plain words"), ""},
	})
	check(t, func(r *region.Row) bool { return r.Size == 10 }, []example{
		{"its size is that of the widest line", put(14, 100, 300, "A") + put(10, 130, 300, "long line") + put(8, 200, 300, "b"), "A long line b"},
	})
}

func TestRowsFollowOneAnotherButNotATable(t *testing.T) {
	p := layOut(t, sheet("first", "second")+grid+put(10, 100, 400, "after"))
	assert.Equal(t, []string{"second"}, pagetest.Rows(p, func(r *region.Row) bool { return r.Follows }))
	assert.Len(t, p.Rows, 4)
}

func TestAColumnDoesNotFollowTheOneBefore(t *testing.T) {
	rows := text(30, 30, 30, 30, 30, 30)
	p := layOut(t, st.Rows(st.Roman, 100, 300, rows...)+st.Rows(st.Roman, 300, 300, rows...))
	assert.Equal(t, []bool{true, false, true}, []bool{p.Rows[5].Follows, p.Rows[6].Follows, p.Rows[7].Follows})
}

func TestTabs(t *testing.T) {
	const full = "a full row of plain text"
	loose := func(row string) string { return sheet(full, full, row, full, full) }
	check(t, func(r *region.Row) bool { return r.Tabbed }, []example{
		{"a wide gap", sheet("Name      Anna"), "Name Anna"},
		{"a wide gap among narrow ones", sheet("1  Name      Anna"), "1 Name Anna"},
		{"wide gaps among word spaces", sheet("First name     Anna     Berg"), "First name Anna Berg"},
		{"a narrow gap is none", sheet("Name   Anna"), ""},
		{"nor are gaps that are all alike", sheet("very     loose     row"), ""},
		{"nor the gap of a stretched row", loose("unreasonably     lengthy"), ""},
		{"unless the column is ragged", sheet(full, "unreasonably     lengthy"), "unreasonably lengthy"},
		{"or it ends short", loose("Name     Anna"), "Name Anna"},
		{"or with a stop", loose("Signed             Anna."), "Signed Anna."},
		{"or with an amount", loose("Total              12.50"), "Total 12.50"},
		{"or with a page number", loose("Preface              xii"), "Preface xii"},
		{"or it stands apart", sheet(full, full, full, "", "", "Oslo                 May"), "Oslo May"},
		{"or in other type", sheet(full, full, full) + put(8, 100, 336, "Oslo") + put(8, 208, 336, "May"), "Oslo May"},
		{"or hangs out before the text", sheet("Oslo                      May", "     "+full, "     "+full, "     "+full), "Oslo May"},
		{"or among short rows", sheet(full, full, full, "short", "short", "Oslo                 May"), "Oslo May"},
	})
}

func TestEntries(t *testing.T) {
	check(t, func(r *region.Row) bool { return r.Entry }, []example{
		{"leaders and a number", sheet("Birds . . . . . 12"), "Birds . . . . . 12"},
		{"a tab and a number", sheet("Birds        12"), "Birds 12"},
		{"a number just after the leaders", sheet("Birds . . .  12"), "Birds . . . 12"},
		{"leaders and a word are none", sheet("Birds . . . . . none"), ""},
		{"nor a tab and a long number", sheet("Birds        120000"), ""},
		{"nor a number after a space", sheet("Birds  12"), ""},
		{"nor a number alone", sheet("12"), ""},
	})
}

func TestMarkers(t *testing.T) {
	check(t, (*region.Row).SurelyMarked, []example{
		{"a bullet is sure", sheet("• an item"), "• an item"},
		{"so are letters that count", sheet("a  one item", "b  another item"), "a one item|b another item"},
		{"but not others", sheet("a  one item", "d  another item"), ""},
		{"so is any symbol that recurs", sheet("¦  one item", "¦  another item"), "¦ one item|¦ another item"},
		{"but not a sign of arithmetic", sheet("=  one half", "=  two quarters"), ""},
		{"so is a typewriter o", sheet("`o  an item"), "o an item"},
		{"and a number before a tab", sheet("1.  an item"), "1. an item"},
		{"and one before a wide space", put(10, 100, 300, "a)") + put(10, 117, 300, "an") + put(10, 130, 300, "item"), "a) an item"},
		{"but a stop may have one after it anyway", put(10, 100, 300, "3.") + put(10, 117, 300, "It") + put(10, 130, 300, "ends"), ""},
		{"a number before a word space is unsure", sheet("a) an item"), ""},
		{"as is one in a stretched row", sheet("1.  loose  row"), ""},
	})
	check(t, (*region.Row).Marked, []example{
		{"a bullet that touches its text", sheet("•item"), "•item"},
		{"a number that touches a name", sheet("12.Marsh, Ann"), "12.Marsh, Ann"},
		{"but not a section's letter", sheet("3.A Tides"), ""},
		{"an accented letter is none", sheet("été"), ""},
		{"nor an o in a listing", sheet("`o  `= 1"), ""},
		{"nor a number with nothing after it", sheet("1."), ""},
	})
}

func TestRowsAroundATermAreKept(t *testing.T) {
	check(t, anyRow, []example{{
		"in their order",
		sheet("Options:", "verbose   Says what is done", "          and wraps on to a second row of text"),
		"Options:|verbose|Says what is done|and wraps on to a second row of text",
	}})
}

func TestANoteMarkDoesNotHideAStop(t *testing.T) {
	assert.True(t, layOut(t, sheet("It ends.")+put(7, 140, 296, "1")).Rows[0].Stops())
}

func TestFirstWord(t *testing.T) {
	for text, want := range map[string]float32{"remarkable words": 50, backwards("אוניברסיטה גדולה"): 50, "どこでも改行できる": 10, "20万円へ引き上げる": 24} {
		assert.InDelta(t, want, layOut(t, sheet(text)).Rows[0].FirstWord, 0.01, text)
	}
}

func TestTerms(t *testing.T) {
	const more = "          and wraps on to a second row of text"
	described := func(row string) string { return sheet(row, more) }
	small := func(label string) string {
		return put(8, 100, 300, label) + put(8, 150, 300, "Says what is done") + put(8, 150, 310, "and wraps on to a second row of text") +
			st.Rows(st.Roman, 100, 200, more, more, more)
	}
	check(t, func(r *region.Row) bool { return r.Term }, []example{
		{"a word before a hanging description", described("verbose   Says what is done"), "verbose"},
		{"a number in code", described("`404       Says what is done"), "404"},
		{"before one long word", described("home      www.example.org/home"), "home"},
		{"before three short words", described("quiet     Do not log"), "quiet"},
		{"a single letter", described("x         Says what is done"), "x"},
		{
			"on a Hebrew page",
			put(10, 380, 300, backwards("מונח")) + put(10, 270, 300, backwards("הסבר ארוך של הדבר")) + put(10, 195, 312, backwards("שממשיך גם בשורה השניה של ההגדרות")),
			"מונח",
		},
		{"in small print", small("verbose"), "verbose"},
		{"each of a list, after other text", sheet("Options:", "`-v        Says what is done and why", "", "`-q        Says nothing at all"), "-v|-q"},
		{"after prose that runs on to it", sheet("the program takes one option, which is named", "quiet     Says what is done", more), "quiet"},
		{"a row with no tab stop near it has none", sheet("verbose   Says what is done", "and wraps on to a second row of text, flush"), ""},
		{"nor have rows in one style", sheet("Anna      Says what is done and why", "", "Carl      Says nothing at all"), ""},
		{"nor rows of three cells", sheet("`-v        Says what is done     yes", "", "Anna      Says nothing at all"), ""},
		{"nor a row whose neighbour is indented", sheet("`-v        Says what is done and why", "", "    no    Says nothing at all"), ""},
		{"a list's marker is none", described("a)        Says what is done"), ""},
		{"nor a section's number", described("2.1a      Says what is done"), ""},
		{"nor a symbol", described("§§        Says what is done"), ""},
		{"nor a reference's key", described("[Knu84]   Says what is done"), ""},
		{"nor a caption's label", described("Table 1:  Says what is done"), ""},
		{"nor a note's label", small("a"), ""},
		{"nor part of a bold heading", described("*Part A    *Says what is done"), ""},
		{"nor of a large one", put(14, 100, 300, "Part") + put(14, 150, 300, "Says what is done") + sheet("", more, more), ""},
		{"nor of a listing", described("`mov       `says what is done"), ""},
		{"nor of a table of contents", described("Annex     Says what is done . . . . 12"), ""},
		{"nor a label before a short value", described("Name      Anna Berg"), ""},
		{"nor half a row", sheet("a rather long first half    Says what is done", "                            and wraps again"), ""},
		{"nor a word of a stretched row", put(10, 100, 300, "spaces") + put(10, 140, 300, "between") + put(10, 182, 300, "its words") + sheet("", "        and wraps on to a second row of text"), ""},
		{"nor one in the middle of a paragraph", sheet("the paragraph runs on to the end of its row, and", "ends so.  Then comes a formula:", more), ""},
		{"but a short row ends the paragraph", sheet("its option is", "verbose   Says what is done", more), "verbose"},
		{"as does a stop", sheet("the program takes just one option, as follows.", "verbose   Says what is done", more), "verbose"},
		{"or another description", sheet("quiet     Says nothing of what is done, nor why", "verbose   Says what is done", more), "quiet|verbose"},
		{"or its last row", sheet(more, "verbose   Says what is done"), "verbose"},
	})
}

func TestLastRowOverColumnsStaysWithItsParagraph(t *testing.T) {
	const half = "and the boats came in with the tide"
	column := func(x float64) string { return st.Rows(st.Roman, x, 150, half, half, half, half, half, half) }
	wide := half + " " + half + " at last"
	page := layOut(t, st.Rows(st.Roman, 72, 100, wide, wide, "that day.")+column(72)+column(290))
	assert.Equal(t, 3, page.Regions[0].Rows.Len())
}
