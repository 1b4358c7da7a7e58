package render_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// A stretch is a piece of a block's text for [build].
type stretch struct {
	text  string
	style block.Style
	block.Annotation
}

func plain(text string) stretch                     { return stretch{text: text} }
func styled(text string, style block.Style) stretch { return stretch{text: text, style: style} }
func ruby(text, reading string) stretch {
	return stretch{text: text, Annotation: block.Annotation{Ruby: reading}}
}

func link(text, target string) stretch {
	return stretch{text: text, Annotation: block.Annotation{Link: target}}
}

func mark(text, note string) stretch {
	return stretch{text, block.Raised, block.Annotation{Note: note}}
}

func build(kind block.Kind, stretches ...stretch) block.Block {
	b := block.Block{Kind: kind, Page: 1}
	extend(&b, stretches...)
	return b
}

func extend(b *block.Block, stretches ...stretch) {
	for _, s := range stretches {
		span := block.Span{Start: len(b.Text), End: len(b.Text) + len(s.text), Style: s.style}
		if s.Annotation != (block.Annotation{}) {
			span.Annotation = &s.Annotation
		}
		if b.Text += s.text; span.Style != 0 || span.Annotation != nil {
			b.Spans = append(b.Spans, span)
		}
	}
}

func paragraph(stretches ...stretch) block.Block { return build(block.Paragraph, stretches...) }

func item(level int, marker string, stretches ...stretch) block.Block {
	b := build(block.ListItem, plain(marker))
	extend(&b, stretches...)
	b.Level, b.Marker = level, len(marker)
	return b
}

func note(label, text string) block.Block {
	b := build(block.Footnote, plain(label+text))
	b.Marker, b.Linked = len(label), true
	return b
}

// table lays cells out in rows. A short last row ends in a cell that spans.
func table(columns int, cells ...stretch) block.Block {
	b := build(block.Table)
	b.Grid = &block.Grid{Rows: (len(cells) + columns - 1) / columns, Columns: columns}
	for i, s := range cells {
		cell := block.Cell{Row: i / columns, Column: i % columns, RowSpan: 1, ColumnSpan: 1}
		if cell.Column > 0 {
			b.Text += "\t"
		} else if i > 0 {
			b.Text += "\n"
		}
		if i == len(cells)-1 {
			cell.ColumnSpan = columns - cell.Column
		}
		cell.Start = len(b.Text)
		extend(&b, s)
		cell.End = len(b.Text)
		b.Grid.Cells = append(b.Grid.Cells, cell)
	}
	return b
}

func page(number int, blocks ...block.Block) *block.Page {
	return &block.Page{PageInfo: block.PageInfo{Number: number, Width: 612, Height: 792}, Blocks: blocks}
}

func written(t testing.TB, o render.Options, pages ...*block.Page) string {
	var out strings.Builder
	w := render.NewWriter(&out, o)
	for _, p := range pages {
		require.NoError(t, w.WritePage(p))
	}
	require.NoError(t, w.Close(nil))
	return out.String()
}

func TestText(t *testing.T) {
	carriedOn := paragraph(plain("more"))
	carriedOn.Continued = true
	pages := []*block.Page{
		page(1, build(block.Header, plain("Head")), paragraph(plain("One"), mark("1", "Note."), plain(".")), note("1 ", "Note.")),
		page(2),
		page(3, build(block.Footnote, plain("* Stray.")), paragraph(plain("Two")), carriedOn),
	}
	for want, o := range map[string]render.Options{
		"One1.\n\n1 Note.\n\n* Stray.\n\nTwo\nmore\n":               {},
		"Head\n\nOne1.\n\n1 Note.\n\n* Stray.\n\nTwo\nmore\n":       {KeepHeaders: true},
		"One<footnote>Note.</footnote>.\n\n* Stray.\n\nTwo\nmore\n": {Footnotes: true},
		"One1.\n\n1 Note.\n\f\f* Stray.\n\nTwo\nmore\n\f":           {PageBreaks: true},
		"One1.\n1 Note.\n\n* Stray.\nTwo\nmore\n":                   {Lines: true},
	} {
		assert.Equal(t, want, written(t, o, pages...))
	}
	assert.Empty(t, written(t, render.Options{}, page(1)))
}

