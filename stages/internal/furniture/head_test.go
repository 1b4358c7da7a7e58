package furniture_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// times returns the outcome of so many pages that are alike.
func times(n int, page string) string { return strings.Repeat(page+" / ", n-1) + page }

// once returns the outcome of three pages with furniture that only the first keeps.
func once(text string) string { return "[" + text + "] / " + times(2, "("+text+")") }

func TestPlainHeadsAreLeftOut(t *testing.T) {
	check(t, []example{
		{"at the very top", 3, of(book, head("Tides")), times(3, "(Tides)")},
		{"clear of the text", 3, of(book, at(72, 85, "Tides")), times(3, "(Tides)")},
		{"small, close to the text", 3, of(book, set(st.Roman, 8, 72, 102, "Tides")), times(3, "(Tides)")},
		{"bold, close to a text that starts high", 3, of(book, func(page int) string { return rows(page, 72, 4, "") }, set(st.Bold, 10, 72, 51, "Tides")), times(3, "(Tides)")},
		{"a little larger than the text", 3, of(book, set(st.Roman, 11, 72, 50, "Tides")), times(3, "(Tides)")},
		{"up the side", 3, of(book, upward(60, 400, "Tides")), times(3, "(Tides)")},
		{"with a foot", 3, of(book, head("Tides"), foot("Quay Press")), times(3, "(Tides) (Quay Press)")},
		{"above a line that changes", 3, of(book, head("Tides"), at(72, 85, "Neap", "Spring", "Ebb")), "(Tides) Neap / (Tides) Spring / (Tides) Ebb"},
		{"on facing pages", 4, of(book, head("Ann Lee", "Tides")), times(2, "(Ann Lee) / (Tides)")},
		{"of a long book", 28, of(book, head("Tides")), times(28, "(Tides)")},
		{"large, beside the page's number", 3, of(book, set(st.Bold, 14, 72, 50, "Tides"), set(st.Bold, 14, 500, 50, count("#", 1)...)),
			"[Tides] (1) / (Tides 2) / (Tides 3)"},
		{"after a title page", 4, of(book, only(1, paragraphAt(40)), head("", "Tides", "Tides", "Tides")), " / " + times(3, "(Tides)")},
	})
}

// paragraphAt draws a paragraph of five rows.
func paragraphAt(y float64) layer { return func(page int) string { return rows(page+10, y, 5, ".") } }

