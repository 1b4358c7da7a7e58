package glyph

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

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
	corners := []float32{0, 0, 100, 6, 0, 64, 30, 70, 45, 85, 60, 95, 70, 64, 100, 70, 20, -25, 45, -15, 0, 18, 100, 22}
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

func TestSignsThatCombine(t *testing.T) {
	arrow := glyphsIn(t, goregular.TTF, "→")[0].Transformed(outline.Scale(0.6, 0.6).Then(outline.Shift(0, 0.45)))
	text, _ := showAll(unmapped(t, arrow), 1)
	assert.Equal(t, "\u20D7", text)
	slash := glyphsIn(t, goregular.TTF, "/")[0]
	slash.Advance = 0
	text, _ = showAll(unmapped(t, slash), 1)
	assert.Equal(t, "\u0338", text)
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

func TestHyphenOfATypewriterFace(t *testing.T) {
	const want = "abdefghknr+=-"
	text, _ := showAll(unmapped(t, glyphsIn(t, gomono.TTF, strings.ReplaceAll(want, "-", "−"))...), len(want))
	assert.Equal(t, want, text)
}

func TestStrangeGlyphsStayUnknown(t *testing.T) {
	text, classes := showAll(unmapped(t, comb(5)), 1)
	assert.Equal(t, unknownText, text)
	assert.Equal(t, Unknown, classes)

	text, _ = showAll(unmapped(t, comb(4), comb(5), comb(6), glyphsIn(t, goregular.TTF, "n")[0]), 4)
	assert.Equal(t, strings.Repeat(unknownText, 4), text, "a letter of another script that looks like n")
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
