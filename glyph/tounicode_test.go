package glyph

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestToUnicodeWithoutBaseFontMappings(t *testing.T) {
	identity := composite("/Identity-H", "Identity", "/Subtype/CIDFontType2") + "/ToUnicode $1"
	japanese := composite("/Identity-H", "Japan1", "/Subtype/CIDFontType0") + "/ToUnicode $1"
	const hiragana = "\x03\x4b\x03\x4d"
	for name, c := range map[string]struct{ font, cmap, codes, want string }{
		"cidrange":       {identity, "1 begincidrange <0001><0003> 97 endcidrange", "\x00\x01\x00\x03", "ac"},
		"cidchar":        {identity, "1 begincidchar <0001> 128512 endcidchar", "\x00\x01", "😀"},
		"bfchar first":   {identity, bfchar("<0001><0078>") + " 1 begincidrange <0001><0003> 97 endcidrange", "\x00\x01\x00\x02", "xb"},
		"an identity":    {japanese, "1 begincidrange <0000><FFFF> 0 endcidrange", hiragana, "あい"},
		"the encoding":   {composite("$1", "Japan1", "") + "/ToUnicode $1", "1 begincidrange <0001><0003> 843 endcidrange", "\x00\x01", "あ"},
		"usecmap":        {identity, "/Adobe-Japan1-UCS2 usecmap", hiragana, "あい"},
		"usecmap, added": {identity, "/Adobe-Japan1-UCS2 usecmap " + bfchar("<034D><0078>"), hiragana, "あx"},
		"a name":         {composite("/Identity-H", "Identity", "") + "/ToUnicode/Adobe-Japan1-UCS2", "", hiragana, "あい"},
	} {
		text, _, classes := show(load(t, c.font, c.cmap), c.codes)
		assert.Equal(t, c.want, text, name)
		assert.Zero(t, classes&(Unknown|Doubtful), name)
	}
}
