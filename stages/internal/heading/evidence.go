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
	// A label such as "See also" has no more words than this.
	labelWords = 2
	// A pull quote has at least so many words.
	quoteWords = 9
	// So many uses show how a style is used.
	leastUses = 4
)

// evidence is asked in this order, and the first that has a view decides.
var evidence = [...]func(*candidate) verdict{
	tags, inOutline, title, surroundings, length, wording, frontMatter, omitted, numbering, placing, standsOut,
}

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

// tags believes the file, unless the page plainly speaks against it: authors reach for a heading's style to get its type.
func tags(c *candidate) verdict {
	switch {
	case c.Kind != block.Heading:
		return noView
	case c.isPassage():
		return no("tags: it is tagged as a heading, but is a paragraph of prose")
	case c.index == c.page.title:
	case c.isRubric():
		return no("tags: it is tagged as a heading, but only says what kind of article this is")
	case c.isAuthors():
		return no("tags: it is tagged as a heading, but names the authors")
	case c.prominence < visible && !c.hasSiblings():
		if c.isInRun() || c.leads == shortLines {
			return no("tags: it is tagged as a heading, but is one of several plain lines")
		}
	}
	return yes("tags: its element says that it is a heading")
}

// isPassage reports whether the candidate is longer than a heading, or a plain sentence of some length.
func (c *candidate) isPassage() bool {
	if c.Words > mostWords {
		return c.Is(script.Sentence) || !isShort(c.Region)
	}
	return c.Words > quoteWords && c.Is(script.Sentence) && c.prominence < distinct
}

func inOutline(c *candidate) verdict {
	if c.listed == 0 || c.Is(script.Wordless) || c.page.slide {
		return noView
	}
	placed := c.isSpaced() && c.size >= smaller*c.page.body.size
	if c.isLarge() || placed && c.isMarkedOut() {
		return yes("outline: it is listed there, and stands out")
	}
	return noView
}

// isMarkedOut reports whether type or a number tells the candidate from a mere mention of a section's title.
func (c *candidate) isMarkedOut() bool {
	switch {
	case c.prominence >= distinct:
		return !c.isBulleted()
	case c.isSubsection() && !c.Tabular:
		return true
	}
	return c.isNumbered() && c.hasSiblings() && c.Rows.Len() == 1
}

// omitted believes an outline that goes into detail. That starts after the first page.
func omitted(c *candidate) verdict {
	listed := approx.Half(c.usage.listed, max(c.usage.uses, 1)) || c.isSubsection()
	if !c.page.hasOutline || listed || c.page.Number == 1 {
		return noView
	}
	if phrase := c.Words > labelWords && c.prominence >= striking && c.startsAsTitle(); phrase && c.leads == prose && c.page.isClear(c.Region) {
		return noView
	}
	// "Note" and "Warning" may be large.
	recurs := c.Words == 1 && c.usage.uses >= leastUses && c.usage.listed == 0
	if !c.isLarge() || recurs && c.size < muchLarger*c.page.body.size {
		return no("outline: it omits the style, so this is a label, not a heading")
	}
	return noView
}

func surroundings(c *candidate) verdict {
	switch {
	case c.isTurned():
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
	case c.isPointOfSlide():
		return no("surroundings: on a slide, plain or small type is a point or a label")
	case c.isLikeRunningHead():
		return no("surroundings: it is set as a running head is")
	}
	return noView
}

func (c *candidate) isTurned() bool {
	return c.Crosswise && c.Angle != glyph.Right && c.Flags&glyph.Upright == 0
}

// mayHaveBullet allows for the square or the circle that opens a heading in Chinese, Japanese and Korean.
func (c *candidate) mayHaveBullet() bool {
	if c.page.slide {
		return false
	}
	opensProse := c.leads == prose && c.Rows.Len() == 1
	ornament := c.HasCJK() && c.prominence >= distinct && opensProse
	return c.isLarge() || c.traits.Has(region.Banded) || ornament
}

func (c *candidate) isPointOfSlide() bool {
	return c.page.slide && (c.prominence < distinct || c.size < smaller*c.page.body.size)
}

func (c *candidate) isLikeRunningHead() bool {
	section := c.leads == prose || c.hasSiblings() || c.isSubsection()
	if c.Edge == region.Bottom && !section {
		return true
	}
	return c.Edge != region.NoEdge && c.prominence < distinct && !c.opensAsSiblings()
}

// opensAsSiblings reports whether the candidate leads text in the style of other headings, and in type that is no smaller.
func (c *candidate) opensAsSiblings() bool {
	plain := c.prominence < slight || c.size < region.SmallPrint*c.page.body.size
	return !plain && c.leads >= matter && c.usage.placed >= leastUses-1 && c.hasSiblings() && c.page.FirstRow(c.led).Initial != script.Lowercase
}
