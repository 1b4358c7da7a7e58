package heading

import "slices"

// A Path is the headings whose sections are open. The zero value is empty.
type Path struct {
	// Texts are outermost first. The slice is never changed, so blocks may share it.
	Texts  []string
	levels []int
}

// Open starts the section of a heading, and returns the headings above it.
func (p *Path) Open(level int, text string) (above []string) {
	n := len(p.levels)
	for n > 0 && p.levels[n-1] >= level {
		n--
	}
	above = p.Texts[:n:n]
	p.Texts, p.levels = slices.Clip(append(above, text)), append(p.levels[:n], level)
	return above
}
