package linebuilder

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Gaps up to kerningGap are kerning; those beyond wordGap part words.
	kerningGap = 0.07
	wordGap    = 0.135
	// In a line that is set tight, at least minTightGaps spaces lie between these widths, and its words are not short.
	tightWordGap, maxTightSpace = 0.09, 0.19
	minTightGaps                = 3
	shortestMeanWord            = 3
	// A drawn space whose neighbours abut within this distance does not part words.
	maxCancelledSpace = 0.02
	// Letters are tracked by no more than this; a monospaced word space is wider.
	maxTracking = 0.48
	// Scripts without capitals, CJK apart, are seldom tracked at all.
	maxCaselessTracking = 0.3
	// A tracked line has at least this many gaps between letters, and this many for each change to upper case.
	minTrackedGaps    = 2
	gapsPerCaseChange = 3
	// A space that is drawn over a ligature may leave its neighbours overlapping by this much.
	maxLigatureOverlap = 0.15
	// TeX adds up to this much after a slanted letter.
	maxItalicCorrection = 0.23
)

// countGaps returns how many gaps of the line may be wider than kerning, and how many glyphs it has.
func (w *Worker) countGaps() (loose, glyphs int) {
	loose = len(w.line) - 1
	for i := range w.line {
		loose += int(w.line[i].loose)
		glyphs += int(w.line[i].To - w.line[i].From)
	}
	return loose, glyphs
}

// isSetTight reports whether justification has squeezed the undrawn spaces of a line: its gaps come about as often as
// words do, and nearly all are narrow.
func (w *Worker) isSetTight(line *lines.Line, count int) bool {
	if line.Classes&(glyph.Space|glyph.Wide|glyph.RightToLeft) != 0 {
		return false
	}
	narrow, wide, end := 0, 0, line.Start
	for i := range w.line {
		for _, g := range w.glyphsOf(&w.line[i]) {
			switch gap := (g.Start - end) / line.Size; {
			case gap > maxTightSpace:
				wide++
			case gap > tightWordGap:
				narrow++
			}
			end = g.End
		}
	}
	return narrow >= minTightGaps*(wide+1) && count >= shortestMeanWord*narrow
}

// tracking returns the gap that the line has between most of its letters, in points, given its counts of gaps and glyphs.
func (w *Worker) tracking(line *lines.Line, loose, count int) float32 {
	if !approx.Half(loose, count) || count <= minTrackedGaps {
		return 0
	}
	wideLine := line.Classes&glyph.Wide != 0
	cased, caseChanges := w.listLetterGaps(wideLine)
	mostlyLetters := len(w.gaps) >= minTrackedGaps && approx.Half(len(w.gaps), count-1)
	// Letters that keep changing case are not a word.
	if !mostlyLetters || gapsPerCaseChange*caseChanges > len(w.gaps) {
		return 0
	}
	slices.Sort(w.gaps)
	// The lower quartile, since some of the gaps are between words.
	gap := w.gaps[len(w.gaps)/4]
	widest := float32(maxTracking)
	if !cased {
		widest = maxCaselessTracking
	}
	if gap < 0 || gap > widest*line.Size && !wideLine {
		return 0
	}
	return gap
}

// isItalicCorrection reports whether a gap before s is only the room that a slanted letter leans into.
func (p *lineWriter) isItalicCorrection(s *segment, gap float32) bool {
	if p.last.style&block.Italic == 0 || p.drawn != 0 || gap > p.tracking+maxItalicCorrection*p.last.Size {
		return false
	}
	glyphs := p.glyphsOf(s)
	ellipsis := len(glyphs) > 1 && glyphs[1].Text == '.'
	return s.style&block.Raised != 0 || strings.ContainsRune(",.)]", glyphs[0].Text) && !ellipsis
}

// isCancelled reports whether the space that was drawn after text parts nothing, given the gap in ems that it left.
// Some programs draw one over each ligature, to give it two characters.
func (p *lineWriter) isCancelled(text []byte, gap float32) bool {
	if !p.zeroWidth && approx.Abs(gap) <= maxCancelledSpace {
		return true
	}
	last := string(text[max(len(text)-2, 0):])
	return gap >= -maxLigatureOverlap && (last == "fi" || last == "fl" || last == "ff") && p.line[0].Flags&glyph.Invisible == 0
}

// listLetterGaps sets w.gaps to the gaps between the line's letters, or its CJK letters if it has any. It reports whether those
// have a case, and how often that changes to upper.
func (w *Worker) listLetterGaps(wideLine bool) (cased bool, caseChanges int) {
	w.gaps = w.gaps[:0]
	isTrackable := func(r rune) bool { return unicode.IsLetter(r) && (!wideLine || script.IsWide(r)) }
	var last glyph.Glyph
	for i := range w.line {
		for _, g := range w.glyphsOf(&w.line[i]) {
			g.Text = w.firstRune(g)
			if isTrackable(g.Text) && isTrackable(last.Text) {
				w.gaps = append(w.gaps, g.Start-last.End)
				cased = cased || !unicode.Is(unicode.Lo, g.Text)
				if unicode.IsLower(last.Text) && unicode.IsUpper(g.Text) {
					caseChanges++
				}
			}
			last = g
		}
	}
	return cased, caseChanges
}
