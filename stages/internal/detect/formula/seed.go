package formula

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A run of a text font that has no more glyphs than this may be a variable.
	longestVariable = 2
	// A bar that is no wider than this may be that of a fraction in running text.
	widestTextBar = 2.5
)

// A sign says what shows a line to have mathematics.
type sign uint8

const (
	noSign sign = iota
	byFont
	byBar // it is a part of a fraction
)

// isReadable reports whether the glyphs of a line say where its symbols stand. Those of a scan's text layer do not.
func isReadable(line *lines.Line) bool {
	plain := line.Classes&glyph.RightToLeft == 0 && line.Flags&(glyph.Invisible|glyph.Hidden|glyph.Watermark|glyph.Annotated) == 0
	return plain && line.Angle == glyph.Right && line.Runs.Len() > 0
}

// findSeeds marks the lines that have a sign of mathematics, and reports whether there are any. It is all that a page
// without mathematics pays.
func (c *clusterFinder) findSeeds(r *reader, faces mathtree.Face) bool {
	page := r.page
	hasEquals := bytes.IndexByte(page.Text, '=') >= 0
	if faces&mathtree.Math == 0 && !hasEquals {
		return false
	}
	c.signs, c.seeded = append(c.signs[:0], make([]sign, len(page.Lines))...), false
	for i := range page.Lines {
		if line := &page.Lines[i]; line.Style&block.Monospace == 0 && r.hasMath(line) && isReadable(line) {
			c.signs[i], c.seeded = byFont, true
		}
	}
	for _, bar := range r.bars.list() {
		isLong := bar.Width() > widestTextBar*page.BodySize
		if bar.Width() < page.Width/2 && (hasEquals || !isLong) {
			c.seedFraction(r, bar)
		}
	}
	return c.seeded
}

// clues are what the runs of a line show of mathematics.
type clues struct {
	variables, vectors, signs        int
	typeset, scripts, stretchy, code bool
}

// hasMath reports whether a line has a symbol that stretches, or a variable with something to go with it. A fragment
// needs less, since its neighbours may have the rest.
func (r *reader) hasMath(line *lines.Line) bool {
	c := r.cluesOf(line)
	switch {
	case c.stretchy:
		return true
	case c.variables == 0 && (c.code || c.vectors == 0 && !c.typeset):
		return false
	case c.variables > 0 && (c.scripts || c.signs > 0 || c.variables > 1 && c.typeset):
		return true
	}
	hasEquals := bytes.IndexByte(r.page.TextOf(line.Text), '=') >= 0
	return c.variables > 0 && hasEquals || (c.typeset || c.variables > 0 || hasEquals) && !isProseLine(r.page, line)
}

func (r *reader) cluesOf(line *lines.Line) (c clues) {
	for i := line.Runs.From; i < line.Runs.To; i++ {
		run := &r.page.Runs[i]
		face := r.faces[run.Font]
		if face&mathtree.Monospace != 0 {
			c.code = true
			continue
		}
		c.scripts = c.scripts || run.Size < mathtree.ScriptSize*line.Size
		if face&mathtree.Math != 0 || run.To-run.From <= longestVariable {
			c.add(r.page.Filtered.Glyphs[run.From:run.To], face)
		}
	}
	return c
}

func (c *clues) add(glyphs []glyph.Glyph, face mathtree.Face) {
	if face&mathtree.Math == 0 {
		switch first := glyphs[0].Text; {
		case first >= '⌠' && mathtree.IsPiece(first), first == '∑', first == '∫', first == '√':
			c.stretchy = true
		case face&mathtree.Italic != 0 && unicode.IsLetter(first):
			c.variables++
		case face&mathtree.Bold != 0 && unicode.IsLetter(first):
			c.vectors++
		}
		return
	}
	for _, g := range glyphs {
		switch role := mathtree.RoleOf(g.Text); {
		case role == mathtree.Letter || g.Text < 0:
			c.variables, c.typeset = c.variables+1, true
		case role == mathtree.Large || role == mathtree.Radical || face&mathtree.Hanging != 0:
			c.stretchy = true
		case role == mathtree.Relation || role == mathtree.Binary:
			c.signs, c.typeset = c.signs+1, true
		case role == mathtree.Open || role == mathtree.Close || role == mathtree.Fence:
			c.typeset = true
		}
	}
}

// seedFraction marks the lines that are centred just over and under a bar, if there are both and one is as wide.
func (c *clusterFinder) seedFraction(r *reader, bar block.Box) {
	over, under := -1, -1
	for i := range r.page.Lines {
		line := &r.page.Lines[i]
		if !approx.Near(line.Start+line.End, bar.X0+bar.X1, line.Size/2) || !approx.Near(line.Baseline, bar.Y0, proseStep*line.Size) {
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
	fills := approx.Near(max(a.End-a.Start, b.End-b.Start), bar.Width(), a.Size/2)
	if fills && isReadable(a) && isReadable(b) && r.bars.standsFree(bar) {
		c.signs[over], c.signs[under], c.seeded = byBar, byBar, true
	}
}
