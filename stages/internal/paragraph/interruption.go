package paragraph

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A single row that starts this close to the right margin is a label that stands alone.
	narrowestMeasure = 3
	// In mid-sentence, a row may be this far out of line with the next one without being a first line.
	looseIndent = 0.675
	// Titles and pull quotes are more than this multiple of the body's size.
	displayType = 1.45
)

// afterInterruption stands in for the space between paragraphs, which does not show at the end of a column or
// around a float. It asks for a sign that the text goes on.
func afterInterruption(p *pair) Verdict {
	if !p.across() {
		return noView
	}
	a := p.a
	measure := a.column().Right - a.Start
	switch {
	case p.rows == 1 && measure < narrowestMeasure*p.em:
		return split("after interruption: the text before is a lone word")
	case a.Size > displayType*a.page.Stats.BodySize:
		return split("after interruption: display type does not go on elsewhere")
	case !a.Stops() && p.lower():
		return join("after interruption: a sentence goes on in small letters")
	case p.opensLikeFirstLine():
		return split("after interruption: it is indented, or hangs, like a first line")
	case a.Stops():
		if !p.goesOnAfterStop() {
			return split("after interruption: a sentence has ended, and nothing shows that its paragraph goes on")
		}
	case measure < region.ProseWidth*p.em || p.followsLabel():
		return split("after interruption: the text before is a label, not prose")
	case !p.runsOn && !p.bothProse():
		return split("after interruption: the text on one side is a few words, not prose")
	case p.bothWrap():
		return join("after interruption: prose breaks off on a full row, and prose goes on")
	}
	if !p.inLine() && !p.startsAsSecondRow() {
		return split("after interruption: it is out of line with the text before")
	}
	return noView
}

// bothProse reports whether a has as many words as a row of prose, and b too unless it ends the sentence.
func (p *pair) bothProse() bool {
	const leastWords = 4
	isProse := func(r place) bool {
		words := 0
		for _, it := range r.page.ItemsOf(r.Row) {
			words += it.Line.Words.Len()
		}
		return words >= leastWords || r.HasCJK() || r.column().Strict && isFlush(r.Row)
	}
	return isProse(p.a) && (p.b.Ending != script.AtWord || p.next.Rows.Len() > 1 || isProse(p.b))
}

// bothWrap reports whether the text on both sides of an interruption has several rows.
func (p *pair) bothWrap() bool { return p.rows > 1 && p.next.Rows.Len() > 1 }

// startsAsSecondRow reports whether b starts where the second row of a paragraph or list item would.
func (p *pair) startsAsSecondRow() bool {
	return isIndent(-p.shift()) || p.hangsFromMarker()
}

// opensLikeFirstLine reports whether b is out of line with the row after it.
func (p *pair) opensLikeFirstLine() bool {
	slack := float32(looseIndent)
	if p.a.Stops() {
		slack = region.IndentSlack
	}
	return p.next.Rows.Len() > 1 && !approx.Near(p.b.Start, p.b.page.Rows[p.b.index+1].Start, slack*p.em)
}

// goesOnAfterStop reports whether a new paragraph would have shown: by a short last row, an indent or a capital.
func (p *pair) goesOnAfterStop() bool {
	a, b := p.a, p.b
	wouldShow := a.Justified || wouldShowIndent(a.page, a.Row) || p.lower()
	return a.Style == b.Style && wouldShow
}

// followsLabel reports whether a is a lone row that is set as a heading or a field of a form is, or that fills only
// a narrow block of its own.
func (p *pair) followsLabel() bool {
	setApart := p.a.Bold() || p.a.Tabbed || p.a.column().Width() < p.b.column().Width()/2
	return p.rows == 1 && !p.a.Justified && setApart
}
