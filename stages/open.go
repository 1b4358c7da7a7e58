package stages

import (
	"context"
	"io"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
)

// Open opens the file at path. Its errors include [pdfobj.ErrNotPDF], [pdfobj.ErrPasswordNeeded] and
// [pdfobj.ErrWrongPassword].
func Open(path string, o Options) (*Document, error) {
	return OpenContext(context.Background(), path, o)
}

// OpenContext is like [Open], but gives up with the cause of ctx when that ends. Damage may be repaired long after
// opening, so ctx bounds the document's whole life: every run then ends with that cause. It must still be closed.
func OpenContext(ctx context.Context, path string, o Options) (*Document, error) {
	pdf, err := pdfobj.OpenContext(ctx, path, o.forFile())
	return newDocument(pdf, err, path, o)
}

// OpenBytes opens a file in memory, which must not change until the document is closed.
func OpenBytes(data []byte, o Options) (*Document, error) {
	return OpenBytesContext(context.Background(), data, o)
}

// OpenBytesContext is like [OpenBytes], for a document that lasts only as long as ctx: see [OpenContext].
func OpenBytesContext(ctx context.Context, data []byte, o Options) (*Document, error) {
	pdf, err := pdfobj.OpenBytesContext(ctx, data, o.forFile())
	return newDocument(pdf, err, "", o)
}

// OpenReader opens what is left of r. Unless that is a whole file, which is mapped, it is read into
// memory, up to [pdfobj.Limits.BufferedBytes].
func OpenReader(r io.Reader, o Options) (*Document, error) {
	return OpenReaderContext(context.Background(), r, o)
}

// OpenReaderContext is like [OpenReader], for a document that lasts only as long as ctx: see [OpenContext].
// When ctx ends it does not wait for a Read that is under way, and starts no other.
func OpenReaderContext(ctx context.Context, r io.Reader, o Options) (*Document, error) {
	pdf, err := pdfobj.OpenReaderContext(ctx, r, o.forFile())
	return newDocument(pdf, err, "", o)
}

// OpenReaderAt reads a file of the given size into memory, up to [pdfobj.Limits.BufferedBytes].
func OpenReaderAt(r io.ReaderAt, size int64, o Options) (*Document, error) {
	pdf, err := pdfobj.OpenReaderAt(r, size, o.forFile())
	return newDocument(pdf, err, "", o)
}

func (o Options) forFile() pdfobj.Options {
	return pdfobj.Options{Password: o.Password, Limits: o.Limits}
}

func newDocument(pdf *pdfobj.Document, err error, name string, o Options) (*Document, error) {
	if err != nil {
		return nil, err
	}
	return &Document{Name: name, pdf: pdf, shared: interpreter.NewShared(pdf), options: o.withFormatNeeds()}, nil
}
