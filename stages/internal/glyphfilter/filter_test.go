package glyphfilter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// marks gives the combining marks that the tests use no width.
const marks = "768 879 0 1456 1479 0 1611 1618 0 2306 2306 0 2381 2381 0 3633 3642 0 3655 3662 0"

// open gives the page the font /U, its vertical twin /V, the font /Blind without Unicode, and the images /I and /Fine.
func open(tb testing.TB, page pdftest.Page) *stagetest.File {
	b := pdftest.New()
	page.Fonts = strings.Replace(stagetest.UnicodeFont(b, "Identity-V", ""), "/U", "/V", 1) +
		stagetest.UnicodeFont(b, "Identity-H", marks) + "/Blind<</Subtype/Type0/BaseFont/Blind/Encoding/Identity-H" +
		"/DescendantFonts[<</Subtype/CIDFontType2/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>"
	page.Resources += fmt.Sprintf("/XObject<</I %d 0 R/Fine %d 0 R>>", b.AddStream("/Subtype/Image/Width 1/Height 1", "x"),
		b.AddStream("/Subtype/Image/Width 1700/Height 2200/BitsPerComponent 1", "x"))
	return stagetest.OnePage(tb, b, page)
}

func run(t *testing.T, page pdftest.Page, o glyphfilter.Options) *filter.Page {
	return glyphfilter.NewWorker(o).Process(open(t, page).Interpret(1))
}

func draw(t *testing.T, content string) *filter.Page {
	return run(t, pdftest.Page{Content: content}, glyphfilter.Options{})
}

// at shows s at 10 points, in glyphs 5 points wide.
func at(x, y float64, s string) string {
	return fmt.Sprintf("BT /U 10 Tf %f %f Td %s Tj ET\n", x, y, stagetest.Codes(s))
}

const picture = "q 612 0 0 792 0 0 cm /I Do Q "

func invisible(content string) string { return "q 3 Tr " + content + "Q " }

// describe joins the runs with bars. Bold ones are starred, and hidden ones in brackets.
func describe(p *filter.Page) string {
	texts := stagetest.Texts(&p.Page)
	for i, r := range p.Runs {
		if r.Flags&glyph.Thickened != 0 {
			texts[i] = "*" + texts[i]
		}
		if r.Flags&glyph.Hidden != 0 {
			texts[i] = "[" + texts[i] + "]"
		}
	}
	return strings.Join(texts, "|")
}

func TestOverprinting(t *testing.T) {
	var byGlyph strings.Builder
	for i, c := range "Bell" {
		byGlyph.WriteString(at(100+5*float64(i), 700, string(c)) + at(100.3+5*float64(i), 700, string(c)))
	}
	page := at(100, 700, "first line") + at(100, 688, "second line")
	for name, c := range map[string]struct{ content, want string }{
		"glyph by glyph":              {byGlyph.String(), "*Bell"},
		"one word":                    {at(100, 700, "a bold") + at(110.3, 700, "bold word"), "a |*bold| word"},
		"shadow":                      {at(101, 699, "Title") + at(100, 700, "Title"), "*Title"},
		"whole page":                  {page + page, "first line|second line"},
		"doubled letter":              {at(100, 700, "l") + at(102.2, 700, "l00"), "l|l00"},
		"different text":              {at(100, 700, "cart") + at(100, 700, "bare"), "cart|bare"},
		"mark with its letter's text": {"BT /F1 10 Tf 1 Tz 100 700 Td (a) Tj 100 Tz ET" + at(100, 700, "ab"), "a|ab"},
		"next line":                   {at(100, 700, "same") + at(100, 692, "same"), "same|same"},
	} {
		assert.Equal(t, c.want, describe(draw(t, c.content)), name)
	}
}

func TestContentOutranksItsArtifactShadow(t *testing.T) {
	p := draw(t, "/Artifact BMC "+at(101, 699, "Title")+"EMC "+at(100, 700, "Title"))
	require.Len(t, p.Runs, 1)
	assert.Zero(t, p.Runs[0].Flags&glyph.Artifact)
}

func TestHiddenAndInvisibleText(t *testing.T) {
	for name, c := range map[string]struct{ content, seen, all string }{
		"off the page":  {at(100, 700, "on") + at(100, 900, "off"), "on", "on|[off]"},
		"layer alone":   {picture + invisible(at(100, 700, "layer")), "layer", "layer"},
		"layer as copy": {invisible(at(100, 700, "text")) + at(100, 700, "text"), "text", "text"},
		"layer differs": {picture + invisible(at(101, 702, "tcxt stamp")) + at(100, 700, "text"), "stamp|text", "[tcxt ]|stamp|text"},
	} {
		assert.Equal(t, c.seen, describe(draw(t, c.content)), name)
		assert.Equal(t, c.all, describe(run(t, pdftest.Page{Content: c.content}, glyphfilter.Options{KeepHidden: true})), name)
	}
}

