package pdfobj

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/adler32"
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
		dst, err = appendAll(dst, f.reader, end)
	}
	rest = src[len(src)-f.input.Len():]
	f.input.Reset(nil)
	inflaters.Put(f)
	return dst, rest, err
}

// appendFlate decodes zlib data (RFC 1950). It handles the wrapper itself, because writers get
// it wrong around data that is sound.
func (d *Document) appendFlate(dst, src []byte, end int) ([]byte, error) {
	const headerSize, sumSize, maxEOL = 2, 4, 2
	if len(src) <= headerSize {
		return dst, nil
	}
	out, rest, err := inflate(dst, src[headerSize:], end)
	if hasHeader := src[0]&0x0f == 8 && binary.BigEndian.Uint16(src)%31 == 0; !hasHeader {
		if bare, bareRest, bareErr := inflate(nil, src, end-len(dst)); bareErr == nil && (err != nil || len(bareRest) < len(rest)) {
			out, rest, err = append(out[:len(dst)], bare...), bareRest, nil
		}
	}
	// The checksum is worked out only when something else is amiss, since a wrong one alone is no
	// sign of loss.
	matches := func(sum []byte) bool {
		return len(sum) >= sumSize && binary.BigEndian.Uint32(sum) == adler32.Checksum(out[len(dst):])
	}
	switch {
	case err == nil && (len(rest) <= sumSize+maxEOL || matches(rest)), len(out) > end:
		return out, nil
	case err == nil:
		return out, lost(0, "a stream's compressed data is corrupt")
	case len(rest) <= sumSize && endsInFlush(src), matches(src[max(0, len(src)-sumSize):]):
		d.note(repaired("a stream's compressed data has no final block"))
		return out, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return out, lost(0, "a stream's compressed data is cut short")
	}
	return out, lost(0, "a stream's compressed data is corrupt")
}

// endsInFlush reports whether deflate data ends with the empty block of a writer that flushed its
// compressor but never closed it.
func endsInFlush(src []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(src, "\r\n"), []byte("\x00\x00\xff\xff"))
}
