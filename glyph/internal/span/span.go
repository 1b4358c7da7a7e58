// Package span maps ranges of codes to values. It holds CMaps, CID widths and the like in memory
// that follows the size of their source, however many codes a range claims.
package span

// A Span gives one value to the codes from Lo to Hi, both included.
type Span struct{ Lo, Hi, Value uint32 }

// A Map is a list of disjoint spans in ascending order.
type Map []Span

// Find returns the value of a code.
func (m Map) Find(code uint32) (value uint32, ok bool) {
	lo, hi := 0, len(m)
	for lo < hi {
		if mid := int(uint(lo+hi) / 2); m[mid].Hi < code {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	if lo == len(m) || m[lo].Lo > code {
		return 0, false
	}
	return m[lo].Value, true
}

// Size returns the bytes that the map holds.
func (m Map) Size() int { return 3 * 4 * cap(m) }

// A Builder collects spans in any order. The zero value is empty.
type Builder struct {
	spans []Span
	runs  []int // where a span fails to follow the one before it
}

// Add gives a value to the codes from lo to hi, replacing any that they had.
func (b *Builder) Add(lo, hi, value uint32) {
	if lo > hi {
		return
	}
	if n := len(b.spans); n > 0 {
		switch last := &b.spans[n-1]; {
		case lo <= last.Hi:
			b.runs = append(b.runs, n)
		case lo == last.Hi+1 && value == last.Value:
			last.Hi = hi
			return
		}
	}
	b.spans = append(b.spans, Span{lo, hi, value})
}

// Map returns what was added. It merges the ascending runs pairwise, so ordered input costs nothing.
// The builder must not be used afterwards.
func (b *Builder) Map() Map {
	if len(b.runs) == 0 {
		return b.spans
	}
	from, to := b.spans, make([]Span, 0, len(b.spans))
	ends := b.runs
	ends = append(ends, len(from))
	for len(ends) > 1 {
		start, merged := 0, ends[:0]
		for i := 0; i < len(ends); i += 2 {
			mid, end := ends[i], ends[min(i+1, len(ends)-1)]
			to = appendOverlay(to, from[start:mid], from[mid:end])
			start, merged = end, append(merged, len(to))
		}
		from, to, ends = to, from[:0], merged
	}
	return from
}

// appendOverlay appends the spans of over, and what they leave of those of under, which it alters.
func appendOverlay(dst, under, over []Span) []Span {
	for _, top := range over {
		for len(under) > 0 && under[0].Lo <= top.Hi {
			s := &under[0]
			if s.Lo < top.Lo {
				dst = append(dst, Span{s.Lo, min(s.Hi, top.Lo-1), s.Value})
			}
			if s.Hi > top.Hi {
				s.Lo = top.Hi + 1
				break
			}
			under = under[1:]
		}
		dst = append(dst, top)
	}
	return append(dst, under...)
}
