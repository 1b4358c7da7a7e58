package table

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Tiers closer than this overlap: the cells of one row are centred on one another.
	overlapStep = 0.8
	// The lines of a cell are no further apart than widestLeading, and any may be usualLeading apart.
	widestLeading = 1.55
	usualLeading  = 1.25
	// A step this many times the leading of a table's wrapped lines parts two rows.
	rowStep = 1.2
	// Tiers this far apart have a blank line between them.
	blankStep = 1.9
	// The headings take no more tiers than this.
	mostHeaderTiers = 7
	// Sizes that differ by less than this share are the same.
	sameSize = 0.12
)

// A row is the tiers from one up to, but without, another.
type row struct {
	from, to int
	// data is set if it has a number after its first cell.
	data bool
}

func (t tier) baseline() float32 { return t[len(t)-1].Baseline }

func (t tier) isBold() bool { return t[0].Style&t[len(t)-1].Style&block.Bold != 0 }

// isData reports whether at least half the pieces after the first column are numbers.
func (t tier) isData() bool {
	numbers, others := 0, 0
	for i := range t {
		switch p := &t[i]; {
		case p.first == 0 || p.attached:
		case p.number:
			numbers++
		default:
			others++
		}
	}
	return numbers > 0 && numbers >= others
}

// findRows groups the tiers into rows.
func (f *Finder) findRows() {
	g := &f.grid
	g.rows, g.header, g.above = g.rows[:0], 0, resized(g.above, g.width)
	header, bands := g.headerTiers(), g.bands()
	// Rules part all the rows, rather than only the headings and the totals.
	everyRow := bands >= leastRuledRows || g.walled() && len(g.tiers) < 2*bands+2
	var to int
	for from := 0; from < len(g.tiers); from = to {
		for to = from + 1; to < len(g.tiers) && to != header && g.tiers[to][0].band == g.tiers[from][0].band; {
			to++
		}
		switch band := g.tiers[from:to]; {
		case from < header:
			g.addRows(from, to, g.opensHeaderRow)
			g.header = len(g.rows)
		case everyRow && !g.stacksNumbers(band) && !f.stacksEntries(band, bands):
			g.addRows(from, to, g.opensAfterBlank)
		default:
			leading := f.wrapLeading(band)
			g.addRows(from, to, func(i int) bool { return f.opensRow(i, leading) })
		}
	}
}

// addRows makes rows of some tiers. While opens judges a tier, g.above holds the last piece that the
// open row has in each column.
func (g *grid) addRows(from, to int, opens func(tier int) bool) {
	for i := from; i < to; i++ {
		if i == from || opens(i) {
			g.rows = append(g.rows, row{from: i})
			clear(g.above)
		}
		r, t := &g.rows[len(g.rows)-1], g.tiers[i]
		r.to, r.data = i+1, r.data || t.isData()
		for j := range t {
			for column := t[j].first; column <= t[j].last; column++ {
				g.above[column] = &t[j]
			}
		}
	}
}

// headerTiers returns how many tiers hold the headings: those above the first rule across the table,
// if that is near the top.
func (g *grid) headerTiers() int {
	first, last := g.extents[0].centre(), g.extents[g.width-1].centre()
	headed := false // a tier so far has had several headings
	for i := 1; i < min(len(g.tiers), mostHeaderTiers+1); i++ {
		rules := g.level[g.tiers[i-1][0].band:g.tiers[i][0].band]
		headed = headed || len(g.tiers[i-1]) > 1
		if g.stacksNumbers(g.tiers[:i]) {
			break
		}
		if headed && anyCovers(rules, first) && anyCovers(rules, last) {
			return i
		}
	}
	return g.unruledHeaderTiers()
}

// unruledHeaderTiers returns how many tiers stand above the first label that has numbers beside it,
// is itself one, or follows years or bold type. Failing that, the headings are what stands above every label.
func (g *grid) unruledHeaderTiers() int {
	labels, firstLabel := 0, 0
	for i, t := range g.tiers[:min(len(g.tiers), mostHeaderTiers+1)] {
		if t[0].first > 0 {
			continue
		}
		subheading := len(t) == 1 && i > 0 && i+1 < len(g.tiers) && g.tiers[i+1].isData() && g.tiers[i+1][0].first == 0
		if t.isData() || subheading || i > 0 && len(t) > 1 && (t[0].number || g.tiers[i-1].isData() || g.tiers[i-1].isBold() && !t.isBold()) {
			return i
		}
		if labels++; labels == 1 {
			firstLabel = i
		} else if labels > 2 {
			break
		}
	}
	return firstLabel
}

// stacksEntries reports whether most of the tiers start both the first cell and the last anew. The
// more bands the table has, the more such tiers it takes.
func (f *Finder) stacksEntries(tiers []tier, bands int) bool {
	anew := func(above, p *piece) bool {
		return above.first == p.first && !f.runsOn(above, p) && !f.isFull(above, p)
	}
	entries := 0
	for i := 1; i < len(tiers); i++ {
		a, b := tiers[i-1], tiers[i]
		if b[0].first == 0 && b[len(b)-1].first > 0 && anew(&a[0], &b[0]) && anew(&a[len(a)-1], &b[len(b)-1]) {
			entries++
		}
	}
	return entries >= min(bands, leastRuledRows)-1 && 2*entries >= len(tiers)
}

