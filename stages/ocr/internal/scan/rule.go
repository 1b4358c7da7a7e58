package scan

import (
	"image"
	"slices"
)

const (
	minRuleLength    = 3.5  // in ems
	minRuleSlimness  = 25   // its length over its thickness; the stem of a large letter is stouter
	maxRuleThickness = 0.25 // in ems
	clearance        = 3    // pixels from a rule, in which other ink touches it
	// maxRuleContact is the share of its length that other ink may touch. The line that joins the letters of an
	// Indic or Arabic word has more.
	maxRuleContact = 0.12
)

// A rule is the runs of ink that make one straight line.
type rule struct {
	bounds image.Rectangle
	runs   []image.Rectangle
}

// EraseGrids returns the page's level and upright rules, and removes the upright ones of tables: an engine
// reads those as bars and brackets. The others help it to find the layout.
func (p *Page) EraseGrids(m Marks) (bounds []image.Rectangle) {
	levelRuns, uprightRuns := p.longRuns(max(m.ems(minRuleLength), minRuleSlimness))
	level, upright := p.rules(levelRuns, m), p.rules(uprightRuns, m)
	for _, r := range upright {
		if slices.ContainsFunc(level, func(other rule) bool { return other.bounds.Overlaps(r.bounds.Inset(-clearance)) }) {
			for _, run := range r.runs {
				p.erase(run.Inset(-1))
			}
		}
	}
	for _, r := range append(level, upright...) {
		bounds = append(bounds, r.bounds)
	}
	return bounds
}

func (p *Page) rules(runs []image.Rectangle, m Marks) []rule {
	sets, rules := gatherSets(runs, image.Pt(1, 1)), make([]rule, len(runs))
	for i, run := range runs {
		root := sets.root(i)
		rules[root] = rule{sets.bounds[root], append(rules[root].runs, run)}
	}
	return slices.DeleteFunc(rules, func(r rule) bool { return r.runs == nil || !p.isRule(r.bounds, r.runs, m) })
}

// longRuns returns the rows and the columns of unbroken ink that have at least the given length.
func (p *Page) longRuns(length int) (level, upright []image.Rectangle) {
	above := make([]int, p.Width) // the ink straight above each pixel
	for y := range p.Height + 1 {
		row, left := p.row(min(y, p.Height-1)), 0
		for x, grey := range row {
			if grey < p.threshold && y < p.Height {
				above[x]++
				if left++; left >= length && (x+1 == len(row) || row[x+1] >= p.threshold) {
					level = append(level, image.Rect(x+1-left, y, x+1, y+1))
				}
				continue
			}
			if above[x] >= length {
				upright = append(upright, image.Rect(x, y-above[x], x+1, y))
			}
			above[x], left = 0, 0
		}
	}
	return level[:min(len(level), maxRuns)], upright[:min(len(upright), maxRuns)]
}

// maxRuns bounds the work that a photograph causes.
const maxRuns = 10_000

func (p *Page) isRule(bounds image.Rectangle, runs []image.Rectangle, m Marks) bool {
	area, length := 0, side(bounds)
	for _, run := range runs {
		area += side(run)
	}
	if thickness := area / length; thickness > m.ems(maxRuleThickness) || length < minRuleSlimness*thickness {
		return false
	}
	along, across := image.Pt(length, 1), image.Pt(0, 1)
	if bounds.Dy() == length {
		along, across = image.Pt(1, length), image.Pt(1, 0)
	}
	before, after := bounds.Min.Sub(across.Mul(clearance)), bounds.Max.Add(across.Mul(clearance))
	sides := []image.Rectangle{{before, before.Add(along)}, {after.Sub(along), after}}
	return !slices.ContainsFunc(sides, func(side image.Rectangle) bool { return p.Cover(side) > maxRuleContact })
}

func (p *Page) erase(area image.Rectangle) {
	area = area.Intersect(p.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.row(y)
		for x := area.Min.X; x < area.Max.X; x++ {
			row[x] = white
		}
	}
}
