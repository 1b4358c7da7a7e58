package layout

import (
	"math"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A line of prose is at least this wide, and comes this near the gutter.
	proseWidth = 7
	proseReach = 3.5
	// So many rows on each side make columns: of prose, and of any text that was drawn column by column.
	leastProseRows  = 3
	leastColumnRows = 6
	// Baselines this close are level.
	levelSlack = 0.06
	// Columns that were not drawn one after the other differ in width by no more than this share.
	columnWidthSlack = 0.35
)

// A side sums up the lines on one side of a gutter.
type side struct {
	rows        int // those with something across the gutter from them
	allRows     int
	ink, area   float32 // the sums of the lines' widths, and of those times their sizes
	longest     float32
	prose       int // long lines next to the gutter
	bodyProse   int // those of them in the size of the page's body
	labels      int // lines that are numbers, bullets, or end in a colon
	lines       int
	monospace   int
	widest      float32 // of the long lines
	top, bottom float32
	baseline    float32 // of the last row
}

// evidence is what speaks for and against a gutter.
type evidence struct {
	near, far side
	// switches counts the times that the stream crosses the gutter.
	switches int
	// level counts the rows that share their baseline with one across the gutter.
	level int
}

func (w *Worker) weigh(items []item, g probe) evidence {
	blank := side{top: math.MaxFloat32, bottom: -math.MaxFloat32, baseline: -math.MaxFloat32}
	e := evidence{near: blank, far: blank}
	nearEnd, levelled := blank.bottom, blank.baseline
	var buffer [128]int32
	orders := buffer[:0]
	for i := range items {
		it := &items[i]
		if !drawnInOrder(it) {
			continue
		}
		s, order := &e.far, 2*it.Order
		if g.before(it) {
			s, order, nearEnd = &e.near, order+1, max(nearEnd, it.end)
		}
		if s.lines++; it.top < s.top {
			s.top = it.top
		}
		if it.bottom > s.bottom {
			s.bottom = it.bottom
		}
		orders = append(orders, order)
	}
	if e.near.top > e.far.bottom || e.far.top > e.near.bottom {
		return evidence{}
	}
	for i := range items {
		switch it := &items[i]; {
		case !drawnInOrder(it):
		case g.before(it):
			e.near.add(it, w.textOf(it), nearEnd-it.end, g.em, &e.far)
		default:
			e.far.add(it, w.textOf(it), it.start-g.at, g.em, &e.near)
		}
		if approx.Abs(e.near.baseline-e.far.baseline) <= levelSlack*g.em && e.near.baseline > levelled {
			levelled = e.near.baseline
			e.level++
		}
	}
	slices.Sort(orders)
	for i := 1; i < len(orders); i++ {
		e.switches += int(orders[i]^orders[i-1]) & 1
	}
	return e
}

func (s *side) add(it *item, text []byte, fromGutter, bodySize float32, other *side) {
	if it.baseline-s.baseline > rowSlack*it.size {
		s.baseline = it.baseline
		s.allRows++
		if it.bottom > other.top && it.top < other.bottom {
			s.rows++
		}
	}
	width := it.end - it.start
	s.longest, s.ink, s.area = max(s.longest, width), s.ink+width, s.area+width*it.size
	if width >= proseWidth*it.size && fromGutter <= max(proseReach*it.size, width/4) {
		s.prose++
		if approx.Alike(it.size, bodySize, sameSize) {
			s.bodyProse++
		}
		s.widest = max(s.widest, width)
	}
	if it.Style&block.Monospace != 0 {
		s.monospace++
	}
	if it.Classes&glyph.RightToLeft == 0 &&
		(text[len(text)-1] == ':' || width < proseWidth*it.size && !unicode.IsLetter(script.First(text)) && !unicode.IsLetter(script.Last(text))) {
		s.labels++
	}
}

func (s side) size() float32 { return s.area / s.ink }

func (s side) isProse() bool { return 2*s.prose >= s.allRows && s.prose >= 2 }

func (s side) isLabels() bool { return 3*s.labels >= 2*s.lines }

// isColumns reports whether the sides were drawn one after the other, and look like columns.
func (e evidence) isColumns(p pass) bool {
	near, far := e.near, e.far
	rows := min(near.rows, far.rows)
	if rows == 0 || e.isLevel() && (near.isLabels() || far.isLabels()) {
		return false
	}
	if rows >= leastColumnRows && e.drawnApart() && (near.isProse() || far.isProse()) && (!e.isLevel() || near.isProse() && far.isProse()) {
		return true
	}
	if e.switches > 1+(near.allRows+far.allRows)/8 {
		return false
	}
	if p == sideBySide {
		return min(near.allRows, far.allRows) >= 2 && max(near.rows, far.rows) >= 2
	}
	return rows >= leastColumnRows || rows >= leastProseRows && near.isProse() && far.isProse() ||
		near.prose >= leastColumnRows && near.isProse() && far.prose > 0
}

type sideName uint8

const (
	neither sideName = iota
	nearSide
	farSide
)

// sidebar returns the side that is in smaller type than the prose across the gutter, and was set with
// no regard to it; and the size of that prose.
func (e evidence) sidebar() (sideName, float32) {
	name, aside, main := nearSide, e.near, e.far
	if aside.lines == 0 || main.lines == 0 {
		return neither, 0
	}
	if aside.size() > main.size() {
		name, aside, main = farSide, main, aside
	}
	rows := min(aside.rows, main.rows)
	lesser := 5*aside.allRows <= 4*main.allRows || aside.longest <= longRow*main.longest
	apart := !e.isLevel() || e.drawnApart() && rows >= leastProseRows && !aside.isLabels()
	if rows < 2 || main.prose < leastProseRows || !main.isProse() || approx.Alike(aside.size(), main.size(), 2*sameSize) || !lesser || !apart ||
		2*aside.monospace > aside.lines {
		return neither, 0
	}
	return name, main.size()
}

// isLevel reports whether most rows share their baseline with one across the gutter, as the cells of
// a table do, and labels with what they label.
func (e evidence) isLevel() bool { return 3*e.level >= 2*min(e.near.rows, e.far.rows) }

// drawnApart reports whether the stream seldom crosses the gutter.
func (e evidence) drawnApart() bool { return 2*e.switches <= min(e.near.rows, e.far.rows)+4 }

// isProse reports whether the sides look like columns of running text, however they were drawn.
func (e evidence) isProse() bool {
	near, far := e.near, e.far
	return near.isProse() && far.isProse() && min(near.prose, far.prose) >= leastProseRows &&
		max(near.prose, far.prose) >= leastColumnRows && 2*max(near.monospace, far.monospace) < near.lines &&
		approx.Alike(near.widest, far.widest, columnWidthSlack)
}
