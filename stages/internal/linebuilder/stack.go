package linebuilder

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// This file reads small text that is set in two rows within one line: fractions, and warichu (割注).

const (
	// The rows of a stack are this far apart, in their own ems.
	minStackStep = 0.75
	maxStackStep = 1.6
	// A fraction's bar is this far above the line's baseline, and overshoots its digits by no more than barOvershoot.
	minBarHeight = 0.1
	maxBarHeight = 0.5
	barOvershoot = 0.4
	// A row of warichu is at least this many of its ems long.
	minNoteRow = 1.5
)

// areStacked reports whether two segments are set like the rows of a stack.
func areStacked(a, b *segment) bool {
	step := approx.Abs(a.Baseline - b.Baseline)
	return step >= minStackStep*a.Size && step <= maxStackStep*a.Size && approx.Alike(a.Size, b.Size, 1-maxSuperscriptSize)
}

// readStacks puts the fractions and warichu of a line that has raised text into reading order.
func (w *Worker) readStacks(line *lines.Line) {
	isSmall := func(s *segment) bool { return s.Size <= maxSuperscriptSize*line.Size }
	for from := 0; from < len(w.line); from++ {
		to := from
		for to < len(w.line) && isSmall(&w.line[to]) {
			to++
		}
		if to > from && !w.readWarichu(from, to) {
			to += w.readFraction(from, to, line)
		}
		from = max(from, to)
	}
}

// rowsOf splits some segments into the two rows of a stack. It returns nil if they are none.
func (w *Worker) rowsOf(stack []segment) (upper, lower []segment) {
	other := slices.IndexFunc(stack, func(s segment) bool { return areStacked(&stack[0], &s) })
	if other < 0 {
		return nil, nil
	}
	between := (stack[0].Baseline + stack[other].Baseline) / 2
	w.spare = append(w.spare[:0], stack...)
	slices.SortStableFunc(w.spare, func(a, b segment) int { return cmp.Compare(sign(a.Baseline-between), sign(b.Baseline-between)) })
	n := slices.IndexFunc(w.spare, func(s segment) bool { return s.Baseline >= between })
	return w.spare[:n], w.spare[n:]
}

func sign(x float32) int {
	if x < 0 {
		return -1
	}
	return 1
}

func extentOf(row []segment) (start, end float32) { return row[0].start, row[len(row)-1].end }

// readWarichu reads a note in two rows that start together, the upper first. It stays marked as small text
// unless brackets set it off.
func (w *Worker) readWarichu(from, to int) bool {
	stack := w.line[from:to]
	if !slices.ContainsFunc(stack, func(s segment) bool { return s.Classes&glyph.Wide != 0 }) {
		return false
	}
	upper, lower := w.rowsOf(stack)
	if upper == nil {
		return false
	}
	start, end := extentOf(upper)
	if em := upper[0].Size; !approx.Near(start, lower[0].start, em) || end-start < minNoteRow*em {
		return false
	}
	copy(stack, w.spare)
	opened := from > 0 && script.IsOpening(w.in.Glyphs[w.line[from-1].To-1].Text)
	closed := to < len(w.line) && unicode.Is(unicode.Pe, w.in.Glyphs[w.line[to].From].Text)
	for i := range stack {
		if stack[i].style &^= block.Raised | block.Lowered; !opened && !closed {
			stack[i].style |= block.Lowered
		}
	}
	return true
}

// openWithWarichu reports whether one fragment is the upper row of a note that opens the line of the other.
func (w *Worker) openWithWarichu(a, b *fragment) bool {
	s, t := &w.segments[a.from], &w.segments[b.from]
	small := s.Size <= maxSuperscriptSize*max(a.size, b.size)
	return small && s.Classes&t.Classes&glyph.Wide != 0 && areStacked(s, t) && approx.Near(s.start, t.start, s.Size)
}

