package pdfobj

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"
	"github.com/sourcegraph/conc/panics"
)

// Open opens the file at path, as [OpenReader] does.
func Open(path string, o Options) (*Document, error) {
	return OpenContext(context.Background(), path, o)
}

// OpenContext is like [Open], but gives up with the cause of ctx when that ends. Damage is repaired where it is
// met, which may be long after opening, so ctx bounds the document's whole life: once it ends, the document
// reads as a closed one. It must still be closed.
func OpenContext(ctx context.Context, path string, o Options) (*Document, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return OpenReaderContext(ctx, f, o)
}

// OpenReader opens what is left of r. A whole [os.File] is mapped into memory, and may then be closed.
// Anything else, such as a pipe, is read into memory, up to [Limits.BufferedBytes].
//
// If another program truncates a mapped file, reading it faults; see [runtime/debug.SetPanicOnFault].
func OpenReader(r io.Reader, o Options) (*Document, error) {
	return OpenReaderContext(context.Background(), r, o)
}

// OpenReaderContext is like [OpenReader], for a document that lasts only as long as ctx: see [OpenContext].
// When ctx ends it does not wait for a Read that is under way, and starts no other.
func OpenReaderContext(ctx context.Context, r io.Reader, o Options) (*Document, error) {
	if mapping := mapWhole(r); mapping != nil {
		d, err := OpenBytesContext(ctx, mapping, o)
		if err != nil {
			return nil, errors.Join(err, mapping.Unmap())
		}
		d.mapping = mapping
		return d, nil
	}
	data, err := readAll(ctx, io.LimitReader(r, int64(o.Limits.withDefaults().BufferedBytes)+1))
	if err != nil {
		return nil, err
	}
	if err := o.checkBuffered(int64(len(data))); err != nil {
		return nil, err
	}
	return OpenBytesContext(ctx, data, o)
}

// readAll is [io.ReadAll] until ctx ends. Nothing can interrupt a Read, so the reading has a goroutine of its own,
// which ends when that Read returns.
func readAll(ctx context.Context, r io.Reader) ([]byte, error) {
	if ctx.Done() == nil {
		return io.ReadAll(r)
	}
	var (
		data []byte
		err  error
	)
	done := make(chan *panics.Recovered, 1)
	go func() { done <- panics.Try(func() { data, err = io.ReadAll(contextReader{ctx, r}) }) }()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case recovered := <-done:
		if recovered != nil {
			panic(recovered) // where the caller can catch it
		}
		return data, err
	}
}

// A contextReader fails once its context has ended.
type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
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
