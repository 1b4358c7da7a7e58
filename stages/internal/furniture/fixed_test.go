package furniture_test

import (
	"strconv"
	"strings"
	"testing"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

const terms = "This ticket cannot be exchanged or refunded."

func TestFixedTextIsWrittenOnce(t *testing.T) {
	name := set(st.Bold, 18, 72, 110, "Quay Ltd")
	stamp := func(page int) string {
		return "q .7 .7 -.7 .7 400 0 cm " + set(st.Roman, 60, 72, 600, "VOID")(page) + "Q\n"
	}
	check(t, []example{
		{"a letterhead", 3, of(letter, name), once("Quay Ltd")},
		{"a letterhead under a head", 3, of(letter, head(count("Page #", 1)...), name), "(Page 1) [Quay Ltd] / (Page 2) (Quay Ltd) / (Page 3) (Quay Ltd)"},
		{"a large foot", 3, of(letter, set(st.Bold, 18, 72, 720, "Quay Ltd")), once("Quay Ltd")},
		{"a letterhead below a name in the other corner", 4, of(letter, at(450, 60, "Ann", "Tom", "Eva", "Raj"), name),
			"Ann [Quay Ltd] / Tom (Quay Ltd) / Eva (Quay Ltd) / Raj (Quay Ltd)"},
		{"a letterhead that shares its row with a number", 3, of(letter, name, set(st.Bold, 18, 420, 110, count("Invoice #", 41)...)),
			"[Quay Ltd] Invoice 41 / (Quay Ltd) Invoice 42 / (Quay Ltd) Invoice 43"},
		{"a line in whose place the title page has another", 4, of(card, folio, set(st.Bold, 18, 72, 720, "Draft", "Quay", "Quay", "Quay")),
			"Draft (1) / [Quay] (2) / (Quay) (3) / (Quay) (4)"},
		{"a form's line", 3, of(card, at(72, 400, terms)), terms + " / " + times(2, "("+terms+")")},
		{"an artifact amid the text", 3, of(card, artifact(at(72, 400, "Specimen"))), "Specimen / (Specimen) / (Specimen)"},
		{"a stamp", 3, of(letter, stamp), once("VOID")},
		{"a stamp that another joins", 3, of(book, upward(20, 600, "Downloaded by the harbour"), only(3, upward(590, 600, "Received on the first of May"))),
			"[Downloaded by the harbour] / (Downloaded by the harbour) / (Downloaded by the harbour) [Received on the first of May]"},
		{"a stamp, but on both of two pages", 2, of(letter, stamp), "[VOID] / [VOID]"},
	})
}

func TestRepeatsThatStay(t *testing.T) {
	const label = "Name of the boat and of her present owner:"
	check(t, []example{
		{"a short line", 3, of(card, at(72, 400, "Paid")), times(3, "Paid")},
		{"a label", 3, of(card, at(72, 400, label)), times(3, label)},
		{"a label across the page from its value", 3, of(letter, at(72, 110, "Total"), at(450, 110, "12.00", "9.50", "4.00")),
			"Total 12.00 / Total 9.50 / Total 4.00"},
		{"a label beside its value", 3, of(letter, at(72, 110, "Skipper"), at(150, 110, "Ann", "Tom", "Eva")), "Skipper Ann / Skipper Tom / Skipper Eva"},
		{"a line that one sheet lacks", 4, of(card, at(72, 400, terms, terms, terms, "")), times(3, terms) + " / "},
		{"a line that moves", 3, of(card, except(2, at(72, 500, terms), at(72, 400, terms))), times(3, terms)},
		{"an item", 3, of(card, at(72, 400, "• "+terms)), times(3, "• "+terms)},
		{"a heading on two pages", 3, of(letter, set(st.Bold, 18, 72, 110, "Offer", "Offer", "")), "Offer / Offer / "},
		{"a heading on a few of many pages", 13, of(letter, set(st.Bold, 18, 72, 110, "", "", "", "", "", "Quiz", "Quiz", "Quiz", "", "", "", "", "")),
			strings.Repeat(" / ", 5) + times(3, "Quiz") + strings.Repeat(" / ", 5)},
		{"a heading under a name", 3, of(card, at(72, 60, "Ann", "Tom", "Eva"), set(st.Bold, 18, 72, 110, "Offer")), "Ann Offer / Tom Offer / Eva Offer"},
		{"copies", 3, of(at(72, 400, terms), folio), terms + " (1) / " + terms + " (2) / " + terms + " (3)"},
	})
}

func TestWhatIsNoFurnitureStaysOnEveryPage(t *testing.T) {
	rowsAt := func(y float64, rows ...string) layer {
		return func(int) string { return st.Rows(st.Roman, 72, y, rows...) }
	}
	const clause = "The holder of this ticket travels at her own risk, and"
	note := func(int) string {
		return st.Put(st.Roman, 10, 72, 400, "Paid") + st.Put(st.Roman, 7, 92, 396, "1") + st.Rule(72, 120, 730) + st.Put(st.Roman, 8, 72, 740, "1 In cash.")
	}
	check(t, []example{
		{"a paragraph that every sheet has", 3, of(card, rowsAt(400, clause, clause, "so on.")), times(3, clause+" "+clause+" so on.")},
		{"a footnote that every sheet has", 3, of(card, note), times(3, "Paid1 1 In cash.")},
		{"a long label across the page from its amount", 3, of(letter, at(72, 110, "Balance carried"), at(450, 110, "1,200", "950", "400")),
			"Balance carried 1,200 / Balance carried 950 / Balance carried 400"},
		{"a label and its value at both ends of a row amid the text", 3, of(card, at(72, 400, "Skipper"), at(450, 400, "Ann", "Tom", "Eva")),
			"Skipper Ann / Skipper Tom / Skipper Eva"},
		{"a status that a few numbered sheets share", 5, of(card, folio, set(st.Roman, 8, 72, 50, "Open", "Open", "Open", "Shut", "Shut")),
			"[Open] (1) / [Open] (2) / [Open] (3) / [Shut] (4) / [Shut] (5)"},
		{"a customer that a few letters share", 5, of(letter, set(st.Roman, 8, 72, 50, "Ann", "Ann", "Ann", "Tom", "Tom")),
			"[Ann] / [Ann] / [Ann] / [Tom] / [Tom]"},
		{"a line of a sheet that repeats its heading", 3, of(card, set(st.Bold, 14, 72, 270, "Neap", "Spring", "Ebb"), head("Neap", "Spring", "Ebb")),
			"Neap Neap / Spring Spring / Ebb Ebb"},
		{"a last line that repeats a heading", 3, of(letter, set(st.Bold, 14, 72, 270, "Neap", "Spring", "Ebb"), foot("Neap", "Spring", "Ebb")),
			"Neap Neap / Spring Spring / Ebb Ebb"},
		{"a first line that repeats a heading", 3, of(letter, set(st.Bold, 14, 72, 270, "Neap", "Spring", "Ebb"), at(72, 120, "Neap", "Spring", "Ebb")),
			"Neap Neap / Spring Spring / Ebb Ebb"},
	})
}

func TestWhatIsMoreThanAPlainHeadIsWrittenOnce(t *testing.T) {
	twoRows := func(int) string {
		return st.Rows(st.Roman, 72, 40, "The proceedings of the harbour board, and", "of its committees")
	}
	numbers := func(page int) (content string) {
		for n := 5; n <= 45; n += 5 {
			content += st.Put(st.Roman, 10, 40, 108+12*float64(n), strconv.Itoa(n))
		}
		return content
	}
	check(t, []example{
		{"a head of two rows", 3, of(book, twoRows), once("The proceedings of the harbour board, and of its committees")},
		{"a letterhead of two large lines", 3, of(letter, set(st.Bold, 18, 72, 60, "Quay Ltd"), set(st.Bold, 14, 72, 110, "Chandlers")),
			"[Quay Ltd] [Chandlers] / " + times(2, "(Quay Ltd) (Chandlers)")},
		{"but not line numbers", 3, of(book, numbers), times(3, "(5 10 15 20 25 30 35 40 45)")},
		{"nor a plain head, for a foot that repeats", 3, of(book, head("Tides"), at(72, 720, "Quay Press")), times(3, "(Tides) (Quay Press)")},
	})
}

func TestFinePrintIsKnownLineByLine(t *testing.T) {
	small := func(x, y float64, texts ...string) layer { return set(st.Roman, 8, x, y, texts...) }
	const credit, more = "Harbour Days at the Quay, by the Harbour Board", "and its friends in the town and on the isles."
	check(t, []example{
		{"with the page's number amid it", 3, of(card, small(72, 750, credit), small(400, 750, count("Page # of 3", 1)...), small(72, 759, more),
			small(72, 768, "a"), small(72, 777, "b")),
			"[" + credit + "] (Page 1 of 3) [" + more + "] [a] [b] / (" + credit + " Page 2 of 3 " + more + ") (a) (b) / (" + credit + " Page 3 of 3 " + more + ") (a) (b)"},
		{"beside a slide's own note", 4, of(card, small(72, 770, count("# "+credit, 1)...), only(3, small(400, 770, "Photo by Lee and Marsh"))),
			"[1 " + credit + "] / (2 " + credit + ") / (3 " + credit + ") [Photo by Lee and Marsh] / (4 " + credit + ")"},
		{"a title page's head in other type", 3, of(letter, folio, except(1, set(st.Roman, 14, 72, 50, "2031/5/1"), head("2031/5/1"))),
			"2031/5/1 (1) / (2031/5/1) (2) / (2031/5/1) (3)"},
	})
}

func TestTitleBlocks(t *testing.T) {
	boxed := func(last ...string) layer {
		return func(page int) (content string) {
			for i, cell := range []string{"Revision", "Sheet", "B", last[page-1]} {
				x, y := 72+100*float64(i%2), 40+20*float64(i/2)
				content += st.Outline(x, y, 100, 20) + st.Put(st.Roman, 10, x+4, y+14, cell)
			}
			return content
		}
	}
	const cells = "Revision Sheet B "
	check(t, []example{
		{"one with the page's number", 3, of(letter, boxed("2 / 9", "3 / 9", "4 / 9")), cells + "2 / 9 / (" + cells + "3 / 9) / (" + cells + "4 / 9)"},
		{"not one with a value of its own", 3, of(letter, boxed("Hull", "York", "Hull")), cells + "Hull / " + cells + "York / " + cells + "Hull"},
	})
}

func TestAPageNumberSharesItsRowWithALetterhead(t *testing.T) {
	const printed = "Printed by the clerk of the harbour office"
	const again = "(a) (b) (c) (d) (" + printed + ") "
	above := func(int) string { return st.Rows(st.Roman, 72, 84, "a", "b", "c", "d") }
	check(t, []example{
		{"under other rows", 3, of(letter, above, at(72, 132, printed), at(480, 132, count("Page # of 3", 1)...)),
			"[a] [b] [c] [d] [" + printed + "] (Page 1 of 3) / " + again + "(Page 2 of 3) / " + again + "(Page 3 of 3)"},
	})
}
