package assemble

import (
	"math"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/heading"
	"github.com/pdflow/pdflow/stages/internal/paragraph"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/internal/write"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Blocks this many ems apart have a blank line between them.
	blankLine = 1.3
	// No listing is indented by more spaces than this.
	deepestCodeIndent = 40
	// The label of a chapter, such as "Chapter Thirteen", has no more bytes than this.
	longestChapterLabel = 45
)

// blockToJoin returns the open block that a part carries on, or nil. It sets how the part is joined.
func (a *Assembler) blockToJoin(part *write.Part) *builder {
	fl := &a.flow
	switch {
	case part.Kind.Furniture(): // it takes no part in the text's flow
		return nil
	case part.Kind == block.Footnote:
		return a.noteToJoin(part.Ref)
	case fl.mayResume(part.Ref) && a.resumes(part.Ref):
		fl.last, fl.suspended = fl.suspended, nil
		return fl.last
	case fl.last == nil || !isCutOff(fl.last.last(), part.Ref):
		return nil
	}
	var joins bool
	switch last := fl.last; {
	case last.Kind == block.Table && part.Kind == block.Table:
		joins = carriesOnTable(last, part)
	case last.Kind == block.Code && part.Kind == block.Code:
		joins = carriesOnListing(last, part)
	default:
		joins = a.carriesOn(last, part.Ref)
	}
	if joins {
		return fl.last
	}
	return nil
}

// extend adds a part to an open block.
func (a *Assembler) extend(open *builder, part write.Part) {
	open.add(part)
	part.Joined, part.Kind, part.Why = true, open.Kind, open.parts[0].Why
	a.flow.joinedFrom = min(a.flow.joinedFrom, open.Page)
}

// mayResume reports whether what has interrupted the suspended paragraph lets it go on in a region. Within
// one column only a float does, since no running head stands there.
func (fl *flow) mayResume(next region.Ref) bool {
	if fl.suspended == nil || fl.uncaptioned {
		return false
	}
	if fl.distant {
		midSentence := next.Rows.Len() > 1 && next.Page.FirstRow(next.Region).Initial == script.Lowercase
		return midSentence && !fl.leadsOn(fl.last)
	}
	return !sameColumn(fl.suspended.last(), next) || fl.last != nil && fl.floats(fl.last)
}

// resumes reports whether a region carries on the suspended paragraph. If not, a row keeps the reason that parted it
// from the one above.
func (a *Assembler) resumes(next region.Ref) bool {
	first := next.Page.FirstRow(next.Region)
	why := first.Why
	if a.carriesOn(a.flow.suspended, next) {
		return true
	}
	if first.Follows {
		first.Why = why
	}
	return false
}

// leadsOn reports whether text in mid-sentence after a block may be that block's own.
func (fl *flow) leadsOn(b *builder) bool {
	if b == nil || fl.floats(b) {
		return false
	}
	last := b.last()
	return b.Kind == block.Heading || !last.Page.LastRow(last.Region).Stops()
}

func sameColumn(a, b region.Ref) bool { return a.Page == b.Page && a.Column == b.Column }

// isCutOff reports whether the end of a page or column, or a picture, lies between two regions.
func isCutOff(last, next region.Ref) bool {
	nextColumn := last.Column != next.Column && !standsWellAbove(last, next)
	return last.Page != next.Page || nextColumn || followsFigure(next)
}

// standsWellAbove reports whether a region starts under another of its page, after a blank space.
func standsWellAbove(a, b region.Ref) bool {
	upper, lower := lines.FrameBox(a.Angle, a.Box), lines.FrameBox(a.Angle, b.Box)
	return lower.Y0-upper.Y1 > blankLine*a.Size && lower.X0 < upper.X1 && upper.X0 < lower.X1
}

// followsFigure reports whether a picture stands between a region and the row before it.
func followsFigure(r region.Ref) bool {
	if r.Rows.From == 0 {
		return false
	}
	p := r.Page
	a, b := &p.Rows[r.Rows.From-1], p.FirstRow(r.Region)
	for _, figure := range p.Figures {
		f := p.InFrame(a.Angle, figure)
		if between := f.Y0 >= a.Baseline-a.Size && f.Y1 <= b.Baseline; between && f.X0 < a.End && f.X1 > a.Start {
			return true
		}
	}
	return false
}

