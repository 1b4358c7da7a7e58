package glyph

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A symbolFont is a font known by name to hold symbols, whatever encoding a file claims for it.
// The methods take nil for any other font.
type symbolFont struct {
	encoding *charset.Encoding // nil if all that is known is that it has no Latin letters
	metrics  *charset.Metrics  // nil unless it is one of the standard 14
	tex      bool              // its glyph names can be trusted, and it has letters too
}

var (
	symbol           = symbolFont{encoding: &charset.Symbol, metrics: &charset.SymbolMetrics}
	zapfDingbats     = symbolFont{encoding: &charset.ZapfDingbats, metrics: &charset.ZapfDingbatsMetrics}
	wingdings        = symbolFont{encoding: &charset.Wingdings}
	texMathItalic    = symbolFont{encoding: &charset.TeXMathItalic, tex: true}
	texMathSymbols   = symbolFont{encoding: &charset.TeXMathSymbols, tex: true}
	texMathExtension = symbolFont{encoding: &charset.TeXMathExtension, tex: true}
	otherSymbols     = symbolFont{}
	lineDrawing      = symbolFont{} // its glyphs are pieces of LaTeX's pictures, and no text
)

func symbolFontNamed(name fontName) *symbolFont {
	switch {
	case name.is("symbol", "symbolmt", "symbolps", "symbolstd", "symbolitalic", "symbolbold", "symbolregular", "symbolnormal"), name.hasPrefix("standardsym"):
		return &symbol
	case name.has("zapfdingbats"), name.is("dingbats", "d050000l", "monotypesorts"):
		return &zapfDingbats
	case name.hasPrefix("wingdings2", "wingdings3", "webdings", "marlett", "mtextra"), name.has("mathematicalpi", "mathpi", "europeanpi"):
		return &otherSymbols
	case name.hasPrefix("wingdings"):
		return &wingdings
	case name.hasPrefix("lcircle", "line10", "linew10", "xyatip", "xybtip", "xydash", "xycirc", "xyline", "xybsql", "xycmat", "xycmbt"):
		return &lineDrawing
	case name.hasPrefix("cmmi", "lmmathitalic"):
		return &texMathItalic
	case name.hasPrefix("cmsy", "cmbsy", "lmmathsymbols"):
		return &texMathSymbols
	case name.hasPrefix("cmex", "lmmathextension"):
		return &texMathExtension
	}
	return nil
}

// translate corrects a text that is only the symbol's code in disguise: moved to U+F000 as Windows
// does, or read as Latin-1.
func (s *symbolFont) translate(text string, code uint32) string {
	if s == nil || s.encoding == nil {
		return text
	}
	r := onlyRune(text)
	const windowsPage = 0xF0
	switch isLetter := 'a' <= r|0x20 && r|0x20 <= 'z'; {
	case r>>8 == windowsPage:
	case s.tex, r > 0xFF, r <= ' ', r == '\u00A0', slices.Contains(s.encoding[:], r):
		return text
	case !isLetter && uint32(r) != code && s == &symbol:
		return text // a fair substitute, such as the micro sign for mu
	}
	if own := s.encoding[byte(r)]; own != 0 {
		return string(own)
	}
	return text
}

// glyphCode returns the code of a glyph of the Symbol or Wingdings that comes with Windows, or 0.
// Word embeds their bullets by number, without a cmap. Of Wingdings it knows the usual bullets only.
func (s *symbolFont) glyphCode(glyph int) byte {
	const space, upperHalf, apple = 3, 98, 177
	switch {
	case s == &symbol && glyph >= space && glyph < upperHalf:
		return byte(glyph - space + ' ')
	case s == &symbol && glyph >= upperHalf && glyph < apple:
		return byte(glyph - upperHalf + 0xA1)
	case s == &wingdings:
		return map[int]byte{space: ' ', 57: 0xFC, 122: 'l', 131: 0xA7, 132: 'n', 137: 'q', 153: 'v', 190: 0xD8, 198: 0xE0}[glyph]
	}
	return 0
}

// class returns Doubtful for Latin text from a font that has none.
func (s *symbolFont) class(text string) Class {
	if s == &otherSymbols && doubtAll.covers(text) && !strings.ContainsAny(text, "+<=>±×÷°•") {
		return Doubtful
	}
	return 0
}
