package ocr_test

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/ocr"
)

var letter = []string{
	"The ferry left the harbour before the tide had quite turned, and the",
	"passengers stood at the rail to watch the town grow small behind them.",
	"Gulls followed the boat as far as the last buoy, where the open water",
	"began, and then they went back to the roofs of the fish market.",
}

// scanOf returns a scan of the letter, laid on the glass at an angle.
func scanOf(t *testing.T, degrees float64) []byte {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	content := fmt.Appendf(nil, "%f %f %f %f 216 216 cm\n", cos, sin, -sin, cos)
	for i, line := range letter {
		content = append(content, pdftest.Text("F1", 11, -175, float64(30-14*i), line)...)
	}
	typed := pdftest.New()
	typed.AddPage(pdftest.Page{Content: string(content), Entries: "/MediaBox[0 0 432 432]"})
	cmd := exec.Command("pdftoppm", "-gray", "-scale-to", "1800", "-")
	cmd.Stdin = bytes.NewReader(typed.Bytes())
	pgm, err := cmd.Output()
	require.NoError(t, err)
	parts := strings.SplitN(string(pgm), "\n", 4)
	side, _, _ := strings.Cut(parts[1], " ")

	b := pdftest.New()
	picture := b.AddStream(fmt.Sprintf("/Subtype/Image/Width %s/Height %[1]s/BitsPerComponent 8/ColorSpace/DeviceGray", side), parts[3])
	b.AddPage(pdftest.Page{Content: "432 0 0 432 0 0 cm /I Do", Entries: "/MediaBox[0 0 432 432]", Resources: fmt.Sprintf("/XObject<</I %d 0 R>>", picture)})
	return b.Bytes()
}

func TestTurnedAndSkewedScans(t *testing.T) {
	engine := ocr.NewTesseract("eng", 0)
	if err := engine.Check(); err != nil {
		t.Skip(err)
	}
	for _, degrees := range []float64{0, 2, -8, 90, 183, 270} {
		t.Run(fmt.Sprint(degrees), func(t *testing.T) {
			t.Parallel()
			doc, err := stages.OpenBytes(scanOf(t, degrees), stages.Options{OCR: engine, Words: true})
			require.NoError(t, err)
			defer doc.Close()
			var texts []string
			for b, err := range doc.Blocks(t.Context()) {
				require.NoError(t, err)
				texts = append(texts, b.Text)
				// The middle of "The" is 165 points left of the page's centre, and 34 above.
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				box := b.Words[0].Box
				assert.InDelta(t, 216-165*cos-34*sin, (box.X0+box.X1)/2, 4)
				assert.InDelta(t, 216+165*sin-34*cos, (box.Y0+box.Y1)/2, 4)
			}
			assert.Equal(t, []string{strings.Join(letter, " ")}, texts)
		})
	}
}
