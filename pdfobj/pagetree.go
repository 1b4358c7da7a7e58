package pdfobj

import (
	"fmt"
	"iter"
	"slices"
)

// A pageNode is a page, or an inner node of the page tree (ISO 32000-2 §7.7.3).
type pageNode struct {
	dict      Value
	parent    *pageNode
	kids      Value
	count     int
	foreign   bool     // it has no content, and its /Type is not Page
	inherited [4]Value // raw, indexed by the constants below
	userUnit  Value

	addsUp lazy[bool]
	leaves lazy[[]PageRef] // of a node whose kids were taken for pages unseen
}

const (
	inheritResources = iota
	inheritMediaBox
	inheritCropBox
	inheritRotate
)

// readPageNode reads a dictionary in one pass, as its /Kids may be long.
func readPageNode(dict Value, parent *pageNode) pageNode {
	var kids, count, kind, userUnit Value
	var inherited [4]Value
	for key, value := range dict.eachEntry {
		switch string(key) {
		case "Type":
			kind = value.Resolve()
		case "Kids":
			kids = value.Resolve()
		case "Count":
			count = value.Resolve()
		case "Resources":
			inherited[inheritResources] = value
		case "MediaBox":
			inherited[inheritMediaBox] = value
		case "CropBox":
			inherited[inheritCropBox] = value
		case "Rotate":
			inherited[inheritRotate] = value
		case "UserUnit":
			userUnit = value
		}
	}
	foreign := kind.kind == Name && !kind.Is("Page") && dict.GetRaw("Contents").IsNull()
	return pageNode{dict: dict, parent: parent, kids: kids, count: count.Int(), foreign: foreign, inherited: inherited, userUnit: userUnit}
}

func (n *pageNode) descendsFrom(id ID) bool {
	for ; n != nil; n = n.parent {
		if n.kids.kind == Array && n.kids.ID() == id {
			return true
		}
	}
	return false
}

// Pages yields the pages in order, from the given number (counting from 1) to the true end of the
// page tree, whatever its /Count says. A page that is lost keeps its place, and fails to load.
func (d *Document) Pages(from int) iter.Seq[PageRef] {
	return func(yield func(PageRef) bool) {
		w := pageWalk{doc: d, from: from, guess: true, yield: yield}
		if !w.visitAll(d.pageRoot, nil, 0) {
			return
		}
		if count := d.catalog.Get("Pages").Get("Count").Int(); count > w.number {
			d.note(warning(fmt.Sprintf("the page tree counts %d pages, but holds %d", count, w.number)))
		}
	}
}

const (
	maxGuessedKids = 64 // bounds what one worker checks while others may wait for it
	exactSeek      = 32 // up to this page, walking the tree is cheap enough that /Count is not used
)

// A pageWalk is one pass over the page tree, or over part of it.
type pageWalk struct {
	doc   *Document
	from  int
	guess bool // whether kids may be taken for pages unseen
	yield func(PageRef) bool

	number    int // of the latest page
	leafDepth int // where that page was found
	seen      map[ID]bool
}

func (w *pageWalk) visitAll(kids []Value, parent *pageNode, depth int) bool {
	for _, kid := range kids {
		if !w.visit(kid, parent, depth) {
			return false
		}
	}
	return true
}

// visit yields the pages at or under kid, and reports whether to go on.
func (w *pageWalk) visit(kid Value, parent *pageNode, depth int) bool {
	dict := kid.Resolve()
	if dict.kind == Dict && isPage(dict) {
		w.leafDepth = depth
		return w.emit(PageRef{dict: dict, parent: parent})
	}
	if kid.kind == Null {
		return true
	}
	node := readPageNode(dict, parent)
	id := node.kids.ID()
	if node.kids.kind != Array {
		id = ID{owner: kid.Object()}
	}
	if w.seen[id] || parent.descendsFrom(id) {
		w.doc.note(repaired("the page tree contains a node twice"))
		return true
	}
	if w.seen == nil {
		w.seen = make(map[ID]bool)
	}
	w.seen[id] = true
	if depth >= w.doc.limits.Nesting {
		w.doc.note(overLimit("the page tree is deeper than the limit of %d", w.doc.limits.Nesting))
		return true
	}
	if node.kids.kind == Array {
		return w.visitKids(&node, depth+1)
	}
	if orphans := w.doc.orphans(max(kid.Object(), dict.Object())); len(orphans) > 0 {
		w.doc.note(warning("part of the page tree is lost, so pages may be out of order"))
		return w.visitAll(orphans, &node, depth+1)
	}
	return node.foreign && node.count == 0 || w.emit(PageRef{dict: dict, parent: parent})
}

