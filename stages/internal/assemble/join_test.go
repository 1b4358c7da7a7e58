package assemble_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

// An example is some pages, and their blocks in short: the kind, if not a paragraph, and the first and last word.
type example struct {
	name  string
	pages []string
	want  string
}

func pages(contents ...string) []string { return contents }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			var got []string
			for _, b := range assembleBlocks(t, assemble.Options{}, e.pages...) {
				words := strings.Fields(b.Text)
				if len(words) > 1 {
					words[0] += "…" + words[len(words)-1]
				}
				got = append(got, strings.TrimPrefix(fmt.Sprintf("%v:%s", b.Kind, words[0]), "paragraph:"))
			}
			assert.Equal(t, e.want, strings.Join(got, " "))
		})
	}
}

// sized returns rows of any size.
func sized(font string, size, x, y float64, rows ...string) (content string) {
	for i, row := range rows {
		content += st.Put(font, size, x, y+1.2*size*float64(i), row)
	}
	return content
}

// grid returns a ruled table 240 points wide, whose rows have their cells divided by "|".
func grid(size, y float64, rows ...string) (content string) {
	for i, row := range rows {
		cells := strings.Split(row, "|")
		width, top := 240/float64(len(cells)), y+20*float64(i)
		for j, text := range cells {
			content += st.Outline(72+width*float64(j), top, width, 20) + st.Put(st.Roman, size, 76+width*float64(j), top+15, text)
		}
	}
	return content
}

func picture(x, y, width, height float64) string {
	return fmt.Sprintf("q %g 0 0 %g %g %g cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n", width, height, x, 792-y-height)
}

// start is a paragraph that breaks off at y 348, and rest the end of it.
var start = body("Boats leave the harbour at six", "and sail along the coast until", "they reach the bank, where all", "the nets are put out, and then", "they wait for the turn of that")

func rest(y float64) string {
	return st.Rows(st.Roman, 72, y, "tide which brings the fish and", "takes them home.")
}

func TestAParagraphGoesOnPastFloats(t *testing.T) {
	const whole, parted = "Boats…home.", "Boats…that"
	caption := at(250, "Figure 1: A map.")
	plate := func(n int) string { return at(250+30*float64(n), fmt.Sprintf("Plate %d: A map.", n)) }
	listing := st.Rows(st.Mono, 92, 200, "make", "make test")
	quote := sized(st.Roman, 14, 72, 150, "Never has the", "sea been that", "calm, says an", "old skipper.")
	check(t, []example{
		{"small print", pages(start, sized(st.Roman, 8, 72, 250, "Source: the port.")+rest(300)), whole + " Source:…port."},
		{"a pull quote", pages(start, quote+rest(300)), whole + " Never…skipper."},
		{"a label in a picture", pages(start, picture(72, 150, 150, 100)+at(200, "North")+rest(300)), whole + " North"},
		{"a turned label", pages(start+"q 0 1 -1 0 300 400 cm "+st.Put(st.Roman, 10, 0, 792, "Depth")+"Q\n", rest(300)), whole + " Depth"},
		{"a listing with a caption", pages(start, listing+caption+rest(300)), whole + " code:make…test caption:Figure…map."},
		{"a caption in its own column", pages(start + at(380, "Figure 1: A map.") + rest(410)), whole + " caption:Figure…map."},
		{"a picture in its own column", pages(start + picture(72, 360, 150, 80) + rest(460)), whole},
		{"two pages of plates", pages(start, plate(1), plate(2), rest(300)), whole + " caption:Plate…map. caption:Plate…map."},
		{"a blank page", pages(start, "", rest(300)), whole},
		{"a head that only one page has", pages(start, at(40, "Fishing")+rest(90)+body("More text stands further down", "the page.")), whole + " Fishing More…page."},
		{"small print that breaks off itself", pages(sized(st.Roman, 8, 72, 200, "Small print opens the page and it has", "no stop at the end of its second row")+start, caption+rest(300)),
			"Small…row " + whole + " caption:Figure…map."},
		{"not a listing without one, and small print", pages(start, listing+sized(st.Roman, 8, 72, 250, "Source: the port.")+rest(300)), parted + " code:make…test Source:…port. tide…home."},
		{"a sidebar in the type of the body", pages(start, st.Rows(st.Roman, 72, 30, "    Notice to all who fish in", "these waters.")+rest(90)+fullPageAt(130)), whole + " Notice…waters. Rows…end."},
		{"not three blank pages", pages(start, "", "", "", rest(300)), parted + " tide…home."},
		{"not a heading", pages(start, st.Put(st.Bold, 14, 72, 250, "Tides")+rest(300)), parted + " heading:Tides tide…home."},
		{"not a bold heading at the top", pages(start, st.Put(st.Bold, 10, 72, 40, "Tides")+rest(90)), parted + " heading:Tides tide…home."},
		{"not a large heading at the top", pages(start, st.Put(st.Roman, 14, 72, 40, "Tides")+rest(90)), parted + " heading:Tides tide…home."},
		{"not a picture beside the gap", pages(start + picture(300, 360, 150, 80) + rest(460)), parted + " tide…home."},
		{"not a picture in the left margin", pages(start + picture(10, 360, 50, 80) + rest(460)), parted + " tide…home."},
		{"not a picture above it", pages(picture(72, 150, 150, 80) + start + rest(460)), parted + " tide…home."},
		{"not a picture below the rest", pages(start + rest(460) + picture(72, 500, 150, 80)), parted + " tide…home."},
		{"not a heading on the same backdrop", pages(picture(60, 280, 200, 100)+start, picture(60, 200, 200, 150)+st.Put(st.Bold, 14, 72, 250, "Tides")+rest(300)), parted + " heading:Tides tide…home."},
	})
}

