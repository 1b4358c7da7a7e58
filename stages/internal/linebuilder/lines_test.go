package linebuilder_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/render"
)

func process(t *testing.T, data []byte, options linebuilder.Options) *lines.Page {
	t.Helper()
	in := st.Open(t, data, pdfobj.Limits{}).Interpret(1)
	return linebuilder.NewWorker(options).Process(glyphfilter.NewWorker(glyphfilter.Options{}).Process(in))
}

// texts returns the text of each line, with its ruby.
func texts(page *lines.Page) []string {
	var all []string
	for _, b := range page.AsBlocks().Blocks {
		all = append(all, string(render.AppendText(nil, &b, render.Options{Ruby: true})))
	}
	return all
}

func at(x, y float64, text string) string { return st.Put(st.Roman, 10, x, y, text) }

func small(x, y float64, text string) string { return st.Put(st.Roman, 5, x, y, text) }

// column shows upright characters one by one, downward.
func column(size, x, y float64, text string) string {
	var content strings.Builder
	for i, r := range []rune(text) {
		content.WriteString(st.Put(st.Roman, size, x, y+size*float64(i), string(r)))
	}
	return content.String()
}

func reversed(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

func TestKoreanGapsWhereSpacesAreDrawn(t *testing.T) {
	page := process(t, st.Typeset(at(100, 100, "이 Linux")+at(142.5, 100, "커널을 쓴다")), linebuilder.Options{})
	assert.Equal(t, []string{"이 Linux커널을 쓴다"}, texts(page))
}

func TestBaseThatRubyPushedStaysOnItsLine(t *testing.T) {
	page := process(t, st.Typeset(at(100, 100, "きのう")+small(130, 93, "ほん")+at(130, 105, "本")+at(140, 100, "を読んだ")), linebuilder.Options{})
	assert.Equal(t, []string{"きのう本《ほん》を読んだ"}, texts(page))
}

func TestHyphenEndsLatinAtEndOfRightToLeftLine(t *testing.T) {
	page := process(t, st.Typeset(at(100, 100, "make- "+reversed("בעזרת הפקודה"))), linebuilder.Options{})
	assert.Equal(t, []string{"בעזרת הפקודה make-"}, texts(page))
}

func TestMarkThatRepeatsItsLetter(t *testing.T) {
	mark := "q 1 Tz " + at(105.5, 97, "b") + " Q "
	page := process(t, st.Typeset(at(100, 100, "a")+mark+at(105, 100, "bc")), linebuilder.Options{})
	assert.Equal(t, []string{"abc"}, texts(page))
}

func TestReadingSnappedToPixels(t *testing.T) {
	reading := small(95, 92, "わ") + small(99.2, 92, "た") + small(104.2, 92, "く") + small(109.6, 92, "し")
	page := process(t, st.Typeset(at(100, 100, "私はそれを読む")+reading), linebuilder.Options{})
	assert.Equal(t, []string{"私《わたくし》はそれを読む"}, texts(page))
}

func TestText(t *testing.T) {
	tests := []struct {
		name, content string
		want          []string
	}{
		{"gaps are spaces, kerns are not", "BT /F1 10 Tf 72 700 Td [(a)-40(ver)30(y)-250(old)] TJ ET", []string{"avery old"}},
		{"tracked letters are one word", "BT /F1 10 Tf 2.5 Tc 72 700 Td [(WIDE)-400(TITLE)] TJ ET", []string{"WIDE TITLE"}},
		{"letters that keep changing case are no word", "BT /F1 10 Tf 3.3 Tc 72 700 Td (aAbBcC) Tj ET", []string{"a A b B c C"}},
		{"a space that takes no room parts nothing", "BT /F1 10 Tf 72 700 Td [(wo )278(rd)] TJ ET", []string{"word"}},
		{"a wide gap ends a line", at(72, 100, "left") + at(200, 100, "right"), []string{"left", "right"}},
		{"words drawn in any order", at(95, 100, "two") + at(72, 200, "other") + at(72, 100, "one,") + at(113, 100, "three"), []string{"one, two three", "other"}},
		{"a glyph drawn later into a gap", "BT /R 10 Tf 72 700 Td [" + st.Codes("a") + "-500" + st.Codes("c") + "] TJ ET" + at(77, 92, "b"), []string{"abc"}},
		{"a power", at(72, 100, "10") + st.Put(st.Roman, 7, 82, 96, "-3") + at(93, 100, "m"), []string{"10⁻³ m"}},
		{"a note mark", at(72, 100, "word") + st.Put(st.Roman, 7, 92, 96, "12"), []string{"word12"}},
		{"a very high superscript", at(72, 100, "mc") + st.Put(st.Roman, 7, 82, 90, "2") + at(90, 100, "is"), []string{"mc2 is"}},
		{"a drawn soft hyphen", at(72, 100, "co\u00adop"), []string{"co-op"}},
		{"no space between CJK and Latin", at(72, 100, "2022") + at(94.5, 100, "年の") + at(117, 100, "PDF"), []string{"2022年のPDF"}},
		{"spread ideographs", "BT /R 10 Tf 4 Tc 72 700 Td " + st.Codes("均等割付") + " Tj ET", []string{"均等割付"}},
		{"a section's number", st.Put(st.Bold, 10, 72, 100, "1.2") + st.Put(st.Bold, 10, 90, 100, "概要"), []string{"1.2 概要"}},
		{"Korean has spaces", at(72, 100, "한국어") + at(105, 100, "문장"), []string{"한국어 문장"}},
		{"vertical writing mode", st.Put(st.Vertical, 10, 300, 100, "縦書きの文"), []string{"縦書きの文"}},
		{"vertical, glyph by glyph", column(10, 300, 100, "一行目") + column(10, 284, 100, "二行目"), []string{"一行目", "二行目"}},
		{"tate-chu-yoko", column(10, 300, 100, "昭和") + at(300, 120, "21") + column(10, 300, 130, "年に"), []string{"昭和21年に"}},
		{"a stack of digits is not vertical text", column(10, 300, 100, "123"), []string{"1", "2", "3"}},
		{"group ruby", at(72, 100, "あの青空は") + small(92, 90.5, "あおぞら"), []string{"あの青空《あおぞら》は"}},
		{"ruby that overhangs kana", at(72, 100, "その私は今") + small(87, 90.5, "わたくし"), []string{"その私《わたくし》は今"}},
		{
			"mono ruby", at(72, 100, "この漢") + small(92, 90.5, "かん") + at(102, 100, "字です") + small(104.5, 90.5, "じ"),
			[]string{"この漢《かん》字《じ》です"},
		},
		{"vertical ruby", column(10, 300, 100, "あの青空は") + column(5, 310, 115.6, "あおぞら"), []string{"あの青空《あおぞら》は"}},
		{"emphasis dots are not ruby", at(72, 100, "これはとても") + small(104.5, 90.5, "﹅") + small(114.5, 90.5, "﹅"), []string{"これはとても"}},
		{"a small line above is not ruby", at(72, 100, "大きな見出しの文") + small(72, 90, "連載第一回"), []string{"大きな見出しの文", "連載第一回"}},
		{"Hebrew in logical order", at(72, 100, reversed("שלום עולם.")), []string{"שלום עולם."}},
		{
			"numbers and Latin in Hebrew", at(72, 100, reversed("היום")+" 1,250 "+reversed("עם")+" Debian GNU "+reversed("מערכת הפעלה")),
			[]string{"מערכת הפעלה Debian GNU עם 1,250 היום"},
		},
		{"brackets given by shape", at(72, 100, "("+reversed("עולם")+") "+reversed("שלום")), []string{"שלום (עולם)"}},
		{"brackets given by meaning", at(72, 100, reversed("שלום (עולם)")), []string{"שלום (עולם)"}},
		{
			"strokes that stretch Arabic", at(72, 100, "م") + "BT /R 10 Tf 20 Tz 77 692 Td " + st.Codes("\ufffd\ufffd") + " Tj 100 Tz ET" + at(81, 100, "لق"),
			[]string{"قلم"},
		},
		{"Hebrew in an English line", at(72, 100, "they say "+reversed("שלום עולם")+" every day"), []string{"they say שלום עולם every day"}},
		{"Hebrew drawn in logical order", at(87, 100, "ש") + at(82, 100, "ל") + at(77, 100, "ו") + at(72, 100, "ם"), []string{"שלום"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, texts(process(t, st.Typeset(test.content), linebuilder.Options{})))
		})
	}
}

