package linebuilder_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/lines"
)

func withEntries(t *testing.T, content, entries string) *lines.Page {
	b := pdftest.New()
	b.AddPage(pdftest.Page{Content: content, Fonts: st.Fonts(b), Entries: entries})
	return process(t, b.Bytes(), linebuilder.Options{})
}

func struckText(page *lines.Page) string {
	var struck []string
	for _, s := range page.Spans {
		if s.Style&block.Struck != 0 {
			struck = append(struck, string(page.Text[s.Start:s.End]))
		}
	}
	return strings.Join(struck, " ")
}

func TestOneRuleStrikesALooseLine(t *testing.T) {
	loose := at(100, 100, "one") + at(130, 100, "two") + at(160, 100, "six") + at(190, 100, "ten")
	for rule, want := range map[string]string{
		st.Rule(100, 175, 97): "one two six",
		st.Rule(130, 190, 97): "two six",
		st.Rule(50, 300, 97):  "", // a grid line
		st.Rule(100, 300, 97): "",
	} {
		assert.Equal(t, want, struckText(withEntries(t, loose+rule, "")), rule)
	}
}

func TestStrikeOutAnnotations(t *testing.T) {
	content := at(100, 100, "one two") + at(100, 112, "six ten")
	const quads = "/Rect[100 677 135 702]/QuadPoints[120 702 135 702 120 689 135 689 100 690 115 690 100 677 115 677]"
	for entries, want := range map[string]string{
		"/Subtype/StrikeOut" + quads:              "two six",
		"/Subtype/StrikeOut/Rect[99 689 116 702]": "one",
		"/Subtype/StrikeOut/F 2" + quads:          "",
		"/Subtype/Underline" + quads:              "",
	} {
		for _, rotate := range []string{"", "/Rotate 90"} {
			assert.Equal(t, want, struckText(withEntries(t, content, rotate+"/Annots[<<"+entries+">>]")), entries+rotate)
		}
	}
}

func TestRepeatedLinkTargetsAreBounded(t *testing.T) {
	const rows, length = 200, 16_000
	var content strings.Builder
	for i := range rows {
		content.WriteString(at(float64(20+50*(i%10)), float64(100+20*(i/10)), "word"))
	}
	page := withEntries(t, content.String(), fmt.Sprintf("/Annots[<</Subtype/Link/Rect[0 0 612 792]/A<</URI(%s)>>>>]", strings.Repeat("x", length)))
	assert.Len(t, page.Lines, rows)
	assert.Len(t, page.Spans, 4+128<<10/length)
	assert.Equal(t, []string{"warning limit"}, st.Problems(page.Info()))
}

func TestWrappedLinkCoversOnlyTextOfItsColour(t *testing.T) {
	blue := func(content string) string { return "q 0 0 1 rg " + content + "Q " }
	content := at(100, 100, "go to ") + blue(at(130, 100, "the")+at(100, 112, "quay")) + at(120, 112, " at ") + blue(at(140, 112, "6"))
	const annotations = "/Annots[<</Subtype/Link/Rect[100 677 145 702]/A<</URI(quay)>>>><</Subtype/Link/Rect[140 677 145 689]/A<</URI(six)>>>>]"
	page := withEntries(t, content, annotations)
	var links []string
	for _, s := range page.Spans {
		links = append(links, string(page.Text[s.Start:s.End])+"→"+s.Annotation.Link)
	}
	assert.Equal(t, []string{"the→quay", "quay→quay", "6→six"}, links)
}
