package heading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading in the body's size has this many ems of space above it.
	leastSpace = 0.65
	// Light type up to this many times the body's size may be display type rather than a heading.
	displaySize = 1.4
	// Bold type below this share of the body's size is a heading only if the outline says so.
	smallBold = 0.94
	// A single row of so many bytes is prose.
	proseLength = 45
	// A paragraph of so many rows ends the front matter of the first page.
	bodyRows = 4
	// So many candidates show how their style is used.
	leastUses = 4
)

// evidence is asked in this order, and the first that has a view decides.
var evidence = [...]func(*candidate) verdict{outline, surroundings, wording, largeType, placing, weight}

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

func (c *candidate) spaced() bool     { return c.SpaceAbove >= leastSpace*c.Size }
func (c *candidate) subsection() bool { return c.depth > 1 }

func outline(c *candidate) verdict {
	marked := c.Bold() || c.subsection() && !c.Tabular
	if standsOut := c.large || marked && c.spaced(); standsOut && c.listed > 0 {
		return yes("outline: it is listed there, and stands out")
	}
	return noView
}

func surroundings(c *candidate) verdict {
	switch {
	case c.InFigure:
		return no("surroundings: no heading stands in a picture")
	case c.Tabular && c.depth == 0:
		return no("surroundings: a heading has a tab only after its number")
	}
	return noView
}

func wording(c *candidate) verdict {
	first, _ := utf8.DecodeRuneInString(c.text)
	switch {
	case len(c.text) == 1:
		return no("wording: one letter is no heading")
	case unicode.IsLower(first) && !c.Bold():
		return no("wording: a heading in light type starts with a capital")
	case script.EndsInPunctuation(c.text) && !c.mayEndInPunctuation():
		return no("wording: it ends like a sentence, not like a heading")
	}
	return noView
}

// mayEndInPunctuation reports whether a number or a colon shows that the candidate is no sentence.
func (c *candidate) mayEndInPunctuation() bool {
	if !c.large {
		return c.Bold() && c.subsection()
	}
	numbered := c.Bold() && c.depth > 0
	announces := strings.HasSuffix(c.text, ":") && c.Rows.Len() == 1
	return numbered || announces
}

func largeType(c *candidate) verdict {
	switch {
	case !c.large:
		return noView
	case !c.subsection() && c.isDisplay():
		return no("large type: it is display type, such as an author's name, rather than a heading")
	}
	return yes("large type: it is larger than the body")
}

// isDisplay reports whether large type is only for show. It must share its page with larger type. Either that page
// has no prose, or it is light where the headings are bold: those are no larger, or it stands in the front matter.
func (c *candidate) isDisplay() bool {
	outranked, prose, byline := false, false, c.Page.Number == 1
	for i := range c.Page.Regions {
		other := &c.Page.Regions[i]
		small := other.Size < region.HeadingSize*c.body
		outranked = outranked || other.Size > (1+region.SizeSlack)*c.Size
		longRowBelow := i > c.index && other.Length > proseLength
		if small && (other.Rows.Len() > 1 || longRowBelow) {
			prose = true
		}
		if small && i < c.index && other.Rows.Len() >= bodyRows {
			byline = false
		}
	}
	if !outranked || !prose {
		return outranked
	}
	weak := !c.Bold() && c.Size < displaySize*c.body
	return weak && slices.ContainsFunc(c.finder.styles, func(s style) bool {
		boldHeadings := s.face&block.Bold != 0 && s.uses > 1 && s.size >= region.HeadingSize*c.body
		return boldHeadings && (s.size <= c.Size || byline)
	})
}

// placing is asked of type no larger than the body. Where a style is used often, its other uses decide, since a
// heading may stand at the foot of a page, with no text under it.
func placing(c *candidate) verdict {
	if c.Kind == block.Code || c.Rows.Len() > mostSmallRows {
		return no("placing: a heading in the body's size is short, and is not code")
	}
	if s := c.finder.styleOf(c.Region); s.worded >= leastUses {
		switch {
		case approx.TwoThirds(s.placed, s.worded) && c.spaced():
			return noView
		case !approx.Half(s.placed, s.worded) && !c.subsection():
			return no("placing: most text in its style is not placed as a heading is")
		}
	}
	if !c.isPlaced() {
		return no("placing: a heading in the body's size has space above it and text under it")
	}
	return noView
}

func (c *candidate) isPlaced() bool { return c.spaced() && c.leadsText() }

// leadsText reports whether text follows under the candidate.
func (c *candidate) leadsText() bool {
	if c.index+1 == len(c.Page.Regions) {
		return false
	}
	next := &c.Page.Regions[c.index+1]
	inColumn := next.Size < region.HeadingSize*c.Size && next.Column == c.Column
	return !next.Kind.Furniture() && (inColumn || next.Box.Y0 > c.Box.Y1)
}

// weight decides what is left, by what the document does with its style.
func weight(c *candidate) verdict {
	if !c.Bold() {
		if c.subsection() && c.Style&block.Italic != 0 {
			return yes("weight: it is italic, with a subsection's number")
		}
		return no("weight: plain type is no heading")
	}
	s := c.finder.styleOf(c.Region)
	switch {
	case approx.Half(s.listed, max(s.uses, 1)):
		return yes("weight: the outline lists most of what is set in its style")
	case c.Size < smallBold*c.body:
		return no("weight: bold type smaller than the body is a label, not a heading")
	case c.subsection() || len(c.finder.outline) == 0:
		return yes("weight: it is bold, with space above and text below")
	}
	return no("weight: the outline omits its style, so it is a label, not a heading")
}
