package field

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A colon at a tab stop is no further than this from its label.
	colonReach = 16
	// No more than so many are looked at on a page.
	mostColons = 256
)

// bindColons joins each label to the colon that stands off from it at a tab stop, so that later steps see it as a label.
func bindColons(p *lines.Page) {
	colons := 0
	for i := 0; i < len(p.Lines) && colons < mostColons; i++ {
		colon := &p.Lines[i]
		if !isLevelText(colon) || p.Text[colon.Text.From] != ':' || p.WordsOf(colon)[0].Text.Len() > 1 {
			continue
		}
		colons++
		if label := lineBefore(p, colon); label != nil && isBareLabel(p.TextOf(label.Text)) && !script.Announces(p.TextOf(label.Text)) {
			*label = joined(p, label, label, colon)
			drop(colon)
		}
	}
	if colons > 0 {
		removeDropped(p)
	}
}

// lineBefore returns the nearest line before another on its baseline, if that is within reach.
func lineBefore(p *lines.Page, l *lines.Line) (before *lines.Line) {
	for i := range p.Lines {
		other := &p.Lines[i]
		beside := other.End <= l.Start && l.Start-other.End <= colonReach*l.Size && approx.Near(other.Baseline, l.Baseline, region.RowSlack*l.Size)
		if beside && isLevelText(other) && (before == nil || other.End > before.End) {
			before = other
		}
	}
	return before
}
