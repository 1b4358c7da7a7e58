package furniture

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A candidate is a region that could be a running head or foot.
type candidate struct {
	region           int
	text             string // with a tab for each wide gap and line break
	edge             region.Edge
	near, far        float32 // its distances from the edge
	left, right, top float32
	size             float32
	bold             bool
	tabular          bool
	level            bool // it is written from side to side
	crosswise        bool
	sentence         bool // it has several rows, ends with a stop, or is code
	numerals         []numeral
	repeats          int // the nearby pages that have the same text in its place
	variants         int // those that have it with other digits, as serial numbers do
}

func (c *candidate) inPlaceOf(other *candidate) bool {
	if c.edge == region.Side && c.level && !approx.Near(c.top, other.top, placeSlack*c.size) {
		return false
	}
	return c.edge == other.edge && approx.Near(c.near, other.near, placeSlack*c.size) && approx.Alike(c.size, other.size, placeSizeSlack)
}

// inPlace yields the candidates that stand in the place of one, itself included, with their pages.
func (f *Finder) inPlace(c *candidate) iter.Seq2[*sheet, *candidate] {
	return func(yield func(*sheet, *candidate) bool) {
		for _, s := range f.sheets {
			for i := range s.candidates {
				if other := &s.candidates[i]; c.inPlaceOf(other) && !yield(s, other) {
					return
				}
			}
		}
	}
}

func (f *Finder) addCandidate(s *sheet, p *region.Page, i int, edge region.Edge) {
	r := &p.Regions[i]
	c := candidate{
		region: i, text: tabbedText(p, r), edge: edge, left: r.Box.X0, right: r.Box.X1, top: r.Box.Y0, size: r.Size, bold: r.Bold(), tabular: r.Tabular, crosswise: r.Crosswise,
		level: r.Angle == glyph.Right && !r.Crosswise, sentence: r.Rows.Len() > 1 || r.Kind == block.Code,
	}
	c.sentence = c.sentence || strings.HasSuffix(c.text, ".") || strings.HasSuffix(c.text, "。")
	c.near, c.far = s.distances(edge, r.Box)
	c.readNumerals()
	for _, earlier := range slices.Backward(f.sheets) {
		if s.number-earlier.number > repeatReach {
			break
		}
		for j := range earlier.candidates {
			c.compare(&earlier.candidates[j], s.number-earlier.number, s.width > s.height && !s.slide)
		}
	}
	s.candidates = append(s.candidates, c)
}

func tabbedText(p *region.Page, r *region.Region) string {
	text := make([]byte, 0, headBytes)
	for i, piece := range p.PiecesOf(r) {
		if i > 0 {
			text = append(text, '\t')
		}
		part := p.Source.TextOf(piece.Text)
		if bytes.IndexByte(part, '\t') >= 0 { // a stage may have written one
			part = bytes.ReplaceAll(part, []byte("\t"), []byte(" "))
		}
		text = append(text, part...)
	}
	return string(text)
}

// compare counts what a candidate has in common with one so many pages before it, on both sides. A wide sheet
// may be a spread, with two numbers.
func (c *candidate) compare(other *candidate, distance int, wide bool) {
	inPlace := c.inPlaceOf(other)
	if inPlace && c.text == other.text {
		c.repeats++
		other.repeats++
	} else if inPlace && script.SameButForDigits(c.text, other.text) {
		c.variants++
		other.variants++
	}
	for i := range c.numerals {
		for j := range other.numerals {
			n, m := &c.numerals[i], &other.numerals[j]
			if ofSpread := wide && n.Value == m.Value+2*distance && c.overlaps(other); ofSpread || n.Value == m.Value+distance {
				n.steps += c.stepWeight(n, m, inPlace)
				m.steps += other.stepWeight(m, n, inPlace)
				if inPlace && distance == 1 && (n.Start == 0) != (m.Start == 0) {
					n.mirrored, m.mirrored = true, true
				}
			}
		}
	}
}

// edgeOf returns the edge at which a region could be a running head, if any.
func (s *sheet) edgeOf(p *region.Page, r *region.Region) region.Edge {
	long := r.Rows.Len() > headRows || r.Length > headBytes
	content := r.Mark != nil || r.Kind == block.Caption || r.Kind == block.Table || r.Kind == block.Figure
	switch {
	case long || content || len(s.candidates) == mostCandidates:
		return region.NoEdge
	case r.Edge == region.NoEdge && r.Flags&glyph.Pagination != 0:
		return s.edgeWithin(r.Box, markedZone)
	case r.Edge != region.NoEdge:
	case s.isBesideProse(p, r):
		return region.Side
	case s.readFolio(p, r) == p.Number:
		return s.edgeWithin(r.Box, letterheadZone)
	}
	return r.Edge
}

// isBesideProse reports whether a region stands high in the side margin of a page of prose.
func (s *sheet) isBesideProse(p *region.Page, r *region.Region) bool {
	if _, far := s.distances(region.Side, r.Box); far > sideZone*s.width || r.Box.Y1 > sideHeadZone*s.height || p.Stats.Angle != glyph.Right {
		return false
	}
	prose := false
	for i := range p.Regions[:min(len(p.Regions), mostImprints)] {
		if other := &p.Regions[i]; isProse(other) {
			if prose = true; other.Box.X0 < r.Box.X1 && r.Box.X0 < other.Box.X1 {
				return false
			}
		}
	}
	return prose
}
