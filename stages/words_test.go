package stages_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/layout"
)

var withWords = stages.Options{Words: true, KeepHeaders: true}

func allBlocks(t *testing.T, doc *stages.Document) (blocks []block.Block) {
	t.Helper()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		blocks = append(blocks, *b)
	}
	return blocks
}

// rectsOf describes the rectangles of the first occurrence of a phrase, as in "1:72,291,90,301".
func rectsOf(t *testing.T, doc *stages.Document, phrase string) string {
	t.Helper()
	var rects []string
	for _, b := range allBlocks(t, doc) {
		if at := strings.Index(b.Text, phrase); at >= 0 && rects == nil {
			for _, r := range b.Rects(at, at+len(phrase)) {
				rects = append(rects, fmt.Sprintf("%d:%.0f,%.0f,%.0f,%.0f", r.Page, r.Box.X0, r.Box.Y0, r.Box.X1, r.Box.Y1))
			}
		}
	}
	return strings.Join(rects, " ")
}

// checkWords requires that the words hold all of a block's text but its spaces, in order.
func checkWords(t *testing.T, b *block.Block) {
	t.Helper()
	end := 0
	for _, w := range b.Words {
		require.Empty(t, strings.TrimSpace(b.Text[end:w.Start]), b.Text)
		require.Equal(t, []string{b.Text[w.Start:w.End]}, strings.Fields(b.Text[w.Start:w.End]))
		end = w.End
	}
	require.Empty(t, strings.TrimSpace(b.Text[end:]), b.Text)
}

func TestEveryWordIsWhereItsBlockIs(t *testing.T) {
	for _, build := range []func() []byte{paperPDF, invoicePDF, slidesPDF, verticalPDF, formPDF, manualPDF, hebrewPDF, reportPDF} {
		for _, mode := range []stages.Mode{stages.Tagged, stages.Legacy} {
			o := stages.Options{Mode: mode, KeepHeaders: true}
			doc := open(t, build(), o)
			o.Words = true
			blocks := allBlocks(t, doc.With(o))
			for i := range blocks {
				b := &blocks[i]
				checkWords(t, b)
				parts := append(slices.Clip(b.Parts), block.Part{Page: b.Page, Box: b.Box})
				for _, w := range b.Words {
					assert.True(t, w.Size > 0 && slices.ContainsFunc(parts, func(p block.Part) bool {
						near := block.Box{X0: p.Box.X0 - 3*w.Size, Y0: p.Box.Y0 - w.Size, X1: p.Box.X1 + w.Size, Y1: p.Box.Y1 + w.Size}
						return p.Page == w.Page && near.Union(w.Box) == near
					}), "%s %+v", b.Text[w.Start:w.End], w)
				}
				b.Words = nil
			}
			assert.Equal(t, allBlocks(t, doc), blocks, "asking for words changes something else")
		}
	}
}

func TestRectsOfPhrases(t *testing.T) {
	put := func(font, text string) []byte { return st.Typeset(st.Put(font, 10, 100, 300, text)) }
	for _, test := range []struct {
		name         string
		pdf          []byte
		phrase, want string
	}{
		{"divided", twoPages(), "most unfortunately,", "1:157,303,222,313 1:72,315,107,325"},
		{"over a page", twoPages(), "and it goes", "1:197,315,227,325 2:72,291,92,301"},
		{"cell on a later page", twoPages(), "Skua", "3:76,223,96,233"},
		{"note", twoPages(), "note.", "1:88,693,108,701"},
		{"unspaced", put(st.Roman, "潮が引いたPDFの朝"), "たPDF", "1:140,291,165,301"},
		{"Latin in Hebrew", put(st.Roman, "דג one three בא"), "three", "1:135,291,160,301"},
		{"Hebrew", put(st.Roman, "דג one three בא"), "אב", "1:165,291,175,301"},
		{"vertical", put(st.Vertical, "潮が引いた朝"), "引い", "1:95,320,105,340"},
		{"field", formPDF(), "Ada", "1:140,159,155,169"},
		{"exponent", st.Typeset(st.Put(st.Roman, 10, 100, 300, "10") + st.Put(st.Roman, 6, 110, 296, "23")), "10²³", "1:100,291,116,301"},
	} {
		assert.Equal(t, test.want, rectsOf(t, open(t, test.pdf, withWords), test.phrase), test.name)
	}
}

func TestAWordHasTheFontOfMostOfIt(t *testing.T) {
	pdf := st.Typeset(st.Put(st.Roman, 10, 100, 300, "a (") + st.Put(st.Bold, 11, 115, 300, "boat"))
	words := allBlocks(t, open(t, pdf, withWords))[0].Words
	require.Len(t, words, 2)
	assert.Equal(t, []float32{10, 11}, []float32{words[0].Size, words[1].Size})
	assert.Contains(t, words[1].Font, "Bold")
	assert.NotContains(t, words[0].Font, "Bold")
}

func TestWordsOutlastAnEditAfterLayout(t *testing.T) {
	doc := editing(replaceAll("starts", "begins here"))(open(t, twoPages(), withWords))
	assert.Equal(t, "1:132,291,162,301", rectsOf(t, doc, "here"))
	assert.Equal(t, "1:157,303,222,313 1:72,315,107,325", rectsOf(t, doc, "most unfortunately,"))

	doc = editing(func(p *layout.Page) {
		p.Blocks = append(p.Blocks, block.Block{Text: "A stamp", Box: block.Box{X0: 1, Y0: 2, X1: 3, Y1: 4}})
	})(open(t, twoPages(), withWords))
	assert.Equal(t, "1:1,2,3,4", rectsOf(t, doc, "stamp"))
}

func TestWordsOfALevelledLayerAreTurnedBack(t *testing.T) {
	doc := editing(func(p *filter.Page) {
		p.Skew = 0.02
		p.Runs[0].Flags |= glyph.Invisible
	})(open(t, st.Typeset(st.Put(st.Roman, 10, 96, 95, "tide")), withWords))
	assert.Equal(t, "1:102,82,122,92", rectsOf(t, doc, "tide"))
}
