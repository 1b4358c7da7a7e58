package furniture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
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
		if n := script.Roman(strings.TrimFunc(word, unicode.IsPunct)); n > 0 {
			r.add(n)
			continue
		}
		// Numbers with stops between them are sections' or versions'.
		value, digits, dotted := 0, 0, false
		for i, c := range word {
			if d := script.DigitValue(c); d >= 0 {
				value, digits = 10*value+d, digits+1
				continue
			}
			if digits > 0 {
				next, _ := utf8.DecodeRuneInString(word[i+1:])
				if dotted = dotted || c == '.' && script.DigitValue(next) >= 0; !dotted {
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
