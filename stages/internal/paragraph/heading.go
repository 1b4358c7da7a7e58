package paragraph

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading in the body's size has no more rows than this.
	smallHeadingRows = 2
	// A heading that is broken by sense has reached this share of its column.
	brokenReach = 0.55
	// Small capitals are no less than this share of the size of their initials.
	smallCapitals = 0.7
)

const emphasis = block.Bold | block.Italic

// headingBreak decides after a row whose type stands out. Plain prose passes it at little cost.
func headingBreak(p *pair) Verdict {
	a := p.a
	if p.across() || p.rows >= titleRows {
		return noView
	}
	if p.b.Marked() && p.rows == 1 && p.namesSection() {
		return split("under heading: it opens a list under a section's number")
	}
	plain := a.Style&emphasis == 0 && max(a.Size, p.b.Size)*pageEms <= a.page.Height && a.Size <= a.page.Stats.BodySize
	if plain && (p.rows > 1 || a.last().Line.Colour == 0) {
		return noView
	}
	if v := underHeading(p); v.Why != "" {
		return v
	}
	return wrappedTitle(p)
}

// namesSection reports whether a is like "Article 3 Title", and b indented under it.
func (p *pair) namesSection() bool {
	return !p.a.Marked() && isIndent(p.shift()) && p.a.depth() > 0
}

// underHeading parts a heading from a lesser one or from text under it, where neither space nor size does.
func underHeading(p *pair) Verdict {
	a, b := p.a, p.b
	if p.runsOn && b.Initial != script.Caseless {
		return noView
	}
	if a.Bold() && b.Bold() && p.head.Bold() {
		if v := underBoldHeading(p); v.Why != "" {
			return v
		}
	}
	switch {
	case a.Stops() || p.rows > 1:
	case a.Style&^b.Style&block.Italic != 0 && p.openingStyle()&block.Italic == 0 && a.depth() > 1:
		return split("under heading: the row before is italic, with the number of a subsection")
	case p.changesColour():
		return split("under heading: the row before has a colour of its own")
	}
	return noView
}

func underBoldHeading(p *pair) Verdict {
	switch {
	case p.opensSubsection():
		return split("under heading: it opens with the number of a subsection")
	case p.a.Stops() || p.rows > smallHeadingRows:
	case p.stepsDown():
		return split("under heading: both rows are bold, and it is smaller")
	case p.endsShort():
		return split("under heading: the row before is too short to have been broken")
	case (!p.full || p.isCentred()) && p.leavesCapitals():
		return split("under heading: only the row before is in capitals")
	}
	return noView
}

// endsShort reports whether a heading in modest type ends far from the margin, and b starts afresh under it.
func (p *pair) endsShort() bool {
	a, b := p.a, p.b
	modest := a.Size < displaySize*p.bodyUnderTitle() && p.rows == 1
	afresh := b.Initial == script.OtherInitial && p.inLine() && b.Width() > a.Width()
	short := a.Margin-a.End > a.Width() && p.step() > tightStep*p.em
	return modest && afresh && short
}

// leavesCapitals reports whether a is in capitals and b is not, nor a remark in brackets.
func (p *pair) leavesCapitals() bool {
	b := p.b
	small := !b.inCapitals() && b.hasSmallLetters()
	return small && p.a.inCapitals() && !script.IsOpening(b.page.FirstRune(b.Row))
}

// opensSubsection reports whether b has a section's number, which the row before does not merely run into.
func (p *pair) opensSubsection() bool {
	return p.b.depth() > 1 && (!p.full || at(p.a.page, p.a.index+1-p.rows).depth() > 0)
}

// stepsDown reports whether b is a smaller row that starts afresh. A row that mixes CJK and Latin has either size.
func (p *pair) stepsDown() bool {
	a, b := p.a, p.b
	smaller := b.Size < a.Size && !region.SameSize(a.Size, b.Size) && (a.Classes|b.Classes)&glyph.Wide == 0
	return smaller && b.Initial == script.OtherInitial && !b.inCapitals()
}

// wrappedSection joins the rest of a numbered heading in the body's size, which is often broken before the margin.
func wrappedSection(p *pair) Verdict {
	a, b := &p.a, &p.b
	if p.rows > 1 || a.Style&emphasis == 0 || p.across() {
		return noView
	}
	sameType := a.Style == b.Style && region.SameSize(a.Size, b.Size)
	afresh := a.Stops() || b.Marked() || b.Tabbed
	broken := p.reach >= brokenReach || p.reach >= shortReach && p.lower()
	if !sameType || afresh || !broken {
		return noView
	}
	if a.depth() == 0 || b.depth() > 0 {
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
	short := r.Items.Len() == 1 && len(text) <= len("10.")
	return short && !r.HasCJK() && r.Ending == script.AtWord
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
	if p.rows > 1 || p.reach < region.LongRow || a.Style != b.Style {
		return false
	}
	larger := max(a.Size, b.Size)
	alike := min(a.Size, b.Size) >= smallCapitals*larger && larger < region.LargeType*a.page.Stats.BodySize
	return (alike || p.shareInitials()) && a.inCapitals() && b.inCapitals()
}

// shareInitials reports whether the row in smaller type has letters in the size of the other.
func (p *pair) shareInitials() bool {
	small, size := p.a, p.b.Size
	if size < small.Size {
		small, size = p.b, p.a.Size
	}
	for run := range small.page.RunsOf(small.Row) {
		if region.SameSize(run.Size, size) {
			return true
		}
	}
	return false
}
