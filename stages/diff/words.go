package diff

import (
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// An Edit is a stretch of text that stayed the same, and what was then removed and added. Any of the
// three may be empty.
type Edit struct{ Kept, Removed, Added string }

// Edits returns the steps from the old text to the new, by whole words or, in scripts that have no
// spaces, by characters.
func (c Change) Edits() []Edit {
	before, after := c.Old.text(), c.New.text()
	if before == "" || after == "" {
		return []Edit{{Removed: before, Added: after}}
	}
	d := dictionary{}
	var a, b []symbol
	var placesA, placesB []wordRange
	eachWord(before, func(p wordRange) { a, placesA = append(a, intern(d, before[p.start:p.end])), append(placesA, p) })
	eachWord(after, func(p wordRange) { b, placesB = append(b, intern(d, after[p.start:p.end])), append(placesB, p) })
	// The two ends count as a last word in common.
	placesA, placesB = append(placesA, wordRange{len(before), len(before)}), append(placesB, wordRange{len(after), len(after)})

	var edits []Edit
	var done pair // offsets
	kept := 0
	for _, common := range append(align(a, b, d), pair{len(a), len(b)}) {
		wordA, wordB := placesA[common.a], placesB[common.b]
		if removed, added := before[done.a:wordA.start], after[done.b:wordB.start]; removed != added {
			lead, trail := sharedSpace(removed, added)
			edits = append(edits, Edit{before[kept : done.a+lead], removed[lead : len(removed)-trail], added[lead : len(added)-trail]})
			kept = wordA.start - trail
		}
		done = pair{wordA.end, wordB.end}
	}
	if kept < len(before) {
		edits = append(edits, Edit{Kept: before[kept:]})
	}
	return edits
}

// sharedSpace returns how much white space two texts have in common at their starts, and then at their ends.
func sharedSpace(a, b string) (lead, trail int) {
	shorter := min(len(a), len(b))
	for lead < shorter && a[lead] == b[lead] && a[lead] <= ' ' {
		lead++
	}
	for lead+trail < shorter && a[len(a)-1-trail] == b[len(b)-1-trail] && a[len(a)-1-trail] <= ' ' {
		trail++
	}
	return lead, trail
}

// A wordRange is where a word stands in a text.
type wordRange struct{ start, end int }

// eachWord visits the runs of letters and digits, and each other character but white space. Marks stay
// with their base.
func eachWord(text string, visit func(wordRange)) {
	start, open := 0, space
	for i, r := range text {
		c := classOf(r)
		if open != space && (c == mark || c == letter && open == letter) {
			continue
		}
		if open != space {
			visit(wordRange{start, i})
		}
		start, open = i, c
	}
	if open != space {
		visit(wordRange{start, len(text)})
	}
}

type class uint8

const (
	space class = iota
	letter
	mark
	single // a word by itself
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return letter
	case unicode.IsSpace(r):
		return space
	case r >= utf8.RuneSelf && unicode.IsMark(r):
		return mark
	case !script.BreaksAnywhere(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		return letter
	}
	return single
}
