package formula

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// The rows of one formula have at most rowGap between their ink. A formula has at least displaySpace
	// between its ink and that of the text, where lines of text have less.
	rowGap       = 1.25
	displaySpace = 0.75
	// The middle of a centred formula is within this of its column's.
	centring = 1.0
	// A formula that has words in it is indented by this much, unless it has a number.
	wordyIndent = 2.2
	// A formula has at most this many bands.
	mostBands = 40
)

// A column is the bands of a stretch of one column, and its margins.
type column struct {
	bands       []band
	left, right float32
}

// claimDisplays claims the displayed formulas among the lines of a column.
func (d *detector) claimDisplays(p *region.Page, items []region.Item) {
	hasMath := func(it region.Item) bool { m, ok := d.measures[it.Line.Text.From]; return ok && m.prose <= mostWords }
	if len(d.measures) == 0 || items[0].Angle != glyph.Right || !slices.ContainsFunc(items, hasMath) {
		return
	}
	c := column{bands: d.bandsOf(items), left: items[0].Start, right: items[0].End}
	for i := range items {
		c.left, c.right = min(c.left, items[i].Start), max(c.right, items[i].End)
	}
	for from := 0; from < len(c.bands); from++ {
		if !d.mayOpen(&c, from) {
			continue
		}
		to := from + 1
		for to < len(c.bands) && to-from < mostBands && d.carriesOn(&c, to) {
			to++
		}
		if why := c.setApart(from, to); why != "" {
			d.claimEach(p, c.bands[from:to], why)
		}
		from = to - 1
	}
}

// mayOpen reports whether a band may be the first of a formula: it is neither a line of a paragraph nor a list's item.
func (d *detector) mayOpen(c *column, i int) bool {
	b := &c.bands[i]
	switch {
	case !b.mayBeFormula() || d.opensItem(b.items[0]):
		return false
	case b.number != nil:
		return true
	case b.words > 0 && b.box.X0-c.textStart(i) < wordyIndent*b.size:
		return false
	}
	return i == 0 || b.isDisplayStyle() || !c.wraps(i)
}

// opensItem reports whether a line starts with a bullet or a list's number.
func (d *detector) opensItem(it *region.Item) bool {
	word := d.page.TextOf(d.page.WordsOf(it.Line)[0].Text)
	if first := script.First(word); script.IsBullet(first) {
		return !mathtree.IsSign(first) && first != '-'
	}
	return script.MarkerOf(word) != script.NoMarker && script.Last(word) == '.'
}

// textStart returns where the nearest line of prose starts, which may be indented as a whole.
func (c *column) textStart(i int) float32 {
	for distance := 1; distance < mostBands; distance++ {
		for _, j := range [...]int{i - distance, i + distance} {
			if 0 <= j && j < len(c.bands) && c.bands[j].words > proseWords && !c.bands[j].mayBeFormula() {
				return c.bands[j].box.X0
			}
		}
	}
	return c.left
}

// wraps reports whether a band stands where the next line of the text before it would.
func (c *column) wraps(i int) bool {
	before, b := &c.bands[i-1], &c.bands[i]
	inLine := b.box.X0 < before.box.X0+region.IndentSlack*b.size && b.box.X0-c.left < region.DeepestIndent*b.size
	return before.words > 0 && inLine && b.box.Y0-before.box.Y1 < displaySpace*b.size
}

// carriesOn reports whether a band is a further row of the formula before it.
func (d *detector) carriesOn(c *column, i int) bool {
	before, b := &c.bands[i-1], &c.bands[i]
	if b.box.Y0-before.box.Y1 > rowGap*max(b.size, before.size) {
		return false
	}
	if len(b.items) == 0 || d.mayOpen(c, i) {
		return true
	}
	indent := float32(wordyIndent)
	if mathtree.IsSign(script.First(d.page.TextOf(b.items[0].Line.Text))) {
		indent = region.IndentSlack
	}
	return b.mayBeFormula() && b.box.X0-c.textStart(i) > indent*b.size
}

