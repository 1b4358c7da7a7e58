package margin_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

const sentence = "the text of the page runs on from row to row"

func put(size, x, y float64, text string) string { return st.Put(st.Roman, size, x, y, text) }

// rows returns n rows of text from y down, so many points apart.
func rows(font, text string, y, leading float64, n int) (content string) {
	for i := range n {
		content += st.Put(font, 10, 100, y+leading*float64(i), text)
	}
	return content
}

// body has its first baseline at 100, and its last at 688.
var body = rows(st.Roman, sentence, 100, 12, 50)

// turned returns text that is turned anticlockwise about its start.
func turned(degrees, size, x, y float64, text string) string {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return fmt.Sprintf("q %.4f %.4f %.4f %.4f %g %g cm %s Q\n", cos, sin, -sin, cos, x, 792-y, put(size, 0, 792, text))
}

func faint(content string) string { return "q /Faint gs " + content + "Q\n" }

func watermark(content string) string {
	return "/Artifact<</Type/Pagination/Subtype/Watermark>>BDC " + content + "EMC\n"
}

type example struct{ name, content, want string }

// check compares what is found outside the text of each page: rows at its edges, and those claimed as margin.
func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			b := pdftest.New()
			b.AddPage(pdftest.Page{Content: e.content, Fonts: st.Fonts(b), Resources: "/ExtGState<</Faint<</ca 0.3>>>>"})
			p := pagetest.Regions(t, b.Bytes())
			var found []string
			for place, name := range []string{"margin", region.Top: "top", region.Bottom: "bottom", region.Side: "side"} {
				texts := pagetest.Rows(p, func(r *region.Row) bool {
					if p.ClaimOf(r).Kind == block.Margin {
						return name == "margin"
					}
					return r.Edge != region.NoEdge && r.Edge == region.Edge(place)
				})
				if texts != nil {
					found = append(found, name+": "+strings.Join(texts, ", "))
				}
			}
			assert.Equal(t, e.want, strings.Join(found, "; "))
		})
	}
}

func TestTopAndBottom(t *testing.T) {
	short, doubleSpaced := rows(st.Roman, sentence, 100, 12, 30), rows(st.Roman, sentence, 100, 24, 25)
	head := put(8, 100, 60, "Head")
	check(t, []example{
		{"text alone has none", body, ""},
		{"a head and a foot", head + body + put(8, 100, 730, "Foot"), "top: Head; bottom: Foot"},
		{"a head in four parts", head + put(8, 200, 60, "of") + put(8, 300, 60, "this") + put(8, 400, 60, "page") + body, "top: Head of this page"},
		{"a head of three rows", st.Rows(st.Roman, 100, 40, "A", "B", "C") + body, "top: A, B, C"},
		{"four rows are text", st.Rows(st.Roman, 100, 30, "A", "B", "C", "D") + body, ""},
		{"a row far from the edge is text", put(10, 100, 200, "Title") + rows(st.Roman, sentence, 260, 12, 9), ""},
		{"so is one that the text follows closely", rows(st.Roman, sentence, 168, 12, 9), ""},
		{"double spacing sets no row apart", doubleSpaced, ""},
		{"but a small head needs less space", put(8, 100, 82, "Head") + doubleSpaced, "top: Head"},
		{"a page number that the text runs up to", body + put(10, 300, 700, "12"), "bottom: 12"},
		{"a number in the second row is text", put(10, 100, 76, "Chapter") + put(10, 100, 88, "12") + body, ""},
		{"the number of a small page on a large sheet", short + put(10, 200, 480, "12"), "bottom: 12"},
		{"also beside turned text", short + put(10, 200, 480, "12") + turned(90, 10, 560, 400, "Proof"), "bottom: 12; side: Proof"},
		{"a last word is no page number", short + put(10, 200, 480, "End"), ""},
		{"nor a program's output", short + st.Put(st.Mono, 10, 100, 480, "12"), ""},
		{"nor a number in the upper half", rows(st.Roman, sentence, 100, 12, 9) + put(10, 200, 300, "12"), ""},
		{"nor one that wrapped", short + put(10, 100, 460, "1914"), ""},
		{"a turned label does not tie a head to the text", head + body + turned(90, 10, 400, 300, strings.Repeat("label ", 8)), "top: Head"},
		{"nor does a watermark", head + body + watermark(put(40, 350, 90, "Copy")), "margin: Copy; top: Head"},
		{"turned text in the corner belongs to the top", body + turned(-90, 10, 570, 20, "Copy two"), "top: Copy two"},
		{"a turned number against the text is no page number", body + turned(90, 10, 300, 701, "12"), ""},
		{"slanting text is no head", turned(30, 10, 400, 60, "New") + body, ""},
	})
}

