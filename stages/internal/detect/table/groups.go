package table

import (
	"iter"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// A rule that ends this near another ends on it.
const exactJunction = 0.12

// A ruleGroup is a set of rules that touch, as a node of a union-find forest. There is one for each
// rule: first the horizontal rules, then the vertical ones.
type ruleGroup struct {
	parent int32
	candidate
	ends ruleEnds // of the node's own rule
}

// ruleEnds says which ends of a rule are on another. Such an end reaches no further, so grids that stand
// close together stay apart.
type ruleEnds struct{ from, to bool }

func (e *ruleEnds) meet(r rule, at, slack float32) {
	e.from, e.to = e.from || approx.Abs(at-r.from) <= slack, e.to || approx.Abs(at-r.to) <= slack
}

func (e ruleEnds) stopShortOf(r rule, at, slack float32) bool {
	if at < r.from-slack {
		return e.from
	}
	return e.to && at > r.to+slack
}

// groupRules gathers the rules that touch, and notes which groups are grids.
func (f *Finder) groupRules() {
	em, horizontals := f.page.BodySize, len(f.horizontals)
	f.groups = f.groups[:0]
	for i, r := range f.horizontals {
		f.groups = append(f.groups, ruleGroup{parent: int32(i), candidate: candidate{Box: block.Box{X0: r.from, Y0: r.at, X1: r.to, Y1: r.at}}})
	}
	for i, v := range f.verticals {
		f.groups = append(f.groups, ruleGroup{parent: int32(horizontals + i), candidate: candidate{Box: block.Box{X0: v.at, Y0: v.from, X1: v.at, Y1: v.to}}})
	}
	slack := exactJunction * em
	for i, j := range f.junctions() {
		h, v := f.horizontals[i], f.verticals[j]
		f.groups[i].ends.meet(h, v.at, slack)
		f.groups[horizontals+j].ends.meet(v, h.at, slack)
	}
	for i, j := range f.junctions() {
		h, v := f.horizontals[i], f.verticals[j]
		if !f.groups[i].ends.stopShortOf(h, v.at, slack) && !f.groups[horizontals+j].ends.stopShortOf(v, h.at, slack) {
			unite(f.groupOf(i), f.groupOf(horizontals+j))
		}
	}
	for i, v := range f.verticals {
		if g := f.groupOf(horizontals + i); g.X0+dividerInset*em < v.at && v.at < g.X1-dividerInset*em {
			g.isGrid = true
		}
	}
}

// junctions yields each horizontal and vertical rule that are within reach of one another.
func (f *Finder) junctions() iter.Seq2[int, int] {
	reach := (ruleReach + doubleRule/2) * f.page.BodySize
	return func(yield func(int, int) bool) {
		for j, v := range f.verticals {
			for i := firstFrom(f.horizontals, v.from-reach); i < len(f.horizontals) && f.horizontals[i].at <= v.to+reach && f.spend(1); i++ {
				if h := f.horizontals[i]; h.from-reach <= v.at && v.at <= h.to+reach && !yield(i, j) {
					return
				}
			}
		}
	}
}

// unite joins two groups under the earlier root, so that paths to it stay short.
func unite(a, b *ruleGroup) {
	if b.parent < a.parent {
		a, b = b, a
	}
	a.Box, b.parent = a.Union(b.Box), a.parent
}

// groupOf returns the root of a rule's group.
func (f *Finder) groupOf(rule int) *ruleGroup {
	g := &f.groups[rule]
	for f.groups[g.parent].parent != g.parent {
		g.parent = f.groups[g.parent].parent
	}
	return &f.groups[g.parent]
}
