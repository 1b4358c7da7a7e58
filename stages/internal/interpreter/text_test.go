package interpreter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

// courier begins text at (100, 92) on the displayed page, with glyphs 6 points wide.
const courier = "BT /F3 10 Tf 100 700 Td "

func run(t *testing.T, page pdftest.Page) *interpret.Page {
	return stagetest.OnePage(t, pdftest.New(), page).Interpret(1)
}

func draw(t *testing.T, content string) *interpret.Page {
	return run(t, pdftest.Page{Content: content})
}

// assertLastAt checks where on the page the last glyph starts.
func assertLastAt(t *testing.T, p *interpret.Page, x, y float32, what string) {
	t.Helper()
	require.NotEmpty(t, p.Runs, what)
	r := p.Runs[len(p.Runs)-1]
	gotX, gotY := r.Angle.ToPage(p.Glyphs[r.To-1].Start, r.Baseline)
	assert.InDeltaSlice(t, []float32{x, y}, []float32{gotX, gotY}, 0.01, what)
}

func TestTextPositioning(t *testing.T) {
	for content, want := range map[string][2]float32{
		"(ab)Tj":                                 {106, 92},
		"(a)Tj (b)Tj":                            {106, 92},
		"[(a)-1000(b)]TJ":                        {116, 92},
		"[-1000]TJ (b)Tj":                        {110, 92},
		"(a)Tj [3000 2000] 0 d (b)Tj":            {106, 92},
		"2 Tc 3 Tw (a b)Tj":                      {119, 92},
		"50 Tz 2 Tc [(a)-1000(b)]TJ":             {109, 92},
		"4 Ts (a)Tj":                             {100, 88},
		"(a)Tj 5 -12 TD T* (b)Tj":                {105, 116},
		"14 TL (a)'":                             {100, 106},
		"14 TL 3 2 (a b)\"":                      {119, 106},
		"2 0 0 2 10 20 Tm (ab)Tj":                {22, 772},
		"q 9 Tc 50 Tz 5 Ts Q (ab)Tj":             {106, 92},
		"2 Tc ET BT 100 700 Td (ab)Tj":           {108, 92},
		"ET 2 0 0 2 0 0 cm BT 9 9 Td (ab)Tj":     {30, 774},
		"q 1 0 0 1 9 9 Tm (a)Tj Q 0 -9 Td (b)Tj": {100, 101},
		"ET q BT 9 9 Td Q (a)Tj":                 {9, 783},
		"7 Td 1 2 3 0 -10 Td (a)Tj":              {100, 102},
	} {
		assertLastAt(t, draw(t, courier+content), want[0], want[1], content)
	}
}

func TestPageTransforms(t *testing.T) {
	for entries, want := range map[string]struct {
		x, y, size float32
		angle      glyph.Angle
	}{
		"/Rotate 90":              {700, 100, 10, glyph.Down},
		"/Rotate 180":             {512, 700, 10, glyph.Left},
		"/Rotate 270":             {92, 512, 10, glyph.Up},
		"/CropBox[50 50 600 750]": {50, 50, 10, glyph.Right},
		"/UserUnit 2":             {200, 184, 20, glyph.Right},
	} {
		p := run(t, pdftest.Page{Content: courier + "(a)Tj", Entries: entries})
		assertLastAt(t, p, want.x, want.y, entries)
		assert.Equal(t, glyph.Run{To: 1, Mark: -1, Size: want.size, Baseline: p.Runs[0].Baseline, Angle: want.angle}, p.Runs[0])
	}
}

func TestAngles(t *testing.T) {
	for setup, want := range map[string]glyph.Angle{
		"1 0.04 -0.04 1 300 300 Tm":       glyph.Right,
		"0.7 0.7 -0.7 0.7 300 300 Tm":     315,
		"0 1 -1 0 300 300 Tm":             glyph.Up,
		"1 0 0 -1 300 300 Tm":             glyph.Right,
		"/F3 -10 Tf":                      glyph.Left,
		"/F3 -10 Tf -1 0 0 -1 300 300 Tm": glyph.Right,
	} {
		p := draw(t, courier+setup+" (ab)Tj")
		require.Len(t, p.Runs, 1, setup)
		assert.Equal(t, want, p.Runs[0].Angle, setup)
		assert.InDelta(t, 10, p.Runs[0].Size, 0.2, setup)
		assert.InDelta(t, 6, p.Glyphs[1].Start-p.Glyphs[0].Start, 0.1, setup)
	}
}

func TestVerticalWriting(t *testing.T) {
	b := pdftest.New()
	p := stagetest.OnePage(t, b, pdftest.Page{
		Fonts:   stagetest.UnicodeFont(b, "Identity-V", ""),
		Content: "BT /U 10 Tf 100 700 Td [" + stagetest.Codes("あ") + "500]TJ" + stagetest.Codes("い") + "Tj",
	}).Interpret(1)
	require.Equal(t, []string{"あい"}, stagetest.Texts(p))
	assert.Equal(t, glyph.Down, p.Runs[0].Angle)
	assert.Equal(t, glyph.Upright, p.Runs[0].Flags)
	assertLastAt(t, p, 100-(glyph.Ascent-0.5)*10, 107, "")
}