func TestOtherHeadsAreWrittenWhereTheyAreNew(t *testing.T) {
	long := "Proceedings of the yearly meeting of the harbour boards of the north and east coasts"
	check(t, []example{
		{"with a number", 3, of(book, head("Contract 77 of 2031")), once("Contract 77 of 2031")},
		{"long", 3, of(book, head(long)), once(long)},
		{"of two rows", 3, of(book, set(st.Roman, 8, 72, 40, long), set(st.Roman, 8, 72, 49, "and isles")), once(long + " and isles")},
		{"one above another", 3, of(book, head("Lee and Sons"), at(72, 80, "Hull")), "[Lee and Sons] [Hull] / " + times(2, "(Lee and Sons) (Hull)")},
		{"of numbered letters", 3, of(letter, head("County Laboratory"), folio), "[County Laboratory] (1) / (County Laboratory) (2) / (County Laboratory) (3)"},
		{"on facing pages of a manual", 6, of(card, head("Cranes", "Quay Ltd"), folio),
			"[Cranes] (1) / [Quay Ltd] (2) / (Cranes) (3) / (Quay Ltd) (4) / (Cranes) (5) / (Quay Ltd) (6)"},
		{"a dictionary's", 3, of(book, head("Ant", "Bee", "Cat"), at(500, 50, count("#", 1)...)), "[Ant] (1) / [Bee] (2) / [Cat] (3)"},
		{"one that only the last page has", 4, of(book, head("Tides", "Tides", "Tides", "Winds")), times(3, "(Tides)") + " / [Winds]"},
		{"a part that changes", 3, of(book, head("Tides"), at(400, 50, "Hull", "Hull", "Whitby")), "(Tides Hull) / (Tides Hull) / (Tides) [Whitby]"},
		{"a value with its label", 3, of(book, head("Filed"), at(400, 50, "02.01.31", "02.01.31", "09.01.31")),
			"[Filed 02.01.31] / (Filed 02.01.31) / [Filed 09.01.31]"},
		{"of two pages", 2, of(book, head("Tides")), "[Tides] / (Tides)"},
		{"of two pages that share nothing else", 2, of(letter, at(72, 400, "Cod", "Ling"), set(st.Roman, 8, 72, 750, "Quay Supplies, 4 Dock Road")),
			"Cod [Quay Supplies, 4 Dock Road] / Ling (Quay Supplies, 4 Dock Road)"},
		{"of two sheets of a form", 2, of(letter, at(72, 400, "Signed"), set(st.Roman, 8, 72, 750, "Quay Supplies, 4 Dock Road")),
			"Signed [Quay Supplies, 4 Dock Road] / Signed [Quay Supplies, 4 Dock Road]"},
		{"of a second page that says so", 2, of(letter, at(72, 400, "Signed"), only(2, at(72, 500, "Quote, page 2")), set(st.Roman, 8, 72, 750, "4 Dock Road")),
			"Signed [4 Dock Road] / Signed Quote, page 2 (4 Dock Road)"},
		{"quoted from the first page", 3, of(book, only(1, at(72, 90, "Printed in Tides 12 (1907), at Hull")), head("", "Tides 12, 1907", "Tides 12, 1907")),
			"Printed in Tides 12 (1907), at Hull / (Tides 12, 1907) / (Tides 12, 1907)"},
		{"with a number that the first page only starts", 3, of(book, only(1, at(72, 90, "Printed in Tides 1907")), head("", "Tides 190 B", "Tides 190 B")),
			"Printed in Tides 1907 / [Tides 190 B] / (Tides 190 B)"},
		{"in another place on the last page", 4, of(book, except(4, head("Printed at the harbour office of Hull in the year 1907"), foot("Printed at the harbour office of Hull in the year 1907"))),
			"[Printed at the harbour office of Hull in the year 1907]" + strings.Repeat(" / (Printed at the harbour office of Hull in the year 1907)", 3)},
		{"quoted after the authors", 3, of(book, head("Tides 12 (1907)", "Lee et al. / Tides 12 (1907)", "Lee et al. / Tides 12 (1907)")),
			"[Tides 12 (1907)] / (Lee et al. / Tides 12 (1907)) / (Lee et al. / Tides 12 (1907))"},
		{"of two facing pages", 2, of(book, head("Ann Lee", "Tides")), "[Ann Lee] / [Tides]"},
		{"marked as a head", 1, of(letter, pagination(at(72, 130, "Tides"))), "[Tides]"},
		{"marked, and close to the text", 1, of(book, pagination(set(st.Bold, 10, 72, 108, "Tides"))), "[Tides]"},
		{"an artifact at the very top", 1, of(letter, artifact(head("Tides"))), "[Tides]"},
		{"a large artifact on two pages", 2, of(letter, artifact(set(st.Bold, 16, 72, 110, "Tides"))), "[Tides] / [Tides]"},
		{"an artifact on two sheets of three", 3, of(card, artifact(head("Copy", "Copy", ""))), "[Copy] / (Copy) / "},
	})
}

func TestHeadsThatRepeatAHeadingAreLeftOut(t *testing.T) {
	heads := func(last string) layer { return head("Tides", "Tides", "Tides", last) }
	opening := func(size float64, text string) layer {
		return except(4, func(page int) string { return st.Put(st.Bold, size, 72, 200, text) + rows(page, 230, 30, ".") }, book)
	}
	const before = "(Tides) / (Tides) / (Tides) / "
	check(t, []example{
		{"large", 4, of(opening(16, "Winds"), heads("Winds")), before + "(Winds) Winds"},
		{"bold", 4, of(opening(10, "Winds"), heads("Winds")), before + "(Winds) Winds"},
		{"without its number", 4, of(opening(16, "2 Winds"), heads("Winds")), before + "(Winds) 2 Winds"},
		{"cut short", 4, of(opening(16, "Winds of the northern coast"), heads("Winds of the northern…")),
			before + "(Winds of the northern…) Winds of the northern coast"},
		{"not one that only starts alike", 4, of(opening(16, "Winds of the northern coast"), heads("Winds of the northern isles")),
			before + "[Winds of the northern isles] Winds of the northern coast"},
		{"not an amount", 4, of(opening(10, "Total 12.00"), heads("Total 12.00")), before + "[Total 12.00] Total 12.00"},
		{"not a number", 4, of(opening(16, "1914"), heads("1914")), before + "[1914] 1914"},
	})
}