func TestStreamOrderJoinsAndRemovesNothing(t *testing.T) {
	content := at(72, 200, "below") + at(300, 200, "far") + at(72, 100, "青空") + small(72, 90.5, "あおぞら")
	assert.Equal(t, []string{"below far", "青空", "あおぞら"}, texts(process(t, st.Typeset(content), linebuilder.Options{StreamOrder: true})))
}

func TestSpans(t *testing.T) {
	b := pdftest.New()
	b.AddPage(pdftest.Page{
		Fonts:   st.Fonts(b),
		Entries: "/Annots[<</Subtype/Link/Rect[180 688 205 702]/A<</S/URI/URI(https://example.org/)>>>>]",
		Content: at(72, 100, "H") + st.Put(st.Roman, 7, 77, 102, "2") + at(80.5, 100, "O is") + st.Put(st.Bold, 10, 105, 100, "very wet") +
			at(150, 100, "never here.") + st.Rule(150, 175, 97),
	})
	line := process(t, b.Bytes(), linebuilder.Options{}).AsBlocks().Blocks[0]
	var got []string
	for _, s := range line.Spans {
		got = append(got, fmt.Sprint(line.Text[s.Start:s.End], " ", s.Style, " ", s.Annotation))
	}
	assert.Equal(t, []string{
		fmt.Sprint("2 ", block.Lowered, " <nil>"), fmt.Sprint("very wet ", block.Bold, " <nil>"),
		fmt.Sprint("never ", block.Struck, " <nil>"), "here. 0 &{ https://example.org/  }",
	}, got)
}

