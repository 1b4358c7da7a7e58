package row_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

// A piece is text in an element of the structure tree. Without a tag it is an artifact.
type piece struct {
	tag  string
	x, y float64
	text string
	kids []piece
}

// at returns a piece on the given row of the page.
func at(row float64, tag, text string) piece {
	return piece{tag: tag, x: 100, y: 300 + 12*row, text: text}
}

func (p piece) from(x float64) piece {
	p.x = x
	return p
}

func group(tag string, kids ...piece) piece { return piece{tag: tag, kids: kids} }

func (p piece) draw(b *st.Book) {
	if p.kids == nil {
		b.Story(st.Frame{Page: 1, X: p.x, Y: p.y, Width: 400, Height: 100}).Set(st.Style{Tag: p.tag}, p.text)
		return
	}
	b.Group(p.tag, func() {
		for _, kid := range p.kids {
			kid.draw(b)
		}
	})
}

func TestTags(t *testing.T) {
	const long, other = "a long line of text", "another long line"
	for _, test := range []struct {
		name   string
		pieces []piece
		want   string // each row, after the role of its element
	}{
		{"give the order", []piece{at(2, "H1", "b"), at(0, "P", "a")}, "H1 b|P a"},
		{"an untagged row stays behind the one above it", []piece{at(4, "P", "c"), at(0, "P", "a"), at(2, "", "b")}, "P c|P a|b"},
		{"an untagged bullet goes with its text", []piece{at(2, "", "•"), at(2, "LI", "b").from(120), at(0, "P", "a")}, "LI • b|P a"},
		{"a paragraph in a list is its item", []piece{group("LI", group("LBody", at(0, "P", "a")))}, "LI a"},
		{"code is a block, unless it is in one", []piece{at(0, "Code", "a"), group("P", at(2, "Code", "b"))}, "Code a|P b"},
		{"rows outside any block keep their own order", []piece{at(2, "Span", "b"), at(0, "Span", "a")}, "b|a"},
		{
			"a paragraph's rows stay together",
			[]piece{group("P", at(0, "Span", "a"), at(4, "Caption", "c"), at(1, "Span", "b"))}, "P a|P b|Caption c",
		},
		{"a note stays at the foot", []piece{at(0, "P", "a"), at(9, "Note", "n"), at(2, "P", "b")}, "P a|P b|Note n"},
		{"and so does one of PDF 2.0", []piece{at(0, "P", "a"), at(9, "FENote", "n"), at(2, "P", "b")}, "P a|P b|FENote n"},
		{"blocks side by side are parted", []piece{at(0, "P", long), at(0, "P", other).from(300)}, "P " + long + "|P " + other},
		{"a loose space parts none", []piece{at(0, "P", long), at(0, "P", other).from(110 + widthOf(long))}, "P " + long + " " + other},
		{"lines of one block are not", []piece{group("P", at(0, "Span", long), at(0, "Span", other).from(300))}, "P " + long + " " + other},
		{"nor is a label from its text", []piece{at(0, "P", "To:"), at(0, "P", long).from(300)}, "P To: " + long},
		{"nor a value", []piece{at(0, "P", long), at(0, "P", "yes").from(300)}, "P " + long + " yes"},
		{"nor a line in no block", []piece{at(0, "P", long), at(0, "Span", other).from(300)}, "P " + long + " " + other},
		{"on either side", []piece{at(0, "Span", long), at(0, "P", other).from(300)}, long + " " + other},
		{"tags on few rows are ignored", []piece{at(0, "H1", "a"), at(2, "", "b"), at(4, "", "c")}, "a|b|c"},
		{"running heads do not count", []piece{at(-22, "", "head"), at(0, "H1", "a"), at(36, "", "foot")}, "head|H1 a|foot"},
		{"tags that run up the page are ignored", []piece{at(6, "P", "d"), at(4, "P", "c"), at(2, "P", "b"), at(0, "P", "a")}, "a|b|c|d"},
		{
			"but they may run backwards along a row",
			[]piece{at(0, "P", long).from(400), at(0, "P", other).from(250), at(0, "H2", long)}, "P " + long + "|P " + other + "|H2 " + long,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			book := st.NewTaggedBook(612, 792)
			group("Sect", test.pieces...).draw(book)
			p := pagetest.Regions(t, book.Bytes())
			rows := pagetest.Rows(p, anyRow)
			for i, r := range p.Rows {
				if r.Element != nil {
					rows[i] = r.Element.Role + " " + rows[i]
				}
			}
			assert.Equal(t, test.want, strings.Join(rows, "|"))
		})
	}
}
