package batch

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path"

	"github.com/klauspost/compress/gzip"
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

func readTar(r io.Reader, yield func(Input) bool) error {
	buffered := bufio.NewReader(r)
	r = buffered
	if startsGzip(buffered) {
		r = &gzipReader{source: buffered}
	}
	archive := tar.NewReader(unendingReader{r})
	for first := true; ; first = false {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// Reading on verifies gzip's checksum, and lets a pipe's writer finish.
			_, err = io.Copy(io.Discard, io.MultiReader(r, buffered))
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

// A tarMember is read when it is held, since a stream cannot go back.
type tarMember struct {
	buffer
	archive *tar.Reader
	size    int64
}

func (m *tarMember) hold() error { return m.fill(m.archive, uint64(m.size)) }

// An unendingReader takes the end of its input for a cut. A whole archive ends with two blocks of
// zeros, after which package tar reads no more, but that package also accepts an archive without them.
type unendingReader struct{ io.Reader }

func (r unendingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0:
		return n, nil
	}
	return 0, io.ErrUnexpectedEOF
}

func startsGzip(r *bufio.Reader) bool {
	const magic = "\x1f\x8b"
	start, _ := r.Peek(len(magic)) // the next read repeats an error
	return string(start) == magic
}

// A gzipReader reads gzip streams for as long as one follows another. Package gzip would refuse the
// zeros with which BSD's tar fills its last block.
type gzipReader struct {
	source   *bufio.Reader
	stream   gzip.Reader
	inStream bool
}

func (r *gzipReader) Read(p []byte) (int, error) {
	if !r.inStream {
		if !startsGzip(r.source) {
			return 0, io.EOF
		}
		if err := r.stream.Reset(r.source); err != nil {
			return 0, err
		}
		r.stream.Multistream(false)
		r.inStream = true
	}
	n, err := r.stream.Read(p)
	if errors.Is(err, io.EOF) {
		r.inStream, err = false, nil
	}
	return n, err
}
