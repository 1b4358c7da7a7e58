package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// An item that starts this many ems after another is inside it. Numbers set flush right differ by less.
	nestedIndent = 0.75
	deepestList  = 9
)

// lists holds the indents of the lists that are open, outermost first.
type lists struct{ indents []float32 }

// nest sets the depth of a list item. Other text closes the lists that it is not indented within.
func (l *lists) nest(r *region.Region) {
	if r.Kind.Furniture() || r.Kind == block.Footnote {
		return
	}
	n := len(l.indents)
	for n > 0 && (r.Indent < l.indents[n-1]+nestedIndent*r.Size || r.Kind == block.Heading) {
		n--
	}
	l.indents = l.indents[:n]
	if r.Kind == block.ListItem {
		l.indents = append(l.indents[:min(n, deepestList-1)], r.Indent)
		r.Level = len(l.indents)
	}
}
