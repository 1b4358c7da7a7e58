// Package excerpt writes a page, or a form on it, as a PDF of its own: with all that it needs and no more,
// and not encrypted.
package excerpt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
)

// Form returns a file whose page has the given box and shows a form. The diagnostics say what could not be copied.
func (p *Source) Form(form pdfobj.Value, box pdfobj.Rect) ([]byte, []pdfobj.Diagnostic) {
	c := newCopier(p)
	return c.onePage([]byte("/Form Do"), func() string {
		return fmt.Sprintf("/MediaBox %s /Resources << /XObject << /Form %d 0 R >> >> ", rectSyntax(box), c.add(form, p.page.Resources))
	})
}

// Page returns a file that shows a page with its annotations, after the operators of a prologue.
func Page(pdf *pdfobj.Document, ref pdfobj.PageRef, prologue string) ([]byte, []pdfobj.Diagnostic) {
	page, _ := ref.Load() // reading its text has reported any damage
	decoded := decoder.Process(tokenizer.NewWorker(pdf, tokenizer.Options{}).Process(ref))
	defer decoder.Release(decoded)
	view, content := decoded.View, slices.Concat([]byte(prologue), decoded.Content)
	c := newCopier(NewSource(pdf, &page))
	c.keepImages, c.scope = true, page.Resources
	used := names{}
	used.collect(content)
	return c.onePage(content, func() string {
		return fmt.Sprintf("/MediaBox %s /Rotate %d /UserUnit %f %s/Annots [%s] ",
			rectSyntax(view.Box), view.Rotate, view.UserUnit, c.resources(pdfobj.Value{}, used), c.annotations())
	})
}

// annotations copies those that may show or cover text, without their ties to the rest of the document.
func (c *copier) annotations() string {
	var list strings.Builder
	for annotation := range c.page.Dict.Get("Annots").Items() {
		if !slices.Contains([]string{"", "Link", "Popup", "Text", "FileAttachment"}, annotation.Get("Subtype").Name()) {
			fmt.Fprintf(&list, "<< %s>> ", c.entries(annotation, nil, "P", "Parent", "Kids", "Popup", "IRT", "A", "AA", "V", "Lock"))
		}
	}
	return list.String()
}

// onePage writes the whole file. entries copies what the page's dictionary needs.
func (c *copier) onePage(content []byte, entries func() string) ([]byte, []pdfobj.Diagnostic) {
	catalog, tree, page, stream := c.file.reserve(), c.file.reserve(), c.file.reserve(), c.file.reserve()
	own := entries() + c.entry("Group", c.group)
	c.finish()
	layers := c.layerProperties()
	c.finish()
	c.file.put(catalog, fmt.Sprintf("<< /Type /Catalog /Pages %d 0 R %s>>", tree, layers))
	c.file.put(tree, fmt.Sprintf("<< /Type /Pages /Kids [%d 0 R] /Count 1 >>", page))
	c.file.put(page, fmt.Sprintf("<< /Type /Page /Parent %d 0 R /Contents %d 0 R %s>>", tree, stream, own))
	c.file.putStream(stream, "", content)
	c.report(c.pdf.Err())
	for i := range c.diagnostics {
		c.diagnostics[i].Page = c.page.Number
	}
	return c.file.end(catalog), c.diagnostics
}

func rectSyntax(r pdfobj.Rect) string {
	return fmt.Sprintf("[%.4f %.4f %.4f %.4f]", r.X0, r.Y0, r.X1, r.Y1)
}
