package linebuilder

import (
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

// readLogo writes the logos of TeX and its kin as they are typed, given the index of a segment that is below
// the baseline. Their lowered E, and the small capitals before the T, stand for small letters.
func (w *Worker) readLogo(at int) {
	if at == 0 || at+1 == len(w.line) {
		return
	}
	t, e, x := &w.line[at-1], &w.line[at], &w.line[at+1]
	glyphs := w.in.Glyphs
	spellsTeX := glyphs[t.To-1].Text == 'T' && e.To-e.From == 1 && glyphs[e.From].Text == 'E' && glyphs[x.From].Text == 'X'
	if !spellsTeX || e.start > t.end {
		return
	}
	w.respell(e, unicode.ToLower)
	if at < 3 || t.To-t.From > 1 {
		return
	}
	if small := &w.line[at-2]; small.Size <= maxSuperscriptSize*t.Size && small.end > t.start-kerningGap*t.Size && small.after == 0 {
		w.respell(small, unicode.ToLower)
	}
}

// readDegree writes a raised ring, which is TeX's degree sign, as that.
func (w *Worker) readDegree(s *segment) {
	if r := w.in.Glyphs[s.From].Text; s.To-s.From == 1 && (r == '◦' || r == '∘') {
		w.respell(s, func(rune) rune { return '°' })
	}
}

// respell changes the characters of a segment, and puts it on the line. Its glyphs are copied, so that the page's stay as
// they were drawn.
func (w *Worker) respell(s *segment, change func(rune) rune) {
	from := int32(len(w.in.Glyphs))
	for _, g := range w.glyphsOf(s) {
		w.in.Glyphs = append(w.in.Glyphs, glyph.Glyph{Text: change(g.Text), Start: g.Start, End: g.End})
	}
	s.From, s.To, s.style = from, int32(len(w.in.Glyphs)), s.style&^(block.Raised|block.Lowered)
}