func TestAccents(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"before":         {at(100, 700, "caf´") + at(115, 700, "es"), "cafés"},
		"after":          {at(100, 700, "cafe") + at(115, 700, "´s"), "cafés"},
		"much later":     {at(100, 700, "garcon") + at(100, 600, "x") + at(115, 700, "¸"), "garçon|x"},
		"raised":         {at(100, 702.5, "¨") + at(100, 700, "Uber"), "Über"},
		"dotless":        {at(100, 700, "na¨") + at(110, 700, "ıve"), "naïve"},
		"no precomposed": {at(100, 700, "^") + at(100, 700, "x"), "x\u0302"},
		"combining":      {at(100, 700, "Vie\u0323\u0302t"), "Việt"},
		"alone":          {at(100, 700, "`a` x^2 ~"), "`a` x^2 ~"},
		"on a space":     {at(100, 700, "a \u0300b"), "a \u0300b"},
		"over a sign":    {at(100, 700, "=") + at(100, 702, "~"), "=|~"},
		"Thai":           {at(100, 700, "ที่นี่"), "ที่นี่"},
		"Hindi as drawn": {at(100, 700, "िहंदी िस्थर"), "हिंदी स्थिर"},
		"Hindi in order": {at(100, 700, "कितना"), "कितना"},
	} {
		assert.Equal(t, c.want, describe(draw(t, c.content)), name)
	}
}

func TestRightToLeftMarksJoinTheLetterAfterThem(t *testing.T) {
	p := draw(t, at(100, 700, "\u064Eب\u0650ك"))
	assert.Len(t, p.Glyphs, 2)
	assert.Equal(t, "ب\u064Eك\u0650", describe(p))
}

func TestLevelLineInAVerticalFont(t *testing.T) {
	for step, want := range map[float64]struct {
		text  string
		angle glyph.Angle
	}{6: {"abc", glyph.Right}, -12: {"a|b|c", glyph.Down}} {
		p := draw(t, fmt.Sprintf("BT /V 10 Tf 100 700 Td <0061> Tj %f 0 Td <0062> Tj %[1]f 0 Td <0063> Tj", step))
		assert.Equal(t, want.text, describe(p))
		assert.Equal(t, want.angle, p.Angle)
	}
	assert.Len(t, draw(t, at(100, 691.2, "(")+"BT /V 10 Tf 108 700 Td <0035> Tj").Bands, 1)
}

func TestBands(t *testing.T) {
	var lines strings.Builder
	for _, i := range []float64{3, 0, 6, 1, 7, 4, 2, 5} {
		lines.WriteString(at(100, 692-10*i, "a line of text"))
	}
	p := draw(t, "BT /U 30 Tf 100 760 Td <0054> Tj 0 1 -1 0 20 300 Tm <00610062> Tj ET "+lines.String())
	assert.Equal(t, []filter.Band{
		{Angle: glyph.Right, Glyphs: 113, Size: 10, First: 110, Median: 130, Third: 150},
		{Angle: glyph.Up, Glyphs: 2, Size: 30, First: 20, Median: 20, Third: 20},
	}, p.Bands)
	assert.Equal(t, float32(10), p.BodySize)
}

func TestBandDecidesOnlyWithoutABox(t *testing.T) {
	content := at(100, 2000, "the body text") + at(100, 1988, "goes on and on") + at(100, 9000, "far")
	for box, want := range map[string]string{
		"[0 0 0 0]":       "the body text|goes on and on",
		"[0 0 600 10000]": "the body text|goes on and on|far",
	} {
		assert.Equal(t, want, describe(run(t, pdftest.Page{Content: content, Entries: "/MediaBox" + box}, glyphfilter.Options{})), box)
	}
}

func TestVerdicts(t *testing.T) {
	const (
		title  = "BT /F1 40 Tf 100 400 Td (Harbours) Tj ET "
		figure = "q 500 0 0 650 50 100 cm /I Do Q "
		blind  = "BT /Blind 10 Tf 100 600 Td <010001010102> Tj ET "
	)
	for name, c := range map[string]struct {
		content  string
		verdict  block.Verdict
		problems []string
	}{
		"text":          {at(100, 700, "text"), block.Text, nil},
		"empty":         {"", block.Blank, nil},
		"spaces":        {at(100, 700, "  ") + "9 9 99 1 re f", block.Blank, nil},
		"scan":          {picture, block.Scan, []string{"warning scan"}},
		"stamped scan":  {picture + at(500, 20, "ABC-0001"), block.Scan, []string{"warning scan"}},
		"outlines":      {strings.Repeat("9 9 m 9 12 12 12 12 9 c f ", 200), block.Scan, []string{"warning scan"}},
		"stamp in body": {picture + at(200, 400, "Received 3 May"), block.Scan, []string{"warning scan"}},
		"cover":         {picture + title, block.Text, nil},
		"large stamp":   {"q 612 0 0 792 0 0 cm /Fine Do Q " + title, block.Scan, []string{"warning scan"}},
		"letterhead":    {picture + strings.Repeat("1 0 0 1 0 -12 cm "+at(100, 600, "a line of a short letter"), 8), block.Text, nil},
		"hidden":        {at(100, 700, "text") + at(100, 900, "off"), block.Text, []string{"warning hidden"}},
		"figure":        {figure + at(200, 40, "Figure 1"), block.Text, nil},
		"layer":         {picture + invisible(at(100, 700, "text")), block.OCRLayer, nil},
		"layer beneath": {at(100, 700, "text") + picture, block.OCRLayer, nil},
		"few unknown":   {blind + at(100, 700, "readable"), block.Text, []string{"warning no-unicode"}},
		"most unknown":  {blind + at(100, 700, "1"), block.Undecodable, []string{"warning no-unicode", "lost no-unicode"}},
		"unreadable":    {"/Missing Do", block.Undecodable, []string{"lost damaged"}},
	} {
		p := draw(t, c.content)
		assert.Equal(t, c.verdict, p.Verdict, name)
		assert.Equal(t, c.problems, stagetest.Problems(p.Info()), name)
	}
	assert.Equal(t, 3, draw(t, blind).Diagnostics[0].Count)
}

