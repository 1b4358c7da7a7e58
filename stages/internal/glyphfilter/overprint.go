package glyphfilter

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// How a copy may differ from its original, in font sizes unless said otherwise.
const (
	maxCopyShift = 0.15
	// maxCopyAdvance is in glyph widths. On one baseline, it tells a copy from the second letter of "ll".
	maxCopyAdvance = 0.4
	maxCopyGrowth  = 0.1
	minBoldShift   = 0.003 // a copy shifted by less adds no weight
	// maxBaselineError is how far apart two baselines may be, and still be one.
	maxBaselineError = 0.003
)

// minWordBreak is the least gap, in font sizes, that parts two words.
const minWordBreak = 0.15

// minExcerpt is how many glyphs of a run must recur in a longer one to be no coincidence.
const minExcerpt = 4

// noRef is the original of a glyph that is no copy.
const noRef = -1

// dropCopies drops the glyphs of a run that repeat earlier ones. Only whole words and whole runs
// count, so that two different texts in one place keep the letters that happen to coincide.
func (e *editor) dropCopies(run int32) {
	r := &e.page.Runs[run]
	e.originals = e.originals[:0]
	for _, g := range e.page.glyphsOf(r) {
		e.originals = append(e.originals, e.original(r, g))
	}
	e.dropExcerpt(r)
	for from := 0; from < len(e.originals); from++ {
		if e.originals[from].run == noRef {
			continue
		}
		to := from + 1
		for to < len(e.originals) && e.originals[to].run != noRef {
			to++
		}
		e.dropStreak(r, from, to)
		from = to
	}
}

// dropExcerpt drops an earlier run that has only some of the glyphs of r, in their very places. Flattened transparency
// draws a line once for each strip of it, each time with the glyphs that reach that strip.
func (e *editor) dropExcerpt(r *glyph.Run) {
	p := e.page
	at := slices.IndexFunc(e.originals, func(o ref) bool { return o.run != noRef })
	if at < 0 {
		return
	}
	run := e.originals[at].run
	excerpt, repeated, added := &p.Runs[run], int32(0), false
	for i, g := range p.glyphsOf(r) {
		if o := e.originals[i]; o.run == run && approx.Near(p.Glyphs[o.glyph].Start, g.Start, minBoldShift*r.Size) {
			repeated++
		} else {
			added = added || o.run == noRef && hasInk(g)
		}
	}
	alike := excerpt.Flags == r.Flags && excerpt.Baseline == r.Baseline
	if !alike || !added || repeated != excerpt.To-excerpt.From || repeated < minExcerpt {
		return
	}
	for i, o := range e.originals {
		if o.run == run {
			e.decide(o.glyph, dropped)
			e.originals[i].run = noRef
		}
	}
}

// dropStreak drops a range of a run's glyphs that all have originals, cut back to whole words.
func (e *editor) dropStreak(r *glyph.Run, from, to int) {
	glyphs := e.page.glyphsOf(r)
	breakBefore := func(i int) bool {
		if i == 0 || i == len(glyphs) {
			return true
		}
		return isSpace(glyphs[i-1]) || isSpace(glyphs[i]) || glyphs[i].Start-glyphs[i-1].End > minWordBreak*r.Size
	}
	if first := e.originals[from]; first.glyph != e.page.Runs[first.run].From {
		for from < to && !breakBefore(from) {
			from++
		}
	}
	if last := e.originals[to-1]; last.glyph != e.page.Runs[last.run].To-1 {
		for from < to && !breakBefore(to) {
			to--
		}
	}
	inked := r.Flags&(glyph.Invisible|glyph.Hidden) == 0 && slices.ContainsFunc(glyphs[from:to], hasInk)
	for i := from; i < to; i++ {
		e.decide(r.From+int32(i), dropped)
		at := e.originals[i]
		shift := approx.Abs(e.page.Glyphs[at.glyph].Start-glyphs[i].Start) + approx.Abs(e.page.Runs[at.run].Baseline-r.Baseline)
		if inked && (shift > minBoldShift*r.Size || r.Flags&glyph.Thickened != 0) {
			e.decide(at.glyph, thickened)
		}
	}
}

// original returns the glyph that g, of run r, is drawn over again.
func (e *editor) original(r *glyph.Run, g glyph.Glyph) ref {
	p, reach := e.page, maxCopyShift*r.Size
	for at := range e.grid.near(middle(g), r.Baseline, reach) {
		other, otherRun := p.Glyphs[at.glyph], &p.Runs[at.run]
		if e.fates[at.glyph] == dropped {
			continue
		}
		if !p.sameText(g, other) || otherRun.Angle != r.Angle || approx.Abs(otherRun.Size-r.Size) > maxCopyGrowth*r.Size {
			continue
		}
		if takesNoRoom(otherRun, other) != takesNoRoom(r, g) {
			continue // a mark that was given the text of its letter
		}
		along, across := approx.Abs(other.Start-g.Start), approx.Abs(otherRun.Baseline-r.Baseline)
		level := across <= maxBaselineError*r.Size
		if max(along, across) <= reach && (!level || along <= maxCopyAdvance*(g.End-g.Start)) {
			return at
		}
	}
	return ref{run: noRef}
}

func (p *page) sameText(a, b glyph.Glyph) bool {
	clusters := a.Text < 0 && b.Text < 0
	return a.Text == b.Text || clusters && p.Clusters[^a.Text] == p.Clusters[^b.Text]
}
