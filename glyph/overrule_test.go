package glyph

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
)

func TestClaims(t *testing.T) {
	regular := func(chars string) []*outline.Outline { return glyphsIn(t, goregular.TTF, chars) }
	for _, tt := range []struct {
		name, font, codes string
		glyphs            []*outline.Outline
		want              string
		class             Class
	}{
		{"a symbol in a nameless font", "F1", "6", regular("±"), "±", 0},
		{"a symbol that is too narrow for its letter", "Publisher-Pi", "m", regular("µ"), "µ", 0},
		{"a symbol in a font named for symbols", "House-Ornaments", "o", regular("±"), "±", 0},
		{"a zero as round as an O", "F1", "0", regular("O"), "0", 0},
		{"a sign among the letters of a font for mathematics", "House-Maths", "@" + alphabet, regular("∂" + alphabet), "∂" + alphabet, 0},
		{"a true claim", "F1", "6m", regular("6m"), "6m", 0},
		{"capitals for small letters", "F1", "ab", regular("AB"), "ab", 0},
		{"a minus for a hyphen", "F1", "-", regular("−"), "-", 0},
		{"a picture", "F1", "a", []*outline.Outline{comb(5)}, "a", Doubtful},
		{"a block in place of a letter", "F1", "a", []*outline.Outline{boxes(50, 0, 0, 50, 50)}, "a", 0},
		{"a fanciful letter among plain ones", "Fancy", "BDHKR", append(regular("BDHK"), comb(5)), "BDHKR", 0},
		{"letters and a symbol", "F1", "=BDHK", regular("±BDHK"), "±BDHK", 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			text, _, class := show(claiming(t, tt.font, tt.codes, tt.glyphs...), tt.codes)
			assert.Equal(t, tt.want, text)
			assert.Equal(t, tt.class, class)
		})
	}
}

func TestWidthsThatRefuteAMappingAreSettledByShape(t *testing.T) {
	const drawn = "rfmtwbilzkjyxsaohegdncpvuq"
	text, _, class := show(claiming(t, "Cipher", alphabet, glyphsIn(t, goregular.TTF, drawn)...), alphabet)
	assert.Equal(t, drawn, text)
	assert.Zero(t, class)
}

func TestTextFontsAreNotOpened(t *testing.T) {
	for name, codes := range map[string]string{"Plain": alphabet, "Small": "1a", "Narrow-Bold": "I", "CMR7": "I"} {
		f := claiming(t, name, codes, glyphsIn(t, goregular.TTF, codes)...)
		f.decoder.drawing = func() *drawing {
			t.Errorf("%s is opened", name)
			return &noDrawing
		}
		text, _, _ := show(f, codes)
		assert.Equal(t, codes, text)
	}
}

func TestWeightOfNamelessFonts(t *testing.T) {
	assert.False(t, claiming(t, "F1", alphabet, glyphsIn(t, goregular.TTF, alphabet)...).Bold)
	assert.True(t, claiming(t, "F1", "Tehn", glyphsIn(t, gobold.TTF, "Tehn")...).Bold)
	assert.True(t, claiming(t, "F1", alphabet, glyphsIn(t, goitalic.TTF, alphabet)...).Italic)
}

func TestWeighingAFontReadsNoShapes(t *testing.T) {
	f := load(t, composite("/Identity-H", "Identity", "/CIDToGIDMap/Identity/FontDescriptor<</FontFile2$1>>")+"/BaseFont/F1/ToUnicode$2",
		string(gobold.TTF), "1 beginbfrange <0044> <005D> <0061> endbfrange")
	assert.True(t, f.Bold)
	assert.Nil(t, f.decoder.shapes)
}

func TestInk(t *testing.T) {
	f := claiming(t, "Brackets-Roman", "[", boxes(40, 10, -90, 20, 110))
	above, below, ok := f.Ink('[', 0.4)
	assert.True(t, ok)
	assert.InDelta(t, 1.1, above, 0.01)
	assert.InDelta(t, 0.9, below, 0.01)
	_, _, ok = f.Ink('[', 0.6)
	assert.False(t, ok)
}

func TestExtentWhereWidthsAreWrong(t *testing.T) {
	n := glyphsIn(t, goregular.TTF, "N")[0]
	entries := "/Subtype/TrueType/BaseFont/Plain/Encoding/WinAnsiEncoding/FirstChar 78/Widths[278]/FontDescriptor<</Flags 4/FontFile2$1>>"
	f := load(t, entries, programtest.TrueType("N", n))
	c, _ := f.Next([]byte("N"))
	assert.Equal(t, Overhanging, c.Class)
	assert.InDelta(t, 0.278, c.Width, 0.001)
	assert.InDelta(t, n.Advance, f.Extent([]byte("N")), 0.02)

	f = load(t, "/Subtype/TrueType/BaseFont/Helvetica/FirstChar 97/Widths"+foreignWidths)
	f.Next([]byte("b"))
	assert.InDelta(t, charset.HelveticaMetrics.Width('b'), f.Extent([]byte("b")), 0.01, "a standard font that is not embedded")

	c, _ = load(t, "/Subtype/TrueType/BaseFont/Helvetica/FirstChar 97/Widths"+timesWidths).Next([]byte("a"))
	assert.Zero(t, c.Class, "widths that are merely narrow")
}
