package mathtree

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

const (
	// Nodes of one size are in one row if their axes are within rowSlack, or looseSlack if one of them is tall.
	rowSlack   = 0.45
	looseSlack = 0.65
	// In a row, what is further than this from the axis is a script: scriptShift for small type, fullShift for the row's own.
	scriptShift = 0.13
	fullShift   = 0.24
	// A script starts within scriptGap of what is before it. It is within scriptReach of its base's height, or
	// within tallReach of that of a tall base, which is only estimated.
	scriptGap   = 0.5
	scriptReach = 0.25
	tallReach   = 0.8
	// Scripts that are further than this from the node before them belong to the next.
	prescriptGap = 0.3
	// No script is smaller than this share of the size of its row.
	smallestScript = 0.42
	// Scripts in the type of their row have no more nodes than this.
	longestFullScript = 4
	// Scripts over one another beside a digit are the errors of a measurement, which have no more nodes than this.
	longestError = 7
)

// An openRow is a row that is being read from the left.
type openRow struct {
	nodes      []*Node // listed once their count is known
	count      int
	last       *Node
	base       *Node // the last node on its axis
	axis, size float32
	end        float32
	loose      bool // its axis is an estimate
}

// splitRows sorts nodes, which are in the order of their starts, into rows from the top. A wider gap ends a row.
func (p *Parser) splitRows(nodes []*Node, gap float32) [][]*Node {
	rows, rowOf := p.open[:0], recycle.Room(p.rowOf, len(nodes))
	for _, n := range nodes {
		if !p.spend(len(rows)) {
			return nil
		}
		best, least := -1, float32(0)
		for i := range rows {
			if cost, ok := rows[i].cost(n, gap); ok && (best < 0 || cost < least) {
				best, least = i, cost
			}
		}
		if best < 0 {
			best, rows = len(rows), append(rows, openRow{end: n.X1})
		}
		rows[best].add(n)
		rowOf = append(rowOf, int32(best))
	}
	p.open, p.rowOf = rows, rowOf
	for i := range rows {
		rows[i].nodes = p.lists.take(rows[i].count)[:0]
	}
	for i, n := range nodes {
		row := &rows[rowOf[i]]
		row.nodes = append(row.nodes, n)
	}
	slices.SortStableFunc(rows, func(a, b openRow) int { return cmp.Compare(a.axis, b.axis) })
	groups := make([][]*Node, len(rows))
	for i := range rows {
		groups[i] = rows[i].nodes
	}
	return groups
}

// cost says how badly a node fits the row, and whether it does at all.
func (r *openRow) cost(n *Node, widestGap float32) (float32, bool) {
	const gapWeight, apartWeight = 0.1, 4
	em, last := max(r.size, n.Size), r.last
	gap, shift := max(n.X0-r.end, 0)/em, approx.Abs(n.Axis-r.axis)/em
	isApart := gap > widestGap || min(r.size, n.Size) < smallestScript*em
	if isApart && (n.line != last.line || n.line < 0) {
		return 0, false
	}
	cost, slack := shift+gapWeight*min(gap, 1), float32(rowSlack)
	if n.loose() || r.loose {
		slack = looseSlack
	}
	if !n.smallerThan(r.size) && r.size >= ScriptSize*n.Size || shift <= fullShift {
		return cost, shift <= slack
	}
	apart := min(distanceAcross(n, r.base), distanceAcross(n, last)) / em
	reach, widest := float32(scriptReach), float32(scriptGap)
	if r.base.loose() && n.Size < r.size {
		reach, widest = tallReach, tallReach
	} else if n.Size > r.size && gap > prescriptGap {
		return 0, false
	}
	return cost + apartWeight*apart, apart <= reach && (gap <= widest || n.line == last.line && shift <= looseSlack)
}

func distanceAcross(a, b *Node) float32 { return max(a.Top-b.Bottom, b.Top-a.Bottom, 0) }

func (r *openRow) add(n *Node) {
	r.count, r.last, r.end = r.count+1, n, max(r.end, n.X1)
	if n.smallerThan(r.size) {
		return
	}
	if r.size < ScriptSize*n.Size || r.loose && !n.loose() {
		r.axis, r.size, r.loose = n.Axis, n.Size, n.loose()
	}
	r.base = n
}

// anchorOf returns the axis and size of a row: those of its first node in its largest type, and best not a tall one.
func anchorOf(nodes []*Node) (axis, size float32) {
	largest := largestSize(nodes)
	var anchor *Node
	for _, n := range nodes {
		if !n.smallerThan(largest) && (anchor == nil || anchor.loose() && !n.loose()) {
			anchor = n
		}
	}
	anchor = cmp.Or(anchor, nodes[0])
	return anchor.Axis, anchor.Size
}

