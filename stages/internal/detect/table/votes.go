package table

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// votes counts the pieces of a text row by what they say about the open row.
type votes struct {
	added     int // those under an empty cell
	continued int // those whose words carry on the cell above
	fresh     int // those that would have fitted on the line above
	unsure    int // those that would not
	// midPhrase is set if one goes on with a sentence that cannot have ended.
	midPhrase bool
	// apart is set if one is a number under a number, or stands too far below the cell above.
	apart bool
}

// stacked returns how many of the pieces stand under text.
func (v votes) stacked() int { return v.continued + v.fresh + v.unsure }

func (f *Finder) countVotes(t textRow, leading float32) votes {
	var v votes
	for j := range t {
		p := &t[j]
		unlabelled := !t.hasLabel() || j > 0 && v.continued > 0
		switch above := f.grid.above[p.first]; {
		case above == nil:
			v.added++
		case unlabelled && !p.number && f.startsWithBullet(p):
			v.continued++ // the next item of a list in the cell
		case !t.hasLabel() && p.Baseline-above.Baseline <= leading && f.completesNumber(above, p):
			v.continued++
		case p.number && above.number || p.Baseline-above.Baseline > leading:
			v.apart = true
		case t.hasLabel() && p.first > 0 && f.areQuantities(above, p):
			v.fresh++
		case f.continuesText(above, p), !t.hasLabel() && f.mayGoOn(above, p):
			v.continued++
			v.midPhrase = v.midPhrase || f.isMidPhrase(above, p)
		case f.mayHaveWrapped(above, p):
			v.unsure++
		default:
			v.fresh++
		}
	}
	return v
}

func (f *Finder) completesNumber(above, p *piece) bool {
	return f.qualifies(above, p) || f.opensRange(above)
}

// opensRow reports whether a text row starts a row where no rule says so.
func (f *Finder) opensRow(i int, leading, rowSpacing float32) bool {
	g := &f.grid
	t := g.textRows[i]
	if len(t) == 1 && g.describesItem(&t[0]) {
		return g.opensCentredRow(i)
	}
	switch v := f.countVotes(t, leading); {
	case v.apart, f.repeatsAnyValues(g.textRows[g.rows[len(g.rows)-1].from:i], t):
		return true
	case t.baseline()-g.textRows[i-1].baseline() <= overlapSpacing*g.em:
		return false
	case g.opensCentredRow(i):
		return true
	case len(t) == 1 && v.added == 0 && g.describesRow(&t[0], rowSpacing):
		return false
	case v.midPhrase && v.added == 0 && t.numbers() == 0:
		return false
	case v.stacked() == 0 || v.fresh > v.continued:
		return true
	default:
		return t.hasLabel() && f.isNewLabel(&t[0], v)
	}
}

// opensCentredRow reports whether a text row is the upper line of a cell on which the next text row is centred.
func (g *grid) opensCentredRow(i int) bool {
	if i+1 == len(g.textRows) || !g.rows[len(g.rows)-1].data {
		return false
	}
	t, next := g.textRows[i], g.textRows[i+1]
	return next.band() == t.band() && next.isData() && next.baseline()-t.baseline() <= overlapSpacing*g.em
}

// describesItem reports whether a lone piece goes on with the words between the label and the numbers of the open row.
func (g *grid) describesItem(p *piece) bool {
	r, above := g.rows[len(g.rows)-1], g.above[p.first]
	inner := p.first > 0 && p.last < g.width-1
	if isItem := r.data && g.above[0] != nil; !isItem || !inner || above == nil {
		return false
	}
	alike := p.Style&^above.Style&block.Bold == 0 && approx.Abs(p.start-above.start) <= hangingIndent*g.em
	return alike && !above.number && p.Baseline-above.Baseline <= blankLineSpacing*g.em
}

// describesRow reports whether a lone piece close under a cell is a further line of it, whatever its words:
// rows are spaced further, or it is no label and the open row has its numbers.
func (g *grid) describesRow(p *piece, rowSpacing float32) bool {
	above := g.above[p.first]
	if p.number || above.number || p.Style&^above.Style&block.Bold != 0 {
		return false
	}
	hasValues, spaced := g.rows[len(g.rows)-1].data, rowSpacingToLeading*(p.Baseline-above.Baseline) <= rowSpacing
	if p.first == 0 {
		lesser := spaced || p.Size < (1-rowSizeSlack)*above.Size
		return hasValues && p.start > above.start-hangingIndent*g.em && lesser
	}
	return spaced || hasValues && g.above[0] != nil
}

// isNewLabel reports whether a piece in the first column opens a row, where the votes leave that open.
func (f *Finder) isNewLabel(label *piece, v votes) bool {
	g := &f.grid
	cells := 0
	for _, p := range g.above {
		if p != nil {
			cells++
		}
	}
	repeatsRow := cells > 1 && v.stacked() == cells && !atLeastHalf(v.continued, cells)
	switch above := g.above[0]; {
	case above == nil: // it may be centred on the lines of the only other cell
		return cells > 1 || v.continued == 0
	case v.added > 0 && cells > 1:
		return true
	case f.continuesText(above, label):
		return false
	case !f.mayHaveWrapped(above, label) || repeatsRow:
		return true
	default: // a line alone in the first column may be a subheading, unless it hangs
		return v.continued == 0 && label.start < above.start+hangingIndent*g.em
	}
}
