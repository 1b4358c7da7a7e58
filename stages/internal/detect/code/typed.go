package code

import (
	"bytes"
	"iter"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Typed entries have at least leastEntries labels, postcodes and sums of money, and one in so many lines.
	leastEntries, linesPerEntry = 3, 8
	// They have so many of those for each line that looks like a program's.
	entriesPerProgramLine = 4
	// Labels alone could be a file of settings, and sums what a program prints, unless the page has hardly any other type.
	linesPerOtherType = 20
)

// unmarkEntries takes the monospace style off a page on which it sets the entries of an invoice, a statement or a
// form. Its lines are then read as any others.
func unmarkEntries(p *region.Page) {
	if !hasTypedEntries(p) {
		return
	}
	for i := range p.Source.Lines {
		p.Source.Lines[i].Style &^= block.Monospace
	}
	for i := range p.Source.Spans {
		p.Source.Spans[i].Style &^= block.Monospace
	}
}

func hasTypedEntries(p *region.Page) bool {
	all, typed := p.Source.Lines, 0
	for i := range all {
		typed += approx.Count(all[i].Style&block.Monospace != 0)
	}
	if typed < leastEntries {
		return false
	}
	program := 0
	for text := range typedTexts(p) {
		if program += approx.Count(looksLikeProgram(text)); program*entriesPerProgramLine > typed {
			return false
		}
	}
	labels, sums := 0, 0
	for text := range typedTexts(p) {
		postal := script.HasDigit(text) && script.AddressPartsOf(text)&script.Postcode != 0
		labels, sums = labels+approx.Count(postal || hasLabel(text)), sums+approx.Count(postal || script.EndsInCents(text))
	}
	if min(labels, sums) == 0 && (len(all)-typed)*linesPerOtherType > len(all) {
		return false
	}
	return labels+sums >= max(leastEntries, program*entriesPerProgramLine, typed/linesPerEntry)
}

func typedTexts(p *region.Page) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := range p.Source.Lines {
			if l := &p.Source.Lines[i]; l.Style&block.Monospace != 0 && !yield(p.Source.TextOf(l.Text)) {
				return
			}
		}
	}
}

// looksLikeProgram reports whether text has the punctuation of a program, or opens as a prompt or a comment does.
// A typed rule has neither, whatever it is made of.
func looksLikeProgram(text []byte) bool {
	if text[len(text)-1] == ';' {
		return true
	}
	opens := text[0] == '#' || text[0] == '$' || text[0] == '/' || text[0] == '%'
	if !opens && !slices.ContainsFunc(text, func(c byte) bool { return isOfProgram[c] }) {
		return false
	}
	return script.HasWord(text) || bytes.ContainsAny(text, "{}[]")
}

var isOfProgram = [256]bool{'=': true, '{': true, '}': true, '<': true, '>': true, '[': true, ']': true, '_': true, '\\': true, '|': true, '~': true, '"': true}

func hasLabel(text []byte) bool {
	_, _, labelled := script.CutLabel(text)
	return labelled && script.InitialOf(text) != script.Lowercase
}
