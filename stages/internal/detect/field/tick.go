package field

import (
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A drawn box is between these heights, in points, and its width between these multiples of its height.
	lowestBox, tallestBox, narrowestBox, widestBox = 5, 20, 0.75, 3
	// Boxes of one form differ in size by no more than this share.
	boxSlack = 0.2
	// A drawn tick has at most so many strokes. They are at least half as large as its box, and overshoot it by
	// no more than overshoot times its height.
	mostStrokes, overshoot = 2, 0.4
	// A page with more shapes than this shows a plot or a pattern, and has no more check boxes than mostBoxes.
	mostShapes, mostBoxes = 1024, 256

	emptyBox, drawnTick = "☐", "✓"
)

// A box is a place for a tick: a widget or a small frame.
type box struct {
	block.Box
	name   string
	widget bool
	tick   int  // the index of the line that ticks it, or -1
	drawn  bool // strokes tick it
}

func (b *box) isTicked() bool { return b.tick >= 0 || b.drawn }

func holdsMiddle(b, other block.Box) bool {
	return b.Contains((other.X0+other.X1)/2, (other.Y0+other.Y1)/2)
}

// findBoxes lists the page's check boxes. A frame is one if it, or another of its size, is ticked.
func (d *detector) findBoxes(p *lines.Page) {
	d.boxes = d.boxes[:0]
	for _, w := range p.Widgets {
		if w.Check {
			d.addBox(p, box{Box: w.Box, name: w.Name, widget: true})
		}
	}
	if len(p.Shapes) > mostShapes {
		return
	}
	for _, s := range p.Shapes {
		if s.Kind == interpret.Frame && hasBoxSize(s.Box) {
			d.addBox(p, box{Box: s.Box, drawn: hasDrawnTick(p, s.Box)})
		}
	}
	var ticked []block.Box
	for i := range d.boxes {
		if d.boxes[i].isTicked() {
			ticked = append(ticked, d.boxes[i].Box)
		}
	}
	d.boxes = slices.DeleteFunc(d.boxes, func(b box) bool {
		return !b.widget && !slices.ContainsFunc(ticked, func(t block.Box) bool {
			return approx.Alike(t.Width(), b.Width(), boxSlack) && approx.Alike(t.Height(), b.Height(), boxSlack)
		})
	})
}

func hasBoxSize(b block.Box) bool {
	height := b.Height()
	square := narrowestBox*height <= b.Width() && b.Width() <= widestBox*height
	return square && lowestBox <= height && height <= tallestBox
}

// addBox adds a box with its tick, unless it is there already or holds other text.
func (d *detector) addBox(p *lines.Page, b box) {
	if len(d.boxes) == mostBoxes || slices.ContainsFunc(d.boxes, func(other box) bool { return holdsMiddle(other.Box, b.Box) }) {
		return
	}
	b.tick = -1
	for i := range p.Lines {
		l := &p.Lines[i]
		covers := min(l.End, b.X1)-max(l.Start, b.X0) > min(b.Width(), l.End-l.Start)/2
		if middle := l.Baseline - region.InkAbove*l.Size/2; !covers || middle < b.Y0 || middle > b.Y1 {
			continue
		}
		c, size := utf8.DecodeRune(p.TextOf(l.Text))
		entered := b.widget && isEntered(l.Flags)
		switch lone := size == l.Text.Len() && isLevelText(l); {
		case c == '_' || script.IsEmptyBox(c):
		case lone && (script.IsTick(c) || entered):
			b.tick = i
		case !b.widget:
			return
		}
	}
	d.boxes = append(d.boxes, b)
}

// hasDrawnTick reports whether a tick or a cross is drawn in a frame.
func hasDrawnTick(p *lines.Page, frame block.Box) bool {
	slack, strokes := overshoot*frame.Height(), 0
	around := block.Box{X0: frame.X0 - slack, Y0: frame.Y0 - slack, X1: frame.X1 + slack, Y1: frame.Y1 + slack}
	for _, s := range p.Shapes {
		if b := s.Box; s.Kind == interpret.Curve && around.Union(b) == around && max(b.Width(), b.Height()) >= frame.Height()/2 {
			strokes++
		}
	}
	return 0 < strokes && strokes <= mostStrokes
}

// writeBoxes gives each box a line that fills it. The line is the box's tick, if it has one.
func (d *detector) writeBoxes(p *lines.Page) {
	for i := range d.boxes {
		b := &d.boxes[i]
		size, word := min(p.BodySize, b.Height()), emptyBox
		if b.isTicked() {
			word = drawnTick
		}
		if b.tick >= 0 {
			// The dot of a radio button would pass for a bullet.
			if own := p.TextOf(p.Lines[b.tick].Text); script.IsTick(script.First(own)) {
				word = string(own)
			}
			drop(&p.Lines[b.tick])
		}
		line := newLine(p, word, b.X0, b.X1, (b.Y0+b.Y1+region.InkAbove*size)/2, size)
		// With no label, an empty box says nothing, and a lone frame with a stroke in it is an icon.
		if icon := b.drawn && b.tick < 0 && len(d.boxes) == 1; (icon || !b.isTicked()) && d.labelOfBox(p, &line) == nil {
			continue
		}
		p.Lines = append(p.Lines, line)
		d.options = append(d.options, option{text: line.Text, Field: block.Field{Value: word, Name: b.name}})
	}
}
