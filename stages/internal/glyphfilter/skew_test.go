package glyphfilter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSkewedTextLayerIsLevelled(t *testing.T) {
	const slope, rows, words = 0.015, 4, 10
	var content strings.Builder
	for row := range rows {
		for word := range words {
			x := 30 * float64(word)
			content.WriteString(at(100+x, 700-12*float64(row)-slope*x, "words"))
		}
	}
	fall := func(content string) float32 {
		runs := draw(t, content).Runs
		return runs[words-1].Baseline - runs[0].Baseline
	}
	assert.InDelta(t, 0, fall(picture+invisible(content.String())), 0.01)
	assert.InDelta(t, 4.05, fall(picture+content.String()), 0.01, "visible text stays where it is drawn")
}
