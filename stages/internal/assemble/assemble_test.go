package assemble_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/render"
)

func layOutPages(tb testing.TB, contents ...string) []*region.Page {
	tb.Helper()
	file := st.Open(tb, st.Typeset(contents...), pdfobj.Limits{})
	var pages []*region.Page
	for n := range contents {
		visible := glyphfilter.NewWorker(glyphfilter.Options{}).Process(file.Interpret(n + 1))
		pages = append(pages, layout.NewWorker(layout.Options{}).Process(linebuilder.NewWorker(linebuilder.Options{}).Process(visible)).TakeRegions())
	}
	return pages
}

func assembleBlocks(t *testing.T, options assemble.Options, contents ...string) []block.Block {
	t.Helper()
	options.IgnoreOutline = true
	a := assemble.New(nil, options)
	var blocks []block.Block
	take := func(pages []*block.Page) {
		for _, page := range pages {
			blocks = append(blocks, page.Blocks...)
		}
	}
	for _, page := range layOutPages(t, contents...) {
		take(a.Add(page))
	}
	take(a.Flush())
	return blocks
}

// read returns each block as "kind: text", with its notes in place.
func read(t *testing.T, contents ...string) []string {
	t.Helper()
	var all []string
	for _, b := range assembleBlocks(t, assemble.Options{}, contents...) {
		all = append(all, fmt.Sprintf("%v: %s", b.Kind, render.AppendText(nil, &b, render.Options{Footnotes: true})))
	}
	return all
}

