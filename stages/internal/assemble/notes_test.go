package assemble_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/detect/note"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func footnote(rows ...string) string {
	return st.Rule(72, 110, 640) + sized(st.Roman, 8, 72, 650, rows...)
}

// marked is a paragraph with a footnote's mark.
func marked(label string) string {
	return body("A paragraph refers to one note", "and ends.") + st.Put(st.Roman, 7, 222, 296, label) + fullPageAt(350)
}

// notesOf returns the notes that marks have.
func notesOf(blocks []block.Block) (notes []string) {
	for _, b := range blocks {
		for _, s := range b.Spans {
			if s.Annotation != nil {
				notes = append(notes, s.Annotation.Note)
			}
		}
	}
	return notes
}

func TestWhatANoteHolds(t *testing.T) {
	const long = "1 A note that fills all of its row and"
	only := func(page int) assemble.Options {
		return assemble.Options{Wanted: func(n int) bool { return n == page }}
	}
	late := pages(marked("(1)"), fullPage+footnote("(1) It is late."))
	for _, test := range []struct {
		name    string
		options assemble.Options
		pages   []string
		want    []string
	}{
		{name: "its further paragraphs", pages: pages(marked("1") + footnote("1 A note.", "It has a second paragraph, which", "wraps.")), want: []string{"A note. It has a second paragraph, which wraps."}},
		{name: "not smaller print on the next page", pages: pages(marked("1")+footnote(long), fullPage+st.Rule(72, 110, 642)+sized(st.Roman, 6, 72, 650, "printed here")), want: []string{long[2:]}},
		{name: "not small print two pages on", pages: pages(marked("1")+footnote(long), fullPage, fullPage+footnote("printed here")), want: []string{long[2:]}},
		{name: "its text from the next page", pages: late, want: []string{"It is late."}},
		{name: "not that of the next page's own mark", pages: pages(marked("1"), marked("1")+footnote("1 A note.")), want: []string{"A note."}},
		{name: "not a second one", pages: pages(marked("(1)")+footnote("(1) A note."), late[1]), want: []string{"A note."}},
		{name: "not if pages are kept apart", pages: late, options: assemble.Options{PageBreaks: true}},
		{name: "not if that page is not wanted", pages: late, options: only(1)},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, notesOf(assembleBlocks(t, test.options, test.pages...)))
		})
	}
	t.Run("its mark may be a link", func(t *testing.T) {
		page := layOutPages(t, late...)
		page[0].Source.Spans[0].Annotation = &block.Annotation{Link: "https://example.com"}
		assert.True(t, note.Link(page[1], page[0]))
	})
	t.Run("a note whose mark is not wanted stands by itself", func(t *testing.T) {
		assert.False(t, slices.ContainsFunc(assembleBlocks(t, only(2), late...), func(b block.Block) bool { return b.Linked }))
	})
}

// stream returns the notes that marks have as their pages come out, and the most pages that were held at once.
func stream(t *testing.T, contents []string) (notes []string, mostHeld int) {
	t.Helper()
	a, held := assemble.New(nil, assemble.Options{IgnoreOutline: true}), 0
	take := func(done []*block.Page) {
		for _, page := range done {
			notes, held = append(notes, notesOf(page.Blocks)...), held-1
		}
	}
	for _, page := range layOutPages(t, contents...) {
		held++
		take(a.Add(page))
		mostHeld = max(mostHeld, held)
	}
	take(a.Flush())
	return notes, mostHeld
}

func TestPagesWaitForTheirNotesAndNoLonger(t *testing.T) {
	const count, mostHeld = 30, assemble.LookAhead + 4
	t.Run("every note is a page late", func(t *testing.T) {
		contents, want := pages(marked("(1)")), []string{}
		for n := 1; n < count; n++ {
			want = append(want, fmt.Sprintf("It is %s late.", strings.Repeat("o", n)))
			contents = append(contents, marked(fmt.Sprintf("(%d)", n+1))+footnote(fmt.Sprintf("(%d) %s", n, want[n-1])))
		}
		notes, held := stream(t, contents)
		assert.Equal(t, want, notes)
		assert.LessOrEqual(t, held, mostHeld)
	})
	t.Run("a note without a mark never ends", func(t *testing.T) {
		contents := pages(fullPage + footnote("(1) It has no mark."))
		for n := range count {
			contents = append(contents, fullPage+footnote("It goes "+strings.Repeat("o", n)+"n."))
		}
		_, held := stream(t, contents)
		assert.LessOrEqual(t, held, mostHeld)
	})
	t.Run("the mark is in a paragraph from the page before", func(t *testing.T) {
		second := rest(300) + st.Put(st.Roman, 7, 222, 296, "1") + fullPageAt(350) + footnote("1 A note.")
		notes, _ := stream(t, append(pages(start, second), slices.Repeat(pages(fullPage), mostHeld)...))
		assert.Equal(t, []string{"A note."}, notes)
	})
}
