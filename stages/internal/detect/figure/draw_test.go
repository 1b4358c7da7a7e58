package figure_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

// All positions are in points from the top left of the page.

const sentence = "The boats leave the harbour at dawn and come back with the tide"

// prose sets the size of the body, and leaves the page free from y = 200 down.
var prose = st.Rows(st.Roman, 72, 100, sentence, sentence, sentence, sentence, sentence, sentence+".")

func small(x, y float64, text string) string { return st.Put(st.Roman, 8, x, y, text) }

func plain(x, y float64, text string) string { return st.Put(st.Roman, 10, x, y, text) }

func path(paint string, points ...float64) (content string) {
	for i, operator := 0, "m"; i < len(points); i, operator = i+2, "l" {
		content += fmt.Sprintf("%g %g %s ", points[i], 792-points[i+1], operator)
	}
	return content + paint + "\n"
}

func upright(x, y0, y1 float64) string { return path("S", x, y0, x, y1) }

func photo(x, y, width, height float64) string {
	return fmt.Sprintf("q %g 0 0 %g %g %g cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n", width, height, x, 792-y-height)
}

// times joins what draw returns for 0 to n-1.
func times(n int, draw func(i float64) string) string {
	var content strings.Builder
	for i := range n {
		content.WriteString(draw(float64(i)))
	}
	return content.String()
}

// axes are those of a chart from (200, 250) to (400, 370), with ticks up the side.
var axes = upright(200, 250, 370) + st.Rule(200, 400, 370) + times(4, func(i float64) string { return small(186, 372-40*i, fmt.Sprint(10+10*i)) })

const ticks = "40 30 20 10"

var plot = axes + path("S", 200, 360, 260, 300, 320, 330, 400, 255)

// levelBars start at x = 300, from y = 250 down, and end in their values.
var levelBars = times(3, func(i float64) string {
	return st.Shade(0.5, 300, 250+30*i, 120-35*i, 14) + small(423-35*i, 260+30*i, fmt.Sprint(90-27*i))
}) + upright(300, 245, 330)

// flow draws three boxes one under another, with lines between them.
func flow(text func(y float64) string) string {
	return times(3, func(i float64) string { return st.Outline(100, 250+90*i, 300, 65) + text(264+90*i) }) +
		upright(250, 315, 340) + upright(250, 405, 430)
}

func arrow(x0, x1, y float64) string {
	return st.Rule(x0, x1-5, y) + path("f", x1, y, x1-7, y-2, x1-7, y+2)
}

// cells draws a ruled table of words, whose cells are shaded around each line as word processors do it.
func cells(rows int) string {
	return times(rows, func(row float64) string {
		return times(3, func(column float64) string {
			x, y := 100+100*column, 250+40*row
			return st.Shade(0.9, x, y, 100, 40) + st.Shade(0.9, x+4, y+2, 92, 14) + plain(x+6, y+13, "cod") +
				st.Rule(x, x+100, y) + upright(x, y, y+40) + upright(x+100, y, y+40)
		})
	})
}

// figuresOf returns the text of the figures on a page that also has prose.
func figuresOf(t *testing.T, content string) (texts []string) {
	t.Helper()
	for _, b := range pagetest.Shown(t, st.Typeset(prose+content)) {
		if b.Kind == block.Figure {
			texts = append(texts, b.Text)
		}
	}
	return texts
}
