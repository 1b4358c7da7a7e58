package lexicon

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// A LineBreak says what a line end stands for.
type LineBreak uint8

// The seams. Those from Hyphen on are open: the lexicon settles them.
const (
	Space      LineBreak = iota
	Closed               // nothing
	Hyphen               // a hyphen that may belong to the word
	SoftHyphen           // one that the file says does not
	CodeHyphen           // one in code, where words are seldom divided
	Korean               // a space, unless the line was broken inside a word
)

// Spaced reports whether the seam is written as a space until it is settled.
func (s LineBreak) Spaced() bool { return s == Space || s == Korean }

// Undecided reports whether the seam is still to be settled.
func (s LineBreak) Undecided() bool { return s >= Hyphen }

// BreakBetween returns the seam between the text before a line end and the text after it. code says
// whether both sides are monospaced.
func BreakBetween(before, after []byte, code bool) LineBreak {
	last, size := utf8.DecodeLastRune(before)
	previous, next := script.Last(before[:len(before)-size]), script.First(after)
	attached := previous != ' ' && previous != utf8.RuneError
	switch {
	case last == '-' || last == '‐':
		switch {
		case !attached && (!code || !isLetter(next)):
			return Space
		case !isLetter(previous) || !isLetter(next):
			return Closed
		case code:
			return CodeHyphen
		}
		return Hyphen
	case last == '(' || last == '[':
		return Closed
	case last == '/' && !attached && bytes.HasPrefix(after[len(firstWord(after, true)):], []byte("/")):
		return Closed // the root of a path
	case last < utf8.RuneSelf && next < utf8.RuneSelf:
	case script.IsHangul(next) && takesEnding(last):
		return Korean
	case script.IsHangul(last) && next == '(', last == '/' && attached && script.IsHangul(next):
		return Closed // Korean sets these against its words
	case script.IsHangul(next) || script.IsHangul(last):
		return Space
	case script.BreaksAnywhere(last) || script.BreaksAnywhere(next):
		return Closed
	case last == '—' && attached, last == '–' && attached, next == '—' && !bytes.HasPrefix(after, []byte("— ")):
		return Closed
	case last == next && (last == '…' || last == '―'):
		return Closed
	}
	if attached && breaksAddress(before, last, after, code) {
		return Closed
	}
	return Space
}

// breaksAddress reports whether a line ends inside a URL, a path or an identifier.
func breaksAddress(before []byte, last rune, after []byte, code bool) bool {
	next := script.First(after)
	if !strings.ContainsRune("/._:=?&#", last) && next != '/' && next != '.' {
		return false
	}
	word := before[bytes.LastIndexByte(before, ' ')+1:]
	if len(word) > 2*longestWord {
		return false
	}
	address := bytes.Contains(word, []byte("://")) || bytes.HasPrefix(word, []byte("www."))
	switch last {
	case '/':
		switch {
		case code:
			return true
		case address:
			return !unicode.IsUpper(next) && next != '('
		case word[0] == '/': // a directory's name may end there
			return isFileName(after)
		}
		return isLetter(next)
	case '_':
		return isLetter(next) || unicode.IsDigit(next)
	case '.':
		return address && bytes.HasSuffix(word, []byte("www.")) || address && (unicode.IsLower(next) || unicode.IsDigit(next))
	case ':':
		return next == '/' && (bytes.HasSuffix(word, []byte("http:")) || bytes.HasSuffix(word, []byte("https:")))
	}
	return address
}

// isFileName reports whether text starts with a word that has an extension, or leads on to a path.
func isFileName(text []byte) bool {
	rest := text[len(firstWord(text, true)):]
	if len(rest) == len(text) || len(rest) == 0 {
		return false
	}
	return rest[0] == '/' || rest[0] == '_' || rest[0] == '.' && len(rest) > 1 && isASCIILetter(rest[1])
}
