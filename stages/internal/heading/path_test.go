package heading_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
)

// outlinedBook has a heading on every other page, and a sentence on each.
func outlinedBook() []byte {
	b := pdftest.New()
	var dests []string
	for i, title := range []string{"Rivers", "", "Sources", "", "Mouths", "", "Seas", ""} {
		content := pdftest.Text("R", 10, 60, 500-float64(i)*20, "Nobody on board had been to the island.")
		if size := map[string]float64{"Rivers": 20, "Seas": 20, "Sources": 14, "Mouths": 14}[title]; size > 0 {
			content += pdftest.Text("R", size, 60, 530-float64(i)*20, title)
		}
		page := b.AddPage(pdftest.Page{Fonts: "/R <</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>", Content: content})
		dests = append(dests, fmt.Sprintf("/Title(%s)/Dest[%d 0 R/Fit]", title, page))
	}
	item := func(page int, links string) string { return fmt.Sprint(b.Add("<<"+dests[page-1]+links+">>"), " 0 R") }
	first := item(1, "/First "+item(3, "/Next "+item(5, ""))+"/Next "+item(7, ""))
	b.Catalog += "/Outlines<</First " + first + ">>"
	return b.Bytes()
}

func TestPathsOfChosenPagesComeFromTheOutline(t *testing.T) {
	for pages, want := range map[string][]string{
		"2":   {"[Rivers]"},
		"4":   {"[Rivers Sources]"},
		"5":   {"[Rivers]", "[Rivers Mouths]"},
		"7":   {"[]", "[Seas]"},
		"4,8": {"[Rivers Sources]", "[Seas]"},
	} {
		set, err := stages.ParsePages(pages)
		require.NoError(t, err)
		doc, err := stages.OpenBytes(outlinedBook(), stages.Options{Pages: set})
		require.NoError(t, err)
		var got []string
		for b, err := range doc.Blocks(t.Context()) {
			require.NoError(t, err)
			got = append(got, fmt.Sprint(b.Headings))
		}
		assert.Equal(t, want, got, pages)
		require.NoError(t, doc.Close())
	}
}
