package lexicon

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// No URL or path is longer than this many bytes.
	longestAddress = 192
	// addressMarks are the characters at which typesetters break an address.
	addressMarks = "/._:=?&#%~@+"
	// closers may follow an address in a sentence.
	closers = `.,;:)]>"'`
)

// InURL reports whether a line break between two texts falls inside a URL, a DOI or an e-mail address.
func InURL(before, after []byte) bool {
	head := lastToken(before)
	if len(head) > longestAddress || !slices.ContainsFunc(head, isAddressSign) && script.First(after) != ':' {
		return false
	}
	tail := firstToken(after)
	if len(head) == 0 || !bytes.ContainsFunc(tail, isAlphanumeric) {
		return false
	}
	if at := bytes.IndexByte(head, '@'); at > 0 && !isURL(head) {
		return hasSuffix(head, "@", ".") && unicode.IsLower(script.First(tail))
	}
	return breaksOpening(head, tail) || isURL(head) && continuesURL(head, tail)
}

// isAddressSign reports whether c is one of the characters without which there is no address.
func isAddressSign(c byte) bool { return c == '.' || c == '/' || c == ':' || c == '@' }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// endsToken reports whether r is no part of an address. Some typesetters give theirs typographic hyphens.
func endsToken(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf && r != '‐' && r != '‑' }

// lastToken and firstToken return what could be part of an address at either end of a text.
func lastToken(text []byte) []byte {
	start := len(text)
	for start > 0 {
		if isASCIILetter(text[start-1]) {
			start--
			continue
		}
		r, size := utf8.DecodeLastRune(text[:start])
		if endsToken(r) {
			break
		}
		start -= size
	}
	return text[start:]
}

func firstToken(text []byte) []byte {
	if end := bytes.IndexFunc(text, endsToken); end >= 0 {
		return text[:end]
	}
	return text
}

func hasSuffix(text []byte, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(s string) bool { return bytes.HasSuffix(text, []byte(s)) })
}

func contains(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(s string) bool { return bytes.Contains(text, []byte(s)) })
}

// breaksOpening reports whether the break falls before an address has shown itself to be one.
func breaksOpening(head, tail []byte) bool {
	switch {
	case hasSuffix(head, "http:", "https:", "ftp:"):
		return tail[0] == '/'
	case hasSuffix(head, "http:/", "https:/", "://", "www."):
		return true
	case hasSuffix(head, "http", "https"):
		return bytes.HasPrefix(tail, []byte("://"))
	}
	return hasSuffix(head, "10.") && startsWithRegistrant(tail)
}

// startsWithRegistrant reports whether text starts as a DOI goes on after "10.".
func startsWithRegistrant(text []byte) bool {
	const minDigits = 4
	rest := bytes.TrimLeftFunc(text, unicode.IsDigit)
	return len(text)-len(rest) >= minDigits && bytes.HasPrefix(rest, []byte("/"))
}

func hasDOI(token []byte) bool {
	_, rest, _ := bytes.Cut(token, []byte("10."))
	return startsWithRegistrant(rest)
}

func isURL(token []byte) bool {
	return contains(token, "://", "www.", ".org/", ".com/", ".edu/", ".gov/", ".net/") || hasDOI(token)
}

// continuesURL reports whether the token after a line break is the rest of the address before it.
func continuesURL(head, tail []byte) bool {
	last, word := head[len(head)-1], bytes.TrimRight(tail, closers)
	closed := strings.IndexByte(`,;)]>"`, last) >= 0 || hasSuffix(head, ").", "].", ">.")
	switch {
	case last == '=':
		return true
	case closed, len(word) == 0, tail[0] == '(', tail[0] == '[', contains(tail, "://", "www.", "doi:", "@"):
		return false
	case looksLikeAddress(word):
		// An address may be broken anywhere, but a sentence after it may open with "Node.js".
		return last != '.' || !unicode.IsUpper(rune(tail[0])) || hasDOI(head) || contains(word, "/", "_")
	case last == '.':
		return continuesAfterDot(head, word)
	case last == '/':
		return !opensPhrase(word)
	}
	return strings.IndexByte(addressMarks, last) >= 0 && last != ':'
}

// looksLikeAddress reports whether a word has one of the marks of an address, where prose would not.
func looksLikeAddress(word []byte) bool {
	if isListed(word, " and/or e.g i.e ") {
		return false
	}
	return bytes.ContainsAny(word[:len(word)-1], "/._=?&#%~") || hasSuffix(word, "/")
}

// continuesAfterDot decides a dot that may also end the sentence.
func continuesAfterDot(head, word []byte) bool {
	const yearDigits = 4
	if unicode.IsDigit(rune(word[0])) {
		complete := hasSuffix(head, "/.", ".html.", ".htm.", ".pdf.", ".org.", ".com.")
		return !complete || len(word) > yearDigits
	}
	return unicode.IsLower(rune(word[0])) || hasDOI(head) && bytes.ContainsFunc(word, unicode.IsDigit) && !contains(word, ":")
}

// opensPhrase reports whether a word is more likely to follow an address than to be its last part.
func opensPhrase(word []byte) bool {
	if unicode.IsUpper(rune(word[0])) {
		return len(bytes.TrimLeftFunc(word[1:], unicode.IsLower)) == 0 || hasSuffix(word, "PMID", "DOI")
	}
	return isListed(word, " a accessed and are as at but by can for from has if in is of on or that the to under was where which will with ")
}

// inPath reports whether the break is inside a path, an identifier, or a pair such as "and/or".
func (t *breakText) inPath() bool {
	if t.last == '_' {
		return isLetter(t.next) || unicode.IsDigit(t.next)
	}
	if t.last != '/' {
		return false
	}
	word := t.before[bytes.LastIndexByte(t.before, ' ')+1:]
	switch {
	case len(word) > longestAddress:
		return false
	case t.code:
		return true
	case isURL(word):
		return false
	case word[0] == '/': // a directory's name may end there
		return isFileName(t.after)
	}
	return isLetter(t.next)
}

// isFileName reports whether text starts with a word that has an extension, or leads on to a path.
func isFileName(text []byte) bool {
	name := firstWord(text, true)
	rest := text[len(name):]
	return len(name) > 0 && (bytes.HasPrefix(rest, []byte("/")) || continuesFileName(rest))
}

// continuesFileName reports whether text starts with an underscore or an extension.
func continuesFileName(text []byte) bool {
	extension := len(text) > 1 && text[0] == '.' && isASCIILetter(text[1])
	return extension || script.First(text) == '_'
}
