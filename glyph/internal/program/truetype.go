package program

import (
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// A trueType draws the glyphs of a glyf table.
type trueType struct {
	glyf, loca, hmtx []byte
	offsetSize       int // in loca: 2 or 4
	metrics          int // how many glyphs hmtx gives an advance
	em               float32
}

func readTrueType(data []byte) *trueType {
	head := table(data, "head")
	return &trueType{
		glyf: table(data, "glyf"), loca: table(data, "loca"), hmtx: table(data, "hmtx"),
		offsetSize: 2 + 2*min(number(head, 50, 2), 1),
		metrics:    number(table(data, "hhea"), 34, 2),
		em:         float32(number(head, 18, 2)),
	}
}

func (t *trueType) count() int { return min(max(0, len(t.loca)/t.offsetSize-1), maxGlyphs) }

func (t *trueType) offset(glyph int) int {
	unit := 4 / t.offsetSize // short offsets count words
	return unit * number(t.loca, glyph*t.offsetSize, t.offsetSize)
}

func (t *trueType) isEmpty(glyph int) bool { return t.offset(glyph) >= t.offset(glyph+1) }

// maxComponents bounds the glyphs that one may be built from, and so the depth too.
const maxComponents = 32

func (t *trueType) draw(glyph int) *outline.Outline {
	o := outline.Outline{Advance: float32(number(t.hmtx, 4*min(glyph, t.metrics-1), 2))}
	if left := maxComponents; t.em == 0 || !t.add(&o, glyph, outline.Scale(1, 1), &left) {
		return nil
	}
	return o.Transform(outline.Scale(1/t.em, 1/t.em))
}

// add reports whether the glyph is sound.
func (t *trueType) add(o *outline.Outline, glyph int, m outline.Matrix, left *int) bool {
	start, end := t.offset(glyph), t.offset(glyph+1)
	if *left--; *left < 0 || start < 0 || start > end || start > len(t.glyf) {
		return false
	}
	if start == end {
		return true
	}
	const maxGlyphSize = 1 << 16
	parsed, _, err := tables.ParseGlyph(t.glyf[start:min(end, start+maxGlyphSize, len(t.glyf))])
	if err != nil {
		return false
	}
	switch g := parsed.Data.(type) {
	case tables.SimpleGlyph:
		first := 0
		for _, last := range g.EndPtsOfContours {
			if int(last) < first || int(last) >= len(g.Points) {
				return false
			}
			addContour(o, g.Points[first:int(last)+1], m)
			first = int(last) + 1
		}
	case tables.CompositeGlyph:
		for _, part := range g.Glyphs {
			placed := outline.Matrix{part.Scale[0], part.Scale[1], part.Scale[2], part.Scale[3]}
			if !part.IsAnchored() {
				x, y := part.ArgsAsTranslation()
				placed[4], placed[5] = float32(x), float32(y)
			}
			if !t.add(o, int(part.GlyphIndex), placed.Then(m), left) {
				return false
			}
		}
	}
	return true
}

// addContour adds a quadratic spline. Between two control points lies an unwritten point of the curve.
func addContour(o *outline.Outline, points []tables.GlyphContourPoint, m outline.Matrix) {
	at := func(i int) (p outline.Point, onCurve bool) {
		q := points[(i+len(points))%len(points)]
		return m.Apply(outline.Point{X: float32(q.X), Y: float32(q.Y)}), q.Flag&1 != 0
	}
	// endOf returns where the edge or curve that belongs to a point ends.
	endOf := func(i int) outline.Point {
		p, onCurve := at(i)
		next, nextOnCurve := at(i + 1)
		switch {
		case onCurve:
			return p
		case nextOnCurve:
			return next
		}
		return outline.Between(p, next, 0.5)
	}
	o.MoveTo(endOf(-1))
	for i := range points {
		if p, onCurve := at(i); !onCurve {
			o.QuadTo(p, endOf(i))
		} else if p != o.Pen() {
			o.LineTo(p)
		}
	}
}
