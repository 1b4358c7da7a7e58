package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A link comes this near a box, and an arrow's head is no longer than largestHead.
	linkGap, largestHead = 0.6, 1.6
	// The head of an arrow is longer one way than the other by this share, unlike a dot.
	headSlant = 0.08
	// A box that links lead to covers at most this share of the page.
	nodeShare = 0.2
	// Edges that were meant to meet differ by no more than this, in points.
	edgeSlack = 1
)

func (m *mark) isBox() bool { return m.kind == frame || m.kind == fill || m.kind == solid }

// findLinks finds the heads of arrows and the nodes of diagrams, and counts them.
func (d *detector) findLinks(items []region.Item) (nodes, heads int) {
	if len(d.marks) > mostLinked {
		return 0, 0
	}
	var last block.Box
	for i := range d.marks {
		m := &d.marks[i]
		if m.isHead = d.mayBeHead(m) && d.hasShaft(m.box); m.isHead {
			heads++
		}
		if d.mayBeNode(i) && !isSame(last, m.box) && d.isLinked(m.box) && d.holdsLine(m.box, items) {
			m.isNode, last = true, m.box
			nodes++
		}
	}
	return nodes, heads
}

func isSame(a, b block.Box) bool { return holds(a, b, edgeSlack) && holds(b, a, edgeSlack) }

func (d *detector) mayBeHead(m *mark) bool {
	small := longSide(m.box) < largestHead*d.em && shortSide(m.box) > edgeSlack
	return (m.kind == solid || m.kind == curve) && small && !approx.Alike(m.box.Width(), m.box.Height(), headSlant)
}

func (d *detector) hasShaft(head block.Box) bool {
	rules := d.page.Source.Rules
	return d.spend(len(rules)) && slices.ContainsFunc(rules, func(b block.Box) bool { return isNear(b, head, edgeSlack) && endsIn(b, head) })
}

// endsIn reports whether a rule that touches a head runs into its middle, and no further.
func endsIn(b, head block.Box) bool {
	if longSide(b) < longSide(head) {
		return false
	}
	if b.Height() > b.Width() {
		b, head = transposed(b), transposed(head)
	}
	centred := approx.Near(b.Y0+b.Y1, head.Y0+head.Y1, head.Height()/3)
	return centred && (b.X0 > head.X0-edgeSlack || b.X1 < head.X1+edgeSlack)
}

// mayBeNode reports whether mark i is a box with room for text that stands free. A table's cells are
// painted one after another, edge to edge.
func (d *detector) mayBeNode(i int) bool {
	m := &d.marks[i]
	if !m.isBox() || shortSide(m.box) < d.em/2 || area(m.box) > nodeShare*d.page.Width*d.page.Height {
		return false
	}
	return !slices.ContainsFunc(d.marks[max(0, i-1):min(len(d.marks), i+2)], func(other mark) bool {
		return other.kind == m.kind && (isNextCell(m.box, other.box) || isNextCell(transposed(m.box), transposed(other.box)))
	})
}

func isNextCell(a, b block.Box) bool {
	gap, _ := gaps(a, b)
	return approx.Abs(gap) < 2*edgeSlack && approx.Near(a.Y0, b.Y0, edgeSlack) && approx.Near(a.Y1, b.Y1, edgeSlack)
}

func (d *detector) holdsLine(b block.Box, items []region.Item) bool {
	if d.spend(len(items)) {
		for i := range items {
			if it := &items[i]; holds(b, it.Line.Box(), it.Size/2) {
				return true
			}
		}
	}
	return false
}

// isLinked reports whether a line or an arrow leads to a box from outside.
func (d *detector) isLinked(node block.Box) bool {
	if d.spend(len(d.marks)) {
		for i := range d.marks {
			if link := &d.marks[i]; isNear(link.box, node, linkGap*d.em) && d.leadsTo(link, node) && !d.isBorder(link) {
				return true
			}
		}
	}
	return false
}

// leadsTo reports whether a mark near a box is a line or an arrowhead that ends at a side of it, away from its corners.
func (d *detector) leadsTo(link *mark, node block.Box) bool {
	reach := linkGap * d.em
	if link.kind != rule && link.kind != curve && !d.mayBeHead(link) {
		return false
	}
	fromSide := func(b, node block.Box) bool {
		within := func(y float32) bool { return node.Y0+reach/2 < y && y < node.Y1-reach/2 }
		gap, _ := gaps(b, node)
		across := link.kind != rule || b.Width() > max(b.Height(), reach)
		// A line may start under the box.
		outside := gap > -reach/2 || link.kind == rule && gap > -d.em && b.Width() > 2*reach-gap
		return outside && across && (within(b.Y0) || within(b.Y1))
	}
	return fromSide(link.box, node) || fromSide(transposed(link.box), transposed(node))
}

// isBorder reports whether a mark is a rule along the edge of a box, as those of tables and forms are.
func (d *detector) isBorder(m *mark) bool {
	along := func(rule, b block.Box) bool {
		gap, _ := gaps(rule, b)
		atEdge := approx.Near(rule.Y0, b.Y0, ruleGap*d.em) || approx.Near(rule.Y1, b.Y1, ruleGap*d.em)
		return atEdge && -gap > min(rule.Width(), b.Width())/2 && -gap > rule.Height()
	}
	return m.kind == rule && d.spend(len(d.marks)) && slices.ContainsFunc(d.marks, func(b mark) bool {
		boxed := (b.kind == fill || b.kind == frame) && shortSide(b.box) > d.em/2
		return boxed && (along(m.box, b.box) || along(transposed(m.box), transposed(b.box)))
	})
}

// freeNodes lets a figure have the text in and between the nodes of a flow chart. Paragraphs and lists in linked
// boxes stay text, unless the page has a figure's caption.
func (d *detector) freeNodes() {
	captioned := slices.ContainsFunc(d.lines, func(l line) bool { return l.role == caption && l.float == script.FigureFloat })
	var all block.Box
	for i := range d.marks {
		if m := &d.marks[i]; m.isNode {
			all = extended(all, m.box)
			d.free(m.box, func(l *line) bool { return captioned || l.isBrief() })
		}
	}
	d.free(all, func(l *line) bool { return l.isBrief() && !l.closes && l.Width() < proseWidth*l.Size })
}

// free turns the prose in a box that passes a test into notes.
func (d *detector) free(b block.Box, test func(*line) bool) {
	if !d.spend(len(d.lines)) {
		return
	}
	for i := range d.lines {
		if l := &d.lines[i]; l.role == body && !l.inCaption && holds(b, l.box, l.Size/2) && test(l) {
			l.role = note
		}
	}
}
