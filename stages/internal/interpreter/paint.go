package interpreter

import (
	"bytes"
	"math"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A paint is a content stream that shows only through what is painted with it: the cell of a tiling
// pattern (ISO 32000-2 §8.7.3), or the group of a soft mask (§11.6.5). Each is drawn once, after the page.
type paint struct {
	form         *form
	isMask       bool
	stepX, stepY float64 // between a pattern's cells
	used         bool
	ctm          matrix // from the form's parent space, at its first use
	area         box    // the bounds of all that was painted with it
}

// A paintID is an index of [paints.list] plus one, or noPaint.
type paintID int32

const noPaint paintID = 0

// paints are those of a page that may show text or a picture.
type paints struct {
	list     []paint
	used     []paintID // in the order of first use
	byObject map[int]paintID
}

func (p *paints) reset() {
	p.list, p.used = recycle.Emptied(p.list), p.used[:0]
	clear(p.byObject)
}

// paintOf returns the paint of a pattern or a mask's group. Shadings and hatchings have none.
func (w *Worker) paintOf(stream pdfobj.Value, isMask bool) paintID {
	id, known := w.paints.byObject[stream.Object()]
	if known || stream.Kind() != pdfobj.Stream {
		return id
	}
	if f := w.shared.form(stream); f.mayShowMoreThanPaths() {
		w.paints.list = append(w.paints.list, paint{
			form: f, isMask: isMask, stepX: math.Abs(stream.Get("XStep").Float()), stepY: math.Abs(stream.Get("YStep").Float()),
		})
		id = paintID(len(w.paints.list))
	} else {
		w.charge(f)
	}
	w.paints.byObject[stream.Object()] = id
	return id
}

func (f *form) mayShowMoreThanPaths() bool {
	return bytes.Contains(f.content, []byte("BT")) || bytes.Contains(f.content, []byte("Do")) || bytes.Contains(f.content, []byte("BI"))
}

// patternNamed returns the paint for the name that scn may end in.
func (w *Worker) patternNamed(name []byte) paintID {
	if len(name) == 0 {
		return noPaint
	}
	id, known := w.names.patterns.find(w.scope, name)
	if !known {
		*id = w.paintOf(w.resource(patterns, name).Resolve(), false)
	}
	return *id
}

// usePaint notes that an area is painted.
func (w *Worker) usePaint(id paintID, ctm *matrix, area box) {
	if id == noPaint || w.state.clippedOut || w.span.flags&glyph.Hidden != 0 {
		return
	}
	p := &w.paints.list[id-1]
	switch area, shows := area.within(w.state.clip); {
	case shows && p.used:
		p.area.add(area)
	case shows:
		p.used, p.ctm, p.area = true, *ctm, area
		w.paints.used = append(w.paints.used, id)
	}
}

// drawPaints draws those that the page has used, and those that they use in turn.
func (w *Worker) drawPaints(initial *graphicsState) {
	onImage := w.OnImage
	w.OnImage = nil
	for i := 0; i < len(w.paints.used) && !w.stopped; i++ {
		p := w.paints.list[w.paints.used[i]-1] // a copy, since the list may grow
		w.state = *initial
		w.drawPaint(&p)
	}
	w.OnImage = onImage
}

func (w *Worker) drawPaint(p *paint) {
	w.state.ctm, w.span = p.ctm, span{mark: noMark}
	w.clipTo(p.area)
	if p.isMask {
		w.span.flags = glyph.Invisible // so it gives way to text in its place, as a shadow should
	} else if w.moveToCell(p) {
		w.span.flags = glyph.Watermark
	}
	graphics, isContent := w.page.Graphics, w.span.flags == 0
	w.drawForm(p.form)
	if !isContent {
		w.page.Graphics = graphics
	}
}

// moveToCell moves to the pattern's cell in the middle of its area, and reports whether the area is
// tiled with several.
func (w *Worker) moveToCell(p *paint) (tiled bool) {
	const minTiles = 1.5
	toPage := p.form.matrix.then(&p.ctm)
	toPattern := toPage.inverse()
	area, cell := toPattern.box(p.area.rect()), p.form.bbox
	shift := func(lo, hi float32, cellLo, cellHi, step float64) float64 {
		if step == 0 {
			return 0
		}
		tiled = tiled || float64(hi-lo) > minTiles*step
		return step * math.Round((float64(lo+hi)-cellLo-cellHi)/2/step)
	}
	x, y := toPage.vector(shift(area.X0, area.X1, cell.X0, cell.X1, p.stepX), shift(area.Y0, area.Y1, cell.Y0, cell.Y1, p.stepY))
	w.state.ctm.e += x
	w.state.ctm.f += y
	return tiled
}
