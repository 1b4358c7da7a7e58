package paragraph

import "github.com/pdflow/pdflow/stages/internal/region"

// BreaksOff reports whether a region ends in mid-sentence, on a long row.
func BreaksOff(r region.Ref) bool {
	last := r.Page.LastRow(r.Region)
	return !last.Stops() && r.Page.Reach(last) >= region.LongRow && !endsAsEntry(last, r.Rows.Len())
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

// endsAsEntry reports whether the last of so many rows ends like an entry of a table of contents.
func endsAsEntry(last *region.Row, rows int) bool { return last.Entry || last.Tabbed && rows > 1 }