func TestASlideIsNoScan(t *testing.T) {
	slide := pdftest.Page{Content: "q 720 0 0 540 0 0 cm /I Do Q " + at(200, 300, "Thank you"), Entries: "/MediaBox[0 0 720 540]"}
	assert.Equal(t, block.Text, run(t, slide, glyphfilter.Options{}).Verdict)
	sheet := pdftest.Page{Content: "q 842 0 0 595 0 0 cm /I Do Q " + at(200, 300, "Received"), Entries: "/MediaBox[0 0 842 595]"}
	assert.Equal(t, block.Scan, run(t, sheet, glyphfilter.Options{}).Verdict)
}

func TestHiddenTextIsCountedOnce(t *testing.T) {
	page := pdftest.Page{Content: at(100, 700, "seen") + at(100, 900, "off") + "1 g " + at(100, 600, "a b")}
	p := run(t, page, glyphfilter.Options{})
	require.Len(t, p.Diagnostics, 1)
	assert.Equal(t, 5, p.Diagnostics[0].Count)
	assert.Contains(t, p.Diagnostics[0].Message, "--keep-hidden")
	assert.Empty(t, run(t, page, glyphfilter.Options{KeepHidden: true}).Diagnostics)
}

func TestASecondOCRLayerIsDropped(t *testing.T) {
	first := at(100, 700, "the harbour light")
	for name, c := range map[string]struct{ content, want string }{
		"shifted":           {first + at(102, 702, "the harbour light"), "the harbour light"},
		"misread":           {first + at(102, 702, "the barb0ur 1i9kf"), "the harbour light"},
		"with more":         {first + at(102, 702, "the harbour light too"), "the harbour light|too"},
		"overlapping words": {at(100, 700, "harbour") + at(120, 701, "it"), "harbour|it"},
		"doubled letter":    {at(100, 700, "l") + at(104, 700.5, "l"), "l|l"},
		"tight lines":       {first + at(100, 694, "the harbour light"), "the harbour light|the harbour light"},
	} {
		assert.Equal(t, c.want, describe(draw(t, picture+invisible(c.content))), name)
	}
}

func TestAPageWithOnlyItsInfoPassesThrough(t *testing.T) {
	decoded := decoder.Process(&tokenize.Page{PageInfo: block.PageInfo{Number: 7}})
	p := glyphfilter.NewWorker(glyphfilter.Options{}).Process(open(t, pdftest.Page{}).Interpreter.Process(decoded))
	assert.Equal(t, block.PageInfo{Number: 7, Verdict: block.Blank}, p.PageInfo)
}

func BenchmarkProcess(b *testing.B) {
	for _, c := range []struct{ name, content string }{
		{"ordinary", stagetest.Prose},
		{"overprinted", stagetest.Prose + " 1 0 0 1 0.3 0 cm " + stagetest.Prose},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := open(b, pdftest.Page{Content: c.content})
			source, w := file.Interpret(1), glyphfilter.NewWorker(glyphfilter.Options{})
			b.ReportAllocs()
			for b.Loop() {
				in := file.Interpreter.Process(&decode.Page{}) // an empty page with used buffers
				in.PageInfo, in.Glyphs, in.Runs = source.PageInfo, append(in.Glyphs, source.Glyphs...), append(in.Runs, source.Runs...)
				glyphfilter.Release(w.Process(in))
			}
		})
	}
}

func TestExcerptGivesWayToItsLine(t *testing.T) {
	assert.Equal(t, "at 44.67 north", describe(draw(t, "BT /U 10 Tf 115 700 Td ["+stagetest.Codes("44")+"-500"+stagetest.Codes("67")+"]TJ ET "+at(100, 700, "at 44.67 north"))))
}

func TestDotOverKanaIsEmphasis(t *testing.T) {
	assert.Equal(t, "*か|な", describe(draw(t, at(100, 700, "かな")+at(100, 704, "˙"))))
}
