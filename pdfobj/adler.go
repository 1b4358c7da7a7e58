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
		lowBytes  = 0x00ff_00ff_00ff_00ff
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
			var even, odd, earlier uint64
			for i := 0; i <= blockSize-wordSize; i += wordSize {
				word := binary.LittleEndian.Uint64(block[i:])
				earlier += even + odd
				even += word & lowBytes
				odd += word >> 8 & lowBytes
			}
			b += blockSize*a + wordSize*(earlier*ones>>topLane) + even*evenWeights>>topLane + odd*oddWeights>>topLane
			a += (even + odd) * ones >> topLane
		}
		for _, c := range chunk {
			a += uint64(c)
			b += a
		}
		a, b = a%modulus, b%modulus
	}
	return uint32(b<<16 | a)
}