func TestLineSpacingIsThatOfTheBody(t *testing.T) {
	// Each page draws something else before its text, whose spacing decides whether the first row stands apart.
	list := func(size, leading float64) (content string) {
		for i := range 16 {
			content += put(size, 400, 180+leading*float64(i), "item")
		}
		return content
	}
	var cells, mixed string
	for i := range 16 {
		cells += put(10, 100+30*float64(i%8), 300+24*float64(i/8), "cell")
		mixed += put(10-2*float64(i%2), 400, 180+24*float64(i), "item")
	}
	head := put(10, 100, 80, "Head")
	check(t, []example{
		{"not of larger type", list(14, 26) + head + body, "top: Head"},
		{"not of mixed type", mixed + head + body, "top: Head"},
		{"not of rows far apart", list(10, 28) + head + body, "top: Head"},
		{"not of cells in a row", cells + rows(st.Roman, sentence, 100, 24, 8), ""},
		{"two steps are too few to tell", st.Rows(st.Roman, 100, 150, "Head", "", sentence, "", sentence), "top: Head"},
	})
}

func TestVerticalPages(t *testing.T) {
	down := func(size, x, y float64, text string) string { return st.Put(st.Vertical, size, x, y, text) }
	// text returns 25 lines from x leftwards.
	text := func(x float64) (content string) {
		for i := range 25 {
			content += down(10, x-17*float64(i), 100, strings.Repeat("縦書きの本文", 9))
		}
		return content
	}
	check(t, []example{
		{"text alone has no head", text(570), ""},
		{"a small head down the side", down(8, 530, 100, "第一章") + down(8, 530, 300, "旅立ち") + text(510), "side: 第一章 旅立ち"},
		{"a small head near the top belongs to the side", down(8, 570, 40, "第一章") + text(510), "side: 第一章"},
		{"a level head in the corner belongs to the top", put(8, 550, 60, "Head") + text(510), "top: Head"},
		{"and needs less space than the lines have", put(10, 300, 91, "Head") + text(510), "top: Head"},
		{"a level head in the side margin is no stamp", put(10, 540, 400, "Part one") + text(510), "side: Part one"},
		{"a head in the text's size is set far in", down(10, 529, 200, "第一章") + text(510), "side: 第一章"},
		{"a first line that stands apart is not", down(10, 560, 110, "その日の朝のことである。") + text(510), ""},
		{"nor is a large title", down(16, 560, 200, "第一章") + text(510), ""},
		{"nor the second line", down(10, 580, 110, "その日の朝のことである。") + down(10, 550, 200, "第一章") + text(510), ""},
		{"a level word among the tops of the lines is none", text(570) + put(10, 100, 110, "Map"), ""},
		{"a level caption that runs down the page is none", rows(st.Roman, "Map", 165, 12, 5) + strings.ReplaceAll(text(570), " 692 ", " 560 "), ""},
	})
}

func TestWatermarksAndStamps(t *testing.T) {
	const picture = "q 60 0 0 200 10 300 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
	stamp := turned(90, 10, 40, 450, "Received in May")
	table := turned(90, 10, 66, 600, "a turned row") + turned(90, 10, 78, 600, "a turned row")
	check(t, []example{
		{"marked as a watermark", body + watermark(put(10, 400, 400, "Copy")), "margin: Copy"},
		{"large and slanting", body + turned(45, 60, 200, 500, "DRAFT"), "margin: DRAFT"},
		{"large, faint and turned", body + faint(turned(90, 60, 450, 500, "DRAFT")), "margin: DRAFT"},
		{"a large turned title is text", body + turned(90, 60, 450, 500, "NEWS"), ""},
		{"so is a faint one that is level", body + faint(put(40, 350, 400, "NEWS")), ""},
		{"and a small slanting label", body + turned(45, 10, 400, 500, "North"), ""},
		{"large, faint and level, across the text", body + faint(put(40, 120, 400, "SECRET")), "margin: SECRET"},
		{"a stamp in the margin of prose", body + stamp, "margin: Received in May"},
		{"one word may be a thumb index", body + turned(90, 10, 40, 450, "Birds"), "side: Birds"},
		{"so may Japanese", body + turned(90, 10, 40, 450, "第一章 旅立ち"), "side: 第一章 旅立ち"},
		{"the label of a chart's axis is no stamp", picture + body + stamp, "side: Received in May"},
		{"nor is a label on a page without prose", put(10, 100, 400, sentence) + stamp, "side: Received in May"},
		{"nor one amid the page", body + turned(90, 10, 400, 450, "Received in May"), ""},
		{"nor the first rows of a turned table", rows(st.Roman, sentence, 200, 12, 9) + table, ""},
	})
}

