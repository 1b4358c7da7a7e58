package block

// Math describes a displayed formula.
type Math struct {
	LaTeX  string // without its number
	Number string // as printed, such as "(2.1)"
}

// withoutLaTeX returns the annotation of a span whose text has changed.
func withoutLaTeX(a *Annotation) *Annotation {
	if a == nil || a.LaTeX == "" {
		return a
	}
	rest := *a
	if rest.LaTeX = ""; rest == (Annotation{}) {
		return nil
	}
	return &rest
}
