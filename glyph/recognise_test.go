package glyph

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
)

func glyphsIn(tb testing.TB, font []byte, chars string) []*outline.Outline {
	tb.Helper()
	_, glyphs := openTypeface(tb, "Go", font).glyphs(chars)
	return glyphs
}

// claiming returns a font in WinAnsiEncoding that draws the glyphs for some ascending ASCII codes.
func claiming(tb testing.TB, name, codes string, glyphs ...*outline.Outline) *Font {
	tb.Helper()
	widths := make([]int, 128)
	for i, o := range glyphs {
		widths[codes[i]] = int(o.Advance*1000 + 0.5)
	}
	const format = "/Subtype/TrueType/BaseFont/%s/Encoding/WinAnsiEncoding/FirstChar 0/Widths%v/FontDescriptor<</Flags 4/FontFile2$1>>"
	return load(tb, fmt.Sprintf(format, name, widths), programtest.TrueType(codes, glyphs...))
}

// boxes returns a glyph of rectangles, each given by two corners in hundredths of an em.
func boxes(advance float32, corners ...float32) *outline.Outline {
	o := &outline.Outline{Advance: advance / 100}
	for c := corners; len(c) > 0; c = c[4:] {
		o.AddPolygon(outline.Scale(0.01, 0.01), outline.Point{X: c[0], Y: c[1]}, outline.Point{X: c[2], Y: c[1]}, outline.Point{X: c[2], Y: c[3]}, outline.Point{X: c[0], Y: c[3]})
	}
	return o
}

// comb returns a glyph that is like no character.
func comb(teeth int) *outline.Outline {
	corners := []float32{0, 0, 100, 6, 0, 64, 60, 70}
	for i := range teeth {
		x := 100 * float32(i) / float32(teeth)
		corners = append(corners, x, 0, x+4, 25+float32(i*37%45))
	}
	return boxes(105, corners...)
}

func showAll(f *Font, count int) (text string, classes Class) {
	var codes strings.Builder
	for i := range count {
		codes.WriteString(cid(i))
	}
	text, _, classes = show(f, codes.String())
	return text, classes & (Unknown | Doubtful)
}

func TestUnmappedGlyphsAreReadByShape(t *testing.T) {
	for _, want := range []string{
		"thequickbrownfx TOZ0259", // o, O and 0 differ in size and width
		"größeMüchtsÉçñáí",
		"жизньдлячеткогВЫХ",  // with the Cyrillic е and о
		"καλημέρόςτίποώύξψά", // with the Greek ο
		"±", "×", "°", "©", "≤", "→", "µ",
	} {
		glyphs := glyphsIn(t, goregular.TTF, want)
		text, _ := showAll(unmapped(t, glyphs...), len(glyphs))
		assert.Equal(t, want, text)
	}
	text, _ := showAll(unmapped(t, glyphsIn(t, goitalic.TTF, "μ")...), 1)
	assert.Equal(t, "μ", text, "a variable")
}

func TestBarsAreToldByTheirNeighbours(t *testing.T) {
	glyphs := glyphsIn(t, goregular.TTF, "HENThkbdae")
	capital, ascender := 100*glyphs[0].Bounds().Y1, 100*glyphs[4].Bounds().Y1
	for want, bar := range map[string]*outline.Outline{"I": boxes(28, 9, 0, 19, capital), "l": boxes(28, 9, 0, 19, ascender)} {
		text, _, class := show(unmapped(t, append(glyphs, bar)...), cid(len(glyphs)))
		assert.Equal(t, want, text)
		assert.Zero(t, class)
	}
	_, classes := showAll(unmapped(t, boxes(28, 9, 0, 19, 71)), 1)
	assert.Equal(t, Doubtful, classes, "alone, it may be either")
}

func TestDashes(t *testing.T) {
	plus := boxes(56, 4, 30, 52, 36, 25, 9, 31, 57)
	for _, tt := range []struct {
		want   string
		glyphs []*outline.Outline
	}{
		{"−", []*outline.Outline{boxes(78, 8, 23, 69, 27)}},
		{"–", []*outline.Outline{boxes(75, 5, 27, 70, 33)}},
		{"–", []*outline.Outline{boxes(50, 0, 22, 50, 26)}},
		{"−+", []*outline.Outline{boxes(56, 4, 30, 52, 36), plus}},
	} {
		text, classes := showAll(unmapped(t, tt.glyphs...), len(tt.glyphs))
		assert.Equal(t, tt.want, text)
		assert.Zero(t, classes, tt.want)
	}
}

func TestStrangeGlyphsStayUnknown(t *testing.T) {
	text, classes := showAll(unmapped(t, comb(5)), 1)
	assert.Equal(t, unknownText, text)
	assert.Equal(t, Unknown, classes)

	text, _ = showAll(unmapped(t, comb(4), comb(5), comb(6), glyphsIn(t, goregular.TTF, "n")[0]), 4)
	assert.Equal(t, strings.Repeat(unknownText, 4), text, "a letter of another script that looks like n")
}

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

// drawnType3 returns the entries of a Type 3 font whose code 1 has the procedure $1.
func drawnType3(matrix string, width int) string {
	return fmt.Sprintf("/Subtype/Type3/FontMatrix[%s]/FirstChar 1/Widths[%d]/Encoding<</Differences[1/g7]>>/CharProcs<</g7$1>>", matrix, width)
}

const plusMinus = "78 0 d0 8 0 62 5 re 8 32 62 5 re 36 10 5 52 re f"

func TestType3GlyphsAreReadByShape(t *testing.T) {
	text, _, class := show(load(t, drawnType3(".01 0 0 .01 0 0", 78), plusMinus), "\x01")
	assert.Equal(t, "±", text)
	assert.Zero(t, class)
	text, _, _ = show(load(t, drawnType3("1 0 0 -1 0 0", 78), "1 0 0 -1 0 0 cm "+plusMinus), "\x01")
	assert.Equal(t, "±", text, "in pixels")
}

func FuzzShapes(f *testing.F) {
	f.Add(plusMinus, float32(0.01))
	f.Add("9 0 d0 0 0 9 50 re 0 60 9 9 re f", float32(1e-20))
	f.Fuzz(func(t *testing.T, procedure string, scale float32) {
		matrix := fmt.Sprintf("%.30f 0 0 %.30[1]f 0 0", scale)
		text, _, _ := show(load(t, drawnType3(matrix, 50), procedure), "\x01")
		assert.True(t, text != "" && utf8.ValidString(text))
	})
}

func TestIdeographicFontsAreOnlySampled(t *testing.T) {
	var glyphs []*outline.Outline
	for i := range 2 * maxBlock {
		glyphs = append(glyphs, comb(5+i%4).Transformed(outline.Shift(float32(i)/1000, 0)))
	}
	f := unmapped(t, glyphs...)
	text, _ := showAll(f, len(glyphs))
	assert.Equal(t, strings.Repeat(unknownText, len(glyphs)), text)
	_, compared := f.decoder.shapeCache.Stats()
	assert.Less(t, compared, len(glyphs)/10)
}

func TestSpaces(t *testing.T) {
	text, classes := showAll(unmapped(t, glyphsIn(t, goregular.TTF, "a b")...), 3)
	assert.Equal(t, "a b", text)
	assert.Zero(t, classes)
	_, classes = showAll(unmapped(t, glyphsIn(t, goregular.TTF, "   ")...), 3)
	assert.Equal(t, Unknown, classes, "a font of blanks")
}
