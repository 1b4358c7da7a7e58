package terminal

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func keysOf(input string) (list []Key) {
	keys := make(chan Key, len(input))
	sendKeys(strings.NewReader(input), keys, nil)
	for key := range keys {
		list = append(list, key)
	}
	return list
}

func TestKeys(t *testing.T) {
	assert.Equal(t,
		[]Key{'j', Up, Down, PageDown, Home, Unknown, '語', 'c' - Control, Escape, 'q', Escape},
		keysOf("j\x1b[A\x1bOB\x1b[6~\x1b[1~\x1b[1;5C語\x03\x1bq\x1b"))
}

func FuzzKeys(f *testing.F) {
	f.Add("\x1b[1;\x1b\x1bO\xff")
	f.Fuzz(func(t *testing.T, input string) { assert.Equal(t, input == "", keysOf(input) == nil) })
}

func TestPrintable(t *testing.T) {
	const text = "a\x1b[2J\u009b\u202e\xff\t\n語"
	assert.Equal(t, "a\uFFFD[2J\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD語", Printable(text))
	assert.Equal(t, "a\uFFFD[2J\uFFFD\uFFFD\uFFFD\t\n語", PrintableLines(text))
}

func TestWriteJSON(t *testing.T) {
	var out strings.Builder
	assert.NoError(t, WriteJSON(&out, "<\x1b\u009b\u202e語"))
	assert.Equal(t, `"<\u001b\u009b\u202e語"`+"\n", out.String())
}
