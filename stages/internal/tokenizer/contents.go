package tokenizer

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

func addContents(p *tokenize.Page, page pdfobj.Value) {
	entry := page.GetRaw("Contents")
	switch contents := entry.Resolve(); {
	case entry.IsNull():
		if hasStrayContent(page) {
			lose(p, page.Object(), "the page's dictionary is damaged, and does not lead to its content")
		}
	case contents.Kind() == pdfobj.Array:
		for part := range contents.Items() {
			if !isNumber(part) { // a stray number holds no text
				addStream(p, part)
			}
		}
	default:
		addStream(p, contents)
	}
}

func addStream(p *tokenize.Page, v pdfobj.Value) {
	switch {
	case v.Kind() == pdfobj.Stream:
		p.Contents = append(p.Contents, v)
	case v.Err() != nil && v.Object() != 0: // "0 0 R" is a way to write null
		lose(p, v.Object(), "the page's content cannot be read: "+pdfobj.AsDiagnostic(v.Err()).Message)
	case !v.IsNull():
		lose(p, v.Object(), "the page's content is not a stream")
	}
}

// hasStrayContent tells a page whose /Contents key is damaged from a blank one. What is left is junk
// among the entries, or an untyped stream under a key that takes none.
func hasStrayContent(page pdfobj.Value) bool {
	for key, value := range page.Entries() {
		if string(key) != "Thumb" && string(key) != "Metadata" && value.Kind() == pdfobj.Stream &&
			value.GetRaw("Type").IsNull() && value.GetRaw("Subtype").IsNull() {
			return true
		}
	}
	return page.HasJunk()
}

func lose(p *tokenize.Page, object int, message string) {
	p.Report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Damaged, Object: object, Message: message})
}
