package search

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/panics"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
)

// A Hit is a block with matches in it. The page on which one starts is Block.PageAt(match.Start).
type Hit struct {
	Block   *block.Block
	Matches []Range // in Block.Text
	// Labels gives, on request, the number printed on the page of each match; "" where the file gives none.
	Labels []string
}

// Each calls visit for each hit in a document, in order, until that returns an error. The summary says
// what could not be read, and so was not searched.
func (p *Pattern) Each(ctx context.Context, doc *stages.Document, visit func(Hit) error) (*stages.Summary, error) {
	return doc.Each(ctx, func(page *block.Page) error {
		for i := range page.Blocks {
			hit := Hit{Block: &page.Blocks[i]}
			if hit.Matches = p.matchesIn(hit.Block); hit.Matches == nil {
				continue
			}
			if p.options.Labels {
				for _, m := range hit.Matches {
					hit.Labels = append(hit.Labels, doc.PDF().PageLabel(hit.Block.PageAt(m.Start)))
				}
			}
			if err := visit(hit); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *Pattern) matchesIn(b *block.Block) []Range {
	if b.Text == "" || b.Omitted() && !p.options.KeepHeaders {
		return nil
	}
	matches := p.Find(b.Text)
	switch {
	case !p.options.Invert:
		return matches
	case matches == nil:
		return []Range{{0, len(b.Text)}}
	}
	return nil
}

// A File is one of several that are being searched.
type File struct {
	Path string

	hits chan Hit
	stop context.CancelFunc
	// These are set before hits is closed.
	summary *stages.Summary
	err     error
}

// hitsAhead is how many hits the search of a file may find before its turn comes.
const hitsAhead = 4096

// Files searches several files at once, and yields them in the order of paths. A file is valid during
// its turn of the loop. open is called on other goroutines, and what it returns is closed after use.
func (p *Pattern) Files(ctx context.Context, paths []string, open func(path string) (*stages.Document, error)) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		var searches conc.WaitGroup
		defer searches.Wait()
		ctx, stopAll := context.WithCancel(ctx)
		defer stopAll()
		// Small files keep only one core busy, and opening a large one does too.
		ahead := runtime.GOMAXPROCS(0)
		var started []*File
		for i := range paths {
			for _, path := range paths[i+len(started) : min(i+1+ahead, len(paths))] {
				ctx, stop := context.WithCancel(ctx)
				f := &File{Path: path, hits: make(chan Hit, hitsAhead), stop: stop}
				started = append(started, f)
				searches.Go(func() { f.search(ctx, p, open) })
			}
			if !yield(started[0]) {
				return
			}
			started[0].stop()
			started = started[1:]
		}
	}
}

func (f *File) search(ctx context.Context, p *Pattern, open func(string) (*stages.Document, error)) {
	defer close(f.hits)
	debug.SetPanicOnFault(true) // a mapped file may be cut short while it is read
	recovered := panics.Try(func() {
		var doc *stages.Document
		if doc, f.err = open(f.Path); f.err != nil {
			return
		}
		defer doc.Close()
		f.summary, f.err = p.Each(ctx, doc, func(hit Hit) error {
			select {
			case f.hits <- hit:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	if recovered != nil {
		f.err = fmt.Errorf("internal error: %v", recovered.Value)
	}
}

// Each is as [Pattern.Each], and may be called once. The summary is nil if the error is not.
func (f *File) Each(visit func(Hit) error) (*stages.Summary, error) {
	for hit := range f.hits {
		if err := visit(hit); err != nil {
			return nil, err
		}
	}
	if f.err != nil {
		return nil, f.err
	}
	return f.summary, nil
}
