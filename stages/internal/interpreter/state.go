package interpreter

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// graphicsState is the part of ISO 32000-2 §8.4 that bears on what is read. It holds no pointers,
// so that q and Q are plain copies.
type graphicsState struct {
	ctm          matrix   // to the displayed page
	clip         box      // the bounds of the clipping path
	clipRegion   regionID // its shape, unless it is a rectangle
	clippedOut   bool     // the clipping path is empty
	effects      effects
	dashed       bool
	lineCap      uint8
	fill, stroke ink
	pattern      paintID // that fills
	groupAlpha   float32 // of the transparency groups being drawn
	lineWidth    float64
	text         textState
}

// effects are what keeps paint from simply replacing all that lies within its bounds.
type effects uint8

const (
	blendMode effects = 1 << iota // other than Normal
	softMask
	overprint
	groupBlend // a group that is being drawn has a blend mode
	groupMask  // or a soft mask
	textClip   // the clipping path includes glyphs

	blending = blendMode | groupBlend
)

// beginGroup hands what applies to a transparency group as a whole over to it (§11.6.6).
func (s *graphicsState) beginGroup() {
	s.groupAlpha *= s.fill.alpha
	s.fill.alpha, s.stroke.alpha = 1, 1
	if s.effects&blendMode != 0 {
		s.effects |= groupBlend
	}
	if s.effects&softMask != 0 {
		s.effects |= groupMask
	}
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
		clip: box{X1: width, Y1: height}, fill: ink{colour: black, alpha: 1}, stroke: ink{colour: black, alpha: 1}, groupAlpha: 1,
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

// A savedState is what q saves. As in viewers, that includes the position within a text object.
type savedState struct {
	graphicsState
	position textPosition
}

func (w *Worker) save() {
	if len(w.saved)-w.savedBase == maxSaved {
		w.saved, w.forgotten = slices.Delete(w.saved, w.savedBase, w.savedBase+maxSaved/2), true
	}
	w.saved = append(w.saved, savedState{w.state, w.textPosition})
}

func (w *Worker) restore() {
	if n := len(w.saved); n > w.savedBase {
		last := &w.saved[n-1]
		if last.position.textObject == w.textObject {
			w.textPosition = last.position
		}
		w.state, w.saved, w.pen.ready = last.graphicsState, w.saved[:n-1], false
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
	given, effects         effects // those that it sets or clears, and those that it sets
	dashes, lineCap        int
}

func (w *Worker) readParameters(dict pdfobj.Value) parameters {
	p := parameters{fillAlpha: -1, strokeAlpha: -1, lineWidth: -1, font: noFont, dashes: -1, lineCap: -1}
	give := func(e effects, on bool) {
		if p.given |= e; on {
			p.effects |= e
		}
	}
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
			give(softMask, value.Resolve().Kind() == pdfobj.Dict)
		case "BM":
			mode := firstName(value.Resolve())
			give(blendMode, mode != "Normal" && mode != "Compatible")
		case "op", "OP":
			give(overprint, value.Resolve().Bool())
		case "D":
			p.dashes = value.Resolve().Index(0).Len()
		case "LC":
			p.lineCap = value.Resolve().Int()
		case "Font":
			if pair := value.Resolve(); pair.Len() == 2 {
				p.font, p.fontSize = w.useFont(pair.Index(0)), pair.Index(1).Float()
			}
		}
	}
	return p
}

func (s *graphicsState) setLineCap(style int) {
	if style >= 0 && style < len(capReach) {
		s.lineCap = uint8(style)
	}
}

// firstName returns a name, or the one that an array starts with.
func firstName(v pdfobj.Value) string {
	if v.Kind() == pdfobj.Array {
		v = v.Index(0)
	}
	return v.Name()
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
	if p.dashes >= 0 {
		s.dashed = p.dashes > 0
	}
	s.setLineCap(p.lineCap)
	s.effects = s.effects&^p.given | p.effects
	w.usePaint(p.mask, &s.ctm, s.clip)
	w.pen.ready = false
}
