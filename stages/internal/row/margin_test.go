package row_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// text returns rows of so many characters each, which end in mid-sentence.
func text(lengths ...int) (rows []string) {
	for _, n := range lengths {
		rows = append(rows, strings.Repeat("some words ", n)[:n-1]+"s")
	}
	return rows
}

// ending gives each row another last character.
func ending(last string, rows []string) (changed []string) {
	for _, row := range rows {
		changed = append(changed, row[:len(row)-1]+last)
	}
	return changed
}

func capitalised(rows []string) (changed []string) {
	for _, row := range rows {
		changed = append(changed, "S"+row[1:])
	}
	return changed
}

func ideographs(lengths ...int) (rows []string) {
	for _, n := range lengths {
		rows = append(rows, strings.Repeat("文", n))
	}
	return rows
}

func stack(parts ...[]string) string { return sheet(slices.Concat(parts...)...) }

// characters returns how many fit on a row before a margin.
func characters(margin float32) int { return int(margin-100) / 5 }

func TestColumnMargins(t *testing.T) {
	const ragged, justified, strict = "ragged", "justified", "strict"
	six, head := text(40, 40, 40, 40, 40, 40), put(8, 480, 50, "Heads")
	for _, test := range []struct {
		name, content string
		margin        int
		setting       string
	}{
		{"three rows that end together", stack(text(40, 40, 40, 20)), 40, justified},
		{"two do so by chance", stack(text(40, 40, 20)), 40, ragged},
		{"six leave no doubt", stack(six, text(20)), 40, strict},
		{"a sentence may end short of it", stack(six, ending(".", text(36))), 40, strict},
		{"and so may a phrase", stack(six, ending(",", text(36))), 40, strict},
		{"but no word", stack(six, text(36)), 40, justified},
		{"or many sentences", stack(text(40, 40, 40), ending(".", text(39, 38, 37, 36))), 40, justified},
		{"a table is no third row", stack(text(27, 27)) + grid, 27, ragged},
		{"an overlong row does not move it", stack(six, text(46)), 40, strict},
		{"many longer rows do", stack(text(40, 40, 40, 44, 46)), 46, ragged},
		{"short rows that end together show none", stack(text(10, 10, 10, 40)), 40, ragged},
		{"nor do a few among many ragged ones", stack(text(40, 40, 40, 39, 38, 37, 36)), 40, ragged},
		{"nor does a listing", sheet("Like so:", "`"+six[0], "`"+six[0], "`"+six[0]), 40, ragged},
		{"of two such places, the further is the margin", stack(text(30, 30, 30, 40, 40, 40)), 40, justified},
		{"rows of ideographs end less exactly", stack(ideographs(20, 20)) + put(10, 102, 324, ideographs(20)[0]), 40, justified},
		{"a head does not widen a lone column", head + stack(text(30, 29, 28, 27)), 30, ragged},
		{"but a head over wide text is a guide", head + stack(text(70, 69, 68, 67)), 80, ragged},
		{"and so is one over a list", head + stack(capitalised(text(30, 29, 28, 27))), 80, ragged},
		{"or over verse", head + stack(text(30, 20, 19, 18)), 80, ragged},
		{"or over single words", head + stack(text(9, 8, 7, 6)), 80, ragged},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := layOut(t, test.content).Columns[0]
			setting := map[[2]bool]string{{}: ragged, {true}: justified, {true, true}: strict}[[2]bool{c.Justified, c.Strict}]
			assert.Equal(t, []any{test.margin, test.setting}, []any{characters(c.Right), setting})
		})
	}
}

func TestNarrowerMargins(t *testing.T) {
	// The rows stand under a justified paragraph of 60 characters a row, and the first of them is measured.
	above := append(text(60, 60, 60, 60, 60, 60), "")
	for _, test := range []struct {
		name      string
		rows      []string
		margin    int
		justified bool
	}{
		{"a justified quotation", text(40, 40, 20), 40, true},
		{"one of two full rows", slices.Concat(text(40), ending(".", text(40))), 40, true},
		{"a ragged one", text(37, 40, 20), 40, false},
		{"a ragged one with two rows alike", text(37, 37, 40, 20), 40, false},
		{"a wide one whose rows start with capitals", capitalised(text(48, 50, 20)), 50, false},
		{"a wide one whose first row ends a sentence", slices.Concat(ending(".", text(50)), []string{"ab     " + text(43)[0]}), 50, true},
		{"one row that wraps early is not justified", text(40, 20), 60, false},
		{"nor one before far shorter rows", text(40, 22, 23, 10), 60, false},
		{"a short paragraph has the column's margin", ending(".", text(40)), 60, true},
		{"so have sentences that end together", ending(".", text(50, 50)), 60, true},
		{"and the items of a list", capitalised(text(38, 40, 36)), 60, true},
		{"also two of one length", capitalised(text(30, 30)), 60, true},
		{"and short phrases", text(18, 19, 17), 60, true},
		{"and a short row above a quotation", text(10, 40, 40, 20), 60, true},
		{"and a row above full ones", text(50, 60, 60), 60, true},
		{"and rows with tabs", []string{"1        " + text(29)[0], "two      " + text(31)[0], "end"}, 60, true},
		{"and a listing", []string{"`" + text(40)[0], "`" + text(40)[0], "`end"}, 60, true},
		{"space parts a row from a quotation", slices.Concat(ending(".", text(30)), []string{""}, text(40, 40, 20)), 60, true},
		{"two rows of ideographs end together by chance", ideographs(15, 15), 60, true},
		{"three do not", ideographs(15, 15, 15, 5), 30, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := layOut(t, stack(above, test.rows)).Rows[len(above)-1]
			assert.Equal(t, []any{test.margin, test.justified}, []any{characters(r.Margin), r.Justified})
		})
	}
}

