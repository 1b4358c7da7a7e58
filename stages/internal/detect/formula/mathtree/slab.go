package mathtree

// A slab hands out memory that is all taken back at once.
type slab[T any] struct{ chunk []T }

// leastChunk is enough for most pages. What is never written costs nothing, but each chunk that is outgrown has been.
const leastChunk = 256

// take returns n elements, which are not cleared. Those taken before stay where they are.
func (s *slab[T]) take(n int) []T {
	if n > cap(s.chunk)-len(s.chunk) {
		s.chunk = make([]T, 0, max(n, 2*cap(s.chunk), leastChunk))
	}
	from := len(s.chunk)
	s.chunk = s.chunk[:from+n]
	return s.chunk[from : from+n : from+n]
}

func (s *slab[T]) reset() { s.chunk = s.chunk[:0] }
