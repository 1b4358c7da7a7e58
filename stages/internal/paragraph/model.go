// Package paragraph decides whether a row carries on the paragraph before it, whether a line break, a column, a
// float or a page lies between them.
package paragraph

import (
	"github.com/pdflow/pdflow/stages/internal/region"
)

// evidence is asked in this order, from the strongest to the weakest, and the first that has a view decides.
var evidence = [...]func(*pair) Verdict{
	captionColumns,
	barrier,
	typedRule,
	term,
	taggedTitle,
	tags,
	contentsEntry,
	captionTitle,
	headingBreak,
	withinFloat,
	spaceAbove,
	wrappedSection,
	withinItem,
	changeOfType,
	listMarker,
	runInHeading,
	speech,
	unfinishedNote,
	wrappedHeading,
	centring,
	shortRow,
	verses,
	tabs,
	afterInterruption,
	indent,
	byDefault,
}

// A Verdict says whether a row carries on a paragraph, and why. The zero value is no view.
type Verdict struct {
	Join bool
	Why  region.Rule
}

func join(why region.Rule) Verdict  { return Verdict{Join: true, Why: why} }
func split(why region.Rule) Verdict { return Verdict{Why: why} }

var noView Verdict

// A Model holds the scratch memory of one goroutine.
type Model struct{ pair pair }

// Within decides whether row i of a page carries on the paragraph that starts at row first and reaches up to it.
func (m *Model) Within(p *region.Page, first, i int) Verdict {
	m.pair = pair{a: at(p, i-1), b: at(p, i), head: &p.Rows[first], rows: i - first}
	return m.decide()
}

// Across decides whether a region carries on a paragraph of so many rows, whose last part is in another column
// or before a float.
func (m *Model) Across(last region.Ref, rows int, next region.Ref) Verdict {
	m.pair = pair{
		a: at(last.Page, int(last.Rows.To)-1), b: at(next.Page, int(next.Rows.From)), head: last.Page.FirstRow(last.Region), rows: rows,
		last: last.Region, next: next.Region,
	}
	return m.decide()
}

func (m *Model) decide() (v Verdict) {
	m.pair.measure()
	for _, weigh := range &evidence {
		if v = weigh(&m.pair); v.Why != "" {
			break
		}
	}
	return v
}

// byDefault decides what is left.
func byDefault(*pair) Verdict {
	return join("default: no evidence splits the rows")
}