// carriesOn reports whether a region is the rest of an open paragraph or list item.
func (a *Assembler) carriesOn(open *builder, next region.Ref) bool {
	if last := open.last(); last.Page != next.Page && last.Page.IsSlide() && next.Page.IsSlide() {
		return decide(next, paragraph.Verdict{Why: "slide: nothing goes on from the slide before"})
	}
	if !open.isRunningText() {
		return decide(next, paragraph.Verdict{Why: "kind: the block before it is no paragraph or list item"})
	}
	// What looks like a marker or code may be only the next word of a sentence.
	loneCode := next.Kind == block.Code && next.Rows.Len() == 1
	nextWord := (next.Kind == block.ListItem || loneCode) && paragraph.BreaksOff(open.last())
	if next.Kind != block.Paragraph && !nextWord {
		return decide(next, paragraph.Verdict{Why: "kind: only a paragraph can continue the block before"})
	}
	if isLabel(next) && (next.Edge == region.Top || next.InFigure && !open.last().InFigure) {
		return decide(next, paragraph.Verdict{Why: "label: it is a few words at the top of the page or in a picture, which end no sentence"})
	}
	return decide(next, a.paragraphs.Across(open.last(), open.rows, next))
}

// isLabel reports whether a region is one short row, with neither a small letter first nor punctuation last.
func isLabel(r region.Ref) bool {
	row := r.Page.FirstRow(r.Region)
	title := row.Initial == script.OtherInitial && row.Ending == script.AtWord
	return r.Rows.Len() == 1 && title && r.Page.Reach(row) < region.LongRow
}

// decide keeps the reason for a verdict about the break before a region, and reports whether it joins.
func decide(next region.Ref, v paragraph.Verdict) bool {
	next.Page.FirstRow(next.Region).Why = v.Why
	return v.Join
}

// carriesOnListing reports whether a part is the rest of a listing that a page break has cut.
func carriesOnListing(open *builder, part *write.Part) bool {
	last := open.last()
	loneRows := open.rows == 1 && part.Rows.Len() == 1
	if last.Page == part.Page || !region.SameSize(last.Size, part.Size) || loneRows {
		return false
	}
	// Each part's indents count from its own leftmost row. One that a stage has made has no pitch.
	spaces := math.Round(float64((part.CodeIndent - open.parts[0].CodeIndent) / part.Pitch))
	if spaces < 0 && approx.Near(listingStart(part.Ref), listingStart(open.parts[0].Ref), part.Pitch/2) {
		spaces = 0 // nothing shows the margin of a column that holds little but the listing
	}
	if !(spaces >= 0 && spaces <= deepestCodeIndent) {
		return false
	}
	part.Separator, part.Indent = write.Newline, int(spaces)
	part.Page.FirstRow(part.Region).Why = "listing: code in the same size goes on over the page"
	return true
}

// listingStart returns where the leftmost row of a listing starts on its page.
func listingStart(r region.Ref) float32 {
	return r.Page.ColumnOf(r.Page.FirstRow(r.Region)).Left + r.CodeIndent
}

// joinTitle joins a chapter's title to its label, "Chapter 3", where that stands on a line of its own
// above it. It goes by type alone, so that the text does not depend on the outline.
func (a *Assembler) joinTitle(title write.Part) bool {
	label, body := a.flow.last, a.sizes.body
	if large := title.Size >= region.HeadingSize*body; !large || title.Rows.Len() > heading.MostRows || label == nil {
		return false
	}
	if label.Page != title.Page.Number || label.length > longestChapterLabel || label.last().Size < body {
		return false
	}
	if title.Kind.Furniture() || label.Kind == block.Table || title.Kind == block.Table {
		return false
	}
	if text := title.Page.Text(title.Region); !strings.ContainsFunc(text, unicode.IsLetter) || !script.IsChapterLabel(a.writer.Text(label.parts), text) {
		return false
	}
	label.Kind, label.Level = block.Heading, chapterLevel(label.Block, title.Region)
	title.Separator = write.Space
	title.Page.FirstRow(title.Region).Why = "chapter title: it stands under its label"
	a.extend(label, title)
	label.parts[0].SetKind(block.Heading, "chapter label: a title stands under it")
	a.openSection(label)
	return true
}

// chapterLevel returns the level of a label with its title. It is no deeper than the label's own, so that the
// whole replaces the label in the path of headings.
func chapterLevel(label *block.Block, title *region.Region) int {
	switch {
	case label.Kind != block.Heading:
		return 1
	case title.Kind != block.Heading:
		return label.Level
	}
	return min(label.Level, title.Level)
}
