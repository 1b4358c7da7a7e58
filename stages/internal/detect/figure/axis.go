package figure

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// An axis has at least this many ticks, whose steps differ by no more than tickSlack of their length.
	leastTicks, tickSlack = 4, 0.1
	// The ticks of an upright axis are no further apart than this.
	widestTickStep = 12
)

// A tick is what a line may be on the axis of a chart.
type tick struct {
	number, percent bool
	value           float32
	// over is the number above it. down and across count the even steps that lead to it from above and from the left.
	over         *line
	down, across int
	first        *line // of its axis
}

// tickOf reads line i as a number, and follows the axes that it may stand on.
func (d *detector) tickOf(i int) (t tick) {
	l := &d.lines[i]
	text := d.page.TextOf(l.Item)
	if t.value, t.number = readNumber(text); !t.number {
		if !l.phrase {
			t.across = d.stepsWithin(l)
		}
		return t
	}
	t.percent = text[len(text)-1] == '%'
	for j := i - 1; j >= max(0, i-mostNeighbours) && l.Baseline-d.lines[j].Baseline < widestTickStep*l.Size; j-- {
		if other := &d.lines[j]; other.tick.number && other.Angle == l.Angle && other.Baseline < l.Top && linesUp(l, other) {
			t.over = other
			break
		}
	}
	if b := t.over; b != nil && b.tick.over != nil {
		a := b.tick.over
		if isEven(a.Baseline, b.Baseline, l.Baseline) && isScale(a.tick.value, b.tick.value, t.value) {
			t.down, t.first = max(b.tick.down, 1)+1, startAxis(a, b)
		}
	}
	if b := l.left; b != nil && b.tick.number && b.left != nil && b.left.tick.number {
		a := b.left
		if isEven(a.Start+a.End, b.Start+b.End, l.Start+l.End) && isScale(a.tick.value, b.tick.value, t.value) {
			t.across, t.first = max(b.tick.across, 1)+1, startAxis(a, b)
		}
	}
	return t
}

// startAxis puts two ticks on one axis, and returns its first.
func startAxis(a, b *line) *line {
	a.tick.first = cmp.Or(a.tick.first, a)
	b.tick.first = a.tick.first
	return a.tick.first
}

// stepsWithin counts the even steps between the numbers of a line, where ticks stand as close as words.
func (d *detector) stepsWithin(l *line) (steps int) {
	var a, b float32
	for i, word := range d.page.WordsOf(l.Item) {
		c, ok := readNumber(d.page.Source.TextOf(word.Text))
		if !ok || i > 1 && !isScale(a, b, c) {
			break
		}
		a, b, steps = b, c, i
	}
	return steps
}

// isEven reports whether two steps are of one length, and not nothing.
func isEven(a, b, c float32) bool {
	return a != b && approx.Near(c-b, b-a, tickSlack*approx.Abs(b-a))
}

// isScale reports whether three values follow one another on a linear or logarithmic scale.
func isScale(a, b, c float32) bool {
	return isEven(a, b, c) || a != b && a*c > 0 && approx.Alike(a*c, b*b, region.SizeSlack) && !approx.Alike(a, b, 1.0/3)
}

// endsAxis reports whether a line ends a run of ticks. Numbers that count by one, or down the page, are more
// likely those of steps or days.
func (l *line) endsAxis() bool {
	t := &l.tick
	if t.down >= leastTicks-1 && t.value < t.over.tick.value {
		return true
	}
	const leastYear = 1800
	return t.across >= leastTicks-1 && (!t.number || t.value-l.left.tick.value != 1 || t.value > leastYear)
}

// readNumber reads text such as "−0.5", "$1,200" or "40%". Commas are passed over, which keeps the steps of
// an axis even whichever way they are meant.
func readNumber(text []byte) (value float32, ok bool) {
	const longest = 14
	if len(text) > longest || !bytes.ContainsAny(text, "0123456789") {
		return 0, false
	}
	text = bytes.TrimRight(text, "%kKMB€ ")
	digits := make([]byte, 0, longest)
	for _, c := range string(text) {
		switch {
		case script.IsASCIIDigit(c), c == '.':
			digits = append(digits, byte(c))
		case c == '-', c == '−', c == '–':
			digits = append(digits, '-')
		case !bytes.ContainsRune([]byte(",+$€£¥"), c):
			return 0, false
		}
	}
	if bytes.Count(digits, []byte(".")) > 1 || bytes.LastIndexByte(digits, '-') > 0 {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(digits), 32)
	return float32(v), err == nil
}
