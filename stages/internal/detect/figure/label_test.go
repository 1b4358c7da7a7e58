package figure_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

func TestWhichLinesAreLabels(t *testing.T) {
	const title = "The catch of each boat in the last four years"
	caption := plain(150, 430, "Figure 1: The catch")
	framed := st.Outline(150, 205, 280, 190) + plot + st.Put(st.Bold, 10, 180, 220, title)
	turned := fmt.Sprintf("BT /R 8 Tf 0 1 -1 0 176 450 Tm %s Tj ET\n", st.Codes("Catch in tons"))
	for _, test := range []struct {
		name, content, text string
		want                bool
	}{
		{"the title of an axis", plot + plain(245, 385, "Days since we set sail"), "Days since", true},
		{"a turned one", plot + turned, "Catch in tons", true},
		{"a key", plot + st.Shade(0.5, 418, 294, 6, 6) + small(428, 300, "Cod"), "Cod", true},
		{"a key of long lines", plot + small(210, 262, "boats that leave at dawn each day") + small(210, 271, "boats that stay in the harbour"), "stay in", true},
		{"a bold name at the side", plot + st.Put(st.Bold, 10, 405, 300, "Harbour"), "Harbour", true},
		{"the long name of a bar", levelBars + plain(70, 290, title), title, true},
		{"a title in the frame", framed + caption, title, true},
		{"paragraphs in a captioned flow chart", flow(func(y float64) string {
			return st.Rows(st.Roman, 110, y, sentence[:50], sentence[:50], sentence[:50], "at last.")
		}) + plain(100, 515, "Figure 1: A day"), "at last", true},
		{"another panel", plot + photo(200, 400, 200, 60) + small(250, 430, "Mast") + plain(200, 480, "Figure 1: Both"), "Mast", true},
		{"words between linked boxes", flow(func(y float64) string { return plain(110, y, "Haul") }) +
			st.Rows(st.Roman, 255, 324, "when the net is full of cod", "or of ling"), "of ling", true},
		{"panels along their caption", times(2, func(i float64) string {
			return photo(100+200*i, 245, 40, 32) + small(110+200*i, 265, fmt.Sprint("P", i))
		}) +
			plain(100, 300, "Figure 1: "+title), "P1", true},
		{"not a table's last row", plot + small(250, 241, "0.4*") + st.Rule(72, 540, 244), "0.4", false},
		{"not the page's number", photo(100, 600, 400, 190) + small(150, 650, "Mast") + plain(100, 590, "Figure 1: A boat") + small(300, 780, "1"), "1", false},
		{"not a running head in the margin", photo(100, 30, 400, 50) + small(150, 70, "Mast") + plain(100, 90, "Figure 1: A boat") + small(110, 40, "Lee"), "Lee", false},
		{"not a heading on a band", plain(200, 240, "Figure 1: Cod") + plot + st.Shade(0.9, 200, 400, 200, 30) + st.Put(st.Bold, 14, 210, 420, "Results"), "Results", false},
		{"not a formula above", plot + plain(250, 246, "Cod") + plain(250, 228, "x = y + z"), "x =", false},
		{"not prose before bars", levelBars + st.Rows(st.Roman, 60, 280, sentence[:47], sentence[:47]), "boats", false},
		{"not a typed rule", plot + small(200, 246, strings.Repeat("_", 45)), "_", false},
		{"not a title that stands for the caption", framed, title, false},
		{"not a heading above", plot + st.Put(st.Bold, 12, 200, 240, "Results"), "Results", false},
		{"not the caption", plot + plain(200, 385, "Figure 1:") + plain(260, 385, "Cod"), "Cod", false},
		{"not the source", plot + small(200, 382, "Source: the log"), "Source", false},
		{"not a short sentence", plot + plain(200, 242, "It is so."), "It is", false},
		{"not the end of a paragraph", plot + st.Rows(st.Roman, 190, 230, sentence, "again"), "again", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			figures := figuresOf(t, test.content)
			require.Len(t, figures, 1)
			assert.Equal(t, test.want, strings.Contains(figures[0], test.text), figures[0])
		})
	}
}

func TestOrderOfLabels(t *testing.T) {
	assert.Equal(t, []string{ticks + "\nDays"}, figuresOf(t, plot+small(290, 382, "Days")), "a chart's are as drawn")
	inTurn := path("S", 200, 360, 400, 255) + times(4, func(i float64) string {
		return small(186, 362-30*i, fmt.Sprint(10+10*i)) + small(215+50*i, 372, fmt.Sprint(2+2*i))
	})
	assert.Equal(t, []string{"2 4 6 8\n" + ticks}, figuresOf(t, inTurn), "but each axis is whole")
	diagram := photo(100, 250, 300, 100) + plain(100, 370, "Figure 1: A boat") +
		small(120, 330, "Keel") + small(300, 270, "Aft") + small(300, 279, "Rudder") + small(124, 270, "Fore") + small(120, 279, "anchor")
	assert.Equal(t, []string{"Fore anchor\nAft\nRudder\nKeel"}, figuresOf(t, diagram), "a diagram's go down the page, each one whole")
}

func TestBoxOfAFigure(t *testing.T) {
	blocks := pagetest.Shown(t, st.Typeset(prose+plot))
	require.Len(t, blocks, 2)
	assert.Equal(t, block.Figure, blocks[1].Kind)
	assert.InDelta(t, 186, blocks[1].Box.X0, 1, "it starts at the ticks")
	assert.InDelta(t, 400, blocks[1].Box.X1, 1, "and ends with the drawing")
}

func TestCaptionsStandOnOneSide(t *testing.T) {
	content := photo(100, 250, 200, 60) + small(150, 280, "Mast") + plain(100, 340, "Figure 1: A mast") +
		photo(100, 346, 200, 60) + small(150, 380, "Keel") + plain(100, 436, "Figure 2: A keel")
	assert.Equal(t, []string{"Mast", "Keel"}, figuresOf(t, content), "though the first is nearer to the second picture")
}

func TestARunningHeadIsNoPanel(t *testing.T) {
	head := photo(72, 20, 60, 30) + st.Rule(72, 540, 52) + small(400, 48, "Tides")
	content := head + photo(100, 80, 300, 100) + small(150, 150, "Mast") + plain(100, 195, "Figure 1: A boat") + st.Rows(st.Roman, 72, 300, sentence, sentence)
	for _, b := range pagetest.Shown(t, st.Typeset(content)) {
		assert.Equal(t, b.Kind == block.Figure, b.Text == "Mast", b.Text)
	}
}

func TestLevelCaptionsStayApart(t *testing.T) {
	var captions []string
	content := photo(72, 250, 150, 100) + plain(72, 370, "Figure 1: A mast") + photo(260, 250, 130, 100) + plain(260, 368, "Figure 2: A keel")
	for _, b := range pagetest.Shown(t, st.Typeset(prose+content)) {
		if b.Kind == block.Caption {
			captions = append(captions, b.Text)
		}
	}
	assert.Equal(t, []string{"Figure 1: A mast", "Figure 2: A keel"}, captions)
}
