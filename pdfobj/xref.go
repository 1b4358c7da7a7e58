package pdfobj

import "slices"

// An xrefEntry says where an object is.
type xrefEntry struct {
	kind  entryKind
	at    int // the offset in the file, or the number of the object stream
	index int // within the object stream
}

type entryKind uint8

const (
	entryUnknown entryKind = iota
	entryFree
	entryInFile
	entryCompressed
)

// A subsection is a run of entries of equal size, left as they are written and read when needed.
type subsection struct {
	first, count int
	rows         []byte
	stride       int
	widths       [3]int // of the fields in a cross-reference stream; all 0 in a table
	hidden       *xref  // a hybrid file's /XRefStm, which has the objects that its table calls free
}

// An xref finds the newest subsection that covers an object, in logarithmic time however many
// updates the file has had.
type xref struct {
	bounds []int         // ascending; span i is the objects from bounds[i] up to bounds[i+1]
	spans  []*subsection // nil where none covers the span
}

// newXref indexes subsections, of which the newest come first.
func newXref(subsections []subsection) *xref {
	x := new(xref)
	for _, s := range subsections {
		x.bounds = append(x.bounds, s.first, s.first+s.count)
	}
	slices.Sort(x.bounds)
	x.bounds = slices.Compact(x.bounds)
	x.spans = make([]*subsection, len(x.bounds))
	taken := make([]int, len(x.bounds)) // how many spans from here on are known to have an owner
	for n := range subsections {
		s := &subsections[n]
		i, _ := slices.BinarySearch(x.bounds, s.first)
		end, _ := slices.BinarySearch(x.bounds, s.first+s.count)
		for i < end {
			if x.spans[i] == nil {
				x.spans[i] = s
			}
			step := max(taken[i], 1)
			taken[i] = max(step, end-i)
			i += step
		}
	}
	return x
}

func (x *xref) find(num int) xrefEntry {
	if x == nil {
		return xrefEntry{}
	}
	i, exact := slices.BinarySearch(x.bounds, num)
	if !exact {
		i--
	}
	if i < 0 || x.spans[i] == nil {
		return xrefEntry{}
	}
	s := x.spans[i]
	row := s.rows[(num-s.first)*s.stride:]
	if s.widths != [3]int{} {
		return streamEntry(row, s.widths)
	}
	entry := tableEntry(row)
	if entry.kind == entryFree {
		if hidden := s.hidden.find(num); hidden.kind != entryUnknown {
			return hidden
		}
	}
	return entry
}

// tableRow is an entry of a table without its line end (ISO 32000-2 §7.5.4).
const tableRow = "0000000000 65535 f"

func tableEntry(row []byte) xrefEntry {
	offset, end := scanUint(row, 0)
	if end == len("0000000000") {
		switch byteAt(row, len(tableRow)-1) {
		case 'n':
			return xrefEntry{kind: entryInFile, at: offset}
		case 'f':
			return xrefEntry{kind: entryFree}
		}
	}
	return xrefEntry{}
}

// streamEntry reads a row of a cross-reference stream (ISO 32000-2 §7.5.8.3).
func streamEntry(row []byte, widths [3]int) xrefEntry {
	var fields [3]int
	for i, width := range widths {
		var n uint64
		for _, c := range row[:width] {
			n = n<<8 | uint64(c)
		}
		fields[i], row = int(min(n, maxInt)), row[width:]
	}
	switch {
	case fields[0] == 1, widths[0] == 0:
		return xrefEntry{kind: entryInFile, at: fields[1]}
	case fields[0] == 2:
		return xrefEntry{kind: entryCompressed, at: fields[1], index: fields[2]}
	}
	return xrefEntry{kind: entryFree}
}

// readXref follows the chain of sections from the last startxref, and reports whether all of it
// is sound.
func (d *Document) readXref() bool {
	const keyword = "startxref"
	at := d.lastIndex(d.data, keyword)
	if at < 0 {
		return false
	}
	if _, more := d.nextHeader(d.data, at); more {
		return false // an update follows, which has lost its end
	}
	r := xrefReader{data: d.data, room: d.limits.DecodedBytes, seen: make(map[int]bool)}
	for offset := ParseValue(d.data[at+len(keyword):]).Int(); offset != 0 && !r.seen[offset]; {
		trailer, ok := r.readSection(offset)
		if !ok || d.Err() != nil {
			return false
		}
		if d.trailer.GetRaw("Root").IsNull() {
			d.trailer = d.adopt(trailer)
		}
		prev := trailer.GetRaw("Prev")
		if prev.kind == Reference {
			return false
		}
		offset = prev.Int()
	}
	d.xref = newXref(r.subsections)
	return !d.trailer.IsNull()
}

