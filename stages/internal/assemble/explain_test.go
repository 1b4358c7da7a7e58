package assemble_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/assemble"
)

func TestEachRowOfThePageAskedForHasItsReason(t *testing.T) {
	a := assemble.New(nil, assemble.Options{IgnoreOutline: true, Explain: 2})
	for _, page := range layOutPages(t, start+at(750, "1"), rest(300)+at(350, "Figure 1: A map.")+at(750, "2")) {
		a.Add(page)
	}
	done := a.Flush()
	assert.Empty(t, done[0].Reasons)
	var got []string
	for _, r := range done[1].Reasons {
		got = append(got, fmt.Sprintf("%v %q joined %t, omitted %t", r.Kind, r.Text, r.Joined, r.Omitted))
	}
	assert.Equal(t, []string{
		`paragraph "tide which brings the fish and" joined true, omitted false`,
		`paragraph "takes them home." joined true, omitted false`,
		`caption "Figure 1: A map." joined false, omitted false`,
		`footer "2" joined false, omitted true`,
	}, got)
	assert.True(t, strings.HasPrefix(done[1].Reasons[0].Break, "after interruption:"))
	assert.Contains(t, done[1].Reasons[1].Measures, "step 1.20")
}

func TestReasonsOfOtherBlocks(t *testing.T) {
	a := assemble.New(nil, assemble.Options{IgnoreOutline: true, Explain: 1})
	a.Add(layOutPages(t, fullPage+grid(10, 400, "Boat|Tons", "Tern|31"))[0])
	reasons := a.Flush()[0].Reasons
	assert.True(t, reasons[1].Joined, "a paragraph's second row")
	assert.Contains(t, reasons[1].Measures, "justified")
	assert.Equal(t, "Boat Tons Tern 31", reasons[len(reasons)-1].Text)
}

func TestASharedObjectIsReportedOnce(t *testing.T) {
	for name, test := range map[string]struct {
		diagnostic pdfobj.Diagnostic
		want       int
	}{
		"a repair":                    {pdfobj.Diagnostic{Object: 7}, 1},
		"but a loss on each page":     {pdfobj.Diagnostic{Object: 7, Severity: pdfobj.Lost}, 2},
		"and so is what has a count":  {pdfobj.Diagnostic{Object: 7, Count: 3}, 2},
		"and what concerns no object": {pdfobj.Diagnostic{}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
			for _, page := range layOutPages(t, "", "") {
				test.diagnostic.Page = page.Number
				page.Diagnostics = []pdfobj.Diagnostic{test.diagnostic}
				a.Add(page)
			}
			done := a.Flush()
			assert.Len(t, append(done[0].Diagnostics, done[1].Diagnostics...), test.want)
		})
	}
}
