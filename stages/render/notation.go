package render

import "strings"

// The notations for notes and readings.
const (
	noteOpen, noteClose           = "<footnote>", "</footnote>"
	rubyBase, rubyOpen, rubyClose = "｜", "《", "》"
)

// notations returns the places that stand for the notations in use.
func (o *Options) notations() (where place) {
	if o.Footnotes {
		where |= amongNotes
	}
	if o.Ruby {
		where |= amongReadings
	}
	return where
}

// aozoraEscapes are how Aozora Bunko writes its notation's characters where the text has them. The last
// keeps the text from spelling one of the others.
var aozoraEscapes = [...]struct{ character, before, escape string }{
	{rubyOpen, "", "※［＃始め二重山括弧、1-1-52］"},
	{rubyClose, "", "※［＃終わり二重山括弧、1-1-53］"},
	{rubyBase, "", "※［＃縦線、1-1-35］"},
	{"［", "＃", "※［＃始め角括弧、1-1-46］"},
}

// notationEscape returns what to write for the first size bytes of a document's text, if they would read
// as a notation in use. Otherwise size is 0.
func notationEscape(text string, where place) (escape string, size int) {
	if special[text[0]]&where&amongNotations == 0 {
		return "", 0
	}
	if startsNoteTag(text) {
		return "&lt;", len("<")
	}
	for i := range aozoraEscapes {
		e := &aozoraEscapes[i]
		if rest, found := strings.CutPrefix(text, e.character); found && strings.HasPrefix(rest, e.before) {
			return e.escape, len(e.character)
		}
	}
	return "", 0
}

// startsNoteTag reports whether a lenient reader of HTML would take the start of text for a note's tag.
func startsNoteTag(text string) bool {
	const name = "footnote"
	rest, found := strings.CutPrefix(text, "<")
	rest = strings.TrimLeft(rest, "/ ")
	return found && len(rest) >= len(name) && strings.EqualFold(rest[:len(name)], name) &&
		(len(rest) == len(name) || !isAlphanumeric(rest[len(name)]))
}
