package script

import "slices"

// IsASCIIDigit reports whether c is one of 0 to 9.
func IsASCIIDigit(c rune) bool { return '0' <= c && c <= '9' }

// SmallNumber reads text that is only a number such as pages and lines have.
func SmallNumber(text []byte) (value int, ok bool) {
	if len(text) == 0 || len(text) > PageNumberDigits {
		return 0, false
	}
	for _, c := range text {
		if !IsASCIIDigit(rune(c)) {
			return 0, false
		}
		value = 10*value + int(c-'0')
	}
	return value, true
}

// PageNumberDigits is the most digits that the number of a page or line has.
const PageNumberDigits = 4

// DigitValue returns the value of a digit of the scripts that pages are numbered in, or -1.
func DigitValue(c rune) int {
	if IsASCIIDigit(c) {
		return int(c - '0')
	}
	if c < '٠' || within(c, 'ぁ', 'ヺ') || within(c, '四'+1, '힣') { // "四" is the last of the kanji digits
		return -1
	}
	for _, zero := range [...]rune{'٠', '۰', '०', '๐', '０'} {
		if within(c, zero, zero+9) {
			return int(c - zero)
		}
	}
	return slices.Index(kanjiDigits[:], c)
}

var kanjiDigits = [...]rune{'〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'}

// lowercaseBit is what sets a small ASCII letter apart from its capital.
const lowercaseBit = 0x20

// Roman returns the value of a Roman numeral below 90, or 0.
func Roman(word string) int {
	if len(word) > len("lxxxviii") {
		return 0
	}
	total, last := 0, 0
	for i := range len(word) {
		value := romanValue(word[i])
		if value == 0 || word[i]&lowercaseBit != word[0]&lowercaseBit {
			return 0
		}
		if total += value; value > last {
			total -= 2 * last
		}
		last = value
	}
	return total
}

// romanValue returns the value of one of the letters that [Roman] reads, or 0.
func romanValue(letter byte) int { return int(romanValues[letter|lowercaseBit]) }

var romanValues = [256]uint8{'i': 1, 'v': 5, 'x': 10, 'l': 50}

// MayEndPageNumber reports whether c may be the last byte of a page number, in digits or small Roman numerals.
func MayEndPageNumber(c byte) bool {
	switch c {
	case 'i', 'v', 'x':
		return true
	}
	return IsASCIIDigit(rune(c))
}
