package shape

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/pdflow/pdflow/glyph/internal/feature"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// A Glyph is an outline that has been compared with the prototypes, as yet without regard to its size
// and place. It is immutable.
type Glyph struct {
	box     outline.Box
	advance float32
	lean    float32
	solid   bool    // the ink fills the box
	stem    float32 // the width of the ink halfway up, if that is one stroke
	matches []match // the nearest forms, best first

	body, accent *Glyph // nil unless the glyph has those two parts
}

// farShape is the cost beyond which a shape is not that of a form, wherever it lies.
const farShape = 42

// A match is a form with a cost.
type match struct {
	*form
	cost cost
}

func byCost(a, b match) int { return cmp.Compare(a.cost, b.cost) }

// Compare compares an outline, which must not be blank, with the prototypes.
func Compare(o *outline.Outline) *Glyph {
	g := compare(o, false)
	if body, accent := o.SplitAccent(); body != nil {
		if a := compare(accent, true); a.matches[0].cost < farShape {
			g.body, g.accent = compare(body, false), a
		}
	}
	return g
}

// Familiar reports whether the glyph is like some form, wherever it may lie.
func (g *Glyph) Familiar() bool {
	return g.matches[0].cost < farShape || g.body != nil && g.body.Familiar()
}

// Size estimates the bytes that the glyph holds.
func (g *Glyph) Size() int {
	const fixed, perMatch = 512, 16 // with its parts
	return fixed + perMatch*cap(g.matches)
}

var rulers = sync.Pool{New: func() any { return new(feature.Ruler) }}

func compare(o *outline.Outline, accentsOnly bool) *Glyph {
	g := &Glyph{box: o.Bounds(), advance: o.Advance}
	if spans := o.Spans((g.box.Y0 + g.box.Y1) / 2); len(spans) == 1 {
		g.stem = spans[0].To - spans[0].From
	}
	vector, projection := feature.Of(o), feature.Projection{Weights: weights, Scales: scales, Origin: origin}
	point := projection.Apply(&vector)
	g.lean, g.solid = vector.Lean(), vector.Solid()
	ruler := rulers.Get().(*feature.Ruler)
	defer rulers.Put(ruler)
	ruler.Set(&point)

	// The dimensions are not quite independent, so that each counts for less than a measure of place.
	const perCost = 3 * feature.Unit * feature.Unit
	const reach = 30 * perCost // what size and place can make up for
	limit, rest := int32(math.MaxInt32), prototypes
	for i := range forms {
		f := &forms[i]
		own := rest[:int(f.prototypes)*feature.Dimensions]
		if rest = rest[len(own):]; accentsOnly && f.kind != Accent {
			continue
		}
		if distance := nearest(ruler, own, limit); distance < limit {
			g.matches = append(g.matches, match{f, cost(distance) / perCost})
			limit = min(limit, distance+reach)
		}
	}
	g.matches = slices.DeleteFunc(g.matches, func(m match) bool { return m.cost*perCost > cost(limit) })
	slices.SortStableFunc(g.matches, byCost)
	return g
}

// nearest returns the distance to the nearest of some prototypes, or the limit if that is less.
func nearest(ruler *feature.Ruler, stored string, limit int32) int32 {
	for ; stored != ""; stored = stored[feature.Dimensions:] {
		limit = min(limit, ruler.Distance(stored, limit))
	}
	return limit
}