func TestRubyMarksAnAmbiguousBase(t *testing.T) {
	for want, b := range map[string]block.Block{
		"この青空《あおぞら》":    paragraph(plain("この"), ruby("青空", "あおぞら")),
		"武州｜青梅《おうめ》":    paragraph(plain("武州"), ruby("青梅", "おうめ")),
		"漢《かん》字《じ》":     paragraph(ruby("漢", "かん"), ruby("字", "じ")),
		"｜霧の都《ロンドン》":    paragraph(ruby("霧の都", "ロンドン")),
		"は人々《ひとびと》":     paragraph(plain("は"), ruby("人々", "ひとびと")),
		"のGo《ゴー》":       paragraph(plain("の"), ruby("Go", "ゴー")),
		"｜New York《紐育》": paragraph(ruby("New York", "紐育")),
	} {
		assert.Equal(t, want, string(render.AppendText(nil, &b, render.Options{Ruby: true})))
		assert.Equal(t, want+"\n", written(t, render.Options{Format: render.Markdown, Ruby: true}, page(1, b)))
		assert.Equal(t, b.Text, string(render.AppendText(nil, &b, render.Options{})))
	}
}

func TestAReadingOverTwoStylesIsWrittenOnce(t *testing.T) {
	b := paragraph(ruby("青", "あおぞら"), styled("空", block.Bold))
	b.Spans[1].Annotation = b.Spans[0].Annotation
	assert.Equal(t, "青空《あおぞら》", string(render.AppendText(nil, &b, render.Options{Ruby: true})))
}

func TestFormatNames(t *testing.T) {
	for f := render.Text; f <= render.Layout; f++ {
		parsed, err := render.ParseFormat(f.String())
		require.NoError(t, err)
		assert.Equal(t, f, parsed)
	}
	_, err := render.ParseFormat("docx")
	assert.Error(t, err)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestTheFirstTextIsWrittenAtOnce(t *testing.T) {
	var out bytes.Buffer
	w := render.NewWriter(&out, render.Options{})
	require.NoError(t, w.WritePage(page(1)))
	require.NoError(t, w.WritePage(page(2, paragraph(plain("First")))))
	assert.Equal(t, "First\n", out.String())
}

func TestAWriteErrorSticks(t *testing.T) {
	full, calls := errors.New("disk full"), 0
	w := render.NewWriter(writerFunc(func([]byte) (int, error) { calls++; return 0, full }), render.Options{})
	assert.ErrorIs(t, w.WritePage(page(1, paragraph(plain("a")))), full)
	assert.ErrorIs(t, w.WritePage(page(2, paragraph(plain("b")))), full)
	assert.ErrorIs(t, w.Close(nil), full)
	assert.Equal(t, 1, calls)
}

// bookPage is like a page of a manual.
func bookPage() *block.Page {
	prose := "The value is a list, with one element for each of the arguments (see below). "
	p := page(1, build(block.Heading, plain("Details")), table(2, plain("a"), plain("b"), plain("c"), plain("d")))
	for range 5 {
		p.Blocks = append(p.Blocks,
			paragraph(plain(prose), styled("as.list", block.Monospace), plain(" is "), styled("generic", block.Italic), plain(". "+prose)),
			item(1, "• ", link("A link", "https://example.org/")), build(block.Code, plain("x <- c(1, 2)\nprint(x)")))
	}
	return p
}

var blockFormats = []render.Format{render.Text, render.Markdown, render.JSON, render.JSONL}

func TestWritingAllocatesNothing(t *testing.T) {
	p := bookPage()
	for _, format := range blockFormats {
		w := render.NewWriter(io.Discard, render.Options{Format: format, Ruby: true, Footnotes: true})
		assert.Zero(t, testing.AllocsPerRun(200, func() { _ = w.WritePage(p) }), format)
	}
}

func BenchmarkWritePage(b *testing.B) {
	p := bookPage()
	for _, format := range blockFormats {
		b.Run(format.String(), func(b *testing.B) {
			w := render.NewWriter(io.Discard, render.Options{Format: format})
			b.SetBytes(int64(len(written(b, render.Options{}, p))))
			for b.Loop() {
				require.NoError(b, w.WritePage(p))
			}
		})
	}
}
