package region

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// A Rule is the reason for a decision: the name of the evidence, a colon, and what it found. Each stands once
// in the code, so that a search for it leads to the lines that decided.
type Rule string

// A Region is the rows of one column that belong to one block. The assembler joins regions into blocks.
type Region struct {
	Kind block.Kind
	Why  Rule // for its kind
	// Joined is set by the assembler if it carries on an earlier region.
	Joined bool
	Kept   bool // as in [block.Block]
	Box    block.Box
	Rows   Range
	// Level is as in [block.Block]. Marker is the length of its list marker or note label, without a space.
	Level, Marker int

	// Pieces are its text, which has Length bytes before any word is healed.
	Pieces Range
	Length int
	Hash   uint64 // of its pieces' text
	Grid   Grid
	// Picture, Math and Fields are handed on to its block.
	Picture *block.Picture
	Math    *block.Math
	Fields  []block.Field
	// CodeIndent is how far a listing's leftmost row starts from the column's left, and Pitch the width of its characters.
	CodeIndent, Pitch float32
	// Mark is the annotation of a footnote's mark, if that was found. The assembler gives it the note's text.
	Mark *block.Annotation

	Features
	Look   Look
	Size   float32 // of its widest row
	Column int32
	// Indent is how far its first row starts from the column's left, and SpaceAbove the blank space before
	// it in its column: +Inf for the first.
	Indent, SpaceAbove float32
	Element            *pdfobj.Element // in the structure tree, or nil
	// Tabular is set if a row has a wide gap or leaders in it, and Entry if a page number follows those.
	Tabular, Entry bool
	// Crosswise is set if it is not written in the direction of the page's body.
	Crosswise bool
	InFigure  bool
}

// A Grid is the shape of a table. Its cells are a range of the page's.
type Grid struct {
	Rows, Columns int32
	Cells         Range
}

// SetKind gives the region a kind, and drops what belonged to the one that it had.
func (r *Region) SetKind(kind block.Kind, why Rule) {
	r.Kind, r.Why, r.Level, r.Marker = kind, why, 0, 0
}

// IsRunningText reports whether the region is a paragraph or a list item.
func (r *Region) IsRunningText() bool { return r.Kind == block.Paragraph || r.Kind == block.ListItem }

// RowsOf returns a region's rows. There is at least one.
func (p *Page) RowsOf(r *Region) []Row { return p.Rows[r.Rows.From:r.Rows.To] }

// FirstRow returns a region's first row.
func (p *Page) FirstRow(r *Region) *Row { return &p.Rows[r.Rows.From] }

// LastRow returns a region's last row.
func (p *Page) LastRow(r *Region) *Row { return &p.Rows[r.Rows.To-1] }

// CellsOf returns the cells of a table, in row order.
func (p *Page) CellsOf(r *Region) []block.Cell { return p.Cells[r.Grid.Cells.From:r.Grid.Cells.To] }

// A Ref is a region with its page.
type Ref struct {
	Page *Page
	*Region
}
