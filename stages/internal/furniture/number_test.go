package furniture_test

import (
	"testing"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestPageNumbersAreLeftOut(t *testing.T) {
	check(t, []example{
		{"the only page's own", 1, of(letter, folio), "(1)"},
		{"centred under the prose of an excerpt", 1, of(letter, at(301, 750, "96")), "(96)"},
		{"called a page", 1, of(letter, foot("Page 7")), "(Page 7)"},
		{"called a page's number", 1, of(letter, foot("Page Number: 7")), "(Page Number: 7)"},
		{"each letter's own", 3, of(letter, foot("Page 1 of 1")), "(Page 1 of 1) / (Page 1 of 1) / (Page 1 of 1)"},
		{"in Roman numerals", 3, of(book, foot("- viii -", "- ix -", "- x -")), "(- viii -) / (- ix -) / (- x -)"},
		{"from deep in a journal", 3, of(book, at(300, 90, count("#", 1204)...)), "(1204) / (1205) / (1206)"},
		{"at the foot of an excerpt", 3, of(letter, at(300, 700, count("#", 204)...)), "(204) / (205) / (206)"},
		{"at the top of an excerpt", 3, of(letter, head(count("#", 204)...)), "(204) / (205) / (206)"},
		{"of slides without their cover", 3, of(card, foot(count("#", 2)...)), "(2) / (3) / (4)"},
		{"within a chapter", 3, of(letter, head(count("B-#", 1)...)), "(B-1) / (B-2) / (B-3)"},
		{"within a chapter of tables", 3, of(card, foot(count("B-#", 1)...)), "(B-1) / (B-2) / (B-3)"},
		{"large, at the foot", 2, of(book, set(st.Bold, 18, 300, 720, "8", "9")), "(8) / (9)"},
		{"large, at the very top", 3, of(book, set(st.Bold, 18, 500, 50, count("#", 8)...)), "(8) / (9) / (10)"},
		{"at the foot where a chapter opens", 3, of(book, only(1, foot("40")), head("", "Tides", "Winds"), at(500, 50, "", "41", "42")),
			"(40) / [Tides] (41) / [Winds] (42)"},
		{"beside a manual's name", 3, of(card, foot("Guide to the harbour's cranes"), at(500, 750, count("#", 40)...)),
			"[Guide to the harbour's cranes] (40) / (Guide to the harbour's cranes 41) / (Guide to the harbour's cranes 42)"},
		{"in a filing stamp", 3, of(letter, head(count("Case 17, Page # of 9", 4)...)),
			"[Case 17, Page 4 of 9] / (Case 17, Page 5 of 9) / (Case 17, Page 6 of 9)"},
		{"in the stamps of single sheets", 3, of(letter, head("Case 17, Page 1 of 1")),
			"[Case 17, Page 1 of 1] / (Case 17, Page 1 of 1) / (Case 17, Page 1 of 1)"},
		{"a space away from a long head", 3, of(book, head(count("A history of the harbour #", 8)...)),
			"(A history of the harbour 8) / (A history of the harbour 9) / (A history of the harbour 10)"},
	})
}

func TestOtherNumbersStay(t *testing.T) {
	check(t, []example{
		{"a year", 3, of(book, foot("1907", "1914", "1921")), "[1907] / [1914] / [1921]"},
		{"alone on a letter", 1, of(letter, foot("12")), "12"},
		{"a reference to a page", 1, of(letter, foot("Continued on page 7")), "Continued on page 7"},
		{"of tickets", 3, of(card, foot(count("#", 311)...)), "311 / 312 / 313"},
		{"padded with zeros", 3, of(letter, foot(count("0#", 101)...)), "0101 / 0102 / 0103"},
		{"of seats", 3, of(card, head(count("B-#", 1)...)), "B-1 / B-2 / B-3"},
		{"of receipts", 3, of(card, foot("Receipt"), at(500, 750, count("#", 311)...)), "Receipt 311 / Receipt 312 / Receipt 313"},
		{"of letters, in thousands", 3, of(letter, foot(count("#", 4100)...)), "4100 / 4101 / 4102"},
		{"of letters, below the top", 3, of(letter, at(500, 110, count("#", 41)...)), "41 / 42 / 43"},
		{"of orders", 2, of(letter, at(72, 80, "Order"), at(500, 80, "41", "42")), "Order 41 / Order 42"},
		{"after a label", 3, of(card, head(count("No. #", 1)...)), "No. 1 / No. 2 / No. 3"},
		{"after many words", 3, of(card, head(count("Application for berth #", 1)...)),
			"Application for berth 1 / Application for berth 2 / Application for berth 3"},
		{"of questions in running text", 3, of(book, head(count("Question #", 1)...)), "[Question 1] / [Question 2] / [Question 3]"},
		{"of a chapter", 1, of(letter, set(st.Bold, 24, 72, 60, "1")), "1"},
		{"large, on a cover", 1, of(letter, set(st.Bold, 24, 72, 740, "1")), "1"},
		{"of chapters a page long", 3, of(letter, set(st.Bold, 24, 72, 130, count("#", 1)...)), "1 / 2 / 3"},
		{"all that the pages have", 2, of(head(count("Page #", 1)...)), "Page 1 / Page 2"},
		{"stamped on the pages of a filing", 3, of(book, foot(count("QS000#", 411)...)), "[QS000411] / [QS000412] / [QS000413]"},
	})
}
