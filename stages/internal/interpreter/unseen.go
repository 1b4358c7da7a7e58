package interpreter

import (
	"iter"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

const (
	// Text is tiny if its size is under both a length in points and a share of the page's longer side.
	tinySize  = 0.9
	tinyShare = 0.0011
	// Pictures over text are a scan of it if they lie on this share of the page, or of its glyphs.
	minScanShare = 0.5
	// wordGap is the least gap, in font sizes, that parts two words.
	wordGap = 0.15
	// The search for unseen text may compare this many boxes, and so many more for each glyph and patch,
	// up to a bound.
	baseVisits, visitsEach, maxVisits = 1 << 22, 256, 1 << 26
)

// A visibilityCheck finds the text of a page that no reader sees. When unsure, it takes text to be seen.
type visibilityCheck struct {
	*canvas
	page         *interpret.Page
	type3        []bool // by font
	side, tiny   float32
	opaque, all  patchIndex
	visibilities []visibility // by glyph; empty until some text is suspect
	runs         []glyph.Run
}

// hideUnseen flags the glyphs that are covered, of the colour behind them, tiny, or unpainted where
// nothing shows them. Only text that is suspect is looked at glyph by glyph.
func (w *Worker) hideUnseen() {
	v, c := &w.visibilityCheck, &w.canvas
	if len(w.page.Runs) == 0 || len(w.page.Glyphs) > w.limits.PageGlyphs {
		return
	}
	v.opaque.build(c.patches, v.side, (*patch).mayCover)
	if len(v.opaque.keys) == 0 && !c.faded && !slices.ContainsFunc(c.colours, func(c colourChange) bool { return c.colour.matches(white) }) {
		return
	}
	c.incomplete = c.incomplete || slices.ContainsFunc(w.page.Diagnostics, func(d pdfobj.Diagnostic) bool { return d.Severity == pdfobj.Lost })
	v.canvas, v.page, v.visibilities, v.all.visits = c, w.page, v.visibilities[:0], 0
	if !v.look() {
		w.report(pdfobj.Diagnostic{
			Severity: pdfobj.Warning, Cause: pdfobj.OverLimit, Message: "too much is painted in one place to tell what text it hides",
		})
	}
	if len(v.visibilities) > 0 && v.flag() {
		w.concealed = true
	}
	w.page.Work += v.visits()
	v.page = nil
}

func (v *visibilityCheck) visits() int { return v.opaque.visits + v.all.visits + v.regions.visits }

func (v *visibilityCheck) reset(p *interpret.Page) {
	v.side, v.type3 = max(p.Width, p.Height, 1), v.type3[:0]
	v.tiny = min(tinySize, tinyShare*v.side)
}

// stretches yields the parts of the runs that have one colour and are not hidden already.
func (v *visibilityCheck) stretches() iter.Seq2[*glyph.Run, colour] {
	return func(yield func(*glyph.Run, colour) bool) {
		colours := v.colours
		var part glyph.Run
		for i := range v.page.Runs {
			r := &v.page.Runs[i]
			for part = *r; part.From < r.To && r.Flags&glyph.Hidden == 0; part.From = part.To {
				for len(colours) > 1 && colours[1].from <= part.From {
					colours = colours[1:]
				}
				if part.To = r.To; len(colours) > 1 {
					part.To = min(r.To, colours[1].from)
				}
				if !yield(&part, colours[0].colour) {
					return
				}
			}
		}
	}
}

func boundsOf(p *interpret.Page, r *glyph.Run) box {
	return onPage(r, p.Glyphs[r.From].Start, p.Glyphs[r.To-1].End, -coreHeight, 0)
}

// look sets the visibility of the suspect text, and reports whether it got through within its work.
func (v *visibilityCheck) look() bool {
	work := min(baseVisits+visitsEach*(len(v.page.Glyphs)+len(v.patches)), maxVisits)
	for r, c := range v.stretches() {
		suspect := v.isSuspect(r, c)
		if suspect && len(v.visibilities) == 0 {
			v.prepare()
		}
		if suspect && r.Flags&glyph.Invisible != 0 {
			suspect = !v.liesInPicture(r)
		}
		for i := r.From; suspect && i < r.To && v.visits() <= work; i++ {
			v.visibilities[i] = v.lookAt(r, i, c)
		}
		if v.visits() > work {
			return false
		}
	}
	return true
}

func (v *visibilityCheck) isSuspect(r *glyph.Run, c colour) bool {
	if r.Flags&glyph.Invisible != 0 || r.Size < v.tiny || c != black && c.matches(white) {
		return true
	}
	for _, i := range v.opaque.touching(boundsOf(v.page, r)) {
		if p := &v.patches[i]; p.after > r.From || p.opaque && p.colour.matches(c) {
			return true
		}
	}
	return false
}

// prepare indexes all that is painted. That includes text: a white digit may stand on a black bullet.
func (v *visibilityCheck) prepare() {
	for r, c := range v.stretches() {
		if r.Flags&glyph.Invisible == 0 && slices.ContainsFunc(v.page.Glyphs[r.From:r.To], hasInk) {
			v.patches = append(v.patches, patch{box: boundsOf(v.page, r), colour: c, after: r.To, kind: textPatch})
		}
	}
	v.all.build(v.patches, v.side, func(*patch) bool { return true })
	v.visibilities = append(v.visibilities, make([]visibility, len(v.page.Glyphs))...)
}

// liesInPicture reports whether the topmost patch at a run is a picture that holds all of it.
func (v *visibilityCheck) liesInPicture(r *glyph.Run) bool {
	bounds := boundsOf(v.page, r)
	stack := v.stackAt(bounds)
	if len(stack) == 0 {
		return false
	}
	top := &v.patches[stack[0]]
	inside, _ := bounds.within(top.box)
	return top.kind == picturePatch && inside == bounds
}

func hasInk(g glyph.Glyph) bool { return g.Text < 0 || !unicode.IsSpace(g.Text) }

func (v *visibilityCheck) lookAt(r *glyph.Run, index int32, c colour) visibility {
	g := v.page.Glyphs[index]
	core, type3 := coreOf(r, g), v.type3[r.Font]
	switch {
	case !hasInk(g), core.area() == 0:
		return seen
	case r.Flags&glyph.Invisible != 0:
		if s := v.lookAtInvisible(index, core, r.Size); s != unpainted || !type3 { // some viewers paint Type 3 glyphs in any mode
			return s
		}
		return seen
	case type3: // its glyphs may have any size and colours
		c = unknownColour
	case r.Size < v.tiny && (g.End-g.Start < 2*v.tiny || g.Text < 0):
		return unseen
	}
	return v.lookAtPainted(index, core, c)
}

// flag hides the glyphs that are not seen, and reports whether there were any. Text under a scan is its
// text layer.
func (v *visibilityCheck) flag() bool {
	p := v.page
	if !slices.ContainsFunc(v.visibilities, func(s visibility) bool { return s != seen }) {
		return false
	}
	scanned, hid := v.isScanned(), false
	v.runs, p.Runs = append(recycle.Room(v.runs, len(p.Runs)), p.Runs...), p.Runs[:0]
	for _, r := range v.runs {
		v.resolveRun(&r, scanned)
		part := r
		for ; part.From < r.To; part.From = part.To {
			for part.To = part.From + 1; part.To < r.To && v.visibilities[part.To] == v.visibilities[part.From]; {
				part.To++
			}
			switch part.Flags = r.Flags; v.visibilities[part.From] {
			case unseen, unpainted:
				part.Flags, hid = r.Flags|glyph.Hidden, true
			case underPicture:
				part.Flags |= glyph.Invisible
			case seen:
			}
			p.Runs = append(p.Runs, part)
		}
	}
	return hid
}

// isScanned reports whether the text under pictures is the text layer of a scan.
func (v *visibilityCheck) isScanned() bool {
	var under, letters int
	first := int32(len(v.visibilities))
	for i, s := range v.visibilities {
		if s == underPicture {
			under, first = under+1, min(first, int32(i))
		}
		if hasInk(v.page.Glyphs[i]) {
			letters++
		}
	}
	var area float32
	for i := range v.patches {
		if p := &v.patches[i]; p.kind == picturePatch && p.opaque && p.after > first {
			area += p.area()
		}
	}
	return float32(under) > minScanShare*float32(letters) || area >= minScanShare*v.page.Width*v.page.Height
}

// resolveRun leaves each of a run's glyphs seen, unseen or under a scan. An invisible word is seen if any
// of it is, and a space goes with the glyph before it.
func (v *visibilityCheck) resolveRun(r *glyph.Run, scanned bool) {
	glyphs, visibilities := v.page.Glyphs[r.From:r.To], v.visibilities[r.From:r.To]
	for from, to := 0, 0; from < len(glyphs); from = to {
		if to++; !hasInk(glyphs[from]) {
			visibilities[from] = visibilities[max(from-1, 0)]
			continue
		}
		for to < len(glyphs) && hasInk(glyphs[to]) && glyphs[to].Start-glyphs[to-1].End <= wordGap*r.Size {
			to++
		}
		shown := slices.Contains(visibilities[from:to], seen)
		for i := from; i < to; i++ {
			if visibilities[i] == unpainted && shown {
				visibilities[i] = seen
			} else if visibilities[i] == unpainted || visibilities[i] == underPicture && !scanned {
				visibilities[i] = unseen
			}
		}
	}
}
