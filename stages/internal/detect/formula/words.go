package formula

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A line with this many words is prose.
	proseWords = 3
	// A word of prose has at least this many letters.
	shortestWord = 2
)

// isProseLine reports whether a line is prose or code, and so no fragment of a formula.
func isProseLine(page *lines.Page, line *lines.Line) bool {
	return line.Style&block.Monospace != 0 || countWords(page, line, proseWords) >= proseWords
}

// countWords returns how many words of a line look like those of prose. It stops once it has enough.
func countWords(page *lines.Page, line *lines.Line, enough int) (count int) {
	for _, word := range page.WordsOf(line) {
		if count += wordsIn(bytes.TrimPrefix(page.TextOf(word.Text), []byte("("))); count >= enough {
			break
		}
	}
	return count
}

// wordsIn returns how many words of prose some characters without a space count as. Two ideographs are one.
func wordsIn(text []byte) int {
	letters, ideographs, others := 0, 0, 0
	for at, r := range string(text) {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z':
			letters++
		case r < utf8.RuneSelf:
			if at+1 < len(text) {
				others++
			}
		case script.Unspaced(r):
			ideographs++
		case unicode.IsLetter(r) && r < 'ℂ' || script.IsHangul(r):
			letters++
		default:
			others++
		}
	}
	words := (ideographs + 1) / 2
	if letters >= shortestWord && others == 0 && (len(text) > mathtree.LongestName || !mathtree.IsFunctionName(string(text))) {
		words++
	}
	return words
}
