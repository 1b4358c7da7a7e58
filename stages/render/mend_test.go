package render_test

import (
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) anyInt() int {
	return pick(g, g.IntN(4), g.IntN(30), g.IntN(30), -1, 1<<30, math.MaxInt, math.MinInt)
}

func (g *generator) anyText() string {
	return pick(g, "", g.text(), "eight by") + pick(g, "", "\x00", "\x1b[2J", "\x7f", "\u0085", "\r", "\t", "\n", "\xff", "\x80", "\xe8\xaa", "\ufffd") + g.text()
}

func (g *generator) anyBox() block.Box {
	edge := func() float32 { return float32(pick(g, 0, g.Float64()*600, -1e30, 1e-30, math.Inf(1), math.NaN())) }
	return block.Box{X0: edge(), Y0: edge(), X1: edge(), Y1: edge()}
}

// spoil breaks one of the promises of package block.
func (g *generator) spoil(b *block.Block) {
	numbers := []*int{&b.Marker, &b.Level, &b.Page}
	for i := range b.Spans {
		numbers = append(numbers, &b.Spans[i].Start, &b.Spans[i].End)
	}
	if grid := b.Grid; grid != nil {
		numbers = append(numbers, &grid.Rows, &grid.Columns)
		for i := range grid.Cells {
			c := &grid.Cells[i]
			numbers = append(numbers, &c.Row, &c.Column, &c.RowSpan, &c.ColumnSpan, &c.Start, &c.End)
		}
	}
	switch g.IntN(11) {
	case 0:
		b.Text = b.Text[:g.IntN(len(b.Text)+1)]
	case 1:
		b.Text = g.anyText() + b.Text
	case 2:
		b.Kind, b.Linked = block.Kind(pick(g, g.IntN(int(block.Comment)+1), 255)), g.IntN(2) == 0
	case 3:
		a := &block.Annotation{Ruby: g.anyText(), Link: "http:" + g.anyText(), Note: pick(g, "", g.anyText())}
		b.Spans = append(b.Spans, block.Span{Start: g.anyInt(), End: g.anyInt(), Style: block.Style(g.IntN(256)), Annotation: a})
	case 4:
		b.Parts = append(b.Parts, block.Part{Page: g.anyInt(), Box: g.anyBox(), Offset: g.anyInt()})
	case 5:
		rows, columns := g.anyInt(), g.anyInt()
		one := block.Cell{RowSpan: rows, ColumnSpan: columns, End: len(b.Text)}
		b.Grid = pick(g, nil, &block.Grid{}, &block.Grid{Rows: rows, Columns: columns, Cells: []block.Cell{one}})
	case 6:
		b.Replace(g.anyInt(), g.anyInt(), g.anyText())
	case 7:
		b.Words = append(b.Words, block.Word{Start: g.anyInt(), End: g.anyInt(), Font: g.anyText()})
	default:
		*pick(g, numbers...) = g.anyInt()
	}
}

func spoiledPage(seed uint64) *block.Page {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 4))}
	p := page(1)
	p.Verdict, p.Diagnostics = block.Verdict(g.IntN(8)), []pdfobj.Diagnostic{{Severity: pdfobj.Severity(g.IntN(5)), Message: g.anyText()}}
	for range 3 {
		p.Blocks = append(p.Blocks, g.blocks()...)
		p.Lines = append(p.Lines, block.Line{Text: g.anyText(), Box: g.anyBox(), Angle: g.anyInt()})
	}
	for range 1 + g.IntN(8) {
		g.spoil(&p.Blocks[g.IntN(len(p.Blocks))])
	}
	return p
}

func TestAnyBlockCanBeWritten(t *testing.T) {
	for seed := range uint64(3000) {
		p := spoiledPage(seed)
		o := render.Options{Ruby: seed&1 == 0, Footnotes: seed&2 == 0, KeepHeaders: true}
		var all strings.Builder
		for o.Format = range render.Layout + 1 {
			out := written(t, o, p)
			require.True(t, o.Format != render.JSON || json.Valid([]byte(out)) && utf8.ValidString(out), "seed %d: %s", seed, out)
			all.WriteString(out)
		}
		for i := range p.Blocks {
			require.NoError(t, render.WriteCSV(&all, &p.Blocks[i]))
			all.Write(render.AppendText(nil, &p.Blocks[i], o))
		}
		require.NoError(t, render.WriteSVG(io.Discard, p))
		require.Less(t, all.Len(), 64<<10, "seed %d", seed)
		for i, before := range spoiledPage(seed).Blocks {
			after := p.Blocks[i]
			before.Parts, after.Parts = nil, nil // NaN is never equal
			require.Equal(t, before, after, "seed %d: writing changes nothing", seed)
		}
	}
}

func TestATableWhoseTextWasChangedKeepsItsWords(t *testing.T) {
	b := table(2, plain("a"), plain("b"), plain("c"), styled("dd", block.Bold))
	for text, want := range map[string]string{
		"a\tb":          "| a | b |\n| --- | --- |\n",
		"a\tb\nc\td":    "| a | b |\n| --- | --- |\n| c | **d** |\n",
		"a\tb\nc\tdd e": "| a | b |\n| --- | --- |\n| c | **dd** e |\n",
	} {
		b.Text = text
		assert.Equal(t, want, written(t, render.Options{Format: render.Markdown}, page(1, b)))
	}
	b.Text, b.Grid = strings.Repeat("\t", 1000)+strings.Repeat("\n", 1000), &block.Grid{}
	assert.Nil(t, render.Rows(&b), "a million positions for two thousand cells")
}

func TestAnOffsetInsideACharacterMovesPastIt(t *testing.T) {
	b := block.Block{Kind: 200, Text: "語 文 字", Spans: []block.Span{{Start: 9, End: 99, Style: block.Italic}, {Start: -1, End: 1, Style: block.Bold}}}
	assert.Equal(t, "**語** 文 字\n", written(t, render.Options{Format: render.Markdown}, page(1, b)))
}
