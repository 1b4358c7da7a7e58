package figure_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

func TestFigures(t *testing.T) {
	image := func(width, height int) string {
		return fmt.Sprintf("q %d 0 0 %d 10 10 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n", width, height)
	}
	var sheet strings.Builder
	for i := range 100 {
		fmt.Fprintf(&sheet, "q 1 0 0 1 %d %d cm %s Q\n", 55*(i%10), 55*(i/10), image(40, 40))
	}
	for _, test := range []struct {
		name, content string
		want          int
	}{
		{"a photograph is one", image(200, 150), 1},
		{"an icon is not", image(12, 12), 0},
		{"nor is a border", image(500, 8), 0},
		{"nor a background", image(590, 700), 0},
		{"only the first of a sheet of thumbnails count", sheet.String(), 64},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := pagetest.Regions(t, st.Typeset(test.content+st.Rows(st.Roman, 72, 60, "Some text gives the size of the body.")))
			assert.Len(t, p.Figures, test.want)
		})
	}
}
