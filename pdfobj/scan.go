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

// searchStep is how much of a file is searched between two looks at whether it is still wanted.
const searchStep = 1 << 20

// index is [bytes.Index], but finds nothing once the document is closed.
func (d *Document) index(data []byte, word string) int {
	for from := 0; from < len(data) && d.Err() == nil; from += searchStep {
		if n := bytes.Index(data[from:min(from+searchStep+len(word), len(data))], []byte(word)); n >= 0 {
			return from + n
		}
	}
	return -1
}

// lastIndex is the same for [bytes.LastIndex].
func (d *Document) lastIndex(data []byte, word string) int {
	for end := len(data); end > 0 && d.Err() == nil; end -= searchStep {
		from := max(end-searchStep-len(word), 0)
		if n := bytes.LastIndex(data[from:end], []byte(word)); n >= 0 {
			return from + n
		}
	}
	return -1
}

// nextHeader returns the offset of the first object header that ends after i.
func (d *Document) nextHeader(data []byte, i int) (offset int, ok bool) {
	for {
		n := d.index(data[i:], "obj")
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
	return d.scanned.get(d.scanFile)
}

// scanFile finds every object. It looks at each only as far as the next header, so that nothing
// left unclosed can hide its successors or make the scan quadratic.
func (d *Document) scanFile() *scan {
	data, s := d.data, &scan{offsets: make(map[int]int)}
	offset, more := d.nextHeader(data, 0)
	s.addTrailers(d, 0, offset)
	for more && d.repairHasRoom(len(s.objects)) {
		h, _ := readHeader(data, offset)
		object := found{num: h.num, offset: offset}
		offset, more = d.nextHeader(data, h.body)
		offset = max(offset, h.body)
		v := (*Document)(nil).indirectValue(data[:offset], h.body, h.num, 0)
		body := offset - len(v.data)
		end, isStream := body+v.size(), false
		if start := v.streamStart(); start > 0 {
			end, isStream = body+start, true
			// A stream may hold another PDF, whose objects are not ours.
			if length := v.Get("Length"); confirmsLength(data[end:], length) {
				if end += length.Int(); end > offset {
					offset, more = d.nextHeader(data, end)
					offset = max(offset, end)
				}
			}
		}
		if !more {
			s.ending = d.endingOf(data[end:])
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
		s.addTrailers(d, end, offset)
	}
	return s
}

// endingOf judges by what follows the last object's value.
func (d *Document) endingOf(tail []byte) ending {
	has := func(keyword string) bool { return d.index(tail, keyword) >= 0 }
	switch {
	case has("xref"), has("trailer"), has("%%EOF"):
		return endsAfterObjects
	case has("endobj"), has("endstream"):
		return endsBetweenObjects
	}
	return endsWithinObject
}

// addTrailers collects the trailer dictionaries in the file from i to end.
func (s *scan) addTrailers(d *Document, i, end int) {
	const keyword = "trailer"
	data := d.data
	for i < end {
		n := d.index(data[i:end], keyword)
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
