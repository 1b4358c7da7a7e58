package paragraph

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading in the body's size has no more rows than smallHeadingRows, and a title no more than titleRows.
	smallHeadingRows, titleRows = 2, 6
	// The rows of a title are no further apart than titleStep, or looseTitleStep if the first is long. Those that
	// are only tightStep apart are one however short they are.
	tightStep, titleStep, looseTitleStep = 1.3, 1.55, 2.35
	// Display type is at least this multiple of the size of its page's body.
	displaySize = 1.3
	// A page is at least so many ems of its body high.
	pageEms = 36
	// A heading that is broken by sense has reached this share of its column.
	brokenReach = 0.55
	// Small capitals are no less than this share of the size of their initials.
	smallCapitals = 0.7
)

// underHeading parts a heading from a lesser one or from text under it, where neither space nor size does.
func underHeading(p *pair) Verdict {
	a, b := p.a, p.b
	if p.across() || p.rows > smallHeadingRows || p.runsOn && b.Initial != script.Caseless {
		return noView
	}
	bothBold := a.Bold() && b.Bold() && p.head.Bold()
	switch {
	case bothBold && p.opensSubsection():
		return split("under heading: it opens with the number of a subsection")
	case a.Stops():
	case bothBold && p.stepsDown():
		return split("under heading: both rows are bold, and it is smaller")
	case bothBold && !p.full && a.inCapitals() && !b.inCapitals() && b.hasSmallLetters():
		return split("under heading: only the row before is in capitals")
	case p.rows == 1 && a.Style&^b.Style&block.Italic != 0 && p.openingStyle()&block.Italic == 0 && a.depth() > 1:
		return split("under heading: the row before is italic, with the number of a subsection")
	case p.rows == 1 && p.changesColour():
		return split("under heading: the row before has a colour of its own")
	}
	return noView
}

// opensSubsection reports whether b has a section's number, which the row before does not merely run into.
func (p *pair) opensSubsection() bool {
	return p.b.depth() > 1 && (!p.full || at(p.a.page, p.a.index+1-p.rows).depth() > 0)
}

// stepsDown reports whether b is a smaller row that starts afresh. A row that mixes CJK and Latin has either size.
func (p *pair) stepsDown() bool {
	a, b := p.a, p.b
	smaller := b.Size < a.Size && !region.SameSize(a.Size, b.Size) && !a.HasCJK() && !b.HasCJK()
	return smaller && b.Initial == script.OtherInitial && !b.inCapitals()
}

// wrappedSection joins the rest of a numbered heading in the body's size, which is often broken before the margin.
func wrappedSection(p *pair) Verdict {
	a, b := p.a, p.b
	const emphasis = block.Bold | block.Italic
	if p.across() || p.rows > 1 || a.Style&emphasis == 0 || a.Style != b.Style {
		return noView
	}
	if a.Stops() || b.Marked() || b.Tabbed || !region.SameSize(a.Size, b.Size) {
		return noView
	}
	if p.reach < shortReach || !p.lower() && p.reach < brokenReach || a.depth() == 0 || b.depth() > 0 {
		return noView
	}
	return join("wrapped section: it goes on in the type of a numbered heading")
}

// changesColour reports whether all of a row is in one colour, and none of the row under it. Black is the
// colour of text, not of a heading.
func (p *pair) changesColour() bool {
	a, b := p.a, p.b
	colour := a.last().Line.Colour
	if colour == 0 || colour == b.first().Line.Colour || b.Initial != script.OtherInitial {
		return false
	}
	for run := range a.page.RunsOf(a.Row) {
		if run.Colour != colour {
			return false
		}
	}
	for run := range b.page.RunsOf(b.Row) {
		if run.Colour == colour {
			return false
		}
	}
	return true
}

// wrappedTitle joins the rows of large or centred bold type that is broken by sense, and set as openly as it likes.
func wrappedTitle(p *pair) Verdict {
	a, b := p.a, p.b
	if p.across() || p.rows >= titleRows || !p.isTitleType() || !p.isTitleAligned() {
		return noView
	}
	if announces := script.Announces(a.page.TextOf(a.last())); a.Stops() && !announces || b.Tabbed || a.Tabbed && a.depth() == 0 {
		return noView
	}
	if own := b.depth(); b.Marked() || own > 1 || own == 1 && (a.depth() > 0 || !p.runsOn) || a.isLabel() {
		return noView
	}
	if p.step() > p.widestTitleStep()*max(a.Size, b.Size) {
		return noView
	}
	return join("wrapped title: it goes on in the same type")
}

// taggedTitle joins the rows of a title that its author has broken by starting a new paragraph.
func taggedTitle(p *pair) Verdict {
	a, b := p.a.Element, p.b.Element
	if a == nil || b == nil || a.Role != b.Role || p.a.Size < displaySize*p.a.page.Stats.BodySize {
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
	if large := size >= displaySize*body; !large && !(bold && (size > region.LargeType*body || p.isCentred())) {
		return false
	}
	if a.Bold() != b.Bold() && !p.runsOn || a.first().Line.Colour != b.first().Line.Colour && !p.runsOn {
		return false
	}
	if region.SameSize(a.Size, b.Size) {
		return true
	}
	// A row has the size of most of its letters.
	mixed := (a.Classes^b.Classes)&glyph.Wide != 0 && p.runsOn || p.lower() && p.reach >= region.LongRow
	return mixed && region.Mixable(a.Size, b.Size)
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
	if high := p.head.Baseline < page.Height/4; opens && !p.head.Marked() && (high || len(page.Rows) <= titleRows) {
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
	switch {
	case a.Stops() && a.Size < displaySize*body:
		return 0
	case a.Ending == script.InPhrase, a.Ending == script.Unfinished, p.reach >= region.LongRow && (p.lower() || p.full && a.Bold() && p.isCentred()):
		return looseTitleStep
	case a.Size < region.LargeType*body && !p.lower():
		return 0
	case a.Width() < wrappedHeadingWidth*a.Size:
		return tightStep
	}
	return titleStep
}

// depth returns the number of parts in the section's number that a row opens with.
func (r place) depth() int {
	const longestNumber = 24
	if r.Initial == script.Lowercase {
		return 0
	}
	text := r.page.TextOf(r.first())
	var buffer [longestNumber + 1]byte
	_, depth := script.CutNumber(string(append(append(buffer[:0], text[:min(len(text), longestNumber)]...), ' ')))
	return depth
}

// isLabel reports whether a row is only a letter or a number, which may stand over a title but is no part of it.
func (r place) isLabel() bool {
	text := r.page.TextOf(r.first())
	return r.Items.Len() == 1 && len(text) <= len("10.") && !r.HasCJK() && r.Ending == script.AtWord
}

func (r place) inCapitals() bool { return script.IsInCapitals(r.page.TextOf(r.last())) }

func (r place) hasSmallLetters() bool {
	for _, c := range r.page.TextOf(r.last()) {
		if 'a' <= c && c <= 'z' {
			return true
		}
	}
	return false
}

// bothInSmallCapitals reports whether rows differ in size only as their shares of initials and small capitals do.
func (p *pair) bothInSmallCapitals() bool {
	a, b := p.a, p.b
	alike := !p.across() && p.rows == 1 && min(a.Size, b.Size) >= smallCapitals*max(a.Size, b.Size) && a.Style == b.Style
	return alike && p.reach >= region.LongRow && max(a.Size, b.Size) < region.LargeType*a.page.Stats.BodySize && a.inCapitals() && b.inCapitals()
}
