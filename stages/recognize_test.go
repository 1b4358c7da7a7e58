package stages_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/ocr"
)

const scanned = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"

// An engineFunc is an engine that takes three pages at once.
type engineFunc func(context.Context, ocr.Page) (ocr.Result, error)

func (f engineFunc) Recognize(ctx context.Context, p ocr.Page) (ocr.Result, error) { return f(ctx, p) }
func (engineFunc) Workers() int                                                    { return 3 }

// seen returns a line of 10-point type as an engine would find it.
func seen(baseline float32, text string, confidence float32) (line ocr.Line) {
	x := float32(72)
	for word := range strings.FieldsSeq(text) {
		box := block.Box{X0: x, Y0: baseline - 4.8, X1: x + 5*float32(len(word)), Y1: baseline}
		if strings.ContainsAny(word, "ABCDEFGHIJKLMNOPRSTUVWXYZbdfhiklt0123456789") {
			box.Y0 = baseline - 7
		}
		if strings.ContainsAny(word, "gpqy,") {
			box.Y1 += 2.1
		}
		line.Words, x = append(line.Words, ocr.Word{Text: word, Box: box, Confidence: confidence}), box.X1+3
	}
	return line
}

func finding(lines ...ocr.Line) engineFunc {
	return func(context.Context, ocr.Page) (ocr.Result, error) { return ocr.Result{Lines: lines}, nil }
}

func recognize(t *testing.T, file []byte, o stages.Options) (string, *stages.Summary, error) {
	t.Helper()
	doc, err := stages.OpenBytes(file, o)
	require.NoError(t, err)
	defer doc.Close()
	var text strings.Builder
	summary, err := doc.Write(t.Context(), &text)
	return text.String(), summary, err
}

func TestRecognisedWordsMakeParagraphs(t *testing.T) {
	text, summary, err := recognize(t, pdftest.Pages(scanned), stages.Options{OCR: finding(
		seen(100, "The ferry left the harbour before the tide had quite turned, and the pas-", 0.9),
		seen(112, "sengers stood at the rail.", 0.9),
		seen(136, "Nobody spoke.", 0.9),
	)})
	require.NoError(t, err)
	assert.Equal(t, "The ferry left the harbour before the tide had quite turned, and the passengers stood at the rail.\n\nNobody spoke.\n", text)
	assert.Empty(t, summary.Notices())
	assert.Empty(t, summary.NeedOCR)
}

func TestOnlySelectedPagesThatNeedOCRGetIt(t *testing.T) {
	var asked sync.Map
	engine := engineFunc(func(_ context.Context, p ocr.Page) (ocr.Result, error) {
		asked.Store(p.Number, true)
		return ocr.Result{Lines: []ocr.Line{seen(400, fmt.Sprintf("Scan %c is read.", 'A'+p.Number), 0.8)}}, nil
	})
	file := pdftest.Pages(scanned, pdftest.Text("F1", 10, 72, 400, "Typed."), "", scanned, scanned)
	doc, err := stages.OpenBytes(file, stages.Options{OCR: engine, Pages: stages.PageSet{{First: 1, Last: 4}}})
	require.NoError(t, err)
	defer doc.Close()
	var done []int
	for page, err := range doc.Pages(t.Context()) {
		require.NoError(t, err)
		if page.OCR.Done {
			done = append(done, page.Number)
			assert.InDelta(t, 0.8, page.OCR.Confidence, 0.001)
			assert.Equal(t, block.Scan, page.Verdict)
			assert.Equal(t, fmt.Sprintf("Scan %c is read.", 'A'+page.Number), page.Blocks[0].Text)
		}
	}
	assert.Equal(t, []int{1, 4}, done)
	for _, number := range []int{2, 3, 5} {
		_, was := asked.Load(number)
		assert.False(t, was, number)
	}
}

func TestAStampOnAScanIsWrittenOnce(t *testing.T) {
	file := pdftest.Pages(scanned + pdftest.Text("F1", 10, 72, 770, "Received 4 May"))
	text, summary, err := recognize(t, file, stages.Options{KeepHeaders: true, OCR: finding(
		seen(22, "Recelved 4 May", 0.9), seen(400, "The letter itself.", 0.9),
	)})
	require.NoError(t, err)
	assert.Equal(t, "Received 4 May\n\nThe letter itself.\n", text)
	assert.Empty(t, summary.Notices())
}

