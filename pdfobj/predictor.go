package pdfobj

import "encoding/binary"

// unpredict undoes a predictor in place (ISO 32000-2 §7.4.4.4), and returns the new length of data.
func unpredict(data []byte, params Value) (int, error) {
	const tiffPredictor, firstPNGPredictor, maxColors, maxBits, maxColumns = 2, 10, 32, 16, 1 << 21
	predictor := params.Get("Predictor").Int()
	if predictor < tiffPredictor {
		return len(data), nil
	}
	colors := orDefault(params.Get("Colors").Int(), 1)
	bits := orDefault(params.Get("BitsPerComponent").Int(), 8)
	columns := orDefault(params.Get("Columns").Int(), 1)
	if colors > maxColors || bits > maxBits || bits&(bits-1) != 0 || columns > maxColumns ||
		predictor > tiffPredictor && predictor < firstPNGPredictor {
		return 0, lost(0, "a stream's predictor has impossible parameters")
	}
	rowSize := (columns*colors*bits + 7) / 8
	if predictor != tiffPredictor {
		return unpredictPNG(data, rowSize, (colors*bits+7)/8)
	}
	for i := 0; i < len(data); i += rowSize {
		row := data[i:min(i+rowSize, len(data))]
		unpredictTIFF(row, min(columns*colors, len(row)*8/bits), colors, bits)
	}
	return len(data), nil
}

// unpredictTIFF adds to each sample of a row the one a pixel to its left.
func unpredictTIFF(row []byte, samples, colors, bits int) {
	for i := colors; i < samples; i++ {
		at, left := i*bits, (i-colors)*bits
		if bits == 16 {
			binary.BigEndian.PutUint16(row[at/8:], binary.BigEndian.Uint16(row[at/8:])+binary.BigEndian.Uint16(row[left/8:]))
			continue
		}
		mask, shift := byte(0xff)>>(8-bits), 8-bits-at%8
		sum := row[at/8]>>shift + row[left/8]>>(8-bits-left%8)
		row[at/8] = row[at/8]&^(mask<<shift) | sum&mask<<shift
	}
}

// The PNG filter types, one of which begins each row.
const (
	pngNone = iota
	pngSub
	pngUp
	pngAverage
	pngPaeth
)

// unpredictPNG moves each row down over the type bytes as it decodes it.
func unpredictPNG(data []byte, rowSize, pixelSize int) (n int, err error) {
	var above []byte
	for in := 0; in < len(data); {
		kind := data[in]
		src := data[in+1 : min(in+1+rowSize, len(data))]
		row := data[n : n+len(src)]
		in, n = in+1+len(src), n+len(src)
		// Cross-reference streams are all short rows of this type. Whole words overshoot a row, which
		// is harmless once the output has fallen a word behind the input.
		if kind == pngUp && in-n > wordSize && in+wordSize <= len(data) {
			for i := 0; i < len(src); i += wordSize {
				addBytes(row[i:i+wordSize], src[i:i+wordSize], above[i:i+wordSize])
			}
			above = row
			continue
		}
		if kind > pngPaeth {
			err = lost(0, "a stream's predicted data is corrupt")
		}
		for i, c := range src {
			left, up := byteAt(row, i-pixelSize), byteAt(above, i)
			switch kind {
			case pngSub:
				c += left
			case pngUp:
				c += up
			case pngAverage:
				c += left&up + (left^up)>>1
			case pngPaeth:
				c += paeth(left, up, byteAt(above, i-pixelSize))
			}
			row[i] = c
		}
		above = row
	}
	return n, err
}

const wordSize = 8

// addBytes adds two words byte by byte. The top bits are added apart, so that no carry crosses.
func addBytes(sum, a, b []byte) {
	const top = 0x8080808080808080
	x, y := binary.LittleEndian.Uint64(a), binary.LittleEndian.Uint64(b)
	binary.LittleEndian.PutUint64(sum, (x&^top+y&^top)^(x^y)&top)
}

// paeth returns whichever neighbour is nearest to left + up - corner.
func paeth(left, up, corner byte) byte {
	distance := func(c byte) int {
		d := int(left) + int(up) - int(corner) - int(c)
		return max(d, -d)
	}
	switch l, u, c := distance(left), distance(up), distance(corner); {
	case l <= u && l <= c:
		return left
	case u <= c:
		return up
	}
	return corner
}
