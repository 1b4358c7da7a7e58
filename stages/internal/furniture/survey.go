package furniture

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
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
	// A level head in the side margin is within these shares of the page from its side and its top.
	sideZone, sideHeadZone = 0.2, 0.25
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
	namesItself      bool // it is the second page, and says so
	candidates       []candidate
	titles           titles
	imprints         imprints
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
	s.imprints.all = slices.Grow(s.imprints.all, min(len(p.Regions), mostImprints))
	bounds := block.Box{X0: p.Width, Y0: p.Height}
	var last *region.Region // of the body's text
	for i := range p.Regions {
		r := &p.Regions[i]
		if r.Kind == block.Margin {
			continue
		}
		s.imprints.add(r)
		if s.isFinePrint(r) || s.isTitleBlock(r) {
			s.addLines(p, r)
		}
		if s.mayShareRow(p, r) {
			for j := range sharingLines {
				s.imprints.add(new(p.Slice(r, j, j+1)))
			}
		}
		s.prose = s.prose || isProse(r)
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
	s.namesItself = p.Number == 2 && namesPage(p)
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

// isBodyText reports whether a region is no note, caption or the like, which may follow a paragraph that the page cuts.
func isBodyText(p *region.Page, r *region.Region) bool {
	return r.Kind != block.Caption && r.Size > region.SmallPrint*p.Stats.BodySize
}

func isProse(r *region.Region) bool { return isWrapped(r) && r.Length > proseBytes }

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
