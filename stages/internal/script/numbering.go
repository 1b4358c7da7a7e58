package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Numbering is a way of numbering sections. Headings that share one are siblings. The zero value is none.
type Numbering struct {
	Counter Counter
	// Depth is the number of parts in the number.
	Depth uint8
	// Bracketed is set for "(2)" and "2)".
	Bracketed bool
}

// Counter says what sections are counted in.
type Counter uint8

// The counters.
const (
	Digits Counter = iota + 1 // also "A.1"
	RomanNumerals
	Letters
	SmallLetters
	Ideographs
	Chapters // "Chapter 3" or "第3章"
	Clauses  // "Article 3" or "第3節"
)

const (
	anyDigit          = "0123456789０１２３４５６７８９"
	ideographicDigits = "〇一二三四五六七八九十"
)

// CutNumber splits a heading's number from its title, and returns how many parts the number has.
func CutNumber(text string) (title string, depth int) {
	title, n := cutNumbering(text)
	return title, int(n.Depth)
}

func cutNumbering(text string) (title string, n Numbering) {
	if rest, counter := cutDivision(text); counter != 0 {
		return rest, Numbering{Counter: counter, Depth: 1}
	}
	if opensWithWord(text) {
		return text, Numbering{}
	}
	if rest, n := cutCounter(text); n.Depth > 0 {
		return rest, n
	}
	number, _, found := strings.Cut(text[:min(len(text), len("10.10.10.10.10. "))], " ")
	if !found {
		return text, Numbering{}
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(number, "."), ".") {
		// A capital counts only as in "A." or "A.1": alone it may be a word.
		mayBeLetter := n.Depth == 0 && len(number) > len(part)
		if n.Counter = counterOf(part); n.Counter != Digits && (n.Counter == 0 || !mayBeLetter || unicode.IsLower(First([]byte(part)))) {
			return text, Numbering{}
		}
		n.Depth++
	}
	return text[len(number)+1:], n
}

// opensWithWord reports whether a text starts with two letters that no number has.
func opensWithWord(text string) bool {
	letters := len(text) > 1 && isASCIILetter(rune(text[0])) && isASCIILetter(rune(text[1]))
	return letters && (romanValue(text[0]) == 0 || romanValue(text[1]) == 0)
}

// cutCounter removes a number such as "(a)", "2)" or "一、", which needs no space after it.
func cutCounter(text string) (title string, n Numbering) {
	rest := strings.TrimLeftFunc(text, func(c rune) bool { return c == '(' || c == '（' })
	end := strings.IndexFunc(rest[:min(len(rest), len("二十一）"))], closesCounter)
	if end < 0 {
		return text, n
	}
	closer, size := utf8.DecodeRuneInString(rest[end:])
	title = strings.TrimLeft(rest[end+size:], " \u3000")
	if counter := counterOf(rest[:end]); counter != 0 && title != "" {
		return title, Numbering{Counter: counter, Depth: 1, Bracketed: closer == ')' || closer == '）'}
	}
	return text, n
}

func closesCounter(c rune) bool {
	switch c {
	case ')', '）', '、', '．':
		return true
	}
	return false
}

// counterOf returns what one part of a section's number is written in, or 0.
func counterOf(part string) Counter {
	const mostDigits = 3
	switch {
	case part == "":
	case utf8.RuneCountInString(part) <= mostDigits && isDigits(part):
		return Digits
	case Roman(part) > 0 && part != "L" && part != "l":
		return RomanNumerals
	case part[0] >= utf8.RuneSelf && strings.Trim(part, ideographicDigits) == "":
		return Ideographs
	case utf8.RuneCountInString(part) == 1 && IsCounter([]byte(part)):
		return Letters
	}
	return 0
}

func isDigits(word string) bool {
	return !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsDigit(c) })
}

// cutDivision removes what names a division of a book or a law, such as "Chapter 3." or "第3章", from its title.
func cutDivision(text string) (title string, counter Counter) {
	if text == "" || !unicode.IsUpper(rune(text[0])) && text[0] < utf8.RuneSelf {
		return text, 0
	}
	if rest, found := strings.CutPrefix(text, "§"); found {
		return strings.TrimLeft(rest, " ."+anyDigit), Clauses
	}
	for _, prefix := range [...]string{"第", "제"} {
		if rest, found := strings.CutPrefix(text, prefix); found {
			rest = strings.TrimLeft(rest, " "+anyDigit+ideographicDigits)
			unit, size := utf8.DecodeRuneInString(rest)
			return strings.TrimLeft(rest[size:], " \u3000."), divisionNamed(string(unit))
		}
	}
	name, _, _ := strings.Cut(text[:min(len(text), len("Приложение "))], " ")
	if len(name) == len(text) {
		return text, 0
	}
	if counter = divisionNamed(name); counter == 0 {
		return text, 0
	}
	number, rest, _ := strings.Cut(text[len(name)+1:], " ")
	number = strings.TrimRight(number, ".:")
	if numeral := isDigits(trimSuffixLetter(number)) || Roman(number) > 0; numeral || utf8.RuneCountInString(number) == 1 || isNumberWord(number) {
		return rest, counter
	}
	return text, 0
}

// trimSuffixLetter removes the capital with which a number such as "1A" was fitted in between two others.
func trimSuffixLetter(number string) string {
	if n := len(number); n > 1 && IsASCIIDigit(rune(number[n-2])) && within(rune(number[n-1]), 'A', 'Z') {
		return number[:n-1]
	}
	return number
}

// divisionNamed returns Chapters or Clauses if a word is what such divisions are called, and otherwise 0.
func divisionNamed(word string) Counter {
	var buffer [32]byte
	switch string(appendLetters(buffer[:0], word)) {
	case "chapter", "appendix", "annex", "part", "kapitel", "anhang", "teil", "chapitre", "annexe", "partie", "capítulo", "apéndice",
		"capitolo", "appendice", "hoofdstuk", "глава", "приложение", "часть", "付録", "附录", "부록", "章", "部", "編", "篇", "장", "부":
		return Chapters
	case "section", "article", "item", "artikel", "artículo", "articolo", "статья", "節", "节", "条", "條", "절", "조":
		return Clauses
	}
	return 0
}

// appendLetters appends the letters of a text in lower case, for as long as dst has room.
func appendLetters(dst []byte, text string) []byte {
	for _, c := range text {
		if len(dst)+utf8.UTFMax > cap(dst) {
			break
		}
		if lower := c | lowercaseBit; within(lower, 'a', 'z') {
			dst = append(dst, byte(lower))
		} else if IsLetter(c) {
			dst = utf8.AppendRune(dst, toLower(c))
		}
	}
	return dst
}

func isNumberWord(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "teen") {
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thir", "fif", "eigh", "twenty":
		return true
	}
	return false
}

// IsChapterLabel reports whether text is a label such as "Chapter 3" that the next text completes: with its
// title, or with its number if it has none yet.
func IsChapterLabel(text, next string) bool {
	if !strings.ContainsAny(text, " "+anyDigit) && divisionNamed(text) == Chapters {
		text += " " + next
	} else if _, depth := CutNumber(next); depth > 0 {
		return false
	}
	title, counter := cutDivision(text)
	return counter == Chapters && title == ""
}
