package field

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// No more widgets than this are compared with a page's lines.
	mostWidgets = 512
	// A widget's label is at most this far before it. One over or under it counts as aboveCost or underCost times as far.
	widgetReach, aboveCost, underCost = 24, 8, 12
)

// nameWidgets gives each check box, and each widget that shows a value, to the region that holds its text.
func (d *detector) nameWidgets(p *region.Page) {
	entries, widgets := d.options, p.Source.Widgets
	for _, w := range widgets[:min(len(widgets), mostWidgets)] {
		if entry := valueIn(p.Source, w.Box); !w.Check && entry.Value != "" {
			entry.Label, entry.Name = d.labelNear(w.Box), w.Name
			entries = append(entries, entry)
		}
	}
	if d.options = entries; len(entries) == 0 {
		return
	}
	slices.SortStableFunc(entries, func(a, b option) int { return cmp.Compare(a.text.From, b.text.From) })
	for i := range p.Regions {
		r := &p.Regions[i]
		for _, piece := range p.PiecesOf(r) {
			at := sort.Search(len(entries), func(i int) bool { return entries[i].text.From >= piece.Text.From })
			for ; at < len(entries) && entries[at].text.From < piece.Text.To; at++ {
				addNamed(r, entries[at].Field)
			}
		}
	}
}

// addNamed adds a widget's field to a region, or gives its name to the one that the text has shown.
func addNamed(r *region.Region, f block.Field) {
	opening, _, _ := strings.Cut(f.Value, "\n")
	at := slices.IndexFunc(r.Fields, func(other block.Field) bool {
		same := f.Name != "" || other.Label == f.Label
		return same && other.Name == "" && strings.HasPrefix(other.Value, opening)
	})
	if at >= 0 {
		r.Fields[at].Name = f.Name
	} else if f.Label != "" || f.Name != "" {
		r.Fields = append(r.Fields, f)
	}
}

// valueIn returns the text that annotations have within an area, and where its first line is.
func valueIn(p *lines.Page, area block.Box) (entry option) {
	var text []byte
	var last *lines.Line
	for i := range p.Lines {
		l := &p.Lines[i]
		if !isEntered(l.Flags) || !holdsMiddle(area, l.Box()) {
			continue
		}
		switch {
		case last == nil:
			entry.text = l.Text
		case l.Baseline-last.Baseline > region.RowSlack*l.Size:
			text = append(text, '\n')
		default:
			text = append(text, ' ')
		}
		text, last = append(text, p.TextOf(l.Text)...), l
	}
	entry.Value = string(text)
	return entry
}

// labelNear returns the words that stand nearest before, over or under a widget.
func (d *detector) labelNear(area block.Box) string {
	p := d.page
	var label []byte
	nearest, area := widgetReach*p.Source.BodySize, p.InFrame(glyph.Right, area)
	for i := range p.Source.Lines {
		l := &p.Source.Lines[i]
		if distance := distanceTo(area, p.InFrame(glyph.Right, l.Box())); distance < nearest && d.mayLabel(p.Source, l) {
			label, nearest = p.Source.TextOf(l.Text), distance
		}
	}
	return string(bytes.TrimRight(label, ":：._ "))
}

// distanceTo returns how far from a widget a label counts as standing.
func distanceTo(widget, label block.Box) float32 {
	middle, over := (label.Y0+label.Y1)/2, label.X0 < widget.X1 && label.X1 > widget.X0+label.Height()
	switch level := widget.Y0 <= middle && middle <= widget.Y1; {
	case level && label.X0 < widget.X0+label.Height():
		return max(0, widget.X0-label.X1)
	case level || !over:
		return math.MaxFloat32
	case middle < widget.Y0:
		return aboveCost * (widget.Y0 - middle)
	}
	return underCost * (middle - widget.Y1)
}