func TestOCRReplacesOnlyTheFontsThatCannotBeDecoded(t *testing.T) {
	b := pdftest.New()
	font := b.Add("<</Type/Font/Subtype/Type0/BaseFont/Any/Encoding/Identity-H/DescendantFonts[<</Subtype/CIDFontType2/DW 500" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>")
	b.AddPage(pdftest.Page{
		Fonts:   fmt.Sprintf("/U %d 0 R", font),
		Content: "BT /U 10 Tf 72 392 Td <" + strings.Repeat("0005", 20) + "> Tj ET " + pdftest.Text("F1", 10, 72, 300, "Legible."),
	})
	text, summary, err := recognize(t, b.Bytes(), stages.Options{OCR: finding(seen(400, "Now it can be read.", 0.9), seen(492, "Leglble.", 0.9))})
	require.NoError(t, err)
	assert.Equal(t, "Now it can be read.\n\nLegible.\n", text)
	assert.Empty(t, summary.Notices())
}

func TestTheEngineGetsThePageAloneWithWhatCoversIt(t *testing.T) {
	b := pdftest.New()
	b.AddPage(pdftest.Page{Content: pdftest.Text("F1", 10, 72, 400, "Secret")})
	b.AddPage(pdftest.Page{Content: scanned, Entries: "/Rotate 90/CropBox[0 0 600 700]/Annots[<</Type/Annot/Subtype/Square/IC[0]/Rect[9 9 20 20]>>]"})
	var given ocr.Page
	_, _, err := recognize(t, b.Bytes(), stages.Options{OCR: engineFunc(func(_ context.Context, p ocr.Page) (ocr.Result, error) {
		given = p
		return ocr.Result{}, nil
	})})
	require.NoError(t, err)
	assert.NotContains(t, string(given.PDF), "Secret")
	assert.Contains(t, string(given.PDF), "/Square")
	alone, err := stages.OpenBytes(given.PDF, stages.Options{})
	require.NoError(t, err)
	defer alone.Close()
	assert.Equal(t, 1, alone.PDF().PageCount())
	for page, err := range alone.Pages(t.Context()) {
		require.NoError(t, err)
		assert.Equal(t, block.Scan, page.Verdict)
		assert.Equal(t, [...]float32{700, 600, 700, 600}, [...]float32{page.Width, page.Height, given.Width, given.Height})
	}
}

func TestFailuresOfAnEngine(t *testing.T) {
	file := pdftest.Pages(scanned, pdftest.Text("F1", 10, 72, 400, "Typed."))
	failing := func(err error) engineFunc {
		return func(context.Context, ocr.Page) (ocr.Result, error) { return ocr.Result{}, err }
	}
	for message, engine := range map[string]engineFunc{
		"OCR failed: no ink":     failing(errors.New("no ink")),
		"out of paper":           func(context.Context, ocr.Page) (ocr.Result, error) { panic("out of paper") },
		"could not read most of": finding(seen(100, strings.Repeat("xqzjk ", 10), 0.2), seen(112, strings.Repeat("xqzjk ", 10), 0.2)),
	} {
		text, summary, err := recognize(t, file, stages.Options{OCR: engine})
		require.NoError(t, err)
		assert.Contains(t, text, "Typed.")
		assert.Equal(t, pdfobj.Lost, summary.Notices()[0].Severity)
		assert.Contains(t, summary.Notices()[0].Message, message)
	}
	_, _, err := recognize(t, file, stages.Options{OCR: failing(ocr.ErrUnavailable)})
	assert.ErrorIs(t, err, ocr.ErrUnavailable)
}

func TestAnEngineMayGiveAnyNumbersAndText(t *testing.T) {
	nan := float32(math.NaN())
	odd := ocr.Line{Angle: -7000, Words: []ocr.Word{{Text: "lost", Box: block.Box{X0: nan}, Confidence: nan}, {Text: " "}, {Text: "\x1b\xff"}}}
	text, summary, err := recognize(t, pdftest.Pages(scanned), stages.Options{OCR: finding(odd, ocr.Line{}, seen(400, "Still read.", 1))})
	require.NoError(t, err)
	assert.Contains(t, text, "Still read.")
	assert.NotContains(t, text, "\x1b")
	assert.True(t, summary.Complete())
}

func TestCancellingReachesTheEngine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	doc, err := stages.OpenBytes(pdftest.Pages(scanned), stages.Options{OCR: engineFunc(func(ctx context.Context, _ ocr.Page) (ocr.Result, error) {
		cancel()
		<-ctx.Done()
		return ocr.Result{}, ctx.Err()
	})})
	require.NoError(t, err)
	defer doc.Close()
	_, err = doc.Write(ctx, new(strings.Builder))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNumbersAndStopsKeepTheirPlacesInRightToLeftLines(t *testing.T) {
	for _, want := range []string{
		"המחיר עלה ב-12.5% השנה", "הסכום הוא כ-1,500 שקלים", "בשנת 2014, לפי הדוח של 2013.", "הקובץ נשמר בתור PDF, ונשלח (בדואר) אליך",
		"החוק (1965) קובע כך", "המאמר של Smith, Jones פורסם השנה", "في عام 2014، بلغت النسبة 12.5 تقريبا",
	} {
		line := seen(400, want, 0.9)
		right := float32(540)
		for i := range line.Words {
			w := &line.Words[i]
			w.Box.X0, w.Box.X1 = right-5*float32(len([]rune(w.Text))), right
			right = w.Box.X0 - 3
		}
		if i := slices.IndexFunc(line.Words, func(w ocr.Word) bool { return w.Text == "Jones" }); i > 0 {
			a, b := &line.Words[i-1].Box, &line.Words[i].Box
			a.X0, a.X1, b.X0, b.X1 = b.X0, b.X0+a.Width(), a.X1-b.Width(), a.X1
		}
		text, _, err := recognize(t, pdftest.Pages(scanned), stages.Options{OCR: finding(line)})
		require.NoError(t, err)
		assert.Equal(t, want+"\n", text)
	}
}
