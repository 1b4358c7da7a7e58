package mathtree

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	topPieces    = "⎛⎞⎡⎤⎧⎫⌠"
	bottomPieces = "⎝⎠⎣⎦⎩⎭⌡⎷"
	allPieces    = topPieces + bottomPieces + "⎜⎟⎢⎥⎨⎬⎪⏐⎮"

	// The pieces of a bracket start within pieceSlack of one another, and are at most longestPiece apart. Symbols
	// that are closer than closestRows cannot be in different rows.
	pieceSlack   = 0.1
	longestPiece = 1.9
	closestRows  = 0.85
	// Dots that are at most dotStep apart are an ellipsis.
	dotStep = 0.6
)

// IsPiece reports whether a character is a part of a tall bracket.
func IsPiece(r rune) bool { return r >= '⌠' && strings.ContainsRune(allPieces, r) }

func (n *Node) mayBePiece() bool {
	return n.isBracket() || n.Role == Radical || IsPiece(n.Char) || n.Char == utf8.RuneError && n.Face&Math != 0
}

// joinPieces makes one symbol of each stack of pieces, and of three dots that run down.
func (p *Parser) joinPieces(nodes []*Node) []*Node {
	loose := p.filter(nodes, func(n *Node) bool { return n.mayBePiece() || n.Char == '.' })
	slices.SortStableFunc(loose, func(a, b *Node) int { return cmp.Compare(a.baseline, b.baseline) })
	var stack []*Node
	for ; len(loose) > 1 && p.spend(len(loose)); loose = loose[1:] {
		stack = append(stack[:0], loose[0])
		for _, n := range loose[1:] {
			if last := stack[len(stack)-1]; carriesOnStack(last, n) {
				stack = append(stack, n)
			}
		}
		const dots = 3
		first := stack[0]
		if len(stack) == 1 && !IsPiece(first.Char) || first.Char == '.' && len(stack) != dots {
			continue
		}
		loose = slices.DeleteFunc(loose, func(n *Node) bool { return slices.Contains(stack[1:], n) })
		first.becomeStack(stack)
		nodes = p.replace(nodes, first, stack)
	}
	return nodes
}

func carriesOnStack(upper, lower *Node) bool {
	step, shift := (lower.baseline-upper.baseline)/upper.Size, (lower.X0-upper.X0)/upper.Size
	switch {
	case upper.Char == '.' || lower.Char == '.':
		return upper.Char == lower.Char && step > dotStep/3 && step < dotStep && shift > -pieceSlack && shift < dotStep
	case approx.Abs(shift) > pieceSlack || !approx.Near(upper.X1, lower.X1, pieceSlack*upper.Size) || upper.Size != lower.Size:
		return false
	case strings.ContainsRune(bottomPieces, upper.Char) || strings.ContainsRune(topPieces, lower.Char):
		return false
	case IsPiece(upper.Char) || IsPiece(lower.Char):
		return step <= longestPiece
	}
	return step < closestRows && upper.Face&Math != 0
}

// becomeStack makes the first of some pieces stand for them all.
func (n *Node) becomeStack(stack []*Node) {
	last := stack[len(stack)-1]
	n.Pieces = slices.Clone(stack[1:])
	n.cover(stack...)
	if n.Char == '.' {
		if n.Char = '⋮'; last.X0-n.X0 > pieceSlack*n.Size {
			n.Char = '⋱'
		}
		n.Text, n.Role, n.Axis = string(n.Char), Ordinary, last.Axis
		return
	}
	// Most fonts have a piece stand on the baseline.
	above, below := float32(1), float32(0.3)
	if n.Face&Hanging != 0 {
		above, below = 0, hangingPieceHeight(last.Char)
	}
	if !n.measured {
		n.Top, n.Bottom = n.baseline-above*n.Size, last.baseline+below*n.Size
	}
	n.Char = wholeOf(stack)
	n.Text, n.Role, n.Axis, n.Tall = string(n.Char), RoleOf(n.Char), (n.Top+n.Bottom)/2, true
}

func hangingPieceHeight(r rune) float32 {
	const corner, braceEnd, extension = 1.8, 0.9, 0.6
	switch r {
	case '⎝', '⎠', '⎣', '⎦', '√', '⎷':
		return corner
	case '⎩', '⎭':
		return braceEnd
	}
	return extension
}

// wholeOf returns the character that some pieces make.
func wholeOf(stack []*Node) rune {
	has := func(chars string) bool {
		return slices.ContainsFunc(stack, func(n *Node) bool { return strings.ContainsRune(chars, n.Char) })
	}
	for _, corners := range [...]struct {
		top, bottom          string
		both, ceiling, floor rune
	}{{"⎡", "⎣", '[', '⌈', '⌊'}, {"⎤", "⎦", ']', '⌉', '⌋'}} {
		switch top, bottom := has(corners.top), has(corners.bottom); {
		case top && bottom:
			return corners.both
		case top:
			return corners.ceiling
		case bottom:
			return corners.floor
		}
	}
	for _, pieces := range [...]string{"√⎷", "(⎛⎜⎝", ")⎞⎟⎠", "{⎧⎨⎩", "}⎫⎬⎭", "∫⌠⌡", "[", "]", "‖∥", "|∣⏐⎪⎢⎥⎮"} {
		if has(pieces) {
			whole, _ := utf8.DecodeRuneInString(pieces)
			return whole
		}
	}
	return stack[0].Char
}

// raiseFeet gives their height to brackets of which only the lowest piece has text. Their middle is level with
// what stands before them, or else with the middle of the formula.
func (p *Parser) raiseFeet(nodes []*Node) {
	var last *Node
	for _, b := range p.filter(nodes, (*Node).mayBeFoot) {
		axis, found := p.axisBefore(b, nodes)
		switch {
		case last != nil && last.baseline == b.baseline && last.Size == b.Size:
			axis = last.Axis
		case found && axis < b.Top && (!b.Tall || b.Role == Open && p.isSunken(b, nodes)):
		case b.Bottom-b.baseline > edgeSlack*b.Size/2: // only a piece stands on the baseline
			continue
		default:
			axis = (boundsOf(nodes).Top + b.baseline) / 2
		}
		b.Axis, b.Top, b.Bottom, b.Tall, last = axis, 2*axis-b.baseline, b.baseline, true, b
	}
}

// mayBeFoot reports whether a bracket may be a piece. Its ink may be that of a whole one of the same width.
func (n *Node) mayBeFoot() bool {
	const largestWhole = 2.8
	isLarge := n.Bottom-n.Top > largestWhole*n.Size || n.Bottom-n.baseline < edgeSlack*n.Size/2
	return n.isBracket() && n.measured && len(n.Pieces) == 0 && n.Face&(Math|Hanging) == Math && isLarge
}

// axisBefore returns the axis of the lowest node that ends just before a bracket, and is not under it.
func (p *Parser) axisBefore(b *Node, nodes []*Node) (axis float32, found bool) {
	const beside = 0.6
	for _, n := range p.filter(nodes, func(n *Node) bool { return n != b && n.Axis < b.Bottom && n.Axis > b.Top-tallestPart*p.em }) {
		if gap := b.X0 - n.X1; gap > -edgeSlack*p.em && gap < beside*p.em && (!found || n.Axis > axis) {
			axis, found = n.Axis, true
		}
	}
	return axis, found
}

// isSunken reports whether nothing before a bracket is level with it.
func (p *Parser) isSunken(b *Node, nodes []*Node) bool {
	return len(p.filter(nodes, func(n *Node) bool { return n.X0 < b.X0 && approx.Near(n.Axis, b.Axis, rowSlack*p.em) })) == 0
}
