package heading

import (
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

func (c *candidate) isWellWorded() bool {
	const doubts = script.Wordless | script.Sentence | script.Fragment | script.Enclosed | script.Data | script.Announcement
	return !c.Is(doubts) && !c.hasTab() && c.Words <= mostWords
}

func length(c *candidate) verdict {
	switch {
	case c.page.isLineOfProse(c.Region) && !c.hasSiblings():
		return no("length: it is a full row of many light words")
	case c.Words > mostWords:
		return no("length: it has more words than a heading")
	case c.isBoldStatement():
		return no("length: it is a statement of many words, in bold of the body's size")
	case c.Rows.Len() <= mostSmallRows:
	case !c.isLarge():
		if !c.mayBeLong() {
			return no("length: it is too long for a heading in its size")
		}
	case c.hasSiblings() || c.isNumbered() || c.traits.Has(region.Banded):
	case c.Words >= quoteWords && c.page.hasLargerType(c.size):
		return no("length: it is a passage in display type, such as a pull quote")
	}
	return noView
}

// isBoldStatement reports whether a long candidate in the body's size opens with a small letter, or follows a
// paragraph in its own type.
func (c *candidate) isBoldStatement() bool {
	if c.Words < quoteWords || !c.bold() || c.isNumbered() || c.size >= slightlyLarger*c.page.body.size {
		return false
	}
	if above := c.before(); above != nil && above.Kind == block.Paragraph {
		if s := settingOf(above); s.matches(&c.setting) {
			return true
		}
	}
	return c.Is(script.SmallInitial)
}

// mayBeLong reports whether a candidate in the body's size is a numbered section, or centred as the title of a law is.
func (c *candidate) mayBeLong() bool {
	centred := c.bold() && c.traits.Has(region.Centred) && !c.Is(script.Sentence)
	section := c.isNumbered() && c.hasSiblings()
	return section || centred && c.leads >= shortLines
}

func wording(c *candidate) verdict {
	// Large type that heads other sections needs no help from its words.
	trusted := c.isLarge() && c.hasSiblings() && c.leads >= matter
	switch {
	case c.Is(script.Wordless):
		return no("wording: a number or a letter is no heading")
	case c.Is(script.Fragment):
		return no("wording: it breaks off in mid-sentence")
	case c.Is(script.Option):
		return no("wording: it has a box to tick")
	case c.Is(script.Price) && !c.isNumbered() && c.leads < prose:
		return no("wording: it gives a price or a total, and leads no prose")
	case trusted && c.Rows.Len() == 1:
		return noView
	case c.Is(script.Data) && !c.isSubsection():
		return no("wording: it is an amount, a date, an address or a field")
	case c.Is(script.Names) && c.Is(script.Name) && !c.hasSiblings():
		return no("wording: it is a person's name")
	case c.Is(script.SmallInitial) && !trusted && !c.mayStartSmall():
		return no("wording: a heading in light type starts with a capital")
	}
	return ending(c)
}

// startsAsTitle reports whether the candidate opens with a number or a letter that is not small, as a command does not.
func (c *candidate) startsAsTitle() bool {
	first := c.page.FirstRune(c.page.FirstRow(c.Region))
	return c.isNumbered() || unicode.IsLetter(first) && !unicode.IsLower(first)
}

func (c *candidate) mayStartSmall() bool { return c.bold() || c.isSubsection() }

func ending(c *candidate) verdict {
	switch {
	case c.Is(script.Enclosed):
		return no("wording: it is a remark in brackets, or a quotation")
	case c.Is(script.Sentence) && !c.mayEndWithStop():
		return no("wording: it ends like a sentence, not like a heading")
	case c.Is(script.Exclamation) && !c.isLarge() && !c.hasSection():
		return no("wording: it is a greeting or a warning, and leads no text")
	case c.Is(script.Announcement) && !c.mayEndWithColon():
		return no("wording: it ends like a label, not like a heading")
	}
	return noView
}

func (c *candidate) hasSection() bool { return c.leads >= matter || c.hasSiblings() }

func (c *candidate) mayEndWithStop() bool {
	capitals := c.traits.Has(region.Capitals)
	phrase := c.Words <= phraseWords && c.prominence > distinct
	heads := c.leads == prose || c.hasSiblings()
	if c.isNumbered() && c.bold() {
		return phrase && heads || c.isSurelySection()
	}
	if capitals && c.isLarge() && c.leads == prose {
		return true
	}
	return phrase && heads && c.isCapitalsOrConventional()
}

func (c *candidate) isCapitalsOrConventional() bool {
	return c.traits.Has(region.Capitals) || c.Is(script.Conventional)
}

// isSurelySection reports whether a bold sentence with a number is more than a step of a list.
func (c *candidate) isSurelySection() bool {
	if c.isSubsection() || c.isLarge() || c.Number.Counter >= script.Chapters {
		return true
	}
	opensProse := c.leads == prose && c.Rows.Len() == 1
	return c.hasSiblings() && (opensProse || c.traits.Has(region.Capitals))
}

func (c *candidate) mayEndWithColon() bool {
	switch {
	case c.Rows.Len() > 1:
		return false
	case c.isLarge(), c.Is(script.Conventional), c.isSubsection() && c.bold():
		return true
	case c.leads < matter:
		return c.Words <= phraseWords && c.prominence >= striking && c.page.isClear(c.Region)
	case c.Words > phraseWords:
		return c.prominence >= striking
	}
	setOff := c.bold() && c.page.isClear(c.Region)
	return c.prominence >= striking || c.leads == prose || setOff
}
