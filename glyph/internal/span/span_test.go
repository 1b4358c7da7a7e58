package span

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLaterSpansWin(t *testing.T) {
	const codes = 60
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1000 {
		first := uint32(round%2) * (math.MaxUint32 - codes + 1) // at either end of the range
		var b Builder
		want := map[uint32]uint32{}
		for range random.IntN(30) {
			lo, value := random.Uint32N(codes), random.Uint32N(4)
			hi := min(lo+random.Uint32N(12), codes-1)
			b.Add(first+lo, first+hi, value)
			for code := lo; code <= hi; code++ {
				want[code] = value
			}
		}
		m, got := b.Map(), map[uint32]uint32{}
		for code := range uint32(codes) {
			if value, ok := m.Find(first + code); ok {
				got[code] = value
			}
		}
		require.Equal(t, want, got)
	}
}
