package heading

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// The glyphs and graphics of a page are searched for only so many of its regions, which bounds the work.
	mostSearches = 64
	// An underline lies no further below the baseline than this, and ends this close to the ends of its text.
	underlineDrop, underlineSlack = 0.4, 0.7
	// A band is no more than this much higher than its text.
	bandPadding = 2.2
	// Centred text is at least this far from the margins, and the two distances differ by no more than centreSlack.
	leastInset, centreSlack = 1, 0.8
	// Small capitals are between these shares of the size of their initials.
	leastSmallCapitals, mostSmallCapitals = 0.65, 0.9
)

// Describe gives a page's regions their Look. Layout calls it while the page still has its glyphs and graphics.
func Describe(p *region.Page) {
	searches, font, face := 0, int32(-1), uint32(0)
	for n := len(p.Regions); n > 0; n-- { // backwards, so that the next region has its look
		r := &p.Regions[n-1]
		row := &p.Rows[(r.Rows.From+r.Rows.To-1)/2]
		if row.Opaque || r.Kind == block.Code && r.Rows.Len() > 1 {
			continue
		}
		line := widestItem(p, row).Line
		if line.Font != font {
			font, face = line.Font, faceOf(p, line.Font)
		}
		r.Look.Face, r.Look.Colour = face, line.Colour
		if r.Look.Shaped = isShaped(p, r); !r.Look.Shaped {
			continue
		}
		r.Look.Traits = alignment(p, r)
		if script.IsInCapitals(p.Opening(r, r.Length)) {
			r.Look.Traits |= region.Capitals
		}
		if searches++; searches > mostSearches {
			continue
		}
		r.Look.Traits |= decoration(p, r)
		if next := &p.Regions[min(n, len(p.Regions)-1)]; r.Look.Traits.Has(region.Capitals) || differsOnlyInLook(r, next) {
			readRuns(p, r, row)
		}
	}
}

// isShaped reports whether a region is short enough to be a heading and, if its type is light and no larger than
// its page's, starts and ends as one does. Most of a page is not, and costs nothing more.
func isShaped(p *region.Page, r *region.Region) bool {
	if !isShort(r) || r.Entry || p.IsClosed(r) {
		return false
	}
	if r.Bold() || r.Size >= slightlyLarger*p.Stats.BodySize || r.Kind == block.Heading {
		return true
	}
	first := p.FirstRow(r)
	tabbed := r.Tabular && !first.Marked() && !p.StartsWithDigit(first)
	small := first.Initial == script.Lowercase && !first.Marked()
	return !tabbed && !small && isTerse(p, r)
}

func widestItem(p *region.Page, row *region.Row) *region.Item {
	items := p.ItemsOf(row)
	widest := &items[0]
	for i := 1; i < len(items); i++ {
		if items[i].Width() > widest.Width() {
			widest = &items[i]
		}
	}
	return widest
}

// faceOf hashes the name of one of the page's fonts, since a document may hold a font many times over.
func faceOf(p *region.Page, font int32) uint32 {
	const prime = 16777619
	in := p.Source.Filtered
	if in == nil || font < 0 || int(font) >= len(in.Fonts) || in.Fonts[font] == nil {
		return 0
	}
	var hash uint32
	for _, c := range []byte(in.Fonts[font].Name) {
		hash = hash*prime + uint32(c)
	}
	return hash
}

// alignment says whether a region is centred: in its column or, if it fills that, on the page.
func alignment(p *region.Page, r *region.Region) region.Traits {
	column, traits := p.ColumnOf(p.FirstRow(r)), region.FullWidth
	for _, row := range p.RowsOf(r) {
		before, after := (row.Start-column.Left)/r.Size, (column.Right-row.End)/r.Size
		middleOfPage := approx.Near(r.Box.X0+r.Box.X1, p.Width, centreSlack*r.Size)
		switch {
		case max(before, after) < leastInset:
		case before >= leastInset && (approx.Near(before, after, centreSlack) || middleOfPage):
			traits = region.Centred
		default:
			return 0
		}
	}
	return traits
}

// decoration finds a line under a region, or a band behind it.
func decoration(p *region.Page, r *region.Region) (traits region.Traits) {
	if len(p.Source.Rules)+len(p.Source.Fills)+len(p.Source.Drawings) == 0 {
		return 0
	}
	last, em := p.LastRow(r), r.Size
	underlines := func(rule block.Box) bool {
		rule = p.InFrame(r.Angle, rule)
		if drop := rule.Y0 - last.Baseline; drop < -region.FlushSlack*em || drop > underlineDrop*em {
			return false
		}
		from := approx.Near(rule.X0, last.Start, underlineSlack*em) || last.Marked() && approx.Near(rule.X0, last.Marker.Body, underlineSlack*em)
		return from && approx.Near(rule.X1, last.End, underlineSlack*em)
	}
	text := block.Box{X0: r.Box.X0 + em/2, Y0: r.Box.Y0 + em/4, X1: r.Box.X1 - em/2, Y1: r.Box.Y1 - em/4}
	backs := func(band block.Box) bool {
		return band.Contains(text.X0, text.Y0) && band.Contains(text.X1, text.Y1) && band.Height() <= r.Box.Height()+bandPadding*em
	}
	if slices.ContainsFunc(p.Source.Rules, underlines) {
		traits |= region.Underlined
	}
	if slices.ContainsFunc(p.Source.Fills, backs) || slices.ContainsFunc(p.Source.Drawings, backs) {
		traits |= region.Banded
	}
	return traits
}

// differsOnlyInLook reports whether a region's font or colour may be all that sets it apart from the next.
func differsOnlyInLook(r, next *region.Region) bool {
	plain := !r.Bold() && r.Size < region.HeadingSize*next.Size
	return plain && (r.Look.Face != next.Look.Face || r.Look.Colour != next.Look.Colour)
}

// readRuns finds small capitals in a row, and takes back a font or a colour that only part of it has.
func readRuns(p *region.Page, r *region.Region, row *region.Row) {
	main := widestItem(p, row).Line
	var total, inFace, inColour, largest float32
	smallest := row.Size
	for run, width := range p.RunsOf(row) {
		if !approx.Near(run.Baseline, row.Baseline, region.FlushSlack*row.Size) {
			continue
		}
		total, largest, smallest = total+width, max(largest, run.Size), min(smallest, run.Size)
		if run.Font == main.Font || run.Classes&glyph.Wide != main.Classes&glyph.Wide {
			inFace += width
		}
		if run.Colour == main.Colour {
			inColour += width
		}
	}
	const mostOf = 0.75
	if inFace < mostOf*total {
		r.Look.Face = 0
	}
	if inColour < mostOf*total {
		r.Look.Colour = 0
	}
	if share := smallest / largest; r.Look.Traits.Has(region.Capitals) && leastSmallCapitals <= share && share <= mostSmallCapitals {
		r.Look.Initials = largest
	}
}
