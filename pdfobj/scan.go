package pdfobj

import "bytes"

// A scan is what a search of the whole file finds, without the help of cross-references.
type scan struct {
	objects  []found     // in file order
	offsets  map[int]int // of each number's last object
	trailers []Value     // in file order; cross-reference streams too
	ending   ending
}

type found struct {
	num, offset int
	role        role
}

// A role is what an object is to the repair.
type role uint8

const (
	roleOther role = iota
	roleCatalog
	rolePageTree // a page or an inner node
	roleObjectStream
	roleXref
	roleEncrypt
)

func roleOf(dict Value) role {
	switch string(dict.Get("Type").nameBytes()) {
	case "Catalog":
		return roleCatalog
	case "Page", "Pages":
		return rolePageTree
	case "ObjStm":
		return roleObjectStream
	case "XRef":
		return roleXref
	}
	if dict.GetRaw("O").kind == String && dict.Get("Filter").Is("Standard") {
		return roleEncrypt
	}
	return roleOther
}

// An ending says where the file stops.
type ending uint8

const (
	endsAfterObjects   ending = iota // at or in the cross-references, so every object is there
	endsBetweenObjects               // more may have followed
	endsWithinObject
)

// nextHeader returns the offset of the first object header that ends after i.
func nextHeader(data []byte, i int) (offset int, ok bool) {
	for {
		n := bytes.Index(data[i:], []byte("obj"))
		if n < 0 {
			return len(data), false
		}
		offset, i = i+n, i+n+len("obj")
		for range 2 { // back over the generation and the number
			for offset > 0 && isSpace(data[offset-1]) {
				offset--
			}
			for offset > 0 && isDigit(data[offset-1]) {
				offset--
			}
		}
		if h, ok := readHeader(data[:i], offset); ok && h.num > 0 && !hasPrefixAt(data, i-len("obj"), "object") {
			return offset, true
		}
	}
}

func (d *Document) scan() *scan {
	return d.scanned.get(func() *scan { return scanFile(d.data) })
}

// scanFile finds every object. It looks at each only as far as the next header, so that nothing
// left unclosed can hide its successors or make the scan quadratic.
func scanFile(data []byte) *scan {
	s := &scan{offsets: make(map[int]int)}
	offset, more := nextHeader(data, 0)
	s.addTrailers(data, 0, offset)
	for more {
		h, _ := readHeader(data, offset)
		object := found{num: h.num, offset: offset}
		offset, more = nextHeader(data, h.body)
		offset = max(offset, h.body)
		v := (*Document)(nil).indirectValue(data[:offset], h.body, h.num, 0)
		body := offset - len(v.data)
		end, isStream := body+v.size(), false
		if start := v.streamStart(); start > 0 {
			end, isStream = body+start, true
			// A stream may hold another PDF, whose objects are not ours.
			if length := v.Get("Length"); confirmsLength(data[end:], length) {
				if end += length.Int(); end > offset {
					offset, more = nextHeader(data, end)
					offset = max(offset, end)
				}
			}
		}
		if !more {
			s.ending = endingOf(data[end:])
		}
		if object.role = roleOf(v); object.role == roleXref {
			v.data = data[body:]
			s.trailers = append(s.trailers, v)
			s.ending = endsAfterObjects
		} else if s.ending == endsWithinObject && !isStream {
			break // half a dictionary would pass for a whole one
		}
		s.objects = append(s.objects, object)
		s.offsets[object.num] = object.offset
		s.addTrailers(data, end, offset)
	}
	return s
}

// endingOf judges by what follows the last object's value.
func endingOf(tail []byte) ending {
	has := func(keyword string) bool { return bytes.Contains(tail, []byte(keyword)) }
	switch {
	case has("xref"), has("trailer"), has("%%EOF"):
		return endsAfterObjects
	case has("endobj"), has("endstream"):
		return endsBetweenObjects
	}
	return endsWithinObject
}

// addTrailers collects the trailer dictionaries in data[i:end].
func (s *scan) addTrailers(data []byte, i, end int) {
	const keyword = "trailer"
	for i < end {
		n := bytes.Index(data[i:end], []byte(keyword))
		if n < 0 {
			return
		}
		i += n + len(keyword)
		if v := ParseValue(data[i:end]); v.kind == Dict {
			s.trailers = append(s.trailers, v)
			i = end - len(v.data) + v.size()
		}
	}
}
