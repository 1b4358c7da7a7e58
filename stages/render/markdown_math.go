package render

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
)

// isContained reports whether there is LaTeX, and it cannot end the mathematics that it stands in or start HTML.
// A user's stage may have written it.
func isContained(latex string) bool {
	for i := range len(latex) {
		switch c, rest := latex[i], latex[i+1:]; {
		case c < ' ', c == '`':
			return false
		case c == '$' && (!strings.HasSuffix(latex[:i], `{\`) || !strings.HasPrefix(rest, "}")):
			return false
		case c == '<' && rest != "" && (isAlphanumeric(rest[0]) && !isDigit(rest[0]) || strings.IndexByte("/!?", rest[0]) >= 0):
			return false
		}
	}
	return strings.TrimSpace(latex) != "" && !strings.HasSuffix(latex, `\`)
}

// appendDisplay appends a displayed formula with its number.
func appendDisplay(dst []byte, m *block.Math) []byte {
	dst = append(dst, "$$"...)
	dst = appendLaTeX(dst, len(dst), m.LaTeX, inParagraph)
	isPlain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(".-–′' ", r)
	}
	if number := strings.TrimSuffix(strings.TrimPrefix(m.Number, "("), ")"); number != "" && strings.TrimFunc(number, isPlain) == "" {
		dst = appendAll(dst, ` \tag{`, strings.ReplaceAll(number, "′", "'"), "}")
	}
	return append(dst, "$$"...)
}

// appendMath appends mathematics in a line that starts at an offset of dst. GitHub knows it only after a space or
// a parenthesis, and before what is no letter or digit.
func appendMath(dst []byte, opening int, latex, after string, where place) []byte {
	if last := lastByte(dst); len(dst) > opening && (!isBoundary(last) || last == '$') {
		dst = append(dst, ' ')
	}
	dst = append(appendLaTeX(append(dst, '$'), opening, strings.TrimSpace(latex), where), '$')
	if after != "" && isAlphanumeric(after[0]) {
		dst = append(dst, ' ')
	}
	return dst
}

// appendLaTeX appends LaTeX so that Markdown finds no link, emphasis or cell in it. Spaces mean nothing there.
func appendLaTeX(dst []byte, opening int, latex string, where place) []byte {
	const lookBack = 4096 // bytes, which bounds the work
	for i := range len(latex) {
		c, last := latex[i], lastByte(dst)
		switch {
		case where&inHTML != 0 && strings.IndexByte("<>&", c) >= 0:
			dst = append(dst, entity(c)...)
			continue
		case c == '|' && where&inCell != 0:
			dst = append(dst, `\vert{}`...)
			continue
		case c == '(' && last == ']':
			dst = append(dst, ' ')
		case c == '_' && last != '\\' && i+1 < len(latex) && isBoundary(latex[i+1]):
			if mayOpenEmphasis(dst[max(opening, len(dst)-lookBack):]) {
				dst = append(dst, ' ') // after which it cannot close that
			}
		}
		dst = append(dst, c)
	}
	return dst
}

// mayOpenEmphasis reports whether some Markdown has an underscore that is neither escaped nor inside a word.
func mayOpenEmphasis(text []byte) bool {
	for {
		at := bytes.LastIndexByte(text, '_')
		if at < 1 {
			return false
		}
		if text = text[:at]; isBoundary(text[at-1]) && text[at-1] != '\\' {
			return true
		}
	}
}
