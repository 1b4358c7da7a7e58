package linebuilder

import (
	"math"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// This file turns the borders of tables that are typed in box-drawing characters into rules.

// arms are the directions in which a box-drawing character reaches from its centre.
type arms uint8

const (
	leftArm arms = 1 << iota
	rightArm
	upArm
	downArm
	cross = leftArm | rightArm | upArm | downArm
)

const (
	firstBoxDrawing = '─'
	// boxArms has a hexadecimal digit for each character of Unicode's block.
	boxArms = "33cc33cc33ccaaaa999966665555eeeeeeeeddddddddbbbbbbbb77777777ffff" +
		"ffffffffffff33cc3caaa999666555eeedddbbb777fffa956000142814283c3c"
	// An upright arm is this long, so that it meets the next row's at ordinary leading.
	uprightArm     = 0.65
	typedRuleWidth = 0.04
)

func isBoxDrawing(r rune) bool { return r >= firstBoxDrawing && int(r-firstBoxDrawing) < len(boxArms) }

func armsOf(r rune) arms {
	if !isBoxDrawing(r) {
		return 0
	}
	return arms(strings.IndexByte("0123456789abcdef", boxArms[r-firstBoxDrawing]))
}

// readTypedGrid replaces the box-drawing characters of a grid with spaces, and adds its rules to the page's.
func (w *Worker) readTypedGrid() {
	top, bottom, ok := w.findTypedGrid()
	if !ok {
		return
	}
	for i := range w.in.Runs {
		if r := &w.in.Runs[i]; r.Angle == glyph.Right && top <= r.Baseline && r.Baseline <= bottom {
			w.ruleRun(r)
		}
	}
}

// findTypedGrid returns the first and last baseline of the right border of the page's box-drawing characters. It reports
// whether any cross, which those of trees and most diagrams do not.
func (w *Worker) findTypedGrid() (top, bottom float32, ok bool) {
	right := float32(-math.MaxFloat32)
	for i := range w.in.Runs {
		r := &w.in.Runs[i]
		for _, g := range w.in.Glyphs[r.From:r.To] {
			switch a := armsOf(g.Text); {
			case r.Angle != glyph.Right || a&(upArm|downArm) == 0:
			case a&rightArm != 0:
				ok = ok || a == cross
			case approx.Near(g.Start, right, lineGap*r.Size):
				top, bottom = min(top, r.Baseline), max(bottom, r.Baseline)
			case g.Start > right:
				right, top, bottom = g.Start, r.Baseline, r.Baseline
			}
		}
	}
	return top, bottom, ok && top < bottom
}

func (w *Worker) ruleRun(r *glyph.Run) {
	y, half, reach := r.Baseline-emCentre*r.Size, typedRuleWidth*r.Size/2, uprightArm*r.Size
	level := none // the index of the last level rule
	for i := r.From; i < r.To; i++ {
		g := &w.in.Glyphs[i]
		a, x := armsOf(g.Text), middle(*g)
		if a == 0 {
			continue
		}
		g.Text = ' '
		if a&(upArm|downArm) != 0 {
			w.in.Rules = append(w.in.Rules, block.Box{X0: x - half, Y0: a.tip(upArm, y, y-reach), X1: x + half, Y1: a.tip(downArm, y, y+reach)})
		}
		switch start, end := a.tip(leftArm, x, g.Start), a.tip(rightArm, x, g.End); {
		case start == end:
		case level != none && approx.Near(w.in.Rules[level].X1, start, kerningGap*r.Size):
			w.in.Rules[level].X1 = end
		default:
			level = len(w.in.Rules)
			w.in.Rules = append(w.in.Rules, block.Box{X0: start, Y0: y - half, X1: end, Y1: y + half})
		}
	}
}

// tip returns how far a character reaches on the side of an arm.
func (a arms) tip(arm arms, centre, edge float32) float32 {
	if a&arm == 0 {
		return centre
	}
	return edge
}
