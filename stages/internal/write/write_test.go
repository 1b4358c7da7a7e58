package write_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func blocksOf(t *testing.T, book *st.Book) (blocks []*block.Block) {
	t.Helper()
	doc, err := stages.OpenBytes(book.Bytes(), stages.Options{Links: true})
	require.NoError(t, err)
	defer doc.Close()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		blocks = append(blocks, b)
	}
	return blocks
}

// bracketed returns the blocks' text, with brackets around each span.
func bracketed(blocks []*block.Block) string {
	var texts []string
	for _, b := range blocks {
		text, at := "", 0
		for _, s := range b.Spans {
			text, at = text+b.Text[at:s.Start]+"["+b.Text[s.Start:s.End]+"]", s.End
		}
		texts = append(texts, text+b.Text[at:])
	}
	return strings.Join(texts, "|")
}

// set returns a book with paragraphs in a column that has room for about thirty letters.
func set(paragraphs ...string) *st.Book {
	book := st.NewBook(612, 792)
	book.Story(st.Frame{Page: 1, X: 72, Y: 300, Width: 150, Height: 300}).Set(st.Style{After: 12}, paragraphs...)
	return book
}

func TestSpansAtLineBreaks(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a style goes on over a space", "The boats that sail at *dawn are\nback* by noon.", "The boats that sail at [dawn are back] by noon."},
		{"and over a divided word", "The boats that sail are *unfortu-\nnately* late.", "The boats that sail are [unfortunately] late."},
		{"but not into another", "The boats that sail at *dawn are*\n_back_ by noon.", "The boats that sail at [dawn are] [back] by noon."},
		{"nor over plain words", "The boats that sail at *dawn* are\n*back* by noon.", "The boats that sail at [dawn] are [back] by noon."},
		{"a hyphen's style goes with it", "The boats that sail are unfortu*-*\nnately late.", "The boats that sail are unfortunately late."},
		{"an earlier span stays as it is", "The *boats* that sail are unfortu-\nnately late.", "The [boats] that sail are unfortunately late."},
		{"two marks stay two", "The boats that sail at dawn are^1^\n^2^ back by noon.", "The boats that sail at dawn are[1] [2] back by noon."},
		{"a suspended hyphen keeps its space", "The boats that sail are the pre-\nand post-war ones.", "The boats that sail are the pre- and post-war ones."},
	} {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, bracketed(blocksOf(t, set(test.text)))) })
	}
	t.Run("spans stay in their blocks", func(t *testing.T) {
		blocks := blocksOf(t, set("The boats that sail at dawn are all back by *noon.*", "The boats that sail are unfortu-\nnately late.", "*Nets* are dried.", "So it goes."))
		assert.Equal(t, "The boats that sail at dawn are all back by [noon.]|The boats that sail are unfortunately late.|[Nets] are dried.|So it goes.", bracketed(blocks))
		assert.Nil(t, blocks[3].Spans)
		assert.Nil(t, blocks[3].Parts)
	})
}

func TestLinksAtLineBreaks(t *testing.T) {
	for _, test := range []struct{ name, first, second, want string }{
		{"one address is one span", "a", "a", "[The boats that sail at dawn are back.]"},
		{"two are two", "a", "b", "[The boats that sail at dawn are] [back.]"},
		{"a link does not spread forward", "a", "", "[The boats that sail at dawn are] [back.]"},
		{"nor back", "", "b", "[The boats that sail at dawn are] [back.]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			book := set("_The boats that sail at dawn are\nback._")
			for row, name := range []string{test.first, test.second} {
				if name != "" {
					book.Annotate(1, 70, 301+12*float64(row), 160, 11, "/Subtype/Link/A<</S/URI/URI(https://example.com/"+name+")>>")
				}
			}
			assert.Equal(t, test.want, bracketed(blocksOf(t, book)))
		})
	}
}

func TestEqualReadingsStayApart(t *testing.T) {
	book := st.NewBook(612, 792)
	book.Story(st.Frame{Page: 1, X: 200, Y: 300, Width: 100, Height: 100}).Set(st.Style{Font: st.Vertical, Leading: 18}, "あさはやくでかけた｜人《ひと》\n｜人《ひと》がかえる。")
	assert.Equal(t, "あさはやくでかけた[人][人]がかえる。", bracketed(blocksOf(t, book)))
}

func TestAMarkerTakesItsSpace(t *testing.T) {
	for text, want := range map[string]string{"• sails": "• ", "①帆を張る": "①", "Sails are set.": ""} {
		b := blocksOf(t, set(text))[0]
		assert.Equal(t, want, b.Text[:b.Marker])
	}
}

func TestKoreanIsSpacedAsTheDocumentSpacesIt(t *testing.T) {
	book := st.NewBook(612, 792)
	// These rows show that lines break inside words. The last break is in a word that stands nowhere whole.
	rows := slices.Repeat([]string{"에서 우리는 바다에서 학교에 가고 바다"}, 12)
	book.Draw(1, st.Rows(st.Roman, 72, 300, append(rows, "에서 우리는 바다에서 헤엄을 치고 학교", "에는 안 간다.")...))
	got := bracketed(blocksOf(t, book))
	assert.Contains(t, got, "가고 바다에서 우리는")
	assert.Contains(t, got, "치고 학교에는 안")
}

func TestAnIndentIsNoMarker(t *testing.T) {
	book := set("The boats that sail at dawn are all back by noon, or so says this program:")
	book.Draw(1, st.Rows(st.Mono, 72, 380, "  go()", "end"))
	listing := blocksOf(t, book)[1]
	assert.Equal(t, "  go()\nend", listing.Text)
	assert.Zero(t, listing.Marker)
}

func TestATitleFollowsItsLabelAfterASpace(t *testing.T) {
	book := set("The boats that sail at dawn are all back by noon.")
	book.Draw(1, st.Put(st.Bold, 16, 72, 220, "第3章"), st.Put(st.Bold, 20, 72, 260, "潮汐"))
	assert.Equal(t, "第3章 潮汐", blocksOf(t, book)[0].Text)
}
