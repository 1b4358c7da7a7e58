package tokenizer

import (
	"fmt"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// Annotation flags (ISO 32000-2 §12.5.3).
const (
	hiddenFlag = 1 << 1
	noViewFlag = 1 << 5
)

// blendedOpacity stands for a blend mode: what lies below can be read, and so can the annotation.
const blendedOpacity = 0.7

// textMarkup lists the annotations of §12.5.6.10.
var textMarkup = []string{"Highlight", "Underline", "Squiggly", "StrikeOut"}

// icons lists the annotations that show as an icon. A reader can move one, so it hides no text.
var icons = []string{"Text", "FileAttachment", "Sound"}

// An annotationList is what an /Annots array holds. Pages may share it, so it is immutable once read.
type annotationList struct {
	annotations       []tokenize.Annotation
	links             []tokenize.Link
	comments          []tokenize.Comment
	commentsOverLimit bool
	areas             int  // how many have been read
	overLimit         bool // some links or struck areas are left out
}

func (w *Worker) addAnnotations(p *tokenize.Page, annots pdfobj.Value) {
	var list annotationList
	if annots.Object() == 0 {
		list = w.readAnnotations(annots)
	} else {
		list = w.lists.Get(annots.ID(), func() (annotationList, int) {
			read := w.readAnnotations(annots)
			return read, read.size()
		})
	}
	p.Annotations, p.Links, p.Comments = list.annotations, list.links, list.comments
	if list.commentsOverLimit {
		p.Report(CommentsLeftOut())
	}
	if list.overLimit {
		p.Report(LinksLeftOut())
	}
}

func (l *annotationList) size() int {
	size := recycle.Bytes(l.annotations) + recycle.Bytes(l.links) + recycle.Bytes(l.comments)
	for i := range l.comments {
		size += len(l.comments[i].Author) + len(l.comments[i].Contents) + recycle.Bytes(l.comments[i].Areas)
	}
	for i := range l.annotations {
		size += len(l.annotations[i].Value) + len(l.annotations[i].Name) + recycle.Bytes(l.annotations[i].Strikes)
	}
	for i := range l.links {
		size += len(l.links[i].URI)
	}
	return size
}

func (w *Worker) readAnnotations(annots pdfobj.Value) (list annotationList) {
	for dict := range annots.Items() {
		switch subtype := dict.Get("Subtype"); {
		case subtype.Is("Link"):
			if w.options.Links {
				w.addLink(&list, dict)
			}
		case subtype.Is("Widget"):
			list.add(dict, w.readWidget(dict))
		case !subtype.Is("Popup"): // a window of the viewer's, and no part of the page
			list.add(dict, list.readMarkup(dict, subtype))
		}
	}
	if w.options.Comments {
		list.comments, list.commentsOverLimit = readComments(annots)
	}
	return list
}

func (l *annotationList) readMarkup(dict, subtype pdfobj.Value) tokenize.Annotation {
	a := tokenize.Annotation{Appearance: appearanceOf(dict), MarksText: slices.ContainsFunc(textMarkup, subtype.Is)}
	switch {
	case subtype.Is("FreeText"):
		a.Value = dict.Get("Contents").Text()
	case subtype.Is("StrikeOut"):
		a.Strikes = l.areasOf(dict)
	case subtype.Is("Square") && a.Appearance.IsNull():
		a.Content = filledSquare(dict)
	}
	return a
}

// add completes an annotation with what all kinds have, and adds it unless it shows nothing.
func (l *annotationList) add(dict pdfobj.Value, a tokenize.Annotation) {
	if a.Appearance.Kind() != pdfobj.Stream && a.Value == "" && a.Content == nil && a.Strikes == nil && !a.Check {
		return
	}
	a.Opacity = 1
	blended := a.MarksText || slices.ContainsFunc(icons, dict.Get("Subtype").Is)
	for key, value := range dict.RawEntries() {
		switch string(key) {
		case "Rect":
			a.Rect = value.Resolve().Rect()
		case "OC":
			a.Layer = value.Resolve()
		case "F":
			a.Hidden = value.Resolve().Int()&(hiddenFlag|noViewFlag) != 0
		case "CA", "ca":
			if alpha := value.Resolve(); isNumber(alpha) {
				a.Opacity = min(a.Opacity, float32(max(alpha.Float(), 0)))
			}
		case "BM":
			mode := value.Resolve()
			blended = blended || !mode.IsNull() && !mode.Is("Normal") && !mode.Is("Compatible")
		}
	}
	if blended {
		a.Opacity = min(a.Opacity, blendedOpacity)
	}
	l.annotations = append(l.annotations, a)
}

func isNumber(v pdfobj.Value) bool { return v.Kind() == pdfobj.Integer || v.Kind() == pdfobj.Real }

// appearanceOf returns the normal appearance of an annotation's current state (§12.5.5).
func appearanceOf(dict pdfobj.Value) pdfobj.Value {
	normal := dict.Get("AP").Get("N")
	if normal.Kind() == pdfobj.Dict {
		return normal.Get(dict.Get("AS").Name())
	}
	return normal
}

// filledSquare returns the operators with which a viewer paints a square's interior, if it has one (§12.5.6.8).
func filledSquare(dict pdfobj.Value) []byte {
	setColor := [...]string{1: "g", 3: "rg", 4: "k"} // by the number of components
	color := dict.Get("IC")
	n := color.Len()
	if n >= len(setColor) || setColor[n] == "" {
		return nil
	}
	var content []byte
	for component := range color.Items() {
		content = fmt.Appendf(content, "%f ", component.Float())
	}
	r, inset := dict.Get("Rect").Rect(), dict.Get("RD")
	left, top, right, bottom := inset.Index(0).Float(), inset.Index(1).Float(), inset.Index(2).Float(), inset.Index(3).Float()
	return fmt.Appendf(content, "%s %f %f %f %f re f", setColor[n], r.X0+left, r.Y0+bottom, r.X1-r.X0-left-right, r.Y1-r.Y0-top-bottom)
}

// maxAreas bounds the rectangles and quadrilaterals read for a page, whose annotations may all share one long list.
const maxAreas = 64 << 10

// areasOf returns the bounds of each of an annotation's /QuadPoints. If it has none within its
// rectangle, that is its area (§12.5.6.5).
func (l *annotationList) areasOf(dict pdfobj.Value) []pdfobj.Rect {
	const corners = 4
	if l.areas >= maxAreas {
		l.overLimit = true
		return nil
	}
	rect := dict.Get("Rect").Rect()
	var areas []pdfobj.Rect
	var x, y [corners]float64
	n := 0
	for item := range dict.Get("QuadPoints").Items() {
		if n%2 == 0 {
			x[n/2] = item.Float()
		} else {
			y[n/2] = item.Float()
		}
		if n = (n + 1) % (2 * corners); n > 0 {
			continue
		}
		l.areas++
		quad := pdfobj.Rect{X0: slices.Min(x[:]), Y0: slices.Min(y[:]), X1: slices.Max(x[:]), Y1: slices.Max(y[:])}
		if quad.X0 < rect.X1 && rect.X0 < quad.X1 && quad.Y0 < rect.Y1 && rect.Y0 < quad.Y1 {
			areas = append(areas, quad)
		}
	}
	if areas == nil {
		l.areas++
		return []pdfobj.Rect{rect}
	}
	return areas
}
