package lexicon

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// A Verdict says what to do with the hyphen or space that an undecided line break was written as.
type Verdict uint8

// The verdicts.
const (
	Keep     Verdict = iota
	Remove           // "unfortu-nately"
	AddSpace         // "pre- and post-war"
)

// breakStats counts the line breaks that the document's words showed to be inside a word, and between two.
type breakStats struct{ inside, between int }

const (
	// Two parts shorter than this many bytes together may spell another word by chance.
	shortestSureWord = 7
	// A part of up to so many letters may be a word by chance.
	shortPart = 3
	// A typesetter leaves at least this many letters before a hyphen that it adds.
	minLettersBeforeHyphen = 2
	// A typesetter that divides words mostly does so at more than one line end in rareHyphens, and surely
	// at more than one in veryRareHyphens.
	rareHyphens     = 30
	veryRareHyphens = 60
	// One that divides none seldom ends more than one line in fewHyphens with a hyphen.
	fewHyphens = 12
	// So many hyphens of a kind show a habit, if they outnumber the others by clearMajority to one.
	minHabit      = 2
	clearMajority = 4
	// This many bytes from a word reach into the next.
	nextWordReach = 12
	// A word with this many slashes is a path.
	pathSlashes = 2
	// The name of a platform, as in "-amd64", has up to this many letters before its digits.
	platformLetters = 3
)

var hyphen, plural = []byte{'-'}, []byte{'s'}

// A brokenWord is the parts on both sides of a hyphen at a line break.
type brokenWord struct {
	before, after []byte // all the text
	left, right   []byte // the letters next to the hyphen
	// inCompound is set if either of those has another hyphen at its far end.
	inCompound bool
	// How often the document has the parts as one word, and with a hyphen.
	joined, hyphenated int
}

func (l *Lexicon) brokenWordAt(before, after []byte) brokenWord {
	w := brokenWord{before: before, after: after, left: lastWord(before, false), right: firstWord(after, false)}
	wholeLeft, wholeRight := lastWord(before, true), firstWord(after, true)
	w.inCompound = len(wholeLeft) > len(w.left) || len(wholeRight) > len(w.right)
	w.joined, w.hyphenated = l.uses(wholeLeft, wholeRight), l.uses(wholeLeft, hyphen, wholeRight)
	if w.joined == w.hyphenated {
		w.joined, w.hyphenated = l.uses(w.left, w.right), l.uses(w.left, hyphen, w.right)
		if len(w.left)+len(w.right) < shortestSureWord {
			w.joined = 0 // "day-to-day" has nothing to do with "today"
		}
	}
	if w.joined+w.hyphenated == 0 && len(w.right) > shortPart {
		right, ending := otherNumber(w.right)
		w.joined, w.hyphenated = l.uses(w.left, right, ending), l.uses(w.left, hyphen, right, ending)
	}
	return w
}

// otherNumber returns the singular of a word that ends in s, and the plural of any other, as a stem and an ending.
func otherNumber(word []byte) (stem, ending []byte) {
	if stem, ok := bytes.CutSuffix(word, plural); ok {
		return stem, nil
	}
	return word, plural
}

// CountLineEnds counts the line ends within paragraphs, of whatever kind.
func (l *Lexicon) CountLineEnds(n int) { l.lineEnds += n }

// Observe counts what the words around an undecided line break show, so that breaks whose words are not
// seen elsewhere can be resolved like most. before ends short of the hyphen or space, and after starts past it.
func (l *Lexicon) Observe(kind LineBreak, before, after []byte) {
	switch kind {
	case Korean:
		l.observeKorean(before, after)
		return
	case SoftHyphen:
		l.softHyphens++
		return
	}
	l.hardHyphens++
	w, stats := l.brokenWordAt(before, after), &l.hyphens
	if w.inCompound {
		stats = &l.compoundHyphens
	}
	switch {
	case w.joined > w.hyphenated, w.hyphenated == 0 && w.isDividedEnglish():
		stats.inside++
	case w.hyphenated > 0 || l.uses(w.left) > 0 && l.uses(w.right) > 0:
		stats.between++
	}
}

// Resolve decides a line break, given the same text as Observe.
func (l *Lexicon) Resolve(kind LineBreak, before, after []byte) Verdict {
	if kind == Korean {
		return l.resolveKorean(before, after)
	}
	w := l.brokenWordAt(before, after)
	switch {
	case w.hyphenated > w.joined:
		return Keep
	case w.joined > 0:
		return Remove
	case l.isSuspended(&w):
		return AddSpace
	case kind == SoftHyphen:
		return Remove
	case w.cannotDivide(), w.endsSuspension():
		return Keep
	}
	if verdict, ok := l.byWordList(&w); ok && (verdict == Remove || kind == Hyphen && !w.inAddress()) {
		return verdict
	}
	if l.looksCompound(kind, &w) {
		return Keep
	}
	return Remove
}

// isSuspended reports whether the hyphen stands for a part that follows a conjunction, as in
// "pre- and post-war". Most conjunctions are also the last syllables of words.
func (l *Lexicon) isSuspended(w *brokenWord) bool {
	if !isConjunction(w.right) || !bytes.HasPrefix(w.after[len(w.right):], []byte(" ")) {
		return false
	}
	return l.uses(w.left) > 0 || l.closesCompounds() || string(w.right) == "and"
}

