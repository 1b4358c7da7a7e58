package row

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A row of text that breaks anywhere may still hold back this much, to keep punctuation off the next.
	heldBack = 2
	// A marker or term is set off if the gap after it is this many times the next word space.
	setOff = 1.45
)

// readEnds finds what the first and last words of a row say about the rows around it.
func readEnds(p *region.Page, r *region.Row) {
	first, last := p.First(r), p.Last(r)
	head, tail := p.TextOf(first), p.TextOf(last)
	if mark := p.ClosingSpan(last); mark.Style&block.Raised != 0 {
		tail = bytes.TrimSuffix(p.Source.Text[last.Line.Text.From:mark.Start], []byte(" "))
	}
	r.Initial, r.Ending = script.InitialOf(head), script.EndingOf(tail)

	word := p.WordsOf(first)[0]
	r.FirstWord = word.End - word.Start
	if r.Initial == script.Caseless && script.BreaksAnywhere(script.First(head)) {
		r.FirstWord = min(r.FirstWord, float32(script.Unbreakable(head))*r.Size) + first.Line.Lead
	} else if first.HasCJK() && !script.IsHangul(script.First(head)) {
		r.FirstWord = min(r.FirstWord, widthToBreak(p.Source.TextOf(word.Text))*r.Size)
	}
	r.Marker, r.Entry = markerOf(p, r), isEntry(p, r)
}

// widthToBreak returns the ems that a word takes up to the end of its first CJK character, where a line may break.
func widthToBreak(word []byte) float32 {
	const widestLetter = 0.7
	at := bytes.IndexFunc(word, script.Unspaced)
	if at < 0 {
		at = len(word)
	}
	return widestLetter*float32(utf8.RuneCount(word[:at])) + 1
}

// isEntry reports whether a row ends with a page number after leaders or a tab.
func isEntry(p *region.Page, r *region.Row) bool {
	items := p.ItemsOf(r)
	last := &items[len(items)-1]
	tail := p.TextOf(last)
	if fullWidth := last.HasCJK() && unicode.IsDigit(script.Last(tail)); !fullWidth && !script.MayEndPageNumber(tail[len(tail)-1]) {
		return false
	}
	if script.HasLeaders(tail) {
		return true
	}
	number := len(items) > 1 && len(tail) <= script.PageNumberDigits
	return number && (r.Tabbed || bytes.HasSuffix(p.TextOf(&items[len(items)-2]), []byte(". .")))
}

// markerOf finds the bullet or number that opens a row. One that is set off from its text is sure.
func markerOf(p *region.Page, r *region.Row) region.Marker {
	items := p.ItemsOf(r)
	words := p.WordsOf(&items[0])
	text := p.Source.TextOf(words[0].Text)
	m := region.Marker{Kind: script.MarkerOf(text), Length: int32(len(text))}
	if string(text) == "—" && !opensSpeech(p, items) {
		m.Kind = script.PossibleMarker
	}
	if m.Kind == script.NoMarker {
		if kind, length := script.UnspacedMarker(text); kind != script.NoMarker {
			return region.Marker{Kind: kind, Length: int32(length), Body: r.Start + guessWidth(text[:length])*r.Size}
		}
		if rest, dashed := bytes.CutPrefix(text, []byte("–")); dashed && p.IsSlide() && script.IsLetter(script.First(rest)) {
			return region.Marker{Kind: script.SureMarker, Length: int32(len("–")), Body: r.Start + r.Size/2}
		}
		// Word processors use a typewriter "o" as a bullet.
		if string(p.TextOf(&items[0])) != "o" || r.Monospace() {
			return region.Marker{}
		}
		m.Kind = script.SureMarker
	}
	body, apart, ok := bodyOf(p, items)
	if !ok || len(words) > 1 && script.IsAreaCode(text, p.Source.TextOf(words[1].Text)) {
		return region.Marker{}
	}
	// A wider space after a full stop may only end a sentence.
	if m.Body = body; apart && (len(words) == 1 || text[len(text)-1] != '.') {
		m.Kind = script.SureMarker
	}
	return m
}

// opensSpeech reports whether a row's first word, a long dash, may open a line of dialogue or name an author: no
// small letter follows it.
func opensSpeech(p *region.Page, items []region.Item) bool {
	rest := bytes.TrimLeft(p.TextOf(&items[0]), "— ")
	if len(rest) == 0 && len(items) > 1 {
		rest = p.TextOf(&items[1])
	}
	return !unicode.IsLower(script.First(rest))
}

// bodyOf returns where the second word of a row starts, if it has one, and whether the first is set off from it.
func bodyOf(p *region.Page, items []region.Item) (start float32, apart, ok bool) {
	switch words := p.WordsOf(&items[0]); {
	case len(words) > 1:
		start, _ = p.Mirrored(words[1].Start, words[1].End)
		return start, isSetOff(firstSpace(words), words[1:]), true
	case len(items) > 1:
		return items[1].Start, isSetOff(items[1].Start-items[0].End, p.WordsOf(&items[1])), true
	}
	return 0, false, false
}

// guessWidth returns the ems that a marker takes, if all but ASCII is full-width.
func guessWidth(marker []byte) (ems float32) {
	for _, c := range string(marker) {
		if ems++; c < utf8.RuneSelf {
			ems -= 0.5
		}
	}
	return ems
}

// isSetOff reports whether a gap is clearly wider than the first space between the words after it.
func isSetOff(gap float32, words []lines.Word) bool {
	return len(words) > 1 && gap > setOff*firstSpace(words)
}

// firstSpace returns the gap between the first two words, whichever way they run.
func firstSpace(words []lines.Word) float32 {
	return max(words[1].Start-words[0].End, words[0].Start-words[1].End)
}
