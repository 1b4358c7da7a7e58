package paragraph

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Code or a quoted title within a sentence may differ in size by this share.
	quotedSizeSlack = 0.26
	// The parts of a paragraph in two columns differ in size by no more than this share.
	partSizeSlack = 0.06
)

// changeOfType finds type that one paragraph would not mix.
func changeOfType(p *pair) Verdict {
	a, b := p.a, p.b
	switch {
	case a.Monospace() != b.Monospace():
		if !p.quotesCode() {
			return split("change of type: only one of the rows is code")
		}
	case !region.Mixable(a.Size, b.Size):
		if p.across() || !p.quotesSmallerType() && !p.bothInSmallCapitals() {
			return split("change of type: the sizes are far apart")
		}
	case a.Bold() != b.Bold() && (p.closingStyle()^p.openingStyle())&block.Bold != 0:
		if !p.mayBeEmphasis() && !p.endsBoldLead() {
			return split("change of type: only one of the rows is bold")
		}
	case p.across() && p.partsDifferInSize():
		return split("change of type: the text goes on in another size")
	case p.across() && p.partsDifferInScript():
		return split("change of type: a sentence has ended, and the text goes on in another script")
	case !region.SameSize(a.Size, b.Size):
		if !p.outweighsSize() {
			return split("change of type: the sizes differ, and no sentence is cut off")
		}
	}
	return noView
}

// runInHeading finds the next of several paragraphs that open in bold, as those of a structured abstract do. Nothing
// else may show it: they often have neither indents nor space.
func runInHeading(p *pair) Verdict {
	a, b := p.a, p.b
	if !a.Stops() && p.full || b.Initial == script.Lowercase || b.Bold() || p.head.Bold() || !p.inLine() {
		return noView
	}
	page := a.page
	opens := p.openingStyle() & page.OpeningSpan(page.First(p.head)).Style &^ p.closingStyle()
	if opens&block.Bold == 0 || !script.IsLetter(b.page.FirstRune(b.Row)) || script.IsCaption(page.TextOf(page.First(p.head))) {
		return noView
	}
	return split("run-in heading: it opens in bold, as the paragraph before does")
}

// outweighsSize reports whether the rows run on, though their sizes differ a little. The size of a row that mixes CJK
// and Latin is that of whichever it has more of.
func (p *pair) outweighsSize() bool {
	mixed := p.a.HasCJK() || p.b.HasCJK()
	return (p.full || p.wrapsEarly()) && (mixed || !p.a.Stops())
}

// partsDifferInSize reports whether the prose on both sides of an interruption has one script but two sizes.
func (p *pair) partsDifferInSize() bool {
	return p.bothWrap() && p.last.Classes == p.next.Classes && !approx.Alike(p.a.Size, p.b.Size, partSizeSlack)
}

// partsDifferInScript reports whether prose that ends a sentence is followed by prose that opens with CJK, though it
// has none itself, or the other way round: a translation.
func (p *pair) partsDifferInScript() bool {
	differ := (p.last.Classes^p.next.Classes)&glyph.Wide != 0
	return differ && p.bothWrap() && p.a.Stops() && p.a.HasCJK() != p.b.HasCJK()
}

// mayBeEmphasis reports whether bold type may start or end within a sentence. Bold that opens a column is a heading.
func (p *pair) mayBeEmphasis() bool {
	starts := p.b.Bold() && p.reach > nearlyFull && !p.across()
	ends := p.a.Bold() && (!p.head.Bold() || p.runsOn && p.b.Initial != script.Caseless)
	return p.cutOff() && (p.lower() || starts || ends) || p.wrapsEarly() && !p.head.Bold()
}

// endsBoldLead reports whether a bold sentence that opens a paragraph or an entry happens to end with a full row.
func (p *pair) endsBoldLead() bool {
	a := p.a
	ends := a.Bold() && p.full && a.page.LastRune(a.Row) == '.'
	goesOn := p.inLine()
	if p.rows == 1 {
		goesOn = isIndent(p.shift())
	}
	return ends && goesOn && !p.across()
}

// wrapsEarly reports whether a sentence plainly goes on from a long row of ragged prose that is not full.
func (p *pair) wrapsEarly() bool {
	return p.runsOn && p.lower() && p.reach >= region.LongRow && p.a.hasWords() && p.b.hasWords() && p.inLine()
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
