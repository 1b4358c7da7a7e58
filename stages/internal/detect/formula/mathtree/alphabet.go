package mathtree

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Where Unicode's mathematical alphabets start, and their lengths.
const firstLatin, firstGreek, firstDigit, endOfAlphabets, latinLetters, greekLetters = 0x1D400, 0x1D6A8, 0x1D7CE, 0x1D800, 52, 58

var latinFaces = [...]Face{Bold, Italic, Bold | Italic, Script, Bold | Script, Fraktur, Blackboard, Bold | Fraktur, 0, Bold, Italic, Bold | Italic, 0, Italic}

// plainLetter parts one of Unicode's mathematical letters into a plain one and a face. The face is 0 for other characters.
func plainLetter(r rune) (rune, Face) {
	greek := [...]Face{Bold, Italic, Bold | Italic, Bold, Bold | Italic, Bold}
	var face Face
	switch {
	case r < 'ℂ' || r >= endOfAlphabets:
		return r, 0
	case r >= firstDigit:
	case r >= firstGreek:
		// Each alphabet ends with variants, which normalisation would make the usual letters.
		variants, place := []rune("ϵϑϰϕϱϖ"), int(r-firstGreek)%greekLetters
		if face = greek[(r-firstGreek)/greekLetters]; place >= greekLetters-len(variants) {
			return variants[place-greekLetters+len(variants)], face | Math
		}
	case r >= firstLatin:
		face = latinFaces[(r-firstLatin)/latinLetters]
	case r == 'ℎ':
		face = Italic
	case strings.ContainsRune("ℂℍℕℙℚℝℤ", r):
		face = Blackboard
	case strings.ContainsRune("ℬℰℱℋℐℒℳℛℯℊℴ", r):
		face = Script
	case strings.ContainsRune("ℭℌℨ", r):
		face = Fraktur
	default:
		return r, 0
	}
	if plain := norm.NFKD.PropertiesString(string(r)).Decomposition(); plain != nil {
		r, _ = utf8.DecodeRune(plain)
	}
	return r, face | Math
}

// styledLetter is the inverse of plainLetter, for the letters that KaTeX knows. It returns 0 for any other.
func styledLetter(r rune, face Face) rune {
	const capitals = 26
	isCapital := 'A' <= r && r <= 'Z'
	var set Face
	switch {
	case !isCapital && (r < 'a' || r > 'z' || face&(Blackboard|Script) != 0), face&Fraktur != 0:
		return 0
	case face&Blackboard != 0:
		set = Blackboard
	case face&Script != 0:
		set = Script
	default:
		set = face & (Bold | Italic)
	}
	var before string // the letters that were in Unicode before the rest
	if set&(Blackboard|Script) != 0 {
		before = "ℂℍℕℙℚℝℤℬℰℱℋℐℒℳℛ"
	}
	for _, early := range before {
		if plain, f := plainLetter(early); plain == r && f == set|Math {
			return early
		}
	}
	start := firstLatin + rune(slices.Index(latinFaces[:], set))*latinLetters
	if isCapital {
		return start + r - 'A'
	}
	return start + capitals + r - 'a'
}
