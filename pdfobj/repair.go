package pdfobj

import (
	"errors"
	"fmt"
	"slices"
)

// A recovery stands in for the cross-references. It adds to a scan the objects in object streams,
// which cannot be read until the file is unlocked.
type recovery struct {
	locations map[int]location
	added     int // counting each version of an object
	catalogs  []int
	pageNodes []int // in file order, perhaps with repeats
	children  lazy[map[int][]Value]
}

// A location is an object in the file or, if that is an object stream, perhaps one of its members.
type location struct {
	found
	member int // from 1; 0 for the object itself
}

func (d *Document) recovery() *recovery {
	return d.recovered.get(func() *recovery {
		r := &recovery{locations: make(map[int]location)}
		for _, object := range d.scan().objects {
			if d.Err() != nil || !d.repairHasRoom(r.added) {
				break
			}
			r.add(object.num, object.role, location{found: object})
			if object.role != roleObjectStream {
				continue
			}
			v, _ := d.objectAt(object.num, object.offset, shallow)
			stream := d.objectStream(v)
			for i, m := range stream.members {
				if !d.repairHasRoom(r.added) {
					break
				}
				if v, ok := stream.find(int(m.num), i); ok {
					v.doc = nil // a reference followed now could lead back here
					r.add(int(m.num), roleOf(v), location{object, i + 1})
				}
			}
		}
		return r
	})
}

// repairHasRoom reports whether a repair that has found some objects may take another. It is held to what a
// cross-reference stream within [Limits.DecodedBytes] could list, by default as many objects as a PDF may have.
func (d *Document) repairHasRoom(found int) bool {
	const bytesPerRow, atLeast = 16, 1 << 16
	limit := max(d.limits.DecodedBytes/bytesPerRow, atLeast)
	if found >= limit {
		d.note(overLimit("the repair stopped at the limit of %d objects", limit))
	}
	return found < limit
}

func (r *recovery) add(num int, role role, at location) {
	r.locations[num] = at
	r.added++
	switch role {
	case roleCatalog:
		r.catalogs = append(r.catalogs, num)
	case rolePageTree:
		r.pageNodes = append(r.pageNodes, num)
	default:
	}
}

// recoverObject returns the last object in the file that has the number.
func (d *Document) recoverObject(num int, flags valueFlags) (v Value, ok bool) {
	if flags&shallow != 0 {
		v, ok = d.objectAt(num, d.scan().offsets[num], flags)
	} else if at := d.recovery().locations[num]; at.member == 0 {
		v, ok = d.objectAt(num, at.offset, flags)
	} else {
		stream, _ := d.objectAt(at.num, at.offset, shallow)
		v, ok = d.objectStream(stream).find(num, at.member-1)
	}
	if ok && d.xref != nil {
		d.note(repaired("the cross-references misplace objects"))
	}
	return v, ok
}

// rebuild opens a document whose cross-references, trailer or page tree are unusable.
func (d *Document) rebuild(password string) error {
	s := d.scan()
	d.trailer = d.adopt(s.bestTrailer())
	if d.trailer.IsNull() && s.looksEncrypted(d) {
		return fmt.Errorf("%w: it is cut off before its encryption dictionary", ErrKeyLost)
	}
	err := d.readRoots(password)
	if err != nil && !errors.Is(err, ErrNoPages) {
		return err
	}
	if err != nil && !d.findCatalog() {
		if d.pageRoot = d.orphans(anyLostParent); len(d.pageRoot) == 0 {
			return ErrNoPages
		}
		d.note(warning("the catalog or the page tree is lost, so pages may be out of order"))
		if s.ending != endsAfterObjects {
			d.note(lost(0, "the file is cut off, and pages may be missing"))
		}
		return nil
	}
	d.note(repaired("the cross-references were rebuilt"))
	switch s.ending {
	case endsWithinObject:
		d.note(lost(0, "the file is cut off"))
	case endsBetweenObjects:
		d.note(warning("the file ends before its cross-references, and may be cut off"))
	case endsAfterObjects:
	}
	return nil
}

// bestTrailer returns the last trailer that names a catalog. Failing that, the file may still be
// encrypted, and must not be read as if it were not.
func (s *scan) bestTrailer() Value {
	for _, trailer := range slices.Backward(s.trailers) {
		if !trailer.GetRaw("Root").IsNull() {
			return trailer
		}
	}
	for _, trailer := range slices.Backward(s.trailers) {
		if !trailer.GetRaw("Encrypt").IsNull() {
			return trailer
		}
	}
	for _, object := range slices.Backward(s.objects) {
		if object.role == roleEncrypt {
			return ParseValue(fmt.Appendf(nil, "<</Encrypt %d 0 R>>", object.num))
		}
	}
	return Value{}
}

// looksEncrypted reports whether the streams whose first bytes can be foretold, compressed data and
// plain content, begin with noise instead.
func (s *scan) looksEncrypted(d *Document) bool {
	const (
		sample, opening = 32, 16
		noisePerClear   = 16 // noise passes for a zlib header about once in a thousand times
	)
	file, noisy, sound := d.data, 0, 0
	for i := 0; i < len(s.objects) && noisy+sound < sample && d.Err() == nil; i++ {
		end := len(file)
		if i+1 < len(s.objects) {
			end = s.objects[i+1].offset
		}
		h, _ := readHeader(file, s.objects[i].offset)
		v := (*Document)(nil).indirectValue(file[:max(end, h.body)], h.body, h.num, 0)
		start := v.streamStart()
		if start == 0 {
			continue
		}
		data, _ := v.storedData(start, v.Get("Length"))
		var isNoise bool
		switch filter := v.Get("Filter"); {
		case len(data) < opening:
			continue
		case filter.Is("FlateDecode"), filter.Index(0).Is("FlateDecode"):
			isNoise = !hasZlibHeader(data)
		case v.Len() == 1:
			isNoise = slices.ContainsFunc(data[:opening], func(c byte) bool { return !isPrintable(c) && !isSpace(c) })
		default:
			continue
		}
		if isNoise {
			noisy++
		} else {
			sound++
		}
	}
	return noisy > noisePerClear*sound
}

// findCatalog looks for the last catalog that leads to a page tree.
func (d *Document) findCatalog() bool {
	for _, num := range slices.Backward(d.recovery().catalogs) {
		if d.useCatalog(d.Object(num)) {
			return true
		}
	}
	return false
}

// anyLostParent stands, for orphans, for every parent that is gone.
const anyLostParent = -1

// orphans returns, in file order, the pages and inner nodes whose /Parent is the given object and
// is no usable node.
func (d *Document) orphans(parent int) []Value {
	r := d.recovery()
	return r.children.get(func() map[int][]Value {
		children := make(map[int][]Value)
		seen, hasKids := make(map[int]bool), make(map[int]bool)
		for _, num := range r.pageNodes {
			node := d.Object(num)
			if seen[num] || roleOf(node) != rolePageTree {
				continue
			}
			seen[num] = true
			parent := node.GetRaw("Parent").Object()
			if _, known := hasKids[parent]; !known {
				hasKids[parent] = d.Object(parent).Get("Kids").kind == Array
			}
			if hasKids[parent] {
				continue
			}
			if parent > 0 {
				children[parent] = append(children[parent], node)
			}
			if isPage(node) || node.Get("Kids").kind == Array {
				children[anyLostParent] = append(children[anyLostParent], node)
			}
		}
		return children
	})[parent]
}
