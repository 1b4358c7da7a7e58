package render

import (
	"math"
	"strconv"
)

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		dst = append(dst, ',')
	}
	return dst
}

// appendCount appends a member unless its value is empty, as does appendFlag.
func appendCount(dst []byte, opening string, value int) []byte {
	if value == 0 {
		return dst
	}
	return appendInt(append(dst, opening...), value)
}

func appendFlag(dst []byte, member string, set bool) []byte {
	if set {
		dst = append(dst, member...)
	}
	return dst
}

// maxPoints is far off any page, and keeps hundredths of a point within an integer.
const maxPoints = 1e12

// appendPoints appends a length to a hundredth of a point, several times faster than strconv would.
func appendPoints(dst []byte, points float32) []byte {
	size := math.Abs(float64(points))
	if !(size < maxPoints) { // NaN too
		size = maxPoints
	}
	hundredths := int64(size*100 + 0.5)
	if points < 0 && hundredths > 0 {
		dst = append(dst, '-')
	}
	dst = appendNatural(dst, uint64(hundredths/100))
	if fraction := byte(hundredths % 100); fraction > 0 {
		if dst = append(dst, '.', '0'+fraction/10); fraction%10 > 0 {
			dst = append(dst, '0'+fraction%10)
		}
	}
	return dst
}

// appendNatural spares strconv the numbers under a thousand, of which each word has six.
func appendNatural(dst []byte, n uint64) []byte {
	switch {
	case n < 10:
		return append(dst, '0'+byte(n))
	case n < 100:
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	case n < 1000:
		return append(dst, '0'+byte(n/100), '0'+byte(n/10%10), '0'+byte(n%10))
	}
	return strconv.AppendUint(dst, n, 10)
}
