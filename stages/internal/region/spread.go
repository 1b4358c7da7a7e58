package region

import (
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A spread word has at most this many letters. Among other rows it has at least fewestSpreadInProse.
	mostSpreadLetters   = 12
	fewestSpreadInProse = 3
	// Korean has many words of one letter, so its spread words are alone, and no longer than this.
	mostSpreadHangul = 4
)

// closeSpreadWord takes the spaces out of the last row if it has only single CJK letters: a title or a label that is
// spread to fill its place (均等割付). alone says whether the prose has no other row.
func (t *Prose) closeSpreadWord(alone bool) {
	if !t.last.HasCJK() || t.last.Line.Text.Len() > utf8.UTFMax*t.last.Line.Words.Len()*2 {
		return
	}
	p := t.page
	var buffer [mostSpreadLetters]Piece
	letters, ok := p.appendSingleLetters(buffer[:0], p.Pieces[t.row:])
	if !ok || len(letters) <= 1 || !alone && len(letters) < fewestSpreadInProse {
		return
	}
	if script.IsHangul(script.First(p.TextOf(&t.last))) && (!alone || len(letters) > mostSpreadHangul) {
		return
	}
	first := p.Pieces[t.row]
	first.Text = letters[0].Text
	p.Pieces = append(append(p.Pieces[:t.row], first), letters[1:]...)
}

// appendSingleLetters appends a piece for each letter of some pieces. It reports whether they are CJK letters with spaces
// between them, and fit the capacity of letters.
func (p *Page) appendSingleLetters(letters, pieces []Piece) ([]Piece, bool) {
	for i := range pieces {
		piece, solidAt := &pieces[i], -1
		for at, r := range string(p.Source.TextOf(piece.Text)) {
			if unicode.IsSpace(r) {
				continue
			}
			if wide := script.IsWide(r) && unicode.IsLetter(r); !wide || at == solidAt || len(letters) == cap(letters) {
				return nil, false
			}
			solidAt = at + utf8.RuneLen(r)
			text := Range{From: piece.Text.From + int32(at), To: piece.Text.From + int32(solidAt)}
			letters = append(letters, Piece{Text: text, Spans: piece.Spans})
		}
	}
	return letters, true
}
