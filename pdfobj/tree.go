package pdfobj

import "iter"

// treeEntries yields the keys and raw values of a name or number tree (ISO 32000-2 §7.9.6), whose
// leaves keep them under leafKey. It ignores /Limits and the order of keys, which are often wrong.
func treeEntries(root Value, leafKey string) iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		seen := make(map[ID]bool)
		var visit func(node Value, depth int) bool
		visit = func(node Value, depth int) bool {
			if depth > node.doc.Limits().Nesting {
				return true
			}
			for name, raw := range node.eachEntry {
				if string(name) != leafKey && string(name) != "Kids" {
					continue
				}
				array := raw.Resolve()
				if seen[array.ID()] {
					continue
				}
				seen[array.ID()] = true
				if string(name) == leafKey {
					return array.eachPair(yield)
				}
				for kid := range array.Items() {
					if !visit(kid, depth+1) {
						return false
					}
				}
			}
			return true
		}
		visit(root, 0)
	}
}

func (v Value) eachPair(yield func(key, value Value) bool) bool {
	var key Value
	isKey := true
	for item := range v.eachItem {
		if isKey {
			key = item.Resolve()
		} else if !yield(key, item) {
			return false
		}
		isKey = !isKey
	}
	return true
}
