package column

import (
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
)

// several reports whether both lanes have several rows.
func (n *neighbours) several() bool { return min(n.near.rows, n.far.rows) >= leastBlockRows }

// areText reports whether both lanes are several rows of words, well apart.
func (n *neighbours) areText() bool { return n.several() && n.areWords() }

func (n *neighbours) areWords() bool {
	isText := func(l *lane) bool {
		words := approx.Half(l.wordy, l.rows) && !l.mostly(l.code)
		return words && l.boxes == 0 && l.end-l.start >= blockWidth*l.first.Size
	}
	return isText(n.near) && isText(n.far) && n.far.start-n.near.end >= blockGap*n.near.first.Size
}

func (n *neighbours) addressed() bool {
	far := n.far.postal || n.far.address && !n.isLevel() // numbers to call may be the values of labels
	return n.several() && (n.near.address || far)
}

// remark reports whether one row stands far from a block of several, and is no value of the block's.
func (n *neighbours) remark() bool {
	near, far := n.near, n.far
	if lopsided := !n.several() && near.rows != far.rows; !lopsided || far.start-near.end < remarkGap*near.first.Size || near.boxes+far.boxes > 0 {
		return false
	}
	if far.rows > 1 {
		return far.level == 0 && near.wordy == 0 && far.mostly(far.wordy)
	}
	unlike := near.runOn > 1 || !region.Mixable(near.first.Size, far.first.Size)
	unrelated := far.level == 0 || unlike && far.numeric == 0
	words := far.wordy > 0 && near.mostly(near.wordy)
	return near.address || unrelated && words
}

// ownLabels reports whether the far lane starts fields of its own, after those that end in the near one.
func (n *neighbours) ownLabels() bool {
	near, far := n.near, n.far
	labelled := far.mostly(far.fields) || far.mostly(far.labels+far.fields) && n.index+1 < len(n.band.lanes)
	if !labelled || !n.several() || far.code > 0 {
		return false
	}
	if n.index > 1 {
		before := &n.band.lanes[n.index-2]
		return before.mostly(before.labels + before.fields)
	}
	return approx.Half(near.fields, near.rows)
}

// opensFields reports whether the far lane is labels with their values, beside text that is neither.
func (n *neighbours) opensFields() bool {
	near, far := n.near, n.far
	labelled := far.mostly(far.fields) || far.mostly(far.labels+far.fields) && n.index+1 < len(n.band.lanes)
	text := near.mostly(near.wordy) && near.end-near.start >= region.ProseWidth/2*near.first.Size
	return labelled && text && n.several() && far.code == 0 && far.start-near.end >= blockGap*near.first.Size
}

// ruledApart reports whether an upright rule stands between the only two lanes, as in the caption of a lawsuit.
func (n *neighbours) ruledApart() bool {
	if len(n.band.lanes) > 2 || !n.areText() {
		return false
	}
	top, bottom := max(n.near.first.Top, n.far.first.Top), min(n.near.last.Baseline, n.far.last.Baseline)
	parted := false
	for _, rule := range n.page.Source.Rules {
		r := n.page.InFrame(n.near.first.Angle, rule)
		if betweenRows := r.Y0 > top && r.Y1 < bottom; betweenRows && r.X0 <= n.near.start && r.X1 >= n.near.end {
			return false
		}
		inGutter := r.X0 >= n.near.end && r.X1 <= n.far.start
		if inGutter && r.Y0 <= top && r.Y1 >= bottom {
			parted = true
		}
	}
	return parted
}

// framedApart reports whether a frame or a tint is around only one of two blocks of text, whose rows are not pairs.
func (n *neighbours) framedApart() bool {
	g := &n.page.Source.Graphics
	if paired := n.isLevel() && n.near.runOn+n.far.runOn == 0; paired || !n.areText() || len(g.Fills)+len(g.Shapes) > mostRules {
		return false
	}
	parts := func(area block.Box) bool {
		b := n.page.InFrame(n.near.first.Angle, area)
		if b.X1 < n.far.start {
			return n.near.isIn(b)
		}
		return b.X0 > n.near.end && n.far.isIn(b)
	}
	return slices.ContainsFunc(g.Fills, parts) || slices.ContainsFunc(g.Shapes, func(s interpret.Shape) bool { return parts(s.Box) })
}

