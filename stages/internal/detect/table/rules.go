package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Rules this close side by side, as the two of a double rule are, count as one.
	doubleRule = 0.35
	// Rules this close end to end, or at a corner, touch.
	ruleReach = 0.3
	// A fill that lies inside the one before it by no more than this is the shading of a cell's lines.
	maxPadding = 1.2
	// An image no thicker than this is a rule: dvips draws them so.
	maxImageRule = 0.2
	// Shorter rules than these are parts of signs and drawings.
	minHorizontalLength = 1
	minVerticalLength   = 0.5
)

// A rule is a drawn line, or the edge of a shaded area.
type rule struct {
	at       float32 // across it
	from, to float32 // along it
	shade    bool    // it is only the edge of a fill
}

func (r rule) isDrawn() bool         { return !r.shade }
func (r rule) covers(x float32) bool { return r.from <= x && x <= r.to }

// collectRules lists the page's rules in the frame, with their parts joined.
func (f *Finder) collectRules(all []*lines.Line) {
	f.horizontals, f.verticals = f.horizontals[:0], f.verticals[:0]
	for _, b := range f.page.Rules {
		f.addRule(b)
	}
	for _, b := range f.page.Images {
		if min(b.Width(), b.Height()) <= maxImageRule*f.page.BodySize {
			f.addRule(b)
		}
	}
	f.collectShading()
	f.collectFrames()
	f.collectTypedRules(all)
	em := f.page.BodySize
	f.horizontals = slices.DeleteFunc(joinRules(f.horizontals, em), func(r rule) bool { return r.to-r.from < minHorizontalLength*em })
	f.verticals = slices.DeleteFunc(joinRules(f.verticals, em), func(r rule) bool { return r.to-r.from < minVerticalLength*em })
}

func (f *Finder) addRule(b block.Box) {
	if b = f.inFrame(b); b.Width() >= b.Height() {
		f.horizontals = append(f.horizontals, rule{(b.Y0 + b.Y1) / 2, b.X0, b.X1, false})
	} else {
		f.verticals = append(f.verticals, rule{(b.X0 + b.X1) / 2, b.Y0, b.Y1, false})
	}
}

// collectShading adds the top and bottom of each fill, and its side where the next fill abuts it.
func (f *Finder) collectShading() {
	em := f.page.BodySize
	var last block.Box
	for _, fill := range f.page.Fills {
		b := f.inFrame(fill)
		if isInnerShading(b, last, em) {
			continue
		}
		f.horizontals = append(f.horizontals, rule{b.Y0, b.X0, b.X1, true}, rule{b.Y1, b.X0, b.X1, true})
		if abut(b, last, ruleReach*em) {
			f.verticals = append(f.verticals, rule{max(b.X0, last.X0), b.Y0, b.Y1, true})
		}
		last = b
	}
}

// collectFrames adds the top and bottom of each frame or bar with round corners.
func (f *Finder) collectFrames() {
	for _, s := range f.page.Shapes {
		if s.Kind == interpret.Frame {
			if b := f.inFrame(s.Box); b.Width() >= minWidth*f.page.BodySize {
				f.horizontals = append(f.horizontals, rule{b.Y0, b.X0, b.X1, true}, rule{b.Y1, b.X0, b.X1, true})
			}
		}
	}
}

// isInnerShading reports whether a fill only shades a line of a shaded cell again, as Word does.
func isInnerShading(fill, cell block.Box, em float32) bool {
	overhang := max(cell.X0-fill.X0, fill.X1-cell.X1, cell.Y0-fill.Y0, fill.Y1-cell.Y1)
	return overhang <= ruleReach*em && (cell.Width()-fill.Width())/2 <= maxPadding*em
}

// abut reports whether two boxes share a side.
func abut(a, b block.Box, slack float32) bool {
	gap := min(approx.Abs(a.X0-b.X1), approx.Abs(b.X0-a.X1))
	return max(gap, approx.Abs(a.Y0-b.Y0), approx.Abs(a.Y1-b.Y1)) <= slack
}

// joinRules makes one rule of those that touch, and sorts the result.
func joinRules(rules []rule, em float32) []rule {
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	joined := rules[:0]
	for len(rules) > 0 {
		n := 1
		for n < len(rules) && rules[n].at-rules[0].at <= doubleRule*em {
			n++
		}
		at, first := (rules[0].at+rules[n-1].at)/2, len(joined)
		slices.SortFunc(rules[:n], func(a, b rule) int { return cmp.Compare(a.from, b.from) })
		for _, r := range rules[:n] {
			if last := len(joined) - 1; last >= first && r.from <= joined[last].to+ruleReach*em {
				joined[last].to, joined[last].shade = max(joined[last].to, r.to), joined[last].shade && r.shade
			} else {
				joined = append(joined, rule{at, r.from, r.to, r.shade})
			}
		}
		rules = rules[n:]
	}
	return joined
}

// firstFrom returns the index of the first of some sorted rules that is at or after a place.
func firstFrom(rules []rule, at float32) int {
	return sort.Search(len(rules), func(i int) bool { return rules[i].at >= at })
}

// between returns those of some sorted rules that are between two places.
func between(rules []rule, from, to float32) []rule {
	rules = rules[firstFrom(rules, from):]
	return rules[:firstFrom(rules, to)]
}

// ruleOver returns the first of some sorted rules that covers x.
func ruleOver(rules []rule, x float32) (rule, bool) {
	for len(rules) > 0 {
		inLine := rules[:sort.Search(len(rules), func(i int) bool { return rules[i].at > rules[0].at })]
		if i := sort.Search(len(inLine), func(i int) bool { return inLine[i].to >= x }); i < len(inLine) && inLine[i].covers(x) {
			return inLine[i], true
		}
		rules = rules[len(inLine):]
	}
	return rule{}, false
}

func anyCovers(rules []rule, x float32) bool {
	_, found := ruleOver(rules, x)
	return found
}