func TestTextAtTheEdgeStays(t *testing.T) {
	check(t, []example{
		{"a heading that opens several pages", 5, of(book, set(st.Bold, 9, 72, 102, "Examples", "", "", "Examples", "")), "Examples /  /  / Examples / "},
		{"the title of two slides", 3, of(card, set(st.Bold, 20, 72, 50, "Results", "Results", "Outlook")), "Results / Results / Outlook"},
		{"a small title of three slides", 4, of(card, set(st.Bold, 11, 72, 50, "Aims", "Aims", "Aims", "Costs")), "Aims / Aims / Aims / Costs"},
		{"the title of letters", 4, of(letter, set(st.Bold, 16, 72, 50, "Offer", "Offer", "Offer", "Refusal")), "Offer / Offer / Offer / Refusal"},
		{"a subtitle", 4, of(card, set(st.Bold, 20, 72, 50, "Aims", "Costs", "Risks", "Dates"), set(st.Roman, 8, 72, 90, "Hull", "Hull", "York", "York")),
			"Aims Hull / Costs Hull / Risks York / Dates York"},
		{"a line that two letters share", 3, of(letter, foot("Paid", "Paid", "Open")), "Paid / Paid / Open"},
		{"a sentence where others have a foot", 4, of(book, foot("Tides", "Tides", "Tides", "So it ended.")), times(3, "(Tides)") + " / So it ended."},
		{"a sentence in Japanese", 4, of(book, foot("Tides", "Tides", "Tides", "以上である。")), times(3, "(Tides)") + " / 以上である。"},
		{"larger than the heads", 4, of(book, except(4, set(st.Roman, 11.4, 72, 50, "Winds"), set(st.Roman, 8, 72, 47, "Tides"))), times(3, "(Tides)") + " / Winds"},
		{"a line that two pages of ten end with", 10, of(book, foot("Proof", "Proof", "", "", "", "", "", "", "", "")), "Proof / Proof" + strings.Repeat(" / ", 8)},
		{"where other pages have text", 4, of(book, only(3, paragraphAt(40)), only(4, paragraphAt(40)), head("Notes", "Notes", "", "")), "Notes / Notes /  / "},
		{"an artifact below the top", 1, of(letter, artifact(at(72, 130, "Tides"))), "Tides"},
		{"the first lines of two cards", 2, of(card, head("Ann Lee", "Tom Marsh")), "Ann Lee / Tom Marsh"},
		{"the first lines of four letters", 4, of(letter, head("Ann", "Tom", "Eva", "Raj")), "Ann / Tom / Eva / Raj"},
		{"two bold headings", 2, of(book, set(st.Bold, 10, 72, 50, "Tides", "Winds")), "Tides / Winds"},
		{"two larger headings", 2, of(book, set(st.Roman, 11, 72, 50, "Tides", "Winds")), "Tides / Winds"},
		{"two headings below the top", 2, of(book, at(72, 85, "Tides", "Winds")), "Tides / Winds"},
		{"two first sentences", 2, of(book, head("It rained.", "It froze.")), "It rained. / It froze."},
		{"two last lines", 2, of(book, foot("Ann Lee", "Tom Marsh")), "Ann Lee / Tom Marsh"},
	})
}

