package table

import (
	"bytes"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// The words of a column start within this distance of one another.
	riverSlack = 0.1
	// So many rows that do so show a column, even with only a space before it.
	minRiverRows = 3
	// No space is wider than this, not even a typewriter's.
	widestSpace = 0.65
)

// A river is a gap between two words of the headings that goes on down through the rows. It parts two columns
// that stand too close for their text to be separate lines.
type river struct {
	extent        // of the gap
	before []byte // the word
	wide   bool
}

// cutAtRivers cuts the pieces that run across a river. A listing has none: its spaces line up by chance.
func (f *Finder) cutAtRivers() {
	g := &f.grid
	at := slices.IndexFunc(g.textRows[:min(len(g.textRows), maxHeaderLabels+1)], func(t textRow) bool { return len(t) > 1 && f.hasOnlyWords(t) })
	if at < 0 || f.page.RightToLeft || f.opensListing(at) {
		return
	}
	g.rivers = g.rivers[:0]
	space := f.usualSpace()
	var last lines.Word
	for i := range g.textRows[at] {
		p := &g.textRows[at][i]
		for j, w := range f.page.WordsOf(&p.Line) {
			r := river{extent: extent{last.End, w.Start}, before: f.page.TextOf(last.Text), wide: isWideGap(w.Start-last.End, p.Size, space)}
			if last = w; i+j > 0 && r.start < r.end && len(g.rivers) < maxColumns && f.runsDown(r, g.textRows[at+1:], space) {
				g.rivers = append(g.rivers, r)
			}
		}
	}
	if len(g.rivers) == 0 {
		return
	}
	first := g.textRows[at][0].textRow
	g.pieces, g.spare = g.spare[:0], g.pieces
	for i := range g.spare {
		p := &g.spare[i]
		cuttable := p.textRow >= first && len(g.textRows[p.textRow]) > 1
		f.cutLine(&p.Line, p.source, func(_, _ lines.Word, from, to float32) bool {
			return cuttable && slices.ContainsFunc(g.rivers, func(r river) bool { return r.flowsThrough(extent{from, to}, p.Size, space) })
		})
	}
	f.sortIntoTextRows()
}

// opensListing reports whether a text row is monospaced amid other type, with no more than shading under it.
func (f *Finder) opensListing(i int) bool {
	rows := f.grid.textRows
	ruled := i+1 < len(rows) && slices.ContainsFunc(f.grid.horizontals[rows[i].band():rows[i+1].band()], rule.isDrawn)
	return rows[i][0].Style&block.Monospace != 0 && !ruled && !f.isTypewrittenPage()
}

func (f *Finder) hasOnlyWords(t textRow) bool {
	return !slices.ContainsFunc(t, func(p piece) bool { return p.number || p.announces || f.isTurned(&p.Line) })
}

// usualSpace returns the width of the grid's spaces.
func (f *Finder) usualSpace() float32 {
	g := &f.grid
	g.sizes = g.sizes[:0]
	for i := range g.pieces {
		for words := f.page.WordsOf(&g.pieces[i].Line); len(words) > 1; words = words[1:] {
			g.sizes = append(g.sizes, words[1].Start-words[0].End)
		}
	}
	if len(g.sizes) == 0 {
		return 0
	}
	return approx.LowerThird(g.sizes)
}

func isWideGap(gap, size, space float32) bool {
	return gap > max(minCellGap*size, min(space+edgeSlack*size, widestSpace*size))
}

// flowsThrough reports whether a gap in a row is a part of the river: it ends where the river does, or is wide and overlaps it.
func (r river) flowsThrough(gap extent, size, space float32) bool {
	overlaps := gap.start < r.end && gap.end > r.start
	return approx.Abs(gap.end-r.end) <= riverSlack*size || overlaps && isWideGap(gap.end-gap.start, size, space)
}

// runsDown reports whether a gap in the headings is a river: nearly every row that has text on both sides has the gap too,
// and its width or their number rules out chance.
func (f *Finder) runsDown(r river, rows []textRow, space float32) bool {
	open, wide, blocked := 0, 0, 0
	for _, t := range rows {
		if len(t) == 1 || !f.spend(1+len(t)/comparisonsPerStep) {
			continue
		}
		i := slices.IndexFunc(t, func(p piece) bool { return p.end > r.end+riverSlack*p.Size })
		if i < 0 {
			continue
		}
		p := &t[i]
		if p.start >= r.start {
			continue
		}
		words := f.page.WordsOf(&p.Line)
		j := 1
		for j < len(words) && !r.flowsThrough(extent{words[j-1].End, words[j].Start}, p.Size, space) {
			j++
		}
		if j == len(words) || bytes.Equal(f.page.TextOf(words[j-1].Text), r.before) || isCurrency(f.page.TextOf(words[j-1].Text)) {
			blocked++
			continue
		}
		open++
		wide += approx.Count(isWideGap(words[j].Start-words[j-1].End, p.Size, space))
	}
	sure := open >= minRiverRows && (r.wide || overHalf(wide, open)) || r.wide && wide == open
	return sure && share(open, open+blocked) >= minAlignedShare
}
