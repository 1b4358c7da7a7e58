package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArchivesKeepNamesModesAndContent(t *testing.T) {
	files, date := []file{{"pdflow", 0o755, []byte("program")}}, time.Unix(1e9, 0)
	var tarball, zipped bytes.Buffer
	require.NoError(t, packTar(&tarball, "v1", files, date))
	require.NoError(t, packZip(&zipped, "v1", files, date))

	inflated, err := gzip.NewReader(&tarball)
	require.NoError(t, err)
	members := tar.NewReader(inflated)
	header, err := members.Next()
	require.NoError(t, err)
	data, err := io.ReadAll(members)
	require.NoError(t, err)
	want := file{"v1/pdflow", 0o755, []byte("program")}
	assert.Equal(t, want, file{header.Name, fs.FileMode(header.Mode), data})

	archive, err := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	require.NoError(t, err)
	data, err = fs.ReadFile(archive, want.name)
	require.NoError(t, err)
	assert.Equal(t, want, file{archive.File[0].Name, archive.File[0].Mode(), data})
}

func TestLicencesAreThoseOfWhatIsLinked(t *testing.T) {
	t.Chdir("../..")
	files, err := linkedLicences([]string{"GOOS=linux"})
	require.NoError(t, err)
	var names []string
	for _, f := range files {
		names = append(names, f.name)
	}
	assert.Subset(t, names, []string{
		"licenses/go/LICENSE", "licenses/github.com/spf13/cobra/LICENSE.txt", "licenses/golang.org/x/text/PATENTS",
	})
	assert.NotContains(t, names, "licenses/github.com/stretchr/testify/LICENSE")
}

func TestAModuleWithoutALicenceStopsTheRelease(t *testing.T) {
	_, err := licencesOf("example.com/m", t.TempDir(), "inner/pkg")
	assert.ErrorContains(t, err, "no licence of example.com/m")
}
