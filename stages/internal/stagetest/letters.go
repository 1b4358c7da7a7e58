package stagetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A letter is a character of a [Story], with its type.
type letter struct {
	char              rune
	font              string
	size, rise, width float64
	ruby              string // the reading of the base that it is part of
	divisible         bool   // a hyphen may follow it
}

// In ems.
const (
	wordSpace  = 0.3
	raisedSize = 0.7
	raisedBy   = 0.35
)

func isWide(r rune) bool { return r >= 0x2e80 }

// advance returns the width that the font gives the letter.
func (l letter) advance() float64 {
	if isWide(l.char) || l.font == Vertical {
		return l.size
	}
	return l.size / 2
}

func widthOf(letters []letter) (width float64) {
	for _, l := range letters {
		width += l.width
	}
	return width
}

// parseMarkup reads the notation of [Story.Set].
func parseMarkup(style Style, text string) (letters []letter) {
	plain := letter{font: style.Font, size: style.Size}
	next := plain
	toggle := func(to letter) {
		if next == to {
			to = plain
		}
		next = to
	}
	fonts := map[rune]string{'*': Bold, '_': Italic, '`': Mono}
	for i, r := range text {
		switch markup := style.Font != Mono; {
		case markup && fonts[r] != "":
			toggle(letter{font: fonts[r], size: style.Size})
		case markup && r == '^':
			toggle(letter{font: style.Font, size: raisedSize * style.Size, rise: raisedBy * style.Size})
		case markup && r == '~':
			letters[len(letters)-1].divisible = true
		case r == '｜':
			_, reading, _ := strings.Cut(text[i:], "《")
			next.ruby, _, _ = strings.Cut(reading, "》")
		case r == '《':
			next.font = "" // the reading has been taken
		case r == '》':
			next = plain
		case next.font != "":
			l := next
			l.char = r
			if l.width = l.advance(); r == '\t' {
				l.width = -style.Indent - widthOf(letters)
			} else if r == ' ' && l.font != Mono {
				l.width = wordSpace * l.size
			}
			letters = append(letters, l)
		}
	}
	return letters
}

// mayBreak reports whether a line may end between two letters without a space or a new hyphen.
func mayBreak(before, after letter) bool {
	if before.ruby != "" && before.ruby == after.ruby {
		return false
	}
	return before.char == '-' || isWide(before.char) && before.char != '「' && !strings.ContainsRune("、。」", after.char)
}

// breakLine takes as much as fits. The line is full unless it ends at a newline or with the text.
func breakLine(letters []letter, room float64) (line, rest []letter, full bool) {
	width := 0.0
	for i, l := range letters {
		switch {
		case l.char == '\n':
			return letters[:i], letters[i+1:], false
		case l.char == ' ':
			line, rest = letters[:i], letters[i+1:]
		case i > 0 && mayBreak(letters[i-1], l):
			line, rest = letters[:i], letters[i:]
		case i > 0 && letters[i-1].divisible && width+l.size/2 <= room:
			hyphen := letter{char: '-', font: l.font, size: l.size, width: l.size / 2}
			line, rest = append(slices.Clip(letters[:i]), hyphen), letters[i:]
		}
		if width += l.width; width > room && line != nil {
			return line, rest, true
		}
	}
	return letters, nil, false
}

// stretch shares slack among the spaces of a line or, if it has none, among its letters.
func stretch(line []letter, slack float64) {
	var gaps []*letter
	spaced := slices.ContainsFunc(line, func(l letter) bool { return l.char == ' ' })
	for i := range len(line) - 1 {
		if line[i].char == ' ' || !spaced {
			gaps = append(gaps, &line[i])
		}
	}
	for _, l := range gaps {
		l.width += slack / float64(len(gaps))
	}
}

// reverseForDisplay puts a right-to-left line in the order in which it is seen. Numbers and single Latin
// words keep their own.
func reverseForDisplay(line []letter) {
	slices.Reverse(line)
	leftToRight := func(i int) bool {
		return i >= 0 && i < len(line) && (unicode.IsDigit(line[i].char) || unicode.Is(unicode.Latin, line[i].char))
	}
	start := 0
	for i := range len(line) + 1 {
		inNumber := leftToRight(i-1) && leftToRight(i+1) && strings.ContainsRune(".,:", line[i].char)
		if !leftToRight(i) && !inNumber {
			slices.Reverse(line[start:i])
			start = i + 1
		}
	}
}

var verticalForms = map[rune]rune{'、': '︑', '。': '︒', '「': '﹁', '」': '﹂'}

// kerned returns the elements of a TJ array that give letters of one font and size their widths.
func kerned(letters []letter, drawSpaces bool) string {
	var array strings.Builder
	for _, l := range letters {
		gap := l.width
		if l.font == Vertical {
			l.char = cmp.Or(verticalForms[l.char], l.char)
		}
		if l.char != '\t' && (l.char != ' ' || drawSpaces) {
			array.WriteString(Codes(string(l.char)))
			gap -= l.advance()
		}
		if l.font != Vertical {
			gap = -gap
		}
		if gap != 0 {
			fmt.Fprintf(&array, "%.1f", 1000*gap/l.size)
			array.WriteByte(' ')
		}
	}
	return strings.ReplaceAll(array.String(), "><", "")
}
