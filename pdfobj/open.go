package pdfobj

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"
)

// Open opens the file at path, as [OpenReader] does.
func Open(path string, o Options) (*Document, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return OpenReader(f, o)
}

// OpenReader opens what is left of r. A whole [os.File] is mapped into memory, and may then be closed.
// Anything else, such as a pipe, is read into memory, up to [Limits.BufferedBytes].
//
// If another program truncates a mapped file, reading it faults; see [runtime/debug.SetPanicOnFault].
func OpenReader(r io.Reader, o Options) (*Document, error) {
	if mapping := mapWhole(r); mapping != nil {
		d, err := OpenBytes(mapping, o)
		if err != nil {
			return nil, errors.Join(err, mapping.Unmap())
		}
		d.mapping = mapping
		return d, nil
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(o.Limits.withDefaults().BufferedBytes)+1))
	if err != nil {
		return nil, err
	}
	if err := o.checkBuffered(int64(len(data))); err != nil {
		return nil, err
	}
	return OpenBytes(data, o)
}

// mapWhole returns nil unless r is a file at its start that can be mapped.
func mapWhole(r io.Reader) mmap.MMap {
	f, ok := r.(*os.File)
	if !ok {
		return nil
	}
	if at, err := f.Seek(0, io.SeekCurrent); err != nil || at != 0 {
		return nil
	}
	mapping, _ := mmap.Map(f, mmap.RDONLY, 0) // what cannot be mapped is read
	return mapping
}

// OpenReaderAt reads size bytes from r into memory, up to [Limits.BufferedBytes], and opens them.
func OpenReaderAt(r io.ReaderAt, size int64, o Options) (*Document, error) {
	if size < 0 {
		return nil, fmt.Errorf("invalid file size %d", size)
	}
	if err := o.checkBuffered(size); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(r, 0, size), data); err != nil {
		return nil, err
	}
	return OpenBytes(data, o)
}

func (o Options) checkBuffered(size int64) error {
	if limit := o.Limits.withDefaults().BufferedBytes; size > int64(limit) {
		return fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
	}
	return nil
}
