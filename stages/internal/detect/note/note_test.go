package note_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

const row = "the text of the page runs on from row to" // 200 points wide

func text(x, y float64, rows int) string {
	return st.Rows(st.Roman, x, y, slices.Repeat([]string{row}, rows)...)
}

// body ends at y 468, and has a mark at the end of each of its first rows.
func body(marks ...string) (content string) {
	for i, mark := range marks {
		content += st.Put(st.Roman, 7, 272, 296+12*float64(i), mark)
	}
	return text(72, 300, 15) + content
}

func rows(size, x, y float64, texts ...string) (content string) {
	for i, text := range texts {
		content += st.Put(st.Roman, size, x, y+1.2*size*float64(i), text)
	}
	return content
}

func small(texts ...string) string { return rows(8, 72, 500, texts...) }

func large(texts ...string) string { return rows(10, 72, 502, texts...) }

// raised is a note in type of the given size, whose label is raised.
func raised(size, y float64, label, text string) string {
	return st.Put(st.Roman, 0.7*size, 72, y-0.35*size, label) + st.Put(st.Roman, size, 72+0.35*size*float64(len(label)), y, text)
}

var (
	shortRule, longRule = st.Rule(72, 130, 488), st.Rule(72, 272, 488)
	// folio keeps the notes from being the last thing on the page.
	folio = st.Put(st.Roman, 10, 170, 750, "7")
)

func table(y float64) (content string) {
	for i, cell := range []string{"Boat", "Tons", "Tern", "31"} {
		x, top := 72+100*float64(i%2), y+20*float64(i/2)
		content += st.Outline(x, top, 100, 20) + st.Put(st.Roman, 8, x+4, top+14, cell)
	}
	return content
}

func watermark(content string) string {
	return "/Artifact<</Type/Pagination/Subtype/Watermark>>BDC " + content + "EMC\n"
}

type example struct{ name, content, want string }

// check compares the footnotes of each page. A label is shown as [label] if its mark was found, and else as {label}.
func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			var got []string
			for _, b := range pagetest.Shown(t, st.Typeset(e.content)) {
				label := strings.TrimSpace(b.Text[:b.Marker])
				switch {
				case b.Kind != block.Footnote:
				case b.Linked:
					got = append(got, fmt.Sprintf("[%s] %s", label, b.Text[b.Marker:]))
				case label != "":
					got = append(got, fmt.Sprintf("{%s} %s", label, b.Text[b.Marker:]))
				default:
					got = append(got, b.Text)
				}
			}
			assert.Equal(t, e.want, strings.Join(got, " | "))
		})
	}
}

