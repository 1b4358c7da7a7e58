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
	all := catalogue{forms[:], prototypes}
	g := compare(o, all)
	if body, accent := o.SplitAccent(); body != nil {
		if a := compare(accent, all.only(Accent)); a.matches[0].cost < farShape {
			g.body, g.accent = compare(body, all), a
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

func compare(o *outline.Outline, among catalogue) *Glyph {
	g := &Glyph{box: o.Bounds(), advance: o.Advance}
	if spans := o.Spans((g.box.Y0 + g.box.Y1) / 2); len(spans) == 1 {
		g.stem = spans[0].To - spans[0].From
	}
	vector, projection := feature.Of(o), feature.Projection{Weights: weights, Scales: scales, Origin: origin}
	point := projection.Apply(&vector)
	g.lean, g.solid = vector.Lean(), vector.Solid()
	g.matches = matchesOf(&point, among)
	return g
}

var searches = sync.Pool{New: func() any { return new(feature.Search) }}

// matchesOf returns the forms that are within reach of the nearest, best first.
func matchesOf(point *feature.Point, among catalogue) []match {
	// The dimensions are not quite independent, so that each counts for less than a measure of place.
	const perCost = 3 * feature.Unit * feature.Unit
	const reach = 30 * perCost // what size and place can make up for
	search := searches.Get().(*feature.Search)
	defer searches.Put(search)
	near := search.Near(point, among.prototypes, reach)
	var room [len(forms)]match
	matches, limit, end := room[:0], int32(math.MaxInt32), int32(0)
	for i := 0; len(near) > 0; i++ {
		f, distance := &among.forms[i], limit
		for end += int32(f.prototypes); len(near) > 0 && near[0].Index < end; near = near[1:] {
			distance = min(distance, near[0].Distance)
		}
		if distance < limit {
			matches, limit = append(matches, match{f, cost(distance) / perCost}), min(limit, distance+reach)
		}
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.cost*perCost > cost(limit) })
	slices.SortStableFunc(matches, byCost)
	return slices.Clone(matches)
}
