package field

import (
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A label and a value that are not level are beside each other if their baselines are this close.
	offLevel = 0.85
	// A value is set off from the one above it if the step to it is this many times its own leading.
	valueStep = 1.12
)

// levelLabels moves each label that is centred on the rows of its value, or is a little off its baseline, to the first of those.
func levelLabels(p *region.Page, items []region.Item) {
	for i := range items {
		if it := &items[i]; it.Claim != 0 || !script.MayEndInColon(p.Source.Text[it.Line.Text.To-1]) || !script.IsLabel(p.TextOf(it)) {
			continue
		}
		label, first := items[i], firstOfValue(items, i)
		if first < 0 {
			continue
		}
		shift := items[first].Baseline - label.Baseline
		label.Baseline, label.Top, label.Bottom = label.Baseline+shift, label.Top+shift, label.Bottom+shift
		first = min(first, i)
		copy(items[first+1:i+1], items[first:i])
		items[first] = label
	}
}

// isAlone reports whether nothing shares the baseline of item i.
func isAlone(items []region.Item, i int) bool {
	return (i == 0 || !isLevel(&items[i], &items[i-1])) && (i+1 == len(items) || !isLevel(&items[i], &items[i+1]))
}

// firstOfValue returns the index of the first line of a value that is beside the label at i but not level with it, or -1.
func firstOfValue(items []region.Item, i int) int {
	label := &items[i]
	isValue := func(j int) bool {
		if j < 0 || j >= len(items) || items[j].Claim != 0 {
			return false
		}
		return items[j].Start > label.End && (isAlone(items, j) || j == i+1)
	}
	isNear := func(j int) bool {
		return approx.Near(items[j].Baseline, label.Baseline, offLevel*label.Size)
	}
	if isAlone(items, i) {
		switch {
		case isValue(i-1) && isNear(i-1):
			return i - 1
		case isValue(i+1) && isNear(i+1):
			return i + 1
		}
		return -1
	}
	// The label is level with the middle one of three rows.
	if three := isValue(i-1) && isValue(i+1) && isValue(i+2); !three || !approx.Near(items[i-1].Start, items[i+1].Start, region.AlignSlack*label.Size) {
		return -1
	}
	leading := items[i+1].Baseline - items[i-1].Baseline
	opens := i == 1 || items[i-1].Baseline-items[i-2].Baseline > valueStep*leading
	if opens && approx.Alike(items[i+2].Baseline-items[i+1].Baseline, leading, region.LeadingSlack) {
		return i - 1
	}
	return -1
}