func TestWhatOpensTheNotes(t *testing.T) {
	rest := small("the rest of a note", "ends here.") + folio
	const restText = "the rest of a note ends here."
	check(t, []example{
		{"small type with a mark's label", body("1") + small("1 A note."), "[1] A note."},
		{"not with another number", body("1") + small("2 Boats sank."), ""},
		{"not in the body's size", body("1") + large("1 Boat sank."), ""},
		{"unless under a short rule", body("1") + shortRule + large("1 A note."), "[1] A note."},
		{"a long one is not enough", body("1") + longRule + large("1 Boat sank."), ""},
		{"a raised label under any rule", body() + longRule + raised(10, 502, "1", "A note."), "{1} A note."},
		{"not without one", body() + raised(8, 500, "14", "C is an isotope."), ""},
		{"not a number that is bold in the text", body() + st.Put(st.Bold, 10, 277, 300, "1") + st.Put(st.Roman, 7, 272, 320, "2") + small("1 Boat sank."), ""},
		{"not a mark further down", body() + shortRule + small("2 Boats sank.") + text(72, 530, 2) + rows(7, 272, 526, "2"), ""},
		{"a mark higher up in the next column", text(72, 300, 15) + small("1 A note.") + text(320, 300, 15) + rows(7, 520, 296, "1"), "[1] A note."},
		{"a mark lower down in the column before", text(72, 300, 25) + rows(7, 272, 560, "1") + text(320, 300, 15) + rows(8, 320, 500, "1 A note."), "[1] A note."},
		{"not a raised number that opens a row above", raised(10, 280, "2", "H is heavy hydrogen.") + body() + small("2 Boats sank."), ""},
		{"small type under a rule", body() + longRule + rest, restText},
		{"a superior figure of the font", body() + shortRule + small("1Boats sank.", "2Nobody swam.") + folio, "{1} Boats sank. | {2} Nobody swam."},
		{"not a digit of a name", body() + shortRule + small("3D boats sank.") + folio, "3D boats sank."},
		{"not the body's type", body() + shortRule + large("More text follows", "the rule.") + folio, ""},
		{"not small code", body() + shortRule + st.Put(st.Mono, 8, 72, 500, "make") + st.Put(st.Mono, 8, 72, 510, "make test") + folio, ""},
		{"not a running foot under its rule", body() + st.Rule(72, 272, 738) + rows(8, 72, 750, "The Harbour Press"), ""},
		{"small type under a rule in the next column", text(72, 300, 25) + text(320, 300, 1) + st.Rule(320, 380, 488) + rows(8, 320, 500, "the rest of a note that is long enough to", "end here."), "the rest of a note that is long enough to end here."},
		{"not a table's source under its last rule", body() + table(475) + rows(8, 72, 528, "Source: the port", "and its boats.") + folio, ""},
		{"not a row of a ruled list", body() + rows(8, 72, 490, "Anchors") + st.Rule(72, 130, 493.5) + rows(8, 72, 501, "Sails", "Oars") + folio, ""},
		{"not a watermark", body() + shortRule + watermark(small("Draft copy")), ""},
		{"not under a dash", body() + st.Rule(72, 85, 488) + rest, ""},
		{"not under a rule off the margin", body() + st.Rule(150, 210, 488) + rest, ""},
		{"not under a rule higher up", body() + st.Rule(72, 130, 280) + rest, ""},
		{"not over a rule", body() + st.Rule(72, 130, 520) + rest, ""},
		{"not under underlined words", body() + st.Rule(72, 130, 470) + rows(8, 72, 484, "Source: the port", "and its boats.") + folio, ""},
	})
}

func TestWhatStandsUnderTheNotes(t *testing.T) {
	note := body("1") + small("1 A note.")
	const found = "[1] A note."
	check(t, []example{
		{"a page number", note + folio, found},
		{"a small running foot", note + rows(8, 72, 750, "The Harbour Press"), found},
		{"a running foot close by", body("1") + rows(8, 72, 722, "1 A note that is long enough to", "wrap.") + rows(8, 72, 750, "The Harbour Press"), "[1] A note that is long enough to wrap."},
		{"a running foot of two rows", note + rows(8, 72, 740, "The Harbour Press", "Dover"), found},
		{"another note after a space", body("1", "2") + rows(8, 72, 720, "1 A note.") + rows(8, 72, 750, "2 Another."), found + " | [2] Another."},
		{"the next column", note + text(320, 300, 25), found},
		{"small print in the next column", note + text(320, 300, 15) + rows(8, 320, 290, "Small print"), found},
		{"the column before", text(72, 300, 25) + text(320, 300, 15) + rows(7, 520, 296, "1") + rows(8, 320, 500, "1 A note.") + rows(10, 72, 640, "The Harbour Press is in", "Dover."), found},
		{"a running foot in a column of its own", note + text(320, 300, 25) + rows(10, 72, 750, "The Harbour Press, which has its offices in Dover and in Calais"), found},
		{"a table that belongs to a note", note + shortRule + table(510), found},
		{"a note's second paragraph", note + rows(8, 72, 525, "It has more.") + folio, found + " | It has more."},
		{"no more text, without a rule", note + text(72, 530, 5), ""},
		{"nor larger small print", body("1") + rows(7, 72, 500, "1 Boat sank.") + rows(9, 72, 515, "Others came", "home.") + folio, ""},
		{"nor text across the columns", note + text(320, 300, 18) + st.Rows(st.Roman, 72, 560, row+" "+row+" row", row+" "+row+" row", row, row), ""},
		{"but anything with a rule", note + shortRule + text(72, 530, 5), found},
	})
}

