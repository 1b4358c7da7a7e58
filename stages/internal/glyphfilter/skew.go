package glyphfilter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// The next word of a sloping line is within this gap, and this far from its baseline, in font sizes.
	maxSlopeGap  = 2
	maxSlopeStep = 0.5
	// A slope is measured over at least this many font sizes, on at least so many lines.
	minSlopeLength = 10
	minSlopedLines = 3
	// A lesser slope does no harm.
	minSkew = 0.002
)

// deskew turns the text layer of a scan that lies askew about the page's centre, so that its lines are level.
// Steeper text has a direction of its own, and needs no help.
func (w *Worker) deskew(p *page) {
	inLayer := func(r *glyph.Run) bool { return r.Flags&glyph.Invisible != 0 && r.Angle == p.Angle }
	w.slopes = w.slopes[:0]
	for i := 0; i < len(p.Runs); i++ {
		first := &p.Runs[i]
		if !inLayer(first) {
			continue
		}
		for i+1 < len(p.Runs) && inLayer(&p.Runs[i+1]) && p.isNextWord(&p.Runs[i], &p.Runs[i+1]) {
			i++
		}
		last := &p.Runs[i]
		if length := p.Glyphs[last.From].Start - p.Glyphs[first.From].Start; length >= minSlopeLength*first.Size {
			w.slopes = append(w.slopes, (last.Baseline-first.Baseline)/length)
		}
	}
	if len(w.slopes) < minSlopedLines {
		return
	}
	slices.Sort(w.slopes)
	slope := w.slopes[len(w.slopes)/2]
	if approx.Abs(slope) < minSkew {
		return
	}
	p.Skew = slope
	along, across := p.Angle.ToFrame(p.Width/2, p.Height/2)
	for i := range p.Runs {
		if r := &p.Runs[i]; inLayer(r) {
			shift := slope * (r.Baseline - across)
			r.Baseline -= slope * (p.Glyphs[r.From].Start - along)
			for g := r.From; g < r.To; g++ {
				p.Glyphs[g].Start += shift
				p.Glyphs[g].End += shift
			}
		}
	}
	w.bandFinder.measure(p)
}

func (p *page) isNextWord(a, b *glyph.Run) bool {
	return approx.Near(p.Glyphs[b.From].Start, p.Glyphs[a.To-1].End, maxSlopeGap*a.Size) && approx.Near(a.Baseline, b.Baseline, maxSlopeStep*a.Size)
}
