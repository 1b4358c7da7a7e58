package interpreter

import (
	"math"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/interpret"
)

// Lengths in points.
const (
	maxRuleWidth = 3
	// In a shape that has curves or slopes, shorter level parts are not rules of their own.
	minRuleInDrawing = 20
	// Drawings that are drawingGap apart are merged, but none up to maxBullet across with a larger one.
	drawingGap, maxBullet = 2, 14
)

func (w *Worker) fillPath() {
	const minMitredRule = 8 // length over width, for a border whose ends are cut at a slant
	const ringSubpaths = 2  // a border may be filled between its outer and inner edge
	g, curved := &w.page.Graphics, 0
	for i := range w.path.subpaths {
		if w.path.subpaths[i].curved {
			curved++
		}
	}
	if g.Outlines += curved; curved > 0 {
		kind := interpret.Solid
		if w.path.subpaths[0].isFrame() && len(w.path.subpaths) <= ringSubpaths {
			kind = interpret.Frame
		}
		w.addDrawing(w.path.bounds, kind)
		return
	}
	for _, s := range w.path.subpaths {
		switch short, long := s.bounds.sides(); {
		case short <= maxRuleWidth && (!s.sloped || long >= minMitredRule*short):
			if long >= minRuleSide {
				w.addBox(&g.Rules, s.bounds)
			}
		case !s.sloped && s.edges <= rectangleEdges:
			w.addBox(&g.Fills, s.bounds)
		default:
			w.addDrawing(s.bounds, interpret.Solid)
		}
	}
}

func (w *Worker) strokePath() {
	half := float32(math.Abs(w.state.lineWidth) * math.Sqrt(math.Abs(w.state.ctm.determinant())) / 2)
	shortest := float32(minRuleSide)
	for _, s := range w.path.subpaths {
		if s.curved || s.sloped {
			w.addDrawing(s.bounds, s.strokedKind())
			shortest = minRuleInDrawing
		} else if s.closed && s.isRectangle() {
			w.addShape(s.bounds, interpret.Frame)
		}
	}
	for _, edge := range w.path.edges {
		_, long := edge.sides()
		if long < shortest {
			continue
		}
		if edge.X1-edge.X0 == long {
			edge.Y0, edge.Y1 = edge.Y0-half, edge.Y1+half
		} else {
			edge.X0, edge.X1 = edge.X0-half, edge.X1+half
		}
		if half > maxRuleWidth { // a stroke this broad is a bar
			w.addBox(&w.page.Fills, edge)
		} else {
			w.addBox(&w.page.Rules, edge)
		}
	}
}

func (s *subpath) strokedKind() interpret.ShapeKind {
	switch {
	case s.isFrame():
		return interpret.Frame
	case s.closed:
		return interpret.Solid
	}
	return interpret.Curve
}

// addBox appends the visible part of b, and reports whether it did.
func (w *Worker) addBox(list *[]block.Box, b box) bool {
	b, ok := b.within(w.state.clip)
	if !ok || len(*list) >= maxBoxes {
		return false
	}
	*list = append(*list, block.Box(b))
	w.actual.addGraphics(b)
	if w.span.figure != nil {
		w.addToFigure(block.Box(b))
	}
	return true
}

// addToFigure extends the bounds of the Figure element that is being drawn.
func (w *Worker) addToFigure(b block.Box) {
	list := w.page.Tagged
	if n := len(list) - 1; n >= 0 && list[n].Element == w.span.figure {
		list[n].Box = list[n].Box.Union(b)
	} else if n < maxBoxes {
		w.page.Tagged = append(w.page.Tagged, interpret.Tagged{Box: b, Element: w.span.figure})
	}
}

// addShape appends the visible part of a shape, unless that only strokes what was filled.
func (w *Worker) addShape(b box, kind interpret.ShapeKind) {
	b, ok := b.within(w.state.clip)
	list, shape := w.page.Shapes, interpret.Shape{Box: block.Box(b), Kind: kind}
	if n := len(list); ok && n < maxBoxes && (n == 0 || list[n-1] != shape) {
		w.page.Shapes = recycle.Append(list, shape)
	}
}

// addDrawing merges b with the drawing before it if they touch, so that a figure gives few boxes.
func (w *Worker) addDrawing(b box, kind interpret.ShapeKind) {
	w.addShape(b, kind)
	list := &w.page.Drawings
	if !w.addBox(list, b) || len(*list) == 1 {
		return
	}
	n := len(*list) - 1
	last, added := (*box)(&(*list)[n-1]), box((*list)[n])
	both := *last
	both.add(added)
	if _, touch := added.widened(drawingGap).within(*last); touch && (both.isBulletSized() || !last.isBulletSized() && !added.isBulletSized()) {
		*last, *list = both, (*list)[:n]
	}
}

func (b box) isBulletSized() bool {
	_, long := b.sides()
	return long <= maxBullet
}
