package batch_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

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

func TestATarCutAnywhereIsNotComplete(t *testing.T) {
	tarball := tarOf(t, member{"a.pdf", pdf("A")}, member{"zeros", make([]byte, 2048)}, member{strings.Repeat("long", 40) + ".pdf", pdf("B")})
	for size := 0; size < len(tarball); size += 128 {
		for _, cut := range [][]byte{tarball[:size], gzipped(t, tarball[:size])} {
			records := run(t, batch.Tar("-", bytes.NewReader(cut)), batch.Options{})
			require.Contains(t, outcomes(records), "-: failed", "cut at %d", size)
		}
	}
}

func TestWhatMayFollowAGzipStream(t *testing.T) {
	tarball := tarOf(t, member{"a.pdf", pdf("A")})
	whole := gzipped(t, tarball)
	for _, data := range [][]byte{
		slices.Concat(whole, make([]byte, 3)), slices.Concat(whole, make([]byte, 10240)),
		slices.Concat(gzipped(t, tarball[:600]), gzipped(t, nil), gzipped(t, tarball[600:]), make([]byte, 512)),
	} {
		assert.Equal(t, []string{"a.pdf: A"}, outcomes(run(t, batch.Tar("-", bytes.NewReader(data)), batch.Options{})))
	}
	const checksumFromEnd = 8
	whole[len(whole)-checksumFromEnd]++
	for _, data := range [][]byte{append(whole, 0, 0, 0), whole[:len(whole)-1]} {
		assert.Contains(t, outcomes(run(t, batch.Tar("-", bytes.NewReader(data)), batch.Options{})), "-: failed")
	}
}

// unicodePath returns the extra field that gives name for a member that was called plain.
func unicodePath(plain, name string) []byte {
	field := []byte{'u', 'p', byte(5 + len(name)), 0, 1}
	return append(binary.LittleEndian.AppendUint32(field, crc32.ChecksumIEEE([]byte(plain))), name...)
}

func zipWith(t testing.TB, name string, extra []byte) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	f, err := w.CreateHeader(&zip.FileHeader{Name: name, Extra: extra, NonUTF8: true})
	if err != nil {
		t.Skip(err)
	}
	_, _ = f.Write(pdf("A")) // a folder takes no data
	require.NoError(t, w.Close())
	return b.Bytes()
}

func TestNamesInZipArchives(t *testing.T) {
	const shiftJIS = "\x95\\.pdf" // its second byte is a backslash
	for _, c := range []struct {
		name  string
		extra []byte
		want  string
	}{
		{"caf\x82.pdf", nil, "café.pdf"},
		{"café.pdf", nil, "café.pdf"},
		{shiftJIS, append([]byte("xx\x01\x00y"), unicodePath(shiftJIS, "表.pdf")...), "表.pdf"},
		{"renamed.pdf", unicodePath("?.pdf", "表.pdf"), "renamed.pdf"},
		{"a.pdf", unicodePath("a.pdf", "\xff.pdf"), "a.pdf"},
	} {
		inFolderWith(t, member{"x.zip", zipWith(t, c.name, c.extra)})
		assert.Equal(t, []string{"x.zip/" + c.want + ": A"}, outcomes(run(t, batch.Paths("x.zip"), batch.Options{})))
	}
}

func FuzzZipName(f *testing.F) {
	f.Add("\x95.pdf", unicodePath("\x95.pdf", "表.pdf"))
	f.Fuzz(func(t *testing.T, name string, extra []byte) {
		path := filepath.Join(t.TempDir(), "x.zip")
		write(t, path, zipWith(t, name, extra))
		for in := range batch.Paths(path) {
			assert.True(t, utf8.ValidString(in.Path))
		}
	})
}

func TestNoTwoRecordsShareAPath(t *testing.T) {
	var members []member
	for _, name := range []string{"a.pdf", "a.pdf", "a.pdf#2", "a.pdf", "\xe4.pdf", "\xf6.pdf", "%F6.pdf"} {
		members = append(members, member{name, pdf("A")})
	}
	var paths []string
	for _, r := range run(t, slices.Values(inputsOf(members...)), batch.Options{}) {
		var written struct{ Path string }
		require.NoError(t, json.Unmarshal(r.AppendJSON(nil), &written))
		paths = append(paths, written.Path)
	}
	assert.Equal(t, []string{"a.pdf", "a.pdf#2", "a.pdf#2#2", "a.pdf#3", "%E4.pdf", "%F6.pdf", "%F6.pdf#2"}, paths)
}

func listed(r io.Reader) (paths []string) {
	for in := range batch.List("list", r) {
		paths = append(paths, in.Path)
	}
	return paths
}

func TestAListWithNULsKeepsEveryByteOfItsPaths(t *testing.T) {
	inFolderWith(t)
	want := []string{"one\ntwo.pdf", "blank ", "\r\n"}
	for _, end := range []string{"\x00", "\x00\n"} {
		list := strings.Join(want, "\x00") + end
		assert.Equal(t, want, listed(strings.NewReader(list)))
		assert.Equal(t, want, listed(iotest.OneByteReader(strings.NewReader(list))))
	}
}

func TestAListIsReadAsItComes(t *testing.T) {
	inFolderWith(t, member{"a.pdf", pdf("A")})
	r, w := io.Pipe()
	go func() { _, _ = io.WriteString(w, "a.pdf\n") }()
	for in := range batch.List("list", r) {
		assert.Equal(t, "a.pdf", in.Path)
		require.NoError(t, w.Close())
	}
}

func FuzzList(f *testing.F) {
	f.Add("a\nb\x00c\r\n")
	f.Fuzz(func(t *testing.T, list string) {
		inFolderWith(t)
		if strings.ContainsAny(list, `/\.`) {
			t.Skip("it could name a real folder")
		}
		for _, path := range listed(strings.NewReader(list)) {
			assert.NotEmpty(t, path)
			assert.NotContains(t, path, "\x00")
		}
	})
}
