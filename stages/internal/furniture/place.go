package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A place is in the margin if the body of no more than this share of the pages reaches it.
	mostIntrusions = 0.2
	// A head in the body's type or bolder is this many ems clear of the body, or this near the page's edge
	// as a share of its height. A heading is neither.
	headClearance, outerMargin = 1.25, 0.07
	// Type below this share of the body's size is small.
	smallType = 0.94
	// A head that this many nearby pages repeat or count on needs no further support. Otherwise one page in
	// pagesPerSupporter must have a head in its place.
	ampleEvidence, pagesPerSupporter = 4, 3
	// In running text, so many nearby pages with a line's words but other digits make it a head, such as a filing number.
	leastVariants = 2
	// In a document of no more than so many pages, heads that alternate may never repeat. They are known by
	// standing within facingMargin of the edge, as a share of the page's height.
	shortDocument, facingMargin = 3, 0.08
)

// isHead reports whether a candidate is a running head by its own evidence, or stands in the place of
// others that are: heads that change with each section, or that a short document shows only once.
func (f *Finder) isHead(s *sheet, c *candidate, r *region.Region) bool {
	artifact, steps := r.Flags&glyph.Artifact != 0, f.steps(s, c)
	if r.Flags&glyph.Pagination != 0 {
		return true
	}
	numberedRow := steps >= sameLineWeight && (c.tabular || c.edge == region.Bottom)
	if mayBeTitle := f.isTitleSize(c) && !artifact && !numberedRow; mayBeTitle && !f.isSteady(s, c) {
		return false
	}
	if f.surelyCounts(s, c) && s.inOuterMargin(c) { // though tables or pictures may reach its place on other pages
		return true
	}
	pages, inMargin := f.margins(s, c)
	proven := f.isProven(s, c)
	marked := artifact && (s.inOuterMargin(c) || c.repeats+steps > 0)
	switch {
	case !inMargin:
		return false
	case marked, proven && c.repeats+steps >= ampleEvidence, f.isSteady(s, c), f.repeatsHeadings(s, c), f.isPartOfHeads(s, c):
		return true
	case !proven && c.sentence, f.isUnderTitle(s, c):
		return false
	}
	// The last lines of a few pages may agree by chance. Running heads fill their place on many.
	supporters := f.supporters(c)
	return supporters > 0 && pagesPerSupporter*supporters >= pages-1 || f.isFacingHead(s, c)
}

// repeatsHeadings reports whether a candidate above all the text says nothing but what headings do.
func (f *Finder) repeatsHeadings(s *sheet, c *candidate) bool {
	outside := c.edge == region.Top && s.inOuterMargin(c)
	return f.prose && outside && !slices.ContainsFunc(c.parts(nil), func(part string) bool { return !f.isHeading(part) })
}

// isTitleSize reports whether a candidate is large enough to be a title. Where there is no prose, as on
// slides, that takes little.
func (f *Finder) isTitleSize(c *candidate) bool {
	return c.size >= region.HeadingSize*f.body || !f.prose && f.isLarge(c.size)
}

// isLarge reports whether a size is above the body's.
func (f *Finder) isLarge(size float32) bool { return size > (1+region.SizeSlack)*f.body }

// isUnderTitle reports whether a title stands between a candidate and the top of its page.
func (f *Finder) isUnderTitle(s *sheet, c *candidate) bool {
	return c.edge == region.Top && slices.ContainsFunc(s.candidates, func(other candidate) bool {
		return other.edge == region.Top && other.far <= c.near && f.isTitleSize(&other)
	})
}

// steps returns the weight of the pages that keep step with a candidate's page number, if it has one.
func (f *Finder) steps(s *sheet, c *candidate) int {
	if n := f.pageNumber(s, c); n != nil {
		return n.steps
	}
	return 0
}

// surelyCounts reports whether a candidate has the page's number beyond doubt.
func (f *Finder) surelyCounts(s *sheet, c *candidate) bool {
	n := f.pageNumber(s, c)
	return n != nil && (n.steps >= ampleSteps || n.Setting == script.Named && n.steps >= sameLineWeight)
}

// isProven reports whether a candidate counts the pages, or repeats where no heading would.
func (f *Finder) isProven(s *sheet, c *candidate) bool {
	if n := f.pageNumber(s, c); n != nil && n.isEvident(c) {
		return true
	}
	small := c.size < smallType*f.body && !c.bold
	byChance := c.repeats == 1 && !f.running && !small && f.least == leastPages
	serial := f.running && c.variants >= leastVariants
	if c.repeats == 0 && !serial || byChance {
		return false
	}
	outside := c.crosswise || s.inOuterMargin(c) || s.isClear(c)
	return small || outside
}

// inOuterMargin reports whether a candidate is nearer to the edge than text is set.
func (s *sheet) inOuterMargin(c *candidate) bool { return c.near < outerMargin*s.height }

// supporters counts the pages that have a proven head in a candidate's place.
func (f *Finder) supporters(c *candidate) (pages int) {
	for _, s := range f.sheets {
		for i := range s.candidates {
			if other := &s.candidates[i]; c.inPlaceOf(other) && f.isProven(s, other) {
				pages++
				break
			}
		}
	}
	return pages
}

// isFacingHead reports whether a candidate is one of the heads of two facing pages of prose, in a document too
// short to show either twice. Both stand alone in one place, outside the text, in plain type.
func (f *Finder) isFacingHead(own *sheet, c *candidate) bool {
	looksLikeHead := func(s *sheet, c *candidate) bool {
		plain := !c.sentence && !c.bold && !f.isLarge(c.size)
		outside := c.edge != region.Bottom && c.near < facingMargin*s.height && s.isClear(c)
		return plain && outside && s.prose
	}
	if len(f.sheets) > shortDocument || !looksLikeHead(own, c) {
		return false
	}
	for s, other := range f.inPlace(c) {
		if s != own && looksLikeHead(s, other) {
			return true
		}
	}
	return false
}

// isClear reports whether more blank space parts a candidate from the text than a heading has under it.
func (s *sheet) isClear(c *candidate) bool {
	next := s.body[c.edge]
	for i := range s.candidates {
		if other := &s.candidates[i]; other.edge == c.edge && other.near >= c.far && other.repeats == 0 {
			next = min(next, other.near)
		}
	}
	return next-c.far >= headClearance*c.size
}

// margins counts the pages of the given one's size, and reports whether the body of nearly all of them
// keeps out of a candidate's place.
func (f *Finder) margins(own *sheet, c *candidate) (pages int, inMargin bool) {
	intrusions := 0
	for _, s := range f.sheets {
		if region.SameSize(s.height, own.height) && region.SameSize(s.width, own.width) {
			pages++
			if s.body[c.edge] < (c.near+c.far)/2 {
				intrusions++
			}
		}
	}
	// A title page has a layout of its own.
	return pages, float32(intrusions) <= mostIntrusions*float32(pages) || intrusions == 1 && pages >= leastPages
}
