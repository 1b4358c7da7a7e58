package row

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A term takes up no more than this share of its column.
	termShare = 0.45
	// A description that is narrower than prose has at least so many words.
	descriptionWords = 3
	// So many rows on each side are searched for the tab stop at which descriptions start.
	tabStopReach = 3
)

// splitTerms gives each term of a definition list a row of its own, as it has where it is too long to
// stand beside its description.
func (b *Builder) splitTerms(p *region.Page) {
	rows := b.rows[:0]
	for i := range p.Rows {
		r := &p.Rows[i]
		if !opensWithTerm(p, i) {
			if len(rows) > 0 {
				rows = append(rows, *r)
			}
			continue
		}
		if len(rows) == 0 {
			rows = append(rows, p.Rows[:i]...)
		}
		at := r.Items.From + 1
		rows = append(rows,
			region.Row{Items: region.Range{From: r.Items.From, To: at}, Column: r.Column, Term: true},
			region.Row{Items: region.Range{From: at, To: r.Items.To}, Column: r.Column})
		describe(p, &rows[len(rows)-2])
		describe(p, &rows[len(rows)-1])
	}
	if len(rows) > 0 {
		p.Rows, b.rows = rows, p.Rows
	}
}

// opensWithTerm reports whether the first item of row i is a term, and the others its description.
func opensWithTerm(p *region.Page, i int) bool {
	r := &p.Rows[i]
	if r.Items.Len() == 1 || !isPlainRow(p, r) {
		return false
	}
	term, description := p.First(r), &p.ItemsOf(r)[1]
	if !readsAsTerm(p, r, term) || !readsAsDescription(p, r, term, description) {
		return false
	}
	if looseSpace := description.Start-term.End < region.TabGap*r.Size && followsProse(p, i); looseSpace {
		return false
	}
	before, after := p.Rows[max(0, i-tabStopReach):i], p.Rows[i+1:min(len(p.Rows), i+1+tabStopReach)]
	return sharesTabStop(p, r, before) || sharesTabStop(p, r, after)
}

// isPlainRow reports whether a row is no list item, entry, code or heading.
func isPlainRow(p *region.Page, r *region.Row) bool {
	heading := r.Bold() || r.Size > region.LargeType*p.Stats.BodySize
	listed := r.Marked() || r.Entry
	return !heading && !listed && !r.Monospace()
}

// readsAsTerm reports whether a row's first item names something, rather than numbering what follows it.
func readsAsTerm(p *region.Page, r *region.Row, term *region.Item) bool {
	text := p.TextOf(term)
	if !term.Monospace() && (p.StartsWithDigit(r) || !bytes.ContainsFunc(text, unicode.IsLetter)) {
		return false
	}
	noteLabel := r.Size <= region.SmallPrint*p.Stats.BodySize && script.IsCounter(text)
	return !noteLabel && !script.IsReferenceKey(text) && !script.IsCaption(text)
}

func readsAsDescription(p *region.Page, r *region.Row, term, description *region.Item) bool {
	words := p.WordsOf(description)
	if description.Start-r.Start > termShare*p.ColumnOf(r).Width() {
		return false
	}
	if description.Width() < region.ProseWidth*r.Size && len(words) < descriptionWords {
		return false
	}
	return len(words) == 1 || isSetOff(description.Start-term.End, words)
}

// followsProse reports whether the row before row i is prose that runs on into it.
func followsProse(p *region.Page, i int) bool {
	if i == 0 {
		return false
	}
	a, b := &p.Rows[i-1], &p.Rows[i]
	prose := a.Items.Len() == 1 && p.ColumnOf(a).IsLong(a.End)
	return prose && a.RunsInto(b) && approx.Near(a.Start, b.Start, region.FlushSlack*a.Size)
}

// sharesTabStop reports whether one of some rows starts, or has a description that starts, where r's description does.
func sharesTabStop(p *region.Page, r *region.Row, others []region.Row) bool {
	const termAndDescription = 2
	term, description, slack := p.First(r), &p.ItemsOf(r)[1], region.FlushSlack*r.Size
	styled := r.Items.Len() == termAndDescription && term.Style != description.Style
	return slices.ContainsFunc(others, func(other region.Row) bool {
		start := other.Start
		if styled && approx.Near(other.Start, r.Start, slack) {
			start = p.Last(&other).Start
		}
		return approx.Near(start, description.Start, slack)
	})
}
