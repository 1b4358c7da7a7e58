package interpreter

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/interpret"
)

// baselineNoise is how far rounding moves a baseline, in font sizes.
const baselineNoise = 0.002

// AddRun appends a run whose glyphs are in place. If it goes on where the last run stops, in the
// same style, the two become one.
func AddRun(p *interpret.Page, r *glyph.Run) {
	if n := len(p.Runs); n > 0 {
		last := &p.Runs[n-1]
		if approx.Abs(last.Baseline-r.Baseline) <= baselineNoise*r.Size && last.Font == r.Font && last.Size == r.Size &&
			last.Mark == r.Mark && last.Angle == r.Angle && last.Flags == r.Flags && last.Colour == r.Colour && last.To == r.From &&
			!jumpsBack(&p.Glyphs[r.From-1], p.Glyphs[r.From].Start, r.Size) {
			last.To = r.To
			last.Classes |= r.Classes
			return
		}
	}
	p.Runs = append(p.Runs, *r)
}

// jumpsBack reports whether a glyph that starts at pen is drawn over or before the last one. That
// ends a run, so later stages find all overprinting by comparing runs.
func jumpsBack(last *glyph.Glyph, pen, size float32) bool {
	return 2*pen+baselineNoise*size < last.Start+last.End || pen+size < last.End
}