// isPage tells a page from an inner node, most often by the first entry alone.
func isPage(dict Value) bool {
	for key, value := range dict.eachEntry {
		switch string(key) {
		case "Contents":
			return true
		case "Kids":
			return false
		case "Type":
			if value.Is("Page") {
				return dict.GetRaw("Kids").IsNull()
			}
		}
	}
	return !dict.Get("Type").Is("Pages")
}

func (w *pageWalk) visitKids(node *pageNode, depth int) bool {
	if depth > 1 && w.from > exactSeek && node.count < w.from-w.number && node.countIsConsistent() {
		w.number += node.count
		return true
	}
	// Looking at a kid may mean inflating an object stream, which is work for a worker. So where
	// pages are to be expected, and /Count agrees, such kids are left for Load to check.
	if w.guess && depth == w.leafDepth && node.count <= maxGuessedKids && w.doc.worthGuessing(node) {
		for i := range node.count {
			if !w.emit(PageRef{parent: node, guessed: true, index: i}) {
				return false
			}
		}
		return true
	}
	for kid := range node.kids.eachItem {
		if !w.visit(kid, node, depth) {
			return false
		}
	}
	return true
}

// countIsConsistent reports whether a node's /Count covers its kids and, with its siblings', makes its parent's.
func (n *pageNode) countIsConsistent() bool {
	return n.count >= n.kids.Len() && n.parent.addsUp.get(n.parent.plausibleCount)
}

// worthGuessing reports whether a node counts a page for each kid, some kids lie in other object
// streams than the node, and the rest are pages.
func (d *Document) worthGuessing(node *pageNode) bool {
	home := d.xref.find(node.dict.Object())
	atHand := make([]Value, 0, 8)
	kids := 0
	for kid := range node.kids.eachItem {
		if kids++; kids > node.count {
			return false
		}
		if entry := d.xref.find(kid.Object()); entry.kind != entryCompressed || entry.kind == home.kind && entry.at == home.at {
			atHand = append(atHand, kid)
		}
	}
	return kids == node.count && len(atHand) < kids &&
		!slices.ContainsFunc(atHand, func(kid Value) bool { return !isPage(kid.Resolve()) })
}

func (w *pageWalk) emit(ref PageRef) bool {
	w.number++
	ref.Number, ref.doc = w.number, w.doc
	return w.doc.Err() == nil && (w.number < w.from || w.yield(ref))
}

// checkedLeaves returns the pages that really are under a node whose kids were guessed.
func (d *Document) checkedLeaves(node *pageNode) []PageRef {
	return node.leaves.get(func() []PageRef {
		leaves := make([]PageRef, 0, node.count)
		w := pageWalk{doc: d, yield: func(ref PageRef) bool {
			if len(leaves) == node.count {
				d.note(lost(node.dict.Object(), "a node of the page tree has more pages than its /Count, and they were not read"))
				return false
			}
			leaves = append(leaves, ref)
			return true
		}}
		w.visitKids(node, 1)
		return leaves
	})
}

// PageCount returns the number of pages. It trusts the tree's /Count if the root's kids bear it
// out, and otherwise counts.
func (d *Document) PageCount() int {
	return d.pageCount.get(func() int {
		if len(d.pageRoot) == 1 && d.xref != nil {
			if root := readPageNode(d.pageRoot[0], nil); root.count <= len(d.data) && root.plausibleCount() {
				return root.count
			}
		}
		n := 0
		for range d.Pages(1) {
			n++
		}
		return n
	})
}

func (n *pageNode) plausibleCount() bool {
	if n.count <= 0 || n.count == n.kids.Len() && isPage(n.kids.Index(0)) {
		return n.count > 0
	}
	sum := 0
	for kid := range n.kids.Items() {
		sum = min(sum+max(kid.Get("Count").Int(), 1), maxInt)
	}
	return sum == n.count
}