func (c *column) isCentred(box block.Box, em float32) bool {
	return box.X0-c.left > em && approx.Near(box.X0+box.X1, c.left+c.right, 2*centring*em)
}

// isIndentedFrom reports whether a band is prose, and starts further from a box than a first line's indent.
func (c *column) isIndentedFrom(i int, box block.Box) bool {
	return i >= 0 && c.bands[i].words >= proseWords && box.X0-c.bands[i].box.X0 > wordyIndent*c.bands[i].size
}

// setApart says what sets some bands apart from the text, or returns "".
func (c *column) setApart(from, to int) region.Rule {
	box, em, numbered := c.bands[from].box, c.bands[from].size, false
	for i := from; i < to; i++ {
		b := &c.bands[i]
		if numbered = numbered || b.number != nil; len(b.items) > 0 {
			box = box.Union(b.box)
		}
	}
	spaceAbove := from == 0 || box.Y0-c.bands[from-1].box.Y1 >= displaySpace*em || c.bands[from-1].box.X1 < box.X0
	spaceBelow := to == len(c.bands) || c.bands[to].box.Y0-box.Y1 >= displaySpace*em
	switch {
	case numbered:
		return "formula: it is mathematics with a number at the margin"
	case c.isCentred(box, em):
		return "formula: it is mathematics in the middle of its column"
	case c.bands[from].isDisplayStyle():
		return "formula: it is mathematics too tall for a line of text"
	case spaceAbove && spaceBelow:
		return "formula: it is mathematics with space above and below"
	case c.isIndentedFrom(from-1, box) && (to == len(c.bands) || c.isIndentedFrom(to, box)):
		return "formula: it is mathematics that is indented between lines of prose"
	}
	return ""
}

// claimEach claims some bands as one formula for each of their numbers.
func (d *detector) claimEach(p *region.Page, bands []band, why region.Rule) {
	hasNumber := func(b band) bool { return b.number != nil }
	for len(bands) > 0 {
		n := slices.IndexFunc(bands, hasNumber) + 1
		if n == 0 || !slices.ContainsFunc(bands[n:], hasNumber) {
			n = len(bands)
		} else if len(bands[n-1].items) == 0 && !hasNumber(bands[n]) { // the number stands between two rows
			n++
		}
		d.claim(p, bands[:n], why)
		bands = bands[n:]
	}
}

// claim reads some bands, and claims them if they are a formula.
func (d *detector) claim(p *region.Page, bands []band, why region.Rule) {
	f := displayed{ink: bands[0].box}
	var items []*region.Item
	d.reset()
	for _, b := range bands {
		f.ink = f.ink.Union(b.box)
		for _, it := range b.items {
			d.addLine(it.Line, int32(len(items)))
			items = append(items, it)
		}
		if b.number != nil {
			f.math.Number, items = string(p.TextOf(b.number)), append(items, b.number)
		}
	}
	rows := d.parser.Display(d.finish())
	if !isFormula(rows, f.math.Number != "") {
		return
	}
	if f.text = mathtree.Text(rows...); mathtree.IsSure(rows...) {
		f.math.LaTeX = d.latexOf(mathtree.Displayed, rows...)
	} else {
		if c := censusOfRows(rows); f.math.Number == "" && min(c.relations, c.typeset) == 0 {
			return
		}
		why = "formula: it is displayed mathematics whose structure is unsure"
	}
	if hasComment(f.text) {
		return
	}
	claim := p.AddClaim(region.Claim{
		Kind: block.Formula, Why: why, Treatment: region.Opaque, Closed: true, Compose: d.compose, Number: int32(len(d.formulas)), Size: rows[0].Size,
	})
	d.formulas = append(d.formulas, f)
	for _, it := range items {
		it.Claim = claim
	}
}
