package script

import (
	"slices"
	"strings"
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
		if i := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r); i >= 0 {
			r = '0' + rune(i)
		} else if within(r, '０', '９') {
			r += '0' - '０'
		}
		switch {
		case IsASCIIDigit(r):
			if symbols > 0 { // "*1" is note 1
				l, symbols = NoteLabel{}, 0
			}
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
