// Package heading finds headings and their levels. It gathers what the document does with each style of type,
// so that headings in one style agree.
package heading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// MostRows is the most rows that a heading has; mostSmallRows if it is no larger than the body.
	MostRows, mostSmallRows = 4, 2
	// A heading has no more characters than this.
	mostCharacters = 180
	// A heading's size is at least this share of the body's.
	smallestSize = 0.88
	deepestLevel = 6
)

// A Finder holds what is known of one document's headings.
type Finder struct {
	// ReadOutline is called when the outline is first needed. If it is nil, the outline is not used.
	ReadOutline func() []pdfobj.OutlineItem

	outline map[uint64]int // the level of each title, by [script.TitleKey]
	styles  []style
	current candidate
}

// A candidate is a region that is short enough to be a heading.
type candidate struct {
	region.Ref
	finder *Finder
	index  int     // among its page's regions
	body   float32 // the size of the document's body text
	text   string
	large  bool
	depth  int // of its number; 0 if it has none
	listed int // its level in the outline, or 0
}

// examine returns region i of a page as a candidate, and whether it could be a heading at all. The result is
// valid until the next call.
func (f *Finder) examine(p *region.Page, i int, body float32) (*candidate, bool) {
	c, r := &f.current, &p.Regions[i]
	*c = candidate{Ref: region.Ref{Page: p, Region: r}, finder: f, index: i, body: body, large: r.Size >= region.HeadingSize*body}
	if !c.hasShape() {
		return c, false
	}
	c.text = p.Text(r)
	title, depth := script.CutNumber(c.text)
	c.depth = depth
	if bulleted := r.Kind == block.ListItem && depth == 0; bulleted && !c.large {
		return c, false
	}
	if utf8.RuneCountInString(title) > mostCharacters || !strings.ContainsFunc(title, unicode.IsLetter) {
		return c, false
	}
	c.listed = f.levelInOutline(title)
	return c, true
}

// hasShape reports whether the candidate's kind, rows and type allow it to be a heading.
func (c *candidate) hasShape() bool {
	rows := c.Rows.Len()
	prose := c.IsRunningText() || c.Kind == block.Heading || c.Kind == block.Code && rows == 1
	if small := c.Size < smallestSize*c.body; small || !prose || c.Entry {
		return false
	}
	if c.large || c.Bold() {
		return rows <= MostRows
	}
	// In plain type, only a section's number could make it one.
	return rows <= mostSmallRows && (c.Kind == block.Heading || script.MayOpenWithNumber(c.Page.Opening(c.Region, len("A."))))
}

func (f *Finder) levelInOutline(title string) int {
	if f.ReadOutline != nil {
		items := f.ReadOutline()
		f.ReadOutline, f.outline = nil, make(map[uint64]int, len(items))
		for _, item := range slices.Backward(items) {
			title, _ := script.CutNumber(item.Title)
			f.outline[script.TitleKey(title)] = min(item.Level, deepestLevel)
		}
	}
	if len(f.outline) == 0 {
		return 0
	}
	return f.outline[script.TitleKey(title)]
}

// Label makes region i of a page a heading if it is one, and gives it its level.
func (f *Finder) Label(p *region.Page, i int, body float32) {
	r := &p.Regions[i]
	if r.Level > 0 { // its tag has settled both
		return
	}
	c, ok := f.examine(p, i, body)
	if tagged := r.Kind == block.Heading; !tagged {
		if !ok {
			return
		}
		v := c.weigh()
		if !v.heading {
			if r.Kind == block.Paragraph {
				r.Why = v.why
			}
			return
		}
		r.Why = v.why
	}
	r.Kind, r.Marker, r.Level = block.Heading, 0, f.levelOf(c)
}
