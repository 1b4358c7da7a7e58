package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// matrix draws four rows of numbers in small type, two ems apart.
func matrix(columns int) (content string, pitch float64) {
	pitch = 560 / float64(columns)
	var out strings.Builder
	for i := range 4 * columns {
		out.WriteString(pdftest.Text("F1", pitch/2, 20+pitch*float64(i%columns), 500-pitch*float64(i/columns), fmt.Sprint(i*7%10)))
	}
	return out.String(), pitch
}

// ruledMatrix draws a matrix in a grid.
func ruledMatrix(columns int) string {
	content, pitch := matrix(columns)
	left, head := 20-pitch/3, 500+pitch*2/3
	for row := range 5 {
		content += fmt.Sprintf("%g %g m %g %[2]g l S\n", left, head-pitch*float64(row), left+560)
	}
	for column := range columns + 1 {
		content += fmt.Sprintf("%g %g m %[1]g %[3]g l S\n", left+pitch*float64(column), head, head-4*pitch)
	}
	return "0.01 w " + content
}

func TestATableHasAtMost128Columns(t *testing.T) {
	unruled := func(columns int) string { content, _ := matrix(columns); return content }
	for name, test := range map[string]struct {
		content string
		tables  int
	}{
		"128 ruled":   {ruledMatrix(128), 1},
		"129 ruled":   {ruledMatrix(129), 0},
		"128 unruled": {unruled(128), 1},
		"129 unruled": {unruled(129), 0},
	} {
		t.Run(name, func(t *testing.T) {
			tables, all := tablesOf(t, pdftest.Pages(test.content))
			assert.Len(t, tables, test.tables)
			assert.NotEmpty(t, all)
		})
	}
}

// The work on one row, and on the choice of columns, grows faster than their sizes.
func TestAGridWithTooManyPartsStaysText(t *testing.T) {
	text := func(x, y float64, s string) string { return pdftest.Text("F1", 10, x, y, s) }
	hatching := func(i int) string { return fmt.Sprintf("%d 100 m %[1]d 140 l S\n", 200+10*i) }
	number := func(i int) string { return text(200+10.5*float64(i), 125, "7") }
	for name, part := range map[string]func(int) string{"vertical rules": hatching, "numbers in one cell": number} {
		t.Run(name, func(t *testing.T) {
			for parts, want := range map[int]int{200: 1, 300: 0} {
				var content strings.Builder
				content.WriteString("20 100 3500 40 re 20 120 m 3520 120 l 100 100 m 100 140 l S\n")
				content.WriteString(text(30, 125, "Saw") + text(110, 125, "Sizes") + text(30, 105, "Awl") + text(110, 105, "Sizes"))
				for i := range parts {
					content.WriteString(part(i))
				}
				b := pdftest.New()
				b.AddPage(pdftest.Page{Content: content.String(), Entries: "/MediaBox[0 0 3600 300]"})
				tables, _ := tablesOf(t, b.Bytes())
				assert.Len(t, tables, want, "with %d", parts)
			}
		})
	}
}

// Each frame is a candidate with all the text in it, so the work would be the product of the two.
func TestTheSearchOfAPageIsBounded(t *testing.T) {
	page := func(frames int) []byte {
		var out strings.Builder
		for i := range 300 {
			out.WriteString(pdftest.Text("F1", 0.5, 300, 500-0.6*float64(i), "one more line"))
		}
		for i := range frames {
			d := 1.3 * float64(i)
			fmt.Fprintf(&out, "%g %g %g %g re %[5]g %[2]g m %[5]g %[6]g l S\n", 280-d, 310-d, 40+2*d, 200+2*d, 280.65-d, 510+d)
		}
		// Grids are searched from the narrowest to the widest.
		for row, y := range []float64{20, 19} {
			out.WriteString(pdftest.Text("F1", 0.5, 11, y, fmt.Sprint("left", row)) + pdftest.Text("F1", 0.5, 301, y, fmt.Sprint("right", row)))
		}
		out.WriteString("10 18.7 590 2 re 10 19.7 m 600 19.7 l 300 18.7 m 300 20.7 l S\n")
		b := pdftest.New()
		b.AddPage(pdftest.Page{Content: "10 0 0 10 0 0 cm 0.01 w " + out.String(), Entries: "/MediaBox[0 0 6120 7920]"})
		return b.Bytes()
	}
	tables, _ := tablesOf(t, page(2))
	assert.Len(t, tables, 1)
	tables, all := tablesOf(t, page(200))
	assert.Empty(t, tables)
	assert.Contains(t, fmt.Sprint(all), "right1", "what the search has not reached stays text")
}