func TestWhereRunsEnd(t *testing.T) {
	for content, want := range map[string][]string{
		"(a)Tj ET BT 300 700 Td (b)Tj":   {"ab"},
		"[(T)120(o)]TJ":                  {"To"},
		"(a)Tj /F1 10 Tf (b)Tj":          {"a", "b"},
		"(a)Tj 3 Ts (b)Tj":               {"a", "b"},
		"(ab)Tj -50 0 Td (c)Tj":          {"ab", "c"},
		"[(ab)600(cd)]TJ":                {"ab", "cd"},
		"-6 Tc (ab)Tj":                   {"a", "b"},
		"(a)Tj ETQ BT 106 700 Td (b)Tj":  {"ab"},
		"[(a) 0 Tc (b) TJ nonsense(c)Tj": {"abc"},
	} {
		assert.Equal(t, want, stagetest.Texts(draw(t, courier+content)), content)
	}
}

func TestRunFlags(t *testing.T) {
	for setup, want := range map[string]glyph.RunFlags{
		"2 Tr":                               glyph.Thickened,
		"3 Tr":                               glyph.Invisible | glyph.Hidden,
		"7 Tr":                               glyph.Invisible | glyph.Hidden,
		"/Clear gs":                          glyph.Invisible | glyph.Hidden,
		"/Clear gs 1 Tr":                     0,
		"/Pale gs":                           glyph.Faint,
		"1 0 0.2 1 100 700 Tm":               glyph.Slanted,
		"0 0 9 9 re f 0 200 Td":              glyph.Hidden,
		"/F3 0 Tf":                           glyph.Hidden,
		"0 0 50 50 re W n":                   glyph.Hidden,
		"100 700 0 0 re W n":                 glyph.Hidden,
		"q 0 0 50 50 re W n Q":               0,
		"90 695 50 8 re W n":                 0,
		"0 0 9 9 re W n 90 690 50 50 re W n": glyph.Hidden,
		"/Artifact BMC":                      glyph.Artifact,
		"/Artifact BMC EMC":                  0,
		"/Artifact<</Type/Pagination>>BDC":   glyph.Artifact | glyph.Pagination,
		"/Artifact<</Subtype/Watermark/Type/Pagination>>BDC": glyph.Artifact | glyph.Watermark,
	} {
		p := run(t, pdftest.Page{Content: courier + setup + " (a)Tj", Resources: "/ExtGState<</Clear<</ca 0>>/Pale<</ca .3>>>>"})
		require.Len(t, p.Runs, 1, setup)
		assert.Equal(t, want, p.Runs[0].Flags, setup)
	}
}

func TestTextBeyondAnEmptyPageShowsUnlessCroppedAway(t *testing.T) {
	content := courier + "0 200 Td (a)Tj"
	p := draw(t, content)
	assert.True(t, p.Boxless)
	assert.Zero(t, p.Runs[0].Flags)
	assert.Equal(t, glyph.Hidden, run(t, pdftest.Page{Content: content, Entries: "/CropBox[9 9 600 780]"}).Runs[0].Flags)
}

func TestClipCutsALine(t *testing.T) {
	p := draw(t, "0 0 111 792 re W n "+courier+"(abcd)Tj")
	require.Equal(t, []string{"ab", "cd"}, stagetest.Texts(p))
	assert.Equal(t, []glyph.RunFlags{0, glyph.Hidden}, []glyph.RunFlags{p.Runs[0].Flags, p.Runs[1].Flags})
}

func TestLigatureIsOneGlyph(t *testing.T) {
	p := run(t, pdftest.Page{
		Fonts:   "/L<</Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fi]>>>>",
		Content: `BT /L 10 Tf 100 700 Td (\001n)Tj`,
	})
	assert.Equal(t, []string{"fin"}, stagetest.Texts(p))
	assert.Len(t, p.Glyphs, 2)
}

func TestTextBeforeAnyFont(t *testing.T) {
	assert.Empty(t, draw(t, "[3 2] 0 d [] 0 d").Diagnostics)
	p := draw(t, "BT 100 700 Td [5(ab)]TJ")
	assert.Len(t, p.Glyphs, 2)
	assert.NotEmpty(t, p.Diagnostics)
}

func TestDamagedContentIsReported(t *testing.T) {
	for content, want := range map[string]string{
		courier + "(open Tj ET BT (more) Tj ET":      "lost damaged",
		courier + "[(open]TJ ET":                     "lost damaged",
		"BI /W 1 /H 1 /F /Fl ID data without an end": "lost damaged",
		"/Missing Do":                "lost damaged",
		strings.Repeat("noise ", 50): "lost damaged",
		courier + "(a)Tj " + strings.Repeat("noise ", 50):    "warning damaged",
		courier + strings.Repeat("9", 50) + " 0 Td (far) Tj": "warning damaged",
	} {
		assert.Equal(t, []string{want}, stagetest.Problems(draw(t, content).Info()), content)
	}
}
