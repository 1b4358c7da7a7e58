package pdfobj

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyWhatCannotBeMappedIsLimited(t *testing.T) {
	const path = "../testdata/sample.pdf"
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	enough, tooLittle := Options{Limits: Limits{BufferedBytes: len(data)}}, Options{Limits: Limits{BufferedBytes: len(data) - 1}}

	_, err = OpenReader(bytes.NewReader(data), enough)
	require.NoError(t, err)
	_, err = OpenReader(bytes.NewReader(data), tooLittle)
	require.ErrorIs(t, err, ErrTooLarge)
	_, err = OpenReaderAt(bytes.NewReader(data), int64(len(data)), tooLittle)
	require.ErrorIs(t, err, ErrTooLarge)

	f, err := os.Open(path)
	require.NoError(t, err)
	defer f.Close()
	d, err := OpenReader(f, tooLittle)
	require.NoError(t, err)
	require.NoError(t, d.Close())

	_, err = f.Seek(0, io.SeekEnd)
	require.NoError(t, err)
	_, err = OpenReader(f, enough)
	assert.ErrorIs(t, err, ErrNotPDF, "only what is left counts")
}