func TestGeometry(t *testing.T) {
	page := process(t, st.Typeset(column(10, 300, 100, "あの青空は")+column(5, 310, 115.6, "あおぞら")), linebuilder.Options{})
	assert.Equal(t, glyph.Down, page.Angle)
	all := page.Geometry()
	require.Len(t, all, 2)
	assert.InDeltaSlice(t, []float32{300, 91.2, 310, 141.2}, []float32{all[0].Box.X0, all[0].Box.Y0, all[0].Box.X1, all[0].Box.Y1}, 0.01)
	assert.True(t, all[1].Ruby)
}

func BenchmarkProcess(b *testing.B) {
	pages := map[string]string{
		"prose": st.Prose,
		"ruby":  strings.Repeat(at(72, 100, strings.Repeat("あの青空は", 8))+small(92, 90.5, "あおぞら")+"1 0 0 1 0 -17 cm\n", 35),
	}
	for name, content := range pages {
		b.Run(name, func(b *testing.B) {
			file := st.Open(b, st.Typeset(content), pdfobj.Limits{})
			before, worker := glyphfilter.NewWorker(glyphfilter.Options{}), linebuilder.NewWorker(linebuilder.Options{})
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				in := before.Process(file.Interpret(1))
				b.StartTimer()
				linebuilder.Release(worker.Process(in))
			}
		})
	}
}

func TestAPageKeepsItsGlyphsUntilTheyAreReleased(t *testing.T) {
	page := process(t, st.Typeset(at(100, 100, "plain")+st.Put(st.Bold, 10, 100, 120, "bold")+st.Rule(100, 200, 140)), linebuilder.Options{})
	require.NotNil(t, page.Filtered)
	assert.Equal(t, []string{"plain", "bold"}, st.Texts(&page.Filtered.Page))
	assert.True(t, page.Filtered.Fonts[page.Filtered.Runs[1].Font].Bold)
	assert.Len(t, page.Rules, 1)

	size := page.Size()
	linebuilder.ReleaseGlyphs(page)
	assert.Nil(t, page.Filtered)
	assert.Empty(t, page.Rules)
	assert.Less(t, page.Size(), size)
	assert.Equal(t, []string{"plain", "bold"}, texts(page))
}

func TestNoLineStartsOrEndsWithASpace(t *testing.T) {
	replaced := func(x float64, text string) string {
		return "/Span<</ActualText<FEFF" + st.Codes(text)[1:] + ">> BDC\n" + st.Put(st.Bold, 10, x, 100, ".") + "EMC\n"
	}
	for content, want := range map[string][]string{
		replaced(100, "\t\t\t"):                                           nil,
		replaced(100, "\u3000\u3000"):                                     nil,
		replaced(100, "  ") + at(105, 100, "tide"):                        {"tide"},
		replaced(100, " a ") + at(105, 100, "tide"):                       {"a tide"},
		at(80, 100, "tide") + replaced(100, ". . "):                       {"tide. ."},
		at(80, 100, "tide") + replaced(103, "\u2003\u2003"):               {"tide"},
		at(85, 100, "low") + replaced(100, "\t\t") + at(105, 100, "tide"): {"low tide"},
	} {
		page := process(t, st.Typeset(content), linebuilder.Options{})
		require.Equal(t, want, texts(page), content)
		for i := range page.Lines {
			line := &page.Lines[i]
			words := page.WordsOf(line)
			covered := lines.Range{From: words[0].Text.From, To: words[len(words)-1].Text.To}
			assert.Equal(t, line.Text, covered, content)
			for _, span := range page.SpansOf(line) {
				assert.True(t, int(line.Text.From) <= span.Start && span.End <= int(line.Text.To), content)
			}
		}
	}
}