// endsSuspension reports whether the word is the second of a pair such as "pre- and post-war".
func (w *brokenWord) endsSuspension() bool {
	return hasSuffix(w.before[:len(w.before)-len(w.left)], "- and ", "- or ") && IsEnglish(w.right) && !IsEnglish(w.left, w.right)
}

// closesCompounds reports whether the document's language writes compounds as one word, as German does,
// keeping hyphens for parts that start with a capital.
func (l *Lexicon) closesCompounds() bool { return l.upperCompounds > l.lowerCompounds }

// cannotDivide reports whether no typesetter would have divided a word here: next to a change of
// case, in an acronym, or one letter from its start.
func (w *brokenWord) cannotDivide() bool {
	endsUpper, startsUpper := unicode.IsUpper(script.Last(w.left)), unicode.IsUpper(script.First(w.right))
	switch {
	case endsUpper != startsUpper:
		return true
	case !endsUpper:
		return utf8.RuneCount(w.left) < minLettersBeforeHyphen
	}
	// Capitals are an acronym if the words around them have small letters.
	before := w.before[max(0, len(w.before)-len(w.left)-nextWordReach):]
	after := w.after[:min(len(w.after), len(w.right)+nextWordReach)]
	return bytes.ContainsFunc(before, unicode.IsLower) || bytes.ContainsFunc(after, unicode.IsLower)
}

// inAddress reports whether the hyphen is in a path, a URL or a file's name.
func (w *brokenWord) inAddress() bool {
	before, after := w.before[:len(w.before)-len(w.left)], w.after[len(w.right):]
	word := before[max(bytes.LastIndexByte(before, ' '), len(before)-longestWord, 0):]
	numbered := len(after) > 1 && unicode.IsDigit(rune(after[0]))
	platform := numbered && len(w.right) <= platformLetters
	return bytes.Count(word, []byte("/")) >= pathSlashes || continuesFileName(after) || platform
}

// neverDivides reports whether the document's ordinary hyphens all belong to their words: it divides
// none, or marks those that it divides with soft hyphens.
func (l *Lexicon) neverDivides() bool {
	outnumber := func(n int) bool { return n >= minHabit && n > clearMajority*l.hyphens.inside }
	return outnumber(l.hyphens.between) || outnumber(l.softHyphens)
}

// seldomDivides reports whether hyphens end fewer than one line in so many, and none is known to divide a word.
func (l *Lexicon) seldomDivides(lines int) bool {
	return l.hyphens.inside+l.compoundHyphens.inside == 0 && lines*max(l.hardHyphens, 1) <= l.lineEnds
}

// amidIdeographs reports whether the word stands alone in Chinese or Japanese text, where few typesetters
// divide words.
func (w *brokenWord) amidIdeographs() bool {
	return script.Unspaced(script.Last(w.before[:len(w.before)-len(w.left)])) || script.Unspaced(script.First(w.after[len(w.right):]))
}

// partStats says how the document uses one part of a broken word elsewhere.
type partStats struct {
	letters    int
	isWord     bool // it stands alone
	inCompound int  // how often it has a hyphen on the same side
}

func (p partStats) isShort() bool { return p.letters <= shortPart }
func (p partStats) isKnown() bool { return p.isWord || p.inCompound > 0 }

// looksCompound decides a hyphen between two parts that the document never shows together.
func (l *Lexicon) looksCompound(kind LineBreak, w *brokenWord) bool {
	left := partStats{utf8.RuneCount(w.left), l.uses(w.left) > 0, l.uses(w.left, hyphen)}
	right := partStats{utf8.RuneCount(w.right), l.uses(w.right) > 0, l.uses(hyphen, w.right)}
	switch {
	case isCompoundHead(w.left) && len(w.right) > shortPart, isCompoundTail(w.right):
		return true
	case l.unlikelyToDivide(left, right), w.amidIdeographs() && l.hyphens.inside == 0:
		return true
	case kind == CodeHyphen || w.inAddress():
		return l.hyphens.inside == 0 || left.isKnown() || right.isKnown()
	case w.inCompound:
		onlyAtHyphens := l.compoundHyphens.inside == 0 && !l.closesCompounds() // as TeX divides compounds
		return onlyAtHyphens || left.isKnown() && right.isKnown()
	case l.closesCompounds():
		return false
	}
	return partsMakeCompound(left, right)
}

// unlikelyToDivide reports whether the document divides too few words for these parts to be one.
func (l *Lexicon) unlikelyToDivide(left, right partStats) bool {
	if l.neverDivides() || l.seldomDivides(veryRareHyphens) {
		return true
	}
	hasWord := left.isWord || right.isWord
	return l.seldomDivides(rareHyphens) && !left.isShort() && hasWord
}

// partsMakeCompound judges two parts by their own uses. A short part is often a word by chance, so the
// left one must then be known to open compounds.
func partsMakeCompound(left, right partStats) bool {
	if left.isShort() || right.isShort() {
		prefixesWord := right.isWord && left.letters == shortPart
		return left.inCompound > 0 && (right.inCompound > 0 || prefixesWord)
	}
	return left.isKnown() && right.isKnown() || right.inCompound > 1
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
