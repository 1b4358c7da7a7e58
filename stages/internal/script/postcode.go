package script

import (
	"bytes"
	"unicode"
)

// isPostcode reports whether a word, between another and the rest of its line, is or starts a postcode.
func isPostcode(before, word, rest []byte) bool {
	if len(word) == 0 || word[0] > 'Z' {
		return false
	}
	var buffer [2][10]byte
	next, _ := nextWord(rest)
	switch string(patternOf(buffer[0][:0], bytes.TrimRight(word, ",."))) {
	case "99999", "99999-9999", "999999":
		return opensPlace(before, rest) || closesPlace(before, rest)
	case "9999":
		year := bytes.HasPrefix(word, []byte("19")) || bytes.HasPrefix(word, []byte("20"))
		opens, closes := opensPlace(before, rest) && !namesStreet(rest), isState(before) && len(rest) == 0
		return !year && (opens || closes)
	case "A-9999", "A-99999", "AA-9999", "AA-99999", "99-999", "9999-999", "99999-999":
		return opensPlace(before, rest)
	case "A9", "A99", "AA9", "AA99", "A9A", "AA9A": // Britain and Canada
		second := patternOf(buffer[1][:0], bytes.TrimRight(next, ",."))
		return string(second) == "9AA" || string(second) == "9A9"
	}
	return false
}

// patternOf appends a word with 9 for each digit and A for each capital, or nothing if it has no room.
func patternOf(dst, word []byte) []byte {
	if len(word) > cap(dst) {
		return dst
	}
	for _, c := range word {
		switch {
		case IsASCIIDigit(rune(c)):
			c = '9'
		case 'A' <= c && c <= 'Z':
			c = 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// opensPlace reports whether a number opens a line or a part of one, and the name of a town follows it.
func opensPlace(before, rest []byte) bool {
	const mostWords = 4
	town, _, _ := bytes.Cut(rest, []byte(","))
	opens := len(before) == 0 || !unicode.IsLetter(Last(before)) && !bytes.ContainsAny(before[len(before)-1:], "0123456789:#.")
	named := unicode.IsUpper(First(town)) && CountSmallWords(town) == 0 && !HasDigit(bytes.TrimRight(town, "0123456789"))
	return opens && named && bytes.Count(town, []byte(" ")) < mostWords
}

// closesPlace reports whether a number follows the name of a state or town, with at most a country after it.
func closesPlace(before, rest []byte) bool {
	named := unicode.IsUpper(First(before)) && unicode.IsLetter(Last(bytes.TrimRight(before, ",")))
	town := named && len(rest) == 0 && !isNumberSign(before)
	return town || isState(before)
}

// isState reports whether a word may be the code of a state, such as "NY" or "NSW".
func isState(word []byte) bool {
	var buffer [3]byte
	pattern := patternOf(buffer[:0], bytes.TrimRight(word, ",."))
	return (string(pattern) == "AA" || string(pattern) == "AAA") && !isNumberSign(word)
}

// isNumberSign reports whether a word often stands before a number that is no postcode.
func isNumberSign(word []byte) bool {
	switch string(word) {
	case "No", "NO", "Nr", "NR", "ID", "PO", "ISO", "DIN", "EN", "RFC", "HRA", "HRB", "USD", "EUR", "Number", "Invoice", "Order", "Account":
		return true
	}
	return false
}

func namesStreet(words []byte) bool {
	for word := range bytes.SplitSeq(words, []byte(" ")) {
		if partNamedBy(word) == Street {
			return true
		}
	}
	return false
}
