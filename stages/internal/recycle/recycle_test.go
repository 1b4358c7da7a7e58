package recycle

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEmptyPoolGivesDistinctZeroValues(t *testing.T) {
	var pool Pool[int]
	a, b := pool.Get(), pool.Get()
	assert.Zero(t, *a)
	assert.NotSame(t, a, b)
}

func TestEmptiedKeepsCapacityAndDropsElements(t *testing.T) {
	s := Emptied([]string{"a", "b"})
	assert.Empty(t, s)
	assert.Equal(t, []string{"", ""}, s[:2])
}

func TestBytes(t *testing.T) {
	assert.Equal(t, 12, Bytes(make([]int32, 3, 9)))
}
