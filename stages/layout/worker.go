// Package layout turns a page's lines into blocks in reading order: it finds columns, tables,
// paragraphs, lists, code and footnotes, from tags where they are sound and from geometry elsewhere.
//
// Everything is measured along and across the lines, and right-to-left pages are mirrored, so each
// rule is written once, as if for horizontal text that reads from the left. Thresholds are in ems
// unless they say otherwise. docs/layout.md explains the rules.
package layout

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

// Options configure the stage.
type Options struct {
	// Lines carries the geometry of each line in [block.Page.Lines].
	Lines bool
}

// A Worker holds the scratch memory of one goroutine.
type Worker struct {
	options Options

	in  *lines.Page
	out *Page

	items     []item // the page's lines, by direction
	placed    []item // the items of the rows
	rows      []row  // in reading order
	columns   []column
	leading   []leading
	marks     []noteMark
	figures   []block.Box
	tables    tables
	draft     draft
	speech    speech
	lineGap   float32 // the blank space between most lines
	textStart float32 // where the lines of the main direction start, on a page that has turned text

	// Scratch for single steps.
	spareItems []item
	spareRows  []row
	numbers    []float32
	orders     []int32
	probes     []probe
	boxes      []edgeBox
}

// NewWorker returns a worker for one goroutine.
func NewWorker(options Options) *Worker { return &Worker{options: options} }

// An item is a line, or a table, in the mirrored frame.
type item struct {
	*lines.Line            // for a table, its first line
	start, end     float32 // along
	top, bottom    float32 // across: where most of its ink is
	baseline, size float32
	table          int32 // from 1; 0 for a line
	edge           Edge
	margin         bool // a watermark, stamp or line number
}

// The ink of most letters lies between these distances above and below the baseline.
const (
	inkAbove = 0.7
	inkBelow = 0.1
)

// Process lays out a page, and releases it.
func (w *Worker) Process(in *lines.Page) *Page {
	out := pages.Get()
	out.PageInfo = in.PageInfo
	w.in, w.out = in, out
	if w.options.Lines {
		out.Lines = in.Geometry()
	}
	if len(in.Lines) > 0 {
		w.columns = w.columns[:0]
		w.speech = unweighed
		w.tables.reset()
		w.makeItems()
		w.findFigures()
		w.markEdges()
		w.markMargins()
		w.arrangeDirections()
		w.splitTerms()
		w.orderByTags()
		w.measureLeading()
		w.findNotes()
		w.writeBlocks()
		out.LinkNotes(out)
	}
	in.Release()
	w.in, w.out = nil, nil
	return out
}

func (w *Worker) makeItems() {
	n := len(w.in.Lines)
	w.items, w.placed, w.rows = recycle.Room(w.items, n), recycle.Room(w.placed, n), recycle.Room(w.rows, n)
	w.out.Words = recycle.Room(w.out.Words, len(w.in.Words)+n)
	for i := range w.in.Lines {
		w.items = append(w.items, w.itemOf(&w.in.Lines[i]))
	}
	slices.SortFunc(w.items, byBaseline)
}

func (w *Worker) itemOf(line *lines.Line) item {
	it := item{
		Line: line, baseline: line.Baseline, size: line.Size,
		top: line.Baseline - inkAbove*line.Size, bottom: line.Baseline + inkBelow*line.Size,
	}
	it.start, it.end = w.mirrored(line.Start, line.End)
	return it
}

// mirrored converts a stretch along a line to the frame in which reading runs forward, or back.
func (w *Worker) mirrored(start, end float32) (float32, float32) {
	if w.in.RightToLeft {
		return -end, -start
	}
	return start, end
}

// frameBox converts a box on the page to the mirrored frame of a direction.
func (w *Worker) frameBox(angle glyph.Angle, b block.Box) block.Box {
	b = lines.FrameBox(angle, b)
	b.X0, b.X1 = w.mirrored(b.X0, b.X1)
	return b
}

func byBaseline(a, b item) int {
	switch {
	case a.baseline < b.baseline:
		return -1
	case a.baseline > b.baseline:
		return 1
	}
	return cmp.Compare(a.start, b.start)
}

// arrangeDirections makes the rows of each direction of writing in turn. The main direction comes
// first, but for horizontal text that stands above all of it, such as a title over vertical text.
func (w *Worker) arrangeDirections() {
	main := w.in.Angle
	if slices.ContainsFunc(w.items, func(it item) bool { return it.Angle != main || it.margin }) {
		mainTop := w.in.Height
		for i := range w.items {
			if it := &w.items[i]; it.Angle == main && it.edge == NoEdge {
				mainTop = min(mainTop, it.Box().Y0)
			}
		}
		rank := func(it item) int {
			switch {
			case it.margin:
				return 1000 + int(it.Angle)
			case it.Angle == main:
				return 0
			case it.Angle == glyph.Right && it.Box().Y1 <= mainTop:
				return -1
			}
			return 1 + int(it.Angle)
		}
		slices.SortStableFunc(w.items, func(a, b item) int { return rank(a) - rank(b) })
	}
	for rest := w.items; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Angle == rest[0].Angle && rest[n].margin == rest[0].margin {
			n++
		}
		if rest[0].margin {
			w.addColumn(rest[:n])
		} else {
			for _, half := range w.halves(rest[:n]) {
				if len(half) > 0 {
					w.arrange(w.takeRuledTables(half), majorColumns, 0)
				}
			}
		}
		rest = rest[n:]
	}
}

func (w *Worker) textOf(it *item) []byte { return w.in.TextOf(it.Text) }
