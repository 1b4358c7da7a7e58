package assemble

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/layout"
)

const (
	// A heading has no more rows and characters than this.
	headingRows, headingLength = 4, 180
	// A heading in the body's size has this many ems of space above it.
	headingSpace = 0.65
	// Light type up to this many times the body's size may be display type rather than a heading.
	displaySize  = 1.4
	deepestLevel = 6
	// Only so many styles of heading are told apart.
	mostStyles = 32
)

// headings finds headings and their levels.
type headings struct {
	readOutline func() []pdfobj.OutlineItem // nil once it is read
	outline     map[uint64]int              // the level of each title, by titleKey
	styles      []headingStyle
	path        []string // the texts of the open headings
	levels      []int    // and their levels
}

// A headingStyle is type in which the document sets what look like headings.
type headingStyle struct {
	size  float32
	style block.Style
	// How many blocks in it were seen, and how many of those are in the outline, and numbered.
	uses, listed, numbered int
	level                  int // the latest that the outline or a number gave, or 0
}

// look is what a block's own text and type say about its being a heading.
type look struct {
	large, bold bool
	depth       int // of its number; 0 if it has none
	listed      int // its level in the outline, or 0
}

// lookOf examines a block, and reports whether it could be a heading at all.
func (h *headings) lookOf(b *block.Block, f *layout.Facts, body float32) (look, bool) {
	l := look{large: f.Size >= headingSize*body, bold: f.Style&block.Bold != 0}
	if f.Rows > headingRows || f.Entry || f.Size < (1-2*asideSize)*body || b.Continued ||
		!isProse(b.Kind) && b.Kind != block.Heading && (b.Kind != block.Code || f.Rows > 1) {
		return l, false
	}
	if plain := !l.large && !l.bold && b.Kind != block.Heading; plain && (len(b.Text) < 2 || b.Text[1] != '.' && b.Text[0] > '9') {
		return l, false // in plain type, only a section's number could make it one
	}
	title, depth := cutNumber(b.Text)
	if l.depth = depth; !l.large && !l.bold && f.Rows > 2 || b.Kind == block.ListItem && depth == 0 && !l.large ||
		utf8.RuneCountInString(title) > headingLength || !strings.ContainsFunc(title, unicode.IsLetter) {
		return l, false
	}
	if h.readOutline != nil {
		h.indexOutline()
	}
	if len(h.outline) > 0 {
		l.listed = h.outline[titleKey(title)]
	}
	return l, true
}

func (h *headings) indexOutline() {
	items := h.readOutline()
	h.readOutline, h.outline = nil, make(map[uint64]int, len(items))
	for _, item := range slices.Backward(items) {
		title, _ := cutNumber(item.Title)
		h.outline[titleKey(title)] = min(item.Level, deepestLevel)
	}
}

// survey counts the styles of a page's headings, ahead of its being settled.
func (h *headings) survey(page *layout.Page, body float32) {
	for i := range page.Blocks {
		f := &page.Facts[i]
		if f.Size < headingSize*body && f.Style&block.Bold == 0 || f.Tabular && f.Edge != layout.NoEdge || f.InFigure {
			continue
		}
		l, ok := h.lookOf(&page.Blocks[i], f, body)
		if !ok {
			continue
		}
		s := h.styleOf(f)
		s.uses++
		s.listed += min(l.listed, 1)
		s.numbered += min(l.depth, 1)
	}
}

func (h *headings) styleOf(f *layout.Facts) *headingStyle {
	style := f.Style & (block.Bold | block.Italic)
	for i := range h.styles {
		if s := &h.styles[i]; s.style == style && approx.Alike(s.size, f.Size, sameSize) {
			return s
		}
	}
	if len(h.styles) == mostStyles {
		h.styles = h.styles[:mostStyles-1]
	}
	h.styles = append(h.styles, headingStyle{size: f.Size, style: style})
	return &h.styles[len(h.styles)-1]
}

// label makes block i of a page a heading if it is one.
func (h *headings) label(page *layout.Page, i int, body float32) {
	b, f := &page.Blocks[i], &page.Facts[i]
	tagged := b.Kind == block.Heading
	if tagged && b.Level > 0 {
		return
	}
	l, ok := h.lookOf(b, f, body)
	if !tagged && (!ok || !h.isHeading(page, i, l, body)) {
		return
	}
	b.Kind, b.Marker, b.Level = block.Heading, 0, h.levelOf(f, l)
}

