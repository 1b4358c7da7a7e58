package heading

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A slide's title starts in this share of its height, and a document's in this.
	slideTop, pageTop = 0.25, 0.6
	// One that is mostly a number, as an order's is, starts in this share. Further down it is a total.
	numberedTop = 0.45
	// A title has up to mostTitleRows if it is this multiple of the size of the body.
	mostTitleRows, longTitleSize = 7, 1.6
	// A subtitle has less space above it than this.
	subtitleSpace = 2
	// The name in a logo has no more bytes than this.
	logoBytes = 20
)

// findTitle finds the title of a slide, of the document or of a paper in it, and the front matter around the last two.
func (f *Finder) findTitle(p *page) {
	p.hasOutline, p.abstract = f.readOutline().detailed, p.findAbstract()
	opening := p.Number == 1 || p.abstract > 0 && !p.slide
	if opening {
		p.readFrontMatter()
	}
	switch {
	case p.slide:
		p.title = p.slideTitle()
	case opening:
		p.title = p.openingTitle()
	}
	if p.title >= 0 && opening {
		p.frontMatter = p.firstProse()
		p.isCover = p.frontMatter == len(p.Regions) && !slices.ContainsFunc(p.Regions, isTabular)
	}
}

// openingTitle returns the index of the title of a document or a paper, or -1.
func (p *page) openingTitle() int {
	i := p.nameOfForm()
	if i < 0 {
		i = p.overByline()
		p.hasByline = i >= 0
	}
	if i < 0 {
		i = p.firstTitle()
	}
	if i == p.abstract || p.Number > 1 && i > p.abstract {
		return -1
	}
	return i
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
	if i < 0 || p.hasLargerType(p.Regions[i].Size) {
		return -1
	}
	if p.Number > 1 && !p.isLarge(&p.Regions[i]) {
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
	outshone := !p.isLarge(r) && p.hasLargerType(region.HeadingSize*r.Size)
	if s := settingOf(r); p.contrast(r, &s, &p.body) < distinct || outshone || p.followsProse(i) {
		return -1
	}
	return i
}

// nameOfForm returns the index of the foremost text that calls the page an invoice or the like, or -1. With a
// number, it has to stand out further: it may be one of the form's labels.
func (p *page) nameOfForm() int {
	best, highest := -1, float32(0)
	for i := range p.Regions {
		r := &p.Regions[i]
		if high := r.Box.Y0 <= pageTop*p.Height && r.Rows.Len() == 1; !high || !p.mayBeTitle(r) || !r.Look.Title.Is(script.Genre) {
			continue
		}
		s, least := settingOf(r), striking
		if !script.HasDigit(p.Opening(r, r.Length)) {
			least = visible
		}
		if outranks(s.rank(), highest) && p.contrast(r, &s, &p.body) >= least {
			best, highest = i, s.rank()
		}
	}
	return best
}

// followsProse reports whether prose in the body's size stands over region i or, unless that is far larger, before it.
func (p *page) followsProse(i int) bool {
	box, modest := p.Regions[i].Box, p.Regions[i].Size < muchLarger*p.body.size
	return slices.ContainsFunc(p.Regions[:i], func(r region.Region) bool {
		over := r.Box.Y1 < box.Y1 && r.Box.X0 < box.X1 && box.X0 < r.Box.X1
		body := r.Rows.Len() > mostSmallRows && region.SameSize(r.Size, p.body.size)
		precedes := over || modest
		return precedes && body && p.contentOf(&r) == prose
	})
}

// hasTitleShape allows much larger type more rows than other headings have.
func (p *page) hasTitleShape(r *region.Region) bool {
	long := r.Rows.Len() <= mostTitleRows && r.Length <= mostBytes && r.Size >= longTitleSize*p.body.size
	long = long && isText(r) && !p.LastRow(r).Stops()
	return hasShape(r) || long || p.isLetterhead(r)
}

// isLetterhead reports whether a region of the first page is a head that is written only there. A report or a form
// repeats its title so, but a paper the journal's name.
func (p *page) isLetterhead(r *region.Region) bool {
	first := r.Kind == block.Header && r.Kept && p.Number == 1
	if !first || p.abstract >= 0 || p.slide {
		return false
	}
	return p.isLarge(r) && isShort(r) && p.FirstRow(r).Initial != script.Lowercase
}

func (p *page) mayBeTitle(r *region.Region) bool {
	if turned := r.Crosswise && r.Angle != glyph.Right; turned || !p.hasTitleShape(r) || p.IsClosed(r) {
		return false
	}
	t := titleOf(p.Page, r)
	itemOrRow := t.Number.Depth == 0 && (r.Kind == block.ListItem || r.Tabular)
	if itemOrRow || t.Is(script.Wordless|script.Fragment|script.Enclosed|script.Rubric) {
		return false
	}
	return p.slide || p.isWordedAsTitle(r)
}

// isWordedAsTitle rules out an amount or an address and, unless its type is far larger, a sentence.
func (p *page) isWordedAsTitle(r *region.Region) bool {
	t := &r.Look.Title
	if t.Is(script.Data) && (r.Box.Y0 > numberedTop*p.Height || !unicode.IsLetter(p.FirstRune(p.FirstRow(r)))) {
		return false
	}
	passage := t.Words > mostWords || t.Is(script.Sentence) && !r.Bold()
	return !passage || r.Size >= muchLarger*p.body.size
}

// overByline returns the index of the largest title that the names of a paper's authors stand under, or -1. The
// journal's own name may be larger.
func (p *page) overByline() int {
	best, largest := -1, max(p.largest(logoBytes)/2, region.HeadingSize*p.body.size)
	for i := 1; i < len(p.Regions) && p.Regions[i].Box.Y0 < pageTop*p.Height; i++ {
		if !p.isByline(i) {
			continue
		}
		at := i - 1
		for at > 0 && outranks(p.Regions[at-1].Size, p.Regions[at].Size) && p.Regions[at].SpaceAbove < subtitleSpace*p.Regions[at].Size {
			at--
		}
		if r := &p.Regions[at]; r.Size > largest && p.mayBeTitle(r) && !r.Look.Title.Is(script.Names|script.Conventional) && !p.followsProse(at) {
			best, largest = at, r.Size
		}
	}
	return best
}

// isByline reports whether region i names authors under larger type. One name does so only if an abstract follows.
func (p *page) isByline(i int) bool {
	r := &p.Regions[i]
	if p.Regions[i-1].Size <= r.Size || !hasShape(r) {
		return false
	}
	return p.namesAuthors(i) && (i < p.abstract || r.Look.Title.Is(script.Names))
}

func title(c *candidate) verdict {
	switch {
	case c.index != c.page.title:
		return noView
	case c.page.slide:
		return yes("title: it is the largest type at the top of a slide")
	case c.Is(script.Genre):
		return yes("title: it says what kind of form the page is")
	case c.isLarge():
	case c.Edge != region.NoEdge && !c.bold() && !c.traits.Has(region.Capitals):
		return noView
	case c.Is(script.Data|script.SmallInitial|script.Sentence) || c.Kind == block.Code:
		return noView
	}
	return yes("title: it stands out most on the first page")
}
