package formula

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Fragments are read together if they are within fragmentGap along the line and fragmentStep across it.
	fragmentGap  = 1.3
	fragmentStep = 2.3
	// The same for a fragment and a line of prose. Two lines of prose must stand side by side.
	proseGap  = 0.8
	proseStep = 1.3
	// A line with this many words is prose.
	proseWords = 3
	// A line is compared with no more than this many that follow it.
	mostNeighbours = 64
	// A bar that is no wider than this may be that of a fraction in running text.
	widestTextBar = 2.5
)

// A clusterFinder groups the lines that have mathematics with the fragments around them.
type clusterFinder struct {
	signs   []sign // for each of the page's lines
	members []member
	lines   []int32
}

// A sign says what shows a line to have mathematics.
type sign uint8

const (
	noSign sign = iota
	byFont
	byBar // it is a part of a fraction
)

type member struct {
	line, leader int32 // indexes of the page's lines, and of the members
	prose        bool
}

// isReadable reports whether the glyphs of a line say where its symbols stand. Those of a scan's text layer do not.
func isReadable(line *lines.Line) bool {
	plain := line.Classes&glyph.RightToLeft == 0 && line.Flags&(glyph.Invisible|glyph.Hidden|glyph.Watermark|glyph.Annotated) == 0
	return plain && line.Angle == glyph.Right && line.Runs.Len() > 0
}

// findSeeds marks the lines that have a sign of mathematics, and reports whether there are any.
func (c *clusterFinder) findSeeds(r *reader, faces mathtree.Face) bool {
	page := r.page
	c.signs = append(c.signs[:0], make([]sign, len(page.Lines))...)
	hasEquals := bytes.IndexByte(page.Text, '=') >= 0
	if faces&mathtree.Math != 0 || hasEquals && faces&mathtree.Italic != 0 {
		for i := range page.Lines {
			line := &page.Lines[i]
			if line.Style&block.Monospace == 0 && r.hasMath(line) && isReadable(line) {
				c.signs[i] = byFont
			}
		}
	}
	if faces&mathtree.Math != 0 || hasEquals {
		for _, bar := range r.bars.list() {
			if hasEquals || bar.Width() <= widestTextBar*page.BodySize {
				c.seedFraction(r, bar)
			}
		}
	}
	return slices.ContainsFunc(c.signs, func(s sign) bool { return s != noSign })
}

// hasMath reports whether a line has a symbol of a font for mathematics, an italic letter that stands alone, or an
// equals sign and several changes of type.
func (r *reader) hasMath(line *lines.Line) bool {
	const longestVariable, changes = 2, 2 // in glyphs, and in runs
	for i := line.Runs.From; i < line.Runs.To; i++ {
		run := &r.page.Runs[i]
		face := r.faces[run.Font]
		if face&(mathtree.Math|mathtree.Italic) == 0 || face&mathtree.Monospace != 0 {
			continue
		}
		first := r.page.Filtered.Glyphs[run.From].Text
		if face&mathtree.Math != 0 && !strings.ContainsRune("•∙◦©®™§¶†‡", first) {
			return true
		}
		if run.To-run.From <= longestVariable && unicode.IsLetter(first) && line.Runs.Len() > 1 {
			return true
		}
	}
	return line.Runs.Len() > changes && bytes.IndexByte(r.page.TextOf(line.Text), '=') >= 0
}

// seedFraction marks the lines that lie wholly within a bar's width, just over and under it, if there are both.
func (c *clusterFinder) seedFraction(r *reader, bar block.Box) {
	over, under := -1, -1
	for i := range r.page.Lines {
		line := &r.page.Lines[i]
		if !approx.Near(line.Baseline, bar.Y0, proseStep*line.Size) || !approx.Near(line.Start+line.End, bar.X0+bar.X1, line.Size/2) {
			continue
		}
		if line.Baseline < bar.Y0 {
			over = i
		} else {
			under = i
		}
	}
	if min(over, under) < 0 {
		return
	}
	a, b := &r.page.Lines[over], &r.page.Lines[under]
	if approx.Near(max(a.End-a.Start, b.End-b.Start), bar.Width(), a.Size/2) && isReadable(a) && isReadable(b) {
		c.signs[over], c.signs[under] = byBar, byBar
	}
}

// each calls visit with the lines of each cluster.
func (c *clusterFinder) each(page *lines.Page, visit func(lines []int32)) {
	c.members = c.members[:0]
	for i := range page.Lines {
		if line := &page.Lines[i]; isReadable(line) {
			c.members = append(c.members, member{line: int32(i), prose: c.signs[i] != byBar && countWords(page, line) >= proseWords})
		}
	}
	slices.SortStableFunc(c.members, func(a, b member) int { return cmp.Compare(page.Lines[a.line].Baseline, page.Lines[b.line].Baseline) })
	for i := range c.members {
		c.members[i].leader = int32(i)
	}
	for i := range c.members {
		c.joinNeighbours(page, i)
	}
	for i := range c.members {
		c.members[i].leader = c.leaderOf(int32(i))
	}
	slices.SortStableFunc(c.members, func(a, b member) int { return cmp.Compare(a.leader, b.leader) })
	c.lines = c.lines[:0]
	for i, m := range c.members {
		if c.lines = append(c.lines, m.line); i+1 < len(c.members) && c.members[i+1].leader == m.leader {
			continue
		}
		if slices.ContainsFunc(c.lines, func(i int32) bool { return c.signs[i] != noSign }) {
			visit(c.lines)
		}
		c.lines = c.lines[:0]
	}
}

func (c *clusterFinder) joinNeighbours(page *lines.Page, i int) {
	m := c.members[i]
	a := &page.Lines[m.line]
	for j := i + 1; j < min(len(c.members), i+mostNeighbours); j++ {
		n := c.members[j]
		b := &page.Lines[n.line]
		em := max(a.Size, b.Size, page.BodySize)
		step, gap := (b.Baseline-a.Baseline)/em, max(a.Start-b.End, b.Start-a.End)/em
		if step > fragmentStep {
			return
		}
		hasSign := c.signs[m.line] != noSign || c.signs[n.line] != noSign
		if (hasSign || !m.prose && !n.prose) && areNear(m, n, step, gap) {
			first, second := c.leaderOf(int32(i)), c.leaderOf(int32(j))
			c.members[max(first, second)].leader = min(first, second)
		}
	}
}

func areNear(m, n member, step, gap float32) bool {
	switch {
	case m.prose && n.prose:
		return step < 1 && approx.Abs(gap) < proseGap
	case m.prose || n.prose:
		return step < proseStep && gap < proseGap
	}
	return gap < fragmentGap
}

func (c *clusterFinder) leaderOf(i int32) int32 {
	for c.members[i].leader != i {
		m := &c.members[i]
		m.leader = c.members[m.leader].leader
		i = m.leader
	}
	return i
}

// countWords returns how many words of a line look like those of prose. Two ideographs count as one.
func countWords(page *lines.Page, line *lines.Line) (count int) {
	for _, word := range page.WordsOf(line) {
		count += wordsIn(string(bytes.Trim(page.TextOf(word.Text), "(),.:;")))
	}
	return count
}
