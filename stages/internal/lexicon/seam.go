package lexicon

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// A Seam says what a line end stands for.
type Seam uint8

// The seams. Those from Hyphen on are open: the lexicon settles them.
const (
	Space      Seam = iota
	Closed          // nothing
	Hyphen          // a hyphen that may belong to the word
	SoftHyphen      // one that the file says does not
	CodeHyphen      // one in code, where words are seldom divided
	Korean          // a space, unless the line was broken inside a word
)

// Spaced reports whether the seam is written as a space until it is settled.
func (s Seam) Spaced() bool { return s == Space || s == Korean }

// Open reports whether the seam is still to be settled.
func (s Seam) Open() bool { return s >= Hyphen }

// SeamBetween returns the seam between the text before a line end and the text after it. code says
// whether both sides are monospaced.
func SeamBetween(before, after []byte, code bool) Seam {
	last, size := utf8.DecodeLastRune(before)
	previous, next := script.Last(before[:len(before)-size]), script.First(after)
	attached := previous != ' ' && previous != utf8.RuneError
	switch {
	case last == '-' || last == '‐':
		switch {
		case !attached && !(code && isLetter(next)):
			return Space
		case !isLetter(previous) || !isLetter(next):
			return Closed
		case code:
			return CodeHyphen
		}
		return Hyphen
	case last < utf8.RuneSelf && next < utf8.RuneSelf:
	case script.IsHangul(next) && (script.IsHangul(last) || isLetter(last) || unicode.IsDigit(last) || last == ')'):
		return Korean
	case script.IsHangul(next) || script.IsHangul(last):
		return Space
	case script.BreaksAnywhere(last) || script.BreaksAnywhere(next):
		return Closed
	case last == '—' && attached, last == '–' && attached, next == '—' && !bytes.HasPrefix(after, []byte("— ")):
		return Closed
	case last == '…' && next == '…':
		return Closed
	}
	if attached && breaksAddress(before, last, next, code) {
		return Closed
	}
	return Space
}

// breaksAddress reports whether a line ends inside a URL, a path or an identifier.
func breaksAddress(before []byte, last, next rune, code bool) bool {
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
		return code || !address && word[0] != '/' && isLetter(next) || address && !unicode.IsUpper(next) && next != '('
	case '_':
		return isLetter(next) || unicode.IsDigit(next)
	case '.':
		return address && (unicode.IsLower(next) || unicode.IsDigit(next))
	case ':':
		return next == '/' && (bytes.HasSuffix(word, []byte("http:")) || bytes.HasSuffix(word, []byte("https:")))
	}
	return address
}

// A Verdict says what to do with the character that an open seam was written as.
type Verdict uint8

// The verdicts.
const (
	Keep     Verdict = iota
	Remove           // "unfortu-nately"
	AddSpace         // "pre- and post-war"
)

// Observe counts what the words around an open seam show, so that seams whose words are not seen
// elsewhere can be settled like most. before ends short of the hyphen or space, and after starts past it.
func (l *Lexicon) Observe(seam Seam, before, after []byte) {
	left, right := lastWord(before, false), firstWord(after, false)
	joined := l.uses(left, right) > 0
	switch {
	case seam == Korean && joined:
		l.unspaced++
	case seam == Korean:
		if l.uses(left) > 0 && l.uses(right) > 0 {
			l.spaced++
		}
	case l.uses(left, hyphen, right) > 0 || !joined && l.uses(left) > 0 && l.uses(right) > 0:
		l.kept++
	case joined:
		l.healed++
	}
}

var hyphen = []byte{'-'}

// Settle decides an open seam, given the same text as Observe.
func (l *Lexicon) Settle(seam Seam, before, after []byte) Verdict {
	left, right := lastWord(before, false), firstWord(after, false)
	if seam == Korean {
		return l.settleKorean(left, right)
	}
	wholeLeft, wholeRight := lastWord(before, true), firstWord(after, true)
	inCompound := len(wholeLeft) > len(left) || len(wholeRight) > len(right)
	joined, hyphenated := l.uses(wholeLeft, wholeRight), l.uses(wholeLeft, hyphen, wholeRight)
	if joined == hyphenated && inCompound {
		joined, hyphenated = l.uses(left, right), l.uses(left, hyphen, right)
	}
	switch {
	case hyphenated > joined:
		return Keep
	case joined > 0:
		return Remove
	case isConjunction(right) && len(after) > len(right) && after[len(right)] == ' ' &&
		(l.uses(left) > 0 || l.upperCompounds > l.lowerCompounds || string(right) == "and"):
		return AddSpace
	case seam == SoftHyphen:
		return Remove
	}
	if l.looksCompound(seam, left, right, inCompound) {
		return Keep
	}
	return Remove
}

// looksCompound decides a hyphen between two parts that the document never shows together.
func (l *Lexicon) looksCompound(seam Seam, left, right []byte, inCompound bool) bool {
	endsUpper, startsUpper := unicode.IsUpper(script.Last(left)), unicode.IsUpper(script.First(right))
	// Words are divided only between letters of one case, and never one letter from an end.
	if endsUpper != startsUpper || utf8.RuneCount(left) < 2 || utf8.RuneCount(right) < 2 {
		return true
	}
	// Some documents never divide a word.
	if l.kept >= 2 && l.kept > 4*l.healed {
		return true
	}
	leftIsWord, rightIsWord := l.uses(left) > 0, l.uses(right) > 0
	opens, closes := l.uses(left, hyphen) > 0, l.uses(hyphen, right) > 0
	switch {
	case seam == CodeHyphen:
		return l.healed == 0 || leftIsWord || rightIsWord || opens || closes
	case l.upperCompounds > l.lowerCompounds && !inCompound:
		return false // where compounds are written as one word, or go on with a capital
	case inCompound:
		return (leftIsWord || opens) && (rightIsWord || closes) || l.healed == 0
	case utf8.RuneCount(left) <= 3 || utf8.RuneCount(right) <= 3:
		return opens && (closes || rightIsWord && utf8.RuneCount(left) == 3) || leftIsWord && closes && utf8.RuneCount(left) > 3 && l.healed < l.kept
	}
	return (leftIsWord || opens) && (rightIsWord || closes) || closes && l.uses(hyphen, right) > 1
}

func isConjunction(word []byte) bool {
	switch string(word) {
	case "and", "or", "und", "oder", "bzw", "sowie", "och", "eller", "og", "ja", "и", "или":
		return true
	}
	return false
}

// settleKorean decides whether a line was broken at a space. Some typesetters break only there, and
// others between any two syllables.
func (l *Lexicon) settleKorean(left, right []byte) Verdict {
	if 8*l.unspaced <= l.spaced || l.unspaced < 2 {
		return Keep
	}
	joined, leftUses, rightUses := l.uses(left, right), l.uses(left), l.uses(right)
	switch {
	case joined > 0 && joined >= min(leftUses, rightUses):
		return Remove
	case leftUses > 0 && rightUses > 0:
		return Keep
	}
	return Remove
}