func ofKind(blocks []string, kind block.Kind) []string {
	var texts []string
	for _, b := range blocks {
		if text, ok := strings.CutPrefix(b, kind.String()+": "); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func body(rows ...string) string { return st.Rows(st.Roman, 72, 300, rows...) }

func at(y float64, text string) string { return st.Put(st.Roman, 10, 72, y, text) }

// fullPage is a paragraph that runs from the top of the body to the middle of the page.
var fullPage = fullPageAt(90)

var cutOff = []string{"A paragraph starts on one page", "and fills it to the very last", "row, where it is still unfortu-"}

func TestParagraphsRunOverPages(t *testing.T) {
	const whole = "A paragraph starts on one page and fills it to the very last row, where it is still unfortunately going."
	t.Run("with each part's place", func(t *testing.T) {
		blocks := assembleBlocks(t, assemble.Options{}, body(cutOff...), body("nately going."))
		require.Len(t, blocks, 1)
		assert.Equal(t, whole, blocks[0].Text)
		require.Len(t, blocks[0].Parts, 2)
		assert.Equal(t, "nately going.", whole[blocks[0].Parts[1].Offset:])
		assert.Equal(t, 2, blocks[0].PageAt(len(whole)-1))
	})
	t.Run("past a float", func(t *testing.T) {
		assert.Equal(t, []string{"paragraph: " + whole, "caption: Figure 1: A map."},
			read(t, body(cutOff...), at(250, "Figure 1: A map.")+body("nately going.")))
	})
	t.Run("but not past a listing", func(t *testing.T) {
		assert.Len(t, read(t, body(cutOff...), st.Rows(st.Mono, 92, 250, "make", "make test")+body("and then wait.")), 3)
	})
	t.Run("but not into an indented one", func(t *testing.T) {
		assert.Len(t, read(t, body(cutOff[0], cutOff[1], "row, where it comes to an end."), body("   Another starts on the next", "page.")), 2)
	})
	t.Run("unless pages are kept apart", func(t *testing.T) {
		assert.Len(t, assembleBlocks(t, assemble.Options{PageBreaks: true}, body(cutOff...), body("nately going.")), 2)
	})
	t.Run("unless the first is only evidence", func(t *testing.T) {
		blocks := assembleBlocks(t, assemble.Options{Wanted: func(page int) bool { return page == 2 }}, body(cutOff...), body("nately going."))
		require.Len(t, blocks, 1)
		assert.Equal(t, "nately going.", blocks[0].Text)
	})
}

func TestAnEndlessParagraphComesInPartsAndStreams(t *testing.T) {
	row := strings.Repeat("and so it goes on ", 5) + "and on"
	pages := layOutPages(t, slices.Repeat([]string{st.Rows(st.Roman, 72, 200, slices.Repeat([]string{row}, 30)...)}, 60)...)
	a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
	var out []*block.Page
	for _, page := range pages {
		out = append(out, a.Add(page)...)
	}
	assert.NotEmpty(t, out, "pages come out before the last goes in")
	var continued []bool
	words := 0
	for _, page := range append(out, a.Flush()...) {
		for _, b := range page.Blocks {
			continued, words = append(continued, b.Continued), words+len(strings.Fields(b.Text))
		}
	}
	assert.Equal(t, []bool{false, true, true}, continued)
	assert.Equal(t, 60*30*len(strings.Fields(row)), words)
}

func TestAnEndlessItemStaysAnItem(t *testing.T) {
	page := st.Rows(st.Roman, 82, 200, slices.Repeat([]string{strings.Repeat("and so it goes on ", 5) + "and on"}, 30)...)
	contents := append([]string{at(200, "•") + page}, slices.Repeat([]string{page}, 25)...)
	assert.Len(t, ofKind(read(t, contents...), block.ListItem), 2)
}

func TestListingsRunOverPages(t *testing.T) {
	assert.Equal(t, []string{"if x {\n    y()\n    z()\n    return"}, ofKind(read(t,
		fullPage+st.Rows(st.Mono, 72, 500, "if x {", "    y()"), st.Rows(st.Mono, 72, 50, "    z()", "    return")+fullPage), block.Code))
}

func TestHyphensKeepTheirSpansInPlace(t *testing.T) {
	blocks := assembleBlocks(t, assemble.Options{},
		body("The stack-based one is unfortu-", "nately not the only new stack-", "based")+st.Put(st.Bold, 10, 102, 324, "machine"))
	require.Len(t, blocks, 1)
	b := blocks[0]
	assert.Equal(t, "The stack-based one is unfortunately not the only new stack-based machine", b.Text)
	assert.Equal(t, "machine", b.Text[b.Spans[0].Start:b.Spans[0].End])
}

func TestFurniture(t *testing.T) {
	pages := func(n int, edge func(page int) string) []string {
		var contents []string
		for page := 1; page <= n; page++ {
			contents = append(contents, fullPage+edge(page))
		}
		return read(t, contents...)
	}
	t.Run("alternating heads on a few pages", func(t *testing.T) {
		got := pages(3, func(page int) string { return at(50, []string{"The Author", "The Title"}[page%2]) })
		assert.Equal(t, []string{"The Title", "The Author", "The Title"}, ofKind(got, block.Header))
	})
	t.Run("heads that change on every page", func(t *testing.T) {
		got := pages(4, func(page int) string {
			return at(50, []string{"Ants", "Bees", "Cats", "Dogs"}[page-1]) + st.Put(st.Roman, 10, 210, 50, fmt.Sprint(page))
		})
		assert.Equal(t, []string{"Ants", "1", "Bees", "2", "Cats", "3", "Dogs", "4"}, ofKind(got, block.Header))
	})
	t.Run("page numbers", func(t *testing.T) {
		got := pages(3, func(page int) string { return at(750, []string{"- viii -", "- ix -", "- x -"}[page-1]) })
		assert.Len(t, ofKind(got, block.Footer), 3)
	})
	t.Run("not a number that counts no pages", func(t *testing.T) {
		assert.Empty(t, ofKind(pages(3, func(page int) string { return at(750, fmt.Sprint(1900+7*page)) }), block.Footer))
	})
	t.Run("not a heading that opens several pages", func(t *testing.T) {
		opening := st.Put(st.Bold, 10, 72, 90, "Examples") + st.Rows(st.Roman, 72, 110, "Rows of text fill the page and", "end.")
		assert.Empty(t, ofKind(read(t, opening, fullPage, opening, fullPage, opening), block.Header))
	})
	t.Run("not the titles of slides", func(t *testing.T) {
		assert.Empty(t, ofKind(pages(4, func(int) string { return st.Put(st.Bold, 20, 72, 50, "Results") }), block.Header))
	})
}

func TestAFootnoteGoesOnOnTheNextPage(t *testing.T) {
	note := func(text string) string { return st.Rule(72, 110, 690) + st.Put(st.Roman, 8, 72, 700, text) }
	got := read(t, body(cutOff...)+st.Put(st.Roman, 7, 222, 296, "1")+note("1 A note that is too long for its page"),
		body("nately going.", "More rows of text follow it and", "end.")+note("and ends here."))
	assert.Contains(t, got[0], "one page<footnote>A note that is too long for its page and ends here.</footnote> and fills")
	assert.Equal(t, "footnote: 1 A note that is too long for its page and ends here.", got[1], "it follows the paragraph that it interrupted")
}

func TestAFootnoteMayStandOnThePageAfterItsMark(t *testing.T) {
	marked := body("A paragraph refers to a note", "and ends.") + st.Put(st.Roman, 7, 212, 296, "(1)") + at(400, "Another follows it.")
	noted := fullPage + st.Rule(72, 110, 690) + st.Put(st.Roman, 8, 72, 700, "(1) The note comes late.")
	a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
	for _, page := range layOutPages(t, append([]string{marked, noted}, slices.Repeat([]string{fullPage}, 20)...)...) {
		if done := a.Add(page); len(done) > 0 {
			assert.Contains(t, string(render.AppendText(nil, &done[0].Blocks[0], render.Options{Footnotes: true})),
				"a note<footnote>The note comes late.</footnote> and ends.", "the page waits for its note")
			return
		}
	}
	t.Fatal("no page came out")
}

func TestHeadingsAndLists(t *testing.T) {
	text := func(y float64) string {
		return st.Rows(st.Roman, 72, y, "Rows of text follow the heading", "and end.")
	}
	blocks := assembleBlocks(t, assemble.Options{}, st.Put(st.Bold, 16, 72, 200, "Chapter 1")+st.Put(st.Bold, 20, 72, 240, "Rivers")+text(270)+
		st.Put(st.Bold, 13, 72, 320, "1.1 Sources")+text(340)+st.Put(st.Bold, 10, 72, 380, "Springs")+text(396)+
		st.Rows(st.Roman, 72, 440, "• one", "    • inner", "• two")+st.Put(st.Bold, 13, 72, 520, "1.2 Mouths")+text(540))
	var got []string
	for _, b := range blocks {
		if b.Level > 0 {
			got = append(got, fmt.Sprint(b.Kind, b.Level, " ", b.Text, " ", b.Headings))
		}
	}
	assert.Equal(t, []string{
		"heading 1 Chapter 1 Rivers []",
		"heading 2 1.1 Sources [Chapter 1 Rivers]",
		"heading 3 Springs [Chapter 1 Rivers 1.1 Sources]",
		"list-item 1 • one [Chapter 1 Rivers 1.1 Sources Springs]",
		"list-item 2 • inner [Chapter 1 Rivers 1.1 Sources Springs]",
		"list-item 1 • two [Chapter 1 Rivers 1.1 Sources Springs]",
		"heading 2 1.2 Mouths [Chapter 1 Rivers]",
	}, got)
}

func BenchmarkAdd(b *testing.B) {
	contents := slices.Repeat([]string{st.Prose + at(750, "A running foot")}, 50)
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		pages := layOutPages(b, contents...)
		b.StartTimer()
		a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
		for _, page := range pages {
			a.Add(page)
		}
		a.Flush()
	}
}

func TestFacingHeadsOfTwoPages(t *testing.T) {
	blocks := read(t, at(50, "The Journal")+fullPage, at(50, "An Article")+fullPage)
	assert.Equal(t, []string{"The Journal", "An Article"}, ofKind(blocks, block.Header))
	assert.Empty(t, ofKind(read(t, at(50, "Dear Reader")+fullPage, fullPage), block.Header))
}

func TestNumbersOfSmallPagesOnLargeSheets(t *testing.T) {
	assert.Equal(t, []string{"37", "38"}, ofKind(read(t, fullPage+at(460, "37"), fullPage+at(460, "38")), block.Footer))
}

func TestUnindentedRowCarriesOnIndentedParagraph(t *testing.T) {
	blocks := read(t, body("   Paragraphs are indented in", "this ragged text, and here", "a sentence ends the page."), body("Nevertheless it goes on over", "the leaf."))
	assert.Equal(t, []string{"paragraph: Paragraphs are indented in this ragged text, and here a sentence ends the page. Nevertheless it goes on over the leaf."}, blocks)
}

func TestLoneRowsKeepTheirOrder(t *testing.T) {
	blocks := read(t, at(92, "The longest row of this page")+at(152, "Second")+at(212, "third"))
	assert.Equal(t, []string{"The longest row of this page", "Second", "third"}, ofKind(blocks, block.Paragraph))
	assert.Len(t, read(t, body("text"), body("more")), 2)
}

func TestSoftHyphenAtEndOfPage(t *testing.T) {
	blocks := read(t, body("Neither of the two words di\u00ad", "vided here keeps its hy\u00ad", "phen, nor this next pro\u00ad"), body("cedure."))
	assert.Equal(t, []string{"paragraph: Neither of the two words divided here keeps its hyphen, nor this next procedure."}, blocks)
}

func TestNoteWithRomanLabel(t *testing.T) {
	page := at(300, "The body of the page has a mark") + st.Put(st.Roman, 6, 227, 296, "ii") + at(312, "and goes on.") +
		st.Put(st.Roman, 8, 72, 500, "ii") + st.Put(st.Roman, 8, 90, 500, "The note wraps at a") + st.Put(st.Roman, 8, 90, 510, "tab.")
	assert.Contains(t, read(t, page), "paragraph: The body of the page has a mark<footnote>The note wraps at a tab.</footnote> and goes on.")
}

func TestOneColumnUnderWideHead(t *testing.T) {
	var page strings.Builder
	page.WriteString(st.Put(st.Roman, 10, 480, 40, "The Journal"))
	rows := []string{"the last page of the article", "has only one column, which is", "set more openly than most, and", "ends well short of the head."}
	for i, row := range rows {
		page.WriteString(at(300+17*float64(i), row))
	}
	assert.Contains(t, read(t, page.String()), "paragraph: "+strings.Join(rows, " "))
}
