package interpreter

import (
	"bytes"
	"unsafe"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A category is a kind of named resource (ISO 32000-2 §7.8.3).
type category int

const (
	fonts category = iota
	xObjects
	extGStates
	propertyLists
	colorSpaces
	patterns
	categories
)

var categoryKeys = [categories]string{"Font", "XObject", "ExtGState", "Properties", "ColorSpace", "Pattern"}

// A scope is a resource dictionary, split by category. References are not yet followed.
type scope [categories]pdfobj.Value

// maxScanned is how many entries of a dictionary are searched in place. A larger one may be shared
// by all pages, and is indexed once for the document.
const maxScanned = 64

func (s *Shared) scopeOf(resources pdfobj.Value) scope {
	if small, ok := readScope(resources, true); ok {
		return small
	}
	return s.scopes.Get(resources.ID(), func() (scope, int) {
		large, _ := readScope(resources, false)
		return large, int(unsafe.Sizeof(large))
	})
}

// readScope fails if it is to read only what is small and would have to pass over something large.
func readScope(resources pdfobj.Value, onlySmall bool) (s scope, ok bool) {
	for key, value := range resources.RawEntries() {
		if onlySmall && isLarge(value) {
			return s, false
		}
		for c, name := range &categoryKeys {
			if string(key) == name {
				s[c] = value
			}
		}
	}
	return s, true
}

func isLarge(dict pdfobj.Value) bool {
	n := 0
	for range dict.RawEntries() {
		if n++; n > maxScanned {
			return true
		}
	}
	return false
}

// A directory is one category of a scope, read so that it can be searched many times.
type directory struct {
	id      pdfobj.ID
	entries []directoryEntry        // of a small dictionary
	index   map[string]pdfobj.Value // of a large one
}

type directoryEntry struct {
	name  []byte
	value pdfobj.Value
}

// lookUp returns what a name stands for in a scope, without following it.
func (w *Worker) lookUp(s *scope, c category, name []byte) pdfobj.Value {
	d := &w.directories[c]
	if id := s[c].ID(); id != d.id {
		*d = directory{entries: d.entries[:0]}
		dict := s[c].Resolve()
		for key, value := range dict.RawEntries() {
			if d.entries = append(d.entries, directoryEntry{key, value}); len(d.entries) > maxScanned {
				d.index = w.shared.indexOf(dict)
				break
			}
		}
		d.id = id
	}
	if d.index != nil {
		return d.index[string(name)]
	}
	for i := range d.entries {
		if bytes.Equal(d.entries[i].name, name) {
			return d.entries[i].value
		}
	}
	return pdfobj.Value{}
}

func (s *Shared) indexOf(dict pdfobj.Value) map[string]pdfobj.Value {
	const entrySize = 96
	return s.indexes.Get(dict.ID(), func() (map[string]pdfobj.Value, int) {
		index := map[string]pdfobj.Value{}
		for key, value := range dict.RawEntries() {
			if _, repeated := index[string(key)]; !repeated {
				index[string(key)] = value
			}
		}
		return index, len(index) * entrySize
	})
}

// lookUpWork is what finding and reading a resource is charged, in content bytes.
const lookUpWork = 256

// resource returns what a name, as written, stands for, without following it. As in viewers, a form
// may use its page's names.
func (w *Worker) resource(c category, written []byte) pdfobj.Value {
	name := bytes.TrimPrefix(written, []byte("/"))
	if bytes.IndexByte(name, '#') >= 0 {
		name = []byte(pdfobj.ParseValue(written).Name())
	}
	w.spend(lookUpWork)
	v := w.lookUp(w.scope, c, name)
	if v.IsNull() && w.fieldScope != nil {
		v = w.lookUp(w.fieldScope, c, name)
	}
	if v.IsNull() && w.scope != &w.pageScope {
		v = w.lookUp(&w.pageScope, c, name)
	}
	return v
}

// names remembers what the page's resource names stand for.
type names struct {
	fonts      memo[int32]
	parameters memo[parameters]
	xObjects   memo[xObject]
	properties memo[properties]
	patterns   memo[paintID]
	spaces     memo[colourSpace]
}

func (n *names) reset() {
	n.fonts.reset()
	n.parameters.reset()
	n.xObjects.reset()
	n.properties.reset()
	n.patterns.reset()
	n.spaces.reset()
}

// A memo is a small cache by scope and name. A name evicts the one that has the same hash.
type memo[T any] struct {
	slots   [251]uint8 // the index in entries plus one
	entries []memoEntry[T]
}

type memoEntry[T any] struct {
	scope *scope
	name  []byte // in a content stream
	value T
}

func (m *memo[T]) reset() {
	if len(m.entries) > 0 {
		*m = memo[T]{entries: recycle.Emptied(m.entries)}
	}
}

// find returns the place for a name's value, and whether it is known. If not, the caller fills it in.
// The place is valid until the next call.
func (m *memo[T]) find(s *scope, name []byte) (value *T, known bool) {
	var hash uint32
	for _, c := range name {
		hash = hash*11 + uint32(c)
	}
	slot := &m.slots[hash%uint32(len(m.slots))]
	if *slot == 0 {
		m.entries = append(m.entries, memoEntry[T]{})
		*slot = uint8(len(m.entries))
	}
	e := &m.entries[*slot-1]
	if known = e.scope == s && bytes.Equal(e.name, name); !known {
		e.scope, e.name = s, name
	}
	return &e.value, known
}
