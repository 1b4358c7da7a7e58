package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	firstSyllable, lastSyllable = '가', '힣'
	// foreign is the index that all other letters and digits share, after those of the syllables.
	foreign = lastSyllable - firstSyllable + 1

	// Learning stops after so many pairs: more would add little, and the counts cannot overflow.
	enoughPairs = 30000
	pairBits    = 15

	// In Korean prose a space stands between about this share of neighbouring syllables.
	usualSpacing = 0.33
	// A line break counts as evidence of how the document breaks its lines if it is this sure.
	sureSpacing = 0.85
	// A document breaks lines inside words if more than this many breaks show it.
	minBreaksInWords = 2
	// Above these odds a space is more likely than not.
	evenOdds = 1
	// That a part is, or is not, a word elsewhere changes the odds of a space by this factor.
	wordWeight = 4

	// Particles and verb endings close words, and seldom open them. That weighs as much as so many sightings.
	closingSyllables = "는은을를의에며면된될와"
	innerSyllables   = "는은을를며니습됩었았였으서게"
	grammarWeight    = 3
)

// spacings counts how often something was seen with a space, and without.
type spacings struct{ spaced, unspaced uint16 }

func (s *spacings) add(spaced bool) {
	if spaced {
		s.spaced++
	} else {
		s.unspaced++
	}
}

// chance returns the chance of a space, leaning on the expected one where the counts are low.
func (s spacings) chance(expected float32) float32 {
	return (float32(s.spaced) + expected) / (float32(s.spaced+s.unspaced) + 1)
}

// syllables learns where a document's Korean has spaces. Whole words say too little, since each takes
// many endings.
type syllables struct {
	after, before [foreign + 1]spacings
	pairs         [1 << pairBits]spacings // by hash
	// beforePair and afterPair count the spaces on each side of two syllables that have none between them.
	beforePair, afterPair [1 << pairBits]spacings
	seen                  int
}

func isSyllable(r rune) bool { return firstSyllable <= r && r <= lastSyllable }

// takesEnding reports whether a Korean syllable may follow r within a word.
func takesEnding(r rune) bool { return isLetter(r) || unicode.IsDigit(r) || r == ')' }

func indexOf(r rune) uint32 {
	if isSyllable(r) {
		return uint32(r - firstSyllable)
	}
	return foreign
}

func hashOf(a, b rune) uint32 {
	const mix = 0x9e3779b1
	return (indexOf(a)*(foreign+1) + indexOf(b)) * mix >> (32 - pairBits)
}

// LearnSpacing notes where Korean text has spaces. The text must have no undecided line break in it.
func (l *Lexicon) LearnSpacing(text string) {
	if l.syllables != nil && l.syllables.seen >= enoughPairs {
		return
	}
	var second, last letter
	spaced := false
	for _, r := range text {
		if r == ' ' {
			spaced = true
			continue
		}
		next := letter{r, spaced}
		if isSyllable(r) && takesEnding(last.r) {
			if l.syllables == nil {
				l.syllables = new(syllables)
			}
			l.syllables.add(second, last, next)
		}
		second, last, spaced = last, next, false
	}
}

// A letter is a character, and whether a space stands before it.
type letter struct {
	r      rune
	spaced bool
}

// add counts three letters in a row, the last of them a syllable.
func (s *syllables) add(a, b, c letter) {
	if s.seen >= enoughPairs {
		return
	}
	s.seen++
	s.after[indexOf(b.r)].add(c.spaced)
	s.before[indexOf(c.r)].add(c.spaced)
	s.pairs[hashOf(b.r, c.r)].add(c.spaced)
	if !isSyllable(b.r) || !takesEnding(a.r) {
		return
	}
	if !c.spaced {
		s.beforePair[hashOf(b.r, c.r)].add(b.spaced)
	}
	if !b.spaced && isSyllable(a.r) {
		s.afterPair[hashOf(a.r, b.r)].add(c.spaced)
	}
}

// oddsByPairs returns the factor by which the two syllables on each side of a break change the odds of a space. s may be nil.
func (s *syllables) oddsByPairs(left, right []byte) float32 {
	const unknown = 0.5
	if s == nil {
		return evenOdds
	}
	last, lastSize := utf8.DecodeLastRune(left)
	next, nextSize := utf8.DecodeRune(right)
	var closing, opening spacings
	if r := script.Last(left[:len(left)-lastSize]); isSyllable(r) {
		closing = s.afterPair[hashOf(r, last)]
	}
	if r := script.First(right[nextSize:]); isSyllable(r) {
		opening = s.beforePair[hashOf(next, r)]
	}
	return oddsOf(closing.chance(unknown)) * oddsOf(opening.chance(unknown))
}

// chanceOfSpace returns the chance that a space stands between two characters. s may be nil.
func (s *syllables) chanceOfSpace(last, next rune) float32 {
	var after, before, pair spacings
	if s != nil {
		after, before, pair = s.after[indexOf(last)], s.before[indexOf(next)], s.pairs[hashOf(last, next)]
	}
	if strings.ContainsRune(closingSyllables, last) {
		after.spaced += grammarWeight
	}
	if strings.ContainsRune(innerSyllables, next) {
		before.unspaced += grammarWeight
	}
	both := oddsOf(after.chance(usualSpacing)) * oddsOf(before.chance(usualSpacing)) / oddsOf(usualSpacing)
	return pair.chance(both / (1 + both))
}

func oddsOf(chance float32) float32 { return chance / (1 - chance) }

func (l *Lexicon) observeKorean(before, after []byte) {
	switch chance := l.syllables.chanceOfSpace(script.Last(before), script.First(after)); {
	case chance >= sureSpacing:
		l.korean.between++
	case chance <= 1-sureSpacing:
		l.korean.inside++
	}
}

// resolveKorean decides whether a line was broken at a space. Some typesetters break only there, and
// others between any two syllables, which is more often inside a word.
func (l *Lexicon) resolveKorean(before, after []byte) Verdict {
	if breaksAnywhere := l.korean.inside > minBreaksInWords && l.korean.inside > l.korean.between/2; !breaksAnywhere {
		return Keep
	}
	left, right := lastWord(before, false), firstWord(after, false)
	if len(left) > 0 && l.uses(left, right) > 0 {
		return Remove
	}
	odds := oddsOf(l.syllables.chanceOfSpace(script.Last(before), script.First(after))) * l.syllables.oddsByPairs(left, right)
	for _, part := range [...][]byte{left, right} {
		// One syllable is often a word by chance. A longer part is seldom a word's half.
		switch known := l.uses(part) > 0; {
		case utf8.RuneCount(part) > 1 && known:
			odds *= wordWeight
		case utf8.RuneCount(part) == 1 && !known:
			odds /= wordWeight
		}
	}
	if odds < evenOdds {
		return Remove
	}
	return Keep
}
