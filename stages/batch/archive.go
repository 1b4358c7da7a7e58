package batch

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"

	"github.com/pdflow/pdflow/stages"
)

// Tar gives the PDFs in a tar stream, which may be compressed with gzip. Their paths are the members'
// names, and name is the path of the record for a fault in the stream itself.
func Tar(name string, r io.Reader) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if err := readTar(r, yield); err != nil {
			yield(failed(name, err))
		}
	}
}

func expandTarFile(at, name string, yield func(Input) bool) bool {
	f, err := os.Open(at)
	if err != nil {
		return yield(failed(at, err))
	}
	defer f.Close()
	more := true
	err = readTar(f, func(in Input) bool {
		more = yield(memberInput(at, name, in.Path, in.content))
		return more
	})
	return more && (err == nil || yield(failed(at, err)))
}

// memberInput keeps a member's name as it is in the path, and within the archive in the name.
func memberInput(archivePath, archiveName, member string, c content) Input {
	return Input{Path: archivePath + "/" + member, Name: path.Join(archiveName, path.Clean("/"+member)), content: c}
}

const gzipMagic = "\x1f\x8b"

func readTar(r io.Reader, yield func(Input) bool) (err error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if start, _ := buffered.Peek(len(gzipMagic)); string(start) == gzipMagic { // the next read repeats an error
		if r, err = gzip.NewReader(buffered); err != nil {
			return err
		}
	}
	archive := tar.NewReader(r)
	for first := true; ; first = false {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// Reading on verifies gzip's checksum, and lets a pipe's writer finish.
			_, err = io.Copy(io.Discard, r)
			return damagedArchive(err)
		case first && header == nil:
			return fmt.Errorf("not a tar archive, plain or compressed with gzip: %w", err)
		case header == nil:
			return damagedArchive(err)
		case header.Typeflag == tar.TypeDir || !isPDF(path.Base(header.Name)):
			continue
		}
		in := Input{Path: header.Name, Name: header.Name, content: &tarMember{archive: archive, size: header.Size}}
		if header.Linkname != "" {
			in.content = failure{err: fmt.Errorf("the archive holds only a link to %s", header.Linkname)}
		}
		if !yield(in) {
			return nil
		}
	}
}

func damagedArchive(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the archive is damaged or cut off: %w", err)
}

// A tarMember is read when it is held, since a stream cannot go back.
type tarMember struct {
	buffer
	archive *tar.Reader
	size    int64
}

func (m *tarMember) hold() error { return m.fill(m.archive, uint64(m.size)) }

func expandZip(at, name string, yield func(Input) bool) bool {
	reader, err := zip.OpenReader(at)
	if reader == nil { // an error beside a reader is about unsafe names, which do no harm here
		return yield(failed(at, err))
	}
	archive := &zipArchive{ReadCloser: reader}
	archive.holders.Add(1)
	defer archive.release()
	for _, f := range reader.File {
		member := strings.ReplaceAll(f.Name, `\`, "/") // as some Windows programs write it
		_, base := path.Split(member)
		if isPDF(base) && !yield(memberInput(at, name, member, &zipMember{archive: archive, file: f})) {
			return false
		}
	}
	return true
}

// A zipArchive stays open while any of its members is held.
type zipArchive struct {
	*zip.ReadCloser
	holders atomic.Int64
}

func (a *zipArchive) release() {
	if a.holders.Add(-1) == 0 {
		a.Close()
	}
}

// A zipMember is inflated when it is opened, and so in parallel with others.
type zipMember struct {
	buffer
	archive *zipArchive
	file    *zip.File
}

func (m *zipMember) hold() error {
	m.archive.holders.Add(1)
	return nil
}

func (m *zipMember) release() {
	m.buffer.release()
	m.archive.release()
}

func (m *zipMember) version() string { return fmt.Sprint(m.file.UncompressedSize64, m.file.CRC32) }

func (m *zipMember) open(o stages.Options) (*stages.Document, error) {
	const encrypted = 1 // APPNOTE.TXT §4.4.4
	if m.file.Flags&encrypted != 0 {
		return nil, errors.New("the archive is encrypted; unpack it first")
	}
	r, err := m.file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := m.fill(r, m.file.UncompressedSize64); err != nil {
		return nil, err
	}
	if _, err := io.Copy(io.Discard, r); err != nil { // the checksum is verified at the end
		return nil, damagedArchive(err)
	}
	return m.buffer.open(o)
}