func TestLineNumbers(t *testing.T) {
	// numbers returns numbers beside every so many rows of the text, and how they read as a margin.
	numbers := func(x float64, every int, values ...int) (content, margin string) {
		var texts []string
		for i, v := range values {
			texts = append(texts, strconv.Itoa(v))
			content += put(10, x, 200+12*float64(every*(i+1)-1), texts[i])
		}
		return content, "margin: " + strings.Join(texts, ", ")
	}
	var upTo30 []int
	for i := range 30 {
		upTo30 = append(upTo30, i+1)
	}
	text := rows(st.Roman, sentence, 200, 12, 30)
	each, eachMargin := numbers(70, 1, upTo30...)
	fifth, fifthMargin := numbers(70, 5, 5, 10, 15, 20, 25, 30)
	after, _ := numbers(350, 5, 5, 10, 15, 20, 25, 30)
	restart, restartMargin := numbers(70, 1, slices.Concat(upTo30[10:], upTo30[:10])...)
	var tenths []string
	for n := 10; n <= 50; n += 10 {
		tenths = append(tenths, put(10, 70, 88+12*float64(n), strconv.Itoa(n)))
	}
	columns, blanks, grid, large := text, "", "", ""
	for i := range 30 {
		columns += put(10, 345, 200+12*float64(i), sentence[:40])
		blanks += st.Rule(100, 400, 201+12*float64(i))
		large += put(12, 70, 200+12*float64(i), strconv.Itoa(i+1))
		grid += st.Rule(60, 400, 203+12*float64(i))
	}
	only := func(content, _ string) string { return content }
	check(t, []example{
		{"beside each line", text + each, eachMargin},
		{"not those of a table's rows", text + each + grid, ""},
		{"not numbers larger than the text", text + large, ""},
		{"beside every fifth", text + fifth, fifthMargin},
		{"beside every tenth", body + strings.Join(tenths, ""), "margin: 10, 20, 30, 40, 50"},
		{"after the lines", text + after, fifthMargin},
		{"starting again once", text + restart, restartMargin},
		{"under a head that starts further out", put(8, 60, 60, "A running head") + text + fifth, fifthMargin + "; top: A running head"},
		{"beside a turned word", turned(90, 10, 40, 760, "Proof") + turned(90, 10, 500, 780, "Plate"+strings.Repeat("s", 40)) + text + fifth, fifthMargin + "; bottom: Proof"},
		{"a page number is not one of them", text + fifth + put(10, 200, 740, "7"), fifthMargin + "; bottom: 7"},
		{"down to the foot of the page", rows(st.Roman, sentence, 200, 12, 39) + put(10, 100, 680, "End") + only(numbers(70, 5, 5, 10, 15, 20, 25, 30, 35)) + put(10, 70, 680, "40"), fifthMargin + ", 35, 40; bottom: End"},
		{"nor is one that stands under them", text + fifth + put(10, 70, 740, "7"), fifthMargin + "; bottom: 7"},
		{"on a short last page", rows(st.Roman, sentence, 200, 12, 3) + only(numbers(70, 1, 17, 18, 19)), "margin: 17, 18, 19"},
		{"beside typewritten prose", rows(st.Mono, sentence, 200, 12, 30) + each, eachMargin},
		{"on pleading paper, wherever the text stands", rows(st.Roman, "Plaintiff,", 206, 48, 5) + each, eachMargin},
		{"on both sides of two columns", columns + each + only(numbers(570, 1, upTo30...)), eachMargin + strings.Replace(eachMargin, "margin:", ",", 1)},
		{"in the gutter", columns + only(numbers(326, 5, 5, 10, 15, 20, 25, 30)), fifthMargin},
		{"a short numbered list has none", rows(st.Roman, "Each of these items is a whole sentence.", 200, 12, 9) + only(numbers(70, 1, upTo30[:9]...)), ""},
		{"nor has one amid a page", text + only(numbers(70, 1, 1, 2, 3)), ""},
		{"nor a blank form", blanks + each, ""},
		{"nor have numbered paragraphs", text + only(numbers(70, 2, upTo30[:15]...)), ""},
		{"nor the rows of a table", rows(st.Roman, "Oslo", 200, 12, 30) + each, ""},
		{"nor a listing", rows(st.Mono, sentence, 200, 36, 10) + rows(st.Mono, "end", 212, 36, 10) + rows(st.Mono, "}", 224, 36, 10) + each, ""},
		{"nor a table of contents", text + only(numbers(350, 5, 5, 10, 12, 31, 40, 44)), ""},
		{"nor a list of leap years", rows(st.Roman, sentence, 200, 12, 16) + only(numbers(60, 1, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64)), ""},
	})
}
