package linebuilder

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Gaps up to kerningGap are kerning; those beyond wordGap part words.
	kerningGap = 0.07
	wordGap    = 0.135
	// A drawn space whose neighbours abut within this distance does not part words.
	maxCancelledSpace = 0.02
	// Letters are tracked by no more than this; a monospaced word space is wider.
	maxTracking = 0.48
	// A tracked line has at least this many gaps between letters, and this many for each change to upper case.
	minTrackedGaps    = 2
	gapsPerCaseChange = 3
	// Gaps up to these are no spaces: between CJK and Latin text, and between two ideographs.
	scriptGap    = 0.55
	ideographGap = 0.7
	// Korean's word spaces are wider than this; the room around its punctuation is not.
	koreanGap = 0.18
	// After the number of a section, this much is a space.
	sectionGap = 0.2
)

// tracking returns the gap that the line has between most of its letters, in points.
func (w *Worker) tracking(line *lines.Line) float32 {
	loose, count := int32(len(w.line)-1), int32(0)
	for i := range w.line {
		loose += w.line[i].loose
		count += w.line[i].To - w.line[i].From
	}
	if !approx.Half(int(loose), int(count)) || count <= minTrackedGaps {
		return 0
	}
	w.gaps = w.gaps[:0]
	wideLine := line.Classes&glyph.Wide != 0
	isTrackable := func(r rune) bool { return unicode.IsLetter(r) && (!wideLine || script.IsWide(r)) }
	var last glyph.Glyph
	caseChanges := 0
	for i := range w.line {
		for _, g := range w.glyphsOf(&w.line[i]) {
			g.Text = w.firstRune(g)
			if isTrackable(g.Text) && isTrackable(last.Text) {
				w.gaps = append(w.gaps, g.Start-last.End)
				if unicode.IsLower(last.Text) && unicode.IsUpper(g.Text) {
					caseChanges++
				}
			}
			last = g
		}
	}
	mostlyLetters := len(w.gaps) >= minTrackedGaps && approx.Half(len(w.gaps), int(count)-1)
	// Letters that keep changing case are not a word.
	if !mostlyLetters || gapsPerCaseChange*caseChanges > len(w.gaps) {
		return 0
	}
	slices.Sort(w.gaps)
	// The lower quartile, since some of the gaps are between words.
	gap := w.gaps[len(w.gaps)/4]
	if gap < 0 || gap > maxTracking*line.Size && !wideLine {
		return 0
	}
	return gap
}

// separator returns the character, if any, that a gap of so many ems between two others stands for.
// drawn is the space character that the file has there, or 0.
func (p *lineWriter) separator(before, after, drawn rune, gap float32, besideRuby bool) rune {
	switch {
	case drawn == ideographicSpace:
		return drawn
	case drawn != 0:
		return ' '
	}
	limit := float32(0)
	switch a, b := script.Unspaced(before), script.Unspaced(after); {
	case (a || b) && besideRuby:
		return 0
	case a && b, p.wide && isSharedPunctuation(before) && isSharedPunctuation(after):
		limit = ideographGap
	case a || b, p.drawsSpaces && script.IsHangul(before) != script.IsHangul(after):
		limit = scriptGap
	case p.wide:
		limit = koreanGap
	}
	if gap > limit {
		return ' '
	}
	return 0
}

// isSharedPunctuation reports whether Chinese and Japanese use r as Latin text does.
func isSharedPunctuation(r rune) bool { return '—' <= r && r <= '”' || r == '…' }
