package table

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A unit or a note mark after a number has at most this many letters.
	maxUnitLetters = 2
	// A currency's code has this many.
	codeLetters = 3
	yearDigits  = 4
	groupDigits = 3
	// An amount with its currency has no more bytes than this.
	longestAmount = 24
)

// isAmount reports whether text is a number with decimals, groups of digits or a currency.
func isAmount(text []byte) bool {
	if !isNumber(text) || !bytes.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	return bytes.ContainsAny(text, ".,") || hasCurrencySign(text) || len(withoutCurrency(text)) < len(text)
}

// isMoney reports whether text is a number with cents or a currency sign.
func isMoney(text []byte) bool {
	if len(text) > longestAmount || !isAmount(text) {
		return false
	}
	return script.EndsInCents(text) || hasCurrencySign(text)
}

// isMeasure reports whether a number is a sum of money, or has decimals or groups of digits, and is no date.
func isMeasure(number []byte) bool {
	at := bytes.IndexAny(number, ".,")
	rest := number[at+1:]
	return isMoney(number) || at >= 0 && script.IsASCIIDigit(script.First(rest)) && !bytes.ContainsAny(rest, ".-/")
}

func hasCurrencySign(text []byte) bool {
	return bytes.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
}

// withoutCurrency takes a word such as "EUR", "Rs" or "US$" off either end of an amount.
func withoutCurrency(text []byte) []byte {
	if len(text) > longestAmount {
		return text
	}
	if i := bytes.IndexByte(text[:min(len(text), codeLetters)], '$'); i > 0 && isCapitals(text[:i]) {
		return text[i:]
	}
	if i := bytes.IndexByte(text[:min(len(text), codeLetters+1)], ' '); i > 0 && namesCurrency(text[:i], text[i+1:]) {
		return text[i+1:]
	}
	tail := max(0, len(text)-codeLetters-1)
	if i := bytes.LastIndexByte(text[tail:], ' '); i >= 0 && namesCurrency(text[tail+i+1:], text[:tail+i]) {
		return text[:tail+i]
	}
	return text
}

// namesCurrency reports whether a word beside an amount is its currency. Any code of capitals may be, if the
// amount has decimals or groups.
func namesCurrency(word, amount []byte) bool {
	switch string(word) {
	case "Rs", "Rs.", "Rp", "RM", "kr", "kr.", "Fr.", "zł", "Kč", "Ft", "USD", "EUR", "GBP", "CHF", "INR", "JPY":
		return len(amount) > 0
	}
	isCode := len(word) == codeLetters && isCapitals(word)
	return isCode && len(amount) >= len("0.00") && bytes.ContainsAny(amount, ".,")
}

func isCapitals(word []byte) bool {
	return !slices.ContainsFunc(word, func(c byte) bool { return c < 'A' || c > 'Z' })
}

// countNumbers counts the lines that are numbers, and not only dashes.
func (f *Finder) countNumbers(row []line) (n int) {
	for i := range row {
		if text := f.textOf(row[i].Line); isNumber(text) && bytes.ContainsFunc(text, unicode.IsDigit) {
			n++
		}
	}
	return n
}

// countColumns counts the lines of a text row that are more than the sign of an amount.
func (f *Finder) countColumns(row []line) (n int) {
	for i := range row {
		if text := f.textOf(row[i].Line); !isCurrency(text) && !closesNumber(text) {
			n++
		}
	}
	return n
}

// closesNumber reports whether text is only a per cent sign or a closing bracket, which accounts hang after their numbers.
func closesNumber(text []byte) bool { return len(bytes.Trim(text, "%)")) == 0 }

// hasFigures reports whether any line after the first of a text row is a number or starts with one.
func (f *Finder) hasFigures(row []line) bool {
	return slices.ContainsFunc(row[1:], func(l line) bool {
		text := f.textOf(l.Line)
		return unicode.IsDigit(script.First(text)) || isNumber(text)
	})
}

