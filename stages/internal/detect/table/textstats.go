package table

import (
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A line of this many words is a phrase rather than a label.
	phraseWords = 4
	// A lone line is flush with a box if it starts within this share of the box's width,
	flushShare = 0.125
	// and is prose if it also fills this share.
	proseWidthShare = 0.7
	// A table has up to this many lone lines for each row of several cells: a subheading and a wrapped label.
	loneLinesPerRow = 2
	// The text of a table runs no further than this before and after its rules.
	maxOverhangBefore = 2
	maxOverhangAfter  = 4
	// A line that starts within this distance of the box's side is not indented.
	unindented = 1
	// A caption stands at least this far below the text above it.
	captionSpacing = 1.8
)

// textStats counts the text rows in a box, before any grid is built.
type textStats struct {
	textRows int
	split    int // those of several lines
	lone     int // those of one line that is flush with the box
	trailing int // those of one line that is flush with its end instead
	prose    int // those lone lines that are long
	numeric  int // those with several numbers
	wordy    int // those whose first and last lines are phrases
	runOn    int // those that start in mid-sentence
	// widestBlank is the largest step down, in ems.
	widestBlank float32
	// interrupted is set by a caption, many lone lines, or a line that runs out of the box. Counting stops there.
	interrupted bool
}

// spareLoneLines returns how many more lone lines there are than the rows and one heading account for.
func (s textStats) spareLoneLines() int { return s.lone - loneLinesPerRow*s.split - 1 }

func (f *Finder) textStatsIn(box block.Box) textStats {
	var s textStats
	above := box.Y0
	for row := range textRowsOf(f.linesIn(box)) {
		first := &row[0]
		s.widestBlank = max(s.widestBlank, (first.Baseline-above)/first.Size)
		standsOff := s.textRows == 0 || first.Baseline-above > captionSpacing*first.Size
		if standsOff && f.isCaption(row) {
			s.interrupted = true
			return s
		}
		f.countTextRow(&s, row, box)
		if s.interrupted = overhangs(row, box) || s.spareLoneLines() > maxLoneLines; s.interrupted {
			return s
		}
		above = first.Baseline
	}
	s.widestBlank = max(s.widestBlank, (box.Y1-above)/f.page.BodySize)
	return s
}

func (f *Finder) countTextRow(s *textStats, row []line, box block.Box) {
	first, last := &row[0], &row[len(row)-1]
	s.textRows++
	if min(first.Words.Len(), last.Words.Len()) >= phraseWords {
		s.wordy++
	}
	if f.startsMidSentence(first.Line) && first.start < box.X0+unindented*first.Size {
		s.runOn++
	}
	switch {
	case len(row) > 1 && !f.isBulleted(row):
		if s.split++; len(row) > minRepeatedCells && f.countNumbers(row) >= minItemNumbers {
			s.numeric++
		}
	case first.start < box.X0+flushShare*box.Width():
		s.lone++
		if first.width() > proseWidthShare*box.Width() {
			s.prose++
		}
	case box.X1-first.end < unindented*first.Size:
		s.trailing++
	}
}

// isBulleted reports whether a text row is only a bullet and its text.
func (f *Finder) isBulleted(row []line) bool {
	first := script.First(f.textOf(row[0].Line))
	bullet := row[0].width() < row[0].Size && !unicode.In(first, unicode.L, unicode.N)
	return bullet && len(row) == minColumns && row[1].Words.Len() >= phraseWords
}

// startsMidSentence reports whether a line is a phrase that starts in lower case.
func (f *Finder) startsMidSentence(l *lines.Line) bool {
	return l.Words.Len() >= phraseWords && script.InitialOf(f.textOf(l)) == script.Lowercase
}

// overhangs reports whether a text row runs far out of a box.
func overhangs(row []line, box block.Box) bool {
	text, em := boundsOf(row), row[0].Size
	return text.X0 < box.X0-maxOverhangBefore*em || text.X1 > box.X1+maxOverhangAfter*em
}
