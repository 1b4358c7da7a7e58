package stages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

var withComments = stages.Options{Comments: true}

// reviewed returns a paragraph that runs over the page. Its characters are 5 points wide, from 100 on.
func reviewed() *st.Book {
	b := st.NewBook(612, 792)
	b.Draw(1, st.Put(st.Roman, 10, 100, 200, "An aside."),
		st.Rows(st.Roman, 100, 300, "A paragraph starts on one page", "and it fills it, most unfortu-", "nately, to the last row and it"))
	b.Draw(2, st.Rows(st.Roman, 100, 300, "goes on."), st.Put(st.Roman, 10, 100, 400, "The end."))
	return b
}

func TestComments(t *testing.T) {
	const (
		aside     = "An aside.|"
		paragraph = "A paragraph starts on one page and it fills it, most unfortunately, to the last row and it goes on.|"
		end       = "The end.\n"
	)
	onAside := func(comments string) string { return aside + comments + "|" + paragraph + end }
	onParagraph := func(comments string) string { return aside + paragraph + comments + "|" + end }
	markAside := func(b *st.Book, entries string) string { return b.Annotate(1, 115, 190, 25, 12, entries) }
	for name, test := range map[string]struct {
		annotate func(*st.Book)
		want     string
	}{
		"over a line break, without the hyphen": {func(b *st.Book) {
			b.Annotate(1, 100, 302, 150, 24, "/Subtype/Underline/QuadPoints[185 490 245 490 185 478 245 478 100 478 130 478 100 466 130 466]")
		}, onParagraph("[Underline] on “most unfortunately”")},
		"part of a word, on the later page": {func(b *st.Book) {
			b.Annotate(2, 110, 290, 10, 12, "/Subtype/Squiggly/T(Ann)")
		}, onParagraph("[Squiggly by Ann] on “es”")},
		"in reading order": {func(b *st.Book) {
			b.Annotate(1, 300, 316, 10, 10, "/Subtype/Text/Contents(two)")
			b.Annotate(1, 20, 292, 10, 10, "/Subtype/Text/Contents(one)")
		}, onParagraph("[Note] one|[Note] two")},
		"insertion": {func(b *st.Book) {
			b.Annotate(1, 158, 297, 6, 6, "/Subtype/Caret/Contents(now)")
		}, onParagraph("[Insertion] after “paragraph”: now")},
		"replacement": {func(b *st.Book) {
			caret := b.Annotate(1, 138, 197, 6, 6, "/Subtype/Caret/T(Ann)/Contents(extra)")
			part := markAside(b, "/Subtype/StrikeOut/RT/Group/IRT "+caret)
			markAside(b, "/Subtype/Text/Contents(Yes.)/IRT "+part)
		}, onAside("[Replacement by Ann] on “aside”: extra|[Reply] Yes.")},
		"shapes count if they say something": {func(b *st.Book) {
			markAside(b, "/Subtype/Circle")
			markAside(b, "/Subtype/Square/RC(<body><p>R&amp;D</p><p>too</p></body>)")
		}, onAside("[Shape] on “aside”: R&D too")},
		"contents that only repeat the text": {func(b *st.Book) { markAside(b, "/Subtype/Highlight/Contents(aside)") }, onAside("[Highlight] on “aside”")},
		"hidden text is not quoted": {func(b *st.Book) {
			b.Draw(1, "q 1 g ", st.Put(st.Roman, 10, 150, 200, "white"), "Q ", st.Put(st.Roman, 10, 200, 200, "covered"), st.Shade(0, 195, 188, 50, 16))
			b.Annotate(1, 115, 190, 200, 12, "/Subtype/Highlight")
		}, onAside("[Highlight] on “aside.”")},
		"hidden comments": {func(b *st.Book) {
			layer := b.Builder.Add("<</Type/OCG>>")
			b.Builder.Catalog += fmt.Sprintf("/OCProperties<</OCGs[%d 0 R]/D<</BaseState/OFF>>>>", layer)
			markAside(b, "/Subtype/Text/Contents(no)/IRT "+markAside(b, fmt.Sprintf("/Subtype/Text/Contents(no)/OC %d 0 R", layer)))
			markAside(b, "/Subtype/Text/Contents(no)/F 2")
		}, aside + paragraph + end},
		"a text box is written once": {func(b *st.Book) {
			b.Annotate(1, 100, 100, 100, 12, "/Subtype/FreeText/T(Ann)/Contents(Typed.)")
		}, "Typed.|[Text-box by Ann]|" + aside + paragraph + end},
		"replies in a ring": {func(b *st.Book) {
			next := b.Builder.Add("") + 2
			markAside(b, "/Subtype/Text/Contents(b)/IRT "+markAside(b, fmt.Sprintf("/Subtype/Text/Contents(a)/IRT %d 0 R", next)))
		}, onAside("[Note] a|[Reply] b")},
		"a page without text": {func(b *st.Book) {
			b.Annotate(3, -50, 0, 10, 10, "/Subtype/Text/Contents(Blank?)")
		}, aside + paragraph + "The end.|[Note] Blank?\n"},
	} {
		t.Run(name, func(t *testing.T) {
			b := reviewed()
			test.annotate(b)
			got, _ := write(t, open(t, b.Bytes(), withComments))
			assert.Equal(t, test.want, strings.ReplaceAll(got, "\n\n", "|"))
		})
	}
}

func TestACommentDoesNotUndoAnEditAfterLayout(t *testing.T) {
	b := reviewed()
	b.Annotate(1, 100, 190, 50, 12, "/Subtype/Highlight")
	got, _ := write(t, editing(replaceAll("aside", "X"))(open(t, b.Bytes(), withComments)))
	assert.Contains(t, got, "[Highlight] on “An X.”")
}

func TestCommentsThatShareALongStringAreCutShort(t *testing.T) {
	b := reviewed()
	long := b.Builder.Add("(" + strings.Repeat("word ", 20_000) + ")")
	for range 100 {
		b.Annotate(1, 0, 0, 10, 10, fmt.Sprintf("/Subtype/Text/Contents %d 0 R", long))
	}
	doc := open(t, b.Bytes(), withComments)
	got, summary := write(t, doc)
	assert.InDelta(t, 1<<20, len(got), 100_000)
	require.ErrorIs(t, summary.Err(), stages.ErrIncomplete)
	for page := range doc.Pages(t.Context()) {
		assert.Equal(t, pdfobj.OverLimit, page.Diagnostics[0].Cause)
		break
	}
}

// FuzzComments gives annotations any entries.
func FuzzComments(f *testing.F) {
	f.Add("/Subtype/Caret/RC(<p>a<br>b)", "/Subtype/StrikeOut/RT/Group/QuadPoints[0 0 1e9 0 0 900 1e9 900]")
	f.Add("/Subtype/Highlight/T<FEFFD800>/M(D:2)", "/Subtype/Text/Contents(a)/Rect[1e39 0 0 0]")
	f.Fuzz(func(t *testing.T, first, second string) {
		b := reviewed()
		b.Annotate(1, 90, 290, 99, 30, second+"/IRT "+b.Annotate(1, 90, 290, 99, 30, first))
		for _, mode := range []stages.Mode{stages.Tagged, stages.Legacy} {
			if doc, err := stages.OpenBytes(b.Bytes(), stages.Options{Comments: true, Mode: mode}); err == nil {
				checkPages(t, doc)
				require.NoError(t, doc.Close())
			}
		}
	})
}
