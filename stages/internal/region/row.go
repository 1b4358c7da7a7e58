package region

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A Row is the lines of one column that share a baseline, or one box. Package row computes its features,
// which are only read afterwards. A detector may then claim it, and the paragraph model gives it a Why.
type Row struct {
	Items          Range
	Column         int32
	Start, End     float32
	Baseline, Size float32
	Features
	// Mark and Element are its place among the page's tags, or -1, and its block-level element, or nil.
	Mark    int32
	Element *pdfobj.Element

	// Margin is the right margin that it was set against, and Justified says whether full rows reach that.
	Margin    float32
	Justified bool
	// FirstWord is the width of what would have gone on the row before, had there been room.
	FirstWord float32
	Marker    Marker
	Initial   script.Initial
	Ending    script.Ending

	Opaque  bool // it is a box
	Follows bool // it and the row before it are text of one column
	Term    bool // it is what the rows after it describe
	Tabbed  bool // it has a gap that is no word space
	Entry   bool // it ends with a page number, as in a table of contents
	Pushed  bool // tall mathematics, and no space, keeps it from the row before

	Claim int32 // index of the page's Claims
	// Label is the length of a label, such as a footnote's, with which its detector says that it opens a block.
	Label int32
	// Why says why it opens a region, or carries on the row before it.
	Why Rule
}

// A Marker is the bullet or number that opens a row.
type Marker struct {
	Kind   script.Marker
	Length int32   // in bytes; 0 for a bullet that is a shape or a picture
	Body   float32 // where the text after it starts
}

// Width returns the row's extent along the line.
func (r *Row) Width() float32 { return r.End - r.Start }

// Stops reports whether the row ends a sentence.
func (r *Row) Stops() bool { return r.Ending == script.AtStop }

// Marked reports whether the row opens with what may be a list's marker.
func (r *Row) Marked() bool { return r.Marker.Kind != script.NoMarker }

// SurelyMarked reports whether the row opens with what can only be a list's marker.
func (r *Row) SurelyMarked() bool { return r.Marker.Kind == script.SureMarker }

// HasDrawnBullet reports whether the row's marker is a shape or a picture.
func (r *Row) HasDrawnBullet() bool { return r.Marked() && r.Marker.Length == 0 }

// RunsInto reports whether the words alone say that the row's sentence goes on in the next.
func (r *Row) RunsInto(next *Row) bool { return r.Ending.RunsInto(next.Initial) }

// ItemsOf returns a row's items, in logical order.
func (p *Page) ItemsOf(r *Row) []Item { return p.Items[r.Items.From:r.Items.To] }

// First returns a row's first item.
func (p *Page) First(r *Row) *Item { return &p.Items[r.Items.From] }

// Last returns a row's last item.
func (p *Page) Last(r *Row) *Item { return &p.Items[r.Items.To-1] }

// FirstRune returns the character that a row starts with.
func (p *Page) FirstRune(r *Row) rune { return script.First(p.TextOf(p.First(r))) }

// LastRune returns the character that a row ends with.
func (p *Page) LastRune(r *Row) rune { return script.Last(p.TextOf(p.Last(r))) }

// StartsWithDigit reports whether a row starts with a digit.
func (p *Page) StartsWithDigit(r *Row) bool { return script.IsASCIIDigit(p.FirstRune(r)) }

// A Column is a stretch of rows with common margins.
type Column struct {
	Left, Right float32
	// Justified is set if many rows end at the right margin, and Strict if all do that end in a word.
	Justified, Strict bool
}

// Width returns the distance between the column's margins.
func (c *Column) Width() float32 { return c.Right - c.Left }

// IsLong reports whether a row that ends at the given place takes up most of the column.
func (c *Column) IsLong(end float32) bool { return end-c.Left >= LongRow*c.Width() }

// ColumnOf returns a row's column.
func (p *Page) ColumnOf(r *Row) *Column { return &p.Columns[r.Column] }

// IndentOf returns how far a row starts from its column's left margin.
func (p *Page) IndentOf(r *Row) float32 { return r.Start - p.ColumnOf(r).Left }

// Reach returns the share of the distance between its margins at which a row ends.
func (p *Page) Reach(r *Row) float32 {
	left := p.ColumnOf(r).Left
	return (r.End - left) / (r.Margin - left)
}

// OpensFlushQuote reports whether a row starts at its column's margin with a Japanese quotation mark.
func (p *Page) OpensFlushQuote(r *Row) bool {
	return r.HasCJK() && p.FirstRune(r) == '「' && p.IndentOf(r) <= AlignSlack*r.Size
}
