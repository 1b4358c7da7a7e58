package pdfobj

import (
	"bytes"
	"math"
)

const (
	maxObject          = math.MaxInt32 - 1
	maxReferenceChain  = 32        // objects that are only a reference to the next
	objectStreamBudget = 512 << 10 // neighbouring pages share object streams; distant ones seldom do
)

// resolve returns object num. With the flag shallow it does not look into object streams, which is
// what keeps the decoding of an object stream from waiting for itself.
func (d *Document) resolve(num int, flags valueFlags) Value {
	if d == nil {
		return Value{}
	}
	next := num
	for range maxReferenceChain {
		v := d.object(next, flags)
		if v.kind != Reference {
			return v
		}
		next = v.Object()
	}
	return unreadable(num, faultLoop)
}

func unreadable(num int, why fault) Value {
	return Value{owner: int32(max(0, min(num, maxObject))), flags: indirect, fault: why}
}

// object looks num up in the file's cross-references, and only if they fail in a scan of the file.
// So a repair never changes the result of a look-up that succeeds without it.
func (d *Document) object(num int, flags valueFlags) Value {
	if d.Err() != nil {
		return Value{doc: d}
	}
	if num <= 0 || num > maxObject {
		return unreadable(num, faultMissing)
	}
	entry := d.xref.find(num)
	switch {
	case entry.kind == entryFree, entry.kind == entryCompressed && flags&shallow != 0:
		return unreadable(num, faultMissing)
	case entry.kind == entryInFile:
		if v, ok := d.objectAt(num, entry.at, flags); ok {
			return v
		}
	case entry.kind == entryCompressed:
		if v, ok := d.objectStreamNumbered(entry.at).find(num, entry.index); ok {
			return v
		}
	}
	if v, ok := d.recoverObject(num, flags); ok {
		return v
	}
	if entry.kind == entryCompressed {
		return unreadable(num, faultObjectStream)
	}
	return unreadable(num, faultMissing)
}

// objectAt returns object num, if that is what stands at the offset.
func (d *Document) objectAt(num, offset int, flags valueFlags) (Value, bool) {
	h, ok := readHeader(d.data, offset)
	if !ok || h.num != num {
		return Value{}, false
	}
	if d.crypt != nil && num != d.crypt.object {
		flags |= encrypted
	}
	return d.indirectValue(d.data, h.body, num, flags), true
}

func (d *Document) indirectValue(data []byte, i, num int, flags valueFlags) Value {
	v := Value{doc: d, data: data, owner: int32(num), flags: flags}.at(skipSpace(data, i))
	v.flags |= indirect
	return v
}

// An objectHeader is the "12 0 obj" before an indirect object.
type objectHeader struct {
	num, generation int
	body            int // the offset just past it
}

func readHeader(data []byte, offset int) (h objectHeader, ok bool) {
	start := skipSpace(data, offset)
	num, end := scanUint(data, start)
	generation, i := scanUint(data, skipSpace(data, end))
	i = skipSpace(data, i)
	return objectHeader{num, generation, i + len("obj")}, end > start && num <= maxObject && hasPrefixAt(data, i, "obj")
}

// An objectStream is a decoded /ObjStm (ISO 32000-2 §7.5.7).
type objectStream struct {
	doc     *Document
	num     int
	data    []byte
	members []member
	byNum   lazy[map[int]int] // for files whose cross-references give wrong indexes
}

type member struct{ num, offset int32 }

// objectStreamNumbered spares most look-ups the stream's header and the cache's lock: they are in the same
// stream as the one before.
func (d *Document) objectStreamNumbered(num int) *objectStream {
	if s := d.latestStream.Load(); s != nil && s.num == num {
		return s
	}
	s := d.objectStream(d.object(num, shallow))
	if s.num == num {
		d.latestStream.Store(s)
	}
	return s
}

// objectStream decodes v, which must have the flag shallow. Any other value has no members.
func (d *Document) objectStream(v Value) *objectStream {
	return d.objectStreams.Get(v.ID(), func() (*objectStream, int) {
		buffer := buffers.Get().(*[]byte)
		data, err := v.AppendDecoded((*buffer)[:0])
		// A small stream is copied out of the scratch space, so that it takes no more room than it needs.
		if len(data) < objectStreamBudget {
			*buffer, data = data, bytes.Clone(data)
			releaseBuffer(buffer)
		}
		s := &objectStream{doc: d, num: int(v.owner), data: data}
		s.readIndex(v.Get("N").Int(), v.Get("First").Int())
		if err != nil && v.streamStart() > 0 {
			d.note(AsDiagnostic(err))
		}
		return s, len(s.data) + 8*len(s.members)
	})
}

func (s *objectStream) readIndex(count, first int) {
	const minPair = len("1 0 ")
	if first < 0 || first > len(s.data) {
		return
	}
	index := s.data[:first]
	s.members = make([]member, 0, max(0, min(count, first/minPair+1)))
	for i := 0; len(s.members) < count; {
		num, end := scanUint(index, skipSpace(index, i))
		start := skipSpace(index, end)
		offset, end := scanUint(index, start)
		if end == start || num > maxObject {
			return
		}
		i = end
		s.members = append(s.members, member{int32(num), int32(min(first+offset, math.MaxInt32))})
	}
}

// find returns object num, which the cross-references expect at the given index.
func (s *objectStream) find(num, index int) (Value, bool) {
	if index >= len(s.members) || int(s.members[index].num) != num {
		var ok bool
		if index, ok = s.byNum.get(s.indexByNum)[num]; !ok {
			return Value{}, false
		}
	}
	offset := int(s.members[index].offset)
	if offset >= len(s.data) {
		return Value{}, false
	}
	return s.doc.indirectValue(s.data, offset, num, 0), true
}

func (s *objectStream) indexByNum() map[int]int {
	byNum := make(map[int]int, len(s.members))
	for i, m := range s.members {
		byNum[int(m.num)] = i
	}
	return byNum
}
