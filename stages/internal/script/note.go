package script

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// LongestNoteLabel is the most bytes that a note's mark or label has.
const LongestNoteLabel = 12

// A NoteLabel is a note's number or symbol, without brackets and the like. Equal labels compare equal.
type NoteLabel struct {
	text [LongestNoteLabel]byte
	size uint8
}

// IsZero reports whether l is no label.
func (l NoteLabel) IsZero() bool { return l.size == 0 }

// IsLettered reports whether l starts with a letter.
func (l NoteLabel) IsLettered() bool { return within(rune(l.text[0]), 'a', 'z') }

// NoteLabelOf returns the label that a mark stands for, or the zero value if it cannot be a note's.
func NoteLabelOf(text []byte) NoteLabel {
	const mostLetters = 2 // unless they are a Roman numeral
	var l NoteLabel
	symbols := 0
	for _, r := range string(text) {
		if IsSuperscript(r) {
			r = '0' + rune(slices.Index(superscripts[:], r))
		} else if digit := DigitValue(r); digit >= 0 {
			r = '0' + rune(digit)
		}
		switch {
		case IsASCIIDigit(r):
			if symbols > 0 { // "*1" is note 1
				l, symbols = NoteLabel{}, 0
			}
		case isASCIILetter(r) && (!isSmall(byte(r)) || len(text) > mostLetters && romanValue(byte(r)) == 0): // as most words are
			return NoteLabel{}
		case strings.ContainsRune("*∗＊⋆", r):
			r = '*'
			symbols++
		case strings.ContainsRune("†‡§¶‖※", r):
			symbols++
		case within(r, 'a', 'z') && (len(text) <= mostLetters || strings.ContainsRune("ivx", r)):
		case strings.ContainsRune("()[]（）［］〔〕.注 ", r):
			continue
		default:
			return NoteLabel{}
		}
		if int(l.size)+utf8.RuneLen(r) > LongestNoteLabel {
			return NoteLabel{}
		}
		l.size += uint8(utf8.EncodeRune(l.text[l.size:], r))
	}
	return l
}

var superscripts = [...]rune{'⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'}

// IsSuperscript reports whether c is a digit that is raised by design.
func IsSuperscript(c rune) bool { return within(c, '²', '⁹') && slices.Contains(superscripts[:], c) }

// TakesExponent reports whether text ends in what is raised to a power: a variable, a unit of length, or ten.
func TakesExponent(text []byte) bool {
	inWord := func(c rune) bool { return unicode.IsLetter(c) || c == '\'' || c == '’' }
	switch word := text[len(bytes.TrimRightFunc(text, inWord)):]; string(word) {
	case "":
		return string(text[len(bytes.TrimRightFunc(text, IsASCIIDigit)):]) == "10"
	case "mm", "cm", "dm", "km", "nm", "μm", "ft", "sin", "cos", "tan", "log":
		return true
	default:
		return utf8.RuneCount(word) == 1 && !IsWide(First(word))
	}
}
