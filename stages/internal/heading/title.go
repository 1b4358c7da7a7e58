package heading

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A slide's title starts in this share of its height, and a document's in this.
	slideTop, pageTop = 0.25, 0.6
	// An author's affiliation is among so many regions after the name.
	affiliationReach = 5
	// What describes a document stands within so many regions of its title, unless they have a page to themselves.
	frontReach = 12
	// A title has up to mostTitleRows if it is this multiple of the size of the body.
	mostTitleRows, longTitleSize = 7, 1.6
	// A subtitle has less space above it than this.
	subtitleSpace = 2
	// The name in a logo has no more bytes than this.
	logoBytes = 20
)

// findTitle finds the title of a slide or of the document's first page, and the front matter around the latter.
func (f *Finder) findTitle(p *page) {
	p.hasOutline = f.readOutline().detailed
	switch {
	case p.slide:
		p.title = p.slideTitle()
	case p.Number == 1:
		p.title = p.overByline()
		if p.hasByline = p.title >= 0; !p.hasByline {
			p.title = p.firstTitle()
		}
	}
	if p.Number > 1 || p.title < 0 {
		return
	}
	for p.frontMatter = p.title + 1; p.frontMatter < len(p.Regions); p.frontMatter++ {
		if r := &p.Regions[p.frontMatter]; r.Rows.Len() > 1 && p.contentOf(r) == prose && !p.looksLikeHeading(p.frontMatter) {
			break
		}
	}
}

// foremost returns the index of the highest in rank of the regions that start in the top share of the page, or -1.
func (p *page) foremost(top float32) int {
	best, highest := -1, float32(0)
	for i := range p.Regions {
		r := &p.Regions[i]
		s := settingOf(r)
		if low := r.Angle == glyph.Right && r.Box.Y0 > top*p.Height; !low && outranks(s.rank(), highest) && p.mayBeTitle(r) {
			best, highest = i, s.rank()
		}
	}
	return best
}

// slideTitle returns the index of the foremost text at the top of a slide or, on one that opens a part of the talk,
// anywhere; or -1.
func (p *page) slideTitle() int {
	if i := p.foremost(slideTop); i >= 0 && p.Number > 1 && p.Regions[i].Size >= smaller*p.Stats.BodySize {
		return i
	}
	i := p.foremost(1)
	if i < 0 || p.hasLargerType(p.Regions[i].Size) || p.Number > 1 && p.Regions[i].Size < region.HeadingSize*p.body.size {
		return -1
	}
	return i
}

// firstTitle returns the index of the foremost text of the first page, if that stands out and opens the text, or -1.
func (p *page) firstTitle() int {
	i := p.foremost(pageTop)
	if i < 0 {
		return -1
	}
	r := &p.Regions[i]
	outshone := r.Size < region.HeadingSize*p.body.size && p.hasLargerType(region.HeadingSize*r.Size)
	if s := settingOf(r); p.contrast(r, &s, &p.body) < distinct || outshone || p.followsProse(i) {
		return -1
	}
	return i
}

// followsProse reports whether prose in the body's size stands over region i or, unless that is far larger, before it.
func (p *page) followsProse(i int) bool {
	box, modest := p.Regions[i].Box, p.Regions[i].Size < muchLarger*p.body.size
	return slices.ContainsFunc(p.Regions[:i], func(r region.Region) bool {
		over := r.Box.Y1 < box.Y1 && r.Box.X0 < box.X1 && box.X0 < r.Box.X1
		body := r.Rows.Len() > mostSmallRows && region.SameSize(r.Size, p.body.size)
		return (over || modest) && body && p.contentOf(&r) == prose
	})
}

// hasTitleShape allows much larger type more rows than other headings have.
func (p *page) hasTitleShape(r *region.Region) bool {
	long := r.Rows.Len() <= mostTitleRows && r.Length <= mostBytes && r.Size >= longTitleSize*p.body.size
	return hasShape(r) || long && isText(r) && !p.LastRow(r).Stops()
}

func (p *page) mayBeTitle(r *region.Region) bool {
	if turned := r.Crosswise && r.Angle != glyph.Right; turned || !p.hasTitleShape(r) {
		return false
	}
	t := titleOf(p.Page, r)
	if unnumbered := t.Number.Depth == 0; unnumbered && (r.Kind == block.ListItem || r.Tabular) {
		return false
	}
	if plain := !p.slide && r.Size < muchLarger*p.body.size; plain && (t.Words > mostWords || t.Is(script.Sentence) && !r.Bold()) {
		return false
	}
	return !t.Is(script.Wordless | script.Fragment | script.Enclosed)
}

