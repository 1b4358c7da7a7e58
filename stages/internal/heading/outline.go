package heading

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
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

// levelOf returns the level at which a region's text is listed, or 0.
func (o *outline) levelOf(p *region.Page, r *region.Region) int {
	if len(o.items) == 0 {
		return 0
	}
	if r.Look.Listed == 0 {
		r.Look.Listed = 1 + uint8(min(o.levels[keyOf(p.Text(r))], deepestLevel))
	}
	return int(r.Look.Listed) - 1
}

func keyOf(text string) uint64 {
	if title, _ := script.CutNumber(text); title != "" {
		text = title
	}
	return script.TitleKey(text)
}

// hasRoot reports whether the outline's first entry holds most of the others, as the document's title does.
func (o *outline) hasRoot() bool {
	if len(o.items) == 0 {
		return false
	}
	held := slices.IndexFunc(o.items[1:], func(item pdfobj.OutlineItem) bool { return item.Level == 1 })
	return held < 0 || approx.TwoThirds(held+1, len(o.items))
}

// PathBefore returns the sections that the outline shows to be open where a page starts.
func (f *Finder) PathBefore(page int) (path Path) {
	within := f.readOutline().items
	for level := 1; ; level++ {
		at := lastBefore(within, level, page)
		if at < 0 {
			return path
		}
		path.Open(min(level+f.levels.outlineShift, deepestLevel), strings.Join(strings.Fields(within[at].Title), " "))
		within = within[at+1:]
	}
}

// lastBefore returns the index of the entry of a level that starts last before a page, or -1. It stops at a higher one.
func lastBefore(items []pdfobj.OutlineItem, level, page int) int {
	last, latest := -1, 1
	for i := 0; i < len(items) && items[i].Level >= level; i++ {
		if items[i].Level > level {
			continue
		}
		if start := items[i].Page(); latest <= start && start < page {
			last, latest = i, start
		}
	}
	return last
}
