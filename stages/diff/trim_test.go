package diff

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTrim(t *testing.T) {
	const long = "one two three four five six seven eight nine ten"
	rows := strings.Repeat("limpet\t1\t2\n", 3)
	for _, c := range []struct {
		text    string // each X becomes a Y
		context int
		want    string
	}{
		{long + " X " + long, 6, "[…] nine ten Y one two […]"},
		{"X " + long + " X", 4, "Y one […] ten Y"},
		{"X " + long + " X", 0, "Y […] ten Y"},
		{"X " + long + " X", 18, "Y " + long + " Y"},
		{long + " X", -1, long + " Y"},
		{"X", 0, "Y"},
		{strings.Repeat("あ", 30) + "いうXえお" + strings.Repeat("か", 30), 2, "[…]いうYえお[…]"},
		{rows + "a crab of the upper shore\tX\t4\n" + rows, 1, "[…]\na crab of the upper shore\tY\t4\n[…]\n"},
	} {
		change := Change{&Paragraph{Text: c.text}, &Paragraph{Text: strings.ReplaceAll(c.text, "X", "Y")}}
		var got strings.Builder
		for _, e := range Trim(change.Edits(), c.context) {
			got.WriteString(e.Kept + e.Added)
		}
		assert.Equal(t, c.want, got.String())
	}
}