func TestWhatCarriesOnOverAPage(t *testing.T) {
	item := body("• Boats leave the harbour when", "  the sun is up and sail until", "  they meet the turn of a long")
	name := body("Dover tide") + st.Rows(st.Mono, 92, 318, "a", "b") + fullPageAt(400)
	ended := body("   Boats leave the harbour and", "sail along the coast until all", "the nets are out in the water.")
	caption := at(250, "Figure 1: A map.")
	check(t, []example{
		{"a list item", pages(item, caption+body("  tide.")), "list-item:•…tide. caption:Figure…map."},
		{"a number that only wrapped", pages(start, body("3. The tide brings the fish in", "and takes them home.")), "Boats…home."},
		{"a path that only wrapped", pages(start, st.Rows(st.Mono, 72, 300, "/var/tide")), "Boats…/var/tide"},
		{"a last word at the top", pages(start, at(40, "Harbour.")+fullPage), "Boats…Harbour. Rows…end."},
		{"small letters at the top", pages(start, at(40, "tide")+fullPage), "Boats…tide Rows…end."},
		{"a long row at the top", pages(start, at(40, "Dover tide, which is known as")+st.Rows(st.Mono, 92, 90, "a", "b")), "Boats…as code:a…b"},
		{"a name before a listing", pages(start, name), "Boats…tide code:a…b Rows…end."},
		{"a name on the same backdrop", pages(picture(60, 280, 200, 100)+start, picture(60, 280, 200, 100)+name), "Boats…tide code:a…b Rows…end."},
		{"not a list after a sentence", pages(ended, body("1. The tide brings the fish in", "and takes them home.")), "Boats…water. list-item:1.…home."},
		{"not a listing", pages(start, st.Rows(st.Mono, 72, 300, "make", "make test")), "Boats…that code:make…test"},
		{"not a command after a sentence", pages(ended, st.Rows(st.Mono, 72, 300, "make")), "Boats…water. code:make"},
		{"not the next item", pages(body("a) boats that leave port early", "   and stay out at sea all day"), body("b) boats that stay")), "list-item:a)…day list-item:b)…stay"},
		{"not text after a caption", pages(body("Figure 1: The boats that leave", "the harbour in the early hours"), rest(300)), "caption:Figure…hours tide…home."},
		{"not text after a caption and a float", pages(body("Figure 2: The boats that leave", "the harbour in the early hours"), caption+rest(300)),
			"caption:Figure…hours caption:Figure…map. tide…home."},
		{"not a chapter after a blank page", pages(ended, "", body("Morning came, and with it came", "the wind.")), "Boats…water. Morning…wind."},
	})
}

