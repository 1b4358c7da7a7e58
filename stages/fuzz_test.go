package stages_test

import (
	"os"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/render"
)

// scattered turns each five bytes into a word or a rule somewhere on a grid, so that a fuzzer makes
// layouts rather than syntax errors.
func scattered(plan []byte) []string {
	words := []string{
		"word", "A sentence ends.", "and a row of words runs on and", "divi-", "1", "2.", "•", "Figure 1:", "Chapter", "漢字の文章", "かな", "「話」",
		"שלום עולם", "(", "한국어", "\u00ad", " ", "\u3000", "12.5", "ﬁ", "*", "漢", "e\u0301", ". . . . 7",
	}
	fonts := []string{st.Roman, st.Roman, st.Bold, st.Mono, st.Vertical}
	pages := []string{""}
	for ; len(plan) >= 5; plan = plan[5:] {
		x, y, page := 2.5*float64(plan[0]), 3*float64(plan[1]), &pages[len(pages)-1]
		switch kind := int(plan[2]) % (len(words) + 3); kind - len(words) {
		case 0:
			pages = append(pages, "")
		case 1:
			*page += st.Rule(x, x+float64(plan[3]), y)
		case 2:
			*page += "q 0 1 -1 0 792 0 cm " + st.Rule(x, x+float64(plan[3]), y) + "Q\n"
		default:
			*page += st.Put(fonts[int(plan[3])%len(fonts)], []float64{10, 10, 10, 5, 7, 8, 14, 30}[plan[4]%8], x, y, words[kind])
		}
	}
	return pages
}

// FuzzLayout checks that no page makes a stage panic, or gives blocks that break their type's rules.
func FuzzLayout(f *testing.F) {
	f.Add([]byte("\x20\x20\x02\x00\x00\x20\x24\x03\x00\x00\x20\x28\x01\x00\x00\x00\x00\x18\x00\x00\x20\x20\x09\x00\x00\x20\x1d\x0a\x00\x03"))
	f.Add([]byte("\x20\x20\x00\x00\x00\x28\x1f\x04\x00\x04\x20\xe0\x19\x30\x00\x20\xe4\x04\x00\x05\x24\xe4\x01\x00\x05\x50\x50\x0c\x00\x00"))
	f.Add([]byte("\x20\x20\x00\x02\x00\x50\x20\x00\x02\x00\x80\x20\x00\x02\x00\x20\x25\x00\x00\x00\x50\x25\x12\x00\x00\x80\x25\x12\x00\x00" +
		"\x20\x2a\x00\x00\x00\x50\x2a\x12\x00\x00\x80\x2a\x12\x00\x00\x20\x1c\x19\xff\x00\x20\x21\x19\xff\x00\x20\x2b\x19\xff\x00"))
	f.Fuzz(func(t *testing.T, plan []byte) {
		doc, err := stages.OpenBytes(st.Typeset(scattered(plan)...), stages.Options{Lines: true, Words: true})
		require.NoError(t, err)
		defer doc.Close()
		checkPages(t, doc)
	})
}

// FuzzFile checks the same of whole files, through every stage.
func FuzzFile(f *testing.F) {
	f.Add(pdftest.Pages(st.Prose[:400]+"ET", "BT /F1 9 Tf 72 700 Td (a di-) Tj 0 -11 Td (vided word) Tj 3 Ts /F2 6 Tf (1) Tj ET 72 80 40 .4 re f"))
	f.Add(pdftest.Pages("q 0 1 -1 0 400 0 cm BT /F3 9 Tf 11 TL 72 99 Td (a   b) ' (1   2) ' (3   4) ' ET Q 60 60 90 40 re 60 80 m 150 80 l S"))
	sample, err := os.ReadFile("../testdata/sample.pdf")
	require.NoError(f, err)
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := stages.OpenBytes(data, stages.Options{Links: true, Labels: true, Lines: true, Words: true, Comments: true})
		if err != nil {
			return
		}
		defer doc.Close()
		checkPages(t, doc)
	})
}

func checkPages(t *testing.T, doc *stages.Document) {
	t.Helper()
	for page, err := range doc.Pages(t.Context()) {
		if err != nil {
			require.NotErrorAs(t, err, new(*pipeline.PanicError))
			return
		}
		for _, d := range page.Diagnostics {
			require.NotEqual(t, pdfobj.Internal, d.Cause, d.Message)
		}
		for i := range page.Blocks {
			checkBlock(t, &page.Blocks[i])
		}
	}
}

func checkBlock(t *testing.T, b *block.Block) {
	t.Helper()
	require.NotEmpty(t, b.Text)
	require.True(t, utf8.Valid(render.AppendText(nil, b, render.Options{Ruby: true, Footnotes: true})), "%q", b.Text)
	require.True(t, utf8.ValidString(b.Text[:b.Marker]))
	end := 0
	for _, s := range b.Spans {
		require.True(t, end <= s.Start && s.Start <= s.End && utf8.ValidString(b.Text[s.Start:s.End]), "%q %v", b.Text, b.Spans)
		end = s.End
	}
	if b.Words != nil {
		checkWords(t, b)
	}
	for _, part := range b.Parts {
		require.True(t, utf8.ValidString(b.Text[part.Offset:]))
	}
}
