// Package layout divides a page's lines into regions, in reading order. Detectors claim the lines of tables,
// notes and the like; the rest is sorted into columns and rows, and parted into paragraphs.
// docs/layout.md explains the rules.
package layout

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/column"
	"github.com/pdflow/pdflow/stages/internal/detect/code"
	"github.com/pdflow/pdflow/stages/internal/detect/field"
	"github.com/pdflow/pdflow/stages/internal/detect/figure"
	"github.com/pdflow/pdflow/stages/internal/detect/formula"
	"github.com/pdflow/pdflow/stages/internal/detect/margin"
	"github.com/pdflow/pdflow/stages/internal/detect/note"
	"github.com/pdflow/pdflow/stages/internal/detect/table"
	"github.com/pdflow/pdflow/stages/internal/heading"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/place"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/row"
	"github.com/pdflow/pdflow/stages/lines"
)

// detectors lists the kinds of region. At each step of layout, an earlier one has the first claim.
var detectors = [...]func() region.Detector{
	margin.New,
	figure.New,
	formula.New,
	table.New,
	note.New,
	field.New,
	code.New,
}

// Options configure a [Worker]. Programs take the stage from the document instead.
type Options struct {
	// Lines carries the geometry of each line in [block.Page.Lines].
	Lines bool
	// Blocks fills in [Page.Blocks], for a stage that stands between layout and the assembler.
	Blocks bool
	// Words keeps where each character is printed, so that blocks can be given their words.
	Words bool
	// TextOnly leaves out what the blocks' text does not show, such as LaTeX.
	TextOnly bool
}

// A Worker holds the scratch memory of one goroutine.
type Worker struct {
	options    Options
	detectors  [len(detectors)]region.Detector
	columns    column.Finder
	rows       row.Builder
	paragraphs paragraph.Model
	locator    place.Locator
	positions  []position
	items      []region.Item
}

// NewWorker returns a worker for one goroutine.
func NewWorker(options Options) *Worker {
	w := &Worker{options: options}
	for i, newDetector := range detectors {
		w.detectors[i] = newDetector()
	}
	w.columns.Claim, w.columns.Add = w.claimInColumn, w.rows.AddColumn
	return w
}

// Process lays out a page, and takes it over.
func (w *Worker) Process(in *lines.Page) *Page {
	out := &Page{regions: region.NewPage(in)}
	out.PageInfo, out.regions.TextOnly = in.PageInfo, w.options.TextOnly
	if w.options.Lines {
		out.Lines = in.Geometry()
	}
	if w.options.Words || len(in.Comments) > 0 {
		out.regions.Places = w.locator.Start(in)
	}
	if len(in.Lines) > 0 {
		w.layOut(out.regions)
	}
	linebuilder.ReleaseGlyphs(in)
	if w.options.Blocks {
		out.showBlocks()
	}
	return out
}

func (w *Worker) layOut(p *region.Page) {
	for i := range w.detectors {
		if rewrite := w.detectors[i].Lines; rewrite != nil {
			rewrite(p)
		}
	}
	if p.Places != nil {
		w.locator.Update()
	}
	w.listItems(p)
	for i := range w.detectors {
		if detect := w.detectors[i].Page; detect != nil {
			detect(p, w.items)
		}
	}
	w.arrangeDirections(p)
	w.rows.Finish(p)
	for i := range w.detectors {
		if detect := w.detectors[i].Rows; detect != nil {
			detect(p)
		}
	}
	w.findRegions(p)
	for i := range w.detectors {
		if detect := w.detectors[i].Regions; detect != nil {
			detect(p)
		}
	}
	heading.Describe(p)
	note.Link(p, p)
	if p.Places != nil {
		placeComposed(p)
	}
}

// A position is where a line starts. It is sorted in place of the line's item, which is four times as large.
type position struct {
	baseline, start float32
	line            int32
}

// listItems makes an item of each line, in the order of their baselines.
func (w *Worker) listItems(p *region.Page) {
	all := p.Source.Lines
	w.positions, w.items = recycle.Room(w.positions, len(all)), recycle.Room(w.items, len(all))[:len(all)]
	for i := range all {
		start, _ := p.Mirrored(all[i].Start, all[i].End)
		w.positions = append(w.positions, position{all[i].Baseline, start, int32(i)})
	}
	slices.SortFunc(w.positions, byBaseline)
	for i, at := range w.positions {
		w.items[i] = p.ItemOf(&all[at.line])
	}
}

func byBaseline(a, b position) int {
	switch {
	case a.baseline < b.baseline:
		return -1
	case a.baseline > b.baseline:
		return 1
	}
	return cmp.Compare(a.start, b.start)
}

// asideClaim returns the claim that sets an item aside, or 0.
func asideClaim(p *region.Page, it *region.Item) int32 {
	if p.Claims[it.Claim].Treatment == region.Aside {
		return it.Claim
	}
	return 0
}

// arrangeDirections makes the columns and rows of each direction of writing in turn, and then those of what is set aside.
func (w *Worker) arrangeDirections(p *region.Page) {
	sortByDirection(p, w.items)
	for rest := w.items; len(rest) > 0; {
		n, aside := 1, asideClaim(p, &rest[0])
		for n < len(rest) && rest[n].Angle == rest[0].Angle && asideClaim(p, &rest[n]) == aside {
			n++
		}
		if aside != 0 {
			w.rows.AddColumn(p, rest[:n])
		} else {
			first, second := w.columns.SplitSpread(p, rest[:n])
			w.arrange(p, first)
			w.arrange(p, second)
		}
		rest = rest[n:]
	}
}

// sortByDirection puts the main direction first, but for horizontal text that stands above all of it, such as
// a title over vertical text.
func sortByDirection(p *region.Page, items []region.Item) {
	main := p.Stats.Angle
	if !slices.ContainsFunc(items, func(it region.Item) bool { return it.Angle != main || it.Claim != 0 }) {
		return
	}
	mainTop := p.Height
	for i := range items {
		if it := &items[i]; it.Angle == main && it.Edge == region.NoEdge {
			mainTop = min(mainTop, it.Line.Box().Y0)
		}
	}
	rank := func(it *region.Item) int {
		switch {
		case it.Angle == main:
			return 0
		case it.Angle == glyph.Right && it.Line.Box().Y1 <= mainTop:
			return -1
		}
		return 1 + int(it.Angle)
	}
	slices.SortStableFunc(items, func(a, b region.Item) int {
		return cmp.Or(int(asideClaim(p, &a)-asideClaim(p, &b)), rank(&a)-rank(&b))
	})
}

func (w *Worker) arrange(p *region.Page, items []region.Item) {
	if len(items) == 0 {
		return
	}
	for i := range w.detectors {
		if detect := w.detectors[i].Direction; detect != nil {
			detect(p, items)
		}
	}
	w.columns.Arrange(p, boxClaims(p, items))
}

// claimInColumn shows the detectors each stretch of a column's lines between its boxes.
func (w *Worker) claimInColumn(p *region.Page, items []region.Item) []region.Item {
	for from := 0; from < len(items); {
		to := from
		for to < len(items) && !items[to].IsBox() {
			to++
		}
		for i := range w.detectors {
			if detect := w.detectors[i].Column; detect != nil && to > from {
				detect(p, items[from:to])
			}
		}
		from = to + 1
	}
	return boxClaims(p, items)
}
