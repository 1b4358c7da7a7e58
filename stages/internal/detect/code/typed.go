package code

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/block"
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
	all := p.Source.Lines
	typed, program, labels, sums := 0, 0, 0, 0
	for i := range all {
		if all[i].Style&block.Monospace == 0 {
			continue
		}
		typed++
		switch text := p.Source.TextOf(all[i].Text); {
		case looksLikeProgram(text):
			if program++; program*entriesPerProgramLine > labels+sums+len(all)-i {
				return false
			}
		case script.AddressPartsOf(text)&script.Postcode != 0:
			labels, sums = labels+1, sums+1
		case script.EndsInCents(text):
			sums++
		case hasLabel(text):
			labels++
		}
	}
	if min(labels, sums) == 0 && (len(all)-typed)*linesPerOtherType > len(all) {
		return false
	}
	return labels+sums >= max(leastEntries, program*entriesPerProgramLine, typed/linesPerEntry)
}

// looksLikeProgram reports whether text has the punctuation of a program, or opens as a prompt or a comment does.
// A typed rule has neither, whatever it is made of.
func looksLikeProgram(text []byte) bool {
	if !script.HasWord(text) {
		return bytes.ContainsAny(text, "{}[]")
	}
	opens := text[0] == '#' || text[0] == '$' || text[0] == '/' || text[0] == '%'
	return opens || text[len(text)-1] == ';' || bytes.ContainsAny(text, `={}<>[]_\|~"`)
}

func hasLabel(text []byte) bool {
	_, _, labelled := script.CutLabel(text)
	return labelled && script.InitialOf(text) != script.Lowercase
}
