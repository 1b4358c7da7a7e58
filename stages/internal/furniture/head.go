package furniture

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A plain running head has no more characters than this.
const plainLength = 80

// labelCandidates labels a page's number and its running heads, and decides what of those is kept.
func (f *Finder) labelCandidates(s *sheet, p *region.Page) {
	var heads [mostCandidates]bool
	for i := range s.candidates {
		c := &s.candidates[i]
		r := &p.Regions[c.region]
		if n := f.pageNumber(s, c); n != nil && n.bare && f.isSetAsPageNumber(s, c, n) {
			r.SetKind(kindAt(c.edge), "page number: it is the page's own, or keeps step with those around it")
		} else if heads[i] = f.isHead(s, c, r); !heads[i] {
			f.addTitle(s, p, r, f.body)
		}
	}
	before := len(p.Regions)
	for i := range s.candidates {
		if c := &s.candidates[i]; heads[i] {
			f.labelHead(s, c, p, c.region+len(p.Regions)-before) // earlier heads may have been divided
		}
	}
}

func (f *Finder) labelHead(s *sheet, c *candidate, p *region.Page, i int) {
	r, number := &p.Regions[i], f.pageNumber(s, c)
	text := c.text
	if number != nil {
		text = number.rest
	}
	parts := c.parts(number)
	if facing := f.facingNumber(s, c, number); facing != "" && slices.Contains(parts, facing) {
		parts[slices.Index(parts, facing)] = ""
	}
	values := f.values(s, c, parts)
	hash := r.Hash
	switch kind := kindAt(c.edge); {
	case len(f.sheets) < f.least || f.mayAgreeByChance(p, r):
		r.SetKind(kind, "running head: so short a document keeps it")
		r.Kept = true
	case f.running && len(f.sheets) >= leastPages && f.isPlain(s, c, r, text):
		r.SetKind(kind, "running head: it is one plain line, the same on other pages")
	case f.written[hash] && f.isFixed(s, r) && !slices.Contains(values, true):
		r.SetKind(kind, "running head: it is fixed in its place, and was written before")
	case f.written[hash] && f.isTitleSize(c) && f.isSteady(s, c):
		r.SetKind(kind, "running head: it is large, and repeats what was written before")
	default:
		r.SetKind(kind, "running head: it stands in the margin, and is written where it is new")
		// On separate sheets, such as invoices, a line may be a value that only happens to agree.
		oneDocument := number != nil || f.least < leastPages || f.isPaginated(s)
		amount := script.HasAmount(text) && c.repeats < leastPages // a version's number stays the same
		sure := f.running || f.isOfTemplate(s, c) || r.Flags&glyph.Artifact != 0 || oneDocument && !amount
		keepPieces(p, i, f.newParts(s, c, parts, values, sure))
	}
	f.written[hash] = true
	for _, part := range parts {
		f.written[region.HashOf(part)] = true
	}
}

// parts returns the text of each of a candidate's pieces, without the page's number.
func (c *candidate) parts(number *numeral) []string {
	text := c.text
	if number != nil {
		text = text[:number.Start] + strings.Repeat("\t", strings.Count(text[number.Start:number.End], "\t")) + text[number.End:]
	}
	parts := strings.Split(text, "\t")
	for i := range parts {
		parts[i] = script.TrimSeparators(parts[i])
	}
	return parts
}

// values says which parts of a line on a separate sheet are that sheet's own, though they may agree with another's.
func (f *Finder) values(s *sheet, c *candidate, parts []string) []bool {
	isValue := make([]bool, len(parts))
	// A manual's text seldom breaks off, but its heads still name sections.
	setAsHead := c.edge == region.Top && (c.size < region.SmallPrint*f.body || s.inOuterMargin(c))
	namesSection := setAsHead && f.prose && f.isPaginated(s)
	if !f.running && !namesSection && !f.isOfTemplate(s, c) && f.pageNumber(s, c) == nil {
		for i, part := range parts {
			isValue[i] = f.varies(s, c, part)
		}
	}
	return isValue
}

// isOfTemplate reports whether a candidate is small print that several slides share.
func (f *Finder) isOfTemplate(s *sheet, c *candidate) bool {
	return s.slide && c.size < smallType*f.body && c.repeats+1 >= leastPages && !script.HasAmount(c.text)
}

