package glyphfilter

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A fate is what becomes of a glyph.
type fate uint8

const (
	kept      fate = iota
	thickened      // kept, and bold by overprinting
	covered        // invisible, with visible text in its place
	dropped        // a copy, or an accent that has joined its base
)

// An editor works glyph by glyph on the runs that overlap.
type editor struct {
	page    *page
	grid    grid   // the glyphs that are kept
	fates   []fate // by glyph
	changed bool

	repeating bool // the last invisible word belongs to a second OCR layer

	originals []ref
	runs      []glyph.Run
	text      []byte
}

// edit removes copies from the given runs and joins their accents, and reports whether it changed the page.
func (e *editor) edit(p *page, overlapping []int32) bool {
	e.page, e.changed, e.repeating = p, false, false
	e.fates = zeroed(e.fates, len(p.Glyphs))
	glyphs := 0
	for _, i := range overlapping {
		glyphs += len(p.glyphsOf(&p.Runs[i]))
	}
	e.grid.reset(glyphs, p.BodySize)

	slices.SortStableFunc(overlapping, func(a, b int32) int { return cmp.Compare(rank(&p.Runs[a]), rank(&p.Runs[b])) })
	for _, i := range overlapping {
		e.dropCopies(i)
		if p.Runs[i].Flags&glyph.Invisible != 0 {
			e.hideCovered(i)
		}
		for g := p.Runs[i].From; g < p.Runs[i].To; g++ {
			if e.fates[g] != dropped {
				e.grid.add(p, ref{i, g})
			}
		}
	}
	e.joinAccents(overlapping)
	if e.changed {
		e.rebuild()
	}
	e.page = nil
	return e.changed
}

// rank orders the copies of a text: the one with the lowest is kept.
func rank(r *glyph.Run) int {
	worstFirst := [...]glyph.RunFlags{glyph.Hidden, glyph.Invisible, glyph.Faint, glyph.Artifact}
	for i, flag := range worstFirst {
		if r.Flags&flag != 0 {
			return -i
		}
	}
	return -len(worstFirst)
}

func (e *editor) decide(g int32, f fate) { e.fates[g], e.changed = f, true }

// rebuild closes the gaps that dropped glyphs leave, and splits and joins runs to match the fates.
func (e *editor) rebuild() {
	p := e.page
	e.runs, p.Runs = append(recycle.Room(e.runs, len(p.Runs)), p.Runs...), p.Runs[:0]
	var n int32
	for _, r := range e.runs {
		for from, to := r.From, r.From; from < r.To; from = to {
			for to < r.To && e.fates[to] == e.fates[from] {
				to++
			}
			part := r
			switch e.fates[from] {
			case dropped:
				continue
			case thickened:
				part.Flags |= glyph.Thickened
			case covered:
				part.Flags |= glyph.Hidden
			case kept:
			}
			part.From, part.To = n, n+int32(copy(p.Glyphs[n:], p.Glyphs[from:to]))
			interpreter.AddRun(&p.Page, &part)
			n = part.To
		}
	}
	p.Glyphs = p.Glyphs[:n]
}

// firstRune returns the first character of a glyph.
func (p *page) firstRune(g glyph.Glyph) rune {
	if g.Text >= 0 {
		return g.Text
	}
	r, _ := utf8.DecodeRuneInString(p.Clusters[^g.Text])
	return r
}

func isSpace(g glyph.Glyph) bool { return g.Text >= 0 && unicode.IsSpace(g.Text) }

func hasInk(g glyph.Glyph) bool { return !isSpace(g) }
