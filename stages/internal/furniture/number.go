package furniture

import (
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A page's number may be so much ahead of its place in the file, whose cover may be missing.
	coverPages = 2
	// Outside running text, a greater number at the foot or the very top is a page's only below this.
	leastSerial = 1000
	// A step counts this many times where the rest of the line is the same, as in "Report, page 3".
	sameLineWeight = 3
	// A number among words needs steps of so much weight.
	leastSteps = 2
	// Steps of this weight leave no doubt.
	ampleSteps = 3 * sameLineWeight
	// A number beside no more bytes than this may be what they name, as in "Question 3".
	longestLabel = 16
	// The margins on the two sides of a centred number differ by no more than this share of the page's width.
	centreSlack = 0.08
)

// A numeral is a number in a candidate that may be its page's.
type numeral struct {
	script.Numeral
	rest     string // of the line
	bare     bool   // there is no rest to speak of
	steps    int    // weighs the nearby pages whose numbers keep step with it
	mirrored bool   // it is at the other end of the line on a facing page, as in a book
}

func (c *candidate) readNumerals() {
	var buffer [8]script.Numeral
	for _, n := range script.Numerals(buffer[:0], c.text) {
		if n.Setting == script.Within {
			continue
		}
		rest := strings.TrimSpace(c.text[:n.Start] + c.text[n.End:])
		c.numerals = append(c.numerals, numeral{Numeral: n, rest: rest, bare: script.IsBlank(rest)})
	}
}

// stepWeight says how much it speaks for a candidate's numeral that another page's keeps step with it.
func (c *candidate) stepWeight(n, other *numeral, inPlace bool) int {
	switch {
	case inPlace && n.rest == other.rest:
		return sameLineWeight
	case inPlace && !c.sentence:
		return 1
	case n.bare || c.tabular && other.bare: // the first page of a chapter often has its number at the foot
		return 1
	}
	return 0
}

// pageNumber returns the numeral of a candidate that is its page's number, or nil.
func (f *Finder) pageNumber(s *sheet, c *candidate) *numeral {
	var best *numeral
	for i := range c.numerals {
		if n := &c.numerals[i]; f.numbersPage(s, c, n) && (best == nil || n.steps > best.steps) {
			best = n
		}
	}
	return best
}

// facingNumber returns the text of the other page's number in the head of a spread, or nothing.
func (f *Finder) facingNumber(s *sheet, c *candidate, own *numeral) string {
	for i := 0; i < len(c.numerals) && own != nil; i++ {
		if n := &c.numerals[i]; max(n.Value-own.Value, own.Value-n.Value) == 1 && f.numbersPage(s, c, n) {
			return c.text[n.Start:n.End]
		}
	}
	return ""
}

// numbersPage reports whether a numeral is its page's number. That it counts up is not enough: so do the numbers
// of invoices and questions.
func (f *Finder) numbersPage(s *sheet, c *candidate, n *numeral) bool {
	switch {
	case n.Setting == script.Named: // each letter of a run counts its own pages
		return n.bare || n.steps > 0 || n.Value <= s.number
	case n.Chaptered && c.edge == region.Top && !f.prose: // more likely a ticket, as in "B-12"
		return false
	case n.bare && (n.Value == s.number || s.isCentredUnderText(c) && n.Value < leastSerial):
		return true
	case n.Setting == script.AtEnd:
		return f.numbersLine(s, c, n)
	}
	return n.steps > 0 && (f.running || f.numbersSheet(s, c, n))
}

// isCentredUnderText reports whether a candidate stands where nothing but a page's number does, even on a page that
// was taken from a longer document.
func (s *sheet) isCentredUnderText(c *candidate) bool {
	centred := approx.Near(c.left+c.right, s.width, centreSlack*s.width)
	return c.edge == region.Bottom && centred && (s.prose || s.captioned) && c.near < finePrintZone*s.height && s.isClear(c)
}

// numbersLine reports whether a numeral that only a word space parts from its line is the page's number.
func (f *Finder) numbersLine(s *sheet, c *candidate, n *numeral) bool {
	if f.running { // a journal may count the pages of each article, as in "035406-2"
		return n.steps >= leastSteps && n.hasLongRest() || n.steps >= ampleSteps && strings.HasSuffix(n.rest, "-")
	}
	placed := c.edge == region.Bottom && n.steps >= sameLineWeight || s.inOuterMargin(c) && n.steps >= ampleSteps
	return placed && n.hasLongRest() && s.number <= n.Value && n.Value <= s.number+coverPages
}

// numbersSheet reports whether a numeral that counts up outside running text is more like a page's than a ticket's.
func (f *Finder) numbersSheet(s *sheet, c *candidate, n *numeral) bool {
	if n.Value <= s.number+coverPages {
		labelled := !n.bare && !n.hasLongRest() && n.Value >= s.number // as in "Week 3"; a book has front matter
		return !labelled || f.prose || c.edge == region.Bottom
	}
	placed := c.edge == region.Bottom || n.mirrored || n.bare && s.inOuterMargin(c)
	excerpt := f.prose || f.captioned || n.hasLongRest()
	return placed && excerpt && n.Value < leastSerial
}

// hasLongRest reports whether the last part of the rest of a numeral's line is too long to be what it counts.
func (n *numeral) hasLongRest() bool {
	return len(n.rest[strings.LastIndexByte(n.rest, '\t')+1:]) > longestLabel
}

// isEvident reports whether a page's number proves the candidate that it stands in to be a running head.
func (n *numeral) isEvident(c *candidate) bool { return n.steps >= leastSteps || c.tabular || n.bare }

// readFolio returns the value of a region's text if that is only a page's number, such as "Page 2" or "2/6", or else 0.
func (s *sheet) readFolio(p *region.Page, r *region.Region) int {
	pieces := p.PiecesOf(r) // none, in a table whose cells a stage has emptied
	if r.Length > longestLabel || len(pieces) == 0 || !unicode.IsDigit(script.Last(p.Source.TextOf(pieces[len(pieces)-1].Text))) {
		return 0
	}
	var buffer [8]script.Numeral
	text := p.Text(r)
	for _, n := range script.Numerals(buffer[:0], text) {
		// Further in, "1/2" is more likely a date or a fraction.
		atEdge := s.edgeWithin(r.Box, finePrintZone) != region.NoEdge || r.Kind == block.Table
		if ofTotal := atEdge && r.Pieces.Len() == 1 && strings.ContainsAny(text, "/ "); n.End-n.Start == len(text) && (n.Setting == script.Named || ofTotal) {
			return n.Value
		}
	}
	return 0
}
