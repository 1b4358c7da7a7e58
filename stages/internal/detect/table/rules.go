package table

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

const (
	// Rules this close side by side, as the two of a double rule are, count as one.
	doubleRule = 0.35
	// Rules this close end to end, or at a corner, touch.
	ruleReach = 0.3
	// A fill that lies inside the one before it by no more than this is the shading of a cell's lines.
	widestPadding = 1.2
)

// A rule is a drawn line, or the edge of a shaded area.
type rule struct {
	at       float32 // across it
	from, to float32 // along it
	shade    bool    // it is only the edge of a fill
}

func (r rule) covers(x float32) bool { return r.from <= x && x <= r.to }

// collectRules lists the page's rules in the frame, with their parts joined.
func (f *Finder) collectRules() {
	f.level, f.upright = f.level[:0], f.upright[:0]
	for _, b := range f.page.Rules {
		if b = f.inFrame(b); b.Width() >= b.Height() {
			f.level = append(f.level, rule{(b.Y0 + b.Y1) / 2, b.X0, b.X1, false})
		} else {
			f.upright = append(f.upright, rule{(b.X0 + b.X1) / 2, b.Y0, b.Y1, false})
		}
	}
	f.collectShading()
	em := f.page.BodySize
	f.level = slices.DeleteFunc(joinRules(f.level, em), func(r rule) bool { return r.to-r.from < em })
	f.upright = slices.DeleteFunc(joinRules(f.upright, em), func(r rule) bool { return r.to-r.from < em/2 })
}

// collectShading adds the top and bottom of each fill, and its side where the next fill abuts it.
func (f *Finder) collectShading() {
	reach, padding := ruleReach*f.page.BodySize, widestPadding*f.page.BodySize
	var last block.Box
	for _, b := range f.page.Fills {
		b = f.inFrame(b)
		if b.X0 >= last.X0-reach && b.X1 <= last.X1+reach && b.Y0 >= last.Y0-reach && b.Y1 <= last.Y1+reach &&
			last.Width()-b.Width() <= 2*padding {
			continue
		}
		f.level = append(f.level, rule{b.Y0, b.X0, b.X1, true}, rule{b.Y1, b.X0, b.X1, true})
		if approx.Abs(b.Y0-last.Y0) <= reach && approx.Abs(b.Y1-last.Y1) <= reach && min(approx.Abs(b.X0-last.X1), approx.Abs(last.X0-b.X1)) <= reach {
			f.upright = append(f.upright, rule{max(b.X0, last.X0), b.Y0, b.Y1, true})
		}
		last = b
	}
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
