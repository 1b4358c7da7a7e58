package feature

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNearAgreesWithMeasuringEveryPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var search Search
	for range 300 {
		spread, reach := 1+random.IntN(byteValues), random.Int32N(1<<random.IntN(18))
		coordinate := func() int8 { return int8(random.IntN(spread) - spread/2) }
		var from Point
		for d := range from {
			from[d] = coordinate()
		}
		var stored []byte
		want, least := make([]Neighbour, 1+random.IntN(50)), int32(math.MaxInt32)
		for i := range want {
			want[i].Index = int32(i)
			for _, value := range from {
				c := coordinate()
				stored = append(stored, byte(c))
				want[i].Distance += (int32(c) - int32(value)) * (int32(c) - int32(value))
			}
			least = min(least, want[i].Distance)
		}
		want = slices.DeleteFunc(want, func(n Neighbour) bool { return n.Distance > least+reach })
		require.Equal(t, want, search.Near(&from, string(stored), reach))
	}
}
