package interpreter

import (
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// drawAnnotation draws an annotation's appearance or, if that shows no text, its value. The state
// must be the page's initial one.
func (w *Worker) drawAnnotation(a *tokenize.Annotation) {
	if w.stopped {
		return
	}
	w.span = span{mark: noMark, flags: glyph.Annotated}
	area, onPage := w.state.ctm.box(a.Rect).within(w.state.clip)
	if short, _ := area.sides(); !onPage || short == 0 || a.Hidden || w.shared.isOff(a.Layer) {
		w.span.flags, w.concealed = w.span.flags|glyph.Hidden, true
	}
	if !onPage {
		area = w.state.clip
	}
	if named := a.Check || a.Name != ""; named && w.span.flags&glyph.Hidden == 0 && len(w.page.Widgets) < maxBoxes {
		w.page.Widgets = append(w.page.Widgets, interpret.Widget{Box: block.Box(area), Name: a.Name, Check: a.Check})
	}
	glyphs := len(w.page.Glyphs)
	w.state.groupAlpha = a.Opacity
	w.strikeOut(a.Strikes)
	if a.Appearance.Kind() == pdfobj.Stream {
		w.drawAppearance(a)
	} else if w.spend(formWork + len(a.Content)) {
		w.execute(a.Content)
	}
	if len(w.page.Glyphs) == glyphs && a.Value != "" && w.spend(len(a.Value)) {
		w.setValue(a.Value, area)
	}
}

func (w *Worker) strikeOut(areas []pdfobj.Rect) {
	if w.span.flags&glyph.Hidden != 0 || w.state.groupAlpha == 0 || !w.spend(len(areas)*formWork) {
		return
	}
	for _, area := range areas {
		w.addBox(&w.page.Strikes, w.state.ctm.box(area))
	}
}

func (w *Worker) drawAppearance(a *tokenize.Annotation) {
	if !a.Resources.IsNull() {
		w.fieldScope = new(w.shared.scopeOf(a.Resources))
		w.scope = w.fieldScope
	}
	graphics := w.page.Graphics
	w.page.Drawings = nil
	f := w.shared.form(a.Appearance)
	w.state.ctm = f.fitTo(a.Rect).then(&w.state.ctm)
	w.drawForm(f)
	w.scope, w.fieldScope = &w.pageScope, nil
	w.page.Drawings = graphics.Drawings // a ring round a heading does not make it a figure
	if a.MarksText {                    // its bars and lines would pass for those of a table
		w.page.Graphics = graphics
	}
}

// fitTo returns the transformation that makes an appearance fill its rectangle (ISO 32000-2 §12.5.5).
func (f *form) fitTo(r pdfobj.Rect) matrix {
	b, m := f.matrix.box(f.bbox), identity
	if b.X1 > b.X0 && b.Y1 > b.Y0 {
		m.a, m.d = (r.X1-r.X0)/float64(b.X1-b.X0), (r.Y1-r.Y0)/float64(b.Y1-b.Y0)
	}
	m.e, m.f = r.X0-m.a*float64(b.X0), r.Y0-m.d*float64(b.Y0)
	return m
}

// How a value without an appearance is set. The first two are in points, the others in font sizes.
const (
	valueSize    = 10
	minValueSize = 4
	valueLeading = 1.2
	valueAdvance = 0.5
)

// setValue sets text within an area, each of its lines squeezed to fit.
func (w *Worker) setValue(value string, area box) {
	lines := strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return
	}
	step := (area.Y1 - area.Y0) / float32(len(lines))
	style := w.plainStyle(max(minValueSize, min(valueSize, step/valueLeading)))
	if len(lines) > 1 {
		step = valueLeading * style.Size
	}
	for i, line := range lines {
		line = glyph.Clean(line)
		style.Baseline = min(area.Y0+(float32(i)+0.5)*step+(glyph.Ascent-0.5)*style.Size, maxCoordinate)
		// The line is one glyph: its text is in logical order already, and has its spaces.
		if width := valueAdvance * style.Size * float32(utf8.RuneCountInString(line)); width > 0 {
			addText(w.page, style, line, area.X0, min(area.X0+width, area.X1))
		}
	}
}
