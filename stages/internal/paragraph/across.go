package paragraph

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

func oldAcross(p *pair) Verdict {
	if runsInto(p) {
		return join("across: it goes on")
	}
	return split("across: it does not go on")
}

func runsInto(p *pair) bool {
	a, b, f, next, em := p.a, p.b, p.last, p.next, p.em
	nextStart := a.Start
	if f.Rows.Len() == 1 && a.Marked() {
		nextStart = a.Marker.Body
	}
	endIndent, endMeasure := nextStart-a.column().Left, a.column().Right-nextStart
	var shift float32
	if next.Rows.Len() > 1 {
		shift = b.Start - b.page.Rows[b.index+1].Start
	}
	if f.Angle != next.Angle || b.Term || p.rows == 1 && endMeasure < 3*em {
		return false
	}
	if f.Element != nil && next.Element != nil && f.Element.Object != 0 && f.Element.Object == next.Element.Object && !b.SurelyMarked() {
		return true
	}
	changed := a.Style ^ b.Style
	sizeSlack := float32(region.MixedSizeSlack)
	switch {
	case changed&block.Monospace != 0:
		sizeSlack *= 2
	case p.rows > 1 && next.Rows.Len() > 1 && f.Classes == next.Classes:
		sizeSlack = 2 * region.SizeSlack
	}
	if endsAsEntry(a.Row, f.Rows.Len()) || b.SurelyMarked() || changed&block.Bold != 0 && !p.lower() || !approx.Alike(em, b.Size, sizeSlack) {
		return false
	}
	stop := a.Stops()
	if !stop && p.lower() && changed&block.Monospace == 0 {
		return p.full || p.reach >= shortReach && !f.Bold()
	}
	if !p.full || approx.Abs(shift) > region.IndentSlack*em && (stop || approx.Abs(shift) > 1.5*region.IndentSlack*em) {
		return false
	}
	inLine := approx.Abs(next.Indent-endIndent) <= region.IndentSlack*em || approx.Abs(b.column().Right-b.Start-endMeasure) <= region.IndentSlack*em
	if p.rows == 1 && next.Indent < endIndent && endIndent-next.Indent <= region.DeepestIndent*em {
		inLine = true
	}
	switch {
	case !stop:
		label := p.rows == 1 && !a.Justified && (f.Bold() || f.Tabular)
		return (inLine || next.Rows.Len() > 1 && p.rows > 1) && endMeasure >= region.ProseWidth*em && !label
	case f.Element != nil && next.Element != nil:
		return false
	}
	return inLine && !b.Marked() && changed == 0 && (a.Justified || wouldShowIndent(a.page, a.Row) || p.lower())
}
