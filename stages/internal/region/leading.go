package region

import "github.com/pdflow/pdflow/stages/internal/approx"

// widestCJKLeading is [WidestLeading] for text on a word processor's grid, or with ruby on both sides.
const widestCJKLeading = 3.1

// Leading is the distance between the baselines of a paragraph, for text of one size.
type Leading struct{ Size, Step float32 }

// MeasuredLeading returns the leading that the page shows for text of a size, or 0.
func (s *Stats) MeasuredLeading(size float32) float32 { return s.leadingWithin(size, SizeSlack) }

func (s *Stats) leadingWithin(size, slack float32) float32 {
	for _, l := range s.Leading {
		if approx.Alike(l.Size, size, slack) {
			return l.Step
		}
	}
	return 0
}

// LeadingOf returns the leading of text of a size, or a guess.
func (s *Stats) LeadingOf(size float32) float32 {
	if step := s.MeasuredLeading(size); step > 0 {
		return step
	}
	if step := s.leadingWithin(size, MixedSizeSlack); step > 0 {
		return step
	}
	return size * max(UsualLeading/(1+LeadingSlack), s.MeasuredLeading(s.BodySize)/s.BodySize)
}

// Spaced reports whether a step between rows of a size is wider than their leading allows.
func (s *Stats) Spaced(step, size float32) bool { return step > (1+LeadingSlack)*s.LeadingOf(size) }

// Wraps reports whether row i plainly is the wrapped line after the one before it. Such rows show the
// leading and the left edge of their paragraphs.
func (p *Page) Wraps(i int) bool {
	b := &p.Rows[i]
	if !b.Follows {
		return false
	}
	a := &p.Rows[i-1]
	if a.Stops() || a.Tabbed || a.Style != b.Style {
		return false
	}
	if opensItem := b.SurelyMarked() || b.Marked() && a.Marked(); opensItem {
		return false
	}
	step := b.Baseline - a.Baseline
	adjacent := step > InkAbove*a.Size && (step <= WidestLeading*a.Size || a.HasCJK() && step <= widestCJKLeading*a.Size)
	return adjacent && SameSize(a.Size, b.Size) && p.ColumnOf(a).IsLong(a.End)
}
