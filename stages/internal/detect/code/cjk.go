package code

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A listing goes on past so many rows of CJK, whose type does not show whether they are code.
	mostCJKRows = 8
	// Such a row is prose if it is this wide.
	proseWidth = 30
)

// isCodeAroundCJK reports whether a row starts as code, and has CJK only within its brackets or quotes, or in
// a comment. CJK fonts do not say whether they are monospaced.
func isCodeAroundCJK(p *region.Page, r *region.Row) bool {
	if p.OpeningSpan(p.First(r)).Style&block.Monospace == 0 {
		return false
	}
	depth, quoted, before := 0, false, ' '
	for _, it := range p.ItemsOf(r) {
		for _, c := range string(p.TextOf(&it)) {
			switch {
			case strings.ContainsRune("([{", c):
				depth++
			case strings.ContainsRune(")]}", c):
				depth--
			case c == '"' || c == '\'':
				quoted = !quoted
			case before == ' ' && (c == '#' || c == '%'), before == '/' && (c == '/' || c == '*'):
				return true
			case script.IsWide(c) && depth <= 0 && !quoted:
				return false
			}
			before = c
		}
		before = ' '
	}
	return p.ClosingSpan(p.Last(r)).Style&block.Monospace != 0
}

// isMarkup reports whether a row of CJK is text with commands in it: most of its characters are monospaced, and
// they have several braces or tags.
func isMarkup(p *region.Page, r *region.Row) bool {
	const leastMarks = 2
	all, monospaced, marks := 0, 0, 0
	for _, it := range p.ItemsOf(r) {
		for _, span := range p.SpansOf(&it) {
			if text := p.Source.Text[span.Start:span.End]; span.Style&block.Monospace != 0 {
				monospaced, marks = monospaced+len(text), marks+bytes.Count(text, []byte("}"))+bytes.Count(text, []byte("</"))
			}
		}
	}
	if marks < leastMarks {
		return false
	}
	for _, it := range p.ItemsOf(r) {
		all += utf8.RuneCount(p.TextOf(&it))
	}
	return approx.TwoThirds(monospaced, all)
}

// resumes reports whether the rows from i on keep the step and the margin of a listing until one of them ends as code.
func resumes(p *region.Page, i int, left float32) bool {
	leading := p.Rows[i-1].Baseline - p.Rows[i-2].Baseline
	for j := i; j < min(len(p.Rows), i+mostCJKRows+1); j++ {
		a, b := &p.Rows[j-1], &p.Rows[j]
		inStep := b.Follows && b.Baseline-a.Baseline <= (1+region.LeadingSlack)*min(leading, region.WidestLeading*a.Size)
		if !inStep || b.Start < left-region.AlignSlack*a.Size {
			return false
		}
		if isCode(p, b) || b.HasCJK() && p.ClosingSpan(p.Last(b)).Style&block.Monospace != 0 {
			return true
		}
		if prose := b.Width() >= proseWidth*b.Size; prose || !b.HasCJK() {
			return false
		}
	}
	return false
}
