package heading

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading that is no larger than the body has no more rows than this.
	mostSmallRows = 2
	// A phrase of up to so many words may end with a stop or a colon and still be no sentence.
	phraseWords = 4
	// A pull quote has at least so many words.
	quoteWords = 9
	// So many uses show how a style is used.
	leastUses = 4
)

// evidence is asked in this order, and the first that has a view decides.
var evidence = [...]func(*candidate) verdict{tags, inOutline, title, surroundings, length, wording, frontMatter, omitted, numbering, placing}

// A verdict says whether a candidate is a heading, and why. The zero value is no view.
type verdict struct {
	heading bool
	why     region.Rule
}

func yes(why region.Rule) verdict { return verdict{true, why} }
func no(why region.Rule) verdict  { return verdict{false, why} }

var noView verdict

func (c *candidate) weigh() (v verdict) {
	for _, weigh := range evidence {
		if v = weigh(c); v.why != "" {
			break
		}
	}
	return v
}

func (c *candidate) isLarge() bool      { return c.size >= region.HeadingSize*c.page.body.size }
func (c *candidate) isNumbered() bool   { return c.Number.Depth > 0 }
func (c *candidate) isSubsection() bool { return c.Number.Depth > 1 }
func (c *candidate) isBulleted() bool   { return c.Kind == block.ListItem && !c.isNumbered() }
func (c *candidate) hasTab() bool       { return c.Tabular && !c.isNumbered() }

// isDisplay reports whether the candidate is in much larger type than the body, and about the largest on its page.
func (c *candidate) isDisplay() bool {
	const twice, nearly = 2, 1.3
	size := c.size
	if size >= twice*c.page.body.size {
		size *= nearly
	}
	return c.size >= muchLarger*c.page.body.size && !c.page.hasLargerType(size)
}

// hasSiblings reports whether the document sets its headings in the candidate's style.
func (c *candidate) hasSiblings() bool { return c.usage.isForHeadings() }

func (c *candidate) isWellWorded() bool {
	const doubts = script.Wordless | script.Sentence | script.Fragment | script.Enclosed | script.Data | script.Announcement
	return !c.Is(doubts) && !c.hasTab() && c.Words <= mostWords
}

// tags believes the file, unless the page plainly speaks against it: authors reach for a heading's style to get its type.
func tags(c *candidate) verdict {
	switch {
	case c.Kind != block.Heading:
		return noView
	case c.Words > mostWords && (c.Is(script.Sentence) || !isShort(c.Region)), c.Words > quoteWords && c.Is(script.Sentence) && c.prominence < visible:
		return no("tags: it is tagged as a heading, but is a paragraph of prose")
	case c.index == c.page.title:
	case c.isAuthors():
		return no("tags: it is tagged as a heading, but names the authors")
	case c.prominence < visible && (c.isInRun() || c.leads == shortLines) && !c.hasSiblings():
		return no("tags: it is tagged as a heading, but is one of several plain lines")
	}
	return yes("tags: its element says that it is a heading")
}

func inOutline(c *candidate) verdict {
	if c.listed == 0 || c.Is(script.Wordless) || c.page.slide {
		return noView
	}
	marked := c.prominence >= distinct && !c.isBulleted() || c.isSubsection() && !c.Tabular || c.isNumbered() && c.hasSiblings() && c.Rows.Len() == 1
	if c.isLarge() || marked && c.isSpaced() && c.size >= smaller*c.page.body.size {
		return yes("outline: it is listed there, and stands out")
	}
	return noView
}

func surroundings(c *candidate) verdict {
	turned := c.Crosswise && c.Angle != glyph.Right && c.Flags&glyph.Upright == 0
	switch {
	case turned:
		return no("surroundings: it is turned on its side")
	case c.isInPicture() && !c.hasSiblings():
		return no("surroundings: it stands in a picture that holds no prose")
	case c.Kind == block.Code && !c.isLarge():
		return no("surroundings: it is a command, in no larger type")
	case c.size < tiny*c.page.body.size:
		return no("surroundings: it is far smaller than the body")
	case c.hasTab():
		return no("surroundings: a heading has a tab only after its number")
	case c.isBulleted() && !c.mayHaveBullet():
		return no("surroundings: it has a bullet, and is no larger than the body")
	case c.page.slide && (c.prominence < distinct || c.size < smaller*c.page.body.size):
		return no("surroundings: on a slide, plain or small type is a point or a label")
	case c.Edge == region.Bottom && c.leads != prose && !c.hasSiblings() && !c.isSubsection(), c.Edge != region.NoEdge && c.prominence < distinct:
		return no("surroundings: it is set as a running head is")
	}
	return noView
}

