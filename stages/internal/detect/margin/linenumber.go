package margin

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A page has at least leastNumbers line numbers, and leastEveryLine if they count by one.
	leastNumbers, leastEveryLine = 5, 15
	// They count at least this share of its lines. Numbered paragraphs and table rows have fewer numbers than lines.
	countedShare = 0.8
	// Otherwise they count by one of these steps.
	everyFifth, everyTenth = 5, 10
	// So many may be out of step, as where the count starts again.
	mostMissteps = 1
	// Most numbered lines are this wide.
	numberedWidth = 14
)

// claimLineNumbers claims a run of numbers that stands outside the text, on either side, and counts its lines.
func (d *detector) claimLineNumbers() {
	numbers := 0
	for i := range d.items {
		if d.isNumber(&d.items[i]) {
			numbers++
		}
	}
	if numbers < leastNumbers {
		return
	}
	d.claimNumbersBefore(func(it *region.Item) (float32, float32) { return it.Start, it.End })
	d.claimNumbersBefore(func(it *region.Item) (float32, float32) { return -it.End, -it.Start })
}

// claimNumbersBefore claims the line numbers on one side. An item's distances from that side are given by inward.
func (d *detector) claimNumbersBefore(inward func(*region.Item) (near, far float32)) {
	p := d.page
	numbers, textStart := d.numbers[:0], p.Width+p.Height
	lines, long := 0, 0
	for i := range d.items {
		it := &d.items[i]
		if head := it.Edge != region.NoEdge && len(p.TextOf(it)) > script.PageNumberDigits; head || it.Angle != p.Stats.Angle {
			continue
		}
		if d.isNumber(it) && it.Claim == 0 {
			numbers = append(numbers, it)
			continue
		}
		near, _ := inward(it)
		textStart = min(textStart, near)
		lines++
		if it.Width() >= numberedWidth*it.Size && !it.Monospace() {
			long++
		}
	}
	d.numbers = numbers
	numbers = slices.DeleteFunc(numbers, func(it *region.Item) bool {
		_, far := inward(it)
		return far > textStart
	})
	if len(numbers) >= leastNumbers && approx.Half(long, lines) && d.count(numbers, lines) {
		claim := d.claim(LineNumbers)
		for _, it := range numbers {
			it.Claim = claim
		}
	}
}

// count reports whether numbers rise as those of so many lines would.
func (d *detector) count(numbers []*region.Item, lines int) bool {
	value := func(n int) int {
		v, _ := script.SmallNumber(d.page.TextOf(numbers[n]))
		return v
	}
	step, missteps := value(1)-value(0), 0
	for n := 1; n < len(numbers); n++ {
		if value(n)-value(n-1) != step {
			missteps++
		}
	}
	everyLine := step == 1 && len(numbers) >= leastEveryLine
	usual := everyLine || step == everyFifth || step == everyTenth
	return usual && missteps <= mostMissteps && float32(step*len(numbers)) >= countedShare*float32(lines)
}