// adopt makes the references in a value lead into d.
func (d *Document) adopt(v Value) Value {
	v.doc = d
	return v
}

// An xrefReader collects subsections, newest first. The values it reads belong to no document,
// since no reference can be followed yet.
type xrefReader struct {
	data        []byte
	room        int // for decoded streams, all together
	seen        map[int]bool
	subsections []subsection
}

func (r *xrefReader) readSection(offset int) (trailer Value, ok bool) {
	r.seen[offset] = true
	i := skipSpace(r.data, offset)
	if !hasPrefixAt(r.data, i, "xref") {
		return r.readStream(i)
	}
	table := len(r.subsections)
	if trailer, ok = r.readTable(i + len("xref")); !ok {
		return trailer, false
	}
	if offset := trailer.Get("XRefStm").Int(); offset > 0 && !r.seen[offset] {
		r.seen[offset] = true
		stream := len(r.subsections)
		_, ok = r.readStream(offset)
		hidden := newXref(r.subsections[stream:])
		for i := table; i < stream; i++ {
			r.subsections[i].hidden = hidden
		}
	}
	return trailer, ok
}

// readTable notes where a table's subsections are. It reads only the first and last row of each.
func (r *xrefReader) readTable(i int) (trailer Value, ok bool) {
	for i = skipSpace(r.data, i); !hasPrefixAt(r.data, i, "trailer"); i = skipSpace(r.data, i) {
		first, end := scanUint(r.data, i)
		if end == i {
			return Value{}, false
		}
		count, end := scanUint(r.data, skipSpace(r.data, end))
		if i = skipSpace(r.data, end); count == 0 {
			continue
		}
		// Rows should be 20 bytes long, but some writers end them with one byte or three.
		rows := r.data[i:]
		stride := skipSpace(rows, len(tableRow))
		if count > len(rows)/stride || tableEntry(rows[(count-1)*stride:]).kind == entryUnknown {
			return Value{}, false
		}
		if first == 1 && hasPrefixAt(rows, 0, tableRow) && count > 1 {
			if h, ok := readHeader(r.data, tableEntry(rows[stride:]).at); ok && h.num == 1 {
				first = 0 // the writer counted from 1
			}
		}
		r.subsections = append(r.subsections, subsection{first: first, count: count, rows: rows, stride: stride})
		i += (count-1)*stride + len(tableRow)
	}
	trailer = ParseValue(r.data[i+len("trailer"):])
	return trailer, trailer.kind == Dict
}

func (r *xrefReader) readStream(offset int) (trailer Value, ok bool) {
	h, ok := readHeader(r.data, offset)
	if !ok {
		return Value{}, false
	}
	trailer = (*Document)(nil).indirectValue(r.data, h.body, h.num, 0)
	var s subsection
	for i := range s.widths {
		const maxWidth = 8
		if s.widths[i] = trailer.Get("W").Index(i).Int(); s.widths[i] < 0 || s.widths[i] > maxWidth {
			return trailer, false
		}
		s.stride += s.widths[i]
	}
	if s.stride == 0 {
		return trailer, false
	}
	var index []int
	expected := 0
	for n := range trailer.Get("Index").Items() {
		index = append(index, max(n.Int(), 0))
	}
	if index == nil {
		index = []int{0, max(trailer.Get("Size").Int(), 0)}
	}
	for i := 1; i < len(index); i += 2 {
		expected = min(expected+index[i], len(r.data))
	}
	// One more byte a row is for the predictor.
	rows, err := trailer.AppendDecoded(make([]byte, 0, min(expected*(s.stride+1), len(r.data), r.room)+1))
	if r.room -= cap(rows); err != nil || r.room < 0 {
		return trailer, false
	}
	for ; len(index) >= 2; index = index[2:] {
		s.first, s.count, s.rows = index[0], min(index[1], len(rows)/s.stride), rows
		r.subsections = append(r.subsections, s)
		rows = rows[s.count*s.stride:]
	}
	return trailer, true
}
