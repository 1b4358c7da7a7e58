package tokenize

import (
	"slices"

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

// Annotation flags (ISO 32000-2 §12.5.3).
const (
	hiddenFlag = 1 << 1
	noViewFlag = 1 << 5
)

// captioned lists the other annotations whose appearance may have text. The rest are icons and markup.
var captioned = []string{"Stamp", "Watermark", "Line", "Screen", "RichMedia", "Movie", "Sound", "3D"}

func (w *Worker) addAnnotations(p *Page, annots pdfobj.Value) {
	for dict := range annots.Items() {
		switch subtype := dict.Get("Subtype"); {
		case subtype.Is("Link"):
			if w.options.Links {
				p.addLink(dict)
			}
		case subtype.Is("Widget"):
			w.addWidget(p, dict)
		case subtype.Is("FreeText"):
			p.addAnnotation(dict, appearanceOf(dict), dict.Get("Contents").Text())
		case slices.ContainsFunc(captioned, subtype.Is):
			p.addAnnotation(dict, appearanceOf(dict), "")
		}
	}
}

func (p *Page) addLink(dict pdfobj.Value) {
	if uri := dict.Get("A").Get("URI").Text(); uri != "" {
		p.Links = append(p.Links, Link{Rect: dict.Get("Rect").Rect(), URI: uri})
	}
}

// appearanceOf returns the normal appearance of an annotation's current state (§12.5.5).
func appearanceOf(dict pdfobj.Value) pdfobj.Value {
	normal := dict.Get("AP").Get("N")
	if normal.Kind() == pdfobj.Dict {
		return normal.Get(dict.Get("AS").Name())
	}
	return normal
}

func (p *Page) addAnnotation(dict, appearance pdfobj.Value, value string) {
	if appearance.Kind() != pdfobj.Stream && value == "" {
		return
	}
	p.Annotations = append(p.Annotations, Annotation{
		Rect: dict.Get("Rect").Rect(), Appearance: appearance, Value: value, Layer: dict.Get("OC"),
		Hidden: dict.Get("F").Int()&(hiddenFlag|noViewFlag) != 0,
	})
}
