package viewer

import (
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages/search"
)

const tabStop = 8

// A cluster is what a reader takes for one character.
type cluster struct {
	offset   int
	text     string
	width    int
	mayBreak bool // a row may end after it
}

func clusters(text string) iter.Seq[cluster] {
	return func(yield func(cluster) bool) {
		for rest, state := text, -1; rest != ""; {
			c := cluster{offset: len(text) - len(rest)}
			var boundaries int
			c.text, rest, boundaries, state = uniseg.StepString(rest, state)
			c.width, c.mayBreak = boundaries>>uniseg.ShiftWidth, boundaries&uniseg.MaskLine != uniseg.LineDontBreak
			if !yield(c) {
				return
			}
		}
	}
}

// widthAt returns the columns that a cluster takes when it stands at one.
func (c cluster) widthAt(column int) int {
	if c.text == "\t" {
		return tabStop - column%tabStop
	}
	return c.width
}

// wrap returns the offset at which each row of a text starts. Rows end where Unicode's line breaking
// allows, and inside a word only if that is wider than the screen.
func wrap(text string, columns int) []int {
	rows := []int{0}
	column := 0
	wordStart, wordWidth := 0, 0 // of what follows the last place where a row may end
	for c := range clusters(text) {
		// Spaces and tabs hang over the edge, so that no row starts with one.
		for c.text != " " && c.text != "\t" && column > 0 && column+c.width > columns {
			if wordStart == rows[len(rows)-1] {
				wordStart, wordWidth = c.offset, 0
			}
			rows, column = append(rows, wordStart), wordWidth
		}
		width := c.widthAt(column)
		column, wordWidth = column+width, wordWidth+width
		if c.mayBreak {
			wordStart, wordWidth = c.offset+len(c.text), 0
		}
	}
	return rows
}

// rowRange returns where one of the rows of a text of some length starts and ends.
func rowRange(rows []int, row, length int) (start, end int) {
	if row+1 < len(rows) {
		return rows[row], rows[row+1]
	}
	return rows[row], length
}

// paint returns the stretch of a line from start to end as it goes to the terminal, cut to a width.
func paint(l *line, start, end, columns int, matches []search.Range) string {
	var row []byte
	var run strings.Builder
	style, column := l.style, 0
	for c := range clusters(l.text[start:end]) {
		width := c.widthAt(column)
		if column += width; column > columns {
			break
		}
		for len(matches) > 0 && matches[0].End <= start+c.offset {
			matches = matches[1:]
		}
		wanted := l.style
		if len(matches) > 0 && matches[0].Start < start+c.offset+len(c.text) {
			wanted = terminal.Reverse
		}
		if wanted != style {
			row, style = style.Append(row, run.String()), wanted
			run.Reset()
		}
		if c.text == "\t" {
			c.text = strings.Repeat(" ", width)
		}
		run.WriteString(c.text)
	}
	return string(style.Append(row, run.String()))
}

// tail returns as much of the end of a text as fits in a width.
func tail(text string, columns int) string {
	excess := uniseg.StringWidth(text) - columns
	for c := range clusters(text) {
		if excess <= 0 {
			return text[c.offset:]
		}
		excess -= c.width
	}
	return ""
}