// mayHaveBullet allows for the square or the circle that opens a heading in Chinese, Japanese and Korean.
func (c *candidate) mayHaveBullet() bool {
	ornament := c.HasCJK() && c.prominence >= distinct && c.leads == prose && c.Rows.Len() == 1
	return c.isLarge() || c.traits.Has(region.Banded) || ornament
}

func length(c *candidate) verdict {
	if c.page.isLineOfProse(c.Region) && !c.hasSiblings() {
		return no("length: it is a full row of many light words")
	}
	centred := c.bold() && c.traits.Has(region.Centred) && c.leads >= matter && !c.Is(script.Sentence)
	long, section := c.Rows.Len() > mostSmallRows, c.isNumbered() && c.hasSiblings() || centred
	if c.Words > mostWords || long && !c.isLarge() && !section {
		return no("length: it is too long for a heading in its size")
	}
	if lone := !c.hasSiblings() && !c.isNumbered() && (c.isLarge() || !centred); long && lone && c.Words >= quoteWords && c.page.hasLargerType(c.size) {
		return no("length: it is a passage in display type, such as a pull quote")
	}
	return noView
}

func wording(c *candidate) verdict {
	// Large type that heads other sections needs no help from its words.
	trusted := c.isLarge() && c.hasSiblings() && c.leads >= matter
	switch {
	case c.Is(script.Wordless):
		return no("wording: a number or a letter is no heading")
	case c.Is(script.Fragment):
		return no("wording: it breaks off in mid-sentence")
	case trusted && c.Rows.Len() == 1:
	case c.Is(script.Data) && !c.isSubsection():
		return no("wording: it is an amount, a date, an address or a field")
	case c.Is(script.Names) && c.Is(script.Name) && !c.hasSiblings():
		return no("wording: it is a person's name")
	case c.Is(script.Enclosed):
		return no("wording: it is a remark in brackets, or a quotation")
	case c.Is(script.SmallInitial) && !c.bold() && !c.isSubsection() && !trusted:
		return no("wording: a heading in light type starts with a capital")
	case c.Is(script.Sentence) && !c.mayEndWithStop():
		return no("wording: it ends like a sentence, not like a heading")
	case c.Is(script.Exclamation) && !c.isLarge() && c.leads < matter:
		return no("wording: it is a greeting or a warning, and leads no text")
	case c.Is(script.Announcement) && !c.mayEndWithColon():
		return no("wording: it ends like a label, not like a heading")
	}
	return noView
}

func (c *candidate) mayEndWithStop() bool {
	capitals, boldNumber := c.traits.Has(region.Capitals), c.isNumbered() && c.bold()
	if boldNumber && (c.isSubsection() || c.isLarge() || c.hasSiblings() && (capitals || c.leads == prose && c.Rows.Len() == 1)) {
		return true
	}
	if c.Number.Counter >= script.Chapters && c.bold() || capitals && c.isLarge() && c.leads == prose {
		return true
	}
	phrase := c.Words <= phraseWords && (c.leads == prose || c.hasSiblings())
	return phrase && c.prominence > distinct && (boldNumber || capitals || c.Is(script.Conventional))
}

func (c *candidate) mayEndWithColon() bool {
	if c.Rows.Len() > 1 {
		return false
	}
	if c.isLarge() || c.Is(script.Conventional) || c.isSubsection() && c.bold() {
		return true
	}
	phrase := c.Words <= phraseWords
	return c.leads >= matter && (c.prominence >= striking || phrase && c.bold() && c.page.isClear(c.Region)) || c.leads == prose && phrase
}

