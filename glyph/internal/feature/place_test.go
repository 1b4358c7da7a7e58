package feature

import (
	"math"
	"strings"
	"testing"
)

func TestRulerMeasuresEveryPairOfCoordinates(t *testing.T) {
	var ruler Ruler
	for from := math.MinInt8; from <= math.MaxInt8; from++ {
		var point Point
		for d := range point {
			point[d] = int8(from)
		}
		ruler.Set(&point)
		for to := math.MinInt8; to <= math.MaxInt8; to++ {
			stored := strings.Repeat(string([]byte{byte(to)}), Dimensions)
			if got, want := ruler.Distance(stored, math.MaxInt32), int32(Dimensions*(to-from)*(to-from)); got != want {
				t.Fatalf("from %d to %d is %d, want %d", from, to, got, want)
			}
		}
	}
}
