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
func (v Value) RawEntries() iter.Seq2[[]byte, Value] {
	// A literal is inlined into the caller, where a method value would make its loop allocate.
	return func(yield func([]byte, Value) bool) { v.eachEntry(yield) }
}

func (v Value) eachEntry(yield func([]byte, Value) bool) {
	if v.kind != Dict {
		return
	}
	key, i := nextKey(v.data, len("<<"))
	for i > 0 && yield(key, v.at(i)) {
		key, i = nextKey(v.data, skipValue(v.data, i))
	}
}

// nextKey reads a dictionary's next key, and returns where its value begins; 0 after the last.
func nextKey(data []byte, i int) (key []byte, value int) {
	for {
		if i = skipSpace(data, i); byteAt(data, i) == '/' {
			key, i = readName(data, i)
			if i = skipSpace(data, i); !ends(data, i) {
				return key, i
			}
		} else if ends(data, i) && byteAt(data, i) != ']' {
			return nil, 0
		} else {
			i = skipValue(data, i) // junk where a key belongs
		}
	}
}

// HasJunk reports whether a dictionary has something else where a key belongs. Look-ups pass over it.
func (v Value) HasJunk() bool {
	if v.kind != Dict {
		return false
	}
	i := skipSpace(v.data, len("<<"))
	for byteAt(v.data, i) == '/' {
		if i = skipSpace(v.data, skipValue(v.data, i)); !ends(v.data, i) {
			i = skipSpace(v.data, skipValue(v.data, i))
		}
	}
	return !ends(v.data, i)
}

// Entries yields the keys and values of a dictionary, or of a stream's dictionary, in file order.
func (v Value) Entries() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		v.eachEntry(func(key []byte, value Value) bool { return yield(key, value.Resolve()) })
	}
}

// GetRaw is like Get, but does not follow a reference.
func (v Value) GetRaw(key string) Value {
	if v.kind != Dict {
		return Value{}
	}
	for k, i := nextKey(v.data, len("<<")); i > 0; k, i = nextKey(v.data, skipValue(v.data, i)) {
		if string(k) == key {
			return v.at(i)
		}
	}
	return Value{}
}

// Get returns the value of a key in a dictionary, or in a stream's dictionary. It scans the
// entries: to read many of a large dictionary, range over them once.
func (v Value) Get(key string) Value { return v.GetRaw(key).Resolve() }

// RawItems is like Items, but does not follow references.
func (v Value) RawItems() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.eachItem(yield) }
}

func (v Value) eachItem(yield func(Value) bool) {
	if v.kind != Array {
		return
	}
	i := skipSpace(v.data, len("["))
	for !ends(v.data, i) && yield(v.at(i)) {
		i = skipSpace(v.data, skipValue(v.data, i))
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