// stacksNumbers reports whether several of the tiers have numbers, with a label or in many columns.
func (g *grid) stacksNumbers(tiers []tier) bool {
	rows, pairs := 0, 0
	for _, t := range tiers {
		switch {
		case len(t) < 2 || !t.isData():
		case t[0].first == 0 || !t[0].number || len(t) > 2:
			rows++
		default:
			pairs++
		}
	}
	return rows >= 2 || pairs >= 3
}

// opensHeaderRow reports whether a tier has headings under one that spans them.
func (g *grid) opensHeaderRow(i int) bool {
	return slices.ContainsFunc(g.tiers[i], func(p piece) bool {
		above := g.above[p.first]
		return above != nil && above.last-above.first > p.last-p.first &&
			slices.ContainsFunc(g.tiers[i], func(q piece) bool { return q.first != p.first && g.above[q.first] == above })
	})
}

// opensAfterBlank reports whether a tier starts the first cell and another anew, after a blank line.
func (g *grid) opensAfterBlank(i int) bool {
	t := g.tiers[i]
	return t[0].first == 0 && t[len(t)-1].first > 0 && g.above[0] != nil && t.baseline()-g.tiers[i-1].baseline() > blankStep*g.em
}

// wrapLeading returns the widest step at which one of the tiers may carry on a cell: where wrapped
// lines are set closer than rows are, the step tells them apart.
func (f *Finder) wrapLeading(tiers []tier) float32 {
	em := f.grid.em
	leading := widestLeading * em
	for i := 1; i < len(tiers); i++ {
		if step := tiers[i].baseline() - tiers[i-1].baseline(); step > em {
			leading = min(leading, max(rowStep*step, usualLeading*em))
		}
	}
	return leading
}

// A ballot counts the cells of a tier by what they say about the open row.
type ballot struct {
	added  int // those under an empty cell
	runOn  int // those whose words carry on the cell above
	fresh  int // those that would have fitted on the line above
	unsure int
	// apart is set if one is a number under a number, or stands too far below the cell above.
	apart bool
}

func (f *Finder) poll(t tier, leading float32) ballot {
	var b ballot
	for j := range t {
		p := &t[j]
		switch above := f.grid.above[p.first]; {
		case j > 0 && t[j-1].last == p.first:
		case above == nil:
			b.added++
		case t[0].first > 0 && !p.number && isBullet(script.First(f.textOf(&p.Line))):
			b.runOn++ // the next item of a list in the cell
		case p.number && above.number || p.Baseline-above.Baseline > leading:
			b.apart = true
		case f.runsOn(above, p):
			b.runOn++
		case f.isFull(above, p):
			b.unsure++
		default:
			b.fresh++
		}
	}
	return b
}

// opensRow reports whether a tier starts a row where no rule says so.
func (f *Finder) opensRow(i int, leading float32) bool {
	g := &f.grid
	t := g.tiers[i]
	b, step := f.poll(t, leading), t.baseline()-g.tiers[i-1].baseline()
	filled := 0
	for _, above := range g.above {
		if above != nil {
			filled++
		}
	}
	switch stacked := b.runOn + b.fresh + b.unsure; {
	case b.apart:
		return true
	case step <= overlapStep*g.em:
		return false
	case stacked == 0 || b.fresh > b.runOn:
		return true
	case t[0].first > 0:
		return false
	case g.above[0] == nil || b.added > 0 && filled > 1:
		return true
	case f.runsOn(g.above[0], &t[0]):
		return false
	case !f.isFull(g.above[0], &t[0]) || stacked == filled && filled > 1 && 2*b.runOn < stacked:
		return true
	}
	// A line alone in the first column may be a subheading, unless it hangs.
	return b.runOn == 0 && t[0].start < g.above[0].start+g.em/4
}

// runsOn reports whether the words of a piece say that it carries on the one above it.
func (f *Finder) runsOn(above, p *piece) bool {
	before, after := f.textOf(&above.Line), f.textOf(&p.Line)
	switch last := script.Last(before); {
	case above.number:
		return false
	case last == ',' || last == '-' || last == '/' || last == '&' || last == '、':
		return true
	}
	next := script.First(after)
	if !unicode.IsLower(next) && next != '(' {
		return false
	}
	// Some columns start every entry in lower case.
	return next == '(' || unicode.IsUpper(script.First(before)) && p.Style&block.Monospace == 0 || f.isFull(above, p)
}

// isFull reports whether a piece could be text that did not fit after the one above it.
func (f *Finder) isFull(above, p *piece) bool {
	const leastWrapped = 4 // the width of a column in which text wraps
	column, word := f.grid.extents[above.last], f.page.WordsOf(&p.Line)[0]
	room := column.end - f.grid.extents[above.first].start - (above.end - above.start)
	return !above.number && (above.Style^p.Style)&block.Bold == 0 && script.Last(f.textOf(&above.Line)) != ':' &&
		(above.Words.Len() > 1 || above.Classes&glyph.Wide != 0) && above.end-above.start >= leastWrapped*above.Size &&
		room < word.End-word.Start+2*p.Size
}
