package interpret

import "github.com/pdflow/pdflow/pdfobj"

// layers is the state of the optional content groups when the document is opened (ISO 32000-2 §8.11.4).
type layers struct {
	on      map[int]bool // by object number
	baseOff bool         // the state of the others
}

func readLayers(config pdfobj.Value) layers {
	l := layers{on: map[int]bool{}, baseOff: config.Get("BaseState").Is("OFF")}
	for group := range config.Get("ON").RawItems() {
		l.on[group.Object()] = true
	}
	for group := range config.Get("OFF").RawItems() {
		l.on[group.Object()] = false
	}
	for application := range config.Get("AS").Items() {
		if !application.Get("Event").Is("View") {
			continue
		}
		for group := range application.Get("OCGs").Items() {
			if group.Get("Usage").Get("View").Get("ViewState").Is("OFF") {
				l.on[group.Object()] = false
			}
		}
	}
	return l
}

func (l layers) isOn(group pdfobj.Value) bool {
	if on, listed := l.on[group.Object()]; listed {
		return on
	}
	return !l.baseOff
}

// isOff reports whether a group or a membership dictionary hides the content that it governs.
func (s *Shared) isOff(oc pdfobj.Value) bool {
	if oc.IsNull() {
		return false
	}
	if !oc.Get("Type").Is("OCMD") {
		return oc.Object() != 0 && !s.layers().isOn(oc)
	}
	return s.memberships.Get(oc.ID(), func() (bool, int) { return !s.layers().shows(oc), 0 })
}

// maxExpressionTerms bounds a visibility expression, which can refer to itself.
const maxExpressionTerms = 1000

// shows applies a membership dictionary (§8.11.2.2).
func (l layers) shows(membership pdfobj.Value) bool {
	if expression := membership.Get("VE"); expression.Kind() == pdfobj.Array {
		terms := maxExpressionTerms
		return l.evaluate(expression, &terms) || terms < 0
	}
	var anyOn, anyOff bool
	count := func(group pdfobj.Value) {
		if group.Kind() == pdfobj.Dict {
			anyOn, anyOff = anyOn || l.isOn(group), anyOff || !l.isOn(group)
		}
	}
	groups := membership.Get("OCGs")
	count(groups)
	for group := range groups.Items() {
		count(group)
	}
	switch policy := membership.Get("P"); {
	case !anyOn && !anyOff:
		return true
	case policy.Is("AllOn"):
		return !anyOff
	case policy.Is("AnyOff"):
		return anyOff
	case policy.Is("AllOff"):
		return !anyOn
	}
	return anyOn
}

func (l layers) evaluate(expression pdfobj.Value, terms *int) bool {
	if expression.Kind() != pdfobj.Array {
		return l.isOn(expression)
	}
	all, some := true, false
	for term := range expression.Items() {
		if *terms--; *terms < 0 {
			break
		}
		if term.Kind() != pdfobj.Name {
			on := l.evaluate(term, terms)
			all, some = all && on, some || on
		}
	}
	switch operator := expression.Index(0); {
	case operator.Is("Not"):
		return !some
	case operator.Is("And"):
		return all
	}
	return some
}
