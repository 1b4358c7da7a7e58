package outline

import (
	"cmp"
	"math"
	"slices"
)

// A Span is a stretch of ink on a level line.
type Span struct{ From, To float32 }

func (s Span) middle() float32 { return (s.From + s.To) / 2 }

// Spans returns the ink at a height, from left to right.
func (o *Outline) Spans(y float32) (spans []Span) {
	type crossing struct {
		x       float32
		winding int
	}
	crossings := make([]crossing, 0, 16)
	for contour := range o.Contours() {
		a := contour[len(contour)-1]
		for _, b := range contour {
			if (a.Y <= y) != (b.Y <= y) {
				crossings = append(crossings, crossing{a.X + (y-a.Y)/(b.Y-a.Y)*(b.X-a.X), cmp.Compare(a.Y, b.Y)})
			}
			a = b
		}
	}
	spans = make([]Span, 0, len(crossings)/2)
	slices.SortStableFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	winding := 0
	for _, c := range crossings {
		if winding == 0 {
			spans = append(spans, Span{c.x, c.x})
		}
		winding += c.winding
		spans[len(spans)-1].To = c.x
	}
	return spans
}

// Stems gathers the upright strokes of some letters. Most strokes that a level line crosses are stems,
// and diagonals lean both ways, so the medians are those of the stems.
type Stems struct{ widths, leans []float32 }

// Add measures a letter. Its widths are divided by thickening, which allows for capitals having
// thicker stems than small letters.
func (s *Stems) Add(letter *Outline, thickening float32) {
	const maxLean = 0.6 // what leans more is a curve, or another stroke
	box := letter.Bounds()
	if box.Y1 <= 0 {
		return
	}
	var below []Span
	const lowest, step, levels = 0.24, 0.13, 4 // shares of the height, clear of serifs
	for level := range levels {
		spans := letter.Spans(box.Y1 * (lowest + step*float32(level)))
		for i, span := range spans {
			s.widths = append(s.widths, (span.To-span.From)/thickening)
			if len(below) != len(spans) {
				continue
			}
			if lean := (span.middle() - below[i].middle()) / (step * box.Y1); lean > -maxLean && lean < maxLean {
				s.leans = append(s.leans, lean)
			}
		}
		below = spans
	}
}

// Width returns the width of a stem, at right angles to it.
func (s *Stems) Width() float32 {
	return Median(s.widths) / float32(math.Hypot(1, float64(s.Lean())))
}

// Lean returns how far a stem goes to the right for each unit that it rises.
func (s *Stems) Lean() float32 { return Median(s.leans) }

// Median sorts the values and returns the middle one, or 0 if there is none.
func Median(values []float32) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
