package interpreter

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A canvas records what a page paints, and when, so that unseen text can be found. Time is told by
// the number of glyphs drawn.
type canvas struct {
	patches    []patch
	regions    regions
	text       textGrid
	colours    []colourChange // of the text; the first is at glyph 0
	textColour colour         // the last of them
	incomplete bool           // something is painted that has no patch
	faded      bool           // some text is invisible or tiny
}

// A patch is an area that has been painted.
type patch struct {
	box
	colour  colour
	after   int32    // how many glyphs were drawn before it
	round   bool     // its region has more corners than a box
	region  regionID // if it has one, it hides the earlier text within both that and its box
	kind    patchKind
	opaque  bool // it hides all that lay within its box
	blended bool
}

type patchKind uint8

const (
	textPatch patchKind = iota // the bounds of painted glyphs
	rectanglePatch
	shapePatch   // the bounds of any other path
	picturePatch // an image, or paint that may stand for one
)

// A colourChange gives the colour of the glyphs from one on.
type colourChange struct {
	from   int32
	colour colour
}

func (c *canvas) reset() {
	const usualPatches = 64
	*c = canvas{patches: recycle.Room(c.patches, usualPatches), colours: append(c.colours[:0], colourChange{0, black}), textColour: black, regions: c.regions}
	c.regions.reset()
}

// setTextColour notes the colour of the glyphs that are drawn next.
func (w *Worker) setTextColour(to colour) {
	c, from := &w.canvas, int32(len(w.page.Glyphs))
	if c.colours[len(c.colours)-1].from == from {
		c.colours = c.colours[:len(c.colours)-1]
	}
	c.colours, c.textColour = append(c.colours, colourChange{from, to}), to
}

// rewind follows the removal of the glyphs from one on. What was painted among them comes to lie under
// whatever takes their place, which has their colour if they had only one.
func (c *canvas) rewind(to int32) {
	c.text.glyphs = min(c.text.glyphs, to)
	for i := len(c.patches) - 1; i >= 0 && c.patches[i].after > to; i-- {
		c.patches[i].after = to
	}
	n := len(c.colours)
	for c.colours[n-1].from > to {
		n--
	}
	if n < len(c.colours) {
		c.colours, c.textColour = append(c.colours[:n], colourChange{to, unknownColour}), unknownColour
	}
}

// minCover is the least thickness, in points, of a patch that counts as hiding text. Rules are thinner.
const minCover = 1

// addPatch records paint of an alpha. The patch is opaque if the caller and the graphics state both say so.
func (w *Worker) addPatch(p patch, alpha float32) {
	s, c := &w.state, &w.canvas
	var shows bool
	if p.box, shows = p.within(s.clip); !shows || !w.paintsAt(alpha) {
		return
	}
	if len(c.patches) == maxBoxes {
		c.incomplete = true
		return
	}
	p.opaque = p.opaque && s.clipRegion == noRegion && s.covers(p.box, alpha)
	if p.blended = s.effects&blending != 0; p.blended {
		p.colour = unknownColour
	}
	if s.effects&(softMask|groupMask|textClip) != 0 {
		p.kind = picturePatch
	}
	p.after = int32(len(w.page.Glyphs))
	c.patches = recycle.Append(c.patches, p)
}

// covers reports whether solid paint of an alpha, with the bounds b, replaces what it is painted on.
func (s *graphicsState) covers(b box, alpha float32) bool {
	short, _ := b.sides()
	return short >= minCover && alpha*s.groupAlpha >= 1 && s.effects == 0
}

// paintsAt reports whether paint of an alpha reaches the page.
func (w *Worker) paintsAt(alpha float32) bool {
	return alpha*w.state.groupAlpha > 0 && !w.state.clippedOut && w.span.flags&glyph.Hidden == 0
}

// patchClip records paint that may lie anywhere within the clip.
func (w *Worker) patchClip(kind patchKind) {
	w.addPatch(patch{box: w.state.clip, colour: unknownColour, kind: kind}, w.state.fill.alpha)
}