func (h *headings) isHeading(page *layout.Page, i int, l look, body float32) bool {
	b, f := &page.Blocks[i], &page.Facts[i]
	first, _ := utf8.DecodeRuneInString(b.Text)
	last, _ := utf8.DecodeLastRuneInString(b.Text)
	sentence := strings.ContainsRune(".,;:。、：", last)
	spaced := f.SpaceAbove >= headingSpace*f.Size
	switch {
	case l.listed > 0 && (l.large || l.bold && spaced || l.depth > 1 && spaced && !f.Tabular):
		return true
	case f.InFigure || f.Tabular && l.depth == 0 || len(b.Text) == 1 || unicode.IsLower(first) && l.depth == 0 && !l.bold:
		return false
	case l.large:
		return (!sentence || l.depth > 0 && l.bold || last == ':' && f.Rows == 1) && (l.depth > 1 || !h.isDisplay(page, i, body))
	case b.Kind == block.Code || sentence && l.depth < 2 || !spaced || f.Rows > 2 || !leadsText(page, i):
		return false
	case !l.bold:
		return l.depth > 1 && !sentence && f.Style&block.Italic != 0
	}
	// Bold text of the body's size is often only a label. An outline that omits its style says so.
	s := h.styleOf(f)
	return f.Size >= (1-2*sameSize)*body && (l.depth > 1 || len(h.outline) == 0) || 2*s.listed >= max(s.uses, 1)
}

// isDisplay reports whether a large block is only display type, such as an author's name or a date. That
// is what stands under the title of a page with no prose, or is weaker than the headings in smaller type.
func (h *headings) isDisplay(page *layout.Page, i int, body float32) bool {
	f := &page.Facts[i]
	outranked, prose, byline := false, false, page.Number == 1
	for j := range page.Facts {
		other := &page.Facts[j]
		outranked = outranked || other.Size > (1+sameSize)*f.Size
		byline = byline && (j >= i || other.Size >= headingSize*body || other.Rows < headingRows)
		prose = prose || other.Size < headingSize*body && (other.Rows > 1 || j > i && len(page.Blocks[j].Text) > headingLength/4)
	}
	if !outranked || !prose {
		return outranked
	}
	return f.Style&block.Bold == 0 && f.Size < displaySize*body && slices.ContainsFunc(h.styles, func(s headingStyle) bool {
		return s.style&block.Bold != 0 && s.uses > 1 && s.size >= headingSize*body && (s.size <= f.Size || byline)
	})
}

// leadsText reports whether ordinary text follows block i on its page.
func leadsText(page *layout.Page, i int) bool {
	if i+1 == len(page.Blocks) || page.Blocks[i+1].Kind.Furniture() {
		return false
	}
	f, next := &page.Facts[i], &page.Facts[i+1]
	return next.Size < headingSize*f.Size && next.Column == f.Column || page.Blocks[i+1].Box.Y0 > page.Blocks[i].Box.Y1
}

// levelOf takes a heading's level from the outline, from its number, or from the rank of its type.
func (h *headings) levelOf(f *layout.Facts, l look) int {
	s := h.styleOf(f)
	// The nearest larger style gives the least level that this one can have.
	above, larger := 0, 0
	for _, other := range h.styles {
		if other.size > (1+sameSize)*s.size && other.uses > 0 {
			above, larger = max(above, other.level), larger+1
		}
	}
	switch {
	case l.listed > 0 && (s.level == 0 || l.depth > 0 || l.listed == s.level):
		s.level = l.listed
	case l.depth > 0 && (s.level == 0 || l.depth > 1):
		s.level = max(l.depth, min(above+1, l.depth+1))
	case s.level == 0 && above > 0:
		s.level = above + 1
	case s.level == 0:
		s.level = larger + 1
	}
	s.level = min(s.level, deepestLevel)
	return s.level
}

// pathOf returns the headings above a block, and opens the block's section if it is a heading.
func (h *headings) pathOf(b *block.Block) []string {
	if b.Kind != block.Heading {
		return h.path
	}
	n := len(h.levels)
	for n > 0 && h.levels[n-1] >= b.Level {
		n--
	}
	above := h.path[:n:n]
	h.path, h.levels = slices.Clip(append(above, b.Text)), append(h.levels[:n], b.Level)
	return above
}
