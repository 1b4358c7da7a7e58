package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CutNumber splits a heading's number from its title, and returns how many parts the number has.
func CutNumber(text string) (title string, depth int) {
	if rest, ok := cutDivision(text); ok {
		return rest, 1
	}
	number, _, found := strings.Cut(text[:min(len(text), len("10.10.10.10.10. "))], " ")
	if !found {
		return text, 0
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(number, "."), ".") {
		// A capital counts only as in "A." or "A.1": alone it may be a word.
		mayBeLetter := depth == 0 && len(number) > len(part)
		if !isSectionNumber(part) && (!mayBeLetter || !isSectionLetter(part)) {
			return text, 0
		}
		depth++
	}
	return text[len(number)+1:], depth
}

func isSectionNumber(part string) bool {
	const mostDigits = 3
	return part != "" && len(part) <= mostDigits && isDigits(part)
}

func isSectionLetter(part string) bool {
	return part != "" && unicode.IsUpper(rune(part[0])) && (len(part) == 1 || Roman(part) > 0)
}

func isDigits(word string) bool { return strings.Trim(word, "0123456789") == "" }

// cutDivision removes what names a division of a book, such as "Chapter 3." or "第3章", from its title.
func cutDivision(text string) (title string, ok bool) {
	if text == "" || !unicode.IsUpper(rune(text[0])) && text[0] < utf8.RuneSelf {
		return text, false
	}
	for _, prefix := range [...]string{"第", "제"} {
		if rest, found := strings.CutPrefix(text, prefix); found {
			rest = strings.TrimLeft(rest, " 0123456789０１２３４５６７８９〇一二三四五六七八九十")
			unit, size := utf8.DecodeRuneInString(rest)
			return strings.TrimLeft(rest[size:], " \u3000."), strings.ContainsRune("章部編篇장부", unit)
		}
	}
	name, _, _ := strings.Cut(text[:min(len(text), len("Приложение "))], " ")
	if !isDivisionName(name) || len(name) == len(text) {
		return text, false
	}
	number, rest, _ := strings.Cut(text[len(name)+1:], " ")
	number = strings.TrimRight(number, ".:")
	if numeral := isDigits(number) || Roman(number) > 0; numeral || utf8.RuneCountInString(number) == 1 || isNumberWord(number) {
		return rest, true
	}
	return text, false
}

// isDivisionName reports whether a word is what the divisions of a book are called.
func isDivisionName(word string) bool {
	for _, name := range [...]string{
		"chapter", "appendix", "part", "kapitel", "anhang", "teil", "chapitre", "annexe", "partie", "capítulo", "apéndice", "capitolo",
		"appendice", "hoofdstuk", "глава", "приложение", "часть", "付録", "附录", "부록",
	} {
		if len(word) == len(name) && strings.EqualFold(word, name) {
			return true
		}
	}
	return false
}

func isNumberWord(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "teen") {
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thir", "fif", "eigh", "twenty":
		return true
	}
	return false
}

// TitleKey hashes the letters and digits of a title, whatever their case.
func TitleKey(title string) uint64 {
	const fnvPrime = 1099511628211
	var key uint64
	for _, r := range title {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			key = key*fnvPrime + uint64(unicode.ToLower(r))
		}
	}
	return key
}

// MayOpenWithNumber is a quick test of whether text starts as "2.1" or "A.1" do.
func MayOpenWithNumber(text []byte) bool {
	return len(text) > 1 && (IsASCIIDigit(rune(text[0])) || text[1] == '.')
}

// EndsInPunctuation reports whether text ends as a clause does, and a title does not.
func EndsInPunctuation(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".,;:。、：", last)
}

// IsChapterLabel reports whether text is a label such as "Chapter 3" that the next text completes: with its
// title, or with its number if it has none yet.
func IsChapterLabel(text, next string) bool {
	if isDivisionName(text) {
		text += " " + next
	} else if _, depth := CutNumber(next); depth > 0 {
		return false
	}
	title, ok := cutDivision(text)
	return ok && title == ""
}
