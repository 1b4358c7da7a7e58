package script

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// The label of a field has no more words and bytes than this.
	labelWords, labelBytes = 5, 48
	// One in Chinese, Japanese or Korean has no more characters than this.
	wideLabelLength = 10
)

// CutLabel parts text at the colon after a field's label. The value may be empty.
func CutLabel(text []byte) (label, value []byte, found bool) {
	opening := text[:min(len(text), labelBytes+len("："))]
	at, size := bytes.IndexByte(opening, ':'), len(":")
	if at < 0 && bytes.IndexByte(opening, "："[0]) >= 0 {
		at, size = bytes.Index(opening, []byte("：")), len("：")
	}
	if at <= 0 {
		return nil, nil, false
	}
	label, value = bytes.TrimRight(text[:at], " "), text[at+size:]
	// A colon within a word belongs to a time, a path or a name in a program.
	spaced := size > 1 || len(value) == 0 || value[0] == ' '
	parted := spaced || IsASCIIDigit(First(value)) && unicode.IsLower(Last(label))
	if !parted || !MayBeLabel(label) {
		return nil, nil, false
	}
	return label, bytes.TrimLeft(value, " "), true
}

// MayHaveLabel is a quick test of whether CutLabel may find one.
func MayHaveLabel(text []byte) bool {
	opening := text[:min(len(text), labelBytes+len("："))]
	return bytes.IndexByte(opening, ':') >= 0 || bytes.IndexByte(opening, "："[len("：")-1]) >= 0
}

// MayEndInColon reports whether a byte may be the last of a colon.
func MayEndInColon(c byte) bool { return c == ':' || c == "："[len("：")-1] }

// IsLabel reports whether text is a field's label with its colon, and nothing else.
func IsLabel(text []byte) bool {
	if len(text) == 0 || !MayEndInColon(text[len(text)-1]) {
		return false
	}
	_, value, found := CutLabel(text)
	return found && len(value) == 0
}

// MayBeLabel reports whether text is a few words that could name a value. Only a single word starts with a small letter.
func MayBeLabel(text []byte) bool {
	first, spaces := First(bytes.TrimLeft(text, "*")), bytes.Count(text, []byte(" "))
	if len(text) > labelBytes || spaces >= labelWords || !IsLetter(first) {
		return false
	}
	if IsWide(first) && utf8.RuneCount(text) > wideLabelLength || len(text) == 1 {
		return false
	}
	if unicode.IsLower(first) && spaces > 0 {
		return false
	}
	return !bytes.ContainsFunc(text, isOfCodeOrProse) && bytes.Count(text, []byte("(")) == bytes.Count(text, []byte(")"))
}

func isOfCodeOrProse(c rune) bool {
	switch c {
	case '=', ';', '{', '<', '[', ']', '"', '“', '。', '、', '，':
		return true
	}
	return false
}

// HasDigit reports whether text has a digit, as most values do and few labels.
func HasDigit(text []byte) bool {
	for i, c := range text {
		if IsASCIIDigit(rune(c)) || c == "０"[0] && unicode.IsDigit(First(text[i:])) {
			return true
		}
	}
	return false
}

// EndsInHyphen reports whether a line ends in a word that a hyphen divides.
func EndsInHyphen(line []byte) bool {
	word, found := bytes.CutSuffix(line, []byte("-"))
	return found && unicode.IsLetter(Last(word))
}

// EndsInCounter reports whether the last word of text numbers it, as in "Part B" or "Article 12".
func EndsInCounter(text []byte) bool {
	if len(text) > 0 && text[0] >= utf8.RuneSelf {
		if title, counter := cutDivision(string(text)); counter != 0 && title == "" { // as in "第4条"
			return true
		}
	}
	word := bytes.TrimRight(text[bytes.LastIndexByte(text, ' ')+1:], ".")
	return IsCounter(word[:len(trimSuffixLetter(string(word)))])
}

// IsNumeric reports whether text is mainly a number, as a date, an amount or a reference is.
func IsNumeric(text []byte) bool {
	const lettersPerDigit = 2
	balance := 0
	for c := range charactersOf(text) {
		if IsLetter(c) {
			balance--
		} else if unicode.IsDigit(c) {
			balance += lettersPerDigit
		}
	}
	return balance > 0
}

// HasWord reports whether text has a letter.
func HasWord(text []byte) bool { return bytes.ContainsFunc(text, IsLetter) }

// IsCheckBox reports whether c is a check box, empty or not.
func IsCheckBox(c rune) bool { return within(c, '☐', '☒') }

// IsEmptyBox reports whether c may be printed as a box to tick.
func IsEmptyBox(c rune) bool {
	return c >= '□' && strings.ContainsRune("□◻☐❏❐❑❒", c)
}

// IsTick reports whether c may be what ticks a box.
func IsTick(c rune) bool {
	return within(c, '✓', '✘') || c == 'X' || c == 'x'
}

// HasContent reports whether text has a letter or a digit, as a blank or a row of dots has not.
func HasContent(text []byte) bool { return HasWord(text) || HasDigit(text) }
