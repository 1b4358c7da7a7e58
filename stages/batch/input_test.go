package batch_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/pdflow/pdflow/stages/batch"
)

func TestFolders(t *testing.T) {
	inFolderWith(t, member{"in/b.PDF", pdf("B")}, member{"in/a/z.pdf", pdf("Z")}, member{"in/c.pdf/d.Pdf", pdf("D")},
		member{"in/notes.txt", nil}, member{"in/._b.PDF", nil}, member{"unnamed", pdf("U")})
	assert.Equal(t, []string{"unnamed: U", "in/a/z.pdf: Z", "in/b.PDF: B", "in/c.pdf/d.Pdf: D", "missing: failed"},
		outcomes(run(t, batch.Paths("unnamed", "in", "missing"), batch.Options{})))
}

func TestLinksInFolders(t *testing.T) {
	inFolderWith(t, member{"in/a.pdf", pdf("A")})
	for link, target := range map[string]string{"in/b.pdf": "a.pdf", "in/c.pdf": "gone", "in/loop": "."} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	assert.Equal(t, []string{"in/a.pdf: A", "in/b.pdf: A", "in/c.pdf: failed"}, outcomes(run(t, batch.Paths("in"), batch.Options{})))
}

func gzipped(t testing.TB, data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return b.Bytes()
}

func TestArchives(t *testing.T) {
	large := append(pdf("Large"), bytes.Repeat([]byte{'\n'}, 8<<20)...) // goes to a temporary file
	members := []member{{"z.pdf", pdf("Z")}, {"notes.txt", nil}, {"d/a.PDF", large}, {"__MACOSX/._z.pdf", nil}, {"empty.pdf", nil}}
	tarball := tarOf(t, members...)
	compressed := gzipped(t, tarball)
	for name, data := range map[string][]byte{"x.ZIP": zipOf(t, members...), "x.tar": tarball, "x.tar.gz": compressed, "x.tgz": compressed} {
		inFolderWith(t, member{name, data})
		assert.Equal(t, []string{name + "/z.pdf: Z", name + "/d/a.PDF: Large", name + "/empty.pdf: failed"},
			outcomes(run(t, batch.Paths(name), batch.Options{})))
	}
}

func TestBadArchives(t *testing.T) {
	members := []member{{"a.pdf", pdf("A")}, {"b.pdf", pdf("B")}}
	tarball, zipped := tarOf(t, members...), zipOf(t, members...)
	const checksumAt = 16 // in an entry of the central directory
	zipped[bytes.Index(zipped, []byte("PK\x01\x02"))+checksumAt]++
	var odd bytes.Buffer
	w := tar.NewWriter(&odd)
	require.NoError(t, w.WriteHeader(&tar.Header{Name: "link.pdf", Typeflag: tar.TypeSymlink, Linkname: "a.pdf"}))
	require.NoError(t, w.WriteHeader(&tar.Header{Name: "huge.pdf", Size: 1 << 40}))

	inFolderWith(t, member{"cut.tar", tarball[:bytes.LastIndex(tarball, []byte("%PDF"))+10]}, member{"sum.zip", zipped},
		member{"junk.zip", []byte("junk")}, member{"x.tar.xz", pdf("X")}, member{"odd.tar", odd.Bytes()})
	records := run(t, batch.Paths("cut.tar", "sum.zip", "junk.zip", "x.tar.xz", "odd.tar"), batch.Options{})
	require.Equal(t, []string{
		"cut.tar/a.pdf: A", "cut.tar/b.pdf: failed", "cut.tar: failed", "sum.zip/a.pdf: failed", "sum.zip/b.pdf: B",
		"junk.zip: failed", "x.tar.xz: failed", "odd.tar/link.pdf: failed", "odd.tar/huge.pdf: failed", "odd.tar: failed",
	}, outcomes(records))
	for i, cause := range map[int]string{2: "cut off", 3: "checksum", 6: "not a tar archive", 7: "only a link", 8: "over the limit"} {
		assert.ErrorContains(t, records[i].Err, cause)
	}
}

func TestListsAsEachSystemSavesThem(t *testing.T) {
	inFolderWith(t, member{"é a.pdf", pdf("A")}, member{"d/b.pdf", pdf("B")})
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("é a.pdf\r\nd\r\n")
	require.NoError(t, err)
	for _, list := range []string{"é a.pdf\nd", "é a.pdf \rd\t\r", "é a.pdf\x00d\x00", "\ufeffé a.pdf\r\n \r\nd\r\n\r\n", utf16} {
		assert.Equal(t, []string{"é a.pdf: A", "d/b.pdf: B"}, outcomes(run(t, batch.List("list", strings.NewReader(list)), batch.Options{})))
	}
}

func FuzzTar(f *testing.F) {
	tarball := tarOf(f, member{"../a.pdf", pdf("A")})
	f.Add(tarball)
	f.Add(gzipped(f, tarball))
	f.Fuzz(func(t *testing.T, data []byte) {
		records := run(t, batch.Tar("-", bytes.NewReader(data)), batch.Options{})
		assert.False(t, slices.ContainsFunc(records, func(r *batch.Record) bool {
			return r.Err != nil && strings.HasPrefix(r.Err.Error(), "internal error")
		}))
	})
}
