package write

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// Learn shows the lexicon a page's words, and how the page breaks its lines.
func (w *Writer) Learn(p *region.Page) {
	w.Words.Add(p.Words)
	for i := range p.Regions {
		r := &p.Regions[i]
		if r.IsRunningText() {
			w.Words.CountLineEnds(r.Rows.Len() - 1)
		}
		if r.HasCJK() {
			w.learnSpacing(p, p.PiecesOf(r))
		}
	}
	for i := range p.Regions {
		pieces := p.PiecesOf(&p.Regions[i])
		for j := range pieces {
			if lineBreak := pieces[j].Break; lineBreak.Undecided() {
				w.after = p.AppendOpening(w.after[:0], pieces[j:], lookAhead)
				w.Words.Observe(lineBreak, withoutHyphen(lineBreak, p.Closing(pieces[:j])), w.after)
			}
		}
	}
}

// learnSpacing shows the lexicon the stretches of Korean between undecided line breaks.
func (w *Writer) learnSpacing(p *region.Page, pieces []region.Piece) {
	if !slices.ContainsFunc(pieces, func(piece region.Piece) bool { return piece.Break == lexicon.Korean }) {
		return
	}
	from := 0
	for i := 1; i <= len(pieces); i++ {
		if i == len(pieces) || pieces[i].Break.Undecided() {
			w.after = p.AppendText(w.after[:0], pieces[from:i])
			w.Words.LearnSpacing(string(w.after))
			from = i
		}
	}
}