func TestValuesOfSeparateSheetsStay(t *testing.T) {
	check(t, []example{
		{"a verdict", 5, of(letter, foot("Passed", "Passed", "Failed", "Passed", "Passed"), at(300, 30, count("#", 1)...)),
			"(1) [Passed] / (2) [Passed] / (3) [Failed] / (4) [Passed] / (5) [Passed]"},
		{"marks", 5, of(card, set(st.Bold, 12, 72, 700, "5 marks", "5 marks", "5 marks", "8 marks", "5 marks")),
			"5 marks / 5 marks / 5 marks / 8 marks / 5 marks"},
		{"totals that alternate", 4, of(card, set(st.Roman, 8, 72, 700, "Due £12", "Due £40"), folio),
			"[Due £12] (1) / [Due £40] (2) / [Due £12] (3) / [Due £40] (4)"},
		{"a date on two sheets of three", 3, of(card, set(st.Roman, 8, 72, 700, "Friday", "Friday", "")), "[Friday] / [Friday] / "},
		{"an account beside the bank's name", 4, of(card, head("Quay Bank"), at(400, 50, "Lee", "Lee", "Lee", "Marsh"), folio),
			"[Quay Bank Lee] (1) / (Quay Bank) [Lee] (2) / (Quay Bank) [Lee] (3) / (Quay Bank) [Marsh] (4)"},
	})
}

func TestHeadsThatNameSections(t *testing.T) {
	heading := func(texts ...string) layer { return set(st.Bold, 14, 72, 270, texts...) }
	small := func(texts ...string) layer { return set(st.Roman, 8, 72, 50, texts...) }
	check(t, []example{
		{"a new one on every page", 3, of(letter, heading("Neap", "Spring", "Ebb"), head("NEAP", "SPRING", "EBB")),
			"(NEAP) Neap / (SPRING) Spring / (EBB) Ebb"},
		{"with a number like an amount", 3, of(letter, heading("1.10 Neap", "", ""), small("1.10 Neap")),
			"(1.10 Neap) 1.10 Neap / (1.10 Neap) / (1.10 Neap)"},
		{"with a version, on every other page", 7, of(letter, folio, head("Tides 2.10", "Quay Press")),
			"[Tides 2.10] (1) / [Quay Press] (2) / (Tides 2.10) (3) / (Quay Press) (4) / (Tides 2.10) (5) / (Quay Press) (6) / (Tides 2.10) (7)"},
		{"without their headings, in a manual", 4, of(letter, folio, small("Neap", "Neap", "Ebb", "Ebb")),
			"[Neap] (1) / (Neap) (2) / [Ebb] (3) / (Ebb) (4)"},
	})
}

func TestNearlyEmptyPagesOfRunningText(t *testing.T) {
	check(t, []example{
		{"a sentence runs over the page", 3, of(head("Tides"), at(72, 95, "The tide turned and", "went out.", "It came back."), folio),
			"(Tides) The tide turned and (1) / (Tides) went out. (2) / (Tides) It came back. (3)"},
		{"a number after a word", 3, of(head("Week"), at(200, 50, count("#", 1)...), at(72, 95, "Ann", "Tom", "Eva")),
			"Week 1 Ann / Week 2 Tom / Week 3 Eva"},
		{"none does", 3, of(head("Tides"), at(72, 95, "It turned.", "It went out.", "It came back."), folio),
			"[Tides] It turned. (1) / (Tides) It went out. (2) / (Tides) It came back. (3)"},
	})
}

func TestHeadsOfNumberedPages(t *testing.T) {
	large := func(y float64, texts ...string) layer { return set(st.Bold, 16, 72, y, texts...) }
	long := "Proceedings of the yearly meeting of the harbour boards of the north and east coasts"
	check(t, []example{
		{"large, and on every other page", 4, of(letter, folio, large(50, "Tides", "")), "[Tides] (1) / (2) / (Tides) (3) / (4)"},
		{"large, and deep in the margin", 5, of(letter, folio, large(110, "Tides", "Tides", "Tides", "Tides", "Index")),
			"[Tides] (1) / (Tides) (2) / (Tides) (3) / (Tides) (4) / Index (5)"},
		{"one that ends with a stop", 4, of(letter, folio, head("", "Lee et al.")), "(1) / [Lee et al.] (2) / (3) / (Lee et al.) (4)"},
		{"not a title that two pages share", 3, of(letter, folio, large(50, "Aims", "Aims", "Costs")), "Aims (1) / Aims (2) / Costs (3)"},
		{"not a subtitle", 3, of(letter, folio, large(50, "Aims", "Costs", "Risks"), at(72, 90, "Hull", "", "Hull")), "Aims Hull (1) / Costs (2) / Risks Hull (3)"},
		{"a line of one that is otherwise whole", 5, of(book, set(st.Roman, 8, 72, 40, long, long, long, long, ""), set(st.Roman, 8, 72, 49, "and isles")),
			"[" + long + " and isles] / " + times(3, "("+long+" and isles)") + " / (and isles)"},
		{"after a title page with another", 4, of(card, folio, head("Draft", "Hull", "Hull", "Hull")), "[Draft] (1) / [Hull] (2) / (Hull) (3) / (Hull) (4)"},
		{"a foot that one unnumbered page adds to", 5, of(letter, foot("Quay Press"), only(5, at(400, 750, "Hull"))),
			"[Quay Press] / " + times(3, "(Quay Press)") + " / (Quay Press) [Hull]"},
		{"a foot that one page has in part", 4, of(card, folio, foot("Lee"), at(400, 750, "May", "May", "", "May")),
			"[Lee May] (1) / (Lee May) (2) / (Lee) (3) / (Lee May) (4)"},
	})
}

