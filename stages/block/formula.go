package block

// Math describes a displayed formula.
type Math struct {
	LaTeX  string // without its number
	Number string // as printed, such as "(2.1)"
}
