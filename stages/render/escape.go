package render

import "strings"

// A place is a set of contexts, each with its own special characters.
type place uint8

const (
	inParagraph place = 1 << iota
	inHeading
	inCell
	inLink
	inHTML // and XML
	amongNotes
	amongReadings
	amongMath

	amongNotations = amongNotes | amongReadings
	inMarkdown     = inParagraph | inHeading | inCell
)

// special says for each byte where it may need escaping.
var special = [256]place{
	'\t': inMarkdown | inHTML, '\n': inMarkdown | inHTML, '&': inMarkdown | inHTML, '<': inMarkdown | inHTML | amongNotes,
	'\\': inMarkdown, '`': inMarkdown, '*': inMarkdown, '_': inMarkdown, '~': inMarkdown, '$': inMarkdown,
	'[': inMarkdown, ']': inMarkdown, ':': inMarkdown, '.': inMarkdown, '@': inMarkdown,
	'#': inHeading, '|': inCell, '^': inLink, '>': inHTML,
	0xE3: amongReadings, 0xEF: amongReadings, // the first bytes of 《 and 》, and of ｜ and ［
}

// appendEscaped appends text[from:to] so that it reads back as that text, and in Markdown or HTML on one
// line. The rest of text is its context.
func appendEscaped(dst []byte, text string, from, to int, where place) []byte {
	if where&inHTML != 0 {
		where &= inHTML | amongNotations
	}
	markup := where &^ amongNotations
	part, done := text[:to], from
	for i := from; i < len(part); i++ {
		c := part[i]
		if special[c]&where == 0 {
			continue
		}
		escape, size := notationEscape(text[i:], where)
		switch {
		case size > 0:
		case special[c]&markup == 0:
			continue
		case c == '\n' && markup&inParagraph != 0:
			escape, size = "<br>", 1
		case c < ' ':
			escape, size = " ", 1
		case markup == inHTML:
			escape, size = entity(c), 1
		case isSyntax(text, i, from, to, markup):
			dst, done = append(append(dst, part[done:i]...), '\\'), i
			continue
		default:
			continue
		}
		dst, done = append(append(dst, part[done:i]...), escape...), i+size
	}
	return append(dst, part[done:]...)
}

func entity(c byte) string {
	switch c {
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	}
	return "&amp;"
}

// maxEntity is the length of the longest name of an HTML entity, with some to spare.
const maxEntity = 40

// isSyntax reports whether the special byte at text[i] could be read as markup. It spares the common
// harmless cases a backslash. Markup may be put at from and to.
func isSyntax(text string, i, from, to int, where place) bool {
	after := text[i+1:]
	switch text[i] {
	case '_':
		return i == from || i+1 == to || !isAlphanumeric(text[i-1]) || !isAlphanumeric(after[0])
	case '<':
		return i+1 == to || after[0] != ' '
	case '&':
		return startsEntity(after)
	case '$': // GitHub sets mathematics between two; each search ends at the next one
		return where&amongMath != 0 || strings.Contains(after, "$")
	case '@': // some parsers take markup in the word before it as part of a mail address
		return from > 0 && i-from < maxAddress && !strings.Contains(text[from-1:i], " ")
	case ':':
		return strings.HasPrefix(after, "//") && !plainAddress(text, i, to, where)
	case '.':
		return strings.HasSuffix(text[:i], "www") && !plainAddress(text, i, to, where)
	}
	return true
}

// startsEntity reports whether what follows an ampersand looks like the rest of a character reference.
func startsEntity(after string) bool {
	for i := range min(len(after), maxEntity) {
		if c := after[i]; !isAlphanumeric(c) && c != '#' {
			return c == ';'
		}
	}
	return false
}

// maxAddress bounds the look-ahead in a word that is full of addresses.
const maxAddress = 512

// plainAddress reports whether a web address runs from text[i] to a space with no escape or markup
// in it. GitHub links a bare address up to the next space, and would show those as they are written.
func plainAddress(text string, i, to int, where place) bool {
	for j := i + 1; j < min(to, i+maxAddress); j++ {
		switch c := text[j]; {
		case c == ' ':
			return true
		case c != ':' && c != '.' && special[c]&where != 0 && isSyntax(text, j, i, to, where):
			return false
		}
	}
	return to == len(text) && to <= i+maxAddress
}

func isSpace(c byte) bool        { return c <= ' ' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// safeLink reports whether following a link can do no more than open a page or a message.
func safeLink(target string) bool {
	scheme, _, found := strings.Cut(target, ":")
	if !found {
		return false
	}
	for _, safe := range [...]string{"https", "http", "mailto", "ftp", "tel"} {
		if len(scheme) == len(safe) && strings.EqualFold(scheme, safe) {
			return true
		}
	}
	return false
}

const hexDigits = "0123456789ABCDEF"

// appendTarget appends a URI so that it is safe both in parentheses and in a quoted attribute.
func appendTarget(dst []byte, uri string) []byte {
	for i := range len(uri) {
		switch c := uri[i]; {
		case c == '&' && startsEntity(uri[i+1:]):
			dst = append(dst, "&amp;"...)
		case isAlphanumeric(c) || strings.IndexByte("/.:-_?=&#%+,;@~!$*'", c) >= 0:
			dst = append(dst, c)
		default:
			dst = append(dst, '%', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return dst
}
