package lexicon

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// A Verdict says what to do with the character that an open seam was written as.
type Verdict uint8

// The verdicts.
const (
	Keep     Verdict = iota
	Remove           // "unfortu-nately"
	AddSpace         // "pre- and post-war"
)

// A tally counts the seams that the document's words showed to be inside a word, and between two.
type tally struct{ inside, between int }

const (
	// Two parts shorter than this many bytes together may spell another word by chance.
	shortestSureWord = 7
	// A part of up to so many letters may be a word by chance.
	shortPart = 3
	// A typesetter that divides words does so at more than one line end in so many.
	rareHyphens = 30
	// So many seams of a kind show a habit, if they outnumber the others by clearMajority to one.
	leastHabit    = 2
	clearMajority = 4
)

var hyphen = []byte{'-'}

// A division is the words on both sides of an open seam.
type division struct {
	before, after []byte // all the text
	left, right   []byte // the letters next to the seam
	// inCompound is set if either of those has another hyphen at its far end.
	inCompound bool
	// How often the document has the parts as one word, and with a hyphen.
	joined, hyphenated int
}

func (l *Lexicon) divide(before, after []byte) division {
	d := division{before: before, after: after, left: lastWord(before, false), right: firstWord(after, false)}
	wholeLeft, wholeRight := lastWord(before, true), firstWord(after, true)
	d.inCompound = len(wholeLeft) > len(d.left) || len(wholeRight) > len(d.right)
	d.joined, d.hyphenated = l.uses(wholeLeft, wholeRight), l.uses(wholeLeft, hyphen, wholeRight)
	if d.joined == d.hyphenated && d.inCompound {
		d.joined, d.hyphenated = l.uses(d.left, d.right), l.uses(d.left, hyphen, d.right)
		if len(d.left)+len(d.right) < shortestSureWord {
			d.joined = 0 // "day-to-day" has nothing to do with "today"
		}
	}
	return d
}

// CountLineEnds counts the line ends within paragraphs, whatever their seams.
func (l *Lexicon) CountLineEnds(n int) { l.lineEnds += n }

// Observe counts what the words around an open seam show, so that seams whose words are not seen
// elsewhere can be settled like most. before ends short of the hyphen or space, and after starts past it.
func (l *Lexicon) Observe(seam LineBreak, before, after []byte) {
	switch seam {
	case Korean:
		l.observeKorean(before, after)
		return
	case SoftHyphen:
		l.softHyphens++
		return
	}
	l.hardHyphens++
	d, t := l.divide(before, after), &l.hyphens
	if d.inCompound {
		t = &l.compoundHyphens
	}
	switch {
	case d.joined > d.hyphenated:
		t.inside++
	case d.hyphenated > 0 || l.uses(d.left) > 0 && l.uses(d.right) > 0:
		t.between++
	}
}

// Resolve decides an open seam, given the same text as Observe.
func (l *Lexicon) Resolve(seam LineBreak, before, after []byte) Verdict {
	if seam == Korean {
		return l.settleKorean(before, after)
	}
	d := l.divide(before, after)
	switch {
	case d.hyphenated > d.joined:
		return Keep
	case d.joined > 0:
		return Remove
	case isConjunction(d.right) && bytes.HasPrefix(after[len(d.right):], []byte(" ")) &&
		(l.uses(d.left) > 0 || l.writesSolid() || string(d.right) == "and"):
		return AddSpace
	case seam != SoftHyphen && (d.cannotDivide() || l.looksCompound(seam, &d)):
		return Keep
	}
	return Remove
}

// writesSolid reports whether the document's language writes compounds as one word, as German does,
// keeping hyphens for parts that start with a capital.
func (l *Lexicon) writesSolid() bool { return l.upperCompounds > l.lowerCompounds }

// cannotDivide reports whether no typesetter would have divided a word here: next to a change of
// case, in an acronym, or one letter from its start.
func (d *division) cannotDivide() bool {
	endsUpper, startsUpper := unicode.IsUpper(script.Last(d.left)), unicode.IsUpper(script.First(d.right))
	if !endsUpper || !startsUpper {
		return endsUpper != startsUpper || utf8.RuneCount(d.left) < 2
	}
	const context = 12 // bytes; enough to reach the next word
	rest := d.after[:min(len(d.after), len(d.right)+context)]
	return bytes.ContainsFunc(rest, unicode.IsLower) || bytes.ContainsFunc(d.before[max(0, len(d.before)-len(d.left)-context):], unicode.IsLower)
}

