package field

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A label over a number has at most so many words, and the number so many.
	wordsInCaption, wordsInNumber = 8, 4
	// The lines around one are among so many items before and after it.
	neighbourhood = 16
	// A number that is a field by itself has at least so many characters, which those of pages and chapters have not.
	shortestLoneNumber = 5
	// Words this near after a number are its unit.
	unitGap = 1.5
	// A number is no further than this under its label.
	captionLeading = 3
	// The number of a form's box has up to so many characters.
	boxNumber = len("12a")
)

// claimCaptioned claims each number that has its label over it, as in the boxes of a form or at the head of a statement.
// It does so before there are rows, which would run along the labels and then along the numbers.
func (d *detector) claimCaptioned(p *region.Page, items []region.Item) {
	d.pairs = d.pairs[:0]
	for i := range items {
		if it := &items[i]; it.Line.Words.Len() <= wordsInNumber && !it.Monospace() && hasDigitAtEnd(p.TextOf(it)) {
			if label := captionOf(p, items, i); label >= 0 && isFigure(p, it) {
				d.pairs = append(d.pairs, pair{&items[label], it, readsAcross(p, items, label, i)})
			}
		}
	}
	for i, here := range d.pairs {
		isBeside := func(j int) bool {
			return j >= 0 && j < len(d.pairs) && isLevel(here.label, d.pairs[j].label) && (!here.across || !d.pairs[j].across)
		}
		if isBeside(i-1) || isBeside(i+1) || here.standsAlone(p) {
			claim := p.AddClaim(region.Claim{
				Kind: block.Paragraph, Why: "field: a number has its label over it", Treatment: region.Opaque, Closed: true, Compose: d.composePair,
			})
			here.label.Claim, here.value.Claim = claim, claim
		}
	}
}

// hasDigitAtEnd is a prefilter: it reports whether text starts or ends with a digit, but perhaps for a bracket or a sign.
func hasDigitAtEnd(text []byte) bool {
	return script.IsASCIIDigit(rune(text[0])) || script.IsASCIIDigit(rune(text[len(text)-1])) || script.IsASCIIDigit(rune(text[max(0, len(text)-2)]))
}

type pair struct {
	label, value *region.Item
	across       bool // either may belong to the text beside it instead
}

// standsAlone reports whether a pair is a field with no other beside it: the number is long, and in other type.
func (pr pair) standsAlone(p *region.Page) bool {
	a, b := pr.label, pr.value
	setOff := a.Line.Font != b.Line.Font || a.Line.Colour != b.Line.Colour || !region.SameSize(a.Size, b.Size)
	isLabel := script.CountSmallWords(p.TextOf(a)) <= smallWordsInLabel && a.Size < region.LargeType*max(b.Size, p.Stats.BodySize)
	return setOff && isLabel && !pr.across && len(p.TextOf(b)) >= shortestLoneNumber && !script.EndsSentence(p.TextOf(b))
}

// isFigure reports whether an item is free, and is an amount, a date or a reference with no label of its own.
func isFigure(p *region.Page, it *region.Item) bool {
	text := p.TextOf(it)
	if it.Claim != 0 || it.Edge != region.NoEdge || unicode.IsLower(script.Last(text)) || script.Last(text) == '.' || !script.HasDigit(text) {
		return false
	}
	_, _, labelled := script.CutLabel(text)
	return script.IsNumeric(text) && !labelled && script.CountSmallWords(text) == 0 && !bytes.ContainsAny(text, "=[{;")
}

// captionOf returns the index of the label over the number at i, or -1. The label ends no paragraph, and the number opens no column.
func captionOf(p *region.Page, items []region.Item, i int) int {
	value, at := &items[i], nextInLane(p, items, i, -1, captionLeading)
	if at < 0 || !mayCaption(p, &items[at]) || nextInLane(p, items, at, 1, captionLeading) != i {
		return -1
	}
	label := &items[at]
	if before := &items[i-1]; isLevel(before, value) && script.IsLabel(p.TextOf(before)) {
		return -1
	}
	if j := nextInLane(p, items, at, -1, stackLeading); j >= 0 && isAlike(&items[j], label) && !isFigure(p, &items[j]) {
		return -1
	}
	if j := nextInLane(p, items, i, 1, addressLeading); j >= 0 && isAlike(&items[j], value) && (isFigure(p, &items[j]) || !isAlike(label, value)) {
		return -1
	}
	if next := i + 1; next < len(items) && isLevel(&items[next], value) && items[next].Start-value.End < unitGap*value.Size && script.HasWord(p.TextOf(&items[next])) {
		return -1
	}
	return at
}

// readsAcross reports whether words stand before a number, or a number after its label.
func readsAcross(p *region.Page, items []region.Item, label, value int) bool {
	before, after := &items[value-1], &items[label+1]
	hasOwnLabel := label > 0 && nextInLane(p, items, value-1, -1, captionLeading) == label-1 && !isAlike(before, &items[label-1])
	named := isLevel(before, &items[value]) && !isFigure(p, before) && !hasOwnLabel
	return named || isLevel(after, &items[label]) && isFigure(p, after) && len(p.TextOf(after)) > boxNumber
}

// nextInLane returns the index of the only line that stands next above or below item i and within reach, or -1.
// The step is -1 for above, and 1 for below.
func nextInLane(p *region.Page, items []region.Item, i, step int, reach float32) int {
	it, found := &items[i], -1
	for j := i + step; j >= max(0, i-neighbourhood) && j < min(len(items), i+neighbourhood); j += step {
		other := &items[j]
		if approx.Abs(other.Baseline-it.Baseline) > reach*max(it.Size, other.Size) || found >= 0 && !isLevel(other, &items[found]) {
			break
		}
		if other.Start < it.End && other.End > it.Start && !isLevel(other, it) && script.HasContent(p.TextOf(other)) {
			if found >= 0 {
				return -1
			}
			found = j
		}
	}
	return found
}

// mayCaption reports whether a line is a few words, perhaps after the number of a form's box.
func mayCaption(p *region.Page, it *region.Item) bool {
	text := p.TextOf(it)
	if it.Claim != 0 || it.Monospace() || it.Line.Words.Len() > wordsInCaption || it.Width() > valueWidth*it.Size || script.IsASCIIDigit(script.Last(text)) {
		return false
	}
	if number, rest, _ := bytes.Cut(text, []byte(" ")); len(number) <= boxNumber && script.HasContent(number) && script.InitialOf(rest) == script.OtherInitial {
		text = rest
	}
	_, value, _ := script.CutLabel(text)
	named := script.IsLetter(script.First(text)) && script.HasWord(text) && !script.HasDigit(text) && script.InitialOf(text) != script.Lowercase && len(value) == 0
	return named && script.EndingOf(text) == script.AtWord && !bytes.ContainsAny(text, "@=")
}

func isLevel(a, b *region.Item) bool {
	return approx.Near(a.Baseline, b.Baseline, region.RowSlack*a.Size)
}

func isAlike(a, b *region.Item) bool {
	return a.Line.Font == b.Line.Font && region.SameSize(a.Size, b.Size)
}

// addPair adds the text and the field of a number under its label.
func (d *detector) addPair(p *region.Page, r *region.Region) {
	for i, it := range p.LinesOf(p.ClaimOf(p.FirstRow(r))) {
		first, prose := len(p.Pieces), p.StartProse()
		prose.Add(&it, false)
		prose.End(true)
		p.Pieces[first].Newlines = uint8(i)
	}
	d.listLabelled(r, true)
}