// row gives the nodes on a row's axis the others as their scripts.
func (p *Parser) row(nodes []*Node) Row {
	r := Row{Nodes: p.lists.take(len(nodes))[:0]}
	r.Axis, r.Size = anchorOf(nodes)
	if p.depth++; p.depth > deepestScript || !p.spend(len(nodes)) {
		p.depth, nodes[0].unsure, r.Nodes = p.depth-1, true, append(r.Nodes, nodes...)
		return r
	}
	for from := 0; from < len(nodes); {
		to := from
		for to < len(nodes) && r.isScript(nodes[to], nodes[from:to]) {
			to++
		}
		if to == from {
			r.Nodes, from = append(r.Nodes, nodes[from]), from+1
			continue
		}
		p.attachScripts(&r, nodes[from:to])
		from = to
	}
	p.depth--
	r.Nodes = joinLigatures(r.Nodes)
	return r
}

// isScript reports whether a node is a script, given the scripts just before it.
func (r *Row) isScript(n *Node, before []*Node) bool {
	shift := approx.Abs(n.Axis-r.Axis) / r.Size
	switch {
	case n.Role == Prime:
		return len(r.Nodes) > 0 && r.Nodes[len(r.Nodes)-1].Role != Prime
	case n.smallerThan(r.Size):
		// The superscript of a subscript may be back on the axis.
		carriesOn := len(before) > 0 && n.Kind != Fraction && n.X0-before[len(before)-1].X1 < letterGap*r.Size
		return shift > scriptShift || carriesOn
	case n.loose():
		return shift > looseSlack
	}
	return shift > fullShift && (n.Role != Relation || shift > rowSlack)
}

// attachScripts gives scripts to the row's last node, or to an empty one if they stand apart from that.
func (p *Parser) attachScripts(r *Row, scripts []*Node) {
	all := boundsOf(scripts)
	if last := len(r.Nodes) - 1; last < 0 || !r.Nodes[last].takesScript(scripts[0]) {
		r.Nodes = append(r.Nodes, &Node{Glyph: -1, X0: all.X0, X1: all.X0, Top: r.Axis, Bottom: r.Axis, Axis: r.Axis, Size: r.Size, unsure: p.depth > 1})
	}
	base := r.Nodes[len(r.Nodes)-1]
	var sub, sup []*Node
	for _, n := range scripts {
		if isRaised(n, r, all.Size, sub, sup) {
			sup = append(sup, n)
		} else {
			sub = append(sub, n)
		}
		// Neither a row of its own nor what stands over its base is a script.
		isRow := !n.smallerThan(r.Size) && !approx.Near(n.Axis, r.Axis, closestRows*r.Size)
		base.unsure = base.unsure || isRow || n.X1 < base.centre() && base.Role != Large
	}
	isPhrase := all.Size >= ScriptSize*r.Size && len(scripts) > longestFullScript && p.depth == 1
	isPhrase = isPhrase || base.Role == Digit && len(sup) > 0 && len(sub) > longestError
	base.unsure = base.unsure || isPhrase || len(base.Sub)+len(base.Sup) > 0
	if len(sub) > 0 {
		base.Sub = append(base.Sub, p.row(sub).Nodes...)
	}
	if len(sup) > 0 {
		base.Sup = append(base.Sup, p.row(sup).Nodes...)
	}
}

// takesScript reports whether a script that follows the node is its own. A fraction has no subscript.
func (n *Node) takesScript(script *Node) bool {
	if n.Kind == Fraction && script.Axis > n.Axis {
		return false
	}
	return n.loose() || script.X0-n.X1 <= prescriptGap*n.Size
}

// isRaised reports whether a node is of the superscript. One in smaller type goes with the script that it follows.
// A prime never opens a subscript: a typed one stands on the baseline, and only its ink is raised.
func isRaised(n *Node, r *Row, size float32, sub, sup []*Node) bool {
	distance := func(script []*Node) float32 {
		if len(script) == 0 {
			return anyGap
		}
		return approx.Abs(n.X0-script[len(script)-1].X1)/2 + approx.Abs(n.Axis-script[0].Axis)
	}
	if n.smallerThan(size) && min(distance(sub), distance(sup)) < scriptGap*r.Size {
		return distance(sup) < distance(sub)
	}
	return n.Axis < r.Axis || n.Role == Prime && (len(sub) == 0 || !n.smallerThan(r.Size))
}
