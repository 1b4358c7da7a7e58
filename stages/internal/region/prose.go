package region

import (
	"bytes"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Lines of a row that are closer than this, such as a drop cap and its word, have no space between them.
	touching = 0.1
	// Ideographs are spread up to this far without a space being meant.
	ideographSpread = 0.9
	// Typesetters put up to this much between those and Latin text.
	scriptSpread = 0.3
)

// Prose adds lines to a page's pieces as running text, and lists their words.
type Prose struct {
	page *Page
	from int // its first piece
	row  int // that of its last row
	last Item
	// opensWhole is set if the last line surely starts with a whole word.
	opensWhole bool
}

// StartProse starts a stretch of prose, such as a paragraph or a cell. It must be ended.
func (p *Page) StartProse() Prose { return Prose{page: p, from: len(p.Pieces), row: len(p.Pieces)} }

// Add adds a line, which either wraps from the last or stands beside it.
func (t *Prose) Add(it *Item, wrapped bool) {
	p := t.page
	piece, opensWhole := Piece{Text: it.Line.Text, Spans: it.Line.Spans, SoftHyphen: it.Line.SoftHyphen}, true
	if len(p.Pieces) > t.from {
		t.listWords(!wrapped)
		if wrapped {
			t.closeSpreadWord(false)
			t.row = len(p.Pieces)
			piece.Wrapped, piece.Break = true, BreakBetween(p, p.Pieces[t.from:], p, &piece)
			opensWhole = piece.Break == lexicon.Space
		} else if p.isSpace(&t.last, it) {
			piece.Spaces = 1
		}
	}
	p.Pieces = append(p.Pieces, piece)
	t.last, t.opensWhole = *it, opensWhole
}

// End ends the prose. Unless it is complete, its last word may go on in another region.
func (t *Prose) End(complete bool) {
	if len(t.page.Pieces) > t.from {
		t.listWords(complete)
		t.closeSpreadWord(t.row == t.from)
	}
}

// isSpace reports whether the gap between two lines of a row stands for a space.
func (p *Page) isSpace(a, b *Item) bool {
	widest := float32(touching)
	switch before, after := script.Unspaced(script.Last(p.TextOf(a))), script.Unspaced(script.First(p.TextOf(b))); {
	case before && after:
		widest = ideographSpread + (a.Line.Trail+b.Line.Lead)/b.Size
	case before || after:
		widest = scriptSpread
	case a.Line.Size > a.Size && isWordBefore(p.TextOf(a), p.TextOf(b)): // a drop cap, which its row has shrunk
		return true
	}
	gap := max(b.Start-a.End, a.Start-b.End)
	return gap > widest*b.Size || gap < -touching*b.Size
}

// isWordBefore reports whether a drop cap is an English word of its own, and not the first letter of the text beside it.
func isWordBefore(initial, text []byte) bool {
	letter := initial[len(initial)-1:]
	word := text[:len(text)-len(bytes.TrimLeftFunc(text, unicode.IsLetter))]
	return (letter[0] == 'A' || letter[0] == 'I') && lexicon.IsEnglish(word) && !lexicon.IsEnglish(letter, word)
}

// listWords adds the last line's words to the page's, but for the first and last if they may be halves.
func (t *Prose) listWords(closesWhole bool) {
	p := t.page
	words, text := p.WordsOf(&t.last), p.TextOf(&t.last)
	if !closesWhole && (text[len(text)-1] == '-' || t.last.HasCJK()) {
		words = words[:len(words)-1]
	}
	if !t.opensWhole && len(words) > 0 {
		words = words[1:]
	}
	keys, compounds := p.Words, lexicon.HasCompounds(text)
	for _, word := range words {
		keys = lexicon.AppendKeys(keys, p.Source.TextOf(word.Text), compounds)
	}
	p.Words = keys
}
