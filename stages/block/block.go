// Package block holds the result's types: pages, and the blocks of text on them.
//
// Every value here belongs to whoever receives it, and stays valid after the document is closed.
// Text is valid UTF-8 without control characters, but for the tabs and newlines that [Block.Text]
// describes. Offsets count bytes.
package block

// Kind says what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	ListItem
	Code
	Table
	Caption
	Footnote
	Header  // running head, letterhead, or a page number at the top or side
	Footer  // the same at the bottom
	Margin  // watermark, stamp, line numbers, or the repeat of a form's fixed line
	Figure  // a chart, diagram or picture, whose text is its labels
	Formula // a displayed formula
	Comment // a reviewer's note or highlight
)

var kindNames = [...]string{
	Paragraph: "paragraph", Heading: "heading", ListItem: "list-item", Code: "code", Table: "table", Caption: "caption",
	Footnote: "footnote", Header: "header", Footer: "footer", Margin: "margin", Figure: "figure", Formula: "formula",
	Comment: "comment",
}

// String returns the name of a kind, and nothing for any other value.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return ""
	}
	return kindNames[k]
}

// Furniture reports whether blocks of this kind belong to the page rather than to the text.
func (k Kind) Furniture() bool { return k == Header || k == Footer || k == Margin }

// A Block is a paragraph or the like, whole even where it runs over columns and pages.
type Block struct {
	// Text is one line, except that code keeps its lines and indents, and a table has a line for
	// each row with tabs between the cells. It holds list markers and note marks, but no ruby readings.
	Text string
	// Spans mark stretches of Text. They are in order and do not overlap; plain text has none.
	Spans []Span
	// Parts say where each piece stands, if the block is joined across columns or pages.
	Parts []Part
	// Words say where each word is printed. They are in order, and carried only on request.
	Words []Word
	// Headings are the texts of the headings above the block, outermost first. Blocks share the slice.
	Headings []string
	// Grid holds the cells of a table.
	Grid *Grid
	// Picture is set for a figure, Math for a formula, and Remark for a comment.
	Picture *Picture
	Math    *Math
	Remark  *Remark
	// Fields are the labelled values in Text.
	Fields []Field
	// Page and Box say where the block, or its first part, stands.
	Page int
	Box  Box
	// Marker is the length of the list marker, or the label of a footnote or comment, that Text starts with,
	// including the space after it.
	Marker int
	// Level is a heading's level, or the depth of a list item or a reply, from 1.
	Level int
	Kind  Kind
	// Kept is set on furniture that the default text has, because it is more than a page number or a plain
	// running head, and has not been written before.
	Kept bool
	// Linked is set on a footnote whose mark was found: that mark's span has it as its Note.
	Linked bool
	// Continued is set on a block that carries on the one before it, which reached the size limit.
	Continued bool
}

// Omitted reports whether the default text leaves the block out.
func (b *Block) Omitted() bool { return b.Kind.Furniture() && !b.Kept }

// A Part is the piece of a block that stands in one column of one page.
type Part struct {
	Page   int
	Box    Box
	Offset int // where the piece starts in the block's Text
}

// PageAt returns the page on which the byte of Text at offset stands.
func (b *Block) PageAt(offset int) int {
	page := b.Page
	for _, part := range b.Parts {
		if part.Offset > offset {
			break
		}
		page = part.Page
	}
	return page
}

// Style is a set of ways in which text is set.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Monospace
	Raised
	Lowered
	Struck
)

// A Span is a stretch of a block's text with a style or an annotation.
type Span struct {
	Start, End int
	Style      Style
	// Annotation is nil for a span that only has a style.
	Annotation *Annotation
}

// An Annotation is what a span carries beside its text.
type Annotation struct {
	Ruby  string // the reading set beside the span
	Link  string // the URI that the span links to, as the file gives it
	Note  string // the text, without its label, of the footnote that the span is the mark of
	LaTeX string // of mathematics that styles cannot show, such as a fraction
}

// A Grid is a table's cells.
type Grid struct {
	Rows, Columns int
	// Cells are in row order, and cover the grid exactly, empty ones included.
	Cells []Cell
}

// A Cell is a stretch of a table's text, and its place in the grid, counted from 0.
type Cell struct {
	Row, Column         int
	RowSpan, ColumnSpan int // at least 1
	Start, End          int // in the block's Text; no span crosses them
}
