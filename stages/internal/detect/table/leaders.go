package table

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	leaderDots = ".…·․‥・"
	// A row of dots that is wider than this stands for no value.
	minLeadersWidth = 3
	// A letter is about this wide.
	letterWidth = 0.5
	// A typed rule has at least this many dashes.
	minTypedRule = 4
)

// isTypedRule reports whether a line is a row of dashes.
func (f *Finder) isTypedRule(l *lines.Line) bool {
	if c := f.page.Text[l.Text.From]; c != '-' && c != '=' && c != '_' && c != '+' {
		return false
	}
	return l.Text.Len() >= minTypedRule && len(bytes.Trim(f.textOf(l), "-_=+ ")) == 0
}

// collectTypedRules adds a horizontal rule for each row of dashes with no text beside it.
func (f *Finder) collectTypedRules(all []*lines.Line) {
	for from, to := 0, 0; from < len(all); from = max(to, from+1) {
		if !f.isTypedRule(all[from]) || from > 0 && sameTextRow(all[from-1], all[from]) {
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

// dropTypedRules moves to f.typed the text rows that are only dashes, and returns the rest.
func (f *Finder) dropTypedRules(all []line) []line {
	kept := all[:0]
	for row := range textRowsOf(all) {
		if slices.ContainsFunc(row, func(l line) bool { return !f.isTypedRule(l.Line) }) {
			kept = append(kept, row...)
		} else {
			f.typed = append(f.typed, row...)
		}
	}
	return kept
}

// claimTypedRules gives the last table the typed rules in and next to its frame, which it writes no more than drawn ones.
func (f *Finder) claimTypedRules(frame block.Box) {
	f.spend(len(f.typed) / comparisonsPerStep)
	reach := maxOutsideRowGap * f.grid.em
	frame.Y0, frame.Y1 = frame.Y0-reach, frame.Y1+reach
	for i := range f.typed {
		if l := &f.typed[i]; f.owners[l.index] == 0 && frame.Contains(l.centre(), l.middle()) {
			f.owners[l.index] = int32(len(f.tables))
		}
	}
}

// endsLeaders reports whether leaders end between two words of a line.
func endsLeaders(before, after []byte) bool {
	kept := bytes.TrimRight(before, leaderDots)
	return (len(kept) == 0 || script.HasLeaders(before[len(kept):])) && len(bytes.TrimLeft(after, leaderDots)) > 0
}

// trimLeaders takes off the end of a piece the dots that lead to the next cell, and reports whether it had any.
func (f *Finder) trimLeaders(p *piece) bool {
	text := f.textOf(&p.Line)
	kept := bytes.TrimRight(text, leaderDots+" ")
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

// isLeaders reports whether a piece is nothing but a long row of dots.
func (f *Finder) isLeaders(p *piece) bool {
	text := f.textOf(&p.Line)
	return p.End-p.Start > minLeadersWidth*p.Size && script.HasLeaders(text) && len(bytes.Trim(text, leaderDots+" ")) == 0
}
