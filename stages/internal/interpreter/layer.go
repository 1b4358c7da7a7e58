package interpreter

import "github.com/pdflow/pdflow/pdfobj"

// layers is the state of the optional content groups when the document is opened (ISO 32000-2 §8.11.4).
// It is keyed by object number. A group that it lacks is on.
type layers map[int]bool

func readLayers(properties pdfobj.Value) layers {
	l, config := layers{}, properties.Get("D")
	baseOn := !config.Get("BaseState").Is("OFF")
	for group := range properties.Get("OCGs").RawItems() {
		l[group.Object()] = baseOn
	}
	anyListed := len(l) > 0
	set := func(group pdfobj.Value, on bool) {
		if _, listed := l[group.Object()]; listed || !anyListed {
			l[group.Object()] = on
		}
	}
	for group := range config.Get("ON").RawItems() {
		set(group, true)
	}
	for group := range config.Get("OFF").RawItems() {
		set(group, false)
	}
	for application := range config.Get("AS").Items() {
		if !application.Get("Event").Is("View") {
			continue
		}
		for group := range application.Get("OCGs").Items() {
			if state := group.Get("Usage").Get("View").Get("ViewState"); state.Is("ON") || state.Is("OFF") {
				set(group, state.Is("ON"))
			}
		}
	}
	return l
}

func (l layers) isOn(group pdfobj.Value) bool {
	on, listed := l[group.Object()]
	return on || !listed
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
