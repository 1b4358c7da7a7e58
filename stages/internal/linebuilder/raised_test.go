package linebuilder_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Tables and listings cut lines at their words, so a word that is out of place splits a character.
func TestWordsKeepTheirPlacesAmongRaisedDigits(t *testing.T) {
	page := build(t, at(72, 100, "in 2019")+sized(7, 107, 96, "14 25 36")+at(140, 100, "more"))
	var words []string
	for _, word := range page.WordsOf(&page.Lines[0]) {
		words = append(words, string(page.TextOf(word.Text)))
	}
	assert.Equal(t, []string{"in", "2019¹⁴", "²⁵", "³⁶", "more"}, words)
}
