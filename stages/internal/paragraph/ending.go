package paragraph

import "github.com/pdflow/pdflow/stages/internal/region"

// BreaksOff reports whether a region ends in mid-sentence, on a long row.
func BreaksOff(r region.Ref) bool {
	last := r.Page.LastRow(r.Region)
	endsAsEntry := last.Tabbed && r.Rows.Len() > 1
	return !last.Stops() && r.Page.Reach(last) >= region.LongRow && !endsAsEntry
}

// MayGoOn reports whether a region's last row is so full that its paragraph may go on elsewhere.
func MayGoOn(r region.Ref) bool {
	last := r.Page.LastRow(r.Region)
	return BreaksOff(r) || last.Justified && isFlush(last) || wouldShowIndent(r.Page, last)
}

// wouldShowIndent reports whether a row is long, on a page where a new paragraph after it would be indented.
func wouldShowIndent(p *region.Page, r *region.Row) bool {
	return p.Stats.Indented && p.Reach(r) >= region.LongRow
}
