package interpret

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// graphicsState is the part of ISO 32000-2 §8.4 that bears on what is read. It holds no pointers,
// so that q and Q are plain copies.
type graphicsState struct {
	ctm          matrix // to the displayed page
	clip         box    // the bounds of the clipping path
	clippedOut   bool   // the clipping path is empty
	fill, stroke ink
	pattern      paintID // that fills
	groupAlpha   float32 // of the transparency groups being drawn
	lineWidth    float64
	text         textState
}

type ink struct {
	alpha float32
	white bool
}

// textState is that of §9.3.
type textState struct {
	font                     int32 // index of the page's Fonts, or noFont
	size, leading, rise      float64
	charSpacing, wordSpacing float64
	scaling                  float64 // in percent
	mode                     uint8
}

const noFont = -1

func initialState(v *tokenize.View, width, height float32) graphicsState {
	s := graphicsState{
		clip: box{X1: width, Y1: height}, fill: ink{alpha: 1}, stroke: ink{alpha: 1}, groupAlpha: 1,
		lineWidth: 1, text: textState{font: noFont, scaling: 100},
	}
	if v.Boxless {
		s.clip = box{}.widened(maxCoordinate)
	}
	u, b := v.UserUnit, v.Box
	switch v.Rotate {
	case 90:
		s.ctm = matrix{0, u, u, 0, -u * b.Y0, -u * b.X0}
	case 180:
		s.ctm = matrix{-u, 0, 0, u, u * b.X1, -u * b.Y0}
	case 270:
		s.ctm = matrix{0, -u, -u, 0, u * b.Y1, u * b.X1}
	default:
		s.ctm = matrix{u, 0, 0, -u, -u * b.X0, u * b.Y1}
	}
	return s
}

// clipTo narrows the clipping path.
func (w *Worker) clipTo(b box) {
	if clip, ok := b.within(w.state.clip); ok {
		w.state.clip = clip
	} else {
		w.state.clippedOut = true
	}
	w.pen.ready = false
}

// maxSaved bounds a content stream's saved states. Past it the older half is forgotten, which costs
// nothing in the files that get there: they save and never restore.
const maxSaved = 4096

func (w *Worker) save() {
	if len(w.saved)-w.savedBase == maxSaved {
		w.saved, w.forgotten = slices.Delete(w.saved, w.savedBase, w.savedBase+maxSaved/2), true
	}
	w.saved = append(w.saved, w.state)
}

func (w *Worker) restore() {
	if n := len(w.saved); n > w.savedBase {
		w.state, w.saved, w.pen.ready = w.saved[n-1], w.saved[:n-1], false
	} else if w.forgotten {
		w.overLimit("graphics states are nested over %d deep, so text may be out of place", maxSaved/2)
	}
}

// parameters are what a graphics state parameter dictionary sets (§8.4.5). A negative number is unset.
type parameters struct {
	fillAlpha, strokeAlpha float32
	lineWidth, fontSize    float64
	font                   int32
	mask                   paintID
}

func (w *Worker) readParameters(dict pdfobj.Value) parameters {
	p := parameters{fillAlpha: -1, strokeAlpha: -1, lineWidth: -1, font: noFont}
	for key, value := range dict.RawEntries() {
		switch string(key) {
		case "ca":
			p.fillAlpha = float32(numberOr(value, -1))
		case "CA":
			p.strokeAlpha = float32(numberOr(value, -1))
		case "LW":
			p.lineWidth = numberOr(value, -1)
		case "SMask":
			p.mask = w.paintOf(value.Resolve().Get("G"), true)
		case "Font":
			if pair := value.Resolve(); pair.Len() == 2 {
				p.font, p.fontSize = w.useFont(pair.Index(0)), pair.Index(1).Float()
			}
		}
	}
	return p
}

func numberOr(v pdfobj.Value, otherwise float64) float64 {
	if v = v.Resolve(); v.Kind() == pdfobj.Integer || v.Kind() == pdfobj.Real {
		return v.Float()
	}
	return otherwise
}

func (w *Worker) setParameters(name []byte) {
	p, known := w.names.parameters.find(w.scope, name)
	if !known {
		*p = w.readParameters(w.resource(extGStates, name).Resolve())
	}
	s := &w.state
	if p.fillAlpha >= 0 {
		s.fill.alpha = p.fillAlpha
	}
	if p.strokeAlpha >= 0 {
		s.stroke.alpha = p.strokeAlpha
	}
	if p.lineWidth >= 0 {
		s.lineWidth = p.lineWidth
	}
	if p.font != noFont {
		s.text.font, s.text.size = p.font, p.fontSize
	}
	w.usePaint(p.mask, &s.ctm, s.clip)
	w.pen.ready = false
}