// labelsAbove reports whether each lane opens with a label, which has its value under it.
func (n *neighbours) labelsAbove() bool {
	isField := func(l *lane) bool {
		if l.rows < leastBlockRows || l.code > 0 {
			return false
		}
		label := n.page.TextOf(l.first)
		if script.IsLabel(label) {
			return l.labels == 1
		}
		return l.rows == leastBlockRows && isSetOff(l.first, l.last) && script.MayBeLabel(label)
	}
	return isField(n.near) && isField(n.far)
}

// cards reports whether each lane is a few rows that are centred on one another, or stand under a heading. Beside
// centred rows, one row is enough.
func (n *neighbours) cards() bool {
	isCentred := func(l *lane) bool { return l.centred > 0 && approx.TwoThirds(l.centred+l.flush, l.rows-1) }
	isCard := func(l *lane) bool { return l.rows <= cardRows && (isCentred(l) || isHeaded(l)) }
	if slices.ContainsFunc(n.band.lanes, func(l lane) bool { return !l.mostly(l.wordy) }) || !n.areWords() {
		return false
	}
	if !n.several() {
		return (isCentred(n.near) || isCentred(n.far)) && n.near.runOn+n.far.runOn > 0
	}
	return isCard(n.near) && isCard(n.far)
}

// isSetOff reports whether a line's type marks it as the label of another.
func isSetOff(label, value *region.Item) bool {
	if label.IsBox() || value.IsBox() {
		return false
	}
	if entered := value.Flags &^ label.Flags & glyph.Annotated; entered != 0 {
		return true
	}
	return label.Bold() != value.Bold() || !region.Mixable(label.Size, value.Size) || label.Line.Colour != value.Line.Colour
}

// besideBox reports whether a table or picture stands beside another, or beside rows of text that it would cut in two.
func (n *neighbours) besideBox() bool {
	isText := func(l *lane) bool { return l.rows-l.boxes >= leastBlockRows && l.mostly(l.wordy) }
	if n.near.boxes > 0 {
		return n.far.boxes > 0 || isText(n.far)
	}
	return n.far.boxes > 0 && isText(n.near)
}

// isHeaded reports whether only the first row of a lane is bold, or it is larger than the last.
func isHeaded(l *lane) bool {
	return l.bold == 1 && l.first.Style&block.Bold != 0 || l.first.Size > region.LargeType*l.last.Size
}

// bothWrap reports whether each lane is a sentence that wraps.
func (n *neighbours) bothWrap() bool {
	wraps := func(l *lane) bool {
		opens := script.InitialOf(n.page.TextOf(l.first)) != script.Lowercase
		sentence := script.EndsSentence(n.page.TextOf(l.last)) && !script.EndsSentence(n.page.TextOf(l.first)) && l.rows <= leastProseRows
		runsOn := sentence || approx.Half(l.runOn, l.rows-1)
		return opens && runsOn && l.end-l.start >= region.ProseWidth*l.first.Size
	}
	return n.areText() && wraps(n.near) && wraps(n.far)
}

// outOfStep reports whether the lanes were set with no regard to each other's baselines.
func (n *neighbours) outOfStep() bool {
	tight := func() bool {
		return max(n.near.leading()/n.near.first.Size, n.far.leading()/n.far.first.Size) <= region.UsualLeading
	}
	apart := n.near.rows != n.far.rows || !region.SameSize(n.near.first.Size, n.far.first.Size)
	offLevel := apart && !approx.Half(n.far.level, min(n.near.rows, n.far.rows))
	return offLevel && n.areText() && tight()
}

// strays reports whether a few words, such as the labels of a drawing, stand far from a block of prose and are level
// with none of its rows.
func (n *neighbours) strays() bool {
	const rowsPerStray = 4
	near, far := n.near, n.far
	if far.rows < leastColumnRows || far.level > 0 || near.boxes+far.boxes > 0 {
		return false
	}
	sentence := script.EndsSentence(n.page.TextOf(far.last)) && !script.EndsSentence(n.page.TextOf(far.first))
	prose := far.flush == far.rows-1 && (sentence || approx.TwoThirds(far.runOn, far.rows-1))
	few := rowsPerStray*near.rows <= far.rows && near.mostly(near.wordy)
	return prose && few && far.start-near.end >= remarkGap*far.first.Size
}
