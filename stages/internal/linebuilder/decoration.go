package linebuilder

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A rule strikes text out if it runs between these heights above the baseline, and ends within
	// strikeOvershoot of text.
	minStrikeHeight = 0.2
	maxStrikeHeight = 0.45
	strikeOvershoot = 0.6
	// No more rules than this are tried against one line, and no more struck areas, which bounds the work.
	maxStrokesTried = 64
	maxStrikesTried = 4096
	// Each span repeats its link's target in the output. A page's budget for that is spansPerLink copies
	// of each target, plus spareLinkBytes, and at most maxLinkBytes.
	spansPerLink   = 4
	spareLinkBytes = 128 << 10
	maxLinkBytes   = 1 << 20
)

// decorations is what a worker knows of the rules and links of the page in hand.
type decorations struct {
	strokes   []stroke // from the top down
	linkBytes int      // what is left of the budget for link targets
}

// A stroke is a level rule that could strike text out.
type stroke struct {
	start, end, y float32
	// Whether each end lies at text that the rule is at the height to strike. A loose line is several
	// lines here, and one rule may run through them all.
	startsAtText, endsAtText bool
}

// findDecorations prepares for marking the page's lines.
func (w *Worker) findDecorations() {
	w.linkBytes = spareLinkBytes
	for _, link := range w.in.Links {
		w.linkBytes = min(w.linkBytes+spansPerLink*len(link.URI), maxLinkBytes)
	}
	w.findStrokes()
}

// findStrokes lists the page's level rules.
func (w *Worker) findStrokes() {
	w.strokes = w.strokes[:0]
	for _, rule := range w.in.Rules {
		if rule.Width() > rule.Height() {
			w.strokes = append(w.strokes, stroke{start: rule.X0, end: rule.X1, y: (rule.Y0 + rule.Y1) / 2})
		}
	}
	if len(w.strokes) == 0 {
		return
	}
	slices.SortFunc(w.strokes, func(a, b stroke) int { return cmp.Compare(a.y, b.y) })
	for i := range w.fragments {
		f := &w.fragments[i]
		from, to := f.start-strikeOvershoot*f.size, f.end+strikeOvershoot*f.size
		strokes := w.strokesThrough(f.angle, f.baseline, f.size)
		for j := range strokes {
			s := &strokes[j]
			s.startsAtText = s.startsAtText || from <= s.start && s.start <= to
			s.endsAtText = s.endsAtText || from <= s.end && s.end <= to
		}
	}
}

// strokesThrough returns the strokes that are at the height to strike out text on a baseline.
func (w *Worker) strokesThrough(angle glyph.Angle, baseline, size float32) []stroke {
	return w.strokesBetween(angle, baseline-maxStrikeHeight*size, baseline-minStrikeHeight*size)
}

func (w *Worker) strokesBetween(angle glyph.Angle, top, bottom float32) []stroke {
	if len(w.strokes) == 0 || angle != glyph.Right {
		return nil
	}
	from := sort.Search(len(w.strokes), func(i int) bool { return w.strokes[i].y >= top })
	to := from
	for to < min(from+maxStrokesTried, len(w.strokes)) && w.strokes[to].y <= bottom {
		to++
	}
	return w.strokes[from:to]
}

// markStruck marks the glyphs of the line that a rule runs through, or an annotation strikes out.
func (w *Worker) markStruck(line *lines.Line) {
	for _, s := range w.strokesThrough(line.Angle, line.Baseline, line.Size) {
		startsTooEarly := !s.startsAtText && s.start < line.Start-strikeOvershoot*line.Size
		endsTooLate := !s.endsAtText && s.end > line.End+strikeOvershoot*line.Size
		if startsTooEarly || endsTooLate {
			continue
		}
		struck := w.isolate(s.start, s.end)
		for i := range struck {
			// A fraction's bar is at the same height.
			if struck[i].style&(block.Raised|block.Lowered) == 0 && !struck[i].fraction {
				struck[i].style |= block.Struck
			}
		}
	}
	for _, area := range w.in.Strikes[:min(len(w.in.Strikes), maxStrikesTried)] {
		struck := w.isolateArea(line, area)
		for i := range struck {
			struck[i].style |= block.Struck
		}
	}
}

// markLinks annotates the glyphs of the line that lie in a link's area.
func (w *Worker) markLinks(line *lines.Line) {
	for i := 0; i < len(w.in.Links) && w.linkBytes >= 0; i++ {
		link := &w.in.Links[i]
		linked := wrappedPart(w.isolateArea(line, link.Box), line, link.Box)
		if len(linked) == 0 {
			continue
		}
		if w.linkBytes -= len(link.URI) * countSpans(linked); w.linkBytes < 0 {
			w.out.Report(tokenizer.LinksLeftOut())
			return
		}
		annotation := &block.Annotation{Link: link.URI}
		for i := range linked {
			if isRuby(&linked[i]) {
				linked[i].annotation.Link = link.URI
			} else {
				linked[i].annotation = annotation
			}
		}
	}
}

// wrappedPart narrows the segments in a link's area down to those of its colour, if it is the bounds of a link that wraps
// from the end of one line to the start of another. Browsers write such areas.
func wrappedPart(linked []segment, line *lines.Line, area block.Box) []segment {
	const minLines = 2
	if len(linked) == 0 {
		return nil
	}
	area = lines.FrameBox(line.Angle, area)
	if area.Height() < minLines*line.Size || linked[0].start > line.Start+line.Size {
		return linked
	}
	from, to := 0, len(linked)
	switch centre := line.Baseline - emCentre*line.Size; {
	case centre-area.Y0 < line.Size:
		for from = to - 1; from > 0 && linked[from-1].Colour == linked[from].Colour; {
			from--
		}
	case area.Y1-centre < line.Size:
		for to = 1; to < len(linked) && linked[to].Colour == linked[0].Colour; {
			to++
		}
	}
	return linked[from:to]
}

// countSpans returns how many spans some segments make.
func countSpans(segments []segment) int {
	n := 1
	for i := 1; i < len(segments); i++ {
		if segments[i].style != segments[i-1].style || segments[i].annotation != segments[i-1].annotation {
			n++
		}
	}
	return n
}

// isolateArea returns the segments of the line that hold exactly the glyphs within an area of the page.
func (w *Worker) isolateArea(line *lines.Line, area block.Box) []segment {
	centre := line.Baseline - emCentre*line.Size
	area = lines.FrameBox(line.Angle, area)
	otherLine, beside := centre < area.Y0 || centre > area.Y1, area.X1 < line.Start || area.X0 > line.End
	if otherLine || beside {
		return nil
	}
	return w.isolate(area.X0, area.X1)
}