// omitted believes an outline that goes into detail.
func omitted(c *candidate) verdict {
	if !c.page.hasOutline || approx.Half(c.usage.listed, max(c.usage.uses, 1)) || c.isSubsection() || c.page.Number == 1 {
		return noView
	}
	// "Note" and "Warning" may be large.
	if recurs := c.Words == 1 && c.usage.uses >= leastUses && c.usage.listed == 0; !c.isLarge() || recurs && c.size < muchLarger*c.page.body.size {
		return no("outline: it omits the style, so this is a label, not a heading")
	}
	return noView
}

// numbering knows a section by its number, in any type. A contents page has numbers too, but no text under them.
func numbering(c *candidate) verdict {
	if !c.isNumbered() || c.Rows.Len() > 1 || c.leads < matter || c.Is(script.Data) {
		return noView
	}
	direct := c.leadsDirectly()
	switch {
	case c.isSubsection() && direct && c.page.Reach(c.page.LastRow(c.Region)) < region.LongRow && !c.opensLikeNext():
		return yes("numbering: it is a short row with a subsection's number, and leads text")
	case !direct && c.page.Regions[c.page.after(c.index)].Look.Title.Number.Depth == c.Number.Depth+1 && c.isSpaced():
		return yes("numbering: its first subsection follows")
	}
	return noView
}

// opensLikeNext reports whether the text that the candidate leads starts with a digit too, as the next clause does.
func (c *candidate) opensLikeNext() bool {
	first := c.page.FirstRow(c.led)
	return c.led.Kind == block.Paragraph && c.page.StartsWithDigit(first) || first.Initial == script.Lowercase && !first.Marked()
}

// placing weighs how far the candidate stands out against how well it is placed. What is sure of its siblings
// makes up for what is not sure of it.
func placing(c *candidate) verdict {
	switch {
	case c.leads == anotherHeading && !c.mayBeEmpty():
		return no("placing: its section would be empty")
	case c.isInRun() && !c.hasSiblings() && !c.endsStack():
		return no("placing: it is one of several lines in the same type")
	case c.prominence >= striking && c.leads != nothing:
		return yes("prominence: its type stands out strongly")
	case !c.isLarge() && !c.isSpaced():
		return no("placing: a heading in the body's size has space above it")
	case c.usage.isSeldomPlaced() && !c.isSubsection() && !c.isLarge() && !c.opensProse():
		return no("placing: most text in its style is not placed as a heading is")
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

// opensProse reports whether the candidate is one of several in its style that stand clear, with prose under them.
func (c *candidate) opensProse() bool {
	return c.usage.placed > 1 && c.prominence >= distinct && c.leads == prose && c.page.isClear(c.Region)
}

// endsStack reports whether the candidate is a heading even if one in the same type stands over it.
func (c *candidate) endsStack() bool {
	return c.prominence >= striking+distinct || c.prominence >= striking && c.leads == prose
}

// mayBeEmpty reports whether the candidate is a heading even if another follows at once.
func (c *candidate) mayBeEmpty() bool {
	led := settingOf(c.led)
	return c.isDisplay() || c.hasSiblings() && (c.isSubsection() || c.isLarge() && c.matches(&led))
}

// faint decides for type that hardly differs from the body's. It needs text under it, and some other sign.
func faint(c *candidate) verdict {
	clear, plain := c.page.isClear(c.Region), c.prominence < visible
	signed := c.hasSiblings() || clear && (c.Is(script.Conventional) || c.isNumbered() && c.traits.Has(region.Centred))
	if c.leads != prose && (c.leads != matter || plain || !signed) {
		return no("faint type: it leads no prose")
	}
	if !clear && !c.isSubsection() && !c.hasSiblings() || c.page.FirstRow(c.led).Initial == script.Lowercase {
		return no("faint type: it does not open a section")
	}
	regular := c.usage.placed > 1 && approx.TwoThirds(c.usage.placed, c.usage.uses)
	larger := c.size >= slightlyLarger*c.page.body.size && c.hasSiblings() && clear
	sole := c.leads == prose && c.Rows.Len() == 1 && c.usage.uses == c.usage.placed
	if (regular || larger) && c.prominence >= slight || !plain && (sole || signed && clear) {
		return yes("faint type: its style heads prose wherever it is used")
	}
	return no("faint type: nothing sets it apart")
}
