package pdfobj

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// DecodeText converts a text string or text stream (ISO 32000-2 §7.9.2.2) to valid UTF-8. A byte
// order mark announces UTF-16 or UTF-8; all else is PDFDocEncoding. Language escapes and trailing
// NULs are dropped. Other control characters are kept.
func DecodeText(b []byte) string {
	switch {
	case hasPrefixAt(b, 0, "\xfe\xff"), hasPrefixAt(b, 0, "\xff\xfe"):
		b, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(b) // bad units become U+FFFD
	case hasPrefixAt(b, 0, "\xef\xbb\xbf"):
		b = bytes.ToValidUTF8(b[3:], []byte("\ufffd"))
	default:
		text := make([]byte, 0, len(b))
		for _, c := range b {
			text = utf8.AppendRune(text, pdfDocRune(c))
		}
		b = text
	}
	return strings.TrimRight(dropLanguageEscapes(b), "\x00")
}

// dropLanguageEscapes removes each language code that stands between two escape characters.
func dropLanguageEscapes(b []byte) string {
	const escape, maxCode = "\x1b", 6 // four ASCII bytes, which read as UTF-16 are two characters
	var text strings.Builder
	for {
		before, rest, _ := bytes.Cut(b, []byte(escape))
		text.Write(before)
		if len(rest) == 0 {
			return text.String()
		}
		b = rest
		if code, after, ok := bytes.Cut(rest, []byte(escape)); ok && len(code) <= maxCode {
			b = after
		}
	}
}

// Where PDFDocEncoding differs from Latin-1 (ISO 32000-2 Annex D.3).
var (
	pdfDocFrom18 = [...]rune{'˘', 'ˇ', 'ˆ', '˙', '˝', '˛', '˚', '˜'}
	pdfDocFrom80 = [...]rune{
		'•', '†', '‡', '…', '—', '–', 'ƒ', '⁄', '‹', '›', '−', '‰', '„', '“', '”', '‘',
		'’', '‚', '™', 'ﬁ', 'ﬂ', 'Ł', 'Œ', 'Š', 'Ÿ', 'Ž', 'ı', 'ł', 'œ', 'š', 'ž', utf8.RuneError, '€',
	}
)

func pdfDocRune(c byte) rune {
	if i := int(c - 0x18); i < len(pdfDocFrom18) {
		return pdfDocFrom18[i]
	}
	if i := int(c - 0x80); i < len(pdfDocFrom80) {
		return pdfDocFrom80[i]
	}
	return rune(c)
}