// varies reports whether nearby sheets have something else in the place of a part of a line, and not just because
// left and right pages have different heads.
func (f *Finder) varies(own *sheet, c *candidate, part string) bool {
	var facingHas, facingLacks bool
	for s, other := range f.inPlace(c) {
		titlePage, cutShort := s.number == 1 && c.repeats > 1, other.text != c.text && c.hasLine(other.text)
		if elsewhere := !c.overlaps(other) || !own.isNear(s); elsewhere || titlePage || cutShort {
			continue
		}
		has := strings.Contains(other.text, part)
		if (s.number-own.number)%2 != 0 {
			facingHas, facingLacks = facingHas || has, facingLacks || !has
		} else if !has {
			return true
		}
	}
	return facingHas && facingLacks
}

// newParts says which parts of a head repeat no heading and, if it surely is a head, none that was written before.
func (f *Finder) newParts(s *sheet, c *candidate, parts []string, values []bool, sure bool) []bool {
	isNew, phrase := make([]bool, len(parts)), ""
	if c.sentence && !c.tabular { // its lines mean nothing apart
		phrase = strings.Join(parts, " ")
	}
	for i, part := range slices.Backward(parts) {
		labelsValue := i+1 < len(parts) && isNew[i+1] && script.Labels(part, parts[i+1])
		repeated := !values[i] && f.written[region.HashOf(part)] && (sure || f.isCommon(c, part))
		known := repeated || f.isTitle(s, part) || sure && !values[i] && f.quotesOpening(c, cmp.Or(phrase, part))
		isNew[i] = part != "" && (!known || labelsValue)
	}
	return isNew
}

// isCommon reports whether many pages of prose have a part of a head in its place.
func (f *Finder) isCommon(c *candidate, part string) bool {
	pages := 0
	for _, other := range f.inPlace(c) {
		if other.hasLine(part) {
			pages++
		}
	}
	return f.prose && pages > leastPages && !script.HasAmount(part)
}

// keepPieces says of each piece of region i whether it is kept.
func keepPieces(p *region.Page, i int, kept []bool) {
	divide(p, i, kept, func(r *region.Region, kept bool) { r.Kept = kept })
}

// divide replaces region i by one for each run of its pieces that have the same flag, and calls label on those.
func divide[F comparable](p *region.Page, i int, flags []F, label func(*region.Region, F)) {
	if !slices.ContainsFunc(flags, func(flag F) bool { return flag != flags[0] }) {
		label(&p.Regions[i], flags[0])
		return
	}
	var parts []region.Region
	for from, to := 0, 0; from < len(flags); from = to {
		for to < len(flags) && flags[to] == flags[from] {
			to++
		}
		parts = append(parts, p.Slice(&p.Regions[i], from, to))
		label(&parts[len(parts)-1], flags[from])
	}
	shareFields(p, p.Regions[i].Fields, parts)
	p.Regions = slices.Replace(p.Regions, i, i+1, parts...)
}

// shareFields gives each field of a divided region to the first part that has the start of its value.
func shareFields(p *region.Page, fields []block.Field, parts []region.Region) {
	for i := range parts {
		parts[i].Fields = nil
	}
	for _, field := range fields {
		opening, _, _ := strings.Cut(field.Value, "\n")
		if at := slices.IndexFunc(parts, func(part region.Region) bool { return strings.Contains(p.Text(&part), opening) }); at >= 0 {
			parts[at].Fields = append(parts[at].Fields, field)
		}
	}
}

// isSetAsPageNumber tells a large page number from that of a chapter or a question.
func (f *Finder) isSetAsPageNumber(s *sheet, c *candidate, n *numeral) bool {
	outermost := c.edge != region.Top || n.steps >= sameLineWeight && s.inOuterMargin(c)
	return c.size < region.HeadingSize*f.body || n.steps > 0 && outermost
}

// isPlain reports whether a head is one short line that other pages have too, given its text without the page's
// number. One with other numbers, such as an account's or a case's, is worth writing once.
func (f *Finder) isPlain(s *sheet, c *candidate, r *region.Region, text string) bool {
	short := r.Rows.Len() == 1 && utf8.RuneCountInString(text) <= plainLength
	if !short || c.size >= region.HeadingSize*f.body || strings.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	stacked := slices.ContainsFunc(s.candidates, func(other candidate) bool {
		otherRow := other.near >= c.far || other.far <= c.near
		return other.edge == c.edge && other.repeats > 0 && otherRow
	})
	return !stacked && (c.repeats > 0 || f.sharesRest(s, c, text))
}

// sharesRest reports whether another page has a head in a candidate's place that is the given text and a number.
func (f *Finder) sharesRest(own *sheet, c *candidate, text string) bool {
	for s, other := range f.inPlace(c) {
		if s != own && slices.ContainsFunc(other.numerals, func(n numeral) bool { return n.rest == text }) {
			return true
		}
	}
	return false
}
