package shape

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// accented returns the characters that some letters make with some accents.
func accented(letters []candidate, accents []match) (composed []candidate) {
	const (
		reach       = 15 // worse matches are not worth composing
		usualAccent = 10 // what a glyph in two parts may cost more than one in one
	)
	best := slices.MinFunc(letters, cheaper).cost
	shared := max(0, accents[0].cost-usualAccent) / 2
	for _, letter := range letters {
		if !letter.kind.isLetter() || letter.cost > best+reach {
			continue
		}
		for _, accent := range accents {
			own := accent.cost - accents[0].cost
			if own > reach {
				break
			}
			if text := compose(letter.text, accent.text); text != "" {
				composed = append(composed, candidate{text, letter.kind, letter.unlikeness + shared, letter.cost + shared + own + cost(accent.rarity)})
			}
		}
	}
	return composed
}

// compose returns the one character that is a letter with an accent, or "".
func compose(letter, accent string) string {
	if letter == "ı" {
		if letter = "i"; accent == "˙" {
			return letter
		}
	}
	text := norm.NFC.String(letter + combining(accent))
	// The rest are letters that few languages use, and that would only be mistaken for these.
	const endOfLatin, greek, endOfCyrillic = 0x180, 0x370, 0x460
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && (r < endOfLatin || r >= greek && r < endOfCyrillic) {
		return text
	}
	return ""
}

// combining returns the mark that an accent is on a letter.
func combining(accent string) string {
	switch accent {
	case "`":
		return "\u0300"
	case "ˆ":
		return "\u0302"
	case "ˇ":
		return "\u030C"
	}
	return norm.NFKD.String(accent)[len(" "):]
}
