package pdfobj

import "encoding/binary"

// adler32 returns the checksum of RFC 1950. It takes a word at a time, since hash/adler32 would add a
// fifth to the time of inflating.
//
// The checksum is a, the sum of the bytes, and b, the sum of each value that a has had. A word's even
// and odd bytes are summed in lanes of 16 bits, and a multiplication then adds up the lanes.
func adler32(data []byte) uint32 {
	const (
		modulus   = 65521
		blockSize = 8 * wordSize // with more, the sum of all lanes could overflow one
		chunkSize = 1 << 20      // with far more, b could overflow
		// Each lane's weight, in reverse order: the top lane of a product is the weighted sum.
		ones, evenWeights, oddWeights = 0x0001_0001_0001_0001, 0x0008_0006_0004_0002, 0x0007_0005_0003_0001
		topLane                       = 48
	)
	a, b := uint64(1), uint64(0)
	for len(data) > 0 {
		chunk := data[:min(len(data), chunkSize)]
		data = data[len(chunk):]
		for ; len(chunk) >= blockSize; chunk = chunk[blockSize:] {
			block := (*[blockSize]byte)(chunk)
			var s laneSums
			s = s.add(block[0:]).add(block[8:]).add(block[16:]).add(block[24:])
			s = s.add(block[32:]).add(block[40:]).add(block[48:]).add(block[56:])
			b += blockSize*a + wordSize*(s.earlier*ones>>topLane) + s.even*evenWeights>>topLane + s.odd*oddWeights>>topLane
			a += (s.even + s.odd) * ones >> topLane
		}
		for _, c := range chunk {
			a += uint64(c)
			b += a
		}
		a, b = a%modulus, b%modulus
	}
	return uint32(b<<16 | a)
}

// laneSums are the sums of some words' even and odd bytes, and of what both were before each word.
type laneSums struct{ even, odd, earlier uint64 }

func (s laneSums) add(b []byte) laneSums {
	const lowBytes = 0x00ff_00ff_00ff_00ff
	word := binary.LittleEndian.Uint64(b)
	return laneSums{s.even + word&lowBytes, s.odd + word>>8&lowBytes, s.earlier + s.even + s.odd}
}
