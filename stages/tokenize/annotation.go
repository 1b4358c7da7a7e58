package tokenize

import (
	"cmp"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
)

// An Annotation is a form field, a note or a stamp that shows text on the page.
type Annotation struct {
	Rect       pdfobj.Rect  // in default user space
	Appearance pdfobj.Value // the form that draws it in its current state, or null
	Value      string       // what it says, should the appearance say nothing
	Layer      pdfobj.Value // the optional content that it belongs to, or null
	Hidden     bool         // by its own flags
}

// A Link is an area of default user space that leads to a URI.
type Link struct {
	Rect pdfobj.Rect
	URI  string
}

// Annotation flags (ISO 32000-2 §12.5.3) and field flags (§12.7.5).
const (
	hiddenFlag     = 1 << 1
	noViewFlag     = 1 << 5
	passwordFlag   = 1 << 13
	pushButtonFlag = 1 << 16
)

// checkMark is the value of a check box or radio button that is on.
const checkMark = "✓"

func (w *Worker) addAnnotations(p *Page, annots pdfobj.Value) {
	for dict := range annots.Items() {
		switch subtype := dict.Get("Subtype"); {
		case subtype.Is("Link"):
			if w.options.Links {
				p.addLink(dict)
			}
		case subtype.Is("Widget"):
			p.addAnnotation(dict, w.fieldValue(dict))
		case subtype.Is("FreeText"):
			p.addAnnotation(dict, dict.Get("Contents").Text())
		case subtype.Is("Stamp"), subtype.Is("Watermark"), subtype.Is("Line"):
			p.addAnnotation(dict, "")
		}
	}
}

func (p *Page) addLink(dict pdfobj.Value) {
	if uri := dict.Get("A").Get("URI").Text(); uri != "" {
		p.Links = append(p.Links, Link{Rect: dict.Get("Rect").Rect(), URI: uri})
	}
}

func (p *Page) addAnnotation(dict pdfobj.Value, value string) {
	appearance := dict.Get("AP").Get("N")
	if appearance.Kind() == pdfobj.Dict {
		appearance = appearance.Get(dict.Get("AS").Name())
	}
	if appearance.Kind() != pdfobj.Stream && value == "" {
		return
	}
	p.Annotations = append(p.Annotations, Annotation{
		Rect: dict.Get("Rect").Rect(), Appearance: appearance, Value: value, Layer: dict.Get("OC"),
		Hidden: dict.Get("F").Int()&(hiddenFlag|noViewFlag) != 0,
	})
}

// fieldValue returns the text that a viewer would show in a widget that has no appearance.
func (w *Worker) fieldValue(widget pdfobj.Value) string {
	kind, flags := w.inherited(widget, "FT"), w.inherited(widget, "Ff").Int()
	switch {
	case kind.Is("Btn") && flags&pushButtonFlag != 0:
		return widget.Get("MK").Get("CA").Text()
	case kind.Is("Btn"):
		if state := widget.Get("AS"); state.Kind() == pdfobj.Name && !state.Is("Off") {
			return checkMark
		}
	case kind.Is("Tx") && flags&passwordFlag == 0:
		return textOf(w.inherited(widget, "V"))
	case kind.Is("Ch"):
		return chosen(w.inherited(widget, "V"), w.inherited(widget, "Opt"))
	}
	return ""
}

// inherited looks key up in a field and then in its ancestors.
func (w *Worker) inherited(field pdfobj.Value, key string) pdfobj.Value {
	for range w.doc.Limits().Nesting {
		if v := field.Get(key); !v.IsNull() || field.IsNull() {
			return v
		}
		field = field.Get("Parent")
	}
	return pdfobj.Value{}
}

// textOf reads a text string or a text stream.
func textOf(v pdfobj.Value) string {
	if v.Kind() == pdfobj.Stream {
		data, _ := v.AppendDecoded(nil) // what decodes is all that a viewer could show
		return pdfobj.DecodeText(data)
	}
	return v.Text()
}

// chosen returns the labels of a choice field's selected options, one a line.
func chosen(value, options pdfobj.Value) string {
	labels := map[string]string{}
	for option := range options.Items() {
		if option.Kind() == pdfobj.Array {
			labels[option.Index(0).Text()] = option.Index(1).Text()
		}
	}
	label := func(v pdfobj.Value) string { return cmp.Or(labels[v.Text()], v.Text()) }
	if value.Kind() != pdfobj.Array {
		return label(value)
	}
	var lines []string
	for item := range value.Items() {
		lines = append(lines, label(item))
	}
	return strings.Join(lines, "\n")
}
