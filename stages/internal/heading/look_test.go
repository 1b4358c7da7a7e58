package heading_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func proseAt(x, y float64) string {
	return st.Rows(st.Roman, x, y, "The ferry left the harbour at dawn, and made", "its way along the coast, where the cliffs", "stood white.")
}

func headingsOf(t *testing.T, file []byte) []string {
	t.Helper()
	return slices.DeleteFunc(sketchtest.Read(t, file, stages.Options{}), func(b string) bool { return b[0] != 'H' })
}

func TestWhatSetsAHeadingApart(t *testing.T) {
	plain := st.Put(st.Roman, 10, 72, 260, "The crew")
	for name, heading := range map[string]string{
		"colour":    "0 0 0.8 rg " + plain + "0 g ",
		"underline": plain + st.Rule(72, 112, 262),
		"band":      st.Shade(0.8, 68, 250, 230, 14) + plain,
	} {
		assert.Equal(t, []string{"H1: The crew"}, headingsOf(t, st.Typeset(proseAt(72, 200)+heading+proseAt(72, 278))), name)
	}
	assert.Empty(t, headingsOf(t, st.Typeset(proseAt(72, 200)+plain+proseAt(72, 278))))
}

func TestColourPartsAHeadingFromItsText(t *testing.T) {
	const heading = "The crew of the ferry and of all other boats"
	page := proseAt(72, 200) + "0 0 0.8 rg " + st.Put(st.Roman, 10, 72, 260, heading) + "0 g " + proseAt(72, 272)
	assert.Equal(t, []string{"H1: " + heading}, headingsOf(t, st.Typeset(page)))
}

func TestSmallCapitalsHaveTheSizeOfTheirInitials(t *testing.T) {
	heading := st.Put(st.Roman, 10, 72, 260, "C") + st.Put(st.Roman, 8, 77, 260, "APTAINS")
	assert.Equal(t, []string{"H1: CAPTAINS"}, headingsOf(t, st.Typeset(proseAt(72, 200)+heading+proseAt(72, 278))))
}

func TestSideHeadsLeadTheTextBesideThem(t *testing.T) {
	var heads, text string
	for i, title := range []string{"Crew", "Cargo"} {
		y := 200 + 90*float64(i)
		heads += st.Rows(st.Bold, 72, y, title+" of the Old", "Island Ferry")
		text += proseAt(200, y) + proseAt(200, y+42)
	}
	assert.Equal(t, []string{"H1: Crew of the Old Island Ferry", "H1: Cargo of the Old Island Ferry"}, headingsOf(t, st.Typeset(heads+text)))
}

func TestEachSlideHasItsTitle(t *testing.T) {
	b := st.NewBook(720, 540)
	b.Draw(1, st.Put(st.Roman, 44, 100, 250, "The Island Ferry"))
	b.Draw(2, st.Put(st.Roman, 32, 40, 60, "The crew"), st.Put(st.Roman, 20, 40, 200, "Ann is the captain"))
	b.Draw(3, st.Put(st.Roman, 24, 40, 50, "We sail at dawn."), st.Put(st.Roman, 24, 40, 220, "Tom is the mate"))
	b.Draw(4, st.Put(st.Roman, 32, 200, 60, "What we carry:"), st.Put(st.Roman, 32, 248, 100, "The mail"))
	b.Draw(2, "0 0 0.8 rg ", st.Put(st.Bold, 24, 40, 260, "• On deck"), "0 g ", st.Put(st.Roman, 20, 60, 300, "• Joe is the cook"))
	b.Draw(5, st.Put(st.Roman, 18, 40, 70, "Timetable"), proseAt(40, 300))
	assert.Equal(t, []string{"H1: The Island Ferry", "H2: The crew", "H2: We sail at dawn.", "H2: What we carry: The mail", "H2: Timetable"},
		headingsOf(t, b.Bytes()))
}

func TestARepeatedTitleIsAHeadingOnce(t *testing.T) {
	var pages []string
	for i := range 4 {
		pages = append(pages, st.Put(st.Bold, 16, 72, 40, "Harbour Log 2031")+proseAt(72, 200+20*float64(i))+st.Put(st.Roman, 10, 72, 400, fmt.Sprint("It rained on ", i, " days.")))
	}
	assert.Equal(t, []string{"H1: Harbour Log 2031"}, headingsOf(t, st.Typeset(pages...)))
}

func TestABooksOutlineListsAllItsHeadings(t *testing.T) {
	var sketch strings.Builder
	for i := range 60 {
		fmt.Fprintf(&sketch, "    Voyage %c%c @size=14 @outline=1 @page\n    ...\n", 'A'+i/10, 'a'+i%10)
	}
	sketch.WriteString("\n    *The Crew*\n    ...\n")
	file, _ := st.Sketch(sketch.String())
	assert.Contains(t, sketchtest.Read(t, file, stages.Options{}), "P: The Crew")
}
