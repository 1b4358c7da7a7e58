package column_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/column"
	"github.com/pdflow/pdflow/stages/internal/detect/margin"
	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
	"github.com/pdflow/pdflow/stages/lines"
)

// A line is named for the part of the page that it belongs to.
type line struct {
	name, font, text string
	size, x, y       float64
}

// field names the lines that stand for the values of form fields, which are drawn after the page.
const field = "field"

// A part is some lines, in the order in which they are drawn.
type part []line

// set returns n rows of some texts in turn. They are of 10-point type, 12 points apart.
func set(name string, x, y float64, n int, texts ...string) (p part) {
	for i := range n {
		p = append(p, line{name, st.Roman, texts[i%len(texts)], 10, x, y + 12*float64(i)})
	}
	return p
}

// words returns text that is so many points wide in 10-point type.
func words(width int) string {
	return strings.Repeat("some words ", width)[:width/5-1] + "s"
}

// prose returns n rows that are 200 points wide.
func prose(name string, x, y float64, n int) part { return set(name, x, y, n, words(200)) }

// in changes the type and leading of a part.
func (p part) in(font string, size, leading float64) part {
	p = slices.Clone(p)
	for i := range p {
		p[i].font, p[i].size, p[i].y = font, size, p[0].y+leading*float64(i)
	}
	return p
}

func inTurn(parts ...part) part { return slices.Concat(parts...) }

// rowByRow draws parts from the top down, across the page.
func rowByRow(parts ...part) part {
	p := inTurn(parts...)
	slices.SortStableFunc(p, func(a, b line) int { return cmp.Compare(a.y, b.y) })
	return p
}

func backwards(p part) part {
	slices.Reverse(p)
	return p
}

// inPasses goes over two parts three times, as files do that draw all text of one font or colour at once.
func inPasses(a, b part) (p part) {
	const passes = 3
	for pass := range passes {
		for _, side := range []part{a, b} {
			for i := pass; i < len(side); i += passes {
				p = append(p, side[i])
			}
		}
	}
	return p
}

// read returns the names in each column of a page, in reading order. Columns are parted by "|", blocks that
// stand side by side within one by "/", and facing pages by "||".
func read(t *testing.T, width float64, content part, graphics ...string) string {
	t.Helper()
	book := st.NewBook(width, 792)
	book.Draw(1, graphics...)
	for _, l := range content {
		book.Draw(1, st.Put(l.font, l.size, l.x, l.y, l.text))
	}
	p := region.NewPage(pagetest.Lines(t, book.Bytes()))
	require.Len(t, p.Source.Lines, len(content))
	var items []region.Item
	for i := range p.Source.Lines {
		items = append(items, p.ItemOf(&p.Source.Lines[i]))
	}
	slices.SortFunc(items, func(a, b region.Item) int { return cmp.Compare(a.Order, b.Order) })
	nameOf := map[*lines.Line]string{}
	for i, it := range items {
		nameOf[it.Line] = content[i].name
		if content[i].name == field {
			items[i].Flags |= glyph.Annotated
		}
	}
	slices.SortFunc(items, func(a, b region.Item) int {
		return cmp.Or(cmp.Compare(a.Baseline, b.Baseline), cmp.Compare(a.Start, b.Start))
	})
	margin.New().Page(p, items)

	var order []string
	divider := ""
	finder := column.Finder{
		Claim: func(_ *region.Page, items []region.Item) []region.Item {
			divider = cmp.Or(divider, "|")
			return items
		},
		Add: func(_ *region.Page, items []region.Item) {
			var names []string
			for _, it := range items {
				if !slices.Contains(names, nameOf[it.Line]) {
					names = append(names, nameOf[it.Line])
				}
			}
			order, divider = append(order, cmp.Or(divider, "/"), strings.Join(names, " ")), ""
		},
	}
	first, second := finder.SplitSpread(p, items)
	finder.Arrange(p, first)
	divider = "||"
	finder.Arrange(p, second)
	return strings.Join(order[1:], " ")
}

type example struct {
	name string
	page part
	want string
}

func check(t *testing.T, width float64, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { assert.Equal(t, e.want, read(t, width, e.page)) })
	}
}

func (p part) named(name string) part {
	p = slices.Clone(p)
	for i := range p {
		p[i].name = name
	}
	return p
}