func TestLabels(t *testing.T) {
	const full = "1 A note that fills the whole of its row, up to p."
	check(t, []example{
		{"each opens a note", body("1", "2") + small("1 Ibid", "2 Another."), "[1] Ibid | [2] Another."},
		{"after a full row that ends a sentence", body("1", "2") + small(full[:47]+"it.", "2 Another."), "[1] " + full[2:47] + "it. | [2] Another."},
		{"not a number that only wrapped", body("1", "2") + small(full[:48]+"pp", "2 and 3."), "[1] " + full[2:48] + "pp 2 and 3."},
		{"a raised one always", body("1") + small(full[:48]+"pp") + raised(8, 510, "2", "Another."), "[1] " + full[2:48] + "pp | {2} Another."},
		{"a raised one that stands off", body() + shortRule + rows(8, 90, 500, "A note.") + rows(6, 72, 497, "1"), "{1} A note."},
		{"not one that stands off on the baseline", body() + longRule + large("1") + rows(10, 110, 502, "Boats"), ""},
		{"a raised letter", body("a") + raised(8, 500, "a", "A note."), "[a] A note."},
		{"a letter with a gap after it", body("a") + small("a") + rows(8, 83, 500, "A note."), "[a] A note."},
		{"or with a narrow one", body("a") + small("a") + rows(8, 81.5, 500, "A note."), "[a] A note."},
		{"not a raised word", body() + longRule + raised(10, 502, "TM", "is a sign."), ""},
		{"not a number alone", body("1") + small("1"), ""},
		{"not a formula's first figure", body("2") + longRule + rows(10, 72, 499, "1 over") + rows(10, 130, 502, "the sum of all of the boats"), ""},
		{"one with a stop in Japanese", body("1") + small("1. 同上。"), "[1.] 同上。"},
		{"not brackets without a rule", body("1") + small("1 A note has two parts.", "(2) is the second."), "[1] A note has two parts. | (2) is the second."},
		{"not the word a", body("a") + small("a boat sank."), ""},
		{"Japanese has no space after it", body("1") + small("1これは脚注である。"), "[1] これは脚注である。"},
		{"however short the note", body("1") + small("1同上。"), "[1] 同上。"},
		{"nor after a numeral", body("ii") + small("iiこれは脚注である。"), "[ii] これは脚注である。"},
		{"not the start of a long number", body("1") + small("1,250,000,000,000 fish"), ""},
		{"not the start of a long word", body("i") + small("incompréhensible text"), ""},
		{"brackets need no mark under a short rule", body() + shortRule + small("(1) One.", "(2) Two."), "{(1)} One. | {(2)} Two."},
		{"but they do under a long one", body() + longRule + small("(1) One.") + folio, "(1) One."},
		{"not brackets that only wrapped", body() + shortRule + small("(1) A note that fills the whole of its row, as in", "(2), above."), "{(1)} A note that fills the whole of its row, as in (2), above."},
		{"not a word in brackets", body() + shortRule + small("(sic) it ends."), "(sic) it ends."},
		{"not a bracket that stays open", body() + shortRule + small("(12 boats sank, it is said."), "(12 boats sank, it is said."},
		{"not half a pair of brackets", body() + shortRule + small("12) it ends."), "12) it ends."},
		{"not brackets with nothing after them", body() + shortRule + small("(12)"), "(12)"},
	})
}

func TestEachNoteHasAMarkOfItsOwn(t *testing.T) {
	check(t, []example{
		{"one mark serves one note", body("*") + small("* One.", "* Two."), "[*] One. | {*} Two."},
		{"two serve two", body("*", "*") + small("* One.", "* Two."), "[*] One. | [*] Two."},
		{"a numbered item takes none", rows(10, 72, 270, "1. Boats") + body("1") + small("1 One."), "[1] One."},
		{"another label's does not", body("2") + shortRule + raised(8, 500, "1", "One."), "{1} One."},
		{"nor does a number that is only bold", body() + st.Put(st.Bold, 10, 277, 300, "1") + shortRule + raised(8, 500, "1", "One."), "{1} One."},
	})
}

