package heading

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A heading has at least this many ems of space above it, unless its type is enough.
	leastSpace = 0.65
	// It stands clear if the space is this much more than that between the rows of a paragraph.
	clearSpace = 0.45
	// A heading in nothing but the body's type has no more bytes than this.
	mostPlainBytes = 120
	// So many bytes of a text show whether it is prose.
	proseOpening = 100
	// A page with so many bytes has a body of its own, if that is larger than the document's.
	fullPageBytes = 350
	// A section's text is looked for under no more than so many lesser headings and labels.
	deepestStack = 4
)

// A page is a page with what the document says of it.
type page struct {
	*region.Page
	number int // pages are reused, so their addresses do not tell them apart
	body   setting
	// hasOutline is set if the document has one.
	hasOutline bool
	slide      bool
	hasByline  bool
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
	return page{Page: p, number: p.Number, body: body, slide: p.IsSlide() || inDeck, title: -1}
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

// mayBeHeading is a quick test of whether anything sets region i apart.
func (p *page) mayBeHeading(i int) bool {
	r := &p.Regions[i]
	if !hasShape(r) || p.IsClosed(r) {
		return false
	}
	if r.Bold() || r.Size >= region.HeadingSize*p.body.size {
		return true
	}
	if r.Rows.Len() > mostSmallRows || r.Kind == block.Code || p.LastRow(r).Ending != script.AtWord && r.Length > sentenceBytes {
		return false
	}
	s := settingOf(r)
	if r.Tabular && !p.FirstRow(r).Marked() && !p.StartsWithDigit(p.FirstRow(r)) {
		return false
	}
	if s.traits&^region.FullWidth != 0 || !s.sameType(&p.body) && p.contrast(r, &s, &p.body) >= slight {
		return true
	}
	first := p.FirstRow(r)
	if r.Length > mostPlainBytes || p.LastRow(r).Ending != script.AtWord || first.Initial == script.Lowercase {
		return false
	}
	// Only its words can set it apart: a number, or a name such as "References".
	if p.StartsWithDigit(first) && !first.Marked() {
		return true
	}
	return p.isClear(r) && (r.Rows.Len() == 1 || first.Marked())
}

// isClear reports whether a region has more space above it than the rows of a paragraph have.
func (p *page) isClear(r *region.Region) bool {
	between := p.Stats.LeadingOf(p.Stats.BodySize) - (region.InkAbove+region.InkBelow)*p.Stats.BodySize
	return r.SpaceAbove >= between+clearSpace*r.Size
}

// content says what a section opens with.
type content uint8

const (
	anotherHeading content = iota // one of its own rank or higher, so the section is empty
	nothing                       // on this page
	shortLines
	matter // a table, a list, a listing, a figure, or rows that are not sentences
	prose
)

// after returns the index of the region of the text that follows region i, or -1.
func (p *page) after(i int) int {
	for j := i + 1; j < len(p.Regions); j++ {
		r := &p.Regions[j]
		aside := r.Kind.Furniture() || r.Kind == block.Footnote || r.Edge == region.Bottom && isShort(r) && p.Regions[i].Edge != r.Edge || r.Edge == region.Side
		if !aside {
			return j
		}
	}
	return -1
}

// sectionOf says what the section of region i would open with, past any lesser headings, and returns that region.
func (p *page) sectionOf(i int) (content, *region.Region) {
	own := &p.Regions[i]
	for at, depth := i, 0; ; depth++ {
		next := p.after(at)
		if next < 0 || !standsOver(&p.Regions[at], &p.Regions[next]) {
			if at == i {
				return nothing, nil
			}
			return shortLines, &p.Regions[at]
		}
		r := &p.Regions[next]
		opens := p.contentOf(r)
		if opens == prose && !r.Bold() && r.Size < region.HeadingSize*p.body.size || !p.looksLikeHeading(next) {
			return opens, r
		}
		if !p.encloses(own, r) {
			if at == i {
				return anotherHeading, r
			}
			return shortLines, &p.Regions[at]
		}
		if depth == deepestStack {
			return shortLines, r
		}
		at = next
	}
}

// standsOver reports whether the next region is under a region, or at least beside it as text is beside a side head.
func standsOver(r, next *region.Region) bool {
	if r.Column == next.Column || r.Angle != next.Angle {
		return true
	}
	return lines.FrameBox(r.Angle, next.Box).Y0 > lines.FrameBox(r.Angle, r.Box).Y0-r.Size
}

// looksLikeHeading reports whether region i is set off by more than space, and worded as a heading may be.
func (p *page) looksLikeHeading(i int) bool {
	r := &p.Regions[i]
	if !p.mayBeHeading(i) {
		return false
	}
	s, t := settingOf(r), titleOf(p.Page, r)
	bulleted := r.Kind == block.ListItem && t.Number.Depth == 0
	if bulleted || t.Is(script.Sentence|script.Fragment|script.Wordless) && t.Number.Depth == 0 {
		return false
	}
	if p.isLineOfProse(r) {
		return false
	}
	return p.contrast(r, &s, &p.body) >= visible || t.Number.Depth > 1
}

// isLineOfProse reports whether a region is a full row of many light words, which only differs a little from the rest
// of its paragraph.
func (p *page) isLineOfProse(r *region.Region) bool {
	const fewestWords = 12
	light := !r.Bold() && r.Size < muchLarger*p.body.size && r.Look.Traits&^region.FullWidth == 0
	return light && r.Look.Title.Words >= fewestWords && r.Look.Title.Number.Depth == 0 && p.Reach(p.LastRow(r)) >= region.LongRow
}

// encloses reports whether a heading's section would hold that of the next.
func (p *page) encloses(r, next *region.Region) bool {
	a, b := settingOf(r), settingOf(next)
	upper, lower := titleOf(p.Page, r).Number, titleOf(p.Page, next).Number
	if outranks(a.rank(), b.rank()) {
		return true
	}
	if upper.Depth > 0 && upper != lower {
		return upper.Depth <= lower.Depth || lower.Depth == 0 && !outranks(b.rank(), a.rank())
	}
	return !a.matches(&b) && !outranks(b.rank(), a.rank())
}

// contentOf says what a region is as the text under a heading.
func (p *page) contentOf(r *region.Region) content {
	if r.Look.Content == 0 {
		r.Look.Content = uint8(p.readContent(r))
	}
	return content(r.Look.Content)
}

func (p *page) readContent(r *region.Region) content {
	if r.Kind != block.Paragraph && r.Kind != block.Heading {
		return matter
	}
	last := p.LastRow(r)
	if r.Rows.Len() == 1 && !last.Stops() && r.Length <= sentenceBytes {
		return shortLines
	}
	if whole := r.Rows.Len() > mostSmallRows || last.Ending != script.AtWord; whole && p.opensAsProse(r) {
		return prose
	}
	if r.Length <= sentenceBytes && !last.Stops() {
		return shortLines
	}
	return matter
}

// opensAsProse looks at a region's first line, and at more only if that leaves a doubt.
func (p *page) opensAsProse(r *region.Region) bool {
	return script.ReadsAsProse(p.Opening(r, 1)) || r.Pieces.Len() > 1 && script.ReadsAsProse(p.Opening(r, proseOpening))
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
	above := c.before()
	return above != nil && c.page.looksLikeHeading(c.index-1) && c.page.encloses(above, c.Region)
}

// isPlaced reports whether the candidate stands as headings do.
func (c *candidate) isPlaced() bool {
	return c.leads >= matter && (c.isSpaced() || c.size >= region.HeadingSize*c.led.Size) && !c.isInPicture()
}

// isInRun reports whether the text above the candidate is set just as it is, as the lines of an address are.
func (c *candidate) isInRun() bool {
	above := c.before()
	if above == nil || above.Kind.Furniture() || above.Kind == block.Table || c.Number.Depth > 0 {
		return false
	}
	s := settingOf(above)
	return s.matches(&c.setting) && isShort(above) && c.SpaceAbove < region.WidestLeading*c.size
}

// isInPicture reports whether the candidate stands in a picture, on a page where none is a backdrop for prose.
func (c *candidate) isInPicture() bool {
	return c.InFigure && !slices.ContainsFunc(c.page.Regions, func(r region.Region) bool {
		return r.InFigure && r.Rows.Len() > 1 && c.page.contentOf(&r) == prose
	})
}
