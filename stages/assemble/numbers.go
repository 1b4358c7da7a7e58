package assemble

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A reading is a running head taken apart into the numbers that could be the page's, and the rest.
type reading struct {
	numbers [4]int // the first two and the last two
	count   int
	words   uint32 // a hash of its letters
	bare    bool   // it is one number and punctuation
}

func read(text string) reading {
	var r reading
	letters := false
	for word := range strings.FieldsSeq(text) {
		if n := roman(strings.TrimFunc(word, unicode.IsPunct)); n > 0 {
			r.add(n)
			continue
		}
		// Numbers with stops between them are sections' or versions'.
		value, digits, dotted := 0, 0, false
		for i, c := range word {
			if d := digitValue(c); d >= 0 {
				value, digits = 10*value+d, digits+1
				continue
			}
			if digits > 0 {
				next, _ := utf8.DecodeRuneInString(word[i+1:])
				if dotted = dotted || c == '.' && digitValue(next) >= 0; !dotted {
					r.add(value)
				}
				value, digits = 0, 0
			}
			if unicode.IsLetter(c) {
				letters, r.words = true, r.words*31+uint32(c)
			}
		}
		if digits > 0 && !dotted {
			r.add(value)
		}
	}
	r.bare = !letters && r.count == 1
	return r
}

func (r *reading) add(number int) {
	if r.count == len(r.numbers) {
		r.numbers[r.count-2] = r.numbers[r.count-1]
		r.count--
	}
	r.numbers[r.count] = number
	r.count++
}

func (r *reading) has(number int) bool { return slices.Contains(r.numbers[:r.count], number) }

// follows reports whether one of r's numbers is so much greater than one of the other's.
func (r *reading) follows(other *reading, distance int) bool {
	return slices.ContainsFunc(other.numbers[:other.count], func(n int) bool { return r.has(n + distance) })
}

// digitValue returns the value of a digit of the scripts that pages are numbered in, or -1.
func digitValue(c rune) int {
	if c < '٠' {
		if '0' <= c && c <= '9' {
			return int(c - '0')
		}
		return -1
	}
	for _, zero := range "٠۰०๐０" {
		if zero <= c && c <= zero+9 {
			return int(c - zero)
		}
	}
	return slices.Index([]rune("〇一二三四五六七八九"), c)
}

// roman returns the value of a Roman numeral below 90, or 0.
func roman(word string) int {
	if len(word) > len("lxxxviii") {
		return 0
	}
	total, last := 0, 0
	for i := range len(word) {
		at := strings.IndexByte("ivxl", word[i]|0x20)
		if at < 0 || word[i]&0x20 != word[0]&0x20 {
			return 0
		}
		value := [...]int{1, 5, 10, 50}[at]
		if total += value; value > last {
			total -= 2 * last
		}
		last = value
	}
	return total
}
