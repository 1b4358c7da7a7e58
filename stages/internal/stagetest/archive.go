package stagetest

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"
)

// RunArchives makes a subtest of each file in the archives of testdata, and passes its text to check.
func RunArchives(t *testing.T, check func(t *testing.T, text string)) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		for _, file := range archive.Files {
			t.Run(file.Name, func(t *testing.T) { check(t, string(file.Data)) })
		}
	}
}
