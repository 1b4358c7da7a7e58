package pdfobj

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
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

func TestOpeningDoesNotWaitForASlowReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_, err := OpenReaderContext(ctx, r, Options{})
		require.ErrorIs(t, err, context.DeadlineExceeded)
		_, err = w.Write([]byte("%")) // ends the Read that was under way; another would deadlock the test
		require.NoError(t, err)
	})
}

func TestADocumentEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file, cause := pdftest.Pages("a", "b"), errors.New("no longer wanted")
		ctx, cancel := context.WithCancelCause(t.Context())
		d, err := OpenReaderContext(ctx, bytes.NewReader(file), Options{})
		require.NoError(t, err)
		assert.Len(t, slices.Collect(d.Pages(1)), 2)

		cancel(cause)
		synctest.Wait()
		assert.ErrorIs(t, d.Err(), cause)
		assert.ErrorIs(t, d.Err(), ErrClosed)
		assert.Empty(t, d.scan().objects, "no repair is begun")
		assert.NoError(t, d.Close())

		for _, data := range [][]byte{file, file[:len(file)/2], nil} {
			_, err = OpenBytesContext(ctx, data, Options{})
			assert.Equal(t, cause, err)
		}
	})
}

func TestAWordIsFoundAcrossTheStepsOfASearch(t *testing.T) {
	const word = "startxref"
	var d *Document
	for n := searchStep - len(word) - 1; n <= searchStep+1; n++ {
		filler := strings.Repeat(" ", n)
		assert.Equal(t, n, d.index([]byte(filler+word+word), word))
		assert.Equal(t, len(word), d.lastIndex([]byte(word+word+filler), word))
	}
}

func TestARepairIsBounded(t *testing.T) {
	file := append(pdftest.Pages("a"), strings.Repeat("99 0 obj null endobj\n", 70_000)...)
	d, err := OpenBytes(file, Options{Limits: Limits{DecodedBytes: 1 << 20}})
	require.NoError(t, err)
	assert.Equal(t, []string{"a"}, contents(d, 1))
	assert.Len(t, d.scan().objects, 1<<16)
	assert.Equal(t, OverLimit, d.Diagnostics()[0].Cause)
}
