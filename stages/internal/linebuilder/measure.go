package linebuilder

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Text no larger than this share of its line's size is small enough to be a superscript.
	maxSuperscriptSize = 0.88
	// Small text counts as raised or lowered beyond these shifts; text of full size beyond fullSizeShift.
	minRise       = 0.18
	minDrop       = 0.08
	fullSizeShift = 0.28
	// A size is the line's if it is the largest that takes up this share of the line.
	sizeShare = 0.15
	// A style is the line's if it takes up this share of the line.
	styleShare = 0.9
	// Text is larger than the body if this share of its size still is.
	bodyShare = 0.88
	// A glyph wider than this is full-width.
	minFullWidth = 0.88
	// The middle of an em box is this far above the baseline.
	emCentre = glyph.Ascent - 0.5
	// A full-width bracket or stop inks only half of its em.
	blankHalf = 0.5
)

// measure finds the extent, size and style of the line in w.line.
func (w *Worker) measure() lines.Line {
	first := &w.line[0]
	line := lines.Line{Start: first.start, End: first.end, Angle: first.Angle, Flags: first.Flags, Mark: none}
	var total, bold, italic, monospace, largest float32
	for i := range w.line {
		s := &w.line[i]
		line.Start, line.End = min(line.Start, s.start), max(line.End, s.end)
		line.Classes |= s.Classes
		line.Flags &= s.Flags
		if line.Mark == none {
			line.Mark = s.Mark
		}
		width := s.end - s.start
		total += width
		largest = max(largest, s.Size)
		if s.style&block.Bold != 0 {
			bold += width
		}
		if s.style&block.Italic != 0 {
			italic += width
		}
		if s.style&block.Monospace != 0 {
			monospace += width
		}
	}
	ifMost := func(width float32, style block.Style) block.Style {
		if width > styleShare*total {
			return style
		}
		return 0
	}
	line.Style = ifMost(bold, block.Bold) | ifMost(italic, block.Italic) | ifMost(monospace, block.Monospace)

	main := w.mainSegment(largest, total)
	line.Baseline, line.Size, line.Font, line.Colour = main.Baseline, main.Size, main.Font, main.Colour
	if line.Classes&glyph.Wide != 0 {
		w.trimBlankHalves(&line)
	}
	return line
}

func (w *Worker) isLarge(size float32) bool { return size*bodyShare > w.out.BodySize }

// mainSegment returns the widest segment of the line's own size, given the largest size on the line
// and the sum of the segments' widths.
func (w *Worker) mainSegment(largest, total float32) *segment {
	widest := &w.line[0]
	if len(w.line) == 1 {
		return widest
	}
	var large *segment
	var largeWidth float32
	for i := range w.line {
		s := &w.line[i]
		if s.end-s.start > widest.end-widest.start {
			widest = s
		}
		if s.Size > maxSuperscriptSize*largest {
			largeWidth += s.end - s.start
			if large == nil || s.end-s.start > large.end-large.start {
				large = s
			}
		}
	}
	if large != nil && largeWidth >= sizeShare*total {
		return large
	}
	return widest
}

// trimBlankHalves moves the line's ends in to its ink, so that a bracket that hangs into the margin
// does not look like an outdent.
func (w *Worker) trimBlankHalves(line *lines.Line) {
	first, last := w.in.Glyphs[w.line[0].From], w.in.Glyphs[w.line[len(w.line)-1].To-1]
	fullWidth := func(g glyph.Glyph) bool { return g.End-g.Start > minFullWidth*line.Size }
	switch first.Text {
	case '「', '『', '（', '〔', '［', '｛', '〈', '《', '【', '〖', '“', '‘':
		if fullWidth(first) {
			line.Start += blankHalf * line.Size
		}
	}
	switch last.Text {
	case '」', '』', '）', '〕', '］', '｝', '〉', '》', '】', '〗', '”', '’', '、', '。', '，', '．':
		if fullWidth(last) {
			line.End -= blankHalf * line.Size
		}
	}
}

// markShifts marks the raised and lowered segments of the line, and reports whether any is raised.
func (w *Worker) markShifts(line *lines.Line) (raised bool) {
	for i := range w.line {
		s := &w.line[i]
		if s.Baseline == line.Baseline {
			continue
		}
		if s.style |= shiftOf(s, line); s.style&block.Raised != 0 {
			w.readDegree(s)
		}
		raised = raised || s.style&block.Raised != 0
		if s.Baseline > line.Baseline+minDrop*line.Size {
			w.readLogo(i)
		}
	}
	return raised
}

func shiftOf(s *segment, line *lines.Line) block.Style {
	drop := (s.Baseline - line.Baseline) / line.Size
	// An OCR layer's lines slope, and CJK and Latin text have different baselines. There, only small
	// text counts as shifted.
	unevenBaseline := line.Classes&glyph.Wide != 0 || line.Flags&glyph.Invisible != 0
	small := s.Size <= maxSuperscriptSize*line.Size
	if !small && (unevenBaseline || approx.Abs(drop) < fullSizeShift) {
		return 0
	}
	// In vertical writing, small characters are centred on the column.
	offCentre := drop - emCentre*(s.Size-line.Size)/line.Size
	upright := s.Flags&glyph.Upright != 0
	switch {
	case upright && approx.Abs(offCentre) <= minDrop:
	case drop > 0 && line.Flags&glyph.Invisible != 0: // OCR gives each word a size and baseline to fit its letters
	case drop > minDrop, upright && offCentre > minRise:
		return block.Lowered
	case drop < -minRise:
		return block.Raised
	}
	return 0
}
