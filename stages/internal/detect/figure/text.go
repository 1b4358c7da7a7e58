package figure

import (
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A phrase has this many words, or half as many again ideographs.
	phraseWords = 4
	// A phrase this wide is prose if the body's type has it, and one of wrapWidth if it wraps.
	proseWidth, wrapWidth = 18, 13
	// Narrower text is prose from this many rows, and so many make a listing or the column of a table.
	proseRows, columnRows = 4, 3
	// The rows of a table are no further apart than this, and its columns than columnGap.
	rowStep, columnGap = 2.3, 14
	// Type from titleSize times the body's is a title, and from noteSize too large for a label beside a figure.
	titleSize, noteSize = 1.9, 1.25
	// A few rows in type below smallLabel times the body's may be a key, and type below tinyLabel is no table's.
	smallLabel, tinyLabel = 0.85, 0.6
	// A slide's title stands within this share of its height from the top.
	titleZone = 0.25
	// A line's neighbours are looked for among so many before it, which bounds the work.
	mostNeighbours = 48
)

// A role says whether a line can be a figure's label.
type role uint8

const (
	label   role = iota // if it is in or next to the figure
	note                // only if it is amid the figure's marks: it is a sentence or large
	body                // never: it is prose, a title, a bullet, a listing or a table's cell
	caption             // nor is the line that opens a caption
	taken               // nor what another detector has, which does not even part two figures
)

// A line is what is known of one of the page's items.
type line struct {
	*region.Item
	box   block.Box
	above *line // the line of the same type that it stands under
	head  *line // the first line of the label that it is a part of
	left  *line // the line before it on its baseline
	// rows counts the lines of the passage that it ends, and stacked those that line up with it from above.
	rows, stacked int
	passage       int // the rows of its whole passage
	phrase        bool
	// Its passage is a caption, or ends as a sentence or is a figure's source; or it is a title, an item or a cell.
	inCaption, closes, fixed bool
	role                     role
	float                    script.Float
	tick                     tick
	owner                    *group
}

// readLines gives each line its role.
func (d *detector) readLines(items []region.Item) {
	d.lines, d.largest = slices.Grow(d.lines[:0], len(items)), 0
	for i := range items {
		d.largest = max(d.largest, items[i].Size)
	}
	for i := range items {
		d.lines = append(d.lines, line{Item: &items[i], box: items[i].Line.Box(), rows: 1, stacked: 1})
		l := &d.lines[i]
		if l.Claim != 0 && !d.isStamp(l) || d.isFurniture(l) {
			l.role = taken
			continue
		}
		d.findNeighbours(i)
		l.phrase, l.tick = d.isPhrase(l), d.tickOf(i)
		l.role = d.roleOf(l)
		if l.above != nil {
			d.linkToAbove(l)
		}
	}
	d.sumUpPassages()
	d.markCells()
}

// isFurniture reports whether a line is the page's number, is marked or placed as a running head, or is a typed rule.
func (d *detector) isFurniture(l *line) bool {
	text := d.page.TextOf(l.Item)
	if n, ok := script.SmallNumber(text); ok && n == d.page.Number && l.box.Y0 > (1-headZone)*d.page.Height && l.Edge == region.Bottom {
		return true
	}
	outermost := l.Edge == region.Top && l.box.Y0 < d.lines[0].box.Y1
	if upright := d.page.Height > d.page.Width; upright && outermost && l.box.Y1 < marginZone*d.page.Height {
		return true
	}
	return l.Flags&glyph.Pagination != 0 || text[0] == '_' && l.Width() > proseWidth*l.Size && script.IsBlank(string(text))
}

func (d *detector) findNeighbours(i int) {
	l := &d.lines[i]
	for j := i - 1; j >= max(0, i-mostNeighbours); j-- {
		other := &d.lines[j]
		switch step := l.Baseline - other.Baseline; {
		case step > region.WidestLeading*l.Size:
			return
		case other.Angle != l.Angle || other.role == taken:
		case step <= region.RowSlack*l.Size:
			if other.End <= l.Start && (l.left == nil || other.End > l.left.End) {
				l.left = other
			}
		case other.Start < l.End && l.Start < other.End:
			if region.Mixable(l.Size, other.Size) {
				l.above = other
			}
			return
		}
	}
}

// isPhrase reports whether a line has several words, rather than numbers.
func (d *detector) isPhrase(l *line) bool {
	if l.HasCJK() {
		const ideographs = 2 * phraseWords
		return l.Width() >= ideographs*l.Size && !unicode.IsDigit(script.First(d.page.TextOf(l.Item))) || l.Width() >= wrapWidth*l.Size
	}
	n := 0
	for _, word := range d.page.WordsOf(l.Item) {
		if script.HasLetterAtEitherEnd(d.page.Source.TextOf(word.Text)) {
			if n++; n == phraseWords {
				return true
			}
		}
	}
	return false
}

// followsCaption reports whether a line stands close after the start of a caption, on its row.
func (l *line) followsCaption() bool {
	return l.left != nil && l.left.role == caption && l.Start-l.left.End < region.ProseReach*l.Size
}

// roleOf returns the role that a line has by itself.
func (d *detector) roleOf(l *line) role {
	p, text := d.page, d.page.TextOf(l.Item)
	if l.float = script.CaptionOf(text); l.float != script.NoFloat {
		l.inCaption = true
		return caption
	}
	inBodyType, worded := l.Size > region.SmallPrint*d.em, l.Width() > 2*l.Size && script.HasLetterAtEitherEnd(text)
	if l.Angle != p.Stats.Angle && l.Size < titleSize*d.em {
		return label
	}
	l.inCaption = l.followsCaption()
	l.fixed = l.inCaption || worded && d.isTitle(l) || d.isTaggedAsText(l) || d.isItem(l)
	sentence := (l.phrase || inBodyType && worded && len(p.WordsOf(l.Item)) > 2) && script.EndsSentence(text)
	l.closes = sentence || script.IsFloatNote(text)
	switch {
	case l.fixed, inBodyType && l.phrase && l.Width() >= proseWidth*l.Size:
		return body
	case l.closes, worded && l.Size >= noteSize*d.em:
		return note
	}
	return label
}

func (d *detector) isTitle(l *line) bool {
	topmost := d.page.Width > d.page.Height && l.Size == d.largest && l.box.Y1 < titleZone*d.page.Height
	return topmost || l.Size >= titleSize*d.em
}

func (d *detector) isTaggedAsText(l *line) bool {
	if l.Mark < 0 {
		return false
	}
	for e := d.page.Source.Marks[l.Mark].Element; e != nil && e.Role != "Figure"; e = e.Parent {
		if kind, _ := region.KindOfElement(e); kind != block.Paragraph || e.Role == "LI" {
			return e.Figure() == nil
		}
	}
	return false
}

// isItem reports whether a line is the text of a list item.
func (d *detector) isItem(l *line) bool {
	first := l
	if l.left != nil && l.Start-l.left.End < region.ProseReach*l.Size {
		first = l.left
	}
	return l.Size > region.SmallPrint*d.em && l.Width() > l.Size && script.IsBullet(script.First(d.page.TextOf(first.Item)))
}
