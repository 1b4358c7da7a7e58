package figure

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// linkToAbove finds whether a line carries on the one above it, and raises the roles of the passage that they form.
func (d *detector) linkToAbove(l *line) {
	above := l.above
	step := (l.Baseline - above.Baseline) / l.Size
	if step <= rowStep && linesUp(l, above) {
		l.stacked = above.stacked + 1
	}
	if l.stacked >= columnRows && l.Monospace() && !l.tick.number && l.Width() > region.ProseWidth*l.Size {
		raise(l, l.stacked, body)
		l.fixed = true
	}
	if d.carriesOn(l, step) {
		d.joinPassage(l, step)
	}
}

// joinPassage adds a line to the passage above it.
func (d *detector) joinPassage(l *line, step float32) {
	above := l.above
	l.rows, l.inCaption, l.fixed, l.closes = above.rows+1, l.inCaption || above.inCaption, l.fixed || above.fixed, l.closes || above.closes
	if l.role == caption && step <= region.UsualLeading && above.role >= body && d.runsOn(l) {
		l.role, l.inCaption = body, above.inCaption // a reference to a figure has wrapped
	}
	switch wide := above.phrase && above.Width() >= wrapWidth*l.Size; {
	case above.role >= body, wide && (l.phrase || d.runsOn(l)), l.rows >= proseRows && above.phrase && d.runsOn(l):
		raise(l, l.rows, body)
	case above.phrase && d.runsOn(l), above.role == note, l.role == note:
		raise(l, l.rows, note)
	}
}

// carriesOn reports whether a line is set as the next of a paragraph, so many ems under the line above.
func (d *detector) carriesOn(l *line, step float32) bool {
	const closeStep, blankLine = 1.45, 1.7
	above := l.above
	if above.Width() >= proseWidth*l.Size && above.phrase && d.runsOn(l) {
		return true
	}
	mayWrap := above.Width() >= region.ProseWidth*l.Size || above.role == caption || d.runsOn(l)
	aligned := linesUp(l, above) || approx.Near(l.Start, above.Start, region.DeepestIndent*l.Size) && above.role >= body && step < closeStep
	return step < blankLine && mayWrap && aligned && (!l.tick.number || above.role >= body && l.Start <= above.Start+l.Size)
}

func (d *detector) runsOn(l *line) bool {
	ending := script.EndingOf(d.page.TextOf(l.above.Item))
	return ending.RunsInto(script.InitialOf(d.page.TextOf(l.Item))) || l.role == caption && ending != script.AtStop
}

func linesUp(a, b *line) bool {
	slack := region.IndentSlack * a.Size
	return approx.Near(a.Start, b.Start, slack) || approx.Near(a.End, b.End, slack) || approx.Near(a.Start+a.End, b.Start+b.End, slack)
}

// raise gives at least a role to a line and those above it, so many in all.
func raise(l *line, rows int, to role) {
	l.role = max(l.role, to)
	for l = l.above; rows > 1 && l.role < to; l, rows = l.above, rows-1 {
		l.role = to
	}
}

// sumUpPassages tells each line of the rows under it. A few rows of small type are then no longer prose.
func (d *detector) sumUpPassages() {
	for i := range slices.Backward(d.lines) {
		l := &d.lines[i]
		if l.passage = max(l.passage, l.rows); l.rows > 1 {
			l.above.passage, l.above.closes = max(l.above.passage, l.passage), l.above.closes || l.closes
		}
		if l.role == body && l.isBrief() && l.Size < smallLabel*d.em {
			l.role = note
		}
	}
}

// isBrief reports whether a line is of a passage that is short enough to be a label, and is known to be nothing else.
func (l *line) isBrief() bool {
	return l.role <= body && l.passage < proseRows && !l.fixed && !l.inCaption
}
