package glyph

import (
	"math"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestACharSurvivesPacking(t *testing.T) {
	for _, c := range []Char{{}, {utf8.MaxRune, -1e9, math.MaxUint8}, {-1, 0.5, Wide}, {-1 << 21, 1, 0}} {
		assert.NotZero(t, pack(c))
		assert.Equal(t, c, pack(c).char())
	}
}

func TestPlacePlainStopsAtWhatNeedsMoreThanPlacing(t *testing.T) {
	var f Font
	f.oneByte['a'].Store(uint64(pack(Char{'a', 0.5, 0})))
	f.oneByte[' '].Store(uint64(pack(Char{' ', 0.25, Space | WordSpace})))
	for _, c := range []Char{{0, 1, 0}, {-1, 1, 0}, {'x', -1, 0}, {'x', 1, Doubtful}, {'x', 1, Overhanging}} {
		f.oneByte['x'].Store(uint64(pack(c)))
		pen, glyphs := Pen{At: 100, Scale: 8, CharSpacing: 1, WordSpacing: 10}, make([]Glyph, 5)
		n, length := pen.PlacePlain(glyphs, &f, []byte("a axa"))
		assert.Equal(t, []Glyph{{'a', 100, 104}, {' ', 105, 107}, {'a', 118, 122}}, glyphs[:n])
		assert.Equal(t, 3, length)
		assert.Equal(t, Pen{At: 123, Scale: 8, CharSpacing: 1, WordSpacing: 10, Classes: Space | WordSpace}, pen)
	}
}
