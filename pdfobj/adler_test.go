package pdfobj

import (
	"bytes"
	reference "hash/adler32"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAdler32AgreesWithTheStandardLibrary(t *testing.T) {
	const size = 3<<20 + 77
	random := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	for _, data := range [][]byte{random, bytes.Repeat([]byte{0xff}, size)} { // the latter has the largest sums
		for n := range 300 {
			require.Equal(t, reference.Checksum(data[:n]), adler32(data[:n]), "%d bytes", n)
		}
		require.Equal(t, reference.Checksum(data), adler32(data))
	}
}
