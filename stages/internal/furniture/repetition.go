package furniture

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A place is in the margin if the body of no more than this share of the pages reaches it.
	mostIntrusions = 0.2
	// A head in the body's type or bolder is this many ems clear of the body, or this near the page's edge
	// as a share of its height. A heading is neither.
	headClearance = 1.25
	outerMargin   = 0.07
	// A head that this many nearby pages repeat or count on needs no further support.
	ampleEvidence = 4
	// In a document of no more than so many pages, heads that alternate may never repeat. They are known by
	// standing within headMargin of the edge, as a share of the page's height.
	shortDocument = 3
	headMargin    = 0.08
)

// isFurniture reports whether a candidate is furniture by its own evidence, or stands in the place of
// others that are: heads that change with each section, or that a short document shows only once.
func (fu *Finder) isFurniture(page *pageEdges, c *candidate, artifact bool, body float32) bool {
	large := c.size >= region.HeadingSize*body
	if c.reading.bare && c.counts > 0 && (!large || c.edge != region.Top || c.counts > 2 && c.near < outerMargin*page.height) {
		return true
	}
	numberedRow := c.counts > 2 && c.tabular
	if large && !artifact && !numberedRow {
		return false
	}
	pages, inMargin := fu.survey(page, c)
	proven := isProven(page, c, body)
	switch {
	case !inMargin:
		return false
	case artifact && (c.near < outerMargin*page.height || c.repeats+c.counts > 0), proven && c.repeats+c.counts >= ampleEvidence:
		return true
	case !proven && c.sentence:
		return false
	}
	// The last lines of a few pages may agree by chance. Running heads fill their place on many.
	supporters := 0
	for i := range fu.pages {
		p := &fu.pages[i]
		for j := range p.candidates {
			if other := &p.candidates[j]; c.inPlaceOf(other) && isProven(p, other, body) {
				supporters++
				break
			}
		}
	}
	return supporters > 0 && 3*supporters >= pages-1 || fu.isFacingHead(page, c, body)
}

// isFacingHead reports whether a candidate is one of the heads of two facing pages of prose, in a document too
// short to show either twice. Both stand alone in one place, outside the text, in plain type.
func (fu *Finder) isFacingHead(page *pageEdges, c *candidate, body float32) bool {
	if len(fu.pages) > shortDocument {
		return false
	}
	isHead := func(p *pageEdges, c *candidate) bool {
		plain := !c.sentence && !c.bold && c.size <= (1+region.SizeSlack)*body && !c.reading.bare
		return plain && p.prose && c.edge != region.Bottom && c.near < headMargin*p.height && clearance(p, c) >= headClearance*c.size
	}
	for i := range fu.pages {
		p := &fu.pages[i]
		if p.number != page.number-1 && p.number != page.number+1 {
			continue
		}
		for j := range p.candidates {
			if other := &p.candidates[j]; c.inPlaceOf(other) && isHead(p, other) {
				return isHead(page, c)
			}
		}
	}
	return false
}

func isProven(page *pageEdges, c *candidate, body float32) bool {
	return c.counts >= 2 || c.counts > 0 && (c.tabular || c.reading.bare) || c.repeats > 0 && standsClear(page, c, body)
}

// standsClear tells a running head from a heading or a first line that happens to repeat.
func standsClear(page *pageEdges, c *candidate, body float32) bool {
	if c.size < (1-2*region.SizeSlack)*body && !c.bold || c.crosswise || c.near < outerMargin*page.height {
		return true
	}
	return clearance(page, c) >= headClearance*c.size
}

// clearance returns the blank space between a candidate and the text.
func clearance(page *pageEdges, c *candidate) float32 {
	next := page.body[c.edge]
	for i := range page.candidates {
		if other := &page.candidates[i]; other.edge == c.edge && other.near >= c.far && other.repeats == 0 {
			next = min(next, other.near)
		}
	}
	return next - c.far
}

// survey counts the pages of the given one's size, and reports whether the body of nearly all of them
// keeps out of a candidate's place.
func (fu *Finder) survey(page *pageEdges, c *candidate) (pages int, inMargin bool) {
	intrusions := 0
	for i := range fu.pages {
		if p := &fu.pages[i]; approx.Alike(p.height, page.height, region.SizeSlack) && approx.Alike(p.width, page.width, region.SizeSlack) {
			pages++
			if p.body[c.edge] < (c.near+c.far)/2 {
				intrusions++
			}
		}
	}
	// A title page has a layout of its own.
	return pages, float32(intrusions) <= mostIntrusions*float32(pages) || intrusions == 1 && pages > 2
}
