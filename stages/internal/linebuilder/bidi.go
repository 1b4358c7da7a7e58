package linebuilder

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/lines"
)

// direction is a glyph's part in the Unicode bidirectional algorithm, which this file runs backwards.
type direction uint8

const (
	neutral direction = iota
	leftToRight
	rightToLeft
	number
	numberSign      // such as % and $, which cling to a number
	numberSeparator // such as . and :, which join two numbers
)

type bidiGlyph struct {
	glyph.Glyph
	segment   int32 // index in the line
	direction direction
	flipped   bool
}

func directionOf(r rune) direction {
	properties, _ := bidi.LookupRune(r)
	switch properties.Class() {
	case bidi.L:
		return leftToRight
	case bidi.R, bidi.AL:
		return rightToLeft
	case bidi.EN, bidi.AN:
		return number
	case bidi.ET:
		return numberSign
	case bidi.CS, bidi.ES:
		return numberSeparator
	}
	return neutral
}

// isMostlyRightToLeft reports whether most of the page's letters are. Digits belong to either direction.
func (w *Worker) isMostlyRightToLeft() bool {
	balance := 0
	for i := range w.in.Runs {
		for _, g := range w.in.Glyphs[w.in.Runs[i].From:w.in.Runs[i].To] {
			switch directionOf(w.firstRune(g)) {
			case leftToRight:
				balance--
			case rightToLeft:
				balance++
			}
		}
	}
	return balance > 0
}

// writeBidi writes a line that may hold right-to-left text. It mirrors the glyphs into logical order,
// keeping their gaps, so that the text is then written like any other.
func (w *Worker) writeBidi(line *lines.Line) {
	glyphs := w.listGlyphs()
	if line.Classes&glyph.Unknown != 0 {
		glyphs = w.dropKashidas(glyphs, line.Size)
	}
	fromRight := w.readsFromRight(glyphs)
	if fromRight {
		flipLeftToRight(glyphs)
		flip(glyphs)
	} else {
		flipRightToLeft(glyphs)
	}
	mirrorBrackets(glyphs)
	glyphs = closeFinalYeh(glyphs)
	markHalfSpaces(glyphs, line.Size)
	w.rebuildSegments(glyphs)
	w.writeText(line)
	if fromRight {
		words := w.out.WordsOf(line)
		for i, word := range words {
			words[i].Start, words[i].End = line.Start+line.End-word.End, line.Start+line.End-word.Start
		}
	}
}

// listGlyphs lists the line's glyphs from left to right, with one space glyph in each word gap.
func (w *Worker) listGlyphs() []bidiGlyph {
	all := w.bidi[:0]
	for i := range w.line {
		s := &w.line[i]
		var drawn rune
		if i > 0 {
			drawn = w.drawnAtJoint(&w.line[i-1], s)
		}
		for _, g := range w.glyphsOf(s) {
			if isSpace(g.Text) {
				drawn = g.Text
				continue
			}
			if n := len(all); n > 0 && (drawn != 0 || g.Start-all[n-1].End > wordGap*s.Size) {
				all = append(all, bidiGlyph{Glyph: glyph.Glyph{Text: ' ', Start: all[n-1].End, End: g.Start}, segment: int32(i)})
			}
			all, drawn = append(all, bidiGlyph{Glyph: g, segment: int32(i), direction: directionOf(w.firstRune(g))}), 0
		}
	}
	w.bidi = all
	return all
}

// rebuildSegments is the inverse of listGlyphs.
func (w *Worker) rebuildSegments(glyphs []bidiGlyph) {
	w.line, w.spare = w.spare[:0], w.line
	last, space := int32(none), rune(0)
	for _, g := range glyphs {
		if g.Text == ' ' {
			w.in.Glyphs = append(w.in.Glyphs, g.Glyph)
			space = ' '
			continue
		}
		if g.segment != last {
			s := w.spare[g.segment]
			s.From, s.start, s.before, s.after, s.loose = int32(len(w.in.Glyphs)), g.Start, space, 0, 0
			if last != none {
				w.line[len(w.line)-1].after = space
			}
			w.line, last = append(w.line, s), g.segment
		}
		w.in.Glyphs = append(w.in.Glyphs, g.Glyph)
		s := &w.line[len(w.line)-1]
		s.To, s.end, space = int32(len(w.in.Glyphs)), g.End, 0
	}
}

