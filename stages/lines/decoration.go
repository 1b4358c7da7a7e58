package lines

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A rule strikes text out if it runs between these heights above the baseline, and ends within
	// strikeOvershoot of the line's ends.
	lowestStrike    = 0.2
	highestStrike   = 0.45
	strikeOvershoot = 0.6
	// No more rules or links than this are tried against one line, which bounds the work.
	decorationReach = 64
)

// findStrokes lists the page's level rules, and its links, from the top down.
func (w *Worker) findStrokes() {
	w.strokes = w.strokes[:0]
	for _, rule := range w.in.Rules {
		if rule.Width() > rule.Height() {
			w.strokes = append(w.strokes, rule)
		}
	}
	slices.SortFunc(w.strokes, func(a, b block.Box) int { return cmp.Compare(a.Y0+a.Y1, b.Y0+b.Y1) })
}

// markStruck marks the glyphs of a horizontal line that a rule runs through.
func (w *Worker) markStruck(line *Line) {
	if len(w.strokes) == 0 || line.Angle != glyph.Right {
		return
	}
	at, _ := slices.BinarySearchFunc(w.strokes, line.Baseline-highestStrike*line.Size,
		func(rule block.Box, y float32) int { return cmp.Compare((rule.Y0+rule.Y1)/2, y) })
	for _, rule := range w.strokes[at:min(at+decorationReach, len(w.strokes))] {
		if (rule.Y0+rule.Y1)/2 > line.Baseline-lowestStrike*line.Size {
			break
		}
		if rule.X0 < line.Start-strikeOvershoot*line.Size || rule.X1 > line.End+strikeOvershoot*line.Size {
			continue
		}
		struck := w.isolate(rule.X0, rule.X1)
		for i := range struck {
			// A fraction's bar is at the same height, but between raised and lowered text.
			if struck[i].style&(block.Raised|block.Lowered) == 0 {
				struck[i].style |= block.Struck
			}
		}
	}
}

// markLinks annotates the glyphs of the line that lie in a link's area.
func (w *Worker) markLinks(line *Line) {
	centre := line.Baseline - (glyph.Ascent-0.5)*line.Size
	for _, link := range w.in.Links[:min(len(w.in.Links), decorationReach*decorationReach)] {
		area := FrameBox(line.Angle, link.Box)
		if centre < area.Y0 || centre > area.Y1 || area.X1 < line.Start || area.X0 > line.End {
			continue
		}
		annotation := &block.Annotation{Link: link.URI}
		linked := w.isolate(area.X0, area.X1)
		for i := range linked {
			if linked[i].annotation == nil {
				linked[i].annotation = annotation
			} else {
				linked[i].annotation.Link = link.URI
			}
		}
	}
}
