package table

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A row of dots that is wider than this stands for no value.
	minLeadersWidth = 3
	// A letter is about this wide.
	letterWidth = 0.5
	// A typed rule has at least this many dashes.
	minTypedRule = 4
)

// withoutDots returns text without the dots at its end, and if they may be spaced, without the spaces among them.
func withoutDots(text []byte, spaced bool) []byte {
	for len(text) > 0 {
		if c := text[len(text)-1]; c == '.' || c == ' ' && spaced {
			text = text[:len(text)-1]
			continue
		}
		switch c, size := utf8.DecodeLastRune(text); c {
		case '…', '·', '․', '‥', '・':
			text = text[:len(text)-size]
		default:
			return text
		}
	}
	return text
}

// isTypedRule reports whether a line is a row of dashes.
func (f *Finder) isTypedRule(l *lines.Line) bool {
	return l.Text.Len() >= minTypedRule && len(bytes.Trim(f.textOf(l), "-_=+ ")) == 0
}

// collectTypedRules adds a horizontal rule for each row of dashes with no text beside it.
func (f *Finder) collectTypedRules(all []*lines.Line) {
	for from, to := 0, 0; from < len(all); from = max(to, from+1) {
		if !opensFiller[f.page.Text[all[from].Text.From]] || !f.isTypedRule(all[from]) || followsText(all, from) {
			continue
		}
		known, alone := len(f.horizontals), true
		for to = from; to < len(all) && sameTextRow(all[from], all[to]); to++ {
			l := all[to]
			start, end := f.mirrored(l.Start, l.End)
			f.horizontals, alone = append(f.horizontals, rule{at: l.Baseline - middleHeight*l.Size, from: start, to: end}), alone && f.isTypedRule(l)
		}
		if !alone {
			f.horizontals = f.horizontals[:known]
		}
	}
}

// followsText reports whether a line is not the first of its text row.
func followsText(all []*lines.Line, i int) bool { return i > 0 && sameTextRow(all[i-1], all[i]) }

// isFiller reports whether a line may be a typed rule or leaders, which a table writes no more than drawn ones.
func (f *Finder) isFiller(l *lines.Line) bool {
	return f.isTypedRule(l) || f.isLeaders(l) || f.isDot(l)
}

// opensFiller holds the first bytes of typed rules and leaders, by which most lines prove that they are neither.
var opensFiller = [256]bool{'-': true, '=': true, '_': true, '+': true, '.': true, 0xE2: true}

func (f *Finder) isDot(l *lines.Line) bool {
	return l.Text.Len() == 1 && f.page.Text[l.Text.From] == '.'
}

// hasSpacedLeaders reports whether a text row has many dots, each a line of its own.
func (f *Finder) hasSpacedLeaders(row []line) bool {
	dots := 0
	for i := range row {
		if f.isDot(row[i].Line) {
			dots++
		}
	}
	return dots >= minTypedRule && overHalf(dots, len(row))
}

// dropFillers moves leaders, and the text rows that are only dashes, to f.fillers. It returns the rest.
func (f *Finder) dropFillers(all []line) []line {
	kept := all[:0]
	for row := range textRowsOf(all) {
		hasText := slices.ContainsFunc(row, func(l line) bool { return !f.isTypedRule(l.Line) })
		spaced := f.hasSpacedLeaders(row)
		for _, l := range row {
			leads := f.isLeaders(l.Line) || spaced && f.isDot(l.Line)
			if hasText && !leads {
				kept = append(kept, l)
			} else {
				f.fillers = append(f.fillers, l)
			}
		}
	}
	return kept
}

// fillersIn yields the typed rules in and next to a box, and the leaders in it.
func (f *Finder) fillersIn(box block.Box) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		f.spend(len(f.fillers) / comparisonsPerStep)
		for i := range f.fillers {
			l, reach := &f.fillers[i], f.grid.em/2
			if f.isTypedRule(l.Line) {
				reach = maxOutsideRowGap * f.grid.em
			}
			near := block.Box{X0: box.X0, Y0: box.Y0 - reach, X1: box.X1, Y1: box.Y1 + reach}
			if f.owners[l.index] == 0 && near.Contains(l.centre(), l.middle()) && !yield(l) {
				return
			}
		}
	}
}

// endsLeaders reports whether leaders end between two words of a line.
func endsLeaders(before, after []byte) bool {
	if len(withoutDots(after, false)) == 0 {
		return false
	}
	kept := withoutDots(before, false)
	return len(kept) == 0 || script.HasLeaders(before[len(kept):])
}

// trimLeaders takes off the end of a piece the dots that lead to the next cell, and reports whether it had any.
func (f *Finder) trimLeaders(p *piece) bool {
	text := f.textOf(&p.Line)
	kept := withoutDots(text, true)
	if len(kept) == 0 || !script.HasLeaders(text[len(kept):]) {
		return false
	}
	p.Text.To = p.Text.From + int32(len(kept))
	words := f.page.WordsOf(&p.Line)
	for words[len(words)-1].Text.From >= p.Text.To {
		words = words[:len(words)-1]
	}
	p.Words.To = p.Words.From + int32(len(words))
	first, last := words[0], words[len(words)-1]
	if last.Text.To > p.Text.To && first.Start <= last.Start { // the dots are a part of the word
		letters := utf8.RuneCount(f.page.TextOf(lines.Range{From: last.Text.From, To: p.Text.To}))
		last.End = min(last.End, last.Start+float32(letters)*letterWidth*p.Size)
	}
	p.Start, p.End = min(first.Start, last.Start), max(first.End, last.End)
	return true
}

// isLeaders reports whether a line is nothing but a long row of dots.
func (f *Finder) isLeaders(l *lines.Line) bool {
	text := f.textOf(l)
	if !opensFiller[text[0]] || l.End-l.Start <= minLeadersWidth*l.Size {
		return false
	}
	return len(withoutDots(text, true)) == 0 && script.HasLeaders(text)
}
