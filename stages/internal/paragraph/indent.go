package paragraph

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A Japanese paragraph starts one character in, or has a bracket in that place.
	leastJapaneseIndent, deepestJapaneseIndent = 0.75, 1.65
	// Some typesetters keep the blank half of a full-width bracket at the start of a wrapped line.
	blankHalf = 0.65
	// A row of this width that runs on is a first line, however far in it starts.
	wideFirstRow = 14
)

// indent finds a row that does not start where the next line of the paragraph would.
func indent(p *pair) Verdict {
	switch {
	case p.rows == 1:
		return indentOfSecondRow(p)
	case p.inLine() || p.differsByBracket() || p.runsRoundPicture():
		return noView
	}
	return split("indent: it is out of line with the rows before")
}

func indentOfSecondRow(p *pair) Verdict {
	shift, mayBeWhole := p.shift(), p.a.Stops() && !p.a.Marked()
	switch {
	case p.hangsFromMarker():
		return join("indent: it hangs under the text of a list item")
	case mayBeWhole && p.bothIndentedAsJapanese():
		return split("indent: both rows are indented by one character")
	case shift > region.IndentSlack:
		return hangingIndent(p)
	case shift < -region.IndentSlack:
		return firstLineIndent(p)
	case mayBeWhole && p.b.looksIndented():
		return split("indent: both rows are indented like first lines")
	}
	return noView
}

func (p *pair) hangsFromMarker() bool {
	return p.a.Marked() && approx.Near(p.start, p.a.Marker.Body, region.IndentSlack*p.em)
}

// hangingIndent decides for a second row that starts after the first.
func hangingIndent(p *pair) Verdict {
	switch {
	case p.hangsFromWord():
	case p.a.Stops():
		if p.b.looksIndented() {
			return split("indent: it is indented like a first line, after a paragraph of one row")
		}
	case p.shift() > region.DeepestIndent && !p.runsOn:
		return split("indent: it starts too far in to hang from the row before")
	}
	return join("indent: it hangs from the first row")
}

// firstLineIndent decides for a second row that starts before the first.
func firstLineIndent(p *pair) Verdict {
	a := p.a
	switch {
	case (p.flows() || p.cutOff() && a.Justified) && a.Width() >= wideFirstRow*p.em, a.Ending == script.Unfinished && p.sharesMiddle():
	case p.shift() < -region.DeepestIndent:
		return split("indent: the row before starts too far in to be a first line")
	case a.SurelyMarked() && (a.Stops() || a.page.IsSlide() && !p.lower()):
		return split("indent: it steps out of a list")
	}
	return join("indent: the row before is an indented first line")
}

func (p *pair) bothIndentedAsJapanese() bool {
	indented := func(r place) bool {
		ems := r.indent() / r.Size
		return r.HasCJK() && leastJapaneseIndent <= ems && ems <= deepestJapaneseIndent
	}
	return indented(p.a) && indented(p.b)
}

// differsByBracket reports whether the rows are out of line only by the blank half of a full-width bracket.
func (p *pair) differsByBracket() bool {
	shift, indented := p.shift(), p.a
	if shift > 0 {
		if p.a.Stops() { // a paragraph opens with a bracket in the same place
			return false
		}
		indented = p.b
	}
	return approx.Abs(shift) <= blankHalf && indented.HasCJK() && script.IsOpening(indented.page.FirstRune(indented.Row))
}

// runsRoundPicture reports whether the left margin moves in mid-sentence, as it does beside a picture.
func (p *pair) runsRoundPicture() bool {
	a, b, shift := p.a, p.b, p.shift()
	if approx.Abs(shift) > region.DeepestIndent {
		return p.flows() || p.cutOff() && approx.Near(a.End, b.End, region.FlushSlack*p.em)
	}
	// Without small letters to go by, only a margin that widens from the paragraph's first row is believed.
	widens := b.Initial == script.Caseless && p.head.Start >= p.start+region.IndentSlack*p.em
	return p.flows() && (p.lower() || widens)
}

// looksIndented reports whether a row starts later than the nearest row around it that carries on a sentence.
func (r place) looksIndented() bool {
	rows := r.page.Rows
	for _, offset := range [...]int{1, -1, 2, -2, 3, -3, 4, -4} {
		j := r.index + offset
		if j < 0 || j >= len(rows) || !r.page.Wraps(j) {
			continue
		}
		wrapped, before := &rows[j], &rows[j-1]
		if wrapped.Column != r.Column || !region.Mixable(wrapped.Size, r.Size) {
			continue
		}
		// A Latin row at that indent may be part of a quotation, unless a first line starts there too.
		afterLikeRow := approx.Near(before.Start, r.Start, region.AlignSlack*r.Size)
		return isIndent((r.Start-wrapped.Start)/r.Size) && (afterLikeRow || r.HasCJK())
	}
	return false
}
