package fax

import (
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const picture = "ffff0ff01fe0c3c3fffe0000" // six rows of 16

// The picture as Ghostscript's CCITTFaxEncode filter writes it.
var encodings = []struct {
	k       int
	aligned bool
	data    string
}{
	{-1, false, "935666e943068288a93505c0040040"},
	{-1, true, "8026accd80a50c1a0a115026a0b8001001"},
	{0, false, "a8d5cd9ad33776df546a0b80080080080080080080"},
	{0, true, "a835736035a660776dc0d5003505c0001001001001001001"},
	{0, false, "001a8004d5cd8009ad33001776dc007540026a0b80080080080080080080"},
	{0, true, "0001a800013573600135a66001776dc001d500013505c0001001001001001001"},
	{2, false, "001d400226accd800cd699800830682800f5400226a0b800c006003001800c0060"},
	{2, true, "0001d40001135666c0019ad33001060d050001ea800113505c001800c006003001800c"},
}

func unhex(t testing.TB, digits string) []byte {
	t.Helper()
	data, err := hex.DecodeString(digits)
	require.NoError(t, err)
	return data
}

func TestEveryEncodingEndsWithItsData(t *testing.T) {
	for _, e := range encodings {
		rows, damaged := Decode(unhex(t, e.data), Params{K: e.k, Columns: 16, Rows: 1000, ByteAligned: e.aligned})
		assert.Equal(t, picture, hex.EncodeToString(rows), e)
		assert.False(t, damaged, e)
	}
}

func TestBlackIs1AndLongRuns(t *testing.T) {
	rows, _ := Decode([]byte{0b11011001, 0b10101000, 0b00011110, 0b00011011, 0b10000000}, Params{Columns: 128, Rows: 1, BlackIs1: true})
	assert.Equal(t, "0000000000000000ffffffffffffffff", hex.EncodeToString(rows))
}

func TestACorruptRowCostsOnlyItself(t *testing.T) {
	data := unhex(t, encodings[5].data)
	data[6], data[7] = 0x60, 0x10 // in the second row, eight zeros are no code
	rows, damaged := Decode(data, Params{Columns: 16, Rows: 6})
	assert.True(t, damaged)
	assert.Equal(t, picture[8:], hex.EncodeToString(rows[4:]))
}

func FuzzDecode(f *testing.F) {
	for _, e := range encodings {
		f.Add(unhex(f, e.data), e.k, e.aligned, uint8(15))
	}
	f.Fuzz(func(t *testing.T, data []byte, k int, aligned bool, columns uint8) {
		rows, _ := Decode(data, Params{K: k, Columns: int(columns) + 1, Rows: 100, ByteAligned: aligned})
		assert.Zero(t, len(rows)%(int(columns)/8+1))
	})
}
