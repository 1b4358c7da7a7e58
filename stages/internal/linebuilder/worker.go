// Package linebuilder turns a page's glyph runs into lines of text: it finds word spaces, vertical text
// that was placed glyph by glyph, raised and lowered runs, ruby, and the logical order of
// right-to-left scripts.
//
// Runs are cut at wide gaps into segments. Segments that follow one another in the stream and on
// the page form fragments, and fragments that abut form a line, in whatever order they were drawn.
// All distances are in ems, and in the frame of the text's direction.
package linebuilder

import (
	"fmt"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

// Options configure the stage.
type Options struct {
	// StreamOrder keeps the lines as they were drawn: in that order, not cut at gaps, and with ruby
	// as lines of its own.
	StreamOrder bool
	// MaxLines is [pdfobj.Limits.PageLines]. Zero means no limit.
	MaxLines int
}

// A Worker holds the scratch memory of one goroutine.
type Worker struct {
	options Options

	in      *filter.Page
	out     *lines.Page
	classes glyph.Class // of the whole page
	// quotesCJK is set if the page has so little CJK text that it is spaced like any other word.
	quotesCJK bool
	// setsScriptsSolid is set if the typesetter adds no gap between CJK and Latin text.
	setsScriptsSolid bool

	segments  []segment
	fragments []fragment
	sorted    []int32 // the fragments by direction, bucket and start
	buckets   []bucket
	gothic    []bool // for each font, whether it stands in for bold; empty if none does
	walls     walls
	decorations

	line        []segment // the line being written
	hasReadings bool
	spare       []segment
	readings    []reading
	gaps        []float32
	joints      []int // the words of the line that go on the word before
	bidi        []bidiGlyph
}

// NewWorker returns a worker for one goroutine.
func NewWorker(options Options) *Worker { return &Worker{options: options} }

// Process finds the lines of a page, and takes it over.
func (w *Worker) Process(in *filter.Page) *lines.Page {
	out := pages.Get()
	out.PageInfo, out.Marks, out.BodySize, out.Angle = in.PageInfo, in.Marks, in.BodySize, in.Angle
	w.in, w.out, w.walls.listed = in, out, false

	w.makeRoom()
	if typedRules := w.findScripts(); typedRules && !w.options.StreamOrder {
		w.readTypedGrid()
	}
	out.Filtered, out.Graphics = in, in.Graphics
	if w.gothic = w.gothic[:0]; w.classes&glyph.Wide != 0 {
		w.findGothic()
		w.turnUprightRuns()
	}
	if w.cutRuns(); w.isOverLimit() {
		w.segments, out.Verdict = w.segments[:0], block.Undecodable
		out.Report(pdfobj.Diagnostic{
			Severity: pdfobj.Lost, Cause: pdfobj.OverLimit,
			Message: fmt.Sprintf("the page is over the limit of %d lines", w.options.MaxLines),
		})
	}
	w.chainSegments()
	if !w.options.StreamOrder {
		w.sortFragments()
		w.joinFragments()
		if w.classes&glyph.Wide != 0 {
			w.findRuby()
			w.setsScriptsSolid = w.areScriptsSetSolid()
		}
	}
	w.findDecorations()
	w.makeRoomForLines()
	for i := range w.fragments {
		if f := &w.fragments[i]; f.leader == int32(i) {
			w.writeLine(f)
		}
	}
	w.in, w.out = nil, nil
	return out
}

func (w *Worker) isOverLimit() bool {
	return w.options.MaxLines > 0 && len(w.segments) > w.options.MaxLines
}

func (w *Worker) makeRoom() {
	const glyphsPerWord, maxRuns = 4, 1 << 16 // a page with more may be refused
	glyphs, runs, out := len(w.in.Glyphs), min(len(w.in.Runs), maxRuns), w.out
	out.Text, out.Words = recycle.Room(out.Text, 2*glyphs), words.Get(glyphs/glyphsPerWord)
	w.segments, w.fragments = recycle.Room(w.segments, 2*runs), recycle.Room(w.fragments, 2*runs)
}

// makeRoomForLines counts the lines and styled segments. The page keeps these lists until its text is written, so
// they should neither grow in steps nor be much too large.
func (w *Worker) makeRoomForLines() {
	leaders, styled := 0, 0
	for i := range w.fragments {
		leaders += approx.Count(w.fragments[i].leader == int32(i))
	}
	for i := range w.segments {
		styled += approx.Count(w.segments[i].style != 0)
	}
	w.out.Lines, w.out.Spans = recycle.Room(w.out.Lines, leaders), recycle.Room(w.out.Spans, styled+leaders/4)
}

// findScripts finds which scripts the page has, and whether it reads from the right. It reports whether the middle
// of some run is a box-drawing character, as that of a typed border is.
func (w *Worker) findScripts() (typedRules bool) {
	w.classes = 0
	var wide int32
	for i := range w.in.Runs {
		run := &w.in.Runs[i]
		if w.classes |= run.Classes; run.Classes&glyph.Wide != 0 {
			wide += run.To - run.From
		}
		typedRules = typedRules || isBoxDrawing(w.in.Glyphs[(run.From+run.To)>>1].Text)
	}
	w.quotesCJK = foreignShare*int(wide) < len(w.in.Glyphs)
	w.out.RightToLeft = w.classes&glyph.RightToLeft != 0 && w.isMostlyRightToLeft()
	return typedRules
}

// writeLine adds the line that a fragment leads to the output.
func (w *Worker) writeLine(leader *fragment) {
	w.collectSegments(leader)
	line := w.measure()
	line.Order, line.Runs = leader.from, w.listRuns()
	if raised := w.markShifts(&line); raised {
		w.readStacks(&line)
	}
	w.attachReadings(leader, &line)
	w.markLinks(&line)
	w.markStruck(&line)
	if line.Classes&glyph.RightToLeft != 0 || w.out.RightToLeft {
		w.writeBidi(&line)
	} else {
		w.writeText(&line)
		w.closeSpacedWords(&line)
	}
	if w.trimSpaces(&line); line.Text.Len() > 0 {
		w.keepInCell(leader, &line)
		w.out.Lines = append(w.out.Lines, line)
	}
}
