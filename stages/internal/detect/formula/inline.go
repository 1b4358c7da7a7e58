package formula

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

// The ink of a line of text is no higher than this.
const tallLine = 1.1

// A textRow is a row of running text.
type textRow struct {
	mathtree.Row
	glyphs []int     // of the reader's input
	math   []stretch // those that are written as LaTeX
	// isMath is set if it has any mathematics, and rewrite if it takes the place of its lines.
	isMath, rewrite bool
}

// rewriteLines makes one line of each row that has mathematics.
func (d *detector) rewriteLines(p *region.Page) {
	page := p.Source
	d.textOnly = p.TextOnly
	clear(d.measures)
	d.formulas, d.added = d.formulas[:0], d.added[:0]
	if page.Filtered == nil || page.RightToLeft || !d.clusters.findSeeds(&d.reader, d.startPage(page)) {
		return
	}
	d.parser.StartPage()
	d.markEmphasis()
	d.replaced = append(d.replaced[:0], make([]bool, len(page.Lines))...)
	d.clusters.each(page, d.readCluster)
	kept := page.Lines[:0]
	for i, line := range page.Lines {
		if !d.replaced[i] {
			kept = append(kept, line)
		}
	}
	page.Lines = kept
	page.Lines = append(page.Lines, d.added...)
}

func (d *detector) readCluster(cluster []int32) {
	d.reset()
	for _, i := range cluster {
		d.addLine(&d.page.Lines[i], i)
	}
	parsed := d.parser.Lines(d.finish())
	rows := slices.Grow(d.rows[:0], len(parsed))
	d.glyphs = slices.Grow(d.glyphs[:0], len(d.input.Glyphs))
	for _, row := range parsed {
		if at := numberAt(row.Nodes); at > 0 {
			number := row
			row.Nodes, number.Nodes = row.Nodes[:at], row.Nodes[at:]
			rows = append(rows, d.describe(number))
			rows[len(rows)-1].rewrite = true
		}
		rows = append(rows, d.describe(row))
	}
	d.rows = rows
	d.spreadRewriting(rows)
	for i := range rows {
		row := &rows[i]
		if len(row.glyphs) == 0 {
			continue
		}
		line := d.lineOf(row.glyphs[0])
		if row.rewrite {
			d.added = append(d.added, d.writeLine(row))
			line = &d.added[len(d.added)-1]
			d.bars.take(mathtree.BarsOf(row.Nodes))
		}
		if !row.isMath {
			continue
		}
		if m := measureOf(row.Nodes); m.prose <= mostWords || m.bottom-m.top > tallLine*row.Size {
			d.measures[line.Text.From] = m
		}
	}
}

func (d *detector) lineOf(glyph int) *lines.Line { return &d.page.Lines[d.input.Glyphs[glyph].Line] }

func (d *detector) describe(parsed mathtree.Row) textRow {
	from := len(d.glyphs)
	d.glyphs = mathtree.AppendGlyphs(d.glyphs, parsed.Nodes)
	row := textRow{Row: parsed, glyphs: d.glyphs[from:]}
	for _, s := range stretchesOf(row.Nodes) {
		nodes := row.Nodes[s.from:s.to]
		c := censusOf(nodes)
		if c.code > 0 {
			continue
		}
		row.isMath = row.isMath || c.variables+c.typeset+c.built+c.relations > 0
		if c.needsLaTeX() && (c.isTwoDimensional() || !isInChemistry(parsed, nodes)) {
			s.form = c.formOf(nodes)
			row.math = append(row.math, s)
		}
	}
	isTall := slices.ContainsFunc(row.Nodes, func(n *mathtree.Node) bool { return n.Tall && n.Face&mathtree.Math != 0 })
	inPieces := slices.ContainsFunc(row.glyphs, func(g int) bool { return d.lineOf(g) != d.lineOf(row.glyphs[0]) })
	row.isMath = row.isMath || isTall
	hasLaTeX := slices.ContainsFunc(row.math, func(s stretch) bool { return s.form != plainNumber })
	row.rewrite = hasLaTeX || isTall || row.isMath && inPieces
	return row
}

// spreadRewriting marks the lines that rewritten rows replace, and then the other rows that have glyphs of those.
func (d *detector) spreadRewriting(rows []textRow) {
	isReplaced := func(g int) bool { return d.replaced[d.input.Glyphs[g].Line] }
	for changed := true; changed; {
		changed = false
		for i := range rows {
			row := &rows[i]
			if row.rewrite = row.rewrite || slices.ContainsFunc(row.glyphs, isReplaced); !row.rewrite {
				continue
			}
			for _, g := range row.glyphs {
				changed, d.replaced[d.input.Glyphs[g].Line] = changed || !isReplaced(g), true
			}
		}
	}
}

func measureOf(row []*mathtree.Node) measure {
	m := measure{top: row[0].Top, bottom: row[0].Bottom}
	mathtree.Walk(row, func(n *mathtree.Node) { m.top, m.bottom = min(m.top, n.Top), max(m.bottom, n.Bottom) })
	for i, n := range row {
		if n.Role == mathtree.Letter && isProse(row, i) {
			m.prose += wordsIn([]byte(n.Text))
		}
	}
	return m
}

// markPushed marks the rows that tall mathematics keeps further from the row before than the leading would.
func (d *detector) markPushed(p *region.Page) {
	// Text stays within ascent and descent of its baseline. Rows that are pushed apart have no more than clearance
	// between their ink, as far as that is known.
	const ascent, descent, clearance = 0.85, 0.3, 0.5
	for i := 1; i < len(p.Rows) && len(d.measures) > 0; i++ {
		if before, r := &p.Rows[i-1], &p.Rows[i]; r.Follows {
			bottom, top := d.inkOfRow(p, before).Y1, d.inkOfRow(p, r).Y0
			isTall := bottom-before.Baseline > descent*before.Size || r.Baseline-top > ascent*r.Size
			r.Pushed = isTall && top-bottom < clearance*r.Size
		}
	}
}

func (d *detector) inkOfRow(p *region.Page, r *region.Row) block.Box {
	ink, items := block.Box{Y0: r.Baseline - region.InkAbove*r.Size, Y1: r.Baseline + region.InkBelow*r.Size}, p.ItemsOf(r)
	for i := range items {
		if m, ok := d.measures[items[i].Line.Text.From]; ok {
			ink.Y0, ink.Y1 = min(ink.Y0, m.top), max(ink.Y1, m.bottom)
		}
	}
	return ink
}
