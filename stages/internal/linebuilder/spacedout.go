package linebuilder

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// This file closes up words that are spaced out letter by letter, such as "O R D E R".

const (
	// So many single letters in a row may be a word if they are most of their line, and minSpacedInProse if not.
	minSpacedLetters = 4
	minSpacedInProse = 5
	// Letters that are further apart than this are more often the cells of a table.
	maxLetterSpace = 0.62
	// A word has no more consonants, and no more letters in the order of the alphabet, than this in a row.
	maxConsonants = 5
	maxAscending  = 3

	vowels = "aeiouyæøœαεηιουωаеиоуыэюяіє"
)

// closeSpacedWords joins the single letters of the line just written that spell words.
func (w *Worker) closeSpacedWords(line *lines.Line) {
	words := w.out.WordsOf(line)
	if w.options.StreamOrder || len(words) < minSpacedLetters {
		return
	}
	w.joints = w.joints[:0]
	isSingle := func(i int) bool {
		text := words[i].Text
		return text.Len() == 1 || text.Len() <= utf8.UTFMax && !isLowerASCII(w.out.Text[text.To-1]) && isOneCharacter(w.out.TextOf(text))
	}
	// Any stretch that is long enough holds one of the words that are tried.
	for at := minSpacedLetters - 1; at < len(words); at += minSpacedLetters {
		if !isSingle(at) {
			continue
		}
		from, to := at, at+1
		for from > 0 && isSingle(from-1) {
			from--
		}
		for to < len(words) && isSingle(to) {
			to++
		}
		if to-from >= minSpacedLetters && w.spellWords(words[from:to], line) {
			w.addJoints(words, from, to, line)
		}
		at = to
	}
	if len(w.joints) > 0 {
		w.closeJoints(line)
	}
}

func isLowerASCII(c byte) bool { return 'a' <= c && c <= 'z' }

// isOneCharacter reports whether a word is one character, or one letter and a mark of punctuation.
func isOneCharacter(word []byte) bool {
	r, size := utf8.DecodeRune(word)
	return size == len(word) || size+1 == len(word) && unicode.IsLetter(r) && (word[size] == ':' || word[size] == '!')
}

// spellWords reports whether some single characters read as words, unlike options, variables or an alphabet.
func (w *Worker) spellWords(singles []lines.Word, line *lines.Line) bool {
	var s spelling
	for _, word := range singles {
		s.add(script.First(w.out.TextOf(word.Text)))
	}
	if line.Style&block.Monospace != 0 { // code has many names of one letter
		return s.capitals == line.Words.Len() && s.capitals >= minSpacedInProse && s.isPronounceable()
	}
	least := minSpacedInProse
	if approx.Half(len(singles), line.Words.Len()) {
		least = minSpacedLetters
	}
	return s.letters >= least && approx.Half(s.letters, len(singles)) && s.isPronounceable()
}

// A spelling sums up a sequence of characters.
type spelling struct {
	letters, capitals, vowels, caseChanges int
	consonants, ascending                  int // how many the sequence ends with
	odd                                    bool
	last                                   rune
}

func (s *spelling) add(r rune) {
	last := s.last
	s.last = r
	if !unicode.IsLower(r) && !unicode.IsUpper(r) {
		s.odd, s.consonants = s.odd || unicode.Is(unicode.Sm, r) || r == ',', 0
		return
	}
	if s.letters++; unicode.IsUpper(r) {
		s.capitals++
	}
	if s.consonants++; isVowel(r) {
		s.vowels, s.consonants = s.vowels+1, 0
	}
	if s.ascending++; r != last+1 {
		s.ascending = 1
	}
	if unicode.IsLower(last) && unicode.IsUpper(r) {
		s.caseChanges++
	}
	s.odd = s.odd || s.consonants > maxConsonants || s.ascending > maxAscending
}

func isVowel(r rune) bool {
	var buffer [utf8.UTFMax]byte
	r = unicode.ToLower(r)
	if parts := norm.NFD.Properties(utf8.AppendRune(buffer[:0], r)).Decomposition(); parts != nil {
		r = script.First(parts)
	}
	return strings.ContainsRune(vowels, r)
}

func (s *spelling) isPronounceable() bool {
	const lettersPerVowel, lettersPerConsonant = 6, 4
	balanced := lettersPerVowel*s.vowels >= s.letters && lettersPerConsonant*(s.letters-s.vowels) >= s.letters
	return balanced && !s.odd && gapsPerCaseChange*s.caseChanges < s.letters
}

// addJoints notes the words from..to that follow the one before at the usual gap. Wider gaps part words.
func (w *Worker) addJoints(words []lines.Word, from, to int, line *lines.Line) {
	w.gaps = w.gaps[:0]
	for i := from + 1; i < to; i++ {
		w.gaps = append(w.gaps, words[i].Start-words[i-1].End)
	}
	slices.Sort(w.gaps)
	usual := w.gaps[(len(w.gaps)-1)/2]
	if usual > maxLetterSpace*line.Size {
		return
	}
	widest := usual + wordGap*line.Size
	for i := from + 1; i < to; i++ {
		if words[i].Start-words[i-1].End <= widest {
			w.joints = append(w.joints, i)
		}
	}
}

// closeJoints removes the space before each word in w.joints from the line's text, words and spans.
func (w *Worker) closeJoints(line *lines.Line) {
	out, words, spans := w.out, w.out.WordsOf(line), w.out.SpansOf(line)
	joints, removed, kept := w.joints, int32(0), 0
	edge := 0 // the next start or end of a span
	shiftSpans := func(upTo int32) {
		for ; edge < 2*len(spans); edge++ {
			offset := &spans[edge/2].Start
			if edge%2 == 1 {
				offset = &spans[edge/2].End
			}
			if *offset > int(upTo) {
				return
			}
			*offset -= int(removed)
		}
	}
	from := line.Text.From
	for i, word := range words {
		joined := len(joints) > 0 && joints[0] == i
		if joined {
			joints, removed, from = joints[1:], removed+word.Text.From-from, word.Text.From
		}
		copy(out.Text[from-removed:], out.Text[from:word.Text.To])
		shiftSpans(word.Text.To)
		from, word.Text = word.Text.To, lines.Range{From: word.Text.From - removed, To: word.Text.To - removed}
		if joined {
			words[kept-1].End, words[kept-1].Text.To = word.End, word.Text.To
		} else {
			words[kept] = word
			kept++
		}
	}
	line.Text.To, line.Words.To = line.Text.To-removed, line.Words.From+int32(kept)
	out.Text, out.Words = out.Text[:line.Text.To], out.Words[:line.Words.To]
}
