package interpret

import (
	"math"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

const (
	squareSlope = 0.0524 // tan 3°: a direction this near a square one is taken for it
	minSlant    = 0.1    // tan 5.7°
	minSize     = 1e-3   // points; smaller text paints nothing
	maxFaint    = 0.6    // alpha
	// Spacing under -maxTightening font sizes may put a glyph over the one before it.
	maxTightening = 0.08
)

// A pen is the text state worked out for the page. Lengths are in points, in the frame of the
// run's angle. It is prepared when text is shown, and lasts until the state changes.
type pen struct {
	ready bool
	font  *glyph.Font
	run   glyph.Run // the style of what is shown
	clip  box       // X along, Y across

	scale                    float32 // for a glyph's width
	kern                     float32 // for a number in a TJ array
	charSpacing, wordSpacing float32
	drop                     float32 // from the text's origin to the run's baseline
	perPoint                 float64 // text space for a point along
	tight                    bool

	// The show operator in hand.
	start, at float32
	tangled   bool // some glyph may lie over or before the one before it
}

// textPosition holds the text matrices (ISO 32000-2 §9.4.2). The text matrix is the line matrix
// moved by x and y.
type textPosition struct {
	line matrix
	x, y float64
}

func (w *Worker) beginText() { w.setLine(identity) }

func (w *Worker) setLine(m matrix) {
	if old := &w.line; m.a != old.a || m.b != old.b || m.c != old.c || m.d != old.d {
		w.pen.ready = false
	}
	w.textPosition = textPosition{line: m}
}

func (w *Worker) moveLine(x, y float64) {
	w.line.e, w.line.f = w.line.apply(x, y)
	w.x, w.y = 0, 0
}

func (w *Worker) setFont(name []byte) {
	font, known := w.names.fonts.find(w.scope, name)
	if !known {
		*font = w.useFont(w.resource(fonts, name))
	}
	if *font != w.state.text.font {
		w.state.text.font, w.pen.ready = *font, false
	}
}

// useFont returns the font's index in the page, and replays its diagnostics on its first use there.
func (w *Worker) useFont(dict pdfobj.Value) int32 {
	font := w.shared.fonts.Load(dict)
	for _, d := range font.Diagnostics {
		w.report(d)
	}
	return w.indexOf(font)
}

func (w *Worker) indexOf(font *glyph.Font) int32 {
	index, ok := w.fontIndex[font]
	if !ok {
		index = int32(len(w.page.Fonts))
		w.fontIndex[font] = index
		w.page.Fonts, w.page.Doubtful = append(w.page.Fonts, font), append(w.page.Doubtful, 0)
	}
	return index
}

// preparePen works out the text rendering matrix (§9.4.4). The state must have a font.
func (w *Worker) preparePen() {
	p, t := &w.pen, &w.state.text
	p.ready, p.font = true, w.page.Fonts[t.font]
	p.run = glyph.Run{Font: t.font, Mark: w.span.mark, Flags: w.span.flags | w.state.textFlags()}

	// The axis is the one that glyphs advance along; an em of advance is em units of it.
	m := w.line.then(&w.state.ctm)
	axisX, axisY, stretch := m.a, m.b, t.scaling/100
	em := t.size * stretch
	if p.font.Vertical {
		axisX, axisY, stretch, em = m.c, m.d, 1, -t.size
	}
	if em < 0 {
		axisX, axisY = -axisX, -axisY
	}
	length, area := math.Sqrt(axisX*axisX+axisY*axisY), math.Abs(m.determinant())
	unit, size := math.Copysign(length, em), area/length*math.Abs(t.size)*float64(p.font.EmScale)
	if size < minSize || em*unit == 0 {
		p.run.Flags |= glyph.Hidden
		axisX, axisY, unit, em, size = 1, 0, 1, 1, 1
	} else if math.Abs(m.a*m.c+m.b*m.d) > minSlant*area {
		p.run.Flags |= glyph.Slanted
	}
	p.run.Angle, p.run.Size = angleOf(axisX, axisY), float32(size)
	p.scale, p.perPoint = float32(em*unit), 1/unit
	p.charSpacing, p.wordSpacing = float32(t.charSpacing*stretch*unit), float32(t.wordSpacing*stretch*unit)
	p.tight = min(p.charSpacing, p.charSpacing+p.wordSpacing) < -maxTightening*p.run.Size
	p.kern, p.drop = -p.scale/1000, 0
	if p.font.Vertical {
		p.run.Flags |= glyph.Upright
		p.kern, p.drop = -p.kern, (glyph.Ascent-0.5)*p.run.Size
	}
	p.clip = w.state.clip.inFrame(p.run.Angle)
}

// textFlags says how the rendering mode (§9.3.6), the alphas and the clip make text look.
func (s *graphicsState) textFlags() glyph.RunFlags {
	const fill, stroke, fillAndStroke, clipModes = 0, 1, 2, 4
	var flags glyph.RunFlags
	var alpha float32
	switch int(min(max(s.text.mode, 0), 2*clipModes)) % clipModes {
	case fill:
		alpha = s.fill.alpha
	case stroke:
		alpha = s.stroke.alpha
	case fillAndStroke:
		alpha, flags = max(s.fill.alpha, s.stroke.alpha), glyph.Thickened
	}
	if alpha *= s.groupAlpha; alpha == 0 {
		flags = glyph.Invisible
	} else if alpha <= maxFaint {
		flags |= glyph.Faint
	}
	if s.clippedOut {
		flags |= glyph.Hidden
	}
	return flags
}

func angleOf(x, y float64) glyph.Angle {
	level, upright := math.Abs(y) <= squareSlope*math.Abs(x), math.Abs(x) <= squareSlope*math.Abs(y)
	switch {
	case level && x >= 0, math.IsNaN(x + y):
		return glyph.Right
	case level:
		return glyph.Left
	case upright && y > 0:
		return glyph.Down
	case upright:
		return glyph.Up
	}
	return glyph.Angle(math.Round(math.Atan2(y, x)*180/math.Pi)+360) % 360
}

// inFrame returns the bounds of b in an angle's frame.
func (b box) inFrame(angle glyph.Angle) box {
	if angle == glyph.Right {
		return b
	}
	cos, sin := angle.ToPage(1, 0)
	turn := matrix{a: float64(cos), b: float64(-sin), c: float64(sin), d: float64(cos)}
	return turn.box(pdfobj.Rect{X0: float64(b.X0), Y0: float64(b.Y0), X1: float64(b.X1), Y1: float64(b.Y1)})
}
