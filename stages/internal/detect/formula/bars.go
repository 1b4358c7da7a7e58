package formula

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A bar is at most thickestBar thick. Rules that are closer than ruleGap touch.
	thickestBar = 0.13
	ruleGap     = 0.08
	// A page with more rules than this is a drawing or a form, and none of them is a bar.
	mostRules = 600
)

// bars lists the rules of a page that may be those of fractions, roots and overlines.
type bars struct {
	page   *lines.Page
	listed bool
	level  []block.Box // the thin level rules, and images as thin: some programs draw rules so
	others []block.Box // all rules, before any was taken away
}

func (b *bars) startPage(page *lines.Page) { b.page, b.listed = page, false }

func (b *bars) list() []block.Box {
	if b.listed {
		return b.level
	}
	b.listed, b.level, b.others = true, b.level[:0], b.others[:0]
	if len(b.page.Rules)+len(b.page.Images) > mostRules {
		return nil
	}
	b.others = append(b.others, b.page.Rules...)
	for _, boxes := range [...][]block.Box{b.page.Rules, b.page.Images} {
		for _, box := range boxes {
			if box.Height() <= thickestBar*b.page.BodySize && box.Width() > 2*box.Height() {
				b.level = append(b.level, box)
			}
		}
	}
	return b.level
}

// appendWithin appends the bars that lie in an area.
func (b *bars) appendWithin(dst []block.Box, area block.Box) []block.Box {
	for _, bar := range b.list() {
		if isWithin(bar, area) && b.standsFree(bar) && !slices.Contains(dst, bar) {
			dst = append(dst, bar)
		}
	}
	return dst
}

// isWithin reports whether the top edge of a box is in an area.
func isWithin(b, area block.Box) bool { return area.Contains(b.X0, b.Y0) && b.X1 <= area.X1 }

// standsFree reports whether no other rule touches a bar, as they do in a grid or a frame.
func (b *bars) standsFree(bar block.Box) bool {
	gap := ruleGap * b.page.BodySize
	return !slices.ContainsFunc(b.others, func(r block.Box) bool {
		isBeside := r.X1 <= bar.X0+gap || r.X0 >= bar.X1-gap
		return distance(r, bar) < gap && (isBeside || r.Height() > r.Width())
	})
}

// appendUprights appends the upright rules that start in an area, and are no part of a grid or a frame.
func (b *bars) appendUprights(dst []block.Box, area block.Box) []block.Box {
	for _, rule := range b.others {
		if rule.Height() > rule.Width() && isWithin(rule, area) && len(dst) < mostDrawings {
			isCrossed := slices.ContainsFunc(b.level, func(bar block.Box) bool { return distance(rule, bar) < ruleGap*b.page.BodySize })
			if !isCrossed && !b.partsColumns(rule) {
				dst = append(dst, rule)
			}
		}
	}
	return dst
}

// partsColumns reports whether an upright rule ends where another starts, or starts where another ends. The rule
// between the columns of an array is drawn so, a row at a time.
func (b *bars) partsColumns(rule block.Box) bool {
	gap := ruleGap * b.page.BodySize
	return slices.ContainsFunc(b.others, func(r block.Box) bool {
		isInLine := r.Height() > r.Width() && approx.Near(r.X0, rule.X0, gap)
		return isInLine && (approx.Near(r.Y0, rule.Y1, gap) || approx.Near(r.Y1, rule.Y0, gap))
	})
}

func distance(a, b block.Box) float32 { return max(a.X0-b.X1, b.X0-a.X1, a.Y0-b.Y1, b.Y0-a.Y1) }

// take removes bars from the page's rules, so that they mark out no table and no footnote.
func (b *bars) take(used []block.Box) {
	if len(used) > 0 {
		b.page.Rules = slices.DeleteFunc(b.page.Rules, func(r block.Box) bool { return slices.Contains(used, r) })
	}
}
