package pdfobj

import (
	"cmp"
	"slices"
	"sync"
)

// A Mark ties a marked-content sequence to the element that owns it.
type Mark struct {
	Stream  int // the object number of the form that has it; 0 for the page's own content
	MCID    int
	Element *Element
}

// Marks returns the page's tagged content, that of its forms included, in the order of the
// structure tree. It is nil for an untagged page. The caller must not change it.
//
// The tree is climbed from the page through /ParentTree, so the cost is that of the page's own
// elements. Only a tree without one is walked from its root, once.
func (p Page) Marks() []Mark {
	d := p.Dict.doc
	if d == nil {
		return nil
	}
	t := d.structure.get(d.readStructTree)
	if t == nil {
		return nil
	}
	if len(t.parents) == 0 {
		return t.walked.get(t.walk)[p.Dict.Object()]
	}
	c := climb{tree: t}
	c.addContent(p.Dict.Get("StructParents"), p.Dict.Object(), 0)
	forms := t.taggedForms(p.Resources.Get("XObject"))
	for _, form := range slices.Concat(forms[p.Dict.Object()], forms[0]) {
		c.addContent(form.Get("StructParents"), form.Object(), form.Object())
	}
	if c.count == 0 {
		return nil
	}
	return c.top.appendMarks(make([]Mark, 0, c.count))
}

// A structTree is what all pages share of the structure tree.
type structTree struct {
	root    Value
	limits  Limits
	parents map[int]Value // /ParentTree, raw
	roleMap map[string]Value
	classes lazy[map[string]Value]
	wide    sync.Map // object number → *record, for elements too costly to read once a page
	forms   Cache[ID, map[int][]Value]
	walked  lazy[map[int][]Mark]
	top     lazy[*record]
}

// wideElement is the number of kids from which an element's record is kept.
const wideElement = 32

func (d *Document) readStructTree() *structTree {
	root := d.catalog.Get("StructTreeRoot")
	if root.kind != Dict {
		return nil
	}
	t := &structTree{root: root, limits: d.limits, parents: make(map[int]Value), roleMap: rawMap(root.Get("RoleMap"))}
	for key, value := range treeEntries(root.Get("ParentTree"), "Nums") {
		t.parents[key.Int()] = value
	}
	return t
}

func (t *structTree) readClasses() map[string]Value { return rawMap(t.root.Get("ClassMap")) }

func rawMap(dict Value) map[string]Value {
	m := make(map[string]Value)
	for key, value := range dict.eachEntry {
		m[string(key)] = value
	}
	return m
}

// record reads the element that a raw value is or refers to. It returns nil if there is none.
func (t *structTree) record(raw Value) *record {
	if r, ok := t.wide.Load(raw.Object()); ok {
		return r.(*record)
	}
	dict := raw.Resolve()
	if dict.kind != Dict {
		return nil
	}
	r := t.readRecord(dict)
	if r.kids = r.sortedKids(r.room[:0], false); len(r.kids) >= wideElement && raw.Object() > 0 {
		t.wide.Store(raw.Object(), r)
	}
	return r
}

// taggedForms returns the forms with /StructParents in or under a dictionary of XObjects. They are
// grouped by the page that their tags name, or under 0, since many pages may share one dictionary.
func (t *structTree) taggedForms(xobjects Value) map[int][]Value {
	if xobjects.kind != Dict {
		return nil
	}
	return t.forms.Get(xobjects.ID(), func() (map[int][]Value, int) {
		const sizeOfEntry = 64
		byPage, size := make(map[int][]Value), 0
		seen := map[ID]bool{xobjects.ID(): true}
		for queue := []Value{xobjects}; len(queue) > 0; queue = queue[1:] {
			for _, form := range queue[0].Entries() {
				if seen[form.ID()] || !form.Get("Subtype").Is("Form") {
					continue
				}
				seen[form.ID()] = true
				if key := form.Get("StructParents"); key.kind == Integer {
					page := t.pageOfForm(key.Int(), form.Object())
					byPage[page], size = append(byPage[page], form), size+sizeOfEntry
				}
				if inner := form.Get("Resources").Get("XObject"); !seen[inner.ID()] {
					seen[inner.ID()], queue = true, append(queue, inner)
				}
			}
		}
		return byPage, size
	})
}

