package script

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EndsSentence reports whether text ends with a stop or a colon, before any closing quotes and brackets.
func EndsSentence(text []byte) bool {
	for len(text) > 0 {
		r, size := utf8.DecodeLastRune(text)
		switch r {
		case '.', '!', '?', ':', '。', '．', '！', '？', '：', '؟', '।', '」', '』':
			return true
		case ')', ']', '"', '\'', '）', '“':
		default:
			if r < utf8.RuneSelf || !unicode.In(r, unicode.Pe, unicode.Pf) {
				return false
			}
		}
		text = text[:len(text)-size]
	}
	return false
}

// Ending says how the words of a line end.
type Ending uint8

// The endings.
const (
	AtWord   Ending = iota // without punctuation, as headings and list items may
	AtStop                 // at the end of a sentence
	InPhrase               // at a comma or a hyphen
)

// EndingOf returns how text ends.
func EndingOf(text []byte) Ending {
	switch Last(text) {
	case ',', '-', '‐', '、', '，', '،':
		return InPhrase
	}
	if bytes.HasSuffix(text, []byte("e.g.")) || bytes.HasSuffix(text, []byte("i.e.")) {
		return InPhrase
	}
	if EndsSentence(text) {
		return AtStop
	}
	return AtWord
}

// Initial says what kind of character a line starts with.
type Initial uint8

// The initials.
const (
	OtherInitial Initial = iota // a capital, a digit or a symbol
	Lowercase
	Caseless // a letter of a script without capitals
)

// InitialOf returns how text starts.
func InitialOf(text []byte) Initial {
	switch c := First(text); {
	case unicode.IsLower(c):
		return Lowercase
	case BreaksAnywhere(c), c >= utf8.RuneSelf && unicode.Is(unicode.Lo, c):
		return Caseless
	}
	return OtherInitial
}

// RunsInto reports whether the words alone say that a sentence goes on from one line to the next.
func (e Ending) RunsInto(next Initial) bool {
	return e == InPhrase || e == AtWord && next != OtherInitial
}

// Announces reports whether text ends as a label or a question does, so that what follows depends on it.
func Announces(text []byte) bool {
	switch Last(text) {
	case ':', '?', '：', '？', '؟':
		return true
	}
	return false
}

// EndsInEllipsis reports whether text was cut short.
func EndsInEllipsis(text string) bool {
	return slices.ContainsFunc([]string{"…", "⋯", "...", ". . ."}, func(dots string) bool { return strings.HasSuffix(text, dots) })
}
