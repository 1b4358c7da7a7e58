package scan

import (
	"image"
	"math"
	"slices"
)

// A blot that may be a character, or a part of one, is between these shares of the page's longer side.
const minBlot, maxBlot = 1.0 / 1200, 1.0 / 10

// maxBlots is several times what the densest page of text has. Past it, the smallest are taken for a halftone's dots.
const maxBlots = 40_000

// Skews, in degrees.
const (
	maxSkew  = 15
	minSkew  = 0.15 // less does no harm
	skewStep = 0.5  // of the first search
)

// minSkewBlots is the least that can show a skew.
const minSkewBlots = 30

// Marks are the blots of a page that may be characters.
type Marks struct {
	boxes []image.Rectangle
	em    int // the size of the larger of them, which is about that of the body text
}

func side(box image.Rectangle) int { return max(box.Dx(), box.Dy()) }

// Marks finds the page's marks.
func (p *Page) Marks() Marks {
	longer := float64(max(p.Width, p.Height))
	boxes := slices.DeleteFunc(p.blots(), func(box image.Rectangle) bool {
		share := float64(side(box)) / longer
		return share < minBlot || share > maxBlot
	})
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return side(b) - side(a) })
	m := Marks{boxes: boxes[:min(len(boxes), maxBlots)]}
	// Weighing by size keeps specks and the strokes of one character from counting for much.
	total := 0
	for _, box := range m.boxes {
		total += side(box)
	}
	for i, left := 0, total/4; i < len(m.boxes) && left >= 0; i++ {
		m.em = side(m.boxes[i])
		left -= m.em
	}
	return m
}

// Lie returns how far the lines are turned clockwise from level or upright, in degrees, and whether they run down the page.
func (m Marks) Lie() (skew float64, down bool) {
	down = m.runDown()
	if len(m.boxes) < minSkewBlots {
		return 0, down
	}
	best := m.sharpness(0, down)
	for reach, step := float64(maxSkew), skewStep; step > minSkew/10; reach, step = step, step/5 {
		around := skew
		for degrees := around - reach; degrees <= around+reach; degrees += step {
			if sharpness := m.sharpness(degrees, down); sharpness > best {
				best, skew = sharpness, degrees
			}
		}
	}
	if math.Abs(skew) < minSkew {
		return 0, down
	}
	return skew, down
}

// runDown reports whether more characters have a close neighbour below than beside them: lines are further apart than letters.
func (m Marks) runDown() bool {
	const near, long = 0.4, 3 // in ems
	chained := func(reach image.Point, length func(image.Rectangle) int) (total int) {
		for _, chain := range gather(m.boxes, reach) {
			if n := length(chain); n >= long*m.em && n == side(chain) {
				total += n
			}
		}
		return total
	}
	reach := int(near * float64(m.em))
	return chained(image.Pt(0, reach), image.Rectangle.Dy) > chained(image.Pt(reach, 0), image.Rectangle.Dx)
}

// sharpness measures how well the marks fall into lines of a given skew.
func (m Marks) sharpness(degrees float64, down bool) (sum float64) {
	const binsPerEm, spread = 12, 3
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	places := make([]float64, len(m.boxes))
	for i, box := range m.boxes {
		x, y := float64(box.Min.X+box.Max.X)/2, float64(box.Min.Y+box.Max.Y)/2
		if down {
			x, y = -y, x
		}
		places[i] = (y*cos - x*sin) * binsPerEm / float64(m.em)
	}
	first := slices.Min(places) - spread
	bins := make([]float64, int(slices.Max(places)-first)+spread+1)
	for i, place := range places {
		// Each mark is spread over some bins, so that the sum does not jump as lines cross their edges.
		at := place - first
		for bin := int(at) - spread + 1; bin <= int(at)+spread; bin++ {
			bins[bin] += float64(side(m.boxes[i])) * (spread - math.Abs(float64(bin)-at))
		}
	}
	for _, bin := range bins {
		sum += bin * bin
	}
	return sum
}

// IsEmpty reports whether the page shows nothing that could be a character.
func (m Marks) IsEmpty() bool { return len(m.boxes) == 0 }