func TestWhereAListingEnds(t *testing.T) {
	code := func(x float64, rows ...string) string { return st.Rows(st.Mono, x, 200, rows...) + start }
	first := func(x float64, rows ...string) string { return fullPage + st.Rows(st.Mono, x, 400, rows...) }
	const joined, parted = "Rows…end. code:one…four Boats…that", "Rows…end. code:one…two code:three…four Boats…that"
	check(t, []example{
		{"its last row may stand alone", pages(first(72, "one", "two"), code(72, "four")), joined},
		{"and so may its first", pages(first(72, "one"), code(72, "three", "four")), joined},
		{"two commands stay apart", pages(first(72, "one two"), code(72, "three four")), parted},
		{"at another size", pages(first(72, "one", "two"), sized(st.Mono, 8, 72, 200, "three", "four")+start), parted},
		{"at a shallower margin", pages(first(112, "one", "two"), code(72, "three", "four")), parted},
		{"but not on a page that it has to itself", pages(first(92, "one", "two"), st.Rows(st.Mono, 92, 200, "three", "four")), "Rows…end. code:one…four"},
		{"but not at a page number", pages(first(72, "one", "two")+at(750, "1"), code(72, "three", "four")+at(750, "2")), "Rows…end. code:one…four footer:1 Boats…that footer:2"},
		{"at a far deeper margin", pages(first(72, "one", "two"), code(300, "three", "four")), parted},
		{"at text", pages(first(72, "one", "two"), start), "Rows…end. code:one…two Boats…that"},
		{"at a picture", pages(st.Rows(st.Mono, 72, 100, "one", "two") + picture(72, 120, 100, 60) + code(72, "three", "four")), "code:one…two code:three…four Boats…that"},
	})
}

func TestAChapterLabelJoinsItsTitle(t *testing.T) {
	label := func(size float64) string { return st.Put(st.Roman, size, 72, 170, "Chapter 3") }
	title := func(size float64) string { return st.Put(st.Bold, size, 72, 200, "Tides") + fullPageAt(230) }
	opening := sized(st.Roman, 12, 72, 200, slices.Repeat([]string{"it rained and it rained and"}, 5)...)
	for name, test := range map[string]struct {
		pages []string
		want  string
	}{
		"in the body's size":            {pages(label(10) + title(20)), "Chapter 3 Tides"},
		"not in small print":            {pages(label(8) + title(20)), "Chapter 3"},
		"not from the page before":      {pages(label(16), title(20)), "Chapter 3"},
		"not the text under it":         {pages(label(16) + at(200, "It rained.") + fullPageAt(230)), "Chapter 3"},
		"not a large opening paragraph": {pages(label(16) + opening + fullPageAt(300)), "Chapter 3"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, assembleBlocks(t, assemble.Options{}, test.pages...)[0].Text)
		})
	}
	t.Run("nor a table", func(t *testing.T) {
		table := grid(14, 190, "Tide|Time", "High|Noon")
		assert.Equal(t, "Chapter 3", assembleBlocks(t, assemble.Options{}, label(16)+fullPageAt(300)+table)[0].Text)
	})
	t.Run("and is not left above it in the path", func(t *testing.T) {
		blocks := assembleBlocks(t, assemble.Options{}, label(24)+title(16))
		assert.Equal(t, 1, blocks[0].Level)
		assert.Equal(t, []string{"Chapter 3 Tides"}, blocks[1].Headings)
	})
}

func fullPageAt(y float64) string {
	return st.Rows(st.Roman, 72, y, append(slices.Repeat([]string{"Rows of text fill the page and"}, 20), "end.")...)
}

