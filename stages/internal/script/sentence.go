package script

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EndsSentence reports whether text ends with a stop or a colon, before any closing quotes and brackets.
func EndsSentence(text []byte) bool {
	for len(text) > 0 {
		if isASCIILetter(rune(text[len(text)-1])) { // as most lines end
			return false
		}
		r, size := utf8.DecodeLastRune(text)
		switch r {
		case '.', '!', '?', ':', '。', '．', '！', '？', '：', '؟', '।', '」', '』':
			return true
		case ')', ']', '"', '\'', '）', '“':
		default:
			if r < utf8.RuneSelf || IsLetter(r) || !unicode.In(r, unicode.Pe, unicode.Pf) {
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
	AtWord     Ending = iota // without punctuation, as headings and list items may
	AtStop                   // at the end of a sentence
	InPhrase                 // at a comma or a hyphen
	Unfinished               // at a word that needs another after it, such as "the" or "Fig."
)

// EndingOf returns how text ends.
func EndingOf(text []byte) Ending {
	switch Last(text) {
	case ',', '-', '‐', '、', '，', '،', '·':
		return InPhrase
	}
	word := lastShortWord(text)
	switch {
	case needsMore(word) && followsWord(text[:len(text)-len(word)]):
		return Unfinished
	case mayBeAbbreviation(word) || !EndsSentence(text):
		return AtWord
	}
	return AtStop
}

// followsWord reports whether the text before a word makes it one of a phrase. After a number it is a label or a unit.
func followsWord(before []byte) bool {
	return len(before) > 1 && !IsASCIIDigit(rune(before[len(before)-2]))
}

// mayBeAbbreviation reports whether the stop after a word more often shortens it than ends a sentence.
func mayBeAbbreviation(word []byte) bool {
	switch string(word) {
	case "pp.", "vol.", "Vol.", "No.", "Nr.", "al.":
		return true
	}
	return IsInitial(word) || IsVersus(word)
}

// lastShortWord returns the last word of text, or nothing if it is longer than those that needsMore knows.
func lastShortWord(text []byte) []byte {
	const longest = len("between")
	for i := len(text) - 1; i >= max(0, len(text)-1-longest); i-- {
		if text[i] == ' ' || text[i] == '(' {
			return text[i+1:]
		}
	}
	if len(text) > longest {
		return nil
	}
	return text
}

// needsMore reports whether no sentence, heading or item ends with a word: an article, a preposition, or an
// abbreviation that stands before a name or number. "And" and "or" do end the items of lists.
func needsMore(word []byte) bool {
	switch string(word) {
	case "the", "The", "a", "an", "of", "to", "with", "for", "from", "by", "in", "at", "as", "that", "than", "into", "between", "its", "their",
		"der", "die", "das", "dem", "den", "des", "eine", "einer", "von", "für", "im", "zur", "zum",
		"de", "du", "le", "la", "les", "une", "dans", "pour", "el", "los", "las", "del", "una", "para", "di", "il", "della", "het", "van",
		"e.g.", "i.e.", "cf.", "vs.", "Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "Fig.", "Figs.", "Eq.", "Ref.", "bzw.", "ca.":
		return true
	}
	return false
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
	c := First(text)
	if c == '“' || c == '‘' || c == '„' {
		c = First(text[utf8.RuneLen(c):])
	}
	switch {
	case isUncased(c):
		return Caseless
	case within(c, 'а', 'я') || unicode.IsLower(c):
		return Lowercase
	case BreaksAnywhere(c), c >= utf8.RuneSelf && unicode.Is(unicode.Lo, c):
		return Caseless
	}
	return OtherInitial
}

// RunsInto reports whether the words alone say that a sentence goes on from one line to the next.
func (e Ending) RunsInto(next Initial) bool {
	return e == InPhrase || e == Unfinished || e == AtWord && next != OtherInitial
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
