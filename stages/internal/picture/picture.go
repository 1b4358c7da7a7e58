// Package picture finds the figures of finished pages, writes a file for each, and gives each a block.
//
// It interprets a page a second time, so that the standard stages carry nothing for it.
package picture

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/raster"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
)

// An Album is the pictures of one run over a document.
type Album struct {
	pdf     *pdfobj.Document
	shared  *interpreter.Shared
	folder  folder
	encoder raster.Encoder
	canDraw func() bool

	spent atomic.Bool // the limit on work has been passed
	links sync.Map    // by *block.Picture
}

// NewAlbum returns an album whose files go into dir. Their links lead there from another folder, if that is given.
func NewAlbum(pdf *pdfobj.Document, shared *interpreter.Shared, dir, from string) *Album {
	return &Album{pdf: pdf, shared: shared, folder: newFolder(dir, from), canDraw: sync.OnceValue(CanDraw)}
}

// Link returns the link to the file of a block that the album has added, and nothing for any other.
func (a *Album) Link(p *block.Picture) string {
	value, _ := a.links.Load(p)
	link, _ := value.(string)
	return link
}

// A job is a page on its way through the album's stages.
type job struct {
	*block.Page
	ref     pdfobj.PageRef // the zero value if the page has no objects
	figures []*figure
	work    int64
}

func (j *job) size() (size int) {
	for _, f := range j.figures {
		for _, file := range f.files {
			size += len(file.data)
		}
	}
	return size
}

func (j *job) abandon(e *pipeline.PanicError) *job {
	j.Report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Internal, Message: e.Error()})
	return &job{Page: j.Page}
}

// Add adds the stages. What depends on earlier pages is decided in order, so the workers do not show.
func (a *Album) Add(pages pipeline.Flow[*block.Page]) pipeline.Flow[*block.Page] {
	located := pipeline.InOrder(pages, ordered("locate", (&locator{pdf: a.pdf}).locate))
	found := pipeline.Parallel(located, pipeline.Stage[*job, *job]{
		Name: "figures",
		NewWorker: func(context.Context) pipeline.Worker[*job, *job] {
			f := finder{tokenizer.NewWorker(a.pdf, tokenizer.Options{}), interpreter.NewWorker(a.shared)}
			return pipeline.Worker[*job, *job]{Process: func(j *job) (*job, error) { f.find(j); return j, a.pdf.Err() }, Recover: (*job).abandon}
		},
	})
	converted := pipeline.Parallel(pipeline.InOrder(found, ordered("repeats", repeats{}.drop)), pipeline.Stage[*job, *job]{
		Name: "pictures",
		NewWorker: func(ctx context.Context) pipeline.Worker[*job, *job] {
			return pipeline.Worker[*job, *job]{Process: func(j *job) (*job, error) { return j, a.convert(ctx, j) }, Recover: (*job).abandon}
		},
		Size: (*job).size,
	})
	s := saver{Album: a, left: raster.WorkLimit(a.pdf), written: repeats{}}
	return pipeline.InOrder(converted, ordered("save", s.save))
}

func ordered[In, Out any](name string, process func(In) (Out, error)) pipeline.OrderedStage[In, Out] {
	add := func(in In) ([]Out, error) {
		out, err := process(in)
		if err != nil {
			return nil, err
		}
		return []Out{out}, nil
	}
	return pipeline.OrderedStage[In, Out]{Name: name, NewWorker: func(context.Context) pipeline.OrderedWorker[In, Out] {
		return pipeline.OrderedWorker[In, Out]{Add: add}
	}}
}

// A locator finds the objects of pages that come in order. To reach a page may mean passing all those before
// it, so each search lists as many again.
type locator struct {
	pdf   *pdfobj.Document
	ahead []pdfobj.PageRef
}

func (l *locator) locate(p *block.Page) (*job, error) {
	for len(l.ahead) > 0 && l.ahead[0].Number < p.Number {
		l.ahead = l.ahead[1:]
	}
	if len(l.ahead) == 0 {
		for ref := range l.pdf.Pages(p.Number) {
			if l.ahead = append(l.ahead, ref); len(l.ahead) >= p.Number {
				break
			}
		}
	}
	j := &job{Page: p}
	if len(l.ahead) > 0 && l.ahead[0].Number == p.Number {
		j.ref = l.ahead[0]
	}
	p.Diagnostics = slices.Clip(p.Diagnostics) // they may be shared
	return j, l.pdf.Err()
}

// repeats knows what has stood where on earlier pages.
type repeats map[appearance]bool

type appearance struct {
	what string
	box  block.Box
}

// isRepeat notes a figure, and reports whether it stood in its place before and has no text of its own, like a logo.
func (r repeats) isRepeat(f *figure, what string, box block.Box) bool {
	seen := r[appearance{what, box}]
	r[appearance{what, box}] = true
	return seen && !f.hasText
}

// drop saves the work on the repeats that can be told without it.
func (r repeats) drop(j *job) (*job, error) {
	j.figures = slices.DeleteFunc(j.figures, func(f *figure) bool { return f.identity != "" && r.isRepeat(f, f.identity, f.box) })
	return j, nil
}

type saver struct {
	*Album
	left    int64 // of the limit on work
	written repeats
}

// save writes a page's files, and adds their blocks.
func (s *saver) save(j *job) (*block.Page, error) {
	if s.left < 0 {
		return j.Page, nil
	}
	if s.left -= j.work; s.left < 0 {
		s.spent.Store(true)
		j.Report(raster.OverWork(raster.WorkLimit(s.pdf), j.Number))
		return j.Page, nil
	}
	added := map[int][]block.Block{}
	for _, f := range j.figures {
		for _, d := range f.diagnostics {
			j.Report(d)
		}
		for _, file := range f.files {
			if s.written.isRepeat(f, file.name, file.box) {
				continue
			}
			if err := s.folder.write(file); err != nil {
				return nil, err
			}
			b := block.Block{Kind: block.Figure, Page: j.Number, Box: file.box, Headings: headingsAt(j.Blocks, f.before), Picture: &block.Picture{Alt: f.alt}}
			s.links.Store(b.Picture, s.folder.link+file.name)
			added[f.before] = append(added[f.before], b)
		}
	}
	for at := len(j.Blocks); at >= 0; at-- {
		j.Blocks = slices.Insert(j.Blocks, at, added[at]...)
	}
	return j.Page, nil
}

// headingsAt returns the headings above the place before a block.
func headingsAt(blocks []block.Block, at int) []string {
	for i := range slices.Backward(blocks[:at]) {
		switch b := &blocks[i]; {
		case b.Kind == block.Heading:
			return append(slices.Clip(b.Headings), b.Text)
		case !b.Kind.Furniture():
			return b.Headings
		}
	}
	if at < len(blocks) {
		return blocks[at].Headings
	}
	return nil
}
