package charproc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/pdfobj"
)

// Each procedure has the spans given at the height 5, or no outline.
var procedures = map[string][]outline.Span{
	"20 0 d0 2 0 6 10 re f":                            {{From: 2, To: 8}},
	"0 0 10 10 re 2 2 6 6 re f":                        {{From: 0, To: 10}},
	"0 0 10 10 re 2 2 6 6 re f*":                       {{From: 0, To: 2}, {From: 8, To: 10}},
	"q 2 0 0 2 0 0 cm 0 0 2 5 re f Q 6 0 1 9 re f":     {{From: 0, To: 4}, {From: 6, To: 7}},
	"2 w 5 0 m 5 10 l S 0 0 1 10 re n":                 {{From: 4, To: 6}},
	"0 0 m 4 0 l 4 3 4 7 4 10 c 0 10 0 10 v h f":       {{From: 0, To: 4}},
	"8 0 0 8 0 0 cm BI/IM true/W 8/H 2 ID \x3c\xff EI": {{From: 0, To: 2}, {From: 6, To: 8}},
	"8 0 0 8 0 0 cm BI/IM true/W 8/H 1/D[1 0]/F/CCF/DP<</K -1/Columns 8>> ID \x2f\x78\x00\x80\x08 EI": {{From: 0, To: 2}, {From: 5, To: 8}},
	"BI/IM true/W 8/H 9 ID \x3c EI":    nil,
	"BI/W 1/H 1/BPC 8/CS/G ID \x00 EI": nil,
	"0 0 9 9 re f BT (a) Tj ET":        nil,
}

func TestDraw(t *testing.T) {
	for procedure, want := range procedures {
		o := Draw([]byte(procedure), pdfobj.Value{})
		if want == nil {
			assert.Nil(t, o, procedure)
		} else if assert.NotNil(t, o, procedure) {
			assert.Equal(t, want, o.Spans(5), procedure)
		}
	}
}

// Each pixel of a chequered bitmap is a rectangle of its own.
func TestABitmapWithTooManyRunsHasNoOutline(t *testing.T) {
	rows := strings.Repeat("\x55", 16) + strings.Repeat("\xaa", 16)
	assert.NotNil(t, Draw([]byte("BI/IM true/W 128/H 16 ID "+strings.Repeat(rows, 8)+" EI"), pdfobj.Value{}))
	assert.Nil(t, Draw([]byte("BI/IM true/W 128/H 128 ID "+strings.Repeat(rows, 64)+" EI"), pdfobj.Value{}))
}

func FuzzDraw(f *testing.F) {
	for procedure := range procedures {
		f.Add([]byte(procedure))
	}
	f.Fuzz(func(t *testing.T, procedure []byte) {
		if o := Draw(procedure, pdfobj.Value{}); o != nil {
			require.True(t, o.Bounds().Width() >= 0 && o.Bounds().Height() >= 0)
		}
	})
}
