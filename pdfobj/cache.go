package pdfobj

import "sync"

const (
	defaultCacheBudget = 8 << 20
	defaultCacheGrowth = 256 << 20
	cacheEntryOverhead = 128 // so that values of no size are bounded too
)

// A Cache holds values that are built once, by whichever goroutine asks first, and shared
// afterwards. The zero value is ready for use.
//
// Past its budget it drops the least recently used values. When a dropped value is asked for
// again, the budget grows by its size, by up to Growth in all: reading front to back stays small,
// and other orders do not thrash.
type Cache[K comparable, V any] struct {
	Budget int // bytes to keep at first; 0 means 8 MB
	Growth int // 0 means 256 MB

	mu             sync.Mutex
	entries        map[K]*cacheEntry[K, V] // nil for a key that was dropped
	newest, oldest *cacheEntry[K, V]
	size, growth   int
	hits, misses   int
}

type cacheEntry[K comparable, V any] struct {
	key          K
	size         int // 0 while the entry is not in the list
	newer, older *cacheEntry[K, V]
	dropped      bool // an earlier entry for the key was

	building sync.Mutex
	built    bool
	value    V
}

// Get returns the value for key. If there is none it calls build, which also returns the value's
// size in bytes, while other callers for that key wait. So build must never lead to a Get of the
// same key. If build panics, the next caller builds again.
func (c *Cache[K, V]) Get(key K, build func() (V, int)) V {
	e, ready := c.find(key)
	if ready {
		return e.value
	}
	e.building.Lock()
	defer e.building.Unlock()
	if !e.built {
		var size int
		e.value, size = build()
		e.built = true
		c.admit(e, max(size, 0)+cacheEntryOverhead)
	}
	return e.value
}

// Stats counts the calls of Get that found a value, and those that built one.
func (c *Cache[K, V]) Stats() (hits, misses int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hits, c.misses
}

func (c *Cache[K, V]) find(key K) (e *cacheEntry[K, V], ready bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, known := c.entries[key]
	if e == nil {
		if c.entries == nil {
			c.entries = make(map[K]*cacheEntry[K, V])
		}
		e = &cacheEntry[K, V]{key: key, dropped: known}
		c.entries[key] = e
		c.misses++
		return e, false
	}
	c.hits++
	if e.size > 0 && e != c.newest {
		c.unlink(e)
		c.link(e)
	}
	return e, e.size > 0
}

func (c *Cache[K, V]) admit(e *cacheEntry[K, V], size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.size = size
	c.size += size
	c.link(e)
	if e.dropped {
		c.growth = min(c.growth+size, orDefault(c.Growth, defaultCacheGrowth))
	}
	for c.size > orDefault(c.Budget, defaultCacheBudget)+c.growth && c.oldest != e {
		old := c.oldest
		c.unlink(old)
		c.size -= old.size
		c.entries[old.key] = nil
	}
}

func (c *Cache[K, V]) link(e *cacheEntry[K, V]) {
	if e.older = c.newest; e.older != nil {
		e.older.newer = e
	} else {
		c.oldest = e
	}
	c.newest = e
}

func (c *Cache[K, V]) unlink(e *cacheEntry[K, V]) {
	if e.newer != nil {
		e.newer.older = e.older
	} else {
		c.newest = e.older
	}
	if e.older != nil {
		e.older.newer = e.newer
	} else {
		c.oldest = e.newer
	}
	e.newer, e.older = nil, nil
}
