package paragraph

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A title has no more rows than this.
	titleRows = 6
	// The rows of a title are no further apart than titleStep, or looseTitleStep if the first is long. Those that
	// are only tightStep apart are one however short they are.
	tightStep, titleStep, looseTitleStep = 1.3, 1.55, 2.35
	// Display type is at least this multiple of the size of its page's body.
	displaySize = 1.3
	// A page is at least so many ems of its body high.
	pageEms = 36
)

// wrappedTitle joins the rows of large or centred bold type that is broken by sense, and set as openly as it likes.
func wrappedTitle(p *pair) Verdict {
	if !p.isTitleType() || !p.isTitleAligned() || p.endsTitle() {
		return noView
	}
	if p.step() > p.widestTitleStep()*max(p.a.Size, p.b.Size) {
		return noView
	}
	return join("wrapped title: it goes on in the same type")
}

// endsTitle reports whether a stop, a tab, a marker or a number shows that b is no part of the title over it.
func (p *pair) endsTitle() bool {
	a, b := p.a, p.b
	stops := a.Stops() && !script.Announces(a.page.TextOf(a.last()))
	tabbed := b.Tabbed || a.Tabbed && a.depth() == 0
	if stops || tabbed || a.isLabel() {
		return true
	}
	own := b.depth()
	counts := own == 1 && (a.depth() > 0 || !p.runsOn)
	return b.Marked() || own > 1 || counts
}

// taggedTitle joins the rows of a title that its author has broken by starting a new paragraph.
func taggedTitle(p *pair) Verdict {
	a, b := p.a.Element, p.b.Element
	if a == nil || b == nil || a.Role != b.Role {
		return noView
	}
	display := p.a.Size >= displaySize*p.a.page.Stats.BodySize || p.a.Bold() && p.isCentred()
	if !display || p.across() || p.rows >= titleRows {
		return noView
	}
	if p.step() > titleStep*p.em || !wrappedTitle(p).Join {
		return noView
	}
	return join("tagged title: it is the next row of display type, whatever its element")
}

// isTitleType reports whether both rows are in one type, and that stands out from the page's.
func (p *pair) isTitleType() bool {
	a, b, body := p.a, p.b, p.bodyUnderTitle()
	size := max(a.Size, b.Size)
	bold := a.Bold() && b.Bold() && p.head.Bold()
	bold = bold && (size > region.LargeType*body || p.isCentred())
	differs := a.Bold() != b.Bold() || a.first().Line.Colour != b.first().Line.Colour
	if size < displaySize*body && !bold {
		return false
	}
	if differs && !p.runsOn {
		return false
	}
	if region.SameSize(a.Size, b.Size) || a.inCapitals() && b.inCapitals() && p.shareInitials() {
		return true
	}
	// A row has the size of most of its letters.
	mixed := (a.Classes^b.Classes)&glyph.Wide != 0 && p.runsOn
	wraps := p.lower() && p.reach >= region.LongRow
	return (mixed || wraps) && region.Mixable(a.Size, b.Size)
}

// bodyUnderTitle returns the size that a title has to stand out from. Most of the text of a cover or a slide may be
// its title, so the first rows of a page in their size go by the size of the page.
func (p *pair) bodyUnderTitle() float32 {
	page, first := p.a.page, p.a.index+1-p.rows
	body := page.Stats.BodySize
	if body*pageEms <= page.Height || first >= headingRows || p.rows >= headingRows {
		return body
	}
	opens := !slices.ContainsFunc(page.Rows[:first], func(r region.Row) bool { return r.Size >= p.head.Size })
	placed := p.head.Baseline < page.Height/4 || len(page.Rows) <= titleRows
	if opens && placed && !p.head.Marked() {
		return page.Height / pageEms
	}
	return body
}

func (p *pair) isTitleAligned() bool {
	a, b, slack := p.a, p.b, region.IndentSlack*p.em
	return p.inLine() || approx.Near(a.End, b.End, slack) || approx.Near(a.Start+a.End, b.Start+b.End, 2*slack)
}

func (p *pair) widestTitleStep() float32 {
	a, body := p.a, p.bodyUnderTitle()
	fillsCentred := p.full && a.Bold() && p.isCentred()
	switch {
	case a.Stops() && a.Size < displaySize*body && !p.isCentred():
		return 0
	case a.Ending == script.InPhrase, a.Ending == script.Unfinished, p.reach >= region.LongRow && (p.lower() || fillsCentred):
		return looseTitleStep
	case a.Size < region.LargeType*body && !p.lower():
		if a.Style == p.b.Style && a.inCapitals() && p.b.inCapitals() {
			return max(tightStep, min(titleStep, a.page.Stats.LeadingOf(body)/body))
		}
		return 0
	case a.Width() < wrappedHeadingWidth*a.Size:
		return tightStep
	}
	return titleStep
}
