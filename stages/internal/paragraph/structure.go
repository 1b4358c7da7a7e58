package paragraph

import (
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// Rows of one tagged paragraph have space between them if their step exceeds the leading by this share.
const taggedLeadingSlack = 0.2

// Barrier says why two rows of a page, one after the other, cannot be of one region; nothing if they can.
func Barrier(a, b *region.Row) region.Rule {
	const apart = glyph.Pagination | glyph.Hidden
	switch {
	case a.Column != b.Column:
		return "barrier: it starts a column"
	case a.Claim != b.Claim:
		return "barrier: a detector claimed it or the row before"
	case b.Label > 0:
		return "barrier: it opens with a label"
	case a.Flags&apart != b.Flags&apart:
		return "barrier: only one of the rows is hidden, or marked as a running head"
	case b.Baseline <= a.Baseline:
		return "barrier: it is not under the row before"
	}
	return ""
}

func barrier(p *pair) Verdict {
	if p.across() {
		if p.a.Angle != p.b.Angle || p.a.Opaque || p.b.Opaque {
			return split("barrier: one of the rows is a box, or written in another direction")
		}
		if p.a.page.IsClosed(p.last) || p.b.page.IsClosed(p.next) {
			return split("barrier: a detector made one of the parts a whole block")
		}
		return noView
	}
	if why := Barrier(p.a.Row, p.b.Row); why != "" {
		return split(why)
	}
	if p.a.page.ClaimOf(p.a.Row).Treatment == region.Aside {
		return join("barrier: none parts rows that a detector set aside together")
	}
	return noView
}

// typedRule parts text from a line of underscores or dashes above or under it. A blank to write on is level with its text.
func typedRule(p *pair) Verdict {
	if p.lower() {
		return noView
	}
	isRule := func(r place) bool {
		return r.Initial == script.OtherInitial && r.Items.Len() == 1 && script.IsTypedRule(r.page.TextOf(r.first()))
	}
	if (isRule(p.a) || isRule(p.b)) && (p.across() || p.step() > region.RowSlack*p.em) {
		return split("typed rule: one of the rows is a line of underscores or dashes")
	}
	return noView
}

func term(p *pair) Verdict {
	if p.b.Term {
		return split("term: it has a description beside it")
	}
	return noView
}

// tags has no view where the page speaks against them: some programs tag each line, or a whole page, as one paragraph.
func tags(p *pair) Verdict {
	a, b := p.a, p.b
	if a.Element == nil || b.Element == nil {
		return noView
	}
	if same := a.Element == b.Element || a.Element.Object != 0 && a.Element.Object == b.Element.Object; !same {
		if cutByPage := p.across() && !a.Stops(); cutByPage || p.taggedLineByLine() {
			return noView
		}
		return split("tags: it starts another element")
	}
	if kind, _ := region.KindOfElement(a.Element); kind == block.Heading {
		return join("tags: both rows belong to one heading")
	}
	if p.across() && !b.SurelyMarked() {
		return join("tags: its element goes on from before the interruption")
	}
	spaced := p.step() > (1+taggedLeadingSlack)*a.page.Stats.LeadingOf(a.Size)
	if spaced || b.SurelyMarked() || a.Entry {
		return noView
	}
	fills := p.crowded || p.reach >= shortReach
	if a.Stops() {
		fills = p.crowded && p.inLine()
	}
	if fills {
		return join("tags: both rows belong to one element")
	}
	return noView
}

// taggedLineByLine reports whether two elements look like rows of one paragraph.
func (p *pair) taggedLineByLine() bool {
	paragraphs := p.a.Element.Role == "P" && p.b.Element.Role == "P"
	wraps := p.cutOff() && p.reach >= region.LongRow
	prose := p.lower() || p.a.column().Justified || p.b.hasWords() || p.runsOn && p.a.isWide()
	itemGoesOn := p.lower() && !p.a.Stops() && !p.b.Marked() && p.hangsFromMarker()
	inItem := p.a.Element.Role == "LI" && p.lower() && !p.b.Marked()
	return paragraphs && wraps && prose || inItem && wraps || itemGoesOn
}

func contentsEntry(p *pair) Verdict {
	if p.a.Entry {
		return split("contents entry: the row before ends with a page number")
	}
	return noView
}

func listMarker(p *pair) Verdict {
	a, b := p.a, p.b
	switch {
	case !b.Marked():
	case b.SurelyMarked():
		return split("list marker: it opens with a bullet, or a number that is set off")
	case !p.inLine() && b.hasHangingRow():
		return split("list marker: the next row hangs under its text")
	case p.head.Marked():
		if p.wrapsAtDash() {
			return join("list marker: its dash is not the item's, and has only wrapped")
		}
		if a.Stops() && !p.wrapsAtInitial() || p.start < p.head.Marker.Body-region.IndentSlack*p.em {
			return split("list marker: it opens the next item")
		}
	case !p.inLine():
		if a.Stops() || p.rows > 1 {
			return split("list marker: it is out of line with the text before")
		}
	case a.Monospace() && !b.Monospace():
		return split("list marker: it follows code")
	case a.page.LastRune(a.Row) == ':':
		return split("list marker: a colon announces it")
	}
	return noView
}

// wrapsAtDash reports whether b opens with a dash in mid-sentence, at the margin from which the item is indented.
func (p *pair) wrapsAtDash() bool {
	dash := unicode.Is(unicode.Pd, p.b.page.FirstRune(p.b.Row))
	return dash && p.a.Justified && p.full && p.a.Ending == script.AtWord && isIndent((p.head.Start-p.start)/p.em) && !p.b.hasHangingRow()
}

// hasHangingRow reports whether the row after a marked one starts where the text after the marker does.
func (r place) hasHangingRow() bool {
	next := r.index + 1
	return next < len(r.page.Rows) && r.page.Wraps(next) && approx.Near(r.page.Rows[next].Start, r.Marker.Body, region.AlignSlack*r.Size)
}

// withinItem keeps together what hangs under a list item's text, however its rows end: slides and references
// are broken by hand, or against a margin that nothing shows.
func withinItem(p *pair) Verdict {
	if p.across() || !p.head.Marked() || p.b.Marked() || p.b.Tabbed {
		return noView
	}
	slack := region.IndentSlack * p.em
	hangs := p.start-p.head.Start > slack && approx.Near(p.start, p.head.Marker.Body, slack)
	afterLead := p.rows == 1 && p.a.Bold() && p.a.Stops()
	sameWeight := p.a.Bold() == p.b.Bold() || afterLead
	sameType := sameWeight && p.a.Monospace() == p.b.Monospace() && region.Mixable(p.a.Size, p.b.Size)
	mayWrap := p.crowded || p.reach >= nearlyFull || !p.a.Stops()
	if hangs && sameType && (mayWrap || p.a.page.IsSlide()) {
		return join("within item: it hangs under the item's text")
	}
	return noView
}

// captionColumns joins the second column of a caption that is set in two under a wide figure.
func captionColumns(p *pair) Verdict {
	a, b := p.a, p.b
	if p.across() || a.Column == b.Column || p.rows == 1 || a.Claim != b.Claim || b.Opaque {
		return noView
	}
	beside := b.Start > a.End && approx.Near(b.Baseline, p.head.Baseline, region.RowSlack*p.em)
	goesOn := region.SameSize(a.Size, b.Size) && (p.cutOff() || p.full && a.Size < region.SmallPrint*a.page.Stats.BodySize)
	if beside && goesOn && script.IsCaption(a.page.TextOf(a.page.First(p.head))) && !script.IsCaption(b.page.TextOf(b.first())) {
		return join("caption columns: it goes on level with the caption's first row")
	}
	return noView
}

// captionTitle joins a caption's text to its label, "Table 1", where that has a row to itself.
func captionTitle(p *pair) Verdict {
	const labelWords = 2
	a := p.a
	if p.across() || p.rows > 1 || a.Items.Len() > 1 || a.first().Line.Words.Len() > labelWords {
		return noView
	}
	text := a.page.TextOf(a.first())
	under := p.step() <= region.WidestLeading*p.em && p.b.Start < a.End && a.Start < p.b.End
	if under && !p.b.Tabbed && len(text) <= len("Abbildung 10.10.") && script.IsCaption(text) {
		return join("caption title: the row before is only a caption's label")
	}
	return noView
}

func speech(p *pair) Verdict {
	if p.b.page.Stats.FlushSpeech && p.a.Ending != script.AtWord && p.b.page.OpensFlushQuote(p.b.Row) {
		return split("speech: on this page a Japanese quotation opens a paragraph")
	}
	return noView
}

// withinFloat keeps a footnote or a caption whole, though its type has a leading of its own, turns to code, or
// names a panel as if it were an item.
func withinFloat(p *pair) Verdict {
	const closeStep = 1.4
	if p.across() || p.step() > closeStep*p.em || !region.Mixable(p.a.Size, p.b.Size) {
		return noView
	}
	page := p.a.page
	opening := script.First(page.TextOf(page.First(p.b.Row)))
	if inNote := page.ClaimOf(p.a.Row).Kind == block.Footnote; inNote && p.full && (!p.a.Stops() || p.lower() || opening == '/') {
		return join("within float: a note's row is full, and the next is close under it")
	}
	if opening == '(' && p.inLine() && script.IsCaption(page.TextOf(page.First(p.head))) {
		return join("within float: a caption goes on with its first panel")
	}
	return noView
}

func unfinishedNote(p *pair) Verdict {
	mayWrap := !p.across() || p.reach >= region.LongRow
	inNote := p.a.page.ClaimOf(p.a.Row).Kind == block.Footnote
	if mayWrap && inNote && !p.a.Stops() {
		return join("unfinished note: the footnote's sentence goes on")
	}
	return noView
}