func TestNumbersThatOnlyLookLikeNotes(t *testing.T) {
	after := func(words string) string {
		return body() + rows(10, 72, 280, words) + rows(7, 72+5*float64(len(words)), 276, "2")
	}
	list := small("2 Boats sank.")
	check(t, []example{
		{"a mark after a word", after("the sea") + list, "[2] Boats sank."},
		{"the power of a variable", after("let x") + list, ""},
		{"of a unit", after("six km") + list, ""},
		{"of ten", after("3 by 10") + list, ""},
		{"an isotope", after("heavy ") + rows(10, 105.5, 280, "H") + list, ""},
		{"a bibliography in brackets", body("2") + small("[2] Lee, Tides."), ""},
		{"an entry amid a list", body("2") + small("1. Lee, Tides.", "2. Marsh, Winds."), ""},
		{"an entry under a heading", body("1") + st.Put(st.Bold, 10, 72, 486, "References") + small("1. Lee, Tides."), ""},
		{"an item under a marked title", rows(16, 72, 270, "Tides") + rows(11, 112, 264, "1") + body() + large("(1) Boats sank."), ""},
		{"a numbered heading", body("1") + st.Put(st.Bold, 9, 72, 500, "1. Tides"), ""},
		{"addresses over an abstract", text(72, 100, 15) + rows(7, 272, 96, "1") + raised(8, 290, "1", "Quay College") + rows(8, 72, 315, "Abstract. Tides", "turn."), ""},
	})
}

func TestLabelsInOtherDigits(t *testing.T) {
	check(t, []example{
		{"raised by design", body() + shortRule + small("¹One.", "²Two."), "{¹} One. | {²} Two."},
		{"Devanagari", body("१") + small("१ One."), "[१] One."},
	})
}

func TestAnExponentTakesNoNoteFromAMark(t *testing.T) {
	content := rows(10, 72, 280, "let x") + rows(7, 97, 276, "2") + body("2") + small("2 A note.")
	for _, b := range pagetest.Shown(t, st.Typeset(content)) {
		for _, s := range b.Spans {
			assert.Equal(t, !strings.HasSuffix(b.Text[:s.Start], "x"), s.Annotation != nil, b.Text[:s.End])
		}
	}
}

func TestNotesThatLittleSetsOff(t *testing.T) {
	const full = "A note that fills the whole of its row, up to page"
	check(t, []example{
		{"in the body's type, without a rule", body("1") + raised(10, 502, "1", "A note."), "[1] A note."},
		{"not if text follows", body("1") + raised(10, 480, "1", "A verse."), ""},
		{"well under a table", body() + table(475) + st.Rule(72, 130, 600) + raised(10, 612, "1", "A note."), "{1} A note."},
		{"a starred label after a full row", body("*1", "*2") + small("*1 "+full[3:], "*2 Another."), "[*1] " + full[3:] + " | [*2] Another."},
		{"a label that hangs", body("1", "2") + small("1 "+full[2:], "", "2 Another.") + rows(8, 80, 509.6, full[2:]),
			"[1] " + full[2:] + " " + full[2:] + " | [2] Another."},
	})
}

func TestSymbolsOpenNotesWithoutTheirMarks(t *testing.T) {
	check(t, []example{
		{"under a rule", body() + shortRule + small("* Write to the harbour office.", "** Or to the ferry.") + folio,
			"{*} Write to the harbour office. | {**} Or to the ferry."},
		{"with a number", body() + shortRule + small("*6 Write to the harbour office.") + folio, "{*6} Write to the harbour office."},
	})
}

func TestLabelRaisedHighBeforeATab(t *testing.T) {
	note := st.Put(st.Roman, 5.5, 72, 497.8, "1") + st.Put(st.Roman, 8, 100, 502, "See the log.")
	check(t, []example{{"is on the note's row", body("1") + shortRule + note + folio, "[1] See the log."}})
}

func TestRaisedLabelsAreNoSidebar(t *testing.T) {
	content := []string{shortRule, folio, body("1", "2", "3", "4")}
	for i := range 4 {
		y := 502 + 48*float64(i)
		content = append(content, st.Put(st.Roman, 7, 72, y-5.1, fmt.Sprint(i+1)), rows(9.5, 108, y, row, row, "its end."))
	}
	shown := pagetest.Shown(t, st.Typeset(strings.Join(content, "")))
	assert.Len(t, slices.DeleteFunc(shown, func(b block.Block) bool { return b.Kind != block.Footnote }), 4)
}
