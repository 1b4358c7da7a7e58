package heading_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func TestSketches(t *testing.T) { sketchtest.Run(t) }

func TestBoldCommandIsNoHeading(t *testing.T) {
	const prose = "Nobody on board had been to the island."
	b := pdftest.New()
	b.AddPage(pdftest.Page{
		Fonts:   "/R <</Type/Font/Subtype/Type1/BaseFont/Times-Roman>> /M <</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>",
		Content: pdftest.Text("R", 10, 60, 500, prose) + pdftest.Text("M", 10, 60, 470, "ferry print") + pdftest.Text("R", 10, 60, 450, prose),
	})
	assert.Equal(t, []string{"P: " + prose, "C: ferry print", "P: " + prose}, sketchtest.Read(t, b.Bytes(), stages.Options{}))
}
