package linebuilder

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	// A gap wider than lineGap ends a line: it may be a gutter. Layout joins the pieces if it is not.
	lineGap = 0.75
	// Ideographs are spread wider than that to make room for ruby, and their gutters are wider too.
	// Right-to-left lines must stay whole to be put in logical order.
	wideLineGap = 1.4
	// anyGap is wider than any page, and still finite when multiplied by a font size.
	anyGap = math.MaxFloat32 / 1e20

	// A glyph no wider than this takes no room.
	maxZeroWidth = 0.02

	enQuad, hairSpace  = '\u2000', '\u200a' // the first and last of the spaces of fixed width
	narrowNoBreakSpace = '\u202f'
	ideographicSpace   = '\u3000'
)

// A segment is a part of a run with no wide gap in it, and no space at either end.
type segment struct {
	glyph.Run
	start, end float32
	annotation *block.Annotation
	// loose counts the gaps that are wider than kerning.
	loose int32
	style block.Style
	// opensCell is set if the text before it in the stream runs into it from another cell of a table.
	opensCell bool
	fraction  bool // it was made of a numerator and a denominator
	// before and after are the space characters drawn next to it, or 0.
	before, after rune
}

func isSpace(r rune) bool {
	if r < enQuad {
		return r == ' '
	}
	return r <= hairSpace || r == narrowNoBreakSpace || r == ideographicSpace
}

// widestGap returns the widest gap, in ems, that a line may have beside glyphs of these classes.
func (w *Worker) widestGap(classes glyph.Class, space rune) float32 {
	switch {
	case w.options.StreamOrder:
		return anyGap
	case classes&glyph.Wide != 0 || space == ideographicSpace || w.out.RightToLeft:
		return wideLineGap
	}
	return lineGap
}

// cutRuns makes the page's segments, in stream order.
func (w *Worker) cutRuns() {
	w.segments = w.segments[:0]
	var space rune // drawn since the last segment's last glyph
	for i := range w.in.Runs {
		run := &w.in.Runs[i]
		glyphs := w.in.Glyphs[:run.To]
		if !hasWidth(glyphs[run.From], run.Size) && w.isIdle(run) {
			continue
		}
		if run.Classes&glyph.RightToLeft != 0 {
			// Some programs draw these in logical order, moving the pen back.
			slices.SortStableFunc(glyphs[run.From:], func(a, b glyph.Glyph) int { return cmp.Compare(a.Start, b.Start) })
		}
		style, first := w.styleOf(run), len(w.segments)
		widest, kern := w.widestGap(run.Classes, 0)*run.Size, kerningGap*run.Size
		for at := int(run.From); at < len(glyphs); {
			if r := glyphs[at].Text; isSpace(r) {
				if n := len(w.segments); n > 0 {
					w.segments[n-1].after = r
				}
				space = r
				at++
				continue
			}
			last, end, loose := segmentEnd(glyphs[at:], kern, widest)
			w.segments = append(w.segments, segment{})
			s := &w.segments[len(w.segments)-1]
			s.Run, s.style, s.before = *run, style, space
			s.From, s.To, s.start, s.end, s.loose = int32(at), int32(at+last+1), glyphs[at].Start, end, loose
			if at, space = at+last+1, 0; w.isOverLimit() {
				return
			}
		}
		if first > 0 && first < len(w.segments) && w.segments[first].runsInto(&w.segments[first-1]) {
			w.markCell(first, i)
		}
	}
}

// segmentEnd finds the last glyph before the first gap wider than widest. It returns that glyph's index
// and end, and the number of gaps wider than kern. The first glyph must not be a space.
// Inlined, its loop would run out of registers.
//
//go:noinline
func segmentEnd(glyphs []glyph.Glyph, kern, widest float32) (last int, end float32, loose int32) {
	end = glyphs[0].End
	for i := 1; i < len(glyphs); i++ {
		g := &glyphs[i]
		if isSpace(g.Text) {
			continue
		}
		gap := g.Start - end
		if gap > widest {
			break
		}
		var step int32 // counted without a branch, which word gaps would mispredict
		if gap > kern {
			step = 1
		}
		loose += step
		last, end = i, g.End
	}
	return last, end, loose
}

func (w *Worker) styleOf(run *glyph.Run) block.Style {
	var style block.Style
	font := w.in.Fonts[run.Font]
	gothic := len(w.gothic) > 0 && w.gothic[run.Font] && run.Classes&glyph.Wide != 0
	if font.Bold || run.Flags&glyph.Thickened != 0 || gothic {
		style |= block.Bold
	}
	if font.Italic || run.Flags&glyph.Slanted != 0 {
		style |= block.Italic
	}
	if font.Monospace && run.Flags&glyph.Invisible == 0 { // the font of a scan's text layer is not the scan's
		style |= block.Monospace
	}
	return style
}

func (w *Worker) glyphsOf(s *segment) []glyph.Glyph { return w.in.Glyphs[s.From:s.To] }

// consistsOf reports whether all of a segment's characters are of a kind.
func (w *Worker) consistsOf(s *segment, kind func(rune) bool) bool {
	return !slices.ContainsFunc(w.glyphsOf(s), func(g glyph.Glyph) bool { return !kind(w.firstRune(g)) })
}

// firstRune returns the first character that a glyph stands for.
func (w *Worker) firstRune(g glyph.Glyph) rune {
	if g.Text < 0 {
		for _, r := range w.in.Clusters[^g.Text] {
			return r
		}
	}
	return g.Text
}

func middle(g glyph.Glyph) float32 { return (g.Start + g.End) / 2 }

// segmentAt returns the index of the line's first segment that reaches x, or the line's length.
func (w *Worker) segmentAt(x float32) int {
	return sort.Search(len(w.line), func(i int) bool { return w.line[i].end >= x })
}

// cutAt makes a segment of the line start at the first glyph whose middle is past x, and returns
// that segment's index; the line's length if there is no such glyph.
func (w *Worker) cutAt(x float32) int {
	i := w.segmentAt(x)
	if i == len(w.line) {
		return i
	}
	head := &w.line[i]
	glyphs := w.glyphsOf(head)
	next, _ := slices.BinarySearchFunc(glyphs, x, func(g glyph.Glyph, x float32) int { return cmp.Compare(middle(g), x) })
	switch next {
	case 0:
		return i
	case len(glyphs):
		return i + 1
	}
	last, space := next-1, rune(0)
	for ; isSpace(glyphs[last].Text); last-- {
		space = glyphs[last].Text
	}
	for ; isSpace(glyphs[next].Text); next++ {
		space = glyphs[next].Text
	}
	tail := *head
	tail.From, tail.start, tail.before, tail.loose = head.From+int32(next), glyphs[next].Start, space, 0
	head.To, head.end, head.after = head.From+int32(last)+1, glyphs[last].End, space
	w.line = slices.Insert(w.line, i+1, tail)
	return i + 1
}

// isolate returns the segments of the line that hold exactly the glyphs from start to end.
func (w *Worker) isolate(start, end float32) []segment {
	from := w.cutAt(start)
	to := max(from, w.cutAt(end))
	return w.line[from:to]
}
