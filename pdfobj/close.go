package pdfobj

import "errors"

// ErrClosed is the error for using a document, or anything read from it, after [Document.Close].
var ErrClosed = errors.New("the document is closed")

// Close releases the file. It may be called at any time, and more than once. What is read from then on
// is empty, or fails with [ErrClosed]. Byte slices that a [Value] has returned must no longer be used.
func (d *Document) Close() error {
	if d.closed.Swap(true) || d.mapping == nil {
		return nil
	}
	// Values point into the mapping, and reading unmapped memory would kill the program. So zeros take
	// the file's place until the document, which each value refers to, is garbage.
	return d.replaceWithZeros()
}

// Err returns [ErrClosed] once the document is closed, and nil until then. Whatever was read before
// it returned nil is sound.
func (d *Document) Err() error {
	if d != nil && d.closed.Load() {
		return ErrClosed
	}
	return nil
}
