package pdfobj

import (
	"fmt"
	"strings"
)

// noteContentElsewhere warns of documents whose pages are only a cover.
func (d *Document) noteContentElsewhere() {
	warn := func(message string) { d.note(Diagnostic{Severity: Warning, Cause: Elsewhere, Message: message}) }
	form := d.catalog.Get("AcroForm")
	if !form.GetRaw("XFA").IsNull() && (d.catalog.Get("NeedsRendering").Bool() || form.Get("Fields").Len() == 0) {
		warn("the content is in a dynamic XFA form, which is not read; the pages may be only a placeholder")
	}
	if d.catalog.Get("Collection").kind != Dict {
		return
	}
	const maxListed = 20
	names := d.Attachments()
	var listed []string
	for _, name := range names[:min(len(names), maxListed)] {
		listed = append(listed, fmt.Sprintf("%.100q", name))
	}
	if len(names) > maxListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(names)-maxListed))
	}
	if len(listed) > 0 {
		warn("the file is a portfolio, whose attached files are not read (pdflow attachments saves them): " + strings.Join(listed, ", "))
	}
}
