package interpreter

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/pdflow/pdflow/glyph"
)

// A visibility is what a reader sees of a glyph.
type visibility uint8

const (
	seen         visibility = iota
	unseen                  // covered, or of the colour of its background
	underPicture            // unseen, unless the picture is a scan of it
	unpainted               // invisible, and nothing in its place shows it
)

// A glyph is judged by its core, where the ink that tells it from others lies. Lengths are in font sizes.
const (
	coreHeight = 0.62
	dotHeight  = 0.15
	leastWidth = 0.1 // for glyphs that state none
	coreInset  = 0.1 // on each side, as a share of the glyph's width
	// An OCR layer may lie this far beside what it stands for.
	maxLayerShift = 0.5
	// Paths up to this size may be letters.
	maxOutlineSize = 3
)

// The core is sampled at 8 by 8 points. It is covered if more than maxCovered of them are, and stands
// out if minContrast of them have another colour behind them.
const (
	samples     = 8
	maxCovered  = 48
	minContrast = 12
)

// coreOf returns the place on the page of a glyph's core.
func coreOf(r *glyph.Run, g glyph.Glyph) box {
	top, bottom := float32(-coreHeight), float32(0)
	switch g.Text {
	case '.', ',', '…':
		top = -dotHeight
	case '_':
		top, bottom = 0, dotHeight
	}
	width := max(g.End-g.Start, leastWidth*r.Size)
	return onPage(r, g.Start+coreInset*width, g.Start+(1-coreInset)*width, top, bottom)
}

// onPage returns the bounds of a stretch of a run, between two heights in font sizes below its baseline.
func onPage(r *glyph.Run, start, end, top, bottom float32) box {
	b := box{start, r.Baseline + top*r.Size, end, r.Baseline + bottom*r.Size}
	if r.Angle != glyph.Right {
		b = b.inFrame(360 - r.Angle)
	}
	return b
}

// sample returns a bit for each of the core's points that lies in b.
func sample(core, b box) uint64 {
	span := func(lo, hi, from, to float32) (first, end uint) {
		perPoint := samples / (to - from)
		return uint(min(max((lo-from)*perPoint+0.5, 0), samples)), uint(min(max((hi-from)*perPoint+0.5, 0), samples))
	}
	left, right := span(b.X0, b.X1, core.X0, core.X1)
	top, bottom := span(b.Y0, b.Y1, core.Y0, core.Y1)
	const everyRow = 0x0101010101010101
	return (1<<right - 1<<left) * everyRow & (1<<(samples*bottom) - 1<<(samples*top))
}

func isCovered(points uint64) bool { return bits.OnesCount64(points) > maxCovered }

// stackAt returns the indexes of the patches that overlap b, topmost first.
func (v *visibilityCheck) stackAt(b box) []int32 {
	stack := v.all.touching(b)
	const sortWork = 4 // visits for a comparison
	v.all.visits += sortWork * len(stack) * (bits.Len(uint(len(stack))) - 1)
	slices.SortFunc(stack, func(i, j int32) int {
		p, q := &v.patches[i], &v.patches[j]
		// Text ends before the paint that follows it, though its patches were added last.
		return cmp.Or(cmp.Compare(q.after, p.after), cmp.Compare(min(q.kind, 1), min(p.kind, 1)), cmp.Compare(j, i))
	})
	return stack
}

// lookAtPainted judges the painted glyph with the given index.
func (v *visibilityCheck) lookAtPainted(index int32, core box, c colour) visibility {
	stack, hidden := v.stackAt(core), unseen
	var covered uint64
	for ; len(stack) > 0 && v.patches[stack[0]].after > index; stack = stack[1:] {
		p := &v.patches[stack[0]]
		if p.kind == picturePatch {
			hidden = underPicture
		}
		if p.blended { // it may colour the glyph and the bare paper differently
			c = unknownColour
		}
		if covered |= v.coverOf(core, p); isCovered(covered) {
			return hidden
		}
	}
	if v.standsOut(core, c, stack) {
		return seen
	}
	return hidden
}

// standsOut reports whether a colour may differ from the stack of patches behind it, and the paper.
func (v *visibilityCheck) standsOut(core box, c colour, stack []int32) bool {
	var alike, unlike uint64
	for _, i := range stack {
		switch p := &v.patches[i]; {
		case !p.colour.matches(c):
			unlike |= sample(core, p.box) &^ alike
		case p.opaque:
			alike |= sample(core, p.box)
		}
	}
	if !c.matches(white) {
		unlike |= ^alike
	}
	return v.incomplete || bits.OnesCount64(unlike) >= minContrast
}

// lookAtInvisible judges a glyph that paints nothing by whether something else may show it: a picture,
// outlines or other text.
func (v *visibilityCheck) lookAtInvisible(index int32, core box, size float32) visibility {
	var covered uint64
	for _, i := range v.stackAt(core.widened(maxLayerShift * size)) {
		p := &v.patches[i]
		if _, long := p.sides(); long > size && (p.opaque || p.after > index) && p.kind != picturePatch { // too large for a letter
			if covered |= v.coverOf(core, p); isCovered(covered) {
				return unseen
			}
		}
		if p.mayShow(core, size) {
			return seen
		}
	}
	if v.incomplete {
		return seen
	}
	return unpainted
}

// mayShow reports whether a patch near an invisible glyph may be what a reader sees of it.
func (p *patch) mayShow(core box, size float32) bool {
	short, long := p.sides()
	switch p.kind {
	case textPatch:
		return p.overlaps(core)
	case rectanglePatch: // as of an l or a dash
		return long <= size
	case shapePatch:
		return short <= maxOutlineSize*size
	default:
		return true
	}
}
