package figure

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzReadNumber(f *testing.F) {
	for _, seed := range []string{"−0.5", "$1,200", "40%", "1.2.3", "3-4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, ok := readNumber([]byte(text))
		assert.False(t, math.IsNaN(float64(value)) || math.IsInf(float64(value), 0))
		assert.True(t, ok || value == 0)
	})
}