// readFraction writes the small segments from..to as "3/8" if they are a fraction or its numerator. It returns
// the change in the number of segments up to the fraction's end.
func (w *Worker) readFraction(from, to int, line *lines.Line) int {
	upper, lower := w.rowsOf(w.line[from:to])
	end := to
	if upper == nil || !w.hasBar(upper, lower, line) {
		if upper, lower, end = w.slantedFraction(from, line); upper == nil {
			return 0
		}
	}
	whole := upper[0]
	whole.From, whole.Baseline, whole.loose, whole.fraction = int32(len(w.in.Glyphs)), line.Baseline, 0, true
	whole.style &^= block.Raised | block.Lowered
	whole.start, whole.end = min(whole.start, lower[0].start), max(upper[len(upper)-1].end, lower[len(lower)-1].end)
	whole.after = lower[len(lower)-1].after
	w.appendTerm(upper)
	w.in.Glyphs = append(w.in.Glyphs, glyph.Glyph{Text: '/'})
	w.appendTerm(lower)
	whole.To = int32(len(w.in.Glyphs))
	if from > 0 && unicode.IsDigit(w.in.Glyphs[w.line[from-1].To-1].Text) { // a mixed number
		w.line[from-1].after, whole.before = ' ', ' '
		whole.start = min(max(whole.start, w.line[from-1].end+wordGap*line.Size), whole.end)
	}
	spread(w.glyphsOf(&whole), whole.start, whole.end)
	w.line = slices.Replace(w.line, from, end, whole)
	return from + 1 - to
}

// spread gives glyphs equal shares of a stretch.
func spread(glyphs []glyph.Glyph, start, end float32) {
	share := (end - start) / float32(len(glyphs))
	for i := range glyphs {
		glyphs[i].Start, glyphs[i].End = start+share*float32(i), start+share*float32(i+1)
	}
}

// hasBar reports whether a rule of their width runs between two rows that have no shifts of their own.
func (w *Worker) hasBar(upper, lower []segment, line *lines.Line) bool {
	if !isLevel(upper) || !isLevel(lower) {
		return false
	}
	start, end := min(upper[0].start, lower[0].start), max(upper[len(upper)-1].end, lower[len(lower)-1].end)
	slack := barOvershoot * line.Size
	bars := w.strokesBetween(line.Angle, line.Baseline-maxBarHeight*line.Size, line.Baseline-minBarHeight*line.Size)
	return slices.ContainsFunc(bars, func(s stroke) bool { return approx.Near(s.start, start, slack) && approx.Near(s.end, end, slack) })
}

func isLevel(row []segment) bool {
	return !slices.ContainsFunc(row, func(s segment) bool { return !approx.Near(s.Baseline, row[0].Baseline, minDrop*s.Size) })
}

// slantedFraction returns the parts and the end of a fraction at a segment: raised digits, a slash, and small digits.
func (w *Worker) slantedFraction(at int, line *lines.Line) (upper, lower []segment, end int) {
	if at+2 >= len(w.line) || w.line[at].style&block.Raised == 0 {
		return nil, nil, 0
	}
	above, slash, below := &w.line[at], w.glyphsOf(&w.line[at+1]), &w.line[at+2]
	isSlash := len(slash) == 1 && (slash[0].Text == '/' || slash[0].Text == '⁄')
	isLow := below.Size <= maxSuperscriptSize*line.Size && below.style&block.Raised == 0
	if !isSlash || !isLow || !w.consistsOf(above, unicode.IsDigit) || !w.consistsOf(below, unicode.IsDigit) {
		return nil, nil, 0
	}
	return w.line[at : at+1], w.line[at+2 : at+3], at + 3
}

// appendTerm adds the glyphs of a numerator or denominator to the page's, in brackets if it has an operator.
func (w *Worker) appendTerm(row []segment) {
	from := len(w.in.Glyphs)
	for i := range row {
		w.in.Glyphs = append(w.in.Glyphs, w.glyphsOf(&row[i])...)
	}
	isOperator := func(g glyph.Glyph) bool {
		return g.Text == '-' || g.Text == '/' || unicode.Is(unicode.Sm, g.Text) && g.Text != '∂'
	}
	if slices.ContainsFunc(w.in.Glyphs[from+1:], isOperator) {
		w.in.Glyphs = append(slices.Insert(w.in.Glyphs, from, glyph.Glyph{Text: '('}), glyph.Glyph{Text: ')'})
	}
}
