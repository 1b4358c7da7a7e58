// Package score counts how many paragraphs of a manual's HTML edition survive in text extracted from
// its PDF edition.
//
// Only words are compared. Case, punctuation, ligatures and the kind of space between two words make no
// difference, and each Chinese or Japanese character is a word.
package score

import (
	"index/suffixarray"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	minWords    = 10 // a shorter paragraph may be a label, or be found by chance
	phraseWords = 5  // a phrase this long seldom occurs by chance
	markerWords = 2  // in the longest list marker, such as "1.a"
	markerBytes = 4  // in the longest word of one, such as "viii"
)

// A Score counts paragraphs.
type Score struct {
	// Paragraphs is the number looked for.
	Paragraphs int `json:"paragraphs"`
	// Intact counts those whose words came out unbroken and in order.
	Intact int `json:"intact"`
	// Whole counts those that also stand alone between blank lines, a list marker aside.
	Whole int `json:"whole"`
	// Broken lists those that are not intact, and Merged the others that are not whole.
	Broken, Merged []string `json:"-"`
}

// Compare scores each of several extractions against the same paragraphs: those that are long enough
// and stand in the PDF at all, which is when one of the extractions has half of their phrases.
func Compare(truth, extractions []string) []Score {
	texts := make([]text, len(extractions))
	for i, extraction := range extractions {
		texts[i] = newText(extraction)
	}
	scores := make([]Score, len(texts))
	seen := map[string]bool{}
	for _, paragraph := range truth {
		w := words(paragraph)
		key := phrase(w)
		if len(w) < minWords || seen[key] || !slices.ContainsFunc(texts, func(t text) bool { return t.hasMostOf(w) }) {
			continue
		}
		seen[key] = true
		for i, t := range texts {
			s := &scores[i]
			s.Paragraphs++
			switch {
			case t.blocks[key]:
				s.Intact++
				s.Whole++
			case t.has(key):
				s.Intact++
				s.Merged = append(s.Merged, paragraph)
			default:
				s.Broken = append(s.Broken, paragraph)
			}
		}
	}
	return scores
}

// A text is an extraction, indexed by phrase.
type text struct {
	index  *suffixarray.Index
	blocks map[string]bool
}

func newText(extraction string) text {
	t := text{blocks: map[string]bool{}}
	var all, block []string
	// A form feed ends a page, and so a block.
	for line := range strings.Lines(strings.ReplaceAll(extraction, "\f", "\n\n") + "\n\n") {
		if strings.TrimSpace(line) != "" {
			block = append(block, words(line)...)
			continue
		}
		for skipped := 0; skipped <= markerWords && skipped < len(block); skipped++ {
			t.blocks[phrase(block[skipped:])] = true
			if !mayBeMarker(block[skipped]) {
				break
			}
		}
		all, block = append(all, block...), block[:0]
	}
	t.index = suffixarray.New([]byte(phrase(all)))
	return t
}

// mayBeMarker accepts a small number, a Roman numeral or a single Latin letter.
func mayBeMarker(word string) bool {
	return len(word) == 1 || len(word) <= markerBytes && (strings.Trim(word, "0123456789") == "" || strings.Trim(word, "ivx") == "")
}

func (t text) has(phrase string) bool { return len(t.index.Lookup([]byte(phrase), 1)) > 0 }

func (t text) hasMostOf(words []string) bool {
	found, phrases := 0, len(words)/phraseWords
	for i := range phrases {
		if t.has(phrase(words[i*phraseWords:][:phraseWords])) {
			found++
		}
	}
	return 2*found >= phrases
}

// phrase joins words so that it is part of a longer phrase only at the edges of words.
func phrase(words []string) string { return " " + strings.Join(words, " ") + " " }

func words(s string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(norm.NFKC.String(s)) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー':
			spaced.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			spaced.WriteRune(r)
		case !unicode.Is(unicode.Cf, r): // soft hyphens and zero-width spaces stand inside words
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}
