package heading

import (
	"math"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A heading has at least this many ems of space above it, unless its type is enough.
	leastSpace = 0.65
	// It stands clear if the space is this much more than that between the rows of a paragraph.
	clearSpace = 0.45
	// Between two paragraphs of prose, this much more is enough.
	slightSpace = 0.2
	// A heading in nothing but the body's type has no more bytes than this.
	mostPlainBytes = 120
	// A page with so many bytes has a body of its own, if that is larger than the document's.
	fullPageBytes = 350
)

// A page is a page with what the document says of it.
type page struct {
	*region.Page
	number int // pages are reused, so their addresses do not tell them apart
	body   setting
	// hasOutline is set if the document has one that goes into detail.
	hasOutline bool
	slide      bool
	// hasByline is set if authors are named under the title, and isCover if no prose or table follows that.
	hasByline, isCover bool
	hasBackdrop        bool    // prose is printed over one of its pictures
	largestSize        float32 // of its words, or 0 until that is needed
	// title is the index of the title of the document or the slide, or -1. The regions before frontMatter come
	// before the first prose of a page with the document's title.
	title, frontMatter int
	abstract           int // the index of the region that opens one, or -1
}

func (f *Finder) newPage(p *region.Page, size float32) page {
	body := f.styles.body.setting
	if body.size = size; p.Stats.BodySize > size && bodyBytes(p) >= fullPageBytes {
		body.size = p.Stats.BodySize
	}
	// Some slides of any deck are in small type.
	inDeck := p.Width > p.Height && f.slides > 1 && approx.Half(f.slides, f.pages)
	out := page{Page: p, number: p.Number, body: body, slide: p.IsSlide() || inDeck, title: -1}
	for i := 0; i < len(p.Regions) && len(p.Figures) > 0 && !out.hasBackdrop; i++ {
		out.hasBackdrop = out.isOverPicture(&p.Regions[i])
	}
	return out
}

// bodyBytes returns how much of a page's text is about as large as its own body.
func bodyBytes(p *region.Page) (n int) {
	for i := range p.Regions {
		if r := &p.Regions[i]; region.Mixable(r.Size, p.Stats.BodySize) {
			n += r.Length
		}
	}
	return n
}

func (p *page) isLarge(r *region.Region) bool { return r.Size >= region.HeadingSize*p.body.size }

// mayBeHeading is a quick test of whether anything sets region i apart.
func (p *page) mayBeHeading(i int) bool {
	r := &p.Regions[i]
	switch {
	case p.isLarge(r):
		return hasShape(r) && !p.IsClosed(r)
	case !r.Look.Shaped || !isText(r):
		return false
	case r.Bold():
		return true
	case !isTerse(p.Page, r):
		return false
	}
	s := settingOf(r)
	otherType := !s.sameType(&p.body) && p.contrast(r, &s, &p.body) >= slight
	return otherType || s.traits&^region.FullWidth != 0 || p.mayBePlainHeading(r)
}

// isTerse reports whether a region is as short as a heading in light type of the body's size.
func isTerse(p *region.Page, r *region.Region) bool {
	sentence := r.Length > sentenceBytes && p.LastRow(r).Ending != script.AtWord
	return r.Rows.Len() <= mostSmallRows && r.Kind != block.Code && !sentence
}

// mayBePlainHeading reports whether only its words might set a region apart: a number, or a name such as "References".
func (p *page) mayBePlainHeading(r *region.Region) bool {
	first := p.FirstRow(r)
	if r.Length > mostPlainBytes || p.LastRow(r).Ending != script.AtWord {
		return false
	}
	if p.StartsWithDigit(first) && !first.Marked() {
		return true
	}
	return p.isClear(r)
}

// isClear reports whether a region has more space above it than the rows of a paragraph have.
func (p *page) isClear(r *region.Region) bool {
	return p.extraSpace(r) >= clearSpace*r.Size
}

// extraSpace returns how much more space there is above a region than between the rows of a paragraph.
func (p *page) extraSpace(r *region.Region) float32 {
	return r.SpaceAbove - p.Stats.LeadingOf(p.Stats.BodySize) + (region.InkAbove+region.InkBelow)*p.Stats.BodySize
}

// before returns the region over the candidate in its column, or nil.
func (c *candidate) before() *region.Region {
	if c.index == 0 || c.page.Regions[c.index-1].Column != c.Column {
		return nil
	}
	return &c.page.Regions[c.index-1]
}

// leadsDirectly reports whether no lesser heading stands between the candidate and its text.
func (c *candidate) leadsDirectly() bool {
	next := c.page.after(c.index)
	return next >= 0 && c.led == &c.page.Regions[next]
}

// isSpaced reports whether the candidate has space above it, or another heading.
func (c *candidate) isSpaced() bool {
	if c.SpaceAbove >= leastSpace*c.size {
		return true
	}
	between := c.leads == prose && c.startsAsTitle() && c.followsStop()
	if between && c.page.extraSpace(c.Region) >= slightSpace*c.size {
		return true
	}
	above := c.before()
	return above != nil && c.page.looksLikeHeading(c.index-1) && c.page.encloses(above, c.Region)
}

// isPlaced reports whether the candidate stands as headings do.
func (c *candidate) isPlaced() bool {
	if c.leads < matter || c.isInPicture() {
		return false
	}
	return c.isSpaced() || c.size >= region.HeadingSize*c.led.Size
}

// isInRun reports whether the text above the candidate is set just as it is, as the lines of an address are.
func (c *candidate) isInRun() bool {
	above := c.before()
	if above == nil || c.isNumbered() {
		return false
	}
	if above.Kind.Furniture() || above.Kind == block.Table || c.SpaceAbove < 0 && above.Box.X1 < c.Box.X0 {
		return false
	}
	s := settingOf(above)
	return s.matches(&c.setting) && isShort(above) && c.SpaceAbove < region.WidestLeading*c.size
}

// isInPicture reports whether the candidate stands in a picture, on a page where none is a backdrop for prose.
func (c *candidate) isInPicture() bool { return c.InFigure && !c.page.hasBackdrop }

// isOverPicture reports whether a region is prose that is printed over a picture.
func (p *page) isOverPicture(r *region.Region) bool {
	return r.InFigure && r.Rows.Len() > 1 && p.contentOf(r) == prose
}

// hasLargerType reports whether the page has words in type larger than a size.
func (p *page) hasLargerType(size float32) bool {
	if p.largestSize == 0 {
		p.largestSize = max(p.largest(len("1000")), math.SmallestNonzeroFloat32)
	}
	return outranks(p.largestSize, size)
}

// largest returns the size of the largest text of more than so many bytes.
func (p *page) largest(bytes int) (size float32) {
	for i := range p.Regions {
		r := &p.Regions[i]
		if words := r.Length > bytes && !r.Crosswise; words && r.Size > size && hasShape(r) {
			size = r.Size
		}
	}
	return size
}
