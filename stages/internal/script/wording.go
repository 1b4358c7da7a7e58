package script

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isNumeric reports whether a text that has digits is an amount, a date, a code or a line of an address.
func isNumeric(text string, n characterCounts) bool {
	const postcodeDigits, houseDigits, mostWords = 5, 3, 6
	if n.digits >= n.letters && n.digits > 1 {
		return true
	}
	at := 0
	for word := range strings.FieldsSeq(text) {
		at++
		word = strings.TrimRight(word, ",")
		short := n.words+n.ideographs/2 <= mostWords
		house := at == 1 && len(word) >= houseDigits && !isYear(word)
		if short && isDigits(word) && (house || len(word) >= postcodeDigits) {
			return true
		}
		if at == 1 && strings.HasSuffix(word, "%") {
			return true
		}
		if at == n.words && isMoney(word) || n.letters == utf8.RuneCountInString(word) && isMonth(word) {
			return true
		}
	}
	return false
}

func isYear(word string) bool {
	return len(word) == len("2000") && (strings.HasPrefix(word, "19") || strings.HasPrefix(word, "20"))
}

// isMoney reports whether a word is a number with a currency's sign or with groups of thousands.
func isMoney(word string) bool {
	isSign := func(c rune) bool { return unicode.Is(unicode.Sc, c) }
	number := strings.TrimFunc(word, isSign)
	return (len(number) < len(word) || strings.Contains(number, ",")) && strings.Trim(number, "0123456789.,") == ""
}

func isMonth(word string) bool {
	var buffer [16]byte
	switch string(appendLetters(buffer[:0], word)) {
	case "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december":
		return true
	}
	return false
}

// isAddressOrField reports whether a text is an address on the internet, or a short label with a value that has digits.
func isAddressOrField(text string) bool {
	const mostLabelBytes, mostValueBytes = 24, 40
	if at := strings.IndexByte(text, '@'); at > 0 && text[at-1] != ' ' && strings.Contains(text[at:], ".") {
		return true
	}
	if strings.Contains(text, "://") || strings.HasPrefix(text, "www.") {
		return true
	}
	colon := strings.IndexFunc(text, func(c rune) bool { return c == ':' || c == '：' })
	if colon < 0 || colon > mostLabelBytes || len(text)-colon > mostValueBytes || strings.ContainsAny(text[:colon], "(0123456789") {
		return false
	}
	value := countCharacters(text[colon:])
	return value.digits > 0 && 3*value.digits >= value.letters
}

const mostNameWords = 4

// formOfNames returns Name, Names or both if a text reads as the names of people, with their marks.
func formOfNames(text string) Form {
	const fewestWords, fewestCommas = 2, 2
	words, initials, small, marked := 0, 0, 0, 0
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(word)
		beforeComma, _, _ := strings.Cut(word, ",") // marks follow it
		switch {
		case unicode.IsUpper(first):
			words++
			if opensWithInitial(word) {
				initials++
			}
			if isMarkedName(word) {
				marked++
			}
		case unicode.IsLetter(first) && len(beforeComma) > len("van"):
			return 0
		case unicode.IsLetter(first) && len(word) > 1 && word[1] != ',':
			small++
		}
	}
	var f Form
	commas := strings.Count(text, ",") + strings.Count(text, "·") + strings.Count(text, "•")
	listed := commas >= fewestCommas && words >= 3*fewestWords && words <= mostNameWords*(commas+2)
	if listed || marked > 1 && words >= fewestWords*marked || initials > 0 && words > initials {
		f = Names
	}
	if fewestWords <= words && words <= mostNameWords && small == 0 {
		f |= Name
	}
	return f
}

func opensWithInitial(word string) bool {
	return len(word) > 1 && word[1] == '.' && word != "U.S." && word != "U.K."
}

// isMarkedName reports whether a word in small letters ends with a number or a sign, as leads to an affiliation.
func isMarkedName(word string) bool {
	name := strings.TrimRight(word, "0123456789,*∗†‡§¶")
	last, _ := utf8.DecodeLastRuneInString(name)
	return len(name) < len(strings.TrimRight(word, ",")) && unicode.IsLower(last)
}

// IsAffiliation reports whether a text names a place of research, or has an address for e-mail.
func IsAffiliation(text []byte) bool {
	return slices.ContainsFunc([]string{
		"@", "Universi", "Institut", "Department", "Dept.", "Laborator", "College", "Facult", "School of", "大学", "研究所", "대학교",
	}, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
}

// ReadsAsProse reports whether the opening of a text has the words of sentences, rather than names and numbers.
func ReadsAsProse(text []byte) bool {
	const fewestSmall, enoughSmall, fewestIdeographs = 3, 5, 12
	words, small := 0, 0
	for rest := text; len(rest) > 0; words++ {
		if c := rune(rest[0]); within(c, 'a', 'z') || c >= utf8.RuneSelf && isSmallOrCaseless(First(rest)) {
			if small++; small >= enoughSmall && 2*small > words {
				return true
			}
		}
		space := bytes.IndexByte(rest, ' ')
		if space < 0 {
			space = len(rest) - 1
		}
		rest = rest[space+1:]
	}
	if small >= fewestSmall && 5*small >= 2*words {
		return true
	}
	ideographs := 0
	for c := range charactersOf(text) {
		if c >= firstThai && BreaksAnywhere(c) {
			if ideographs++; ideographs == fewestIdeographs {
				return true
			}
		}
	}
	return false
}

func isSmallOrCaseless(c rune) bool {
	return !BreaksAnywhere(c) && IsLetter(c) && (isUncased(c) || !unicode.IsUpper(c))
}

// IsInCapitals reports whether a text has capitals, more than an acronym does, and hardly any other letters.
func IsInCapitals(text []byte) bool {
	const fewest, mostOthers = 4, 2
	capitals, others := 0, 0
	if len(text) > fewest && isSmall(text[1]) && isSmall(text[2]) && isSmall(text[3]) {
		return false
	}
	for c := range charactersOf(text) {
		if uncased := isUncased(c); !uncased && unicode.IsUpper(c) {
			capitals++
		} else if IsLetter(c) {
			if others++; others > mostOthers {
				return false
			}
		}
	}
	return capitals >= fewest*(1+others)
}

func isSmall(c byte) bool { return 'a' <= c && c <= 'z' }
