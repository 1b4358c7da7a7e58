package glyphfilter_test

import (
	"math"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/interpret"
)

// FuzzContent interprets and filters a content stream, and checks what both stages promise of a page.
func FuzzContent(f *testing.F) {
	for _, seed := range []string{
		"BT /F1 10 Tf 2 Tc 3 Tw 90 Tz 12 TL 1 Ts 2 Tr 72 700 Td [(a\\)b)-300<4142>700(c)]TJ (d)' 1 2 (e)\" T* ET",
		"q 0 1 -1 0 300 300 cm 0 0 50 50 re W* n /G gs 1 2 m 3 4 l 1 2 3 4 5 6 c h B /I Do Q",
		"/Span<</ActualText(fi)/MCID 0>>BDC " + at(9, 9, "x") + "EMC /OC /P BDC /Artifact BMC 9 9 9 9 re f EMC EMC",
		"BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI BI /F /A85 ID z~> EI Q",
		at(100, 700, "caf´") + at(115, 700, "e\u0301ıिस्थ") + at(100.3, 700, "caf") + invisible(at(99, 701, "ocr")),
		"BT /V 10 Tf 99 99 Td [<0061>500<0062>]TJ 6 0 Td <0063> Tj 6 0 Td <0064> Tj",
		"99999999999999999999999999999999999999 0 0 0.00000001 0 0 cm BT /Blind -1 Tf <0101> Tj .7 .7 -.7 .7 0 0 Tm (a) Tj",
	} {
		f.Add([]byte(seed), false)
	}
	file := open(f, pdftest.Page{Resources: "/ExtGState<</G<</ca .5/LW 2>>>>/Properties<</P<</ActualText(named)>>>>"})
	w := glyphfilter.NewWorker(glyphfilter.Options{KeepHidden: true})
	f.Fuzz(func(t *testing.T, content []byte, boxless bool) {
		in := file.Decode(1)
		in.Content, in.Boxless = append(in.Content[:0], content...), boxless
		drawn := file.Interpreter.Process(in)
		requireSound(t, drawn)
		seen := w.Process(drawn)
		requireSound(t, &seen.Page)
		glyphfilter.Release(seen)
	})
}

func requireSound(t *testing.T, p *interpret.Page) {
	finite := func(x float32) bool { return math.Abs(float64(x)) < math.MaxFloat32 }
	var next int32
	for _, r := range p.Runs {
		require.True(t, next <= r.From && r.From < r.To && int(r.Font) < len(p.Fonts), "%+v", r)
		require.True(t, r.Size > 0 && finite(r.Size+r.Baseline) && r.Angle >= 0 && r.Angle < 360, "%+v", r)
		next = r.To
		end := p.Glyphs[r.From].Start
		for _, g := range p.Glyphs[r.From:r.To] {
			const rounding = 4 // of a float32 at the largest coordinate
			require.True(t, g.Start <= g.End && finite(g.End-g.Start) && g.Start+r.Size+rounding >= end, "%+v in %+v", g, r)
			require.True(t, g.Text != 0 && utf8.Valid(p.AppendText(nil, g)), "%+v", g)
			end = g.End
		}
	}
	for _, list := range [][]block.Box{p.Rules, p.Fills, p.Drawings, p.Images} {
		for _, b := range list {
			require.True(t, b.Width() >= 0 && b.Height() >= 0 && finite(b.Width()+b.Height()), "%+v", b)
		}
	}
}
