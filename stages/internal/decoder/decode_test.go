package decoder_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

// withParts opens a page whose content is the given stream objects.
func withParts(tb testing.TB, limits pdfobj.Limits, streams ...string) *stagetest.File {
	b, refs := pdftest.New(), ""
	for _, stream := range streams {
		refs += fmt.Sprintf("%d 0 R ", b.Add(stream))
	}
	b.AddPage(pdftest.Page{Entries: "/Contents[" + refs + "]"})
	return stagetest.Open(tb, b.Bytes(), limits)
}

func TestPartsAreJoinedWithWhiteSpace(t *testing.T) {
	p := withParts(t, pdfobj.Limits{}, pdftest.Stream("", "1 2"), pdftest.Stream("/Filter/ASCIIHexDecode", "33>")).Decode(1)
	assert.Equal(t, "1 2\n3\n", string(p.Content))
	assert.Empty(t, p.Diagnostics)
}

func TestABadPartCostsOnlyItself(t *testing.T) {
	p := withParts(t, pdfobj.Limits{}, pdftest.Stream("/Filter/Unheard", "x"), pdftest.Stream("", "q")).Decode(1)
	assert.Equal(t, "\nq\n", string(p.Content))
	assert.Equal(t, []string{"lost unsupported"}, stagetest.Problems(p.Info()))
}

func TestPartsCountTogetherAgainstTheLimit(t *testing.T) {
	part := pdftest.Stream("", "q Q q Q")
	p := withParts(t, pdfobj.Limits{PageWork: 10}, part, part).Decode(1)
	assert.Empty(t, p.Content)
	assert.Equal(t, []string{"lost limit"}, stagetest.Problems(p.Info()))
}

func TestAnOversizedPartEndsThePage(t *testing.T) {
	part := pdftest.Stream("/Filter/RunLengthDecode", "\x81 ")
	p := withParts(t, pdfobj.Limits{DecodedBytes: 100}, part, part).Decode(1)
	assert.Equal(t, []string{"lost limit"}, stagetest.Problems(p.Info()))
}

func BenchmarkProcess(b *testing.B) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write([]byte(stagetest.Prose))
	require.NoError(b, err)
	require.NoError(b, w.Close())
	file := withParts(b, pdfobj.Limits{}, pdftest.Stream("/Filter/FlateDecode", packed.String()))
	b.SetBytes(int64(len(stagetest.Prose)))
	b.ReportAllocs()
	for b.Loop() {
		decoder.Release(file.Decode(1))
	}
}
