package region

import (
	"iter"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A Look is what may set a region's type apart from the body's, beside its size and style.
type Look struct {
	// Face is a hash of its font's name, or 0 if that is unknown or it mixes fonts.
	Face   uint32
	Colour glyph.Colour
	// Shaped is set if its length, its start and its end allow it to be a heading. Only then are its Traits known.
	Shaped bool
	Traits Traits
	// Initials is the size of the large letters among small capitals, or 0.
	Initials float32
	// The assembler works out the rest when it first needs it, and the zero values say that it has not.
	// Title is what its words say of it as a heading, and Listed one more than its level in the outline, if any.
	Title   script.Title
	Listed  uint8
	Content uint8 // what it is worth as the text under a heading
}

// Traits are ways in which a few words are set off.
type Traits uint8

// The traits.
const (
	Capitals Traits = 1 << iota
	Underlined
	Banded // on a strip of colour
	Centred
	FullWidth // it fills its column, so that it may be centred or not
)

// Has reports whether any of some traits is set.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

// RunsOf yields the runs of a row's text, each with its width. There are none once layout has finished.
func (p *Page) RunsOf(r *Row) iter.Seq2[*glyph.Run, float32] {
	return func(yield func(*glyph.Run, float32) bool) {
		in := p.Source.Filtered
		if in == nil || r.Opaque {
			return
		}
		for _, it := range p.ItemsOf(r) {
			for i := it.Line.Runs.From; i < it.Line.Runs.To; i++ {
				run := &p.Source.Runs[i]
				if !yield(run, approx.Abs(in.Glyphs[run.To-1].End-in.Glyphs[run.From].Start)) {
					return
				}
			}
		}
	}
}