// areYears reports whether some lines have years, and no other numbers.
func (f *Finder) areYears(row []line) bool {
	years := 0
	for i := range row {
		if isYear(f.textOf(row[i].Line)) {
			years++
		}
	}
	return years > 0 && years == f.countNumbers(row)
}

// isYear reports whether text is a year of this century or the last, perhaps with a mark or a second year.
func isYear(text []byte) bool {
	if !bytes.HasPrefix(text, []byte("19")) && !bytes.HasPrefix(text, []byte("20")) {
		return false
	}
	rest := bytes.TrimLeft(text, "0123456789")
	isDate := bytes.Count(rest, []byte("-"))+bytes.Count(rest, []byte("/")) > 1
	opens, alone := len(text)-len(rest) == yearDigits, !isDate && !bytes.ContainsAny(rest, ".,")
	return opens && alone && isNumber(text)
}

func isCurrency(text []byte) bool {
	sign, size := utf8.DecodeRune(text)
	return size == len(text) && (sign == '$' || size > 1 && unicode.Is(unicode.Sc, sign))
}

// hasDigitsOnly reports whether text has digits and no letters.
func hasDigitsOnly(text []byte) bool {
	digits, letters := countDigitsAndLetters(text, 0)
	return digits > 0 && letters == 0
}

// isNumber reports whether text is a number, perhaps with a short unit or a note mark, or a dash that
// stands for one.
func isNumber(text []byte) bool {
	if opensWithWord(text) {
		return false
	}
	if text = withoutCurrency(text); script.IsLetter(script.First(text)) {
		return false
	}
	digits, letters := countDigitsAndLetters(text, maxUnitLetters)
	if digits == 0 {
		return letters == 0 && len(bytes.TrimLeft(text, "-–—−.…*†‡#()")) == 0
	}
	ideographicUnit := letters == 1 && script.Unspaced(script.Last(text))
	return letters <= maxUnitLetters && letters < digits || ideographicUnit
}

// opensWithWord is a quick test for most text that is no number: it starts with a Latin letter, and has no digit
// where one would follow a currency.
func opensWithWord(text []byte) bool {
	if len(text) == 0 || text[0]|' ' < 'a' || text[0]|' ' > 'z' {
		return false
	}
	return !slices.ContainsFunc(text[:min(len(text), len("USD (-0"))], func(c byte) bool { return script.IsASCIIDigit(rune(c)) })
}

// countDigitsAndLetters stops counting once there are more than maxLetters letters.
func countDigitsAndLetters(text []byte, maxLetters int) (digits, letters int) {
	for len(text) > 0 && letters <= maxLetters {
		r, size := utf8.DecodeRune(text)
		if script.IsLetter(r) {
			letters++
		} else if unicode.IsDigit(r) {
			digits++
		}
		text = text[size:]
	}
	return digits, letters
}

// endsInNumbers reports whether a line ends in two numbers. It may then be several cells, whose gaps
// were too narrow to part them.
func (f *Finder) endsInNumbers(l *line) bool {
	words := f.page.WordsOf(l.Line)
	if len(words) == 1 || script.EndsSentence(f.textOf(l.Line)) {
		return false
	}
	last := len(words) - 1
	return hasDigitsOnly(f.page.TextOf(words[last].Text)) && hasDigitsOnly(f.page.TextOf(words[last-1].Text))
}

// areTwoValues reports whether two words are numbers of their own however close they stand: the second has
// decimals, and is not the last group of the first.
func areTwoValues(before, after []byte) bool {
	plain := func(word []byte) bool { return len(bytes.Trim(word, "0123456789.,-−%")) == 0 }
	pointed := func(word []byte) bool { return bytes.ContainsAny(bytes.Trim(word, ".,"), ".,") }
	if !plain(before) || !plain(after) || !unicode.IsDigit(script.Last(bytes.TrimSuffix(before, []byte("%")))) {
		return false
	}
	return pointed(after) && (pointed(before) || bytes.IndexAny(after, ".,") != groupDigits)
}
