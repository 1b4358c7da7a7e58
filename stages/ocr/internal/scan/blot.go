package scan

import (
	"cmp"
	"image"
	"slices"
)

// blots returns the bounds of each patch of connected ink.
func (p *Page) blots() []image.Rectangle {
	type span struct{ from, to, blot int }
	var above, here []span
	var sets rectangleSets
	for y := range p.Height {
		row, first := p.row(y), 0
		for x := 0; x < len(row); x++ {
			if row[x] >= p.threshold {
				continue
			}
			from := x
			for x < len(row) && row[x] < p.threshold {
				x++
			}
			for first < len(above) && above[first].to < from {
				first++
			}
			blot, box := -1, image.Rect(from, y, x, y+1)
			for i := first; i < len(above) && above[i].from <= x; i++ {
				if blot < 0 {
					blot = sets.root(above[i].blot)
					sets.bounds[blot] = sets.bounds[blot].Union(box)
				}
				sets.join(blot, above[i].blot)
			}
			if blot < 0 {
				blot = sets.add(box)
			}
			here = append(here, span{from, x, blot})
		}
		above, here = here, above[:0]
	}
	return sets.all()
}

func grown(box image.Rectangle, reach image.Point) image.Rectangle {
	return image.Rectangle{box.Min.Sub(reach), box.Max.Add(reach)}
}

// gather unites the boxes that overlap once they are grown by a reach in each direction.
func gather(boxes []image.Rectangle, reach image.Point) []image.Rectangle {
	return gatherSets(slices.Clone(boxes), reach).all()
}

// gatherSets sorts the boxes, and returns sets that have them in that order.
func gatherSets(boxes []image.Rectangle, reach image.Point) *rectangleSets {
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	sets := new(rectangleSets)
	for _, box := range boxes {
		sets.add(box)
	}
	for i, box := range boxes {
		near := grown(box, reach)
		for j := i + 1; j < len(boxes) && boxes[j].Min.X < near.Max.X; j++ {
			if near.Overlaps(boxes[j]) {
				sets.join(i, j)
			}
		}
	}
	return sets
}

// rectangleSets are disjoint sets, each with the bounds of its members.
type rectangleSets struct {
	parents []int
	bounds  []image.Rectangle // right only at roots
}

func (s *rectangleSets) add(box image.Rectangle) int {
	s.parents, s.bounds = append(s.parents, len(s.parents)), append(s.bounds, box)
	return len(s.parents) - 1
}

func (s *rectangleSets) root(i int) int {
	for s.parents[i] != i {
		s.parents[i] = s.parents[s.parents[i]]
		i = s.parents[i]
	}
	return i
}

func (s *rectangleSets) join(a, b int) {
	a, b = s.root(a), s.root(b)
	s.parents[b], s.bounds[a] = a, s.bounds[a].Union(s.bounds[b])
}

func (s *rectangleSets) all() (bounds []image.Rectangle) {
	for i, parent := range s.parents {
		if parent == i {
			bounds = append(bounds, s.bounds[i])
		}
	}
	return bounds
}