// pageOfForm returns the page on which a form's first element says the form is drawn, or 0.
func (t *structTree) pageOfForm(key, form int) int {
	for raw := range t.parents[key].Resolve().eachItem {
		r := t.record(raw)
		if r == nil {
			continue
		}
		if len(r.kids) >= wideElement {
			break
		}
		for item := range r.k.oneOrMany {
			if mark, page, ok := contentItem(item.Resolve(), r.page); ok && mark.Stream == form {
				return page
			}
		}
		break
	}
	return 0
}

// A climb builds the part of the tree that lies above one page's content.
type climb struct {
	tree     *structTree
	byObject map[int]*branch
	top      branch
	count    int // of marks
}

type branch struct {
	element *Element
	record  *record
	depth   int // from 1 at the top; 0 while its ancestors are being added
	edges   []edge
	room    [1]edge // most have no more
}

// An edge leads to another branch, or else to marked content.
type edge struct {
	to                 *branch
	rank, stream, mcid int
}

// addContent adds the marked content of the page or form that has the given /StructParents.
func (c *climb) addContent(key Value, container, stream int) {
	if key.kind != Integer {
		return
	}
	if c.byObject == nil {
		const usualElements = 48
		c.byObject = make(map[int]*branch, usualElements)
		c.byObject[c.tree.root.Object()] = &c.top
		c.top = branch{record: c.tree.rootRecord(), depth: 1}
	}
	mcid := 0
	for raw := range c.tree.parents[key.Int()].Resolve().eachItem {
		if b := c.branch(raw, 0); b != &c.top {
			if rank, ok := b.record.rankOfContent(container, mcid); ok {
				b.edges = append(b.edges, edge{rank: rank, stream: stream, mcid: mcid})
				c.count++
			}
		}
		mcid++
	}
}

func (t *structTree) rootRecord() *record {
	return t.top.get(func() *record { return t.record(t.root) })
}

// branch adds an element and its ancestors. What is no element, closes a cycle or lies too far
// up counts as the top.
func (c *climb) branch(raw Value, height int) *branch {
	object := raw.Object()
	if b := c.byObject[object]; b != nil && object > 0 {
		if b.depth == 0 {
			return &c.top
		}
		return b
	}
	r := c.tree.record(raw)
	if r == nil || height >= c.tree.limits.Nesting {
		return &c.top
	}
	b := &branch{element: &r.element, record: r}
	if len(r.kids) >= wideElement { // other pages share the record
		b.element = new(r.element)
	}
	b.edges, c.byObject[object] = b.room[:0], b
	parent := c.branch(r.parent, height+1)
	if parent.depth > c.tree.limits.Nesting {
		parent = &c.top
	}
	if parent != &c.top {
		b.element.Parent = parent.element
	}
	parent.edges = append(parent.edges, edge{to: b, rank: parent.record.rankOfElement(object)})
	b.depth = parent.depth + 1
	return b
}

// appendMarks appends the content under a branch, depth first and in the order of rank.
func (b *branch) appendMarks(marks []Mark) []Mark {
	slices.SortStableFunc(b.edges, func(a, b edge) int { return cmp.Compare(a.rank, b.rank) })
	for _, e := range b.edges {
		if e.to != nil {
			marks = e.to.appendMarks(marks)
		} else {
			marks = append(marks, Mark{e.stream, e.mcid, b.element})
		}
	}
	return marks
}

// walk reads the whole tree from its root, and returns the marks of each page object.
func (t *structTree) walk() map[int][]Mark {
	marks := make(map[int][]Mark)
	seen := make(map[ID]bool)
	var visit func(k Value, parent *Element, page, depth int)
	visit = func(k Value, parent *Element, page, depth int) {
		id := k.Resolve().ID()
		if seen[id] || depth > t.limits.Nesting {
			return
		}
		seen[id] = true
		for raw := range k.oneOrMany {
			item := raw.Resolve()
			if mark, page, ok := contentItem(item, page); ok && parent != nil {
				mark.Element = parent
				marks[page] = append(marks[page], mark)
			} else if item.kind == Dict {
				r := t.readRecord(item)
				element := r.element
				element.Parent = parent
				visit(r.k, &element, cmp.Or(r.page, page), depth+1)
			}
		}
	}
	visit(t.root.GetRaw("K"), nil, 0, 0)
	return marks
}
