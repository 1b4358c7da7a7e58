package glyphfilter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
)

// How the glyphs of a level line in a vertical font are spaced, in font sizes.
const (
	maxLevelStep   = 2
	maxLevelDrift  = 0.05
	maxOriginError = 0.25 // fonts hang their glyphs from the origin by more or less than [glyph.Ascent]
)

// levelUprightRows finds level lines that are set in a vertical font, a glyph at a time, and gives
// them the direction that they are read in. Columns follow one another leftward, so a row of
// one-glyph columns that goes rightward is such a line.
func (p *page) levelUprightRows() {
	if !slices.ContainsFunc(p.Fonts, func(f *glyph.Font) bool { return f.Vertical }) {
		return
	}
	runs := p.Runs
	p.Runs = p.Runs[:0]
	for len(runs) > 0 {
		n := 1
		for n < len(runs) && p.isNextCell(&runs[n-1], &runs[n]) {
			n++
		}
		if n > 1 || p.goesOnLevel(&runs[0]) {
			p.level(runs[:n])
		}
		for i := range n {
			interpreter.AddRun(&p.Page, &runs[i])
		}
		runs = runs[n:]
	}
}

func isUprightCell(r *glyph.Run) bool { return r.Flags&glyph.Upright != 0 && r.To-r.From == 1 }

func (p *page) isNextCell(a, b *glyph.Run) bool {
	step, drift := a.Baseline-b.Baseline, approx.Abs(p.Glyphs[a.From].Start-p.Glyphs[b.From].Start)
	cells, alike := isUprightCell(a) && isUprightCell(b), a.Angle == b.Angle && a.Size == b.Size
	next := step > 0 && step <= maxLevelStep*a.Size && drift <= maxLevelDrift*a.Size
	return cells && alike && next
}

// goesOnLevel reports whether r is a lone cell that follows the page's last run on its level line.
func (p *page) goesOnLevel(r *glyph.Run) bool {
	if len(p.Runs) == 0 || !isUprightCell(r) {
		return false
	}
	last := &p.Runs[len(p.Runs)-1]
	along, baseline := p.levelPlace(r)
	return last.Angle == levelAngle(r) && approx.Abs(last.Baseline-baseline) <= maxOriginError*r.Size &&
		approx.Abs(along-p.Glyphs[last.To-1].End) <= r.Size
}

func levelAngle(cell *glyph.Run) glyph.Angle { return (cell.Angle + glyph.Up) % 360 }

// levelPlace returns a cell's centre and baseline in the frame of its level angle.
func (p *page) levelPlace(cell *glyph.Run) (centre, baseline float32) {
	return (glyph.Ascent-0.5)*cell.Size - cell.Baseline, p.Glyphs[cell.From].Start + glyph.Ascent*cell.Size
}

// level turns a row of cells. Only their centres are known, so neighbours share the room between them.
func (p *page) level(cells []glyph.Run) {
	size := cells[0].Size
	_, baseline := p.levelPlace(&cells[0])
	before := size / 2
	for i := range cells {
		r, after := &cells[i], before
		if i+1 < len(cells) {
			after = min(r.Baseline-cells[i+1].Baseline, size)
		}
		centre, _ := p.levelPlace(r)
		p.Glyphs[r.From].Start, p.Glyphs[r.From].End, before = centre-before/2, centre+after/2, after
		r.Angle, r.Baseline, r.Flags = levelAngle(r), baseline, r.Flags&^glyph.Upright
	}
}
