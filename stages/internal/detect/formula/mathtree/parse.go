package mathtree

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

const (
	// No more glyphs and bars than these are read at once.
	mostGlyphs = 4096
	mostBars   = 256
	// deepestScript bounds recursion, and pageWork the number of times that a page's nodes are looked at.
	deepestScript = 16
	pageWork      = 1 << 22

	// A gap wider than wordGap parts the rows of running text.
	wordGap = 0.8
	anyGap  = math.MaxFloat32 / 1e20
)

// Input is what a stretch of a page draws.
type Input struct {
	Glyphs []Glyph
	Bars   []block.Box // level rules
	// Drawings are the bounds of other paths, which may be radical signs or tall brackets.
	Drawings []block.Box
	Uprights []block.Box // upright rules
}

// A Row is nodes that share an axis, from left to right. There is at least one.
type Row struct {
	Nodes      []*Node
	Axis, Size float32
}

// A Parser holds the scratch memory of one goroutine. Its results are valid until its next use.
type Parser struct {
	symbols slab[Node]
	words   slab[Node]
	lists   slab[*Node]
	letters []*Node // of the word that is being read
	open    []openRow
	rowOf   []int32 // the index in open of each node's row
	em      float32 // the size of the type
	display bool
	depth   int
	work    int
}

// StartPage gives the parser the work that one page may take.
func (p *Parser) StartPage() { p.work = 0 }

// Lines reads running text with mathematics in it. It returns no rows if there is too much to read.
func (p *Parser) Lines(in *Input) []Row { return p.parse(in, false) }

// Display is like Lines for a displayed formula, whose rows no gap ends.
func (p *Parser) Display(in *Input) []Row { return p.parse(in, true) }

func (p *Parser) parse(in *Input, display bool) []Row {
	if len(in.Glyphs) == 0 || len(in.Glyphs) > mostGlyphs || len(in.Bars)+len(in.Drawings)+len(in.Uprights) > mostBars || !p.spend(len(in.Glyphs)) {
		return nil
	}
	p.display = display
	p.symbols.reset()
	p.words.reset()
	p.lists.reset()
	nodes := p.joinPlusMinus(p.joinPieces(p.readSymbols(in.Glyphs)))
	gap := float32(wordGap)
	if display {
		p.raiseFeet(nodes)
		nodes, gap = p.addDrawn(nodes, in), anyGap
	}
	rows := p.rows(p.reduceBars(p.joinAccents(nodes), in), gap)
	if display {
		p.doubt(rows, in)
	}
	if !p.spend(0) {
		return nil
	}
	return rows
}

// spend counts work, and reports whether the page has any left.
func (p *Parser) spend(work int) bool {
	p.work += work
	return p.work <= pageWork
}

// readSymbols returns a node for each glyph, from left to right, and finds the size of the type.
func (p *Parser) readSymbols(glyphs []Glyph) []*Node {
	symbols, nodes, largest := p.symbols.take(len(glyphs)), p.lists.take(len(glyphs)), float32(0)
	p.em = 0
	for i := range glyphs {
		n := &symbols[i]
		n.setSymbol(&glyphs[i], i)
		if nodes[i] = n; n.Role == Letter || n.Role == Digit || n.Role == Relation {
			p.em = max(p.em, n.Size)
		}
		if largest = max(largest, n.Size); n.Face&Hanging != 0 {
			p.em = max(p.em, n.Size)
		}
	}
	moveMarks(symbols)
	p.readTyped(symbols)
	if p.em == 0 {
		p.em = largest
	}
	// Some programs make a tall symbol by scaling the usual one.
	for _, n := range nodes {
		if ScriptSize*n.Size > p.em {
			n.Size, n.Tall = p.em, true
		} else if n.Face&Hanging != 0 && n.Size >= smallestRow*p.em { // its font may have only one size
			n.Size = p.em
		}
	}
	sortByStart(nodes)
	return nodes
}

// rows gives nodes, whose bars are reduced, their structure.
func (p *Parser) rows(nodes []*Node, gap float32) []Row {
	sortByStart(nodes)
	groups := p.splitRows(p.reduceMatrices(p.attachLimits(p.joinWords(nodes))), gap)
	rows := make([]Row, len(groups))
	for i, group := range groups {
		rows[i] = p.row(group)
	}
	return rows
}

// oneRow is like rows for a part of a structure, such as a numerator.
func (p *Parser) oneRow(nodes []*Node) Row {
	sortByStart(nodes)
	return p.row(p.reduceMatrices(p.attachLimits(p.joinWords(nodes))))
}

// replace takes some nodes out of a list that is in the order of their starts, and puts in the one that now holds them.
func (p *Parser) replace(nodes []*Node, whole *Node, parts ...[]*Node) []*Node {
	for _, part := range parts {
		p.spend(len(nodes) * (1 + len(part)/8))
		nodes = slices.DeleteFunc(nodes, func(n *Node) bool { return slices.Contains(part, n) })
	}
	at := slices.IndexFunc(nodes, func(n *Node) bool { return n.X0 > whole.X0 })
	if at < 0 {
		at = len(nodes)
	}
	return slices.Insert(nodes, at, whole)
}

// filter returns the nodes that pass a test, or none once the page's work is spent.
func (p *Parser) filter(nodes []*Node, test func(*Node) bool) (passed []*Node) {
	if !p.spend(len(nodes)) {
		return nil
	}
	for _, n := range nodes {
		if test(n) {
			passed = append(passed, n)
		}
	}
	return passed
}
