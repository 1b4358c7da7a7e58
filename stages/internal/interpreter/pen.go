package interpreter

import (
	"math"

	"github.com/pdflow/pdflow/glyph"
)

const (
	squareSlope = 0.0524 // tan 3°: a direction this near a square one is taken for it
	minSlant    = 0.1    // tan 5.7°
	minSize     = 1e-3   // points; smaller text paints nothing
	maxFaint    = 0.6    // alpha
	// Spacing under -maxTightening font sizes may put a glyph over the one before it.
	maxTightening = 0.08
)

const (
	percent  = 0.01
	kernUnit = 0.001 // in ems
)

// A pen is the text state worked out for the page. Lengths are in points, in the frame of the
// run's angle. It is prepared when text is shown, and lasts until the state changes.
type pen struct {
	glyph.Pen
	ready bool
	font  *glyph.Font
	run   glyph.Run // the style of what is shown
	axis  axis
	clip  box // X along, Y across

	kern     float32 // for a number in a TJ array
	drop     float32 // from the text's origin to the run's baseline
	perPoint float64 // text space for a point along
	tight    bool
	filled   bool // the glyphs show in the fill colour and no other

	// The show operator in hand.
	start   float32
	tangled bool // some glyph may lie over or before the one before it
}

// textPosition holds the text matrices (ISO 32000-2 §9.4.2). The text matrix is the line matrix
// moved by x and y.
type textPosition struct {
	line       matrix
	x, y       float64
	textObject int // how many have begun in the content stream
}

func (w *Worker) beginText() {
	w.setLine(identity)
	w.textObject++
}

func (w *Worker) setLine(m matrix) {
	if old := &w.line; m.a != old.a || m.b != old.b || m.c != old.c || m.d != old.d {
		w.pen.ready = false
	}
	w.line, w.x, w.y = m, 0, 0
}

func (w *Worker) moveLine(x, y float64) {
	w.line.e, w.line.f = w.line.apply(x, y)
	w.x, w.y = 0, 0
}

// An axis is the direction on the page that glyphs advance along. It outlasts changes of font.
type axis struct {
	x, y, sideX, sideY float64 // where a unit along it and a unit across it lead
	angle              glyph.Angle
	length, perPoint   float64 // points in a unit along it, and the inverse
	height             float64 // points in a unit across it, measured at right angles
	slanted            bool
}

func (a *axis) set(x, y, sideX, sideY float64) {
	if x == a.x && y == a.y && sideX == a.sideX && sideY == a.sideY {
		return
	}
	*a = axis{x: x, y: y, sideX: sideX, sideY: sideY}
	if area := math.Abs(x*sideY - y*sideX); area != 0 {
		a.angle, a.length = angleOf(x, y), math.Sqrt(x*x+y*y)
		a.perPoint = 1 / a.length
		a.height, a.slanted = area*a.perPoint, math.Abs(x*sideX+y*sideY) > minSlant*area
	}
}

// preparePen works out the text rendering matrix (§9.4.4). The state must have a font.
func (w *Worker) preparePen() {
	p, t, a := &w.pen, &w.state.text, &w.pen.axis
	p.ready, p.font = true, w.page.Fonts[t.font]
	r := &p.run
	r.Font, r.Mark, r.Flags = t.font, w.span.mark, w.span.flags|w.state.textFlags()

	// An em of advance is em units of text space: to the right, or in vertical writing upward.
	x, y := w.state.ctm.vector(w.line.a, w.line.b)
	sideX, sideY := w.state.ctm.vector(w.line.c, w.line.d)
	stretch := t.scaling * percent
	em := t.size * stretch
	if p.font.Vertical {
		x, y, sideX, sideY, stretch, em = sideX, sideY, x, y, 1, -t.size
	}
	if p.font.Backward {
		em = -em
	}
	sign := math.Copysign(1, em)
	a.set(sign*x, sign*y, sideX, sideY)
	unit := sign * a.length
	r.Angle, r.Size = a.angle, float32(a.height*math.Abs(t.size))*p.font.EmScale
	p.Scale, p.perPoint = float32(em*unit), sign*a.perPoint
	if r.Size < minSize || p.Scale == 0 {
		r.Size, r.Flags, p.Scale, p.perPoint = 1, r.Flags|glyph.Hidden, 1, 0
	} else if a.slanted {
		r.Flags |= glyph.Slanted
	}
	p.CharSpacing, p.WordSpacing = float32(t.charSpacing*stretch*unit), float32(t.wordSpacing*stretch*unit)
	p.tight = p.CharSpacing < -maxTightening*r.Size || p.CharSpacing+p.WordSpacing < -maxTightening*r.Size
	p.kern, p.drop = -p.Scale*kernUnit, 0
	if p.font.Backward {
		p.kern = -p.kern
	}
	if p.font.Vertical {
		r.Flags |= glyph.Upright
		p.kern, p.drop = -p.kern, (glyph.Ascent-0.5)*r.Size
	}
	if p.clip = w.state.clip; r.Angle != glyph.Right {
		p.clip = p.clip.inFrame(r.Angle)
	}
	w.concealed = w.concealed || r.Flags&glyph.Hidden != 0
	w.canvas.faded = w.canvas.faded || r.Flags&glyph.Invisible != 0 || r.Size < w.visibilityCheck.tiny
	p.filled = t.mode == fillMode && w.state.effects&blending == 0
	if t.mode >= clipModes {
		w.state.effects |= textClip
	}
}

// The text rendering modes (§9.3.6). From clipModes on they repeat, and also add to the clip.
const fillMode, strokeMode, fillAndStrokeMode, clipModes = 0, 1, 2, 4

// textFlags says how the rendering mode (§9.3.6), the alphas and the clip make text look.
func (s *graphicsState) textFlags() glyph.RunFlags {
	var flags glyph.RunFlags
	var alpha float32
	switch s.text.mode % clipModes {
	case fillMode:
		alpha = s.fill.alpha
	case strokeMode:
		alpha = s.stroke.alpha
	case fillAndStrokeMode:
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
	cos, sin := angle.ToPage(1, 0)
	turn := matrix{a: float64(cos), b: float64(-sin), c: float64(sin), d: float64(cos)}
	return turn.box(b.rect())
}
