package field

import (
	"bytes"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A check box is no further than labelReach from its label, whose baseline is within labelSlack of its own.
	labelReach, labelSlack = 2, 0.6
	// A label stands after its box more often than before, so one before it must be this much nearer.
	labelBias = 0.3
)

// An option is a check box with its label, and the text of the line that holds both.
type option struct {
	text lines.Range
	block.Field
}

// fillForm puts what has been entered in a form where it belongs: ticks in their boxes, and writing on its blanks.
func (d *detector) fillForm(page *region.Page) {
	p := page.Source
	d.page, d.options = page, d.options[:0]
	bindColons(p)
	if bytes.Contains(p.Text, []byte(shortestBlank)) || hasTick(p) {
		fillBlanks(p)
	}
	if len(p.Widgets)+len(p.Shapes) == 0 {
		return
	}
	if d.findBoxes(p); len(d.boxes) == 0 {
		return
	}
	d.writeBoxes(p)
	fillBlanks(p)
	for i := range d.options {
		d.bindOption(p, &d.options[i])
	}
	removeDropped(p)
}

// hasTick reports whether a line of the page is only a tick.
func hasTick(p *lines.Page) bool {
	for i := range p.Lines {
		if text := p.Lines[i].Text; text.Len() == len(drawnTick) && script.IsTick(script.First(p.TextOf(text))) {
			return true
		}
	}
	return false
}

// bindOption makes one line of a box and its label, so that no search for columns or tables can part them.
func (d *detector) bindOption(p *lines.Page, o *option) {
	at := slices.IndexFunc(p.Lines, func(l lines.Line) bool { return l.Text == o.text })
	if at < 0 {
		return
	}
	box, label := &p.Lines[at], d.labelOfBox(p, &p.Lines[at])
	if label == nil {
		return
	}
	first, second := box, label
	if label.Start < box.Start {
		first, second = label, box
	}
	o.Label = string(bytes.TrimRight(p.TextOf(label.Text), ":： "))
	*label = joined(p, label, first, second)
	o.text = label.Text
	drop(box)
}

// labelOfBox returns the nearest line beside a box that is no option itself, or nil.
func (d *detector) labelOfBox(p *lines.Page, box *lines.Line) (label *lines.Line) {
	nearest := labelReach * p.BodySize
	for i := range p.Lines {
		l := &p.Lines[i]
		if !approx.Near(l.Baseline, box.Baseline, labelSlack*l.Size) || !isLevelText(l) {
			continue
		}
		gap := l.Start - box.End
		if l.Start < box.Start {
			gap = box.Start - l.End + labelBias*l.Size
		}
		if gap > box.Start-box.End-l.Size && gap < nearest && d.mayLabel(p, l) {
			label, nearest = l, gap
		}
	}
	return label
}

// mayLabel reports whether a line has words, and is neither an option nor a widget's value.
func (d *detector) mayLabel(p *lines.Page, l *lines.Line) bool {
	inWidget := func(w interpret.Widget) bool { return holdsMiddle(w.Box, l.Box()) }
	isValue := isEntered(l.Flags) && slices.ContainsFunc(p.Widgets[:min(len(p.Widgets), mostWidgets)], inWidget)
	return script.HasWord(p.TextOf(l.Text)) && !isValue && !d.isOption(l.Text)
}

func (d *detector) isOption(text lines.Range) bool {
	return slices.ContainsFunc(d.options, func(o option) bool { return o.text == text })
}

// partOptions starts a line with each option of a region that follows another in its row.
func (d *detector) partOptions(p *region.Page, r *region.Region) {
	pieces, follows := p.PiecesOf(r), false
	for i := range pieces {
		piece, isOption := &pieces[i], d.isOption(pieces[i].Text)
		if follows = follows && !piece.Wrapped; follows && isOption && piece.Spaces == 1 {
			piece.Newlines, piece.Spaces = 1, 0
		}
		follows = follows || isOption
	}
}
