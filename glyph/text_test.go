package glyph

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		"oﬃce ﬂuid":                              "office fluid",
		"⾼⻑︑﹁":                                   "高長、「",
		"\uFEFB\uFE91\uFE70\uFB30":               "لاب\u064Bא\u05BC",
		"a\tb\r\n\u00A0\u3000\xff":               "a b   \u3000\uFFFD",
		"\x00\x1b\u0085\u202E\u200B\uFEFF\uFFFE": "",
		"x²①\uFA19葛\U000E0100Ａ\u00AD\u200D":      "x²①\uFA19葛\U000E0100Ａ\u00AD\u200D",
	} {
		assert.Equal(t, want, Clean(in))
	}
}

func TestClassOf(t *testing.T) {
	for want, chars := range map[Class]string{
		0: "a1é—ก", Space: " \u2003", Space | Wide: "\u3000", Accent: "´`\u0301\u0E34", RightToLeft: "אب",
		RightToLeft | Accent: "\u05BC", Wide: "あ漢한Ａｱ𠮷。", Unknown: "\uFFFD",
	} {
		for _, r := range chars {
			assert.Equal(t, want, ClassOf(r), "%U", r)
		}
	}
}

func TestCombiningForm(t *testing.T) {
	for r, want := range map[rune]rune{'´': 0x0301, '^': 0x0302, '゛': 0x3099, 0x0308: 0x0308, 'a': 0} {
		assert.Equal(t, want, CombiningForm(r))
	}
}

func TestMirror(t *testing.T) {
	for r, want := range map[rune]rune{'(': ')', '>': '<', '«': '»', '」': '「', 'a': 'a', ' ': ' '} {
		assert.Equal(t, want, Mirror(r))
	}
}
