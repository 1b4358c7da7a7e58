package column_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestLabelsStayWithTheirValues(t *testing.T) {
	from, to := set("from", 72, 200, 4, "Anna Berg"), set("to", 300, 200, 4, "Carl Dahl")
	check(t, portrait, []example{
		{"amounts under other text", inTurn(from, set("items", 72, 248, 4, "Net price"), to, set("amounts", 300, 249, 4, "12.50")), "from to items amounts"},
		{"codes after names", inTurn(set("labels", 72, 200, 4, "Order"), set("codes", 300, 200, 4, "AB 12 C")), "labels codes"},
		{"prose after long labels", inTurn(set("labels", 72, 200, 8, "Country of first incorporation:"), prose("values", 300, 200, 8)), "labels values"},
		{"names after bold ones", inTurn(set("labels", 72, 200, 4, "Order").in(st.Bold, 10, 12), to), "labels to"},
	})
}

func TestBlocksByShape(t *testing.T) {
	from, to := set("from", 72, 200, 3, "Anna Berg"), set("to", 300, 200, 3, "Carl Dahl")
	address := set("address", 72, 200, 3, "Anna Berg", "4 Quay Road", "Salem, OR 97301")
	headed := func(p part) part { return inTurn(p[:1].in(st.Bold, 10, 0), p[1:]) }
	letterhead := inTurn(set("head", 100, 176, 1, words(400)), set("head", 400, 188, 2, words(100)))
	head := set("head", 72, 200, 2, "Leaving the", "Harbour").in(st.Bold, 10, 12)
	check(t, portrait, []example{
		{"level names are rows", rowByRow(from, to), "from to"},
		{"cards under headings", rowByRow(headed(from), headed(to)), "from / to"},
		{"out of step", rowByRow(from, set("to", 300, 205, 4, "Carl Dahl")), "from / to"},
		{"fields beside a name", rowByRow(set("from", 72, 200, 3, "Anna Berg and Sons"), set("to", 300, 200, 3, "Date: 3 May")), "from / to"},
		{"a letterhead wraps over the far block", inTurn(set("from", 72, 212, 3, "Anna Berg"), letterhead, set("to", 400, 212, 3, "Carl Dahl")), "head / from / to"},
		{"a date beside an address", rowByRow(address, set("date", 400, 200, 1, "3 May")), "address / date"},
		{"a heading in the margin", rowByRow(head, set("text", 160, 200, 3, "Boats leave "+words(200), words(260), words(260))), "head / text"},
	})
	upright := fmt.Sprintf("250 %d m 250 %d l S\n", 792-185, 792-230)
	assert.Equal(t, "from / to", read(t, portrait, rowByRow(from, to), upright), "an upright rule parts them")
	wrapped := set("note", 300, 200, 3, "Carl Dahl", "and others", "Oslo")
	assert.Equal(t, "from / note", read(t, portrait, rowByRow(from, wrapped), st.Shade(0.9, 290, 185, 100, 50)), "so does a tint")
}

func TestWhereColumnsEnd(t *testing.T) {
	third, fourth := prose("third", 72, 380, 8), prose("fourth", 300, 380, 8)
	page := inTurn(left, third, right, fourth)
	assert.Equal(t, "left third | right fourth", read(t, portrait, page))
	assert.Equal(t, "left | right | third | fourth", read(t, portrait, page, st.Rule(72, 500, 352)), "at a rule across them")

	head := func(name string, y float64) part { return set(name, 72, y, 3, "Our aims").in(st.Bold, 10, 12) }
	check(t, portrait, []example{
		{"not at a footnote that is drawn last", inTurn(left[:7], right, set("note", 72, 314, 2, words(200)).in(st.Roman, 8, 10)), "left note | right"},
		{
			"at each heading in the margin",
			inTurn(head("aims", 200), head("ways", 320), prose("first", 160, 200, 8), prose("second", 160, 320, 8)),
			"aims / first / ways / second",
		},
		{
			"the text beside a sidebar has margins of its own",
			rowByRow(set("wide", 72, 160, 2, words(430)), left, set("bar", 300, 239, 4, "a remark").in(st.Roman, 8, 9.5)),
			"wide | left | bar",
		},
	})
}

func TestHeadingsSideBySide(t *testing.T) {
	heads := func(size float64, outdent float64, first, second string) part {
		return inTurn(set("top", 72, 100, 3, words(430)), set("one", 72, 170, 1, first).in(st.Roman, size, 0), set("two", 300-outdent, 170, 1, second).in(st.Roman, size, 0), left, right)
	}
	check(t, portrait, []example{
		{"large type heads each column", heads(14, 0, "Boats", "Boote"), "top | one left | two right"},
		{"though it starts a little early", heads(14, 4, "Boats", "Boote"), "top | one left | two right"},
		{"so does the same number", heads(10, 0, "Article 2 Boats", "Article 2 Boote"), "top | one left | two right"},
		{"a plain row does not", heads(10, 0, "Boats", "Boote"), "top one two | left | right"},
		{"nor do equal amounts", heads(10, 0, "2 Boats", "2 Boote"), "top one two | left | right"},
	})
}

func TestColumnsEndAtATintAcrossThem(t *testing.T) {
	page := inTurn(left, prose("third", 72, 380, 8), right, prose("fourth", 300, 380, 8))
	assert.Equal(t, "left | right | third | fourth", read(t, portrait, page, st.Shade(0.9, 60, 352, 460, 140)))
}

func TestStrayWordsBesideProse(t *testing.T) {
	text := prose("text", 200, 200, 8)
	check(t, portrait, []example{
		{"are read apart", rowByRow(set("label", 72, 242, 1, "Mast"), text), "label / text"},
		{"also if it is narrow", rowByRow(set("label", 72, 242, 1, "Mast"), set("text", 200, 200, 8, "Nets are", "Put out.")), "label / text"},
		{"unless level with a row", rowByRow(set("label", 72, 236, 1, "Mast"), text), "text label"},
	})
}

func TestARemarkAboveDoesNotJoinBlocks(t *testing.T) {
	remark, address := set("remark", 120, 176, 1, words(290)), set("address", 72, 212, 3, "Marsh Ferries", "4 Quay Road", "Salem, OR 97301")
	labels, values := set("fields", 380, 200, 4, "Date:"), set("fields", 440, 200, 4, "1 May")
	check(t, portrait, []example{{"an address beside fields", rowByRow(remark, address, labels, values), "remark | address | fields"}})
}