func TestAListStaysOpenPastNotesAndPageNumbers(t *testing.T) {
	first := body("Boats need these, and no more:", "• sails", "    • jib") + st.Put(st.Roman, 7, 222, 296, "1") + footnote("1 A note.") + at(750, "1")
	var levels []int
	for _, b := range assembleBlocks(t, assemble.Options{}, first, body("    • mainsail", "• oars")+at(750, "2")) {
		if b.Level > 0 {
			levels = append(levels, b.Level)
		}
	}
	assert.Equal(t, []int{1, 2, 2, 1}, levels)
}

func TestProseDecidesTheSizeOfTheBody(t *testing.T) {
	prose := sized(st.Roman, 12, 72, 100, "The sizes are listed", "below")
	var labels strings.Builder
	for i := range 8 {
		labels.WriteString(st.Put(st.Roman, 8, 72, 200+30*float64(i), "Ten feet."))
	}
	check(t, []example{
		{"not a longer listing", pages(prose + sized(st.Mono, 8, 72, 200, slices.Repeat([]string{"x = x + 1"}, 10)...)), "The…below code:x…1"},
		{"nor many labels", pages(prose + labels.String()), "The…below" + strings.Repeat(" Ten…feet.", 8)},
	})
}

func TestAParagraphGoesOnInTheNextColumn(t *testing.T) {
	column := func(x, y float64, first, last string) string {
		return st.Rows(st.Roman, x, y, slices.Concat([]string{first}, slices.Repeat([]string{"and sail along the coast until"}, 8), []string{last})...)
	}
	const opens, breaks, resumes, ends = "Boats leave the harbour at six", "they wait for the turn of that", "tide which brings the fish and", "they are home."
	left := column(72, 200, opens, breaks)
	wide := st.Rows(st.Roman, 72, 360, "where a new part of the page starts and runs across both of them", "to its end.")
	check(t, []example{
		{"at its top", pages(left + column(240, 200, resumes, ends)), "Boats…home."},
		{"past small print", pages(left + sized(st.Roman, 8, 240, 200, "Source: the port.") + column(240, 224, resumes, ends)), "Boats…home. Source:…port."},
		{"not in a band further down", pages(column(72, 200, opens, ends) + column(240, 200, opens, breaks) + wide), "Boats…home. Boats…that where…end."},
	})
}

func TestNothingGoesOnOverPagesThatAreLeftOut(t *testing.T) {
	assert.Len(t, assembleBlocks(t, assemble.Options{Wanted: func(page int) bool { return page != 2 }}, start, fullPage, rest(300)), 2)
}

func TestWhereATableEnds(t *testing.T) {
	first := grid(10, 500, "Boat|Tons", "Tern|31")
	const parted = "table:Boat…31 table:Gull…40"
	check(t, []example{
		{"not at an empty cell", pages(first, grid(10, 200, "Gull|", "Skua|40", "Auk|9")), "table:Boat…9"},
		{"not where the first part is only a header of two rows", pages(grid(10, 500, "Boat|Weight", "name|tons"), grid(10, 200, "Boat|Weight", "name|tons", "Auk|9")), "table:Boat…9"},
		{"at other columns", pages(first, grid(10, 200, "Gull|a|12", "Skua|b|40")), parted},
		{"at another size", pages(first, grid(8, 200, "Gull|12", "Skua|40")), parted},
	})
}

func TestNothingGoesOnFromSlideToSlide(t *testing.T) {
	book := st.NewBook(720, 540)
	book.Draw(1, st.Put(st.Roman, 24, 72, 500, "Boats leave the harbour at six and"))
	book.Draw(2, st.Put(st.Roman, 24, 72, 500, "tides bring the fish."))
	assert.Len(t, sketchtest.Read(t, book.Bytes(), stages.Options{}), 2)
}

func TestAnItemGoesOnAloneOverThePage(t *testing.T) {
	item := fullPage + at(400, "1.") + st.Put(st.Roman, 10, 92, 400, "Nets are put out and then we")
	rest := st.Put(st.Roman, 10, 92, 200, "Wait.") + st.Put(st.Roman, 10, 40, 300, "A wider line starts much further out than the text.")
	assert.Contains(t, read(t, item, rest), "list-item: 1. Nets are put out and then we Wait.")
}
