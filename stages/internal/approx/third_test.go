package approx

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLowerThirdAgreesWithASort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		lengths, kinds := make([]float32, 1+random.IntN(80)), 1+random.IntN(100)
		for i := range lengths {
			lengths[i] = float32(random.IntN(kinds))
		}
		sorted := slices.Sorted(slices.Values(lengths))
		require.InDelta(t, sorted[len(sorted)/3], LowerThird(lengths), 0, "%v", sorted)
	}
}
