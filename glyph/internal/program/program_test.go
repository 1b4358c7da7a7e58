package program

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
)

type tableSet = map[string]string

var programs = []struct {
	name, data string
	glyphs     map[int]string
	codes      map[byte]string
}{
	{
		name: "ideograph before radical, letter before private use",
		data: programtest.SFNT(tableSet{"cmap": programtest.Cmap(3, 1, map[int]int{
			'A': 1, 'B': 2, '⾼': 3, '高': 3, 0xF001: 4, 'ﬁ': 4, '\t': 5, ' ': 5, '\u00A0': 5,
		})}),
		glyphs: map[int]string{0: "", 1: "A", 2: "B", 3: "高", 4: "ﬁ", 5: " ", 6: ""},
	},
	{
		name:   "beyond the basic plane",
		data:   programtest.SFNT(tableSet{"cmap": programtest.Cmap(3, 10, map[int]int{'𠮷': 300})}),
		glyphs: map[int]string{300: "𠮷"},
	},
	{
		name:   "symbol cmap and post",
		data:   programtest.SFNT(tableSet{"cmap": programtest.Cmap(3, 0, map[int]int{0xF021: 1, 0xF022: 2}), "post": programtest.Post("f_l", "glyph2")}),
		glyphs: map[int]string{1: "fl"},
		codes:  map[byte]string{0x21: "fl", 0x22: "", 0x23: ""},
	},
	{
		name:  "Type 1",
		data:  programtest.Type1(map[int]string{0: "minus", 12: "fi", 255: "alpha"}),
		codes: map[byte]string{0: "−", 12: "ﬁ", 255: "α", 'A': ""},
	},
	{name: "Type 1 in octal, close set", data: "/Encoding 256 array dup 8#101/B put\rdup 66/C put def", codes: map[byte]string{'A': "B", 'B': "C"}},
	{name: "Type 1 standard", data: "%!\n/Encoding StandardEncoding def", codes: map[byte]string{'\'': "’"}},
	{
		name:   "CFF codes",
		data:   programtest.CFF([]int{34, 391}, "\x00\x02\x07\x09", "alpha"),
		glyphs: map[int]string{1: "A", 2: "α"},
		codes:  map[byte]string{7: "A", 9: "α", 'A': ""},
	},
	{
		name:  "CFF ranges and supplement",
		data:  programtest.CFF([]int{34, 35}, "\x81\x01\x07\x01"+"\x01\x63\x00\x23"),
		codes: map[byte]string{7: "A", 8: "B", 0x63: "B"},
	},
	{name: "CFF standard", data: programtest.CFF([]int{34}, ""), codes: map[byte]string{'A': "A"}},
	{name: "empty", glyphs: map[int]string{1: ""}, codes: map[byte]string{'A': ""}},
}

func TestParse(t *testing.T) {
	for _, tt := range programs {
		t.Run(tt.name, func(t *testing.T) {
			p := Parse([]byte(tt.data))
			for glyph, want := range tt.glyphs {
				assert.Equal(t, want, p.GlyphText(glyph), "glyph %d", glyph)
			}
			for code, want := range tt.codes {
				assert.Equal(t, want, p.CodeText(code), "code %d", code)
			}
		})
	}
}

const cffTag = "CFF "

var cidKeyed = programtest.SFNT(tableSet{cffTag: programtest.CIDKeyedCFF(900, 70), "cmap": programtest.Cmap(0, 3, map[int]int{'x': 2})})

func TestCIDsGoThroughTheCharset(t *testing.T) {
	p := Parse([]byte(cidKeyed))
	assert.Equal(t, "x", p.GlyphText(p.GlyphOfCID(70)))
	assert.Empty(t, p.GlyphText(p.GlyphOfCID(2)))
}

func FuzzParse(f *testing.F) {
	for _, tt := range programs {
		f.Add([]byte(tt.data))
	}
	f.Add([]byte(cidKeyed))
	f.Fuzz(func(t *testing.T, data []byte) {
		p := Parse(data)
		for code := range 256 {
			require.True(t, utf8.ValidString(p.CodeText(byte(code))+p.GlyphText(p.GlyphOfCID(code))))
		}
	})
}
