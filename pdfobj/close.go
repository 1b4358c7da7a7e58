package pdfobj

import "errors"

// ErrClosed is the error for using a document, or anything read from it, after [Document.Close].
var ErrClosed = errors.New("the document is closed")

// Close releases the file. It may be called at any time, and more than once. What is read from then on
// is empty, or fails with [ErrClosed]. Byte slices that a [Value] has returned must no longer be used.
func (d *Document) Close() error {
	d.end(ErrClosed)
	if d.stopWatch != nil {
		d.stopWatch()
	}
	if d.closed.Swap(true) || d.mapping == nil {
		return nil
	}
	// Values point into the mapping, and reading unmapped memory would kill the program. So zeros take
	// the file's place until the document, which each value refers to, is garbage.
	return d.replaceWithZeros()
}

// Err returns [ErrClosed] once the document is closed, and nil until then. Whatever was read before
// it returned nil is sound. If the document's context has ended, the error is also that context's cause.
func (d *Document) Err() error {
	if d == nil {
		return nil
	}
	if err := d.ended.Load(); err != nil {
		return *err
	}
	return nil
}

func (d *Document) end(why error) { d.ended.CompareAndSwap(nil, &why) }

// A cancelledError is [ErrClosed] for a document whose context has ended.
type cancelledError struct{ cause error }

func (e cancelledError) Error() string   { return e.cause.Error() }
func (e cancelledError) Unwrap() []error { return []error{e.cause, ErrClosed} }
