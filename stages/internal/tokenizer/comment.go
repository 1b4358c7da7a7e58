package tokenizer

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// What is read of a page's comments, which may all share one long string.
const (
	maxComments     = 4 << 10
	maxCommentBytes = 1 << 20
)

// CommentsLeftOut returns the diagnostic for a page whose comments are past a limit.
func CommentsLeftOut() pdfobj.Diagnostic {
	return pdfobj.Diagnostic{
		Severity: pdfobj.Lost, Cause: pdfobj.OverLimit,
		Message: "comments are too long or too many, so some of them or of the text that they mark is left out",
	}
}

// A markup is an annotation of ISO 32000-2 §12.5.6.2.
type markup struct {
	tokenize.Comment
	object, answers int
	grouped         bool    // it is a part of the annotation that it names, and no reply
	speaks          bool    // it says something even without contents
	whole           *markup // the one that has absorbed it
	replies         []*markup
}

// A commentReader reads the comments of one page.
type commentReader struct {
	areas     annotationList
	bytes     int
	overLimit bool
}

// readComments returns the visible comments among some annotations, each followed by its replies.
func readComments(annots pdfobj.Value) (comments []tokenize.Comment, overLimit bool) {
	var r commentReader
	var all []*markup
	byObject := map[int]*markup{}
	for dict := range annots.Items() {
		m := r.read(dict)
		if m == nil || m.object != 0 && byObject[m.object] != nil {
			continue
		}
		if r.overLimit = len(all) == maxComments || r.bytes > maxCommentBytes; r.overLimit {
			break
		}
		all, byObject[m.object] = append(all, m), m
	}
	for _, m := range threads(all, byObject) {
		comments = m.appendThread(comments, 0)
	}
	return comments, r.overLimit || r.areas.overLimit
}

// read returns nil for an annotation that is hidden, or no reviewer's.
func (r *commentReader) read(dict pdfobj.Value) *markup {
	subtype := dict.Get("Subtype").Name()
	kind := commentType(subtype)
	if kind == "" || dict.Get("F").Int()&(hiddenFlag|noViewFlag) != 0 {
		return nil
	}
	m := &markup{object: dict.Object(), answers: dict.GetRaw("IRT").Object(), grouped: dict.Get("RT").Is("Group")}
	m.Rect, m.Layer = dict.Get("Rect").Rect(), dict.Get("OC")
	m.Remark = block.Remark{Type: kind, Author: r.text(dict.Get("T").Text()), Date: cmp.Or(dict.Get("M").Date(), dict.Get("CreationDate").Date())}
	// The contents of a text box, and of a line with a caption, are written where they are drawn.
	if subtype != "FreeText" && !dict.Get("Cap").Bool() {
		m.Contents = r.contentsOf(dict)
	}
	switch subtype {
	case "Highlight", "Underline", "Squiggly", "StrikeOut", "Redact":
		m.Areas, m.speaks = r.areas.areasOf(dict), true
	case "Square", "Circle", "Polygon":
		m.Areas = []pdfobj.Rect{m.Rect}
	case "Caret":
		m.speaks = true
	case "FreeText":
		m.speaks = m.Author != ""
	}
	return m
}

func commentType(subtype string) string {
	switch subtype {
	case "Text":
		return "note"
	case "Highlight", "Underline", "Squiggly", "Stamp":
		return strings.ToLower(subtype)
	case "StrikeOut":
		return "strike-out"
	case "Caret":
		return "insertion"
	case "Redact":
		return "redaction"
	case "Square", "Circle", "Polygon", "PolyLine", "Line", "Ink":
		return "shape"
	case "FileAttachment", "Sound":
		return "attachment"
	case "FreeText":
		return "text-box"
	}
	return ""
}

// text returns a string as one clean line.
func (r *commentReader) text(s string) string {
	r.bytes += len(s)
	return strings.Join(strings.Fields(glyph.Clean(s)), " ")
}

// contentsOf falls back on the rich text, which is all that some editors write.
func (r *commentReader) contentsOf(dict pdfobj.Value) string {
	if plain := r.text(dict.Get("Contents").Text()); plain != "" {
		return plain
	}
	rich := dict.Get("RC")
	data := rich.Bytes()
	if rich.Kind() == pdfobj.Stream {
		data, _ = rich.AppendDecoded(nil) // what comes before any damage is still worth having
	}
	if r.bytes += len(data); len(data) == 0 || r.bytes > maxCommentBytes {
		return ""
	}
	if !bytes.HasPrefix(data, []byte("<")) || rich.Kind() != pdfobj.Stream {
		data = []byte(pdfobj.DecodeText(data))
	}
	return r.text(plainText(data))
}

// plainText returns the text of some XHTML, as far as that can be parsed.
func plainText(xhtml []byte) string {
	var text []byte
	d := xml.NewDecoder(bytes.NewReader(xhtml))
	d.Strict, d.AutoClose, d.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	for token, err := d.Token(); err == nil; token, err = d.Token() {
		switch t := token.(type) {
		case xml.CharData:
			text = append(text, t...)
		case xml.EndElement:
			if slices.Contains([]string{"p", "br", "div", "li"}, t.Name.Local) {
				text = append(text, ' ')
			}
		}
	}
	return string(text)
}

// threads gives comments their replies and the other parts of their groups, and returns those that answer none.
func threads(all []*markup, byObject map[int]*markup) (first []*markup) {
	delete(byObject, 0)
	for _, m := range all {
		if m.answersItself(byObject) {
			m.answers = 0
		}
	}
	for _, m := range all {
		switch parent := byObject[m.answers]; {
		case parent == nil:
			first = append(first, m)
		case m.grouped && !parent.grouped:
			parent.absorb(m)
		}
	}
	for _, m := range all {
		if parent := byObject[m.answers]; parent != nil && m.whole == nil {
			parent = cmp.Or(parent.whole, parent)
			m.Type, m.Areas, parent.replies = "reply", nil, append(parent.replies, m)
		}
	}
	return first
}

// answersItself reports whether a chain of replies leads back to m, or is too long to be a real one.
func (m *markup) answersItself(byObject map[int]*markup) bool {
	const longestThread = 64
	at := m
	for range longestThread {
		if at = byObject[at.answers]; at == nil || at == m {
			return at == m
		}
	}
	return true
}

// absorb takes in another part of m's group. Editors propose a replacement as a caret and a strike-out.
func (m *markup) absorb(part *markup) {
	if pair := [...]string{m.Type, part.Type}; slices.Contains(pair[:], "insertion") && slices.Contains(pair[:], "strike-out") {
		m.Type = "replacement"
	}
	part.whole, m.Areas, m.speaks = m, append(m.Areas, part.Areas...), m.speaks || part.speaks
	m.Author, m.Contents = cmp.Or(m.Author, part.Author), cmp.Or(m.Contents, part.Contents)
}

// appendThread appends m and its replies, unless it says nothing and has none.
func (m *markup) appendThread(comments []tokenize.Comment, depth int) []tokenize.Comment {
	if m.Depth = depth; m.speaks || m.Contents != "" || len(m.replies) > 0 {
		comments = append(comments, m.Comment)
	}
	for _, reply := range m.replies {
		comments = reply.appendThread(comments, depth+1)
	}
	return comments
}
