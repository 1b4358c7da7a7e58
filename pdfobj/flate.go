package pdfobj

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// An inflater is a decompressor with its input. A bytes.Reader is the library's fastest source.
type inflater struct {
	input  bytes.Reader
	reader io.Reader
}

var inflaters = sync.Pool{New: func() any {
	f := new(inflater)
	f.reader = flate.NewReader(&f.input)
	return f
}}

// inflate appends raw deflate data, and returns the input that is left.
func inflate(dst, src []byte, end int) (out, rest []byte, err error) {
	f := inflaters.Get().(*inflater)
	f.input.Reset(src)
	if err = f.reader.(flate.Resetter).Reset(&f.input, nil); err == nil {
		dst, err = appendAll(dst, f.reader, &f.input, end)
	}
	rest = src[len(src)-f.input.Len():]
	f.input.Reset(nil)
	inflaters.Put(f)
	return dst, rest, err
}

// errChecksum says that all of a stream was decoded, but perhaps wrongly. It does not leave the package.
var errChecksum = errors.New("wrong checksum")

// withoutChecksum returns err, unless it is only errChecksum.
func withoutChecksum(err error) error {
	if errors.Is(err, errChecksum) {
		return nil
	}
	return err
}

// worseError returns the first of two errors, unless that is none or only errChecksum.
func worseError(first, second error) error {
	if withoutChecksum(first) == nil && second != nil {
		return second
	}
	return first
}

// appendFlate decodes zlib data (RFC 1950). It handles the wrapper itself, because writers get
// it wrong around data that is sound.
func (d *Document) appendFlate(dst, src []byte, end int) ([]byte, error) {
	const headerSize, sumSize = 2, 4
	if trimmed := bytes.TrimLeft(src, whiteSpace); hasZlibHeader(trimmed) {
		src = trimmed
	}
	if len(src) <= headerSize {
		return dst, nil
	}
	out, rest, err := inflate(dst, src[headerSize:], end)
	if !hasZlibHeader(src) { // it is either corrupt or left out
		if bare, bareRest, bareErr := inflate(nil, src, end-len(dst)); bareErr == nil && (err != nil || len(bareRest) < len(rest)) {
			out, rest, err = append(out[:len(dst)], bare...), bareRest, nil
		}
	}
	if len(out) > end {
		return out, nil
	}
	sum := binary.BigEndian.AppendUint32(make([]byte, 0, sumSize), adler32(out[len(dst):]))
	unread := len(bytes.TrimRight(rest, whiteSpace))
	switch {
	case err == nil && (bytes.HasPrefix(rest, sum) || unread == 0 || len(rest) < sumSize):
		return out, nil // the checksum is right, or the writer gave none
	case err == nil && unread <= sumSize:
		// Some writers get it wrong. But corrupt data can also resynchronize and end properly.
		d.note(warning("a stream fails its checksum, so some text may be wrong"))
		return out, errChecksum
	case err != nil && (len(rest) <= sumSize && endsInFlush(src) || bytes.HasSuffix(src, sum)):
		d.note(repaired("a stream's compressed data has no final block"))
		return out, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return out, lost(0, "a stream's compressed data is cut short")
	}
	return out, lost(0, "a stream's compressed data is corrupt")
}

const whiteSpace = "\x00\t\n\f\r "

func hasZlibHeader(src []byte) bool {
	const deflateMethod, checkDivisor = 8, 31
	return len(src) >= 2 && src[0]&0x0f == deflateMethod && binary.BigEndian.Uint16(src)%checkDivisor == 0
}

// endsInFlush reports whether deflate data ends with the empty block of a writer that flushed its
// compressor but never closed it.
func endsInFlush(src []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(src, "\r\n"), []byte("\x00\x00\xff\xff"))
}
