//go:build unix

package pipeline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pipeline"
)

func TestAFaultInAMappedFileIsAPanic(t *testing.T) {
	size := os.Getpagesize()
	file, err := os.Create(filepath.Join(t.TempDir(), "mapped"))
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, file.Truncate(int64(2*size)))
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	require.NoError(t, err)
	defer func() { assert.NoError(t, data.Unmap()) }()
	require.NoError(t, file.Truncate(int64(size)))

	read := pipeline.Func("read", func(i int) (byte, error) { return data[i*size], nil })
	got, err := collect(t.Context(), pipeline.Parallel(count(2), read), pipeline.Config{})
	assert.Equal(t, []byte{0}, got)
	var fault *pipeline.PanicError
	assert.ErrorAs(t, err, &fault)
	assert.ErrorContains(t, err, "a mapped file was cut short")
}
