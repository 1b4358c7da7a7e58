package pdfobj

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCacheBuildsOnce(t *testing.T) {
	var cache Cache[int, int]
	var builds atomic.Int32
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for key := range 100 {
				assert.Equal(t, -key, cache.Get(key, func() (int, int) { builds.Add(1); return -key, 1 }))
			}
		})
	}
	wg.Wait()
	hits, misses := cache.Stats()
	assert.Equal(t, []int{100, 100, 700}, []int{int(builds.Load()), misses, hits})
}

func TestCacheStaysSmallUntilThatWouldThrash(t *testing.T) {
	cache := Cache[int, int]{Budget: 10_000}
	pass := func() {
		for key := range 100 {
			cache.Get(key, func() (int, int) { return key, 1000 })
		}
	}
	pass()
	assert.LessOrEqual(t, cache.size, cache.Budget)
	for range 10 {
		pass()
	}
	_, misses := cache.Stats()
	assert.LessOrEqual(t, misses, 200)
}

func TestCacheSurvivesAPanickingBuild(t *testing.T) {
	var cache Cache[string, int]
	assert.Panics(t, func() { cache.Get("k", func() (int, int) { panic("fault") }) })
	assert.Equal(t, 1, cache.Get("k", func() (int, int) { return 1, 0 }))
}
