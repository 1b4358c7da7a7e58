package interpreter

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// A span is a marked-content sequence (ISO 32000-2 §14.6), with what it inherits.
type span struct {
	mark   int32 // index of the page's Marks, or noMark
	flags  glyph.RunFlags
	figure *pdfobj.Element // the Figure that it lies in, or nil
}

const noMark = -1

// maxSpans bounds the depth of marked content. Spans that are deeper inherit all they have.
const maxSpans = 1 << 16

// properties are what matters of a span's property list.
type properties struct {
	mcid       int            // -1 if none
	artifact   glyph.RunFlags // the kind of artifact, should the span be one
	off        bool           // the list is optional content that is off
	actualText pdfobj.Value
}

func readProperties(dict pdfobj.Value) properties {
	p := properties{mcid: -1}
	for key, value := range dict.RawEntries() {
		switch string(key) {
		case "MCID":
			p.mcid = value.Resolve().Int()
		case "ActualText":
			p.actualText = value.Resolve()
		case "Type", "Subtype":
			switch kind := value.Resolve(); {
			case kind.Is("Watermark"):
				p.artifact = glyph.Watermark
			case kind.Is("Pagination"), kind.Is("Header"), kind.Is("Footer"), kind.Is("PageNum"):
				if p.artifact == 0 {
					p.artifact = glyph.Pagination
				}
			}
		}
	}
	return p
}

// propertiesOf reads BDC's second operand: a dictionary, or the name of one.
func (w *Worker) propertiesOf(operand []byte) properties {
	if !bytes.HasPrefix(operand, []byte("/")) {
		return readProperties(pdfobj.ParseValue(operand))
	}
	p, known := w.names.properties.find(w.scope, operand)
	if !known {
		dict := w.resource(propertyLists, operand).Resolve()
		*p = readProperties(dict)
		p.off = w.shared.isOff(dict)
	}
	return *p
}

// beginSpan is BMC and BDC.
func (w *Worker) beginSpan(tag, operand []byte) {
	if len(w.spans) == maxSpans {
		w.unopened++
		return
	}
	w.spans, w.pen.ready = append(w.spans, w.span), false
	p := w.propertiesOf(operand)
	if mark, ok := w.marks.find(w.object, p.mcid); ok {
		w.span.mark, w.span.figure = mark, w.page.Marks[mark].Element.Figure()
		w.span.flags &^= glyph.Artifact | glyph.Pagination | glyph.Watermark
		w.replaceByElement(w.page.Marks[mark].Element)
	}
	switch string(tag) {
	case "/Artifact":
		w.span.flags |= glyph.Artifact | p.artifact
	case "/OC":
		if p.off {
			w.span.flags |= glyph.Hidden
		}
	}
	if p.actualText.Kind() == pdfobj.String && w.actual.depth == 0 {
		text := p.actualText.Text()
		w.spend(len(text)) // a named list can be used again and again
		w.beginReplacement(text)
	}
}

// endSpan is EMC.
func (w *Worker) endSpan() {
	switch n := len(w.spans); {
	case w.unopened > 0:
		w.unopened--
	case n > w.spansBase:
		if w.actual.depth == n {
			w.endReplacement()
		}
		w.span, w.spans, w.pen.ready = w.spans[n-1], w.spans[:n-1], false
	}
}

// A markIndex finds a page's marks by their content stream and MCID.
type markIndex struct {
	byID     map[markID]int32
	replaced map[*pdfobj.Element]bool // elements whose ActualText has been given
}

type markID struct{ stream, mcid int32 }

func (m *markIndex) reset(marks []pdfobj.Mark) {
	if m.byID == nil {
		m.byID, m.replaced = map[markID]int32{}, map[*pdfobj.Element]bool{}
	}
	clear(m.byID)
	clear(m.replaced)
	for i, mark := range marks {
		m.byID[markID{int32(mark.Stream), int32(mark.MCID)}] = int32(i)
	}
}

func (m *markIndex) find(stream, mcid int) (mark int32, ok bool) {
	if mcid >= 0 {
		mark, ok = m.byID[markID{int32(stream), int32(mcid)}]
	}
	return mark, ok
}
