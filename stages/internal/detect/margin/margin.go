// Package margin finds what stands outside a page's text. It claims watermarks, stamps and line numbers. Lines
// that could be running heads only get an Edge: package furniture, which sees other pages, decides about those.
package margin

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

// Text that is faint or slanting is a watermark from this multiple of the body's size.
const watermarkSize = 2.2

// Only so many faint lines of a page are searched for text that they cross, which bounds the work.
const mostSearches = 64

// The reasons for a claim.
const (
	markedWatermark region.Rule = "watermark: the file marks it as one"
	overlay         region.Rule = "watermark: it is large, and slanting, or faint and turned or across the text"
	// SideStamp is the reason for a claim that a figure may take over, as the title of its axis.
	SideStamp region.Rule = "stamp: it is turned, in the side margin of a page of prose"
	// LineNumbers is the reason for a region that holds nothing else.
	LineNumbers region.Rule = "line numbers: they stand beside the text and count its lines"
)

type detector struct {
	page  *region.Page
	items []region.Item

	lineGap   float32 // the blank space between most lines, or 0
	textStart float32 // where the lines of the main direction start, on a page that has turned text

	searches int // by crossesText, on this page

	steps   []float32
	extents []extent
	stacks  [mostStacks]stack
	beside  []*region.Item
}

// New returns the detector.
func New() region.Detector { return region.Detector{Page: new(detector).find} }

func (d *detector) find(p *region.Page, items []region.Item) {
	d.page, d.items, d.searches = p, items, 0
	d.markEdges()
	d.claimOverlays()
	d.claimLineNumbers()
}

func (d *detector) claim(why region.Rule) int32 {
	return d.page.AddClaim(region.Claim{Kind: block.Margin, Why: why, Treatment: region.Aside})
}

// claimOverlays claims watermarks and stamps.
func (d *detector) claimOverlays() {
	var claims map[region.Rule]int32
	for i := range d.items {
		it := &d.items[i]
		why := d.whyOverlay(it)
		if why == "" || it.Claim != 0 {
			continue
		}
		if claims == nil {
			claims = map[region.Rule]int32{}
		}
		if claims[why] == 0 {
			claims[why] = d.claim(why)
		}
		it.Claim = claims[why]
	}
}

// whyOverlay says why a line is a watermark or a stamp, if it is one.
func (d *detector) whyOverlay(it *region.Item) region.Rule {
	p := d.page
	switch overlaid := it.Flags&glyph.Faint != 0 || isSlanting(it); {
	case it.Flags&glyph.Watermark != 0:
		return markedWatermark
	case overlaid && it.Size >= watermarkSize*p.Stats.BodySize && (it.Angle != p.Stats.Angle || d.crossesText(it)):
		return overlay
	case it.Angle == p.Stats.Angle:
		return ""
	}
	besideProse := it.Edge == region.Side && p.Stats.Angle == glyph.Right && d.lineGap > 0
	phrase := len(p.WordsOf(it)) > 1 && !it.HasCJK()
	if besideProse && phrase && !p.InFigure(it.Line.Box()) {
		return SideStamp
	}
	return ""
}

// crossesText reports whether a line of smaller text runs through a large one, as none does through a pale title.
func (d *detector) crossesText(large *region.Item) bool {
	if d.searches++; d.searches > mostSearches {
		return false
	}
	box := large.Line.Box()
	return slices.ContainsFunc(d.items, func(it region.Item) bool {
		b := it.Line.Box()
		return watermarkSize*it.Size <= large.Size && box.Contains((b.X0+b.X1)/2, (b.Y0+b.Y1)/2)
	})
}

func isSlanting(it *region.Item) bool { return it.Angle%glyph.Down != 0 }
