package layout

import (
	"cmp"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Running heads stand within this share of the page's height, or width, from its edge,
	edgeZone = 0.22
	sideZone = 0.12
	// Vertical books set them in the side margin, which is wider for it.
	verticalSideZone = 0.15
	// in no more than this many rows, with this much blank space between them and the text.
	edgeRows = 3
	edgeGap  = 0.55
	// One that runs down beside vertical text, in the same size, starts at least this far in.
	sideHeadIndent = 2.5

	// Text that is faint or slanting is a watermark from this multiple of the body's size.
	watermarkSize = 2.2
	// Line numbers come in runs of at least this many.
	leastLineNumbers = 5
)

// An edgeBox is an item's extent, measured inward from an edge of the page.
type edgeBox struct {
	near, far, size float32
	item            int32
}

// markEdges marks the items that could be running heads. The assembler, which sees other pages, decides.
func (w *Worker) markEdges() {
	width, height := w.in.Width, w.in.Height
	w.lineGap = w.usualLineGap()
	w.markEdge(Top, edgeZone*height, func(b block.Box) (float32, float32) { return b.Y0, b.Y1 })
	w.markLastNumber()
	w.markEdge(Bottom, edgeZone*height, func(b block.Box) (float32, float32) { return height - b.Y1, height - b.Y0 })
	if slices.ContainsFunc(w.items, func(it item) bool { return it.Angle != glyph.Right }) {
		w.textStart = height
		for i := range w.items {
			if it := &w.items[i]; it.Angle == w.in.Angle {
				w.textStart = min(w.textStart, it.start)
			}
		}
		zone := sideZone * width
		if w.in.Angle == glyph.Down {
			zone = verticalSideZone * width
		}
		w.markEdge(Side, zone, func(b block.Box) (float32, float32) { return b.X0, b.X1 })
		w.markEdge(Side, zone, func(b block.Box) (float32, float32) { return width - b.X1, width - b.X0 })
	}
}

// markLastNumber marks a number that stands alone under all else, however far from the edge: a small
// page may be printed on a large sheet.
func (w *Worker) markLastNumber() {
	var last *item // of the level ones, which are in the order of their baselines
	for i := len(w.items) - 1; i >= 0 && last == nil; i-- {
		if w.items[i].Angle == glyph.Right {
			last = &w.items[i]
		}
	}
	if last == nil {
		return
	}
	if _, number := smallNumber(w.textOf(last)); !number || last.Style&block.Monospace != 0 || last.baseline < w.in.Height/2 {
		return
	}
	above := last.Box().Y0 - edgeGap*last.size
	if !slices.ContainsFunc(w.items, func(it item) bool { return it.Line != last.Line && it.Box().Y1 > above }) {
		last.edge = Bottom
	}
}

// usualLineGap returns the blank space between most lines of the body, or 0.
func (w *Worker) usualLineGap() float32 {
	const enough = 15
	steps, em := w.numbers[:0], w.in.BodySize
	for i := 1; i < len(w.in.Lines) && len(steps) < enough; i++ {
		a, b := &w.in.Lines[i-1], &w.in.Lines[i]
		if step := b.Baseline - a.Baseline; step > em && step < widestLeading*em && approx.Alike(a.Size, em, sameSize) && a.Size == b.Size {
			steps = append(steps, step)
		}
	}
	if w.numbers = steps; len(steps) < 3 {
		return 0
	}
	slices.Sort(steps)
	return steps[len(steps)/3] - em
}

func (w *Worker) markEdge(edge Edge, zone float32, inward func(block.Box) (near, far float32)) {
	boxes := w.boxes[:0]
	beyond := w.in.Width + w.in.Height // where the nearest item outside the zone starts
	for i := range w.items {
		it := &w.items[i]
		// A vertical head and its page number may reach the top or bottom, but belong to the side.
		taken := edge == Side && it.edge != NoEdge && (it.Angle != glyph.Down || w.in.Angle != glyph.Down)
		if it.Flags&(glyph.Watermark|glyph.Hidden) != 0 || it.Angle%glyph.Down != 0 || taken {
			continue
		}
		if near, far := inward(it.Box()); far <= zone {
			boxes = append(boxes, edgeBox{near, far, it.size, int32(i)})
		} else if near < beyond && (edge == Side || it.Angle == w.in.Angle || it.Angle == glyph.Right) {
			beyond = near
		}
	}
	w.boxes = boxes
	slices.SortFunc(boxes, func(a, b edgeBox) int { return cmp.Compare(a.near, b.near) })
	rows, marked := 0, 0
	var far float32
	for i, box := range boxes {
		if i == 0 || box.near+box.size/2 > far {
			if rows++; rows > edgeRows {
				return
			}
		}
		far = max(far, box.far)
		next := beyond
		if i+1 < len(boxes) {
			next = min(next, boxes[i+1].near)
		}
		if next-far < w.clearanceOf(&w.items[box.item], edge, i == 0) {
			continue
		}
		for ; marked <= i; marked++ {
			// The first lines of vertical text stand apart from one another too.
			it := &w.items[boxes[marked].item]
			if edge != Side || it.Angle != w.in.Angle || it.size < sameSizeLoosely*w.in.BodySize || rows == 1 && w.isSetIn(it) {
				it.edge = edge
			}
		}
	}
}

