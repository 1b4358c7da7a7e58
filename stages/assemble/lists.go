package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/layout"
)

const (
	// An item that starts this many ems after another is inside it. Numbers set flush right differ by less.
	nestedIndent = 0.75
	deepestList  = 9
)

// lists holds the indents of the lists that are open, outermost first.
type lists struct{ indents []float32 }

// nest sets the depth of a list item. Other text closes the lists that it is not indented within.
func (l *lists) nest(b *block.Block, f *layout.Facts) {
	if b.Kind.Furniture() || b.Kind == block.Footnote || b.Continued {
		return
	}
	n := len(l.indents)
	for n > 0 && (f.Indent < l.indents[n-1]+nestedIndent*f.Size || b.Kind == block.Heading) {
		n--
	}
	l.indents = l.indents[:n]
	if b.Kind == block.ListItem {
		l.indents = append(l.indents[:min(n, deepestList-1)], f.Indent)
		b.Level = len(l.indents)
	}
}