// overByline returns the index of the title that the names of a paper's authors stand under, or -1. The journal's own
// name may be larger.
func (p *page) overByline() int {
	for i := 1; i < len(p.Regions) && p.Regions[i].Box.Y0 < pageTop*p.Height; i++ {
		r, above := &p.Regions[i], &p.Regions[i-1]
		if large := above.Size > r.Size && above.Size >= region.HeadingSize*p.body.size; !large || !hasShape(r) || !p.namesAuthors(i) {
			continue
		}
		at := i - 1
		for at > 0 && outranks(p.Regions[at-1].Size, p.Regions[at].Size) && p.Regions[at].SpaceAbove < subtitleSpace*p.Regions[at].Size {
			at--
		}
		if r := &p.Regions[at]; p.mayBeTitle(r) && !r.Look.Title.Is(script.Names) && p.largest(logoBytes) < 2*r.Size {
			return at
		}
	}
	return -1
}

// namesAuthors reports whether region i has several names, or one that an affiliation follows.
func (p *page) namesAuthors(i int) bool {
	t := titleOf(p.Page, &p.Regions[i])
	if !t.Is(script.Name) || t.Is(script.Names) {
		return t.Is(script.Names)
	}
	after := p.Regions[i+1 : min(i+1+affiliationReach, len(p.Regions))]
	for j := range after {
		if r := &after[j]; p.contentOf(r) == prose {
			break
		} else if script.IsAffiliation(p.Opening(r, proseOpening)) {
			return true
		}
	}
	return false
}

// hasLargerType reports whether the page has words in type larger than a size.
func (p *page) hasLargerType(size float32) bool { return outranks(p.largest(len("1000")), size) }

// largest returns the size of the largest text of more than so many bytes.
func (p *page) largest(bytes int) (size float32) {
	for i := range p.Regions {
		if r := &p.Regions[i]; r.Size > size && r.Length > bytes && hasShape(r) && !r.Crosswise {
			size = r.Size
		}
	}
	return size
}

func title(c *candidate) verdict {
	switch {
	case c.index != c.page.title:
		return noView
	case c.page.slide:
		return yes("title: it is the largest type at the top of a slide")
	case !c.isLarge() && (c.Is(script.Data|script.SmallInitial|script.Sentence) || c.Kind == block.Code):
		return noView
	}
	return yes("title: it stands out most on the first page")
}

// frontMatter knows that what stands around a title is mostly about the document, not part of it.
func frontMatter(c *candidate) verdict {
	p := c.page
	if c.isAuthors() {
		return no("front matter: it names the authors")
	}
	if c.index >= p.frontMatter || c.Is(script.Conventional) || c.isNumbered() {
		return noView
	}
	lone := c.usage.placed <= 1 && (c.index-p.title <= frontReach || p.isCover())
	switch {
	case c.isDisplay() && !p.hasByline, c.usage.uses > 1 && c.prominence > striking:
	case lone && (c.leads < matter || c.prominence < striking && !c.leadsDirectly()):
		return no("front matter: it stands near the title, and leads no text")
	case lone && c.leads == matter && c.led.Kind == block.Paragraph:
		return no("front matter: it stands near the title, and leads no prose")
	case lone && c.index > p.title && c.traits.Has(region.Centred) && !c.bold() && c.Words <= phraseWords:
		return no("front matter: it is a few light words under the title, such as a name")
	}
	return noView
}

// isAuthors reports whether the candidate names the document's authors. They may stand beside its first prose.
func (c *candidate) isAuthors() bool {
	p := c.page
	if beside := p.Number == 1 && !c.isLarge() && !c.hasSiblings() && !c.isNumbered(); c.index >= p.frontMatter && !beside {
		return false
	}
	if section := c.usage.placed >= leastUses && c.hasSiblings(); section && !p.hasByline && !c.Is(script.Names) {
		return false
	}
	initial := c.Number.Counter == script.Letters || c.Number.Counter == script.RomanNumerals
	return (!c.isNumbered() || initial && c.leads != prose) && p.namesAuthors(c.index)
}

// isCover reports whether the page has the document's title, and no prose under it.
func (p *page) isCover() bool {
	return p.frontMatter == len(p.Regions) && !slices.ContainsFunc(p.Regions, func(r region.Region) bool { return r.Tabular || r.Kind == block.Table })
}

// isInFrontMatter reports whether the candidate is not the title, but comes before the first prose under that.
func (c *candidate) isInFrontMatter() bool {
	return c.index < c.page.frontMatter && c.index != c.page.title
}
