package pdfobj

// An OutlineItem is an entry of the document's table of contents (ISO 32000-2 §12.3.3).
type OutlineItem struct {
	Title string
	Level int // from 1

	doc    *Document
	object int
}

// Outline returns the outline in reading order. It reads titles only; see [OutlineItem.Page].
func (d *Document) Outline() []OutlineItem {
	var items []OutlineItem
	seen := make(map[ID]bool)
	var visit func(dict Value, level int)
	visit = func(dict Value, level int) {
		for dict.kind == Dict && !seen[dict.ID()] && level <= d.limits.Nesting {
			seen[dict.ID()] = true
			var title, first, next Value
			for key, value := range dict.eachEntry {
				switch string(key) {
				case "Title":
					title = value
				case "First":
					first = value
				case "Next":
					next = value
				}
			}
			items = append(items, OutlineItem{title.Resolve().Text(), level, d, dict.Object()})
			visit(first.Resolve(), level+1)
			dict = next.Resolve()
		}
	}
	visit(d.catalog.Get("Outlines").Get("First"), 1)
	return items
}

// Page returns the number of the page that the item leads to, or 0 if it leads to none in this
// document. The first call on a document reads its whole page tree.
func (item OutlineItem) Page() int {
	dict := item.doc.resolve(item.object, 0)
	dest := dict.Get("Dest")
	if action := dict.Get("A"); dest.IsNull() && action.Get("S").Is("GoTo") {
		dest = action.Get("D")
	}
	return item.doc.destinationPage(dest)
}

// destinationPage returns the number of the page that a destination, explicit or named, is on
// (ISO 32000-2 §12.3.2), or 0. The first call reads the whole page tree.
func (d *Document) destinationPage(dest Value) int {
	if dest.kind == Name || dest.kind == String {
		dest = d.destinations.get(d.readDestinations)[dest.Name()+string(dest.Bytes())].Resolve()
	}
	if dest.kind == Dict {
		dest = dest.Get("D")
	}
	for page := range dest.eachItem {
		if page.kind != Integer {
			return d.pageNumbers.get(d.readPageNumbers)[page.Object()]
		}
		if index := page.Int(); index >= 0 && index < d.PageCount() { // meant for other files, but common
			return index + 1
		}
		break
	}
	return 0
}

func (d *Document) readDestinations() map[string]Value {
	destinations := rawMap(d.catalog.Get("Dests"))
	for name, dest := range treeEntries(d.catalog.Get("Names").Get("Dests"), "Names") {
		destinations[string(name.Bytes())] = dest
	}
	return destinations
}

func (d *Document) readPageNumbers() map[int]int {
	numbers := make(map[int]int)
	for ref := range d.Pages(1) {
		if page, err := ref.Load(); err == nil && page.Dict.Object() > 0 && numbers[page.Dict.Object()] == 0 {
			numbers[page.Dict.Object()] = page.Number
		}
	}
	return numbers
}