// readsFromRight guesses the direction of the paragraph that a line is in.
func (w *Worker) readsFromRight(glyphs []bidiGlyph) bool {
	var count [numberSeparator + 1]int
	for _, g := range glyphs {
		count[g.direction]++
	}
	if !w.out.RightToLeft {
		return count[rightToLeft] > count[leftToRight]
	}
	// A line without right-to-left letters reads from the right only if it has punctuation at its left end.
	return count[rightToLeft] > 0 || strings.ContainsRune(".,:;!?،؛)", glyphs[0].Text)
}

// flip reverses glyphs within the stretch that they cover.
func flip(glyphs []bidiGlyph) {
	sum := glyphs[0].Start + glyphs[len(glyphs)-1].End
	slices.Reverse(glyphs)
	for i := range glyphs {
		g := &glyphs[i]
		g.Start, g.End, g.flipped = sum-g.End, sum-g.Start, !g.flipped
	}
}

// flipLeftToRight flips the numbers and the left-to-right phrases of a stretch that is about to be
// flipped as a whole.
func flipLeftToRight(glyphs []bidiGlyph) {
	for i := 0; i < len(glyphs); {
		end := numberEnd(glyphs, i)
		if opensName(glyphs, i) {
			end++
		}
		if end < len(glyphs) && glyphs[end].direction == leftToRight {
			end = phraseEnd(glyphs, end)
		}
		if end > i {
			flip(glyphs[i:end])
		}
		i = max(end, i+1)
	}
}

// opensName reports whether the glyph at i is a sign that opens a left-to-right word, as in a path or a command.
func opensName(glyphs []bidiGlyph, i int) bool {
	beforeLetter := i+1 < len(glyphs) && glyphs[i+1].direction == leftToRight
	return beforeLetter && (i == 0 || glyphs[i-1].Text == ' ') && strings.ContainsRune(`\/@#`, glyphs[i].Text)
}

// numberEnd returns the end of the number that starts at i, or i if none does.
func numberEnd(glyphs []bidiGlyph, i int) int {
	is := func(at int, d direction) bool { return at < len(glyphs) && glyphs[at].direction == d }
	end := i
	if is(end, numberSign) {
		end++
	}
	if !is(end, number) {
		return i
	}
	joinsNumbers := func(at int) bool { return is(at, numberSeparator) && is(at+1, number) }
	for is(end, number) || is(end, numberSign) || joinsNumbers(end) {
		end++
	}
	return end
}

// phraseEnd returns the end of the left-to-right phrase that starts at i: its last letter or number,
// or the bracket that closes one opened within it.
func phraseEnd(glyphs []bidiGlyph, i int) int {
	end, open, endsLine := i, 0, i == 0
	for ; i < len(glyphs) && glyphs[i].direction != rightToLeft; i++ {
		g, adjoins := glyphs[i], end == i
		spaceFollows := i+1 < len(glyphs) && glyphs[i+1].Text == ' '
		finalHyphen := g.Text == '-' && spaceFollows && endsLine
		switch {
		case g.direction == leftToRight, g.direction == number:
			end = i + 1
		case adjoins && g.direction == numberSign && glyphs[i-1].direction == number:
			end = i + 1
		case adjoins && finalHyphen:
			end = i + 1 // the line was broken after it
		case g.Text == '(' || g.Text == '[':
			open++
		case (g.Text == ')' || g.Text == ']') && open > 0:
			open--
			end = i + 1
		case g.Text == ')' && glyphs[i-1].Text == ' ':
			return end // it faces the other way, so it is the right-to-left text's
		}
	}
	return end
}

// flipRightToLeft puts the right-to-left phrases of a left-to-right line in logical order.
func flipRightToLeft(glyphs []bidiGlyph) {
	for i := 0; i < len(glyphs); i++ {
		if glyphs[i].direction != rightToLeft {
			continue
		}
		end := i + 1
		for j := end; j < len(glyphs) && glyphs[j].direction != leftToRight; j++ {
			if glyphs[j].direction == rightToLeft {
				end = j + 1
			}
		}
		flipLeftToRight(glyphs[i:end])
		flip(glyphs[i:end])
		i = end - 1
	}
}
