// Package pdfobj reads the structure of a PDF file: objects, cross-references, filters,
// encryption, and the trees of pages, structure and outline. It knows nothing of fonts or layout.
//
// Reading is lazy. Opening a file finds the cross-references and the root of the page tree, and
// a [Value] is a view of the file's bytes that is parsed only as far as it is asked. Damage is
// repaired where it is met, and what cannot be repaired is described by a [Diagnostic].
package pdfobj

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"
)

// Reasons why a document does not open, for [errors.Is].
var (
	ErrNotPDF                = errors.New("not a PDF file")
	ErrTooLarge              = errors.New("the input is too large to hold in memory")
	ErrNoPages               = errors.New("the file is damaged or cut off, and no page is left in it")
	ErrPasswordNeeded        = errors.New("a password is needed")
	ErrWrongPassword         = errors.New("wrong password")
	ErrUnsupportedEncryption = errors.New("unsupported encryption")
	ErrKeyLost               = errors.New("the file is encrypted, and no password can open it")
)

// Options say how to open a document. Zero fields mean defaults.
type Options struct {
	Password string // the user's or the owner's; the empty password is always tried first
	Limits   Limits
}

// A Document is an open PDF file. It is safe for concurrent use.
type Document struct {
	data    []byte // the file, from its header on
	mapping mmap.MMap
	limits  Limits

	closed    atomic.Bool
	ended     atomic.Pointer[error] // why nothing more is read; nil until then
	stopWatch func() bool           // stops waiting for the context

	// Fixed once the document is open.
	xref        *xref // nil if the file's own was unusable
	crypt       *crypt
	filesLocked error // why embedded files cannot be read, if all else can
	trailer     Value
	catalog     Value
	pageRoot    []Value // the root of the page tree or, if that is lost, the nodes and pages that survive

	// Built on first use.
	objectStreams Cache[ID, *objectStream]
	latestStream  atomic.Pointer[objectStream]
	scanned       lazy[*scan]
	recovered     lazy[*recovery]
	pageCount     lazy[int]
	labels        lazy[[]labelRange]
	structure     lazy[*structTree]
	destinations  lazy[map[string]Value]
	pageNumbers   lazy[map[int]int]

	mu    sync.Mutex
	notes map[Diagnostic]struct{}
}

// lazy holds a value that is built on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(build func() T) T {
	l.once.Do(func() { l.value = build() })
	return l.value
}

// OpenBytes opens a file in memory. The bytes must not change while the document is in use.
func OpenBytes(b []byte, o Options) (*Document, error) {
	return OpenBytesContext(context.Background(), b, o)
}

// OpenBytesContext is like [OpenBytes], for a document that lasts only as long as ctx: see [OpenContext].
func OpenBytesContext(ctx context.Context, b []byte, o Options) (*Document, error) {
	d := newDocument(ctx, b, o.Limits)
	header := d.index(b, headerPrefix)
	d.data = b[max(header, 0):] // offsets count from the header (ISO 32000-2 §7.5.2)

	var err error
	if !d.readXref() || d.readRoots(o.Password) != nil {
		// A wrong password comes here too, since it may be the cross-references that are wrong.
		d.stopWatch()
		d = newDocument(ctx, d.data, o.Limits)
		if err = d.rebuild(o.Password); errors.Is(err, ErrNoPages) && header < 0 {
			err = ErrNotPDF
		}
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil { // a file that was not read to its end only seems damaged
		d.stopWatch()
		return nil, err
	}
	return d, nil
}

func newDocument(ctx context.Context, data []byte, limits Limits) *Document {
	d := &Document{data: data, limits: limits.withDefaults()}
	end := func() { d.end(cancelledError{context.Cause(ctx)}) }
	if d.stopWatch = context.AfterFunc(ctx, end); ctx.Err() != nil {
		end()
	}
	return d
}

const headerPrefix = "%PDF-"

// readRoots follows the trailer to the encryption key, the catalog and the page tree.
func (d *Document) readRoots(password string) error {
	d.objectStreams.Budget, d.objectStreams.Growth = objectStreamBudget, d.limits.CacheGrowth()
	if err := d.unlock(password); err != nil {
		return err
	}
	if !d.useCatalog(d.trailer.Get("Root")) {
		return ErrNoPages
	}
	return nil
}

// useCatalog adopts a catalog, and reports whether it leads to a page tree.
func (d *Document) useCatalog(catalog Value) bool {
	d.catalog = catalog
	root := catalog.Get("Pages")
	d.pageRoot = []Value{root}
	return root.Get("Kids").kind == Array || root.Get("Type").Is("Page")
}

// Trailer returns the newest trailer dictionary. It is null if the file has lost them all.
func (d *Document) Trailer() Value { return d.trailer }

// Catalog returns the root of the document's objects. It is null if the file has lost it.
func (d *Document) Catalog() Value { return d.catalog }

// Object returns an indirect object.
func (d *Document) Object(num int) Value { return d.resolve(num, 0) }

// Size returns the length of the file in bytes.
func (d *Document) Size() int { return len(d.data) }

// Limits returns the limits in force, with the defaults filled in.
func (d *Document) Limits() Limits {
	if d == nil {
		return Limits{}.withDefaults()
	}
	return d.limits
}

// CacheStats counts the look-ups in object streams that found the stream decoded, and those that
// had to decode it.
func (d *Document) CacheStats() (hits, misses int) { return d.objectStreams.Stats() }

// note records something about the whole document, once.
func (d *Document) note(diagnostic Diagnostic) {
	if d == nil || d.Err() != nil { // a closed file only seems damaged
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.notes == nil {
		d.notes = make(map[Diagnostic]struct{})
	}
	d.notes[diagnostic] = struct{}{}
}

// Diagnostics reports on the document as a whole, gravest first: repairs, a cut-off file, content
// that is kept elsewhere. Damage is found as it is met, so call it after the last page. The result
// depends on what was read, but not on the order of reading.
func (d *Document) Diagnostics() []Diagnostic {
	d.noteContentElsewhere()
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.SortedFunc(maps.Keys(d.notes), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Page, b.Page),
			cmp.Compare(a.Object, b.Object), cmp.Compare(a.Message, b.Message))
	})
}