func TestRowsOfARaggedColumnAreNotJustified(t *testing.T) {
	r := layOut(t, stack(ending(".", text(30)), []string{""}, text(60, 58))).Rows[0]
	assert.Equal(t, []any{60, false}, []any{characters(r.Margin), r.Justified})
}

func TestLeading(t *testing.T) {
	rows := func(size, y, step float64, n int) (content string) {
		for i := range n {
			content += put(size, 100, y+step*float64(i), text(int(400 / size))[0])
		}
		return content
	}
	p := layOut(t, rows(10, 200, 14, 4)+rows(8, 300, 9, 9)+put(12, 100, 400, "Heading"))
	assert.Equal(t, []region.Leading{{Size: 10, Step: 14}, {Size: 8, Step: 9}}, p.Stats.Leading)

	p = layOut(t, rows(10, 200, 14, 2)+st.Rows(st.Roman, 100, 300, "A.", "B.", "C.", "D."))
	assert.Equal(t, []region.Leading{{Size: 10, Step: 14}}, p.Stats.Leading, "only rows that wrap count")
}

func TestTypewriting(t *testing.T) {
	const typed = "`this was typed on an old machine"
	var numbers strings.Builder
	for i := range 10 {
		numbers.WriteString(put(10, 60, 300+12*float64(i), strconv.Itoa(i+1)))
	}
	check(t, (*region.Row).Monospace, []example{
		{"a typed page is not code", sheet(typed, typed), ""},
		{"a typed row among others is", sheet("It prints:", typed), typed[1:]},
		{"so are short rows", sheet("`make all", "`make test"), "make all|make test"},
		{"line numbers in other type do not count", numbers.String() + sheet(slices.Repeat([]string{typed}, 10)...), ""},
		{"no code starts in Hebrew", sheet("It prints:", "`"+backwards("שלום עולם")), ""},
		{"and rows with symbols", sheet("`x = 1  `and so on for all"), "x = 1 and so on for all"},
	})
}

func TestFlushSpeech(t *testing.T) {
	const full, short = "ここは行の終わりまで続く文", "短い行。"
	speech := put(10, 95, 324, "「会話の行だ」") // the first half of the bracket is blank
	for _, test := range []struct {
		name, content string
		want          bool
	}{
		{"quotations open paragraphs", sheet(full, short) + speech, true},
		{"one that wrapped does not tell", sheet(short, full) + speech, false},
		{"nor does a page without any", sheet(full, short, full), false},
		{"most are run in", sheet("彼は、「あ」と、「い」と、「う」", short) + speech, false},
	} {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, layOut(t, test.content).Stats.FlushSpeech) })
	}
}

func TestRubyDoesNotIndentItsBase(t *testing.T) {
	p := layOut(t, st.Put(st.Roman, 10, 100, 280, "これは行の終わりまで続く")+put(10, 105, 300, "志のある人が続いて行く")+put(5, 100, 290.5, "こころざ"))
	assert.InDelta(t, 0, p.IndentOf(&p.Rows[1]), 0.01)
}

func TestBodyIsTheSizeOfTheProse(t *testing.T) {
	var cells strings.Builder
	for i := range 60 {
		x, y := 100+100*float64(i%3), 400+10*float64(i/3)
		cells.WriteString(st.Outline(x, y, 100, 10) + put(6, x+5, y+8, "1234567.89012"))
	}
	table := cells.String()
	prose := sheet(slices.Repeat([]string{"The ferry left the harbour at dawn, and made"}, 4)...)
	assert.Equal(t, float32(10), layOut(t, prose+table).Stats.BodySize)
	assert.Equal(t, float32(6), layOut(t, sheet("Tides at the harbour")+table).Stats.BodySize, "a title is no prose")
}

func TestAFrameBesideARowIsItsMargin(t *testing.T) {
	rows := sheet(text(30, 60, 60, 60)...)
	assert.InDelta(t, 255, layOut(t, rows+st.Outline(265, 200, 135, 95)).Rows[0].Margin, 1)
	assert.InDelta(t, 400, layOut(t, rows).Rows[0].Margin, 1)
}
