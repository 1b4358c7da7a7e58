package stages

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/panics"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/layout"
)

// pageAssembler is what [guardedAssembler] needs of package assemble.
type pageAssembler interface {
	Add(*region.Page) []*block.Page
	Flush() []*block.Page
}

// A guardedAssembler knows which pages its assembler holds, so that a panic loses none unreported.
type guardedAssembler struct {
	start   func() pageAssembler
	current pageAssembler
	wanted  PageSet
	held    []block.PageInfo
}

func (d *Document) newAssembler(ctx context.Context) pipeline.OrderedWorker[*layout.Page, *block.Page] {
	o := assemble.Options{PageBreaks: d.options.PageBreaks, IgnoreOutline: d.options.IgnoreOutline, NoPaths: d.noPaths, Explain: d.explained}
	o.Words, o.NoSpans = d.options.Words, d.textOnly
	if len(d.options.Pages) > 0 {
		o.Wanted = d.options.Pages.Contains
	}
	return d.guardAssembler(ctx, func() pageAssembler { return assemble.New(d.pdf, o) })
}

func (d *Document) guardAssembler(ctx context.Context, start func() pageAssembler) pipeline.OrderedWorker[*layout.Page, *block.Page] {
	g := &guardedAssembler{start: start, current: start(), wanted: d.options.Pages}
	sound := func(pages []*block.Page) ([]*block.Page, error) {
		if err := d.pdf.Err(); err != nil {
			return nil, err
		}
		return g.delivered(pages), nil
	}
	return pipeline.OrderedWorker[*layout.Page, *block.Page]{
		Add: func(page *layout.Page) ([]*block.Page, error) {
			info := page.Info()
			tracePage(ctx, info.Number)
			if g.wanted.Contains(info.Number) {
				g.held = append(g.held, *info)
			}
			return sound(g.current.Add(page.TakeRegions()))
		},
		Flush:   func() ([]*block.Page, error) { return sound(g.current.Flush()) },
		Recover: g.restart,
	}
}

// delivered notes that pages are no longer held.
func (g *guardedAssembler) delivered(pages []*block.Page) []*block.Page {
	if len(pages) > 0 {
		last := pages[len(pages)-1].Number
		g.held = slices.DeleteFunc(g.held, func(info block.PageInfo) bool { return info.Number <= last })
	}
	return pages
}

// restart saves what pages it can from an assembler that panicked, and reports the others as lost.
func (g *guardedAssembler) restart(e *pipeline.PanicError) []*block.Page {
	var saved []*block.Page
	_ = panics.Try(func() { saved = g.current.Flush() }) // after a second panic, none is saved
	pages := make([]*block.Page, len(g.held))
	for i, info := range g.held {
		at := slices.IndexFunc(saved, func(p *block.Page) bool { return p.Number == info.Number })
		// The page being added may have been taken in only in part.
		if at >= 0 && i < len(g.held)-1 {
			pages[i] = saved[at]
		} else {
			pages[i] = &block.Page{PageInfo: lostTo(e, info)}
		}
	}
	g.current, g.held = g.start(), nil
	return pages
}
