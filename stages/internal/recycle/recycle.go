// Package recycle lets the stages reuse their pages, so that a run in its steady state allocates
// nothing for one.
package recycle

import (
	"slices"
	"sync"
	"unsafe"
)

// A Pool holds released values until they are needed again or the collector takes them. The zero
// value is ready, and safe for concurrent use.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a value as it was given to Put, or a new zero value.
func (p *Pool[T]) Get() *T {
	if v, ok := p.pool.Get().(*T); ok {
		return v
	}
	return new(T)
}

// Put gives up v. The caller resets it first, and must not use it again.
func (p *Pool[T]) Put(v *T) { p.pool.Put(v) }

// Slices is a pool of slices, for a buffer that its page needs only for a while.
type Slices[E any] struct{ full, spare Pool[[]E] } // spare saves allocating a header for each Put

// Get returns an empty slice with room for at least n elements.
func (p *Slices[E]) Get(n int) []E {
	header := p.full.Get()
	s := *header
	*header = nil
	p.spare.Put(header)
	return Room(s, n)
}

// Put gives up the slice at s, and leaves nil there.
func (p *Slices[E]) Put(s *[]E) {
	if cap(*s) > 0 {
		header := p.spare.Get()
		*header, *s = *s, nil
		p.full.Put(header)
	}
}

// Room returns s[:0] with room for at least n elements. Memory that is never written costs nothing,
// while a buffer that grows by appending touches five times its final size.
func Room[S ~[]E, E any](s S, n int) S {
	if cap(s) < n {
		return make(S, 0, max(n, 2*cap(s)))
	}
	return s[:0]
}

// Append is append for a list that is short on most pages and has thousands of elements on a few. It grows
// fourfold, where append would copy those five times over.
func Append[S ~[]E, E any](s S, e E) S {
	if len(s) == cap(s) {
		s = slices.Grow(s, 3*len(s))
	}
	return append(s, e)
}

// Emptied returns s[:0] with its elements zeroed, so that what they point to can be collected.
func Emptied[S ~[]E, E any](s S) S {
	clear(s)
	return s[:0]
}

// Bytes returns the size of the elements of s.
func Bytes[S ~[]E, E any](s S) int {
	var element E
	return len(s) * int(unsafe.Sizeof(element))
}
