package column

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// So many rows on each side make blocks side by side; columns of prose; and columns of any text.
	leastBlockRows, leastProseRows, leastColumnRows = 2, 3, 6
	// A label or a value is narrower than this.
	longestValue = 12
	// Baselines this close are level.
	levelSlack = 0.06
	// A line of prose may end this share of its width before the gutter, if that is more than [region.ProseReach].
	raggedShare = 0.25
	// Columns that were not drawn one after the other differ in width by no more than this share.
	columnWidthSlack = 0.35
	// The stream crosses the gutter of columns once, and once more for every so many rows.
	rowsPerCrossing = 8
	// Sides that are drawn apart may still have a crossing for every other row, and this many besides.
	strayCrossings = 2
	// A sidebar's type is smaller than the text's by this share, and it has at most sidebarRows times as many
	// rows, or lines at most sidebarWidth times as long.
	sidebarSize, sidebarRows, sidebarWidth = 0.06, 0.8, 0.7
)

// A side sums up the lines on one side of a gutter.
type side struct {
	rows        int
	facingRows  int // those with something across the gutter from them
	lines       int
	prose       int     // long lines next to the gutter
	bodyProse   int     // those of them in the size of the page's body
	labels      int     // lines that are numbers, bullets, or end in a colon
	monospace   int     // lines
	bold        int     // lines
	numeric     int     // short lines that have a digit
	ink, area   float32 // the sums of the lines' widths, and of those times their sizes
	longest     float32
	widestProse float32
	top, bottom float32
	baseline    float32 // of the last row
}

// evidence is what speaks for and against a gutter.
type evidence struct {
	near, far side
	// crossings counts the times that the stream crosses the gutter.
	crossings int
	// level counts the rows that share their baseline with one across the gutter.
	level int
}

// weigh gathers the evidence for a gutter among some items. There is none if one side is wholly above the other.
func (f *Finder) weigh(items []region.Item, at probe) evidence {
	blank := side{top: math.MaxFloat32, bottom: -math.MaxFloat32, baseline: -math.MaxFloat32}
	e := evidence{near: blank, far: blank}
	nearEnd, levelled := blank.bottom, blank.baseline
	var buffer [128]int32
	orders := buffer[:0] // each with its side in the lowest bit
	for i := range items {
		it := &items[i]
		if !drawnInOrder(it) {
			continue
		}
		s, order := &e.far, 2*it.Order
		if at.before(it) {
			s, order, nearEnd = &e.near, order+1, max(nearEnd, it.End)
		}
		s.lines++
		if it.Top < s.top {
			s.top = it.Top
		}
		if it.Bottom > s.bottom {
			s.bottom = it.Bottom
		}
		orders = append(orders, order)
	}
	if e.near.top > e.far.bottom || e.far.top > e.near.bottom {
		return evidence{}
	}
	for i := range items {
		switch it := &items[i]; {
		case !drawnInOrder(it):
		case at.before(it):
			e.near.add(f.page, it, nearEnd-it.End, &e.far)
		default:
			e.far.add(f.page, it, it.Start-at.at, &e.near)
		}
		if approx.Near(e.near.baseline, e.far.baseline, levelSlack*at.em) && e.near.baseline > levelled {
			levelled = e.near.baseline
			e.level++
		}
	}
	slices.Sort(orders)
	for i := 1; i < len(orders); i++ {
		e.crossings += int(orders[i]^orders[i-1]) & 1
	}
	return e
}

func (s *side) add(p *region.Page, it *region.Item, fromGutter float32, other *side) {
	if it.Baseline-s.baseline > region.RowSlack*it.Size {
		s.baseline = it.Baseline
		s.rows++
		if it.Bottom > other.top && it.Top < other.bottom {
			s.facingRows++
		}
	}
	width := it.Width()
	s.longest, s.ink, s.area = max(s.longest, width), s.ink+width, s.area+width*it.Size
	text := p.TextOf(it)
	long := width >= region.ProseWidth*it.Size && !script.IsLabel(text)
	if long && fromGutter <= max(region.ProseReach*it.Size, raggedShare*width) {
		s.prose++
		if region.SameSize(it.Size, p.Stats.BodySize) {
			s.bodyProse++
		}
		s.widestProse = max(s.widestProse, width)
	}
	if it.Monospace() {
		s.monospace++
	}
	if script.Last(text) == ':' || !long && !script.HasLetterAtEitherEnd(text) {
		s.labels++
	}
	s.bold += approx.Count(it.Bold())
	s.numeric += approx.Count(width < longestValue*it.Size && script.HasDigit(text))
}

