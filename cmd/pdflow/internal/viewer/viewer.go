// Package viewer shows a document's text in a pane of the terminal while the rest of it is being read.
package viewer

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

const (
	pagesAhead = 64
	// While pages stream in, the screen is drawn no more often than this.
	drawInterval = 40 * time.Millisecond
)

// A backgroundRead is a document being read on another goroutine.
type backgroundRead struct {
	pages chan *block.Page
	// These are set before pages is closed.
	summary *stages.Summary
	err     error
}

func (r *backgroundRead) read(ctx context.Context, doc *stages.Document) {
	defer close(r.pages)
	debug.SetPanicOnFault(true) // a mapped file may be cut short while it is read
	r.summary, r.err = doc.Each(ctx, func(page *block.Page) error {
		select {
		case r.pages <- page:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// Run shows a document until the user quits or ctx ends, and closes the pane however that happens.
// The summary is nil if the user left before the last page was read.
func Run(ctx context.Context, pane *terminal.Pane, name string, doc *stages.Document, style render.Options) (*stages.Summary, error) {
	var reader conc.WaitGroup
	defer reader.Wait()
	defer pane.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := &backgroundRead{pages: make(chan *block.Page, pagesAhead)}
	reader.Go(func() { r.read(ctx, doc) })

	v := &view{name: terminal.Printable(name), last: doc.PDF().PageCount()}
	s := session{pane: pane, view: v, backgroundRead: r, style: style}
	if err := s.run(ctx); err != nil || !v.complete {
		return nil, err
	}
	return r.summary, nil
}

// A session passes events to a view, and its frames to a pane.
type session struct {
	pane           *terminal.Pane
	view           *view
	backgroundRead *backgroundRead
	style          render.Options
}

func (s *session) run(ctx context.Context) error {
	pages := s.backgroundRead.pages
	var due <-chan time.Time // when to show the pages that have come
	for draw := true; ; {
		s.view.resize(s.pane.Columns, s.pane.Rows)
		if draw && len(s.pane.Keys) == 0 {
			if err := s.pane.Draw(s.view.frame()[:min(s.view.rows+1, s.pane.Rows)], s.view.typing()); err != nil {
				return err
			}
			due = nil
		}
		draw = true
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-due:
		case <-s.pane.Resized:
			s.pane.Refit()
		case page, more := <-pages:
			if !more && s.backgroundRead.err != nil {
				return s.backgroundRead.err
			}
			// What fills the first screen is drawn at once.
			draw = !more || len(s.view.lines) < s.view.rows
			if s.view.add(page, s.style); !more {
				pages = nil
			} else if due == nil {
				due = time.After(drawInterval)
			}
		case key, more := <-s.pane.Keys:
			if !more {
				return nil
			}
			switch s.view.press(key) {
			case quit:
				return nil
			case redraw:
				s.pane.Refit()
			case suspend:
				if err := s.pane.Suspend(); err != nil {
					return err
				}
			}
		}
	}
}

// add takes the next page, or nil after the last.
func (v *view) add(page *block.Page, style render.Options) {
	if page == nil {
		v.complete, v.last = true, v.pagesRead
	} else {
		v.lines = appendPage(v.lines, page, style)
		v.pagesRead, v.last = page.Number, max(v.last, page.Number)
	}
	v.startJump(v.pendingJump)
}
