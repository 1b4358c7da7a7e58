package heading

import (
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// numbering knows a section by its number, in any type. A contents page has numbers too, but no text under them.
func numbering(c *candidate) verdict {
	numbered := c.isNumbered() && c.Rows.Len() == 1 && !c.Is(script.Data)
	if !numbered || c.leads < matter {
		return noView
	}
	if !c.leadsDirectly() {
		next := c.page.after(c.index)
		if next >= 0 && c.page.Regions[next].Look.Title.Number.Depth == c.Number.Depth+1 && c.isSpaced() {
			return yes("numbering: its first subsection follows")
		}
		return noView
	}
	switch short := c.page.Reach(c.page.LastRow(c.Region)) < region.LongRow; {
	case !short || !c.leadsNewText():
	case c.isSubsection():
		return yes("numbering: it is a short row with a subsection's number, and leads text")
	case c.prominence >= distinct && c.followsStop():
		return yes("numbering: it is a short row with a number that stands out, after a full stop")
	}
	return noView
}

func (c *candidate) followsStop() bool {
	above := c.before()
	return above != nil && above.IsRunningText() && c.page.LastRow(above).Stops()
}

// leadsNewText reports whether what follows the candidate is neither the rest of its sentence nor the next clause.
func (c *candidate) leadsNewText() bool {
	first := c.page.FirstRow(c.led)
	if first.Marked() {
		return true
	}
	clause := c.led.Kind == block.Paragraph && c.page.StartsWithDigit(first)
	return !clause && first.Initial != script.Lowercase
}

// placing rules out what does not stand as a heading does. What is sure of its siblings makes up for what is not
// sure of it.
func placing(c *candidate) verdict {
	switch {
	case c.leads == anotherHeading && !c.mayBeEmpty():
		return no("placing: its section would be empty")
	case c.isInRun() && !c.hasSiblings() && !c.endsStack():
		return no("placing: it is one of several lines in the same type")
	case c.prominence >= striking && c.leads != nothing:
		return yes("prominence: its type stands out strongly")
	case c.isLarge(), c.partsProse(), c.opensList():
	case !c.isSpaced():
		return no("placing: a heading in the body's size has space above it")
	case c.usage.isSeldomPlaced() && !c.isSubsection() && !c.opensProse():
		return no("placing: most text in its style is not placed as a heading is")
	}
	return noView
}

// partsProse reports whether the candidate is one of several short bold rows, in a size of their own, that stand
// between two paragraphs. Those need no space.
func (c *candidate) partsProse() bool {
	if !c.bold() || c.usage.uses < leastUses || c.Rows.Len() > 1 || !c.isWellWorded() || !c.startsAsTitle() {
		return false
	}
	if region.SameSize(c.size, c.page.body.size) { // as a speaker's name is
		return false
	}
	between := c.followsStop() && c.leads == prose && c.leadsDirectly() && c.led.Rows.Len() > 1 && c.leadsNewText()
	return between && c.Kind == block.Paragraph && c.page.Reach(c.page.LastRow(c.Region)) < region.LongRow
}

// opensList reports whether the candidate is a short bold row between the end of a paragraph and a list.
func (c *candidate) opensList() bool {
	between := c.followsStop() && c.leadsDirectly() && c.led.Kind == block.ListItem && !c.led.Bold()
	return between && c.bold() && c.Kind == block.Paragraph && c.Rows.Len() == 1 && c.isWellWorded() && c.startsAsTitle()
}

// opensProse reports whether the candidate is one of several in its style that stand clear, with prose under them.
func (c *candidate) opensProse() bool {
	clear := c.prominence >= distinct && c.page.isClear(c.Region)
	return clear && c.usage.placed > 1 && c.leads == prose
}

// endsStack reports whether the candidate is a heading even if one in the same type stands over it.
func (c *candidate) endsStack() bool {
	return c.prominence >= striking+distinct || c.prominence >= striking && c.leads == prose
}

// mayBeEmpty reports whether the candidate is a heading even if another follows at once.
func (c *candidate) mayBeEmpty() bool {
	if c.isDisplay() {
		return true
	}
	led := settingOf(c.led)
	if c.matches(&led) && c.Is(script.Conventional) {
		return true
	}
	stacked := c.matches(&led) && c.isLarge()
	return c.hasSiblings() && (c.isSubsection() || stacked)
}

// standsOut decides what is left, by how far it stands out and what it leads.
func standsOut(c *candidate) verdict {
	switch {
	case c.prominence < distinct:
		return faint(c)
	case c.leads >= matter:
		return yes("prominence: it stands out, and leads text")
	case c.hasSiblings() || c.isSubsection() || c.Is(script.Conventional):
		return yes("siblings: it stands out as the document's headings do")
	case c.isDisplay():
		return yes("prominence: it is the largest type on its page")
	}
	return no("placing: it leads no text")
}

// faint decides for type that hardly differs from the body's. It needs text under it, and some other sign.
func faint(c *candidate) verdict {
	clear := c.page.isClear(c.Region)
	signed := c.prominence >= visible && (c.hasSiblings() || clear && c.isNamedAsSection())
	opens := clear || c.isSubsection() || c.hasSiblings()
	switch {
	case c.leads < matter, c.leads == matter && !signed:
		return no("faint type: it leads no prose")
	case !opens || c.page.FirstRow(c.led).Initial == script.Lowercase:
		return no("faint type: it does not open a section")
	case c.Is(script.SmallInitial) && !c.isNumbered(), unicode.Is(unicode.Pd, c.page.FirstRune(c.page.FirstRow(c.Region))):
		return no("faint type: it opens as a byline or an attribution does")
	case c.isSetOffBySpace():
		return yes("faint type: wide space sets it off, as it does others like it")
	case signed && clear, c.headsProseThroughout():
		return yes("faint type: its style heads text wherever it is used")
	}
	return no("faint type: nothing sets it apart")
}

// isSetOffBySpace reports whether the candidate is one of many that head prose in its own type, with more space above
// than under them.
func (c *candidate) isSetOffBySpace() bool {
	const wideSpace, contrast = 1.3, 1.25
	regular := c.usage.placed >= leastUses && approx.TwoThirds(c.usage.placed, c.usage.uses)
	if !regular || c.leads != prose || c.Kind != block.Paragraph {
		return false
	}
	above := c.before()
	if above == nil || c.SpaceAbove < wideSpace*c.size || c.led.Rows.Len() == 1 {
		return false
	}
	// Where paragraphs are indented instead, any space is a heading's.
	spaced := c.SpaceAbove > contrast*c.led.SpaceAbove || c.page.Stats.Indented && c.followsStop() && c.Indent < region.IndentSlack*c.size
	return above.Kind == block.Heading || above.Kind == block.Paragraph && spaced
}

// isNamedAsSection reports whether the candidate has the name of a section, or a number in the middle of its column.
func (c *candidate) isNamedAsSection() bool {
	return c.Is(script.Conventional) || c.isNumbered() && c.traits.Has(region.Centred)
}

// headsProseThroughout reports whether the candidate's style does little but head text. The fainter it is, the more
// uses that takes to show.
func (c *candidate) headsProseThroughout() bool {
	s := &c.usage
	if c.prominence < slight {
		return false
	}
	if larger := c.size >= slightlyLarger*c.page.body.size; larger && c.hasSiblings() && c.page.isClear(c.Region) {
		return true
	}
	if s.placed > 1 && approx.TwoThirds(s.placed, s.uses) {
		return true
	}
	opensProse := c.leads == prose && c.Rows.Len() == 1
	return c.prominence >= visible && opensProse && s.uses == s.placed
}
