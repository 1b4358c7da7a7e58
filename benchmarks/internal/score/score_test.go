package score

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const paragraph = "Twice a day the sea leaves the shore, and unfortunately few of us find time to follow it."

func TestCompare(t *testing.T) {
	edited := func(from, to string) string { return strings.Replace(paragraph, from, to, 1) }
	for name, c := range map[string]struct {
		text          string
		intact, whole int
	}{
		"alone":             {"Title\n\n" + paragraph + "\n\nNext\n", 1, 1},
		"in lines":          {edited(" shore", "\nshore"), 1, 1},
		"with a ligature":   {edited("fi", "ﬁ"), 1, 1},
		"after a marker":    {"12. " + paragraph, 1, 1},
		"after a word":      {"Note " + paragraph, 1, 0},
		"run into the next": {paragraph + "\nNext", 1, 0},
		"split":             {edited(" shore", "\n\nshore"), 1, 0},
		"split by a page":   {edited(" shore", "\n\fshore"), 1, 0},
		"hyphenated":        {edited("unfortu", "unfortu-\n"), 0, 0},
		"interrupted":       {edited(" shore", "\n17\nshore"), 0, 0},
		"last word longer":  {edited("it.", "itself."), 0, 0},
		"missing":           {"", 0, 0},
	} {
		s := Compare([]string{paragraph}, []string{c.text, paragraph})[0]
		assert.Equal(t, [3]int{1, c.intact, c.whole}, [3]int{s.Paragraphs, s.Intact, s.Whole}, name)
	}
}

func TestOnlyParagraphsOfThePDFCount(t *testing.T) {
	truth := []string{paragraph, paragraph, "Twice a day.", "This page was made by a program from sources that anyone may copy."}
	s := Compare(truth, []string{strings.Replace(paragraph, "leaves", "lea- ves", 1)})[0]
	assert.Equal(t, Score{Paragraphs: 1, Broken: []string{paragraph}}, s)
}

func TestJapaneseIsComparedByCharacter(t *testing.T) {
	s := Compare([]string{"海は一日に二度、PDFの岸を離れる。"}, []string{"海は一日に二\n度、 PDF の岸を離れる。"})[0]
	assert.Equal(t, 1, s.Whole)
}

func TestParagraphs(t *testing.T) {
	got, err := Paragraphs(strings.NewReader(`<nav><p>Up</p></nav><p class="title">Table 1</p><h1>Title</h1>
		<p><a id="x"></a>One <em>and</em>
		  t<b>w</b>o &amp; three<p>See <a href="#x">above</a><p>x<sup>2</sup></p>
		<table><tr><td><p>Cell</table><ul><li><p>Item</ul>`))
	require.NoError(t, err)
	assert.Equal(t, []string{"One and two & three", "Item"}, got)
}