func TestPageNumbersInOddPlaces(t *testing.T) {
	terms := func(int) string { return st.Rows(st.Roman, 72, 722, "Terms", "apply", "to", "boats") }
	check(t, []example{
		{"apart from its word", 2, of(card, at(300, 712, "Page"), at(345, 712, count("# of 2", 1)...), terms),
			"(Page 1 of 2) [Terms] [apply] [to] [boats] / (Page 2 of 2) (Terms) (apply) (to) (boats)"},
		{"not a fraction there", 1, of(card, at(300, 680, "1/2"), func(int) string { return st.Rows(st.Roman, 72, 690, "a", "b", "c", "d") }), "1/2 a b c d"},
		{"amid a letterhead", 2, of(card, at(300, 712, count("Page # of 2", 1)...), terms),
			"(Page 1 of 2) [Terms] [apply] [to] [boats] / (Page 2 of 2) (Terms) (apply) (to) (boats)"},
		{"before the foot of slides", 3, of(card, foot(count("# Harbour Days at the Quay", 1)...)),
			"[1 Harbour Days at the Quay] / (2 Harbour Days at the Quay) / (3 Harbour Days at the Quay)"},
		{"in an excerpt of tables", 2, of(card, at(72, 400, "Table 1: Cod", "Table 2: Ling"), at(300, 770, count("#", 41)...)), "Table 1: Cod (41) / Table 2: Ling (42)"},
	})
}

func TestSpreadsHaveTwoNumbers(t *testing.T) {
	book := st.NewBook(1200, 792)
	for page := 1; page <= 3; page++ {
		book.Draw(page, letter(page), at(72, 770, strconv.Itoa(2*page+10))(page), at(1100, 770, strconv.Itoa(2*page+11))(page))
	}
	assert.Equal(t, "(12 13) / (14 15) / (16 17)", outcome(t, book.Bytes()))
}

func TestNumbersWithinHeads(t *testing.T) {
	const report = "The state of the harbour"
	check(t, []example{
		{"after a word space", 4, of(letter, head(count(report+" #", 2)...)), "[" + report + " 2] / (" + report + " 3) / (" + report + " 4) / (" + report + " 5)"},
		{"called a page's number", 2, of(card, foot(count("Page No. #", 1)...)), "(Page No. 1) / (Page No. 2)"},
		{"after a slash", 3, of(letter, foot(count("Tides / #", 1)...)), "[Tides / 1] / (Tides / 2) / (Tides / 3)"},
		{"of an article", 4, of(book, foot(count("035406-#", 1)...)), "[035406-1] / (035406-2) / (035406-3) / (035406-4)"},
		{"at the outer ends, in an excerpt", 4, of(letter, head("72", "Tides", "74", "Tides"), at(500, 50, "Ports", "73", "Ports", "75")),
			"(72) [Ports] / [Tides] (73) / (74 Ports) / (Tides 75)"},
		{"in the side margin", 3, of(book, at(10, 122, "Tides"), at(10, 170, count("#", 164)...)), "(Tides) (164) / (Tides) (165) / (Tides) (166)"},
	})
}