// inAddress reports whether the seam is in a path, a URL or a file's name.
func (d *division) inAddress() bool {
	before, after := d.before[:len(d.before)-len(d.left)], d.after[len(d.right):]
	word := before[max(bytes.LastIndexByte(before, ' '), len(before)-longestWord, 0):]
	if bytes.Count(word, []byte("/")) >= 2 {
		return true
	}
	if len(after) < 2 {
		return false
	}
	extension := after[0] == '.' && isASCIILetter(after[1])
	numbered := '0' <= after[0] && after[0] <= '9' && len(d.right) <= shortPart && isASCIILetter(d.right[0]) // as in "-amd64"
	return extension || numbered || after[0] == '_'
}

// neverDivides reports whether the document's ordinary hyphens all belong to their words: it divides
// none, or marks those that it divides with soft hyphens.
func (l *Lexicon) neverDivides() bool {
	outnumber := func(n int) bool { return n >= leastHabit && n > clearMajority*l.hyphens.inside }
	return outnumber(l.hyphens.between) || outnumber(l.softHyphens)
}

// seldomDivides reports whether hyphens end fewer than one line in so many, and none is known to divide a word.
func (l *Lexicon) seldomDivides(lines int) bool {
	return l.hyphens.inside+l.compoundHyphens.inside == 0 && lines*max(l.hardHyphens, 1) <= l.lineEnds
}

// amidIdeographs reports whether the word stands alone in Chinese or Japanese text, where few typesetters
// divide words.
func (d *division) amidIdeographs() bool {
	return script.Unspaced(script.Last(d.before[:len(d.before)-len(d.left)])) || script.Unspaced(script.First(d.after[len(d.right):]))
}

// looksCompound decides a hyphen between two parts that the document never shows together.
func (l *Lexicon) looksCompound(seam LineBreak, d *division) bool {
	if l.neverDivides() || isCompoundHead(d.left) && len(d.right) > shortPart || isCompoundTail(d.right) {
		return true
	}
	opens, closes := l.uses(d.left, hyphen) > 0, l.uses(hyphen, d.right) > 0
	leftIsWord, rightIsWord := l.uses(d.left) > 0, l.uses(d.right) > 0
	shortLeft, shortRight := utf8.RuneCount(d.left) <= shortPart, utf8.RuneCount(d.right) <= shortPart
	switch {
	case l.seldomDivides(2 * rareHyphens), l.seldomDivides(rareHyphens) && !shortLeft && (leftIsWord || rightIsWord):
		return true
	case d.amidIdeographs() && l.hyphens.inside == 0:
		return true
	case seam == CodeHyphen || d.inAddress():
		return l.hyphens.inside == 0 || leftIsWord || rightIsWord || opens || closes
	case d.inCompound:
		// Some typesetters divide a compound only at its hyphens.
		return l.compoundHyphens.inside == 0 && !l.writesSolid() || (leftIsWord || opens) && (rightIsWord || closes)
	case l.writesSolid():
		return false
	case shortLeft || shortRight:
		knownHead := opens && (closes || rightIsWord && utf8.RuneCount(d.left) == shortPart)
		knownTail := closes && leftIsWord && !shortLeft
		return knownHead || knownTail && l.hyphens.inside < l.hyphens.between
	}
	return (leftIsWord || opens) && (rightIsWord || closes) || l.uses(hyphen, d.right) > 1
}

// isCompoundHead reports whether a word is nearly always followed by a hyphen when it opens a longer one.
func isCompoundHead(word []byte) bool {
	switch string(bytes.ToLower(word)) {
	case "self", "well", "pseudo", "quasi", "half", "third", "кое":
		return true
	}
	return false
}

// isCompoundTail reports whether a word nearly always follows a hyphen when it ends a longer one.
func isCompoundTail(word []byte) bool {
	switch string(word) {
	case "based", "specific", "related", "oriented", "driven", "friendly", "aware", "level", "scale", "known", "нибудь", "либо", "таки":
		return true
	}
	return false
}

func isConjunction(word []byte) bool {
	switch string(word) {
	case "and", "or", "und", "oder", "bzw", "sowie", "och", "eller", "og", "ja", "и", "или":
		return true
	}
	return false
}
