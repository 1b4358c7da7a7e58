package row

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Leading is measured for no more than this many sizes a page.
	mostSizes = 8
	// A page is typewritten prose if this share of its rows is monospaced, and half of those have
	// proseWords words with no symbols.
	typewrittenShare = 0.8
	proseWords       = 6
	// A page's prose has at least so many ems in all, which is more than its titles have.
	leastBody = 80
)

// measureLeading finds the leading of each size of text from the rows that wrap.
func (b *Builder) measureLeading(p *region.Page) {
	for i := 1; i < len(p.Rows) && len(p.Stats.Leading) < mostSizes; i++ {
		size := p.Rows[i].Size
		if p.Stats.MeasuredLeading(size) > 0 || !p.Wraps(i) {
			continue
		}
		steps := b.lengths[:0]
		for j := i; j < len(p.Rows); j++ {
			if region.SameSize(p.Rows[j].Size, size) && p.Wraps(j) {
				steps = append(steps, p.Rows[j].Baseline-p.Rows[j-1].Baseline)
			}
		}
		b.lengths = steps
		// Items of a list end without a stop too, so lean to the lower values.
		p.Stats.Leading = append(p.Stats.Leading, region.Leading{Size: size, Step: approx.LowerThird(steps)})
	}
}

// unmarkTypewriting takes the monospace style off a page whose prose is set in it, and off rows that start in
// a right-to-left script, which no code does.
func unmarkTypewriting(p *region.Page) {
	if isTypewritten(p) {
		unmark(p.Source.Spans)
		for i := range p.Rows {
			p.Rows[i].Style &^= block.Monospace
		}
		return
	}
	for i := range p.Rows {
		r := &p.Rows[i]
		if r.Classes&glyph.RightToLeft == 0 || r.Initial != script.Caseless {
			continue
		}
		r.Style &^= block.Monospace
		for _, it := range p.ItemsOf(r) {
			unmark(p.Source.Spans[it.Line.Spans.From:it.Line.Spans.To])
		}
	}
}

func unmark(spans []block.Span) {
	for i := range spans {
		spans[i].Style &^= block.Monospace
	}
}

// measureBody takes the size of the page's prose for that of its body, if it is larger than that of most glyphs. Those
// may be in tables, charts or ruby.
func measureBody(p *region.Page) {
	var larger, others, size, widest float32
	for i := range p.Rows {
		switch r := &p.Rows[i]; {
		case r.Opaque || r.Claim != 0 || r.Angle != p.Stats.Angle:
		case r.Size <= region.LargeType*p.Stats.BodySize:
			others += r.Width() / r.Size
		default:
			if larger += r.Width() / r.Size; r.Width()/r.Size > widest {
				size, widest = r.Size, r.Width()/r.Size
			}
		}
	}
	if larger > max(others, leastBody) {
		p.Stats.BodySize = size
	}
}

func isTypewritten(p *region.Page) bool {
	rows, monospace, prose := 0, 0, 0
	for i := range p.Rows {
		if r := &p.Rows[i]; r.Claim == 0 { // line numbers and stamps are in other type
			if rows++; r.Monospace() {
				monospace++
			}
		}
	}
	if monospace == 0 || float32(monospace) < typewrittenShare*float32(rows) {
		return false
	}
	for i := range p.Rows {
		words, symbols := 0, false
		for _, it := range p.ItemsOf(&p.Rows[i]) {
			words, symbols = words+len(p.WordsOf(&it)), symbols || bytes.ContainsAny(p.TextOf(&it), `={}<>#_\|*[/`)
		}
		if words >= proseWords && !symbols {
			prose++
		}
	}
	return approx.Half(prose, monospace)
}

// hasFlushSpeech reports whether the page's Japanese quotations mostly open paragraphs, with no indent.
func hasFlushSpeech(p *region.Page) bool {
	opening := 0
	for i := 1; i < len(p.Rows); i++ {
		if before := &p.Rows[i-1]; p.OpensFlushQuote(&p.Rows[i]) && before.End < p.ColumnOf(before).Right-heldBack*before.Size {
			opening++
		}
	}
	if opening == 0 {
		return false
	}
	// The lines' texts follow one another, so this counts the quotations that open rows too.
	quotations := bytes.Count(p.Source.Text, []byte("。「")) + bytes.Count(p.Source.Text, []byte("、「"))
	return approx.Half(opening, quotations)
}
