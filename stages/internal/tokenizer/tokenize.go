// Package tokenizer is the first stage. It parses the objects of one page: its boxes, resources,
// annotations and still-encoded content streams.
package tokenizer

import (
	"net/url"
	"sync"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// Options choose what is read beside the page's content.
type Options struct {
	Tags     bool // the page's place in the structure tree
	Links    bool // link annotations that lead to a URI
	Comments bool // reviewers' annotations
	Labels   bool // the printed page number
}

var pages recycle.Pool[tokenize.Page]

// Release gives up the page and its Contents.
func Release(p *tokenize.Page) {
	*p = tokenize.Page{Contents: recycle.Emptied(p.Contents)}
	pages.Put(p)
}

// A Worker tokenizes pages, one at a time.
type Worker struct {
	doc     *pdfobj.Document
	options Options
	// parents spares each of a field's kids a scan of the list of them all.
	parents pdfobj.Cache[pdfobj.ID, field]
	// lists spares reading again the annotations that several pages share.
	lists pdfobj.Cache[pdfobj.ID, annotationList]
	// overlong holds the link targets that were found too long to be worth reading again.
	overlong map[pdfobj.ID]bool
	form     func() form
	base     func() *url.URL
}

// NewWorker returns a worker for the pages of doc.
func NewWorker(doc *pdfobj.Document, o Options) *Worker {
	const cacheBudget = 64 << 10
	w := &Worker{doc: doc, options: o, overlong: map[pdfobj.ID]bool{}}
	w.parents.Budget, w.lists.Budget = cacheBudget, cacheBudget
	w.form = sync.OnceValue(func() form { return formOf(doc.Catalog()) })
	w.base = sync.OnceValue(func() *url.URL { return baseOf(doc.Catalog()) })
	return w
}

// Process parses the page. What cannot be read is reported in the result's diagnostics.
func (w *Worker) Process(ref pdfobj.PageRef) *tokenize.Page {
	p := pages.Get()
	p.Number, p.Limits = ref.Number, w.doc.Limits()
	if w.options.Labels {
		p.Label = w.doc.PageLabel(ref.Number)
	}
	source, err := ref.Load()
	if err != nil {
		p.Report(pdfobj.AsDiagnostic(err))
	}
	p.View = viewOf(&source)
	p.Width, p.Height = displayedSize(&p.View)
	p.Resources = source.Resources
	addContents(p, source.Dict)
	w.addAnnotations(p, source.Dict.Get("Annots"))
	if w.options.Tags {
		p.Marks = source.Marks()
	}
	return p
}
