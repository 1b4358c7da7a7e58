package linebuilder

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const nonJoiner, joiner = '\u200c', '\u200d'

func hasWidth(g glyph.Glyph, em float32) bool { return g.End-g.Start > maxZeroWidth*em }

// isIdle reports whether a run takes no room and adds nothing to the text.
func (w *Worker) isIdle(run *glyph.Run) bool {
	takesRoom := slices.ContainsFunc(w.in.Glyphs[run.From:run.To], func(g glyph.Glyph) bool { return hasWidth(g, run.Size) })
	return !takesRoom && (w.repeatsLetter(run) || w.isIdleJoiner(run))
}

// isIdleJoiner reports whether a run has only zero-width joiners and non-joiners, with no letter of a script
// that needs them before it. Typesetters use those as anchors.
func (w *Worker) isIdleJoiner(run *glyph.Run) bool {
	if slices.ContainsFunc(w.in.Glyphs[run.From:run.To], func(g glyph.Glyph) bool { return g.Text != nonJoiner && g.Text != joiner }) {
		return false
	}
	if len(w.segments) == 0 {
		return true
	}
	const firstArabic, lastSinhala, firstEmoji = 0x600, 0xdff, 0x1f300
	before := w.firstRune(w.in.Glyphs[w.segments[len(w.segments)-1].To-1])
	return before < firstArabic || before > lastSinhala && before < firstEmoji
}

// repeatsLetter reports whether a run only repeats the text of the letter that it stands on. Some programs give
// each glyph of a letter, its dots and vowel signs too, the text of the whole.
func (w *Worker) repeatsLetter(run *glyph.Run) bool {
	const maxParts = 4 // of one letter
	all := w.in.Glyphs
	part := all[run.From]
	if !unicode.IsLetter(w.firstRune(part)) {
		return false
	}
	near := all[max(int(run.From)-maxParts, 0):min(int(run.To)+maxParts, len(all))]
	return slices.ContainsFunc(near, func(g glyph.Glyph) bool {
		clusters := g.Text < 0 && part.Text < 0
		same := g.Text == part.Text || clusters && w.in.Clusters[^g.Text] == w.in.Clusters[^part.Text]
		return same && hasWidth(g, run.Size) && approx.Abs(middle(g)-part.Start) < run.Size
	})
}
