package furniture

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Repeats are looked for on this many pages on each side.
	repeatReach = 6
	// Text in one place is within this many ems, and of sizes within this share.
	placeSlack, placeSizeSlack = 0.6, 0.12
	// A running head has no more rows and bytes than this.
	headRows, headBytes = 3, 300
	// No more candidates of a page than this are considered, which bounds the work.
	mostCandidates = 24
	// A paragraph that the page cuts ends past this share of the page.
	fullPage = 0.7
	// A paragraph of so many bytes is prose.
	proseBytes = 180
	// What the file marks as a running head is one within this share of the page's height from its edge.
	markedZone = 0.2
)

// A sheet is what is remembered of a page.
type sheet struct {
	number        int
	width, height float32
	// body holds the distance from each edge to the nearest text that cannot be a running head.
	body             [region.Side + 1]float32
	hasBody          bool
	prose            bool // it has a paragraph of several rows
	slide, captioned bool
	endsOpen         bool // it has no prose, and its last words end no sentence
	runsOn           bool // a paragraph runs on from it, or into it
	candidates       []candidate
	titles           titles
	imprints         imprints
}

// A candidate is a region that could be a running head or foot.
type candidate struct {
	region      int
	text        string // with a tab for each wide gap and line break
	edge        region.Edge
	near, far   float32 // its distances from the edge
	left, right float32
	size        float32
	bold        bool
	tabular     bool
	crosswise   bool
	sentence    bool // it has several rows, ends with a stop, or is code
	numerals    []numeral
	repeats     int // the nearby pages that have the same text in its place
	variants    int // those that have it with other digits, as serial numbers do
}

func (c *candidate) inPlaceOf(other *candidate) bool {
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

// distances returns how far the near and far sides of a box are from an edge of the page.
func (s *sheet) distances(edge region.Edge, b block.Box) (near, far float32) {
	switch edge {
	case region.Top:
		return b.Y0, b.Y1
	case region.Bottom:
		return s.height - b.Y1, s.height - b.Y0
	}
	near = min(b.X0, s.width-b.X1)
	return near, near + b.Width()
}

// edgeWithin returns the top or bottom edge if a box lies within a share of the page's height from it.
func (s *sheet) edgeWithin(b block.Box, share float32) region.Edge {
	switch {
	case b.Y1 <= share*s.height:
		return region.Top
	case b.Y0 >= (1-share)*s.height:
		return region.Bottom
	}
	return region.NoEdge
}

// Survey takes the evidence of the next page.
func (f *Finder) Survey(p *region.Page, body float32) {
	if f.written == nil {
		f.written, f.headings = map[uint64]bool{}, map[uint64]bool{}
	}
	s := f.newSheet(p)
	bounds := block.Box{X0: p.Width, Y0: p.Height}
	var last *region.Region // of the body's text
	for i := range p.Regions {
		r := &p.Regions[i]
		if r.Kind == block.Margin {
			continue
		}
		s.imprints.add(r)
		if s.isFinePrint(r) {
			s.addLines(p, r)
		}
		if s.mayShareRow(p, r) {
			for j := range sharingLines {
				s.imprints.add(new(p.Slice(r, j, j+1)))
			}
		}
		s.prose = s.prose || isWrapped(r) && r.Length > proseBytes
		s.captioned = s.captioned || r.Kind == block.Caption
		if edge := s.edgeOf(p, r); edge != region.NoEdge {
			f.addCandidate(s, p, i, edge)
			continue
		}
		if bounds, s.hasBody = bounds.Union(r.Box), true; isBodyText(p, r) {
			last = r
		}
		f.addTitle(s, p, r, body)
	}
	for edge := region.Top; edge <= region.Side; edge++ {
		s.body[edge], _ = s.distances(edge, bounds)
	}
	s.hasBody = s.hasBody || len(s.candidates) > 1 // on a nearly empty page, all the text is near an edge
	if s.prose {
		s.runsOn = last != nil && isCutByPage(p, last)
	} else { // it has too little text to show a full page
		s.endsOpen = endsInMidSentence(p)
		s.runsOn = len(f.sheets) > 0 && f.sheets[len(f.sheets)-1].endsOpen && s.opensInMidSentence(p)
	}
	f.sheets = append(f.sheets, s)
}

func (f *Finder) newSheet(p *region.Page) *sheet {
	var s *sheet
	if len(f.sheets) > 2*Reach {
		s = f.sheets[0]
		f.sheets = slices.Delete(f.sheets, 0, 1)
	} else {
		s = new(sheet)
	}
	*s = sheet{
		number: p.Number, width: p.Width, height: p.Height, slide: p.IsSlide(),
		candidates: s.candidates[:0], titles: titles{s.titles.texts[:0], s.titles.keys[:0]}, imprints: imprints{all: s.imprints.all[:0]},
	}
	return s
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
	case r.Edge == region.NoEdge && r.Length <= longestLabel:
		if edge := s.edgeWithin(r.Box, letterheadZone); edge != region.NoEdge && namesPage(p, r) {
			return edge
		}
	}
	return r.Edge
}

// isBodyText reports whether a region is no note, caption or the like, which may follow a paragraph that the page cuts.
func isBodyText(p *region.Page, r *region.Region) bool {
	return r.Kind != block.Caption && r.Size > region.SmallPrint*p.Stats.BodySize
}

func isWrapped(r *region.Region) bool { return r.IsRunningText() && r.Rows.Len() > 1 }

// endsInMidSentence reports whether the last words of a page have no stop.
func endsInMidSentence(p *region.Page) bool {
	for i := range slices.Backward(p.Regions) {
		if last := p.LastRow(&p.Regions[i]); script.HasLetterAtEitherEnd(p.TextOf(p.Last(last))) {
			return !last.Stops()
		}
	}
	return false
}

// opensInMidSentence reports whether the first text of a page's own is the end of a sentence, in small letters.
func (s *sheet) opensInMidSentence(p *region.Page) bool {
	for i := range p.Regions {
		repeated := slices.ContainsFunc(s.candidates, func(c candidate) bool { return c.region == i && c.repeats > 0 })
		if r := &p.Regions[i]; !repeated {
			rest := r.Kind == block.Paragraph && p.FirstRow(r).Initial == script.Lowercase
			return rest && p.LastRune(p.LastRow(r)) == '.'
		}
	}
	return false
}

// isCutByPage reports whether the last region of a page's body is a paragraph that fills the page and breaks off.
func isCutByPage(p *region.Page, r *region.Region) bool {
	page, box := lines.FrameBox(r.Angle, block.Box{X1: p.Width, Y1: p.Height}), lines.FrameBox(r.Angle, r.Box)
	low := box.Y1-page.Y0 >= fullPage*page.Height()
	return low && isWrapped(r) && paragraph.BreaksOff(region.Ref{Page: p, Region: r})
}

func (f *Finder) addCandidate(s *sheet, p *region.Page, i int, edge region.Edge) {
	r := &p.Regions[i]
	c := candidate{
		region: i, text: tabbedText(p, r), edge: edge, left: r.Box.X0, right: r.Box.X1, size: r.Size, bold: r.Bold(), tabular: r.Tabular, crosswise: r.Crosswise,
		sentence: r.Rows.Len() > 1 || r.Kind == block.Code,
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
	var text strings.Builder
	text.Grow(r.Length + 1)
	for i, piece := range p.PiecesOf(r) {
		if i > 0 {
			text.WriteByte('\t')
		}
		text.Write(bytes.ReplaceAll(p.Source.TextOf(piece.Text), []byte("\t"), []byte(" "))) // a stage may have written one
	}
	return text.String()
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
			}
		}
	}
}
