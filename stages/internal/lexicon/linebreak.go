package lexicon

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// A LineBreak says what the break between two lines stands for.
type LineBreak uint8

// The kinds of line break. Those from Hyphen on are undecided until [Lexicon.Resolve] sees them.
const (
	Space      LineBreak = iota
	Closed               // nothing
	Hyphen               // a hyphen that may belong to the word
	SoftHyphen           // one that the file says does not
	CodeHyphen           // one in code, where words are seldom divided
	Korean               // a space, unless the line was broken inside a word
)

// Spaced reports whether the break is written as a space, at least until it is resolved.
func (b LineBreak) Spaced() bool { return b == Space || b == Korean }

// Undecided reports whether the break is still to be resolved.
func (b LineBreak) Undecided() bool { return b >= Hyphen }

// A breakText is the text around a line break.
type breakText struct {
	before, after []byte
	// previous and last end the text before the break, and next starts the text after it.
	previous, last, next rune
	code                 bool
}

// attached reports whether the last character is set against the one before it.
func (t *breakText) attached() bool { return t.previous != ' ' && t.previous != utf8.RuneError }

// BreakBetween classifies the line break between two texts by their characters alone. code says whether
// both sides are monospaced.
func BreakBetween(before, after []byte, code bool) LineBreak {
	last, size := utf8.DecodeLastRune(before)
	t := breakText{before, after, script.Last(before[:len(before)-size]), last, script.First(after), code}
	switch {
	case last == '-', last == '‐':
		return t.atHyphen()
	case last == '(', last == '[', t.atPathRoot():
		return Closed
	case max(last, t.next) < utf8.RuneSelf: // the cases below need no look
	case script.IsHangul(last), script.IsHangul(t.next):
		return t.inKorean()
	case script.BreaksAnywhere(last), script.BreaksAnywhere(t.next), t.atClosedDash():
		return Closed
	}
	if t.attached() && t.inPath() || InURL(before, after) {
		return Closed
	}
	return Space
}

func (t *breakText) atHyphen() LineBreak {
	switch {
	case !t.attached() && (!t.code || !isLetter(t.next)): // a dash, unless it starts an option in code
		return Space
	case !isLetter(t.previous) || !isLetter(t.next):
		return Closed
	case t.code:
		return CodeHyphen
	}
	return Hyphen
}

// atPathRoot reports whether the break follows the first slash of a path.
func (t *breakText) atPathRoot() bool {
	return t.last == '/' && !t.attached() && bytes.HasPrefix(t.after[len(firstWord(t.after, true)):], []byte("/"))
}

// inKorean classifies a break with Hangul on either side. Korean sets brackets and slashes against its words.
func (t *breakText) inKorean() LineBreak {
	switch {
	case script.IsHangul(t.next) && takesEnding(t.last):
		return Korean
	case t.next == '(', t.last == '/' && t.attached():
		return Closed
	}
	return Space
}

// atClosedDash reports whether the break is next to a dash that is set without spaces, or inside a
// doubled dash or ellipsis.
func (t *breakText) atClosedDash() bool {
	switch {
	case strings.ContainsRune("—–", t.last) && t.attached():
		return true
	case t.next == '—':
		return !bytes.HasPrefix(t.after, []byte("— "))
	}
	return t.last == t.next && strings.ContainsRune("…―", t.last)
}
