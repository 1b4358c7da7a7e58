package column

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A gutter parts labels from values if one in so many of the rows across it is such a pair.
	rowsPerPair = 3
	// A line that is this wide is prose rather than a value, or a label.
	valueWidth, labelWidth = 18, 28
)

// partsValues reports whether a gutter runs between labels and their values. Forms draw all the labels first, so the
// order of drawing makes them look like a column.
func (f *Finder) partsValues(items []region.Item, at probe) bool {
	rows, pairs := 0, 0
	var to int
	for from := 0; from < len(items); from = to {
		to = rowEnd(items, from)
		if near, far, beyond := acrossGutter(items[from:to], at); near != nil && far != nil {
			rows, pairs = rows+1, pairs+approx.Count(f.isPair(near, far, beyond))
		}
	}
	return pairs > 0 && rowsPerPair*pairs >= rows
}

// acrossGutter returns the lines of a row that are next to a gutter, and whether there is more beyond them.
func acrossGutter(row []region.Item, at probe) (near, far *region.Item, beyond bool) {
	for i := range row {
		switch it := &row[i]; {
		case at.before(it):
			if near == nil || it.Start > near.Start {
				near = it
			}
		case far == nil:
			far = it
		default:
			if beyond = true; it.Start < far.Start {
				far = it
			}
		}
	}
	return near, far, beyond
}

// isPair reports whether a line is a label for the next: it has a colon, or the other is a number that ends the row.
func (f *Finder) isPair(near, far *region.Item, beyond bool) bool {
	label, value := f.page.TextOf(near), f.page.TextOf(far)
	if script.IsLabel(label) {
		_, _, labelled := script.CutLabel(value)
		return !labelled && far.Width() < valueWidth*far.Size
	}
	if beyond || far.Width() >= longestValue*far.Size || near.Width() >= labelWidth*near.Size {
		return false
	}
	return script.HasDigit(value) && !script.HasWord(value) && script.HasLetterAtEitherEnd(label)
}
