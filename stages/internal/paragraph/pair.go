package paragraph

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Shares of the width between the margins that a row may reach: see also [region.LongRow].
	shortReach, nearlyFull = 0.4, 0.85
	// A row reads as prose if it ends in a line of so many words.
	proseWords = 3
	// Few rows but those of prose are this wide.
	wideRow = 30
)

// A place is a row on its page.
type place struct {
	*region.Row
	page  *region.Page
	index int
}

func at(p *region.Page, i int) place { return place{&p.Rows[i], p, i} }

func (r place) column() *region.Column { return r.page.ColumnOf(r.Row) }
func (r place) indent() float32        { return r.page.IndentOf(r.Row) }
func (r place) first() *region.Item    { return r.page.First(r.Row) }
func (r place) last() *region.Item     { return r.page.Last(r.Row) }

// hasWords reports whether the row has several words of ordinary type.
func (r place) hasWords() bool { return !r.Monospace() && r.last().Line.Words.Len() >= proseWords }

// isWide reports whether the row is wider than titles and labels are.
func (r place) isWide() bool { return r.Width() >= wideRow*r.Size }

// A pair is the two rows at a break: a before it, and b after it.
type pair struct {
	a, b place
	// head is the first row of the paragraph, in a's column, and rows counts all its rows up to a.
	head *region.Row
	rows int
	// last and next are the regions of a and b if a column, float or page lies between them, and otherwise nil.
	last, next *region.Region

	em float32
	// start is where b starts, or would if it stood in a's column.
	start float32
	// crowded is set if b's first word would not have fitted on a. So is full, unless a falls short where it
	// should be flush.
	full, crowded bool
	// runsOn is set if the words themselves carry on.
	runsOn bool
	// reach is the share of the width between the margins at which a ends.
	reach float32
}

func (p *pair) measure() {
	a, b := p.a, p.b
	p.em, p.reach, p.runsOn = a.Size, a.page.Reach(a.Row), a.RunsInto(b.Row)
	p.full, p.crowded = fill(a, b)
	if p.start = b.Start; p.across() {
		// Either margin of a column may be misjudged, where few rows reach it.
		from, to := b.column(), a.column()
		byLeft, byRight := b.Start-from.Left+to.Left, b.Start-from.Right+to.Right
		if p.start = byLeft; approx.Near(byRight, a.Start, region.IndentSlack*p.em) {
			p.start = byRight
		} else if a.page != b.page && a.Marked() && approx.Near(b.Start, a.Marker.Body, region.AlignSlack*p.em) {
			p.start = b.Start
		}
	} else if p.crowded && !p.full {
		p.full = p.lacksIndent()
	}
}

// IsFull reports whether the first word of the row after row i would not have fitted on it.
func IsFull(p *region.Page, i int) bool {
	full, _ := fill(at(p, i), at(p, i+1))
	return full
}

// fill returns the fields of a [pair] that have the same names.
func fill(a, b place) (full, crowded bool) {
	room := float32(region.WordSpace + region.JustifiedRoom)
	if exact := a.Stops() && a.Justified; !exact && b.HasCJK() && b.FirstWord <= b.Size {
		room++ // in mid-sentence or in ragged text, a character more or less shows nothing
	}
	crowded = a.Margin-a.End <= b.FirstWord+room*a.Size
	if a.Justified && mustFill(a) {
		return isFlush(a.Row), crowded
	}
	return crowded, crowded
}

func isFlush(r *region.Row) bool { return r.Margin-r.End <= region.JustifiedRoom*r.Size }

// mustFill reports whether a row of justified text ends its paragraph if it falls short. One in
// mid-sentence may only be hard to stretch, and ideographs line up by themselves in ragged text too.
func mustFill(r place) bool {
	if r.HasCJK() && script.Unspaced(r.page.LastRune(r.Row)) {
		return r.Ending != script.AtWord && r.column().Strict
	}
	return r.Stops()
}

// lacksIndent reports whether b would be indented, as the paragraph's first row is, if it opened another.
// Japanese often leaves speech flush.
func (p *pair) lacksIndent() bool {
	b := p.b
	headIndented := isIndent((p.head.Start-p.start)/b.Size) && !p.head.Marked()
	plain := !b.Marked() && !script.IsOpening(b.page.FirstRune(b.Row))
	return headIndented && plain
}

// isIndent reports whether a first line may be indented by so many ems.
func isIndent(ems float32) bool { return ems > region.IndentSlack && ems <= region.DeepestIndent }

// across reports whether more than a line break lies between the rows.
func (p *pair) across() bool { return p.next != nil }

// shift returns how many ems b starts after a.
func (p *pair) shift() float32 { return (p.start - p.a.Start) / p.em }

// inLine reports whether the rows start at the same place.
func (p *pair) inLine() bool { return approx.Near(p.a.Start, p.start, region.IndentSlack*p.em) }

// flows reports whether both the shape and the words say that b carries on from a.
func (p *pair) flows() bool { return p.full && p.runsOn }

// cutOff reports whether a is full and ends in mid-sentence.
func (p *pair) cutOff() bool { return p.full && !p.a.Stops() }

// lower reports whether b starts with a small letter.
func (p *pair) lower() bool { return p.b.Initial == script.Lowercase }

// step returns the distance between the rows' baselines.
func (p *pair) step() float32 { return p.b.Baseline - p.a.Baseline }
