package heading

import (
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// An outline with so many entries is a book's, which lists all that its author counts as headings.
const bookEntries = 60

// An outline is the document's own list of its headings.
type outline struct {
	items    []pdfobj.OutlineItem
	levels   map[uint64]int // of each title, by its key
	detailed bool
}

func (f *Finder) readOutline() *outline {
	o := &f.outline
	if f.ReadOutline != nil {
		o.items, f.ReadOutline = f.ReadOutline(), nil
		o.levels, o.detailed = make(map[uint64]int, len(o.items)), len(o.items) >= bookEntries
		for _, item := range slices.Backward(o.items) {
			o.levels[keyOf(item.Title)] = item.Level
		}
	}
	return o
}

func keyOf(text string) uint64 {
	if title, _ := script.CutNumber(text); title != "" {
		text = title
	}
	return script.TitleKey(text)
}

// hasSectionsBeside reports whether the outline's first level has more than the title with the given key.
func (o *outline) hasSectionsBeside(title uint64) bool {
	return slices.ContainsFunc(o.items, func(item pdfobj.OutlineItem) bool { return item.Level == 1 && keyOf(item.Title) != title })
}
