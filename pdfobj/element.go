package pdfobj

import (
	"cmp"
	"slices"
)

// An Element is a node of the structure tree (ISO 32000-2 §14.7). It must not be changed. Within a
// page one element is one pointer; across pages, compare Object.
type Element struct {
	Role             string   // a standard type if the role map leads to one, else the type as written
	Parent           *Element // nil at the top
	Object           int      // 0 if the element is a direct object
	ActualText       string
	Alt              string // the description of a Figure
	RowSpan, ColSpan int    // at least 1
}

// Figure returns the Figure element that e is or lies in, or nil. Of several it is the outermost.
func (e *Element) Figure() (figure *Element) {
	for ; e != nil; e = e.Parent {
		if e.Role == "Figure" {
			figure = e
		}
	}
	return figure
}

// A record is what an element's dictionary says, before it is linked to others.
type record struct {
	element Element
	parent  Value // raw
	k       Value // raw
	page    int
	kids    []kid  // sorted; references are taken for elements, unseen
	room    [1]kid // most have no more

	resolvedKids lazy[[]kid] // for when one of them is a marked-content reference after all
}

// A kid is an entry of /K, and its rank is its position there.
type kid struct {
	mcid   int // elementKid for an element
	object int // the element, or the page or form that has the marked content
	rank   int
}

const elementKid = -1

func compareKids(a, b kid) int {
	if a.mcid != b.mcid {
		return cmp.Compare(a.mcid, b.mcid)
	}
	return cmp.Compare(a.object, b.object)
}

func (t *structTree) readRecord(dict Value) *record {
	r := &record{element: Element{Object: dict.Object(), RowSpan: 1, ColSpan: 1}}
	var kind, namespace, attributes, classes, alt Value
	for key, value := range dict.eachEntry {
		switch string(key) {
		case "S":
			kind = value.Resolve()
		case "NS":
			namespace = value
		case "P":
			r.parent = value
		case "K":
			r.k = value
		case "Pg":
			r.page = value.Object()
		case "A":
			attributes = value
		case "C":
			classes = value
		case "Alt":
			alt = value
		case "ActualText":
			r.element.ActualText = value.Resolve().Text()
		}
	}
	r.element.Role = t.role(kind, namespace)
	if r.element.Role == "Figure" {
		r.element.Alt = alt.Resolve().Text()
	}
	if r.element.Role == "TD" || r.element.Role == "TH" {
		for class := range classes.oneOrMany {
			r.element.readSpans(t.classes.get(t.readClasses)[class.Resolve().Name()])
		}
		r.element.readSpans(attributes)
	}
	return r
}

func (e *Element) readSpans(attributes Value) {
	for raw := range attributes.oneOrMany {
		dict := raw.Resolve()
		e.RowSpan = orDefault(dict.Get("RowSpan").Int(), e.RowSpan)
		e.ColSpan = orDefault(dict.Get("ColSpan").Int(), e.ColSpan)
	}
}

// sortedKids indexes /K into the empty slice kids, following references only if told to.
func (r *record) sortedKids(kids []kid, resolve bool) []kid {
	for item := range r.k.oneOrMany {
		if resolve {
			item = item.Resolve()
		}
		k := kid{mcid: elementKid, object: item.Object(), rank: len(kids)}
		if mark, page, ok := contentItem(item, r.page); ok {
			k.mcid, k.object = mark.MCID, cmp.Or(mark.Stream, page)
		}
		kids = append(kids, k)
	}
	slices.SortFunc(kids, compareKids)
	return kids
}

// contentItem reads an entry of /K that stands for marked content, by default on the given page.
func contentItem(item Value, defaultPage int) (mark Mark, page int, ok bool) {
	if item.kind == Integer {
		return Mark{MCID: item.Int()}, defaultPage, true
	}
	mcid := item.Get("MCID")
	if mcid.kind != Integer {
		return Mark{}, 0, false
	}
	return Mark{Stream: item.GetRaw("Stm").Object(), MCID: mcid.Int()}, cmp.Or(item.GetRaw("Pg").Object(), defaultPage), true
}

// rankOfElement returns where among its kids the record has an element: last, if nowhere.
func (r *record) rankOfElement(object int) int {
	if i, ok := slices.BinarySearchFunc(r.kids, kid{mcid: elementKid, object: object}, compareKids); ok {
		return r.kids[i].rank
	}
	return len(r.kids)
}

// rankOfContent returns where among its kids the record has marked content. If the page does not
// match, the identifier alone will do: tools that copy pages leave /Pg behind.
func (r *record) rankOfContent(container, mcid int) (rank int, ok bool) {
	search := func(kids []kid) (int, bool) {
		i, _ := slices.BinarySearchFunc(kids, kid{mcid: mcid, object: container}, compareKids)
		for _, near := range [...]int{i, i - 1} {
			if near >= 0 && near < len(kids) && kids[near].mcid == mcid {
				return kids[near].rank, true
			}
		}
		return 0, false
	}
	if rank, ok = search(r.kids); ok {
		return rank, true
	}
	return search(r.resolvedKids.get(func() []kid { return r.sortedKids(nil, true) }))
}

// role follows the role maps from a structure type to a standard one (ISO 32000-2 §14.8.6). The
// first step is taken even from a standard type.
func (t *structTree) role(kind, namespace Value) string {
	const maxSteps = 16
	name := kind
	for step := range maxSteps {
		if role := standardRole(name.nameBytes()); role != "" && step > 0 {
			return role
		}
		if namespace.IsNull() {
			name = t.roleMap[string(name.nameBytes())].Resolve()
		} else if name = namespace.Resolve().Get("RoleMapNS").Get(name.Name()); name.kind == Array {
			name, namespace = name.Index(0), name.Index(1)
		} else {
			namespace = Value{}
		}
		if name.kind != Name {
			break
		}
	}
	if role := standardRole(kind.nameBytes()); role != "" {
		return role
	}
	return kind.Name()
}

// standardRoles are the structure types of PDF 1.7 and 2.0, sorted.
var standardRoles = [...]string{
	"Annot", "Art", "Artifact", "Aside", "BibEntry", "BlockQuote", "Caption", "Code", "Div", "Document",
	"DocumentFragment", "Em", "FENote", "Figure", "Form", "Formula", "H", "H1", "H2", "H3", "H4", "H5", "H6",
	"Index", "L", "LBody", "LI", "Lbl", "Link", "NonStruct", "Note", "P", "Part", "Private", "Quote", "RB", "RP",
	"RT", "Reference", "Ruby", "Sect", "Span", "Strong", "Sub", "TBody", "TD", "TFoot", "TH", "THead", "TOC",
	"TOCI", "TR", "Table", "Title", "WP", "WT", "Warichu",
}

// standardRole returns name as a string that needs no allocation, or "" if it is not standard.
func standardRole(name []byte) string {
	if i, ok := slices.BinarySearch(standardRoles[:], string(name)); ok {
		return standardRoles[i]
	}
	return ""
}
