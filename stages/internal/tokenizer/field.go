package tokenizer

import (
	"cmp"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// Field flags (ISO 32000-2 §12.7.5).
const (
	passwordFlag   = 1 << 13
	pushButtonFlag = 1 << 16
	comboFlag      = 1 << 17
)

// checkMark is the value of a check box or radio button that is on.
const checkMark = "✓"

// longestName bounds the bytes of a name, which thousands of widgets may share.
const longestName = 512

// A form holds what the interactive form says of all its fields (§12.7.3).
type form struct {
	resources pdfobj.Value
	stale     bool // the fields were filled without redrawing them
}

func formOf(catalog pdfobj.Value) form {
	dict := catalog.Get("AcroForm")
	return form{resources: dict.Get("DR"), stale: dict.Get("NeedAppearances").Bool()}
}

// A field holds the entries of a form field that its kids inherit.
type field struct{ kind, flags, value, options, parent, name pdfobj.Value }

func readField(dict pdfobj.Value) field {
	var f field
	for key, value := range dict.RawEntries() {
		switch string(key) {
		case "FT":
			f.kind = value.Resolve()
		case "Ff":
			f.flags = value.Resolve()
		case "V":
			f.value = value.Resolve()
		case "Opt":
			f.options = value.Resolve()
		case "T":
			f.name = value.Resolve()
		case "Parent":
			f.parent = value.Resolve()
		}
	}
	return f
}

// fieldOf returns a widget's field, with what it inherits.
func (w *Worker) fieldOf(widget pdfobj.Value) field {
	or := func(own, inherited pdfobj.Value) pdfobj.Value {
		if own.IsNull() {
			return inherited
		}
		return own
	}
	f := readField(widget)
	for depth := 0; !f.parent.IsNull() && depth < w.doc.Limits().Nesting; depth++ {
		up := w.parentOf(&f)
		f = field{or(f.kind, up.kind), or(f.flags, up.flags), or(f.value, up.value), or(f.options, up.options), up.parent, f.name}
	}
	return f
}

func (w *Worker) parentOf(f *field) field {
	return w.parents.Get(f.parent.ID(), func() (field, int) { return readField(f.parent), 0 })
}

// nameOf returns the full name of a widget's field (§12.7.4.2), or as much of its end as longestName allows.
func (w *Worker) nameOf(widget pdfobj.Value) (name string) {
	f := readField(widget)
	for range w.doc.Limits().Nesting {
		part := f.name.Text()
		if len(part)+len(name) > longestName {
			break
		}
		if part != "" && name != "" {
			part += "."
		}
		if name = part + name; f.parent.IsNull() {
			break
		}
		f = w.parentOf(&f)
	}
	return name
}

func (w *Worker) readWidget(widget pdfobj.Value) tokenize.Annotation {
	f, form := w.fieldOf(widget), w.form()
	a := tokenize.Annotation{Value: f.text(widget), Resources: form.resources}
	button := f.kind.Is("Btn")
	if a.Check = button && f.flags.Int()&pushButtonFlag == 0; a.Check || !button && a.Value != "" {
		a.Name = w.nameOf(widget)
	}
	if !form.stale || !f.showsValue() {
		a.Appearance = appearanceOf(widget)
	}
	return a
}

// showsValue reports whether the field's appearance is made from its value. A list box with nothing
// chosen shows only its options.
func (f *field) showsValue() bool {
	return f.kind.Is("Tx") || f.kind.Is("Ch") && (f.flags.Int()&comboFlag != 0 || !f.value.IsNull())
}

// isOn reports whether a check box or radio button is. In a group of radio buttons, some writers give
// all the state of the one that is chosen, which alone has an appearance for it.
func isOn(widget pdfobj.Value) bool {
	state, appearances := widget.Get("AS"), widget.Get("AP").Get("N")
	return state.Kind() == pdfobj.Name && !state.Is("Off") &&
		(appearances.Kind() != pdfobj.Dict || !appearances.GetRaw(state.Name()).IsNull())
}

// text returns what a viewer would show in a widget that has no appearance.
func (f *field) text(widget pdfobj.Value) string {
	switch flags := f.flags.Int(); {
	case f.kind.Is("Btn") && flags&pushButtonFlag != 0:
		return widget.Get("MK").Get("CA").Text()
	case f.kind.Is("Btn"):
		if isOn(widget) {
			return checkMark
		}
	case f.kind.Is("Tx") && flags&passwordFlag == 0:
		return textOf(f.value)
	case f.kind.Is("Ch"):
		return chosen(f.value, f.options)
	}
	return ""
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
