package script

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marker says how surely a word is the bullet or number of a list item.
type Marker uint8

// The markers.
const (
	NoMarker       Marker = iota
	PossibleMarker        // "2." or "-", which may also have wrapped to the start of a line
	SureMarker
)

// IsBullet reports whether c is used for little else than opening list items.
func IsBullet(c rune) bool {
	if c < '•' || isKanaOrHan(c) {
		return false
	}
	shape := within(c, '■', '◿') || within(c, '✓', '➾')
	symbolFont := within(c, '\uf020', '\uf0ff')
	known := shape || symbolFont || isEnclosed(c)
	return known || strings.ContainsRune("•‣⁃∙・★☆☐☑☒♦⬥⬩⦁⚫⮚⮞※･ㆍ", c)
}

// isEnclosed reports whether c is a number or letter in a circle or in brackets.
func isEnclosed(c rune) bool {
	return within(c, '①', 'ⓩ') || within(c, '㈠', '㈩') || within(c, '㉠', '㉻')
}

func within(c, first, last rune) bool { return first <= c && c <= last }

// MarkerOf judges a word by its characters alone.
func MarkerOf(word []byte) Marker {
	if len(word) > len("（xviii）") {
		return NoMarker
	}
	if c, size := utf8.DecodeRune(word); size == len(word) {
		switch {
		case IsBullet(c):
			return SureMarker
		case strings.ContainsRune("-–−*·∗→⇒\ufffd", c):
			return PossibleMarker
		}
		return NoMarker
	}
	closer := Last(word)
	switch closer {
	case '.', ')', ']', '）', '．', '、':
	default:
		return NoMarker
	}
	count := word[:len(word)-utf8.RuneLen(closer)]
	if closer != '.' {
		count = bytes.TrimLeft(count, "([（")
	}
	if IsCounter(count) {
		return PossibleMarker
	}
	return NoMarker
}

// countingLetters are the first letters of other alphabets, in the orders in which they number items.
const countingLetters = "αβγδεζηθ" + "אבגדהוזחטי" + "أابجدهوزحطي" + "アイウエオカキクケコロハニホヘト" + "가나다라마바사아자차"

func isCountingDigit(c rune) bool {
	switch c {
	case '一', '二', '三', '四', '五', '六', '七', '八', '九', '十':
		return true
	}
	return !isKanaOrHan(c) && unicode.IsDigit(c)
}

// IsCounter reports whether text is a number of up to three digits, a letter, or a small Roman numeral.
func IsCounter(text []byte) bool {
	const mostDigits = 3
	switch n := utf8.RuneCount(text); {
	case n == 0:
		return false
	case n <= mostDigits && len(bytes.TrimLeftFunc(text, isCountingDigit)) == 0:
		return true
	case n == 1:
		c := First(text)
		return within(c|lowercaseBit, 'a', 'z') || within(c, 'а', 'я') || strings.ContainsRune(countingLetters, c)
	}
	return len(bytes.Trim(text, "ivx")) == 0 || len(bytes.Trim(text, "IVX")) == 0
}

// HasLeaders reports whether text has a row of dots, such as leads to a page number.
func HasLeaders(text []byte) bool {
	has := func(dots string) bool { // searching for one byte is far quicker, and mostly enough
		at := bytes.IndexByte(text, dots[0])
		return at >= 0 && bytes.Contains(text[at:], []byte(dots))
	}
	return len(text) >= len("....") && (has(". . . ") || has("....") || has("……"))
}

// IsReferenceKey reports whether text only numbers what follows it, as "[Knu84]" and "B1:" do.
func IsReferenceKey(text []byte) bool {
	code := len(text) <= len("A10.1:") && unicode.IsUpper(First(text)) && bytes.ContainsAny(text, "0123456789")
	return First(text) == '[' || code
}

// IsInitial reports whether a word may be a person's initial, such as "J.".
func IsInitial(word []byte) bool {
	return len(word) == len("J.") && word[1] == '.' && unicode.IsUpper(First(word))
}

// IsVersus reports whether a word may be the "v." between the parties to a lawsuit.
func IsVersus(word []byte) bool { return string(word) == "v." }

// UnspacedMarker judges the start of a word, and returns the length of its marker. Chinese and Japanese put no
// space after one, and elsewhere a bullet may touch its text.
func UnspacedMarker(word []byte) (Marker, int) {
	c, size := utf8.DecodeRune(word)
	if size > 1 && IsBullet(c) {
		// A number in a circle may have wrapped, "▲12" is negative, and "○○" stands for a name.
		if next := First(word[size:]); isEnclosed(c) || IsASCIIDigit(next) || IsBullet(next) {
			return PossibleMarker, size
		}
		return SureMarker, size
	}
	if c < utf8.RuneSelf && c != '(' && !IsASCIIDigit(c) || isKanaOrHan(c) && !IsCounter(word[:size]) {
		return NoMarker, 0
	}
	for i, r := range string(word[:min(len(word), len("（１０）あ"))]) {
		if i > size && (Unspaced(r) || opensEntry(word, i)) && MarkerOf(word[:i]) == PossibleMarker {
			return PossibleMarker, i
		}
	}
	return NoMarker, 0
}

// opensEntry reports whether a name starts at word[i], right after a number and its stop, as in "12.Marsh".
func opensEntry(word []byte, i int) bool {
	if word[i-1] != '.' || !IsASCIIDigit(rune(word[0])) || len(word) < i+len("Ann") {
		return false
	}
	return within(rune(word[i]), 'A', 'Z') && unicode.IsLetter(rune(word[i+1])) && unicode.IsLetter(rune(word[i+2]))
}

// IsAreaCode reports whether a word and the next are the start of a telephone number.
func IsAreaCode(word, next []byte) bool {
	code := len(word) == len("(870)") || bytes.HasPrefix(word, []byte("(0"))
	return code && word[0] == '(' && IsASCIIDigit(First(word[1:])) && IsASCIIDigit(First(next))
}

// IsTypedRule reports whether text is a line drawn with one character, such as the underscore.
func IsTypedRule(text []byte) bool {
	const shortest = 8
	return len(text) >= shortest && text[0] == text[shortest-1] && strings.IndexByte("_-=*", text[0]) >= 0 && bytes.Count(text, text[:1]) == len(text)
}
