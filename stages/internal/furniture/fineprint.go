package furniture

import (
	"strconv"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// Fine print has no more lines than this, within this share of the page's height from its edge. It is known line by
// line, since layout may join a fixed line to a page's number or its own text.
const finePrintLines, finePrintZone = 5, 0.12

// A line of no more bytes than this may be the label of the next.
const longestFieldLabel = 32

func (s *sheet) isFinePrint(r *region.Region) bool {
	return r.Kind == block.Paragraph && r.Pieces.Len() <= finePrintLines && s.edgeWithin(r.Box, finePrintZone) != region.NoEdge
}

// lineOf returns line i of a region. Its hash leaves out the page's number, if that opens or closes it.
func lineOf(p *region.Page, r *region.Region, i int) region.Region {
	line := p.Slice(r, i, i+1)
	if text := p.Source.TextOf(p.PiecesOf(r)[i].Text); script.IsASCIIDigit(script.First(text)) || script.IsASCIIDigit(script.Last(text)) {
		number := strconv.Itoa(p.Number)
		line.Hash = region.HashOf(script.TrimSeparators(strings.TrimSuffix(strings.TrimPrefix(string(text), number+" "), " "+number)))
	}
	return line
}

// addLines adds an imprint for each line of a region.
func (s *sheet) addLines(p *region.Page, r *region.Region) {
	for i := range r.Pieces.Len() {
		if line := lineOf(p, r, i); line.Hash != r.Hash {
			s.imprints.add(&line)
		}
	}
}

// labelFinePrint parts the fixed lines and the page's number from region i, if it is fine print.
func (f *Finder) labelFinePrint(s *sheet, p *region.Page, i int) {
	r := p.Regions[i]
	if r.Pieces.Len() < sharingLines || !s.isFinePrint(&r) {
		return
	}
	type verdict struct{ fixed, kept bool }
	verdicts := make([]verdict, r.Pieces.Len())
	for j := range verdicts {
		switch line := lineOf(p, &r, j); {
		case s.readFolio(p, &line) == p.Number:
			verdicts[j].fixed = true
		case line.Length > longestFieldLabel && f.isFixed(s, &line) && !f.isCopy(s, p):
			verdicts[j] = verdict{fixed: true, kept: !f.isRepeat(line.Hash)}
		}
	}
	divide(p, i, verdicts, func(part *region.Region, v verdict) {
		if v.fixed {
			part.SetKind(kindAt(s.edgeWithin(r.Box, finePrintZone)), "fine print: its lines are fixed at the edge of many pages")
			part.Kept = v.kept
		}
	})
}
