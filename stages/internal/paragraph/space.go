package paragraph

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Within a sentence, tall symbols or ruby may push rows apart by this much more than their leading.
	tallRow = 0.65
	// A paragraph's own leading counts if it is below this share of the page's.
	tightLeading = 0.8
)

// spaceAbove finds more space between the rows than there is within a paragraph.
func spaceAbove(p *pair) Verdict {
	if p.across() || p.b.Pushed {
		return noView
	}
	a, step, usual := p.a, p.step(), p.leading()
	if step <= (1+region.LeadingSlack)*usual {
		return noView
	}
	tall := p.cutOff() && !a.Tabbed && step <= usual+tallRow*p.em && p.pushedApart()
	if step <= region.WidestLeading*p.em && (tall || p.setOpenly()) {
		return noView
	}
	return split("space above: the step from the row before is more than the leading")
}

// leading returns the step that the rows would have in one paragraph: the page's, or the paragraph's own once it shows.
func (p *pair) leading() float32 {
	a := p.a
	usual := a.page.Stats.LeadingOf(max(a.Size, p.b.Size))
	if p.rows > 1 && a.Follows {
		if own := a.Baseline - a.page.Rows[a.index-1].Baseline; own > usual || own < tightLeading*usual {
			return own
		}
	}
	return usual
}

// pushedApart reports whether the rows would plainly belong to one paragraph, but for their step.
func (p *pair) pushedApart() bool {
	afterIndent := p.rows == 1 && !p.b.Monospace() && approx.Abs(p.shift()) < region.DeepestIndent
	aligned := p.inLine() || afterIndent
	// Ideographs always seem to run on, so only a margin shows that they do.
	shown := !p.b.HasCJK() || p.b.Initial != script.Caseless || p.a.Justified || p.rows == 1
	return p.runsOn && shown && !p.b.Marked() && aligned
}

// setOpenly reports whether a paragraph's second step shows that it has more leading than the page's others.
func (p *pair) setOpenly() bool {
	rows, next := p.b.page.Rows, p.b.index+1
	if p.rows > 1 || next == len(rows) {
		return false
	}
	stretched := p.a.Justified && isFlush(p.a.Row) && isFlush(p.b.Row) && p.a.hasWords() && !p.b.Marked()
	stretched = stretched && (!p.a.Stops() || !p.b.Stops())
	wraps := p.cutOff() && (p.lower() && !p.a.Tabbed || p.a.Ending == script.Unfinished) || stretched
	return wraps && approx.Near(rows[next].Baseline-p.b.Baseline, p.step(), region.FlushSlack*p.em)
}
