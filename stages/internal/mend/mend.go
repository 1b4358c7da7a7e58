// Package mend makes any page or block keep the promises of package block, on which the assembler and the
// writers rely: a user's stage may hand on any value. What is sound passes as it is, and the rest as a copy.
package mend

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

const (
	lastVerdict = block.Undecodable
	// maxLevel is deeper than any real list, and bounds the indents of Markdown.
	maxLevel = 100
)

// Page returns p, or a copy that keeps the promises.
func Page(p *block.Page) *block.Page {
	blocks, blocksChanged := mendEach(p.Blocks, Block)
	diagnostics, diagnosticsChanged := mendEach(p.Diagnostics, mendDiagnostic)
	if !blocksChanged && !diagnosticsChanged && p.Verdict <= lastVerdict {
		return p
	}
	mended := *p
	mended.Blocks, mended.Diagnostics, mended.Verdict = blocks, diagnostics, min(p.Verdict, lastVerdict)
	return &mended
}

// mendEach returns items, or a copy if mend returns a copy of any.
func mendEach[T any](items []T, mend func(*T) *T) (mended []T, changed bool) {
	mended = items
	for i := range items {
		if item := mend(&items[i]); item != &items[i] {
			if !changed {
				mended, changed = slices.Clone(items), true
			}
			mended[i] = *item
		}
	}
	return mended, changed
}

func mendDiagnostic(d *pdfobj.Diagnostic) *pdfobj.Diagnostic {
	if d.Severity <= pdfobj.Lost {
		return d
	}
	mended := *d
	mended.Severity = pdfobj.Lost
	return &mended
}

// Block returns b, or a copy that keeps the promises.
func Block(b *block.Block) *block.Block {
	if isKnown(b.Kind) && 0 <= b.Level && b.Level <= maxLevel && isStretch(b.Text, 0, 0, b.Marker) &&
		hasSoundSpans(b) && hasSoundParts(b) && hasSoundWords(b) && hasSoundGrid(b) {
		return b
	}
	m := *b
	if !isKnown(m.Kind) {
		m.Kind = block.Paragraph
	}
	m.Level = min(max(m.Level, 0), maxLevel)
	m.Marker, m.Spans, m.Parts = nearestOffset(m.Text, 0, m.Marker), mendSpans(&m), mendParts(&m)
	m.Words = soundWords(&m)
	if !hasSoundGrid(&m) {
		m.Grid = gridOf(m.Text)
	}
	return &m
}

// isStretch reports whether start and end are in order, no less than from, and between characters of text.
func isStretch(text string, from, start, end int) bool {
	return nearestOffset(text, from, start) == start && nearestOffset(text, start, end) == end
}

// nearestOffset moves an offset to between two characters of text, and no lower than from.
func nearestOffset(text string, from, offset int) int {
	offset = min(max(offset, from), len(text))
	for next := offset; next < offset+utf8.UTFMax; next++ {
		if next == len(text) || utf8.RuneStart(text[next]) {
			return next
		}
	}
	return offset // it is among bytes that are not UTF-8
}

func hasSoundSpans(b *block.Block) bool {
	end := 0
	for _, s := range b.Spans {
		if !isStretch(b.Text, end, s.Start, s.End) {
			return false
		}
		end = s.End
	}
	return true
}

// mendSpans gives text that several spans claim to the one that starts first.
func mendSpans(b *block.Block) (spans []block.Span) {
	end := 0
	for _, s := range slices.SortedStableFunc(slices.Values(b.Spans), func(s, t block.Span) int { return cmp.Compare(s.Start, t.Start) }) {
		s.Start = nearestOffset(b.Text, end, s.Start)
		if s.End = nearestOffset(b.Text, s.Start, s.End); s.Start < s.End {
			spans, end = append(spans, s), s.End
		}
	}
	return spans
}

func hasSoundParts(b *block.Block) bool {
	previous := 0
	for _, part := range b.Parts {
		if nearestOffset(b.Text, previous, part.Offset) != part.Offset {
			return false
		}
		previous = part.Offset
	}
	return true
}

func mendParts(b *block.Block) []block.Part {
	parts, previous := slices.Clone(b.Parts), 0
	for i := range parts {
		previous = nearestOffset(b.Text, previous, parts[i].Offset)
		parts[i].Offset = previous
	}
	return parts
}

func hasSoundWords(b *block.Block) bool {
	end := 0
	for i := range b.Words {
		if !isWord(b.Text, end, &b.Words[i]) {
			return false
		}
		end = b.Words[i].End
	}
	return true
}

func isWord(text string, from int, w *block.Word) bool {
	return w.Start < w.End && isStretch(text, from, w.Start, w.End)
}

// soundWords drops the words that are out of order or do not fit the text: their places would be guesses.
func soundWords(b *block.Block) (words []block.Word) {
	end := 0
	for _, w := range b.Words {
		if isWord(b.Text, end, &w) {
			words, end = append(words, w), w.End
		}
	}
	return words
}

// hasSoundGrid also requires that the cells hold all the words, since some formats write only those.
func hasSoundGrid(b *block.Block) bool {
	g := b.Grid
	if g == nil {
		return true
	}
	if !isOfWritableSize(g) {
		return false
	}
	position, end, uncovered := -1, 0, g.Rows*g.Columns
	for _, c := range g.Cells {
		if !isWithin(c.Row, c.RowSpan, g.Rows) || !isWithin(c.Column, c.ColumnSpan, g.Columns) || c.Row*g.Columns+c.Column <= position ||
			!isStretch(b.Text, end, c.Start, c.End) || strings.TrimSpace(b.Text[end:c.Start]) != "" {
			return false
		}
		position, end, uncovered = c.Row*g.Columns+c.Column, c.End, uncovered-c.RowSpan*c.ColumnSpan
	}
	return uncovered == 0 && strings.TrimSpace(b.Text[end:]) == ""
}

func isWithin(first, count, size int) bool { return first >= 0 && count >= 1 && count <= size-first }

// isOfWritableSize keeps a few cells that span from costing memory for millions of positions.
func isOfWritableSize(g *block.Grid) bool {
	const positionsPerCell, sparePositions = 4, 1 << 16
	return g.Rows > 0 && g.Columns > 0 && g.Rows <= (positionsPerCell*len(g.Cells)+sparePositions)/g.Columns
}

// gridOf returns the cells that a table's tabs and newlines make, or nil.
func gridOf(text string) *block.Grid {
	table := block.Block{Grid: new(block.Grid)}
	if table.Replace(0, 0, text); !isOfWritableSize(table.Grid) {
		return nil
	}
	return table.Grid
}

// Diagnostics returns all, or a copy that keeps the promises.
func Diagnostics(all []pdfobj.Diagnostic) []pdfobj.Diagnostic {
	mended, _ := mendEach(all, mendDiagnostic)
	return mended
}

func isKnown(k block.Kind) bool { return k.String() != "" }
