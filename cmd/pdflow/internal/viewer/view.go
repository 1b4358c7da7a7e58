package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages/search"
)

// A position is a place in the text. Unlike the number of a row, it outlasts a change of width.
type position struct{ line, offset int }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.offset, q.offset))
}

// A view is the state of the viewer. It does no input or output.
type view struct {
	name            string
	lines           []line
	pagesRead, last int // the last page's number is the file's word until all are read
	complete        bool

	columns, rows int // for text, above the status line
	top           position
	// pendingJump is a jump to a place that has not been read yet. It reports whether it has arrived.
	pendingJump func() bool

	count   int    // the number typed before a command
	message string // in the status line until the next key
	finder
}

func (v *view) resize(columns, rows int) { v.columns, v.rows = columns, max(rows-1, 1) }

// startJump makes a jump, which may take until more of the document is read.
func (v *view) startJump(jump func() bool) {
	if v.pendingJump = jump; jump != nil && jump() {
		v.pendingJump = nil
	}
}

func (v *view) rowsOf(line int) []int {
	l := &v.lines[line]
	if l.columns != v.columns {
		l.columns, l.aligned = v.columns, l.table != nil && l.table.fit(v.columns)
		if l.aligned {
			l.rows = l.wrapCells()
		} else {
			l.rows = wrap(l.text, v.columns)
		}
	}
	return l.rows
}

// rowAt returns the index of the row that holds a position, among those of its line.
func (v *view) rowAt(p position) int {
	row, _ := slices.BinarySearch(v.rowsOf(p.line), p.offset+1)
	return row - 1
}

// moved returns the start of the row some way below a position, or above it, within the text.
func (v *view) moved(p position, rows int) position {
	row := v.rowAt(p) + rows
	for row < 0 && p.line > 0 {
		p.line--
		row += len(v.rowsOf(p.line))
	}
	for row >= len(v.rowsOf(p.line)) && p.line < len(v.lines)-1 {
		row -= len(v.rowsOf(p.line))
		p.line++
	}
	starts := v.rowsOf(p.line)
	return position{p.line, starts[min(max(row, 0), len(starts)-1)]}
}

// lowestTop returns the top at which the end of the text is at the bottom. The last line is blank.
func (v *view) lowestTop() position { return v.moved(position{line: len(v.lines) - 1}, -v.rows) }

// scroll never leaves the bottom of the screen empty, unless a jump had.
func (v *view) scroll(rows int) {
	if len(v.lines) > 0 {
		limit := slices.MaxFunc([]position{v.top, v.lowestTop()}, position.compare)
		v.top = slices.MinFunc([]position{v.moved(v.top, rows), limit}, position.compare)
	}
}

func (v *view) toEnd() bool {
	if len(v.lines) > 0 {
		v.top = v.lowestTop()
	}
	return v.complete
}

func (v *view) toPage(page int) bool {
	if v.pagesRead < page && !v.complete {
		return false
	}
	for i := range v.lines {
		l := &v.lines[i]
		if l.page >= page {
			v.top = position{line: i}
			return true
		}
		if at := slices.IndexFunc(l.pageStarts, func(t pageStart) bool { return t.page >= page }); at >= 0 {
			v.top = position{i, l.pageStarts[at].offset}
			return true
		}
	}
	return v.toEnd()
}

// frame returns the rows of the screen, the status line last.
func (v *view) frame() []string {
	frame := make([]string, 0, v.rows+1)
	for i := v.top.line; i < len(v.lines) && len(frame) < v.rows; i++ {
		l, row, rows := &v.lines[i], 0, len(v.rowsOf(i))
		if i == v.top.line {
			row = v.rowAt(v.top)
		}
		var matches []search.Range
		if v.pattern != nil {
			matches = v.pattern.Find(l.text)
		}
		for ; row < rows && len(frame) < v.rows; row++ {
			if l.aligned {
				frame = append(frame, l.paintCells(row, matches))
			} else {
				start, end := rowRange(l.rows, row, len(l.text))
				frame = append(frame, paint(l, start, end, v.columns, matches))
			}
		}
	}
	return append(frame[:v.rows], v.status())
}

const help = "j k: row  space b: screen  d u: half  g G: ends  12g: page  / ? n N: search  q: quit"

func (v *view) status() string {
	if v.typing() {
		return tail(string(v.prompt), v.columns-1)
	}
	right := cmp.Or(v.message, v.positionText())
	room := v.columns - uniseg.StringWidth(right)
	left := tail(v.name, room-len("  "))
	l := line{text: left + strings.Repeat(" ", max(room-uniseg.StringWidth(left), 0)) + right, style: terminal.Reverse}
	return paint(&l, 0, len(l.text), v.columns, nil)
}

func (v *view) positionText() string {
	switch {
	case v.count > 0:
		return fmt.Sprint(v.count)
	case len(v.lines) == 0 && v.complete:
		return "no text"
	case len(v.lines) == 0:
		return "reading"
	}
	place := fmt.Sprintf("page %d of %d", v.lines[v.top.line].pageAt(v.top.offset), v.last)
	switch {
	case !v.complete:
		return fmt.Sprintf("%s (%d read)", place, v.pagesRead)
	case v.moved(v.top, 0).compare(v.lowestTop()) >= 0:
		return place + " (end)"
	}
	return place
}
