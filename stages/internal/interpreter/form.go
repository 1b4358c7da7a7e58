package interpreter

import (
	"slices"
	"unsafe"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// A form is a decoded form XObject (ISO 32000-2 §8.10), or a pattern's cell. It is shared and immutable.
type form struct {
	object  int
	content []byte
	err     error // why content is incomplete
	suspect bool  // content fails its checksum
	matrix  matrix
	bbox    pdfobj.Rect // zero if it has none
	scope   *scope      // nil if it has no resources
	isGroup bool
	off     bool // in a layer that is off
}

// A frame is the state that belongs to one content stream.
type frame struct {
	object int // of the form; 0 for the page's content
	scope  *scope
	base   matrix // the transformation that the stream starts with, which places its patterns
	textPosition
	savedBase, spansBase int  // what the calling streams have on the two stacks
	forgotten            bool // some saved states were dropped
	unopened             int  // spans that were too deep to open
}

// An xObject is what Do draws: a form, an image or, if neither, nothing.
type xObject struct {
	form   *form
	image  pdfobj.Value
	traits imageTraits
}

func (s *Shared) form(stream pdfobj.Value) *form {
	return s.forms.Get(stream.ID(), func() (*form, int) {
		f := &form{
			object: stream.Object(), matrix: matrixOf(stream.Get("Matrix")), bbox: stream.Get("BBox").Rect(),
			isGroup: !stream.GetRaw("Group").IsNull(), off: s.isOff(stream.Get("OC")),
		}
		if resources := stream.Get("Resources"); !resources.IsNull() {
			f.scope = new(s.scopeOf(resources))
		}
		f.content, f.suspect, f.err = stream.AppendChecked(nil)
		if cap(f.content) > 2*len(f.content) {
			f.content = slices.Clone(f.content)
		}
		return f, cap(f.content) + int(unsafe.Sizeof(*f)+unsafe.Sizeof(*f.scope))
	})
}

func (w *Worker) drawXObject(name []byte) {
	x, known := w.names.xObjects.find(w.scope, name)
	if !known {
		*x = w.readXObject(w.resource(xObjects, name).Resolve())
	}
	if x.form != nil {
		w.drawForm(x.form)
	} else if !x.image.IsNull() {
		w.drawImage(Image{Dict: x.image}, x.traits)
	}
}

func (w *Worker) readXObject(v pdfobj.Value) xObject {
	switch subtype := v.Get("Subtype"); {
	case v.IsNull():
		w.report(pdfobj.Diagnostic{
			Severity: pdfobj.Lost, Cause: pdfobj.Damaged, Object: v.Object(),
			Message: "a form or image that the page draws is missing",
		})
	case subtype.Is("Image"), subtype.IsNull() && !v.GetRaw("Width").IsNull():
		if !w.shared.isOff(v.Get("OC")) {
			var dict imageDict
			dict.read(v)
			return xObject{image: v, traits: dict.traits(dict.space.long.Resolve())}
		}
	case !subtype.Is("PS"):
		return xObject{form: w.shared.form(v)}
	}
	return xObject{}
}

// formWork is what drawing a form is charged beside its content, in content bytes.
const formWork = 64

func (w *Worker) drawForm(f *form) {
	if !w.mayDraw(f) {
		return
	}
	caller, state, outer := w.frame, w.state, w.span
	data, position := w.lex.Data, w.lex.Pos

	w.forms = append(w.forms, f)
	w.frame = frame{object: f.object, scope: caller.scope, savedBase: len(w.saved), spansBase: len(w.spans)}
	if f.scope != nil {
		w.scope = f.scope
	}
	s := &w.state
	s.ctm, w.pen.ready = f.matrix.then(&s.ctm), false
	if f.bbox != (pdfobj.Rect{}) {
		if w.clipTo(s.ctm.box(f.bbox)); !s.ctm.isSquare() {
			s.clipRegion = w.canvas.regions.add(s.ctm.outline(f.bbox), s.clipRegion)
		}
	}
	if f.isGroup {
		s.beginGroup()
	}
	if f.off {
		w.span.flags |= glyph.Hidden
	}
	w.executeChecked(f.content, f.suspect)

	w.forms = w.forms[:len(w.forms)-1]
	w.frame, w.state, w.span, w.pen.ready = caller, state, outer, false
	w.lex.Data, w.lex.Pos = data, position
	if w.stopped {
		w.stop()
	}
}

// charge spends the work of reading a form, replays its diagnostic, and reports whether the page may go on.
func (w *Worker) charge(f *form) bool {
	work := formWork + len(f.content)
	if f.err != nil {
		d := pdfobj.AsDiagnostic(f.err)
		if w.report(d); d.Cause == pdfobj.OverLimit {
			work = w.limits.DecodedBytes // what it took to find that out
		}
	}
	return w.spend(work)
}

// mayDraw checks a form against the limits.
func (w *Worker) mayDraw(f *form) bool {
	switch {
	case !w.charge(f):
	case slices.ContainsFunc(w.forms, func(outer *form) bool { return outer.object == f.object }):
		w.damaged(pdfobj.Warning, "a form draws itself")
	case len(w.forms) >= w.limits.FormDepth:
		w.overLimit("forms are nested over the limit of %d deep", w.limits.FormDepth)
	default:
		return true
	}
	return false
}
