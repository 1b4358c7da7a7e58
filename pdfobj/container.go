package pdfobj

import "iter"

// ends reports whether an array or dictionary stops at i, properly closed or not.
func ends(data []byte, i int) bool {
	if i >= len(data) {
		return true
	}
	switch data[i] {
	case ']', '>':
		return true
	case 'e':
		return hasPrefixAt(data, i, "endobj")
	case 's':
		return hasPrefixAt(data, i, "stream")
	}
	return false
}

// RawEntries is like Entries, but does not follow references.
func (v Value) RawEntries() iter.Seq2[[]byte, Value] { return v.eachEntry }

func (v Value) eachEntry(yield func([]byte, Value) bool) {
	if v.kind != Dict {
		return
	}
	data := v.data
	for i := skipSpace(data, len("<<")); ; {
		if byteAt(data, i) != '/' {
			if ends(data, i) && byteAt(data, i) != ']' {
				return
			}
			i = skipSpace(data, i+v.at(i).size()) // junk where a key belongs
			continue
		}
		key, end := readName(data, i)
		if i = skipSpace(data, end); ends(data, i) {
			continue
		}
		value := v.at(i)
		if !yield(key, value) {
			return
		}
		i = skipSpace(data, i+value.size())
	}
}

// Entries yields the keys and values of a dictionary, or of a stream's dictionary, in file order.
func (v Value) Entries() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		v.eachEntry(func(key []byte, value Value) bool { return yield(key, value.Resolve()) })
	}
}

// GetRaw is like Get, but does not follow a reference.
func (v Value) GetRaw(key string) Value {
	for k, value := range v.eachEntry {
		if string(k) == key {
			return value
		}
	}
	return Value{}
}

// Get returns the value of a key in a dictionary, or in a stream's dictionary. It scans the
// entries: to read many of a large dictionary, range over them once.
func (v Value) Get(key string) Value { return v.GetRaw(key).Resolve() }

// RawItems is like Items, but does not follow references.
func (v Value) RawItems() iter.Seq[Value] { return v.eachItem }

func (v Value) eachItem(yield func(Value) bool) {
	if v.kind != Array {
		return
	}
	for i := skipSpace(v.data, len("[")); !ends(v.data, i); {
		item := v.at(i)
		if !yield(item) {
			return
		}
		i = skipSpace(v.data, i+item.size())
	}
}

// Items yields the items of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		v.eachItem(func(item Value) bool { return yield(item.Resolve()) })
	}
}

// oneOrMany yields the raw items of an array, or the raw value itself if it leads to no array. The
// format allows either in many places.
func (v Value) oneOrMany(yield func(Value) bool) {
	if resolved := v.Resolve(); resolved.kind == Array {
		resolved.eachItem(yield)
	} else if v.kind != Null {
		yield(v)
	}
}

// Index returns an array's item, counting from 0. It scans the items before it.
func (v Value) Index(i int) Value {
	for item := range v.eachItem {
		if i == 0 {
			return item.Resolve()
		}
		i--
	}
	return Value{}
}

// Len counts the items of an array or the entries of a dictionary.
func (v Value) Len() int {
	n := 0
	for range v.eachItem {
		n++
	}
	for range v.eachEntry {
		n++
	}
	return n
}