func (w *Worker) patchFill() {
	fill, subpaths := &w.state.fill, w.path.subpaths
	// By the nonzero rule, rectangles that all run one way cut no holes in one another (ISO 32000-2 §8.5.3.3).
	whole := len(subpaths) == 1 || !w.path.evenOdd && !slices.ContainsFunc(subpaths, func(s subpath) bool {
		return !s.isRectangle() || (s.area > 0) != (subpaths[0].area > 0)
	})
	for i := range subpaths {
		p := patch{box: subpaths[i].bounds, colour: fill.colour, kind: shapePatch}
		switch {
		case w.state.pattern != noPaint:
			p.kind = picturePatch
		case subpaths[i].isRectangle():
			p.kind, p.opaque = rectanglePatch, fill.space != unknownSpace && (whole || w.path.standsApart(i))
		}
		n := len(w.canvas.patches)
		if w.addPatch(p, fill.alpha); len(w.canvas.patches) > n && (p.kind == shapePatch || p.opaque && w.state.clipRegion != noRegion) {
			w.giveRegion(&w.canvas.patches[n], i)
		}
	}
}

// giveRegion keeps the shape of the patch of a filled subpath, if it may cover text.
func (w *Worker) giveRegion(p *patch, subpath int) {
	s := &w.state
	if p.after == 0 || s.fill.space == unknownSpace || !s.covers(p.box, s.fill.alpha) || !w.mayHaveTextAt(p.box) {
		return
	}
	id := s.clipRegion
	if p.kind == shapePatch {
		if !w.path.standsApart(subpath) {
			return
		}
		const boxPoints = 5 // with the one that closes it
		outline := w.path.outline(subpath)
		id, p.round = w.canvas.regions.add(outline, id), len(outline) > boxPoints
	}
	if id != unknownRegion {
		p.region = id
	}
}

// coverOf returns the points of a core that a patch hides, if it is painted after the glyph.
func (c *canvas) coverOf(core box, p *patch) uint64 {
	if !p.mayCover() || p.isIconOver(core) {
		return 0
	}
	return c.regions.sample(core, sample(core, p.box), p.region)
}

// isIconOver reports whether a patch is a small round shape. One that has slipped onto a word
// leaves it readable, and hiding some of its letters would break it.
func (p *patch) isIconOver(core box) bool {
	const squareSlack, coresWide = 0.2, 5
	short, long := p.sides()
	_, coreSide := core.sides()
	return p.round && long < coresWide*coreSide && approx.Alike(short, long, squareSlack)
}

func (p *patch) mayCover() bool { return p.opaque || p.region != noRegion }

// capReach is how far past its ends each line cap (§8.4.3.3) covers a line's height, in half widths.
var capReach = [...]float32{0, 0.7, 1}

func (w *Worker) patchStroke() {
	const thinnest = 0.25 // half the width of a hairline, in points
	s, m := &w.state, &w.state.ctm
	half := math.Abs(s.lineWidth) / 2
	x, y := max(thinnest, float32(half*math.Sqrt(m.a*m.a+m.c*m.c))), max(thinnest, float32(half*math.Sqrt(m.b*m.b+m.d*m.d)))
	add := func(b box, x, y float32, kind patchKind, opaque bool) {
		w.addPatch(patch{box: box{b.X0 - x, b.Y0 - y, b.X1 + x, b.Y1 + y}, colour: s.stroke.colour, kind: kind, opaque: opaque}, s.stroke.alpha)
	}
	for _, dot := range w.path.dots {
		add(boxAt(dot), x, y, shapePatch, false)
	}
	for _, sub := range w.path.subpaths {
		if _, long := sub.bounds.sides(); sub.curved || sub.sloped || long < minRuleSide {
			add(sub.bounds, x, y, shapePatch, false)
		}
	}
	solid, reach := !s.dashed && s.stroke.space != unknownSpace, capReach[s.lineCap]
	for _, edge := range w.path.edges {
		if short, long := edge.sides(); edge.X1-edge.X0 == long {
			add(edge, reach*x, y, rectanglePatch, solid && short <= y/2)
		} else {
			add(edge, x, reach*y, rectanglePatch, solid && short <= x/2)
		}
	}
}
