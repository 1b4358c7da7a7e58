package batch_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/batch"
)

// pdf returns a document with a page for each line.
func pdf(lines ...string) []byte {
	var pages []string
	for _, line := range lines {
		pages = append(pages, pdftest.Text("F1", 12, 72, 400, line))
	}
	return pdftest.Pages(pages...)
}

type member struct {
	name string
	data []byte
}

func zipOf(t testing.TB, members ...member) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, m := range members {
		f, err := w.Create(m.name)
		require.NoError(t, err)
		_, err = f.Write(m.data)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.Bytes()
}

func tarOf(t testing.TB, members ...member) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, m := range members {
		require.NoError(t, w.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.data))}))
		_, err := w.Write(m.data)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.Bytes()
}

// inFolderWith moves to a new folder that holds the files.
func inFolderWith(t *testing.T, files ...member) {
	t.Chdir(t.TempDir())
	for _, f := range files {
		write(t, f.name, f.data)
	}
}

func write(t *testing.T, name string, data []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(t, os.WriteFile(name, data, 0o600))
}

func run(t *testing.T, inputs iter.Seq[batch.Input], o batch.Options) (records []*batch.Record) {
	for record, err := range batch.Run(t.Context(), inputs, o) {
		require.NoError(t, err)
		records = append(records, record)
	}
	return records
}

// outcomes returns "path: text" or "path: status" for each record.
func outcomes(records []*batch.Record) (lines []string) {
	for _, r := range records {
		outcome := strings.TrimSpace(r.Text)
		if r.Status != batch.OK {
			outcome = r.Status.String()
		}
		lines = append(lines, filepath.ToSlash(r.Path)+": "+outcome)
	}
	return lines
}

// filesIn returns the content of each file below dir, by its name there.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = strings.TrimSpace(string(data))
		return err
	}))
	return files
}

func documentsIn(t *testing.T, dir string) map[string]string {
	files := filesIn(t, dir)
	delete(files, ".pdflow/journal")
	return files
}
