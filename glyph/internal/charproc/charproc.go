// Package charproc turns the procedure of a Type 3 glyph (ISO 32000-2 §9.6.4) into an outline. It reads
// filled and stroked paths and image masks, which is what fonts made from other fonts consist of.
package charproc

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/pdfobj"
)

// Limits on one glyph.
const (
	maxTokens = 1 << 15
	maxSaves  = 32
	maxImages = 16
)

type state struct {
	ctm       outline.Matrix
	lineWidth float32
}

// A painter runs one procedure.
type painter struct {
	lex       pdfobj.Lexer
	resources pdfobj.Value
	operands  []float32
	name      string // the latest operand that is one
	state
	saved []state

	path, out outline.Outline // in glyph space
	start     outline.Point   // of the current subpath
	images    int
	failed    bool
}

// Draw returns a glyph in glyph space. It returns nil if the glyph is too large, or paints something
// that has no outline here: text, a form, a shading or a picture in colours.
func Draw(procedure []byte, resources pdfobj.Value) *outline.Outline {
	p := painter{lex: pdfobj.Lexer{Data: procedure}, resources: resources, state: state{outline.Scale(1, 1), 1}}
	for tokens := 0; tokens < maxTokens && !p.failed; tokens++ {
		switch p.lex.Next() {
		case pdfobj.TokenEOF:
			return p.out.Transform(outline.Scale(1, 1))
		case pdfobj.TokenNumber:
			p.operands = append(p.operands, float32(p.lex.Number))
		case pdfobj.TokenName:
			p.name = string(p.lex.Bytes())
		case pdfobj.TokenKeyword:
			if op := string(p.lex.Raw()); !p.construct(op) {
				p.apply(op)
			}
			p.operands = p.operands[:0]
		default:
		}
	}
	return nil
}

func (p *painter) arg(i int) float32 {
	if i < len(p.operands) {
		return p.operands[i]
	}
	return 0
}

// point returns the point that two operands give.
func (p *painter) point(i int) outline.Point {
	return p.ctm.Apply(outline.Point{X: p.arg(i), Y: p.arg(i + 1)})
}

// construct runs an operator if it is one that builds a path, and reports whether it is.
func (p *painter) construct(op string) bool {
	switch op {
	case "m":
		p.start = p.point(0)
		p.path.MoveTo(p.start)
	case "l":
		p.path.LineTo(p.point(0))
	case "c":
		p.path.CubeTo(p.point(0), p.point(2), p.point(4))
	case "v":
		p.path.CubeTo(p.path.Pen(), p.point(0), p.point(2))
	case "y":
		p.path.CubeTo(p.point(0), p.point(2), p.point(2))
	case "h":
		p.path.LineTo(p.start)
	case "re":
		p.start = p.point(0)
		addBox(&p.path, p.ctm, outline.Box{X0: p.arg(0), Y0: p.arg(1), X1: p.arg(0) + p.arg(2), Y1: p.arg(1) + p.arg(3)})
		p.path.LineTo(p.start)
	default:
		return false
	}
	return true
}

func addBox(o *outline.Outline, m outline.Matrix, b outline.Box) {
	o.AddPolygon(m, outline.Point{X: b.X0, Y: b.Y0}, outline.Point{X: b.X1, Y: b.Y0}, outline.Point{X: b.X1, Y: b.Y1}, outline.Point{X: b.X0, Y: b.Y1})
}

func (p *painter) apply(op string) {
	switch a := p.arg; op {
	case "d0", "d1":
		p.out.Advance = a(0)
	case "q":
		p.saved = append(p.saved, p.state)
		p.failed = len(p.saved) > maxSaves
	case "Q":
		if last := len(p.saved) - 1; last >= 0 {
			p.state, p.saved = p.saved[last], p.saved[:last]
		}
	case "cm":
		p.ctm = outline.Matrix{a(0), a(1), a(2), a(3), a(4), a(5)}.Then(p.ctm)
	case "w":
		p.lineWidth = a(0)
	case "f*", "B*", "b*":
		p.alternateWindings()
		fallthrough
	case "f", "F", "B", "b":
		p.out.Add(outline.Scale(1, 1), &p.path)
		p.path = outline.Outline{}
	case "s":
		p.path.LineTo(p.start)
		fallthrough
	case "S":
		p.stroke()
		fallthrough
	case "n":
		p.path = outline.Outline{}
	case "BI":
		p.inlineImage()
	case "Do":
		image := p.resources.Get("XObject").Get(p.name)
		p.mask(image, image.AppendImage)
	case "BT", "sh":
		p.failed = true
	}
}

// alternateWindings turns contours so that the nonzero rule fills what the even-odd rule would. It
// takes a contour for a hole in those whose boxes hold its own.
func (p *painter) alternateWindings() {
	const maxContours = 64
	contours := slices.Collect(p.path.Contours())
	if len(contours) > maxContours {
		return
	}
	boxes := make([]outline.Box, len(contours))
	for i, contour := range contours {
		boxes[i] = outline.BoundsOf(contour)
	}
	for i, inner := range boxes {
		isHole := false
		for _, outer := range boxes {
			isHole = isHole != (min(inner.X0-outer.X0, inner.Y0-outer.Y0, outer.X1-inner.X1, outer.Y1-inner.Y1) > 0)
		}
		if isHole == (outline.Area(contours[i]) > 0) {
			slices.Reverse(contours[i])
		}
	}
}

// stroke paints a rectangle for each edge of the path.
func (p *painter) stroke() {
	half := p.lineWidth / 2 * float32(math.Hypot(float64(p.ctm[0]), float64(p.ctm[1])))
	for contour := range p.path.Contours() {
		for i, b := range contour[1:] {
			a := contour[i]
			if length := float32(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y))); length > 0 {
				cos, sin := (b.X-a.X)/length, (b.Y-a.Y)/length
				addBox(&p.out, outline.Matrix{cos, sin, -sin, cos, a.X, a.Y}, outline.Box{X0: -half, Y0: -half, X1: length + half, Y1: half})
			}
		}
	}
}