// clearanceOf returns the blank space that must part an item from the text for it to be a running head.
func (w *Worker) clearanceOf(it *item, edge Edge, outermost bool) float32 {
	gap := edgeGap * min(it.size, w.in.BodySize)
	_, number := smallNumber(w.textOf(it))
	switch {
	case number && outermost && it.Angle == glyph.Right:
		return 0 // on an overfull page the text runs right up to the page's number
	case it.Angle != w.in.Angle || !approx.Alike(it.size, w.in.BodySize, sameSize):
		return gap
	case edge == Side && w.isSetIn(it):
		return max(gap, w.lineGap+flushSlack*it.size)
	}
	return max(gap, w.lineGap+gap/2)
}

// isSetIn reports whether an item of vertical text starts further down than a paragraph would.
func (w *Worker) isSetIn(it *item) bool {
	return it.Angle == glyph.Down && it.start-w.textStart > sideHeadIndent*it.size && it.size < sectionHeadSize*w.in.BodySize
}

// markMargins marks watermarks, stamps and line numbers.
func (w *Worker) markMargins() {
	numbers := 0
	for i := range w.items {
		it := &w.items[i]
		if _, ok := smallNumber(w.textOf(it)); ok {
			numbers++
		}
		overlaid := it.Flags&glyph.Faint != 0 || it.Angle%glyph.Down != 0
		stamped := it.edge == Side && it.Angle != w.in.Angle && w.in.Angle == glyph.Right && it.Classes&glyph.Wide == 0 &&
			it.Words.Len() > 1 && w.lineGap > 0 && !w.inFigure(it.Box())
		it.margin = it.Flags&glyph.Watermark != 0 || stamped ||
			overlaid && it.Angle != w.in.Angle && it.size >= watermarkSize*w.in.BodySize
	}
	if numbers < leastLineNumbers {
		return
	}
	w.markLineNumbers(func(it *item) (float32, float32) { return it.start, it.end })
	w.markLineNumbers(func(it *item) (float32, float32) { return -it.end, -it.start })
}

// markLineNumbers marks a run of numbers that stands outside the text on one side, and counts its lines.
func (w *Worker) markLineNumbers(inward func(*item) (near, far float32)) {
	numbered := w.orders[:0]
	textStart := w.in.Width + w.in.Height
	long, others := 0, 0
	for i := range w.items {
		it := &w.items[i]
		if it.Angle != w.in.Angle || it.edge != NoEdge && it.Text.Len() > 4 {
			continue
		}
		if _, ok := smallNumber(w.textOf(it)); ok {
			numbered = append(numbered, int32(i))
			continue
		}
		near, far := inward(it)
		textStart = min(textStart, near)
		others++
		if far-near >= 2*proseWidth*it.size && it.Style&block.Monospace == 0 {
			long++
		}
	}
	w.orders = numbered
	numbered = slices.DeleteFunc(numbered, func(i int32) bool {
		_, far := inward(&w.items[i])
		return far > textStart
	})
	if len(numbered) < leastLineNumbers || 2*long < others {
		return
	}
	value := func(n int) int {
		v, _ := smallNumber(w.textOf(&w.items[numbered[n]]))
		return v
	}
	// Numbered paragraphs and table rows count by one as well, but have fewer numbers than lines.
	step, counted := value(1)-value(0), 0
	for n := 1; n < len(numbered); n++ {
		if value(n)-value(n-1) == step {
			counted++
		}
	}
	if step != 1 && step != 5 && step != 10 || counted < len(numbered)-2 || 10*step*len(numbered) < 8*others ||
		step == 1 && len(numbered) < 3*leastLineNumbers {
		return
	}
	for _, i := range numbered {
		w.items[i].margin = true
	}
}

// smallNumber reads text that is only a number of up to four digits.
func smallNumber(text []byte) (value int, ok bool) {
	if len(text) == 0 || len(text) > 4 {
		return 0, false
	}
	for _, c := range text {
		if c < '0' || c > '9' {
			return 0, false
		}
		value = 10*value + int(c-'0')
	}
	return value, true
}
