package table

import (
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Text wraps only in a column at least this wide,
	minWrappedWidth = 4
	// and then may leave this much more room than the next word needs.
	wrapSlack = 2
)

// continuesText reports whether the words of a piece say that it carries on the one above it.
func (f *Finder) continuesText(above, p *piece) bool {
	before, after := f.textOf(&above.Line), f.textOf(&p.Line)
	ending, initial := script.EndingOf(before), script.InitialOf(after)
	switch {
	case above.number:
		return false
	case ending == script.InPhrase, strings.ContainsRune("/&", script.Last(before)), after[0] == '(':
		return true
	case !ending.RunsInto(initial) && initial != script.Lowercase: // cells are full of abbreviations
		return false
	}
	// Some columns start every entry in lower case, and some scripts have no capitals.
	return unicode.IsUpper(script.First(before)) && p.Style&block.Monospace == 0 || f.mayHaveWrapped(above, p)
}

// mayHaveWrapped reports whether a piece could be text that did not fit after the one above it.
func (f *Finder) mayHaveWrapped(above, p *piece) bool {
	if (above.Style^p.Style)&block.Bold != 0 || script.Last(f.textOf(&above.Line)) == ':' {
		return false
	}
	extents, word, width := f.grid.extents, f.page.WordsOf(&p.Line)[0], above.end-above.start
	room := extents[above.last].end - extents[above.first].start - width
	breakable := above.Words.Len() > 1 || above.Classes&glyph.Wide != 0
	return breakable && width >= minWrappedWidth*above.Size && room < word.End-word.Start+wrapSlack*p.Size
}

// mayGoOn reports whether a piece starts in lower case under words, in a row that has a label with a capital.
func (f *Finder) mayGoOn(above, p *piece) bool {
	label := f.grid.above[0]
	words := !above.number && p.Style&block.Monospace == 0 && script.InitialOf(f.textOf(&p.Line)) == script.Lowercase
	return words && label != nil && script.EndingOf(f.textOf(&above.Line)) != script.AtStop
}

// isMidPhrase reports whether a piece starts in lower case under a word that needs another after it, such as "the".
func (f *Finder) isMidPhrase(above, p *piece) bool {
	return script.EndingOf(f.textOf(&above.Line)) == script.Unfinished && script.InitialOf(f.textOf(&p.Line)) == script.Lowercase
}
