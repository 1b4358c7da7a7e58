package heading

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// So many bytes of a text show whether it is prose.
	proseOpening = 100
	// A section's text is looked for under no more than so many lesser headings and labels.
	deepestStack = 4
	// Failing that, it is looked for among so many regions before and after the heading.
	nearbyRegions = 40
)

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
		if !p.isAside(&p.Regions[j], &p.Regions[i]) {
			return j
		}
	}
	return -1
}

// isAside reports whether a region is no part of the text that follows another.
func (p *page) isAside(r, before *region.Region) bool {
	foot := r.Edge == region.Bottom && before.Edge != r.Edge && isShort(r)
	foot = foot && (r.Rows.Len() == 1 || r.Size < smaller*p.body.size)
	margin := foot || r.Edge == region.Side
	return margin || r.Kind.Furniture() || r.Kind == block.Footnote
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
		plain := !r.Bold() && !p.isLarge(r)
		if opens == prose && plain || !p.looksLikeHeading(next) {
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

// textNear returns the prose that starts just under region i, or beside it as beside a side head, wherever the order of
// reading has put that; or nil.
func (p *page) textNear(i int) *region.Region {
	own := &p.Regions[i]
	head := p.InFrame(own.Angle, own.Box)
	for j := max(i-nearbyRegions, 0); j < min(i+nearbyRegions, len(p.Regions)); j++ {
		r := &p.Regions[j]
		if r.Rows.Len() == 1 || r.Angle != own.Angle || r.Size > own.Size {
			continue
		}
		text := p.InFrame(r.Angle, r.Box)
		under := approx.Near(text.X0, head.X0, own.Size) && approx.Near(text.Y0, head.Y1+own.Size/3, 2*own.Size/3)
		beside := approx.Near(text.Y0, head.Y0, own.Size/2) && text.X0 > head.X1 && text.X0-head.X0 < text.Width()
		if (under || beside) && !r.Bold() && p.contentOf(r) == prose {
			return r
		}
	}
	return nil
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
	illWorded := r.Kind == block.ListItem || t.Is(script.Sentence|script.Fragment|script.Wordless)
	if illWorded && t.Number.Depth == 0 || p.isLineOfProse(r) {
		return false
	}
	centredNumber := t.Number.Depth > 0 && s.traits.Has(region.Centred)
	return p.contrast(r, &s, &p.body) >= visible || t.Number.Depth > 1 || centredNumber
}

// isLineOfProse reports whether a region is a full row of many light words, which only differs a little from the rest
// of its paragraph.
func (p *page) isLineOfProse(r *region.Region) bool {
	const fewestWords = 12
	light := !r.Bold() && r.Size < muchLarger*p.body.size && r.Look.Traits&^region.FullWidth == 0
	wordy := r.Look.Title.Words >= fewestWords && r.Look.Title.Number.Depth == 0
	return light && wordy && p.Reach(p.LastRow(r)) >= region.LongRow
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
	cutOff := r.Rows.Len() > 1 && !r.Tabular && p.Reach(last) >= region.LongRow
	if whole := r.Rows.Len() > mostSmallRows || last.Ending != script.AtWord; (whole || cutOff) && p.opensAsProse(r) {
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
