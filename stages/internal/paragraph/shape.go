package paragraph

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Large type is broken by sense, as headings are, for up to so many rows.
	headingRows = 3
	// A heading's row that is not full wraps only if it is this wide.
	wrappedHeadingWidth = 3.5
	// A row of more lines than a term and its description is one of a table or form.
	termAndDescription = 2
	// A ragged row that reaches this share of its measure may be full, since the margin is not known exactly.
	almostFull = 0.92
)

// wrappedHeading decides for large type, which is broken by sense and aligned in many ways.
func wrappedHeading(p *pair) Verdict {
	a, b := p.a, p.b
	mayBeHeading := a.Size > region.LargeType*a.page.Stats.BodySize && p.rows < headingRows
	if prose := a.Justified && a.isWide(); prose || !mayBeHeading || a.Stops() || p.across() {
		return noView
	}
	switch numbered := !p.runsOn && b.page.StartsWithDigit(b.Row); {
	case !region.SameSize(a.Size, b.Size) && a.Monospace() == b.Monospace():
		return split("wrapped heading: the sizes differ")
	case !p.full && a.Width() < wrappedHeadingWidth*a.Size:
		return split("wrapped heading: the row before is too short to have wrapped")
	case b.Marked() && !p.wrapsAtInitial() || b.Tabbed || numbered:
		return split("wrapped heading: it opens with a number or marker of its own")
	case b.Start >= a.End || a.Start >= b.End:
		return split("wrapped heading: it is not under the row before")
	}
	return join("wrapped heading: large type goes on")
}

// wrapsAtInitial reports whether what looks like b's marker may be a person's initial that did not fit on a.
func (p *pair) wrapsAtInitial() bool {
	b := p.b
	return p.crowded && script.IsInitial(b.page.TextOf(b.first())[:b.Marker.Length])
}

// centring decides for rows that share a middle but not a start.
func centring(p *pair) Verdict {
	if p.across() || !p.isCentred() {
		return noView
	}
	a, b := p.a, p.b
	title := a.Bold() && region.SameSize(a.Size, b.Size)
	switch {
	case p.flows():
		return join("centring: a full row runs on")
	case a.Stops():
	case p.reach >= region.LongRow && (p.runsOn || title):
		return join("centring: a long row runs on, or is part of a bold title")
	case p.runsOn && script.IsCaption(a.page.TextOf(a.page.First(p.head))):
		return join("centring: a caption runs on")
	}
	return split("centring: centred rows stand alone unless they run on")
}

func (p *pair) isCentred() bool {
	a, b, c := p.a, p.b, p.a.column()
	slack := region.FlushSlack * p.em
	fillsColumn := p.full && b.indent() <= slack || c.Justified && a.End >= c.Right-slack
	return !fillsColumn && !p.inLine() && p.sharesMiddle()
}

func (p *pair) sharesMiddle() bool {
	return approx.Near(p.a.Start+p.a.End, p.b.Start+p.b.End, region.IndentSlack*p.em)
}

// shortRow finds room for the next word on the row before.
func shortRow(p *pair) Verdict {
	if p.full || p.brokenEarly() {
		return noView
	}
	return split("short row: its first word would have fitted on the row before")
}

// brokenEarly reports whether a row that is not full still runs on, as ragged text does.
func (p *pair) brokenEarly() bool {
	a := p.a
	switch {
	case a.Stops():
		return !a.Justified && p.reach >= almostFull && p.inLine() && p.wouldShowSpace()
	case a.Ending == script.Unfinished && !a.Tabbed && a.hasWords() && p.inLine():
		return true
	case p.b.Initial == script.Caseless:
		return p.reach >= nearlyFull || p.reach >= region.LongRow && p.opensWithParticle()
	case !p.runsOn:
		return false
	case p.fillsOwnMeasure(), p.isCutByPage():
		return true
	}
	unindented := p.shift() < region.IndentSlack
	prose := (unindented || p.across()) && !a.Tabbed && a.hasWords()
	return p.reach >= region.LongRow || p.reach >= shortReach && prose
}

// fillsOwnMeasure reports whether a sentence goes on in small letters from a row that is full by the paragraph's own
// width. That is less than the column's beside a float, or in a box.
func (p *pair) fillsOwnMeasure() bool {
	a, b := p.a, p.b
	if !p.lower() || p.across() || a.Tabbed || b.Tabbed || b.Marked() || a.Monospace() {
		return false
	}
	if p.rows == 1 {
		return a.isWide() && a.hasWords() && b.End <= a.End+region.ProseReach*p.em
	}
	before := &a.page.Rows[a.index-1]
	return p.inLine() && a.hasWords() && before.End-a.End <= b.FirstWord+region.JustifiedRoom*p.em
}

// isCutByPage reports whether a sentence of prose goes on in small letters on the next page. Text that was paginated
// for another measure may break off anywhere in a row.
func (p *pair) isCutByPage() bool {
	return p.a.page != p.b.page && p.lower() && p.bothWrap() && p.a.hasWords() && p.b.isWide() && !p.a.Tabbed
}

// opensWithParticle reports whether b ends a Japanese sentence, and opens with a particle as no sentence does.
func (p *pair) opensWithParticle() bool {
	b := p.b
	return strings.ContainsRune("をにがはでと", b.page.FirstRune(b.Row)) && b.Stops() && !p.a.Tabbed
}

// wouldShowSpace reports whether a new paragraph would have space above it, as the one of several rows before it has.
func (p *pair) wouldShowSpace() bool {
	page, first := p.a.page, p.b.index-p.rows
	if p.across() || p.rows == 1 || !p.head.Follows {
		return false
	}
	return page.Stats.Spaced(p.head.Baseline-page.Rows[first-1].Baseline, p.em) && p.b.hasWords()
}

// tabs finds a wide gap that makes either row look like one of a table or form.
func tabs(p *pair) Verdict {
	a, b := p.a, p.b
	if explained := p.flows() || b.Entry || p.cutOff() && p.amidJustifiedRows(); b.Tabbed && !explained {
		return split("tabs: it has a gap that is no word space")
	}
	cells := b.Tabbed || a.Items.Len() > termAndDescription || !p.runsOn
	if described := p.hangsFromWord() || a.hasWords() || p.flows() && p.rows > 1 && p.inLine(); a.Tabbed && cells && !described {
		return split("tabs: the row before has a gap that is no word space")
	}
	return noView
}

// amidJustifiedRows reports whether b fills the same measure as the prose before it.
func (p *pair) amidJustifiedRows() bool {
	prose := p.rows > 1 && p.a.Justified && !p.a.Tabbed
	return prose && p.inLine() && isFlush(p.b.Row) && p.b.hasWords()
}

// hangsFromWord reports whether b starts under one of a's words that follows a wide gap.
func (p *pair) hangsFromWord() bool {
	return slices.ContainsFunc(p.a.page.ItemsOf(p.a.Row)[1:], func(it region.Item) bool {
		return approx.Near(it.Start, p.start, region.AlignSlack*p.em)
	})
}