func (s *side) size() float32 { return s.area / s.ink }

func (s *side) mostlyProse() bool { return approx.Half(s.prose, s.rows) }

func (s *side) mostlyLabels() bool { return approx.TwoThirds(s.labels, s.lines) }

func (e *evidence) facingRows() int { return min(e.near.facingRows, e.far.facingRows) }

func (e *evidence) bothProse() bool { return e.near.mostlyProse() && e.far.mostlyProse() }

// isLevel reports whether most rows share their baseline with one across the gutter, as the cells of
// a table do, and labels with what they label.
func (e *evidence) isLevel() bool { return approx.TwoThirds(e.level, e.facingRows()) }

// isLabelled reports whether the rows of one side are the labels, numbers or values of the other's.
func (e *evidence) isLabelled() bool {
	near, far := &e.near, &e.far
	names := near.numeric == 0 && near.longest < longestValue*near.size() && approx.TwoThirds(e.level, max(near.rows, far.rows))
	values := approx.Half(far.numeric, far.lines) || near.bold == near.lines && far.bold == 0
	labels := near.mostlyLabels() || far.mostlyLabels()
	return e.isLevel() && (labels || names && values)
}

// drawnApart reports whether the stream seldom crosses the gutter.
func (e *evidence) drawnApart() bool { return e.crossings <= e.facingRows()/2+strayCrossings }

// drawnInTurn reports whether it hardly does at all.
func (e *evidence) drawnInTurn() bool {
	return e.crossings <= 1+(e.near.rows+e.far.rows)/rowsPerCrossing
}

// drawnAsColumns reports whether the sides were drawn one after the other, and look like columns.
func (e *evidence) drawnAsColumns(p pass) bool {
	near, far, rows := &e.near, &e.far, e.facingRows()
	if e.isLabelled() {
		return false
	}
	// Short rows that are level with prose are its terms.
	eitherProse := near.mostlyProse() || far.mostlyProse()
	prose := e.bothProse() || eitherProse && !e.isLevel()
	switch {
	case rows >= leastColumnRows && e.drawnApart() && prose:
		return true
	case !e.drawnInTurn():
		return false
	case p == sideBySide:
		return min(near.rows, far.rows) >= leastBlockRows && max(near.facingRows, far.facingRows) >= leastBlockRows
	case rows >= leastColumnRows, rows >= leastProseRows && e.bothProse():
		return true
	}
	// The last column of an article may have hardly begun.
	return near.prose >= leastColumnRows && near.mostlyProse() && far.prose > 0
}

// shapedAsColumns reports whether the sides look like columns of running text, however they were drawn.
func (e *evidence) shapedAsColumns() bool {
	near, far := &e.near, &e.far
	long := min(near.prose, far.prose) >= leastProseRows && max(near.prose, far.prose) >= leastColumnRows
	code := approx.Half(max(near.monospace, far.monospace), near.lines)
	running := e.bothProse() && long && !code
	return running && approx.Alike(near.widestProse, far.widestProse, columnWidthSlack)
}

type sideName uint8

const (
	neither sideName = iota
	nearSide
	farSide
)

// sidebar returns the side that is in smaller type than the prose across the gutter, and was set with
// no regard to it; and the size of that prose.
func (e *evidence) sidebar() (sideName, float32) {
	name, bar, main := nearSide, &e.near, &e.far
	if bar.size() > main.size() {
		name, bar, main = farSide, main, bar
	}
	rows := e.facingRows()
	besideProse := rows >= leastBlockRows && main.prose >= leastProseRows && main.mostlyProse()
	smallText := !approx.Alike(bar.size(), main.size(), sidebarSize) && bar.monospace <= bar.lines/2
	lesser := float32(bar.rows) <= sidebarRows*float32(main.rows) || bar.longest <= sidebarWidth*main.longest
	drawnAlone := e.drawnApart() && rows >= leastProseRows && !bar.mostlyLabels()
	noteLabels := name == nearSide && bar.longest <= main.size()
	if !besideProse || !smallText || !lesser || noteLabels {
		return neither, 0
	}
	if e.isLevel() && !drawnAlone {
		return neither, 0
	}
	return name, main.size()
}
