// Package heading finds headings and their levels. A heading is a short text whose type sets it apart, and that leads
// other text. The package gathers what the document does with each style of type, so that headings in one style agree.
package heading

import (
	"math"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// MostRows is the most rows that a heading has.
	MostRows = 4
	// A heading has no more bytes than mostBytes, and no more words than mostWords unless it is a title.
	mostBytes, mostWords = 400, 26
)

// A Finder holds what is known of one document's headings.
type Finder struct {
	// ReadOutline is called when the outline is first needed. If it is nil, the outline is not used.
	ReadOutline func() []pdfobj.OutlineItem

	outline outline
	styles  styles
	levels  levels
	page    page // the one being labelled
	current candidate
	// pages counts those that have been surveyed, and slides those of them that are plainly slides.
	pages, slides int
}

// A candidate is a region that may be a heading.
type candidate struct {
	*region.Region
	setting
	*script.Title
	page  *page
	index int // among its page's regions

	usage  style // what the document does with its style
	listed int   // its level in the outline, or 0
	leads  content
	// led is the first text of its section, or nil.
	led *region.Region
	// prominence is how far it stands out, in the points that prominence.go gives.
	prominence int
}

func isShort(r *region.Region) bool { return r.Rows.Len() <= MostRows && r.Length <= mostBytes }

// hasShape reports whether a region's kind and length allow it to be a heading.
func hasShape(r *region.Region) bool { return isText(r) && isShort(r) }

func isText(r *region.Region) bool {
	text := r.IsRunningText() || r.Kind == block.Heading || r.Kind == block.Code && r.Rows.Len() == 1
	return text && !r.Entry
}

// titleOf returns what a region's words say.
func titleOf(p *region.Page, r *region.Region) *script.Title {
	if r.Look.Title.Words == 0 {
		r.Look.Title = script.ReadTitle(string(p.Opening(r, math.MaxInt)))
	}
	return &r.Look.Title
}

// examine returns region i of a page as a candidate. It is valid until the next call.
func (f *Finder) examine(p *page, i int) *candidate {
	r, c := &p.Regions[i], &f.current
	*c = candidate{Region: r, setting: settingOf(r), Title: titleOf(p.Page, r), page: p, index: i}
	c.listed = f.readOutline().levelOf(p.Page, r)
	if c.leads, c.led = p.sectionOf(i); c.leads < matter && (r.Bold() || p.isLarge(r)) {
		if text := p.textNear(i); text != nil {
			c.leads, c.led = prose, text
		}
	}
	return c
}

// Survey counts what a page does with its styles. Pages are surveyed some way ahead of being labelled.
func (f *Finder) Survey(in *region.Page, body float32) {
	if f.pages++; in.IsSlide() {
		f.slides++
	}
	for i := range in.Regions {
		if r := &in.Regions[i]; r.IsRunningText() && !in.IsClosed(r) {
			f.styles.addText(in, r)
		} else if r.Kind == block.Heading && r.Level == 1 {
			f.levels.firstLevelTags++
		}
	}
	p := f.newPage(in, body)
	for i := range p.Regions {
		if r := &p.Regions[i]; !p.mayBeHeading(i) || r.Edge != region.NoEdge && r.Tabular {
			continue
		}
		if c := f.examine(&p, i); c.isWellWorded() {
			s := f.styles.of(&c.setting)
			s.uses++
			s.listed += min(c.listed, 1)
			if c.isPlaced() {
				s.placed++
				f.levels.sight(c)
			}
		}
	}
}

// Label makes region i of a page a heading if it is one, and gives it its level.
func (f *Finder) Label(in *region.Page, i int, body float32) {
	p, r := &f.page, &in.Regions[i]
	if p.Page != in || p.number != in.Number {
		*p = f.newPage(in, body)
		f.findTitle(p)
	}
	tagged := r.Kind == block.Heading
	if !tagged && i != p.title && !p.mayBeHeading(i) {
		return
	}
	c := f.examine(p, i)
	c.usage = *f.styles.of(&c.setting)
	c.prominence = c.measure(&f.styles)
	switch v := c.weigh(); {
	case v.heading:
		level := f.levelOf(c)
		r.Kind, r.Marker, r.Level, r.Why = block.Heading, 0, level, v.why
	case tagged || r.Kind == block.Paragraph:
		r.SetKind(block.Paragraph, v.why)
	}
}
