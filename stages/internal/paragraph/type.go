package paragraph

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// Within a sentence, tall symbols or ruby may push rows apart by this much more than their leading.
	tallRow = 0.65
	// A paragraph's own leading counts if it is below this share of the page's.
	tightLeading = 0.8
	// Code or a quoted title within a sentence may differ in size by this share.
	quotedSizeSlack = 0.26
	// The parts of a paragraph in two columns differ in size by no more than this share.
	partSizeSlack = 0.06
)

// spaceAbove finds more space between the rows than there is within a paragraph.
func spaceAbove(p *pair) Verdict {
	if p.across() {
		return noView
	}
	a, step, usual := p.a, p.step(), p.leading()
	if step <= (1+region.LeadingSlack)*usual {
		return noView
	}
	mayWrap := p.cutOff() && !a.Tabbed && step <= region.WidestLeading*p.em
	tall := step <= usual+tallRow*p.em && p.pushedApart()
	if mayWrap && (tall || p.setOpenly()) {
		return noView
	}
	return split("space above: the step from the row before is more than the leading")
}

// leading returns the step that the rows would have in one paragraph: the page's, or the paragraph's own once it shows.
func (p *pair) leading() float32 {
	a := p.a
	usual := a.page.Stats.LeadingOf(max(a.Size, p.b.Size))
	if p.rows > 1 {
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
	return p.runsOn && !p.b.Marked() && aligned
}

// setOpenly reports whether a paragraph's second step shows that it has more leading than the page's others.
func (p *pair) setOpenly() bool {
	rows, next := p.b.page.Rows, p.b.index+1
	if p.rows > 1 || !p.lower() || next == len(rows) {
		return false
	}
	return approx.Near(rows[next].Baseline-p.b.Baseline, p.step(), region.FlushSlack*p.em)
}

// changeOfType finds type that one paragraph would not mix.
func changeOfType(p *pair) Verdict {
	a, b := p.a, p.b
	switch {
	case a.Monospace() != b.Monospace():
		if !p.quotesCode() {
			return split("change of type: only one of the rows is code")
		}
	case !region.Mixable(a.Size, b.Size):
		if p.across() || !p.quotesSmallerType() {
			return split("change of type: the sizes are far apart")
		}
	case a.Bold() != b.Bold() && (p.closingStyle()^p.openingStyle())&block.Bold != 0:
		if !p.mayBeEmphasis() {
			return split("change of type: only one of the rows is bold")
		}
	case p.across() && p.partsDifferInSize():
		return split("change of type: the text goes on in another size")
	case !region.SameSize(a.Size, b.Size):
		// The size of a row that mixes CJK and Latin is that of whichever it has more of.
		if mixed := a.HasCJK() || b.HasCJK(); !p.full || a.Stops() && !mixed {
			return split("change of type: the sizes differ, and no sentence is cut off")
		}
	}
	return noView
}

// partsDifferInSize reports whether the prose on both sides of an interruption has one script but two sizes.
func (p *pair) partsDifferInSize() bool {
	return p.bothWrap() && p.last.Classes == p.next.Classes && !approx.Alike(p.a.Size, p.b.Size, partSizeSlack)
}

// mayBeEmphasis reports whether bold type may start or end within a sentence. Bold that opens a column is a heading.
func (p *pair) mayBeEmphasis() bool {
	starts := p.b.Bold() && p.reach > nearlyFull && !p.across()
	return p.cutOff() && (p.lower() || starts)
}

func (p *pair) closingStyle() block.Style { return p.a.page.ClosingSpan(p.a.last()).Style }
func (p *pair) openingStyle() block.Style { return p.b.page.OpeningSpan(p.b.first()).Style }

// quotesCode reports whether the one monospaced row of the two may be code within a sentence.
func (p *pair) quotesCode() bool {
	a := p.a
	hangs := a.Marked() || a.Tabbed
	indented := p.shift() >= 0 && !hangs
	aligned := p.inLine() || !a.Stops() && !indented
	return aligned && approx.Alike(a.Size, p.b.Size, quotedSizeSlack)
}

// quotesSmallerType reports whether a sentence of the body runs into or out of a row in smaller type.
func (p *pair) quotesSmallerType() bool {
	a, b := p.a, p.b
	inBody := approx.Alike(a.Size, b.Size, quotedSizeSlack) && region.SameSize(max(a.Size, b.Size), a.page.Stats.BodySize)
	styleRunsOn := a.Bold() != b.Bold() && p.closingStyle() == p.openingStyle()
	goesOn := p.runsOn || styleRunsOn
	return inBody && p.cutOff() && goesOn
}
