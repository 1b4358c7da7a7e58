package lexicon

import (
	"bytes"
	_ "embed"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

//go:generate go run ./gen

// english holds the common words of English as a trie whose equal subtrees are shared. A node is a sequence of
// edges, of three bytes each, little-endian: five bits for the letter, two flags, and the index of the first edge
// of the node that it leads to, or 0. Edge 0 leads to the root.
//
//go:embed english.bin
var english string

const (
	letterMask         = 1<<5 - 1
	endsWord, lastEdge = 1 << 5, 1 << 6
	targetShift        = 7
	edgeSize           = 3
)

const (
	// The words within this many bytes of a line break show its language.
	languageReach = 80
	// Fewer letters than this are a syllable as often as a word.
	minPartLetters = 3
	// A capitalised word that ends in a word of up to so many letters may be a name, such as Greenfield.
	maxNameEnding = 5
)

func edgeAt(offset int) int {
	e := english[offset:][:edgeSize]
	return int(e[0]) | int(e[1])<<8 | int(e[2])<<16
}

// IsEnglish reports whether some parts together spell a common English word of two letters or more, in any case.
func IsEnglish(parts ...[]byte) bool {
	edge := edgeAt(0)
	for _, part := range parts {
		for _, c := range part {
			at := edgeSize * (edge >> targetShift)
			if at == 0 || !isASCIILetter(c) {
				return false
			}
			for letter := c | 0x20 - 'a'; english[at]&letterMask != letter; at += edgeSize {
				if english[at]&lastEdge != 0 {
					return false
				}
			}
			edge = edgeAt(at)
		}
	}
	return edge&endsWord != 0
}

// inEnglish reports whether most words around the hyphen are English. Syllables of other languages often spell
// English words.
func (w *brokenWord) inEnglish() bool {
	before, after := w.before[:len(w.before)-len(w.left)], w.after[len(w.right):]
	known, all := 0, 0
	for _, text := range [...][]byte{before[max(0, len(before)-languageReach):], after} {
		for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return !isLetter(r) }) {
			switch {
			case len(word) < minPartLetters:
			case IsEnglish(word):
				known, all = known+1, all+1
			case len(bytes.TrimLeftFunc(word[1:], unicode.IsLower)) == 0: // acronyms belong to no language
				all++
			}
		}
	}
	return approx.TwoThirds(known+1, all+1)
}

// byWordList decides a hyphen that the document's own words do not, if the list can.
func (l *Lexicon) byWordList(w *brokenWord) (v Verdict, ok bool) {
	switch {
	case w.isDividedEnglish():
		return Remove, true
	case !IsEnglish(w.right):
		return Remove, len(w.right) >= minPartLetters && IsEnglish(w.left, w.right) && w.inEnglish()
	case w.doublesVowel():
		return Keep, w.inEnglish()
	case IsEnglish(w.left, w.right): // "co-operate" may still be the author's spelling
		spellsNon := isListed(w.left, " non ") && l.uses(w.left, hyphen) > 0
		return Remove, !spellsNon && !w.inCompound && l.oftenDivides()
	}
	coined := isListed(w.left, " anti multi non post pre semi ") && len(w.right) > shortPart && !isSuffix(w.right)
	twoWords := IsEnglish(w.left) && (!w.mayBeDerived() || l.dividesNoneYet()) && !w.mayBeName()
	return Keep, (coined || twoWords) && w.inEnglish()
}

// doublesVowel reports whether a prefix ends with the vowel that follows it, as in "re-enter". Most authors part those.
func (w *brokenWord) doublesVowel() bool {
	return len(w.left) > 0 && w.left[len(w.left)-1] == w.right[0] && len(w.right) > shortPart && isListed(w.left, " anti de multi pre re semi ")
}

// dividesNoneYet reports whether a few paragraphs have passed, and no word is known to be divided.
func (l *Lexicon) dividesNoneYet() bool { return l.seldomDivides(fewHyphens) }

// isDividedEnglish reports whether the parts spell an English word that no author would write with a hyphen there.
func (w *brokenWord) isDividedEnglish() bool {
	if len(w.left)+len(w.right) < shortestSureWord || !IsEnglish(w.left, w.right) {
		return false
	}
	return !IsEnglish(w.right) || !IsEnglish(w.left) && !isPrefix(w.left)
}

func (l *Lexicon) oftenDivides() bool { return !l.neverDivides() && !l.seldomDivides(rareHyphens) }

// mayBeDerived reports whether one part is also an affix, with which English coins words that no list has.
func (w *brokenWord) mayBeDerived() bool {
	return min(len(w.left), len(w.right)) < minPartLetters || isPrefix(w.left) || isSuffix(w.right)
}

func (w *brokenWord) mayBeName() bool {
	return unicode.IsUpper(rune(w.left[0])) && len(w.right) <= maxNameEnding
}

func isPrefix(word []byte) bool {
	return isListed(word, " anti auto bio co con counter de dis down electro extra fore geo hydro hyper hypo infra inter intra "+
		"iso macro mega meta micro mid mini mis mono multi nano neo neuro non out over para photo poly post pre pro radio "+
		"re semi stereo sub super thermo trans tri ultra un under up ")
}

func isSuffix(word []byte) bool {
	return isListed(word, " abilities ability able ably age ages ally ant ants ate ted den fold gen genes gram grams graph graphs "+
		"hood ion ions ism isms king led less logy man men meter meters metric metrics ness ping red ring scope ship ships "+
		"sing some son ting ton ward wards ware wise ")
}

// isListed reports whether a word, in any case, is in a list that has a space on both sides of each.
func isListed(word []byte, list string) bool {
	var buffer [longestWord + 8]byte
	key := append(buffer[:0], ' ')
	for _, c := range word {
		key = append(key, c|0x20)
	}
	return strings.Contains(list, string(append(key, ' ')))
}
