package stages_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/render"
)

// twoPages has a paragraph with a footnote that runs over the page, and a table that does too.
func twoPages() []byte {
	table := func(y float64, rows ...[2]string) (content string) {
		for i, row := range rows {
			top := y + 16*float64(i)
			content += st.Rule(72, 252, top-12) + st.Rule(72, 252, top+4) + st.Put(st.Roman, 10, 76, top, row[0]) + st.Put(st.Roman, 10, 180, top, row[1])
		}
		return content
	}
	return st.Typeset(
		st.Put(st.Roman, 10, 72, 200, "An aside.")+
			st.Rows(st.Roman, 72, 300, "A paragraph starts on one page", "and it fills it, most unfortu-", "nately, to the last row, and it")+
			st.Put(st.Roman, 7, 222, 296, "1")+st.Rule(72, 110, 690)+st.Put(st.Roman, 8, 72, 700, "1 A note."),
		st.Rows(st.Roman, 72, 300, "goes on.")+table(600, [2]string{"Boat", "Tons"}, [2]string{"Petrel", "24"}, [2]string{"Tern", "31"}),
		table(200, [2]string{"Boat", "Tons"}, [2]string{"Gull", "12"}, [2]string{"Skua", "40"}))
}

func replaceAll(old, replacement string) func(*layout.Page) {
	return func(p *layout.Page) {
		for i := range p.Blocks {
			if at := strings.Index(p.Blocks[i].Text, old); at >= 0 {
				p.Blocks[i].Replace(at, at+len(old), replacement)
			}
		}
	}
}

func TestAStageAfterLayoutMayEditBlocks(t *testing.T) {
	const (
		aside     = "An aside.|"
		paragraph = "A paragraph starts on one page<footnote>A note.</footnote> and it fills it, most unfortunately, to the last row, and it goes on.|"
		table     = "Boat\tTons\nPetrel\t24\nTern\t31\nGull\t12\nSkua\t40\n"
	)
	onFirst := func(edit func(*layout.Page)) func(*layout.Page) {
		return func(p *layout.Page) {
			if p.Number == 1 {
				edit(p)
			}
		}
	}
	for name, test := range map[string]struct {
		edit func(*layout.Page)
		want string
	}{
		"nothing":      {func(*layout.Page) {}, aside + paragraph + table},
		"drop one":     {onFirst(func(p *layout.Page) { p.Blocks = p.Blocks[1:] }), paragraph + table},
		"empty one":    {onFirst(func(p *layout.Page) { p.Blocks[0].Text = "" }), paragraph + table},
		"drop all":     {onFirst(func(p *layout.Page) { p.Blocks = nil }), "goes on.|" + table},
		"make it head": {onFirst(func(p *layout.Page) { p.Blocks[0].Kind = block.Header }), paragraph + table},
		"add one":      {onFirst(func(p *layout.Page) { p.Blocks = slices.Insert(p.Blocks, 0, block.Block{Text: "new"}) }), "new|" + aside + paragraph + table},
		"add one that stands alone": {
			onFirst(func(p *layout.Page) { p.Blocks = append(p.Blocks, block.Block{Text: "and, "}) }),
			aside + strings.Replace(paragraph, " goes on.", "|and, |goes on.", 1) + table,
		},
		"add a caption, which floats": {
			onFirst(func(p *layout.Page) { p.Blocks = append(p.Blocks, block.Block{Kind: block.Caption, Text: "A boat."}) }),
			aside + paragraph + "A boat.|" + table,
		},
		"edit a paragraph": {replaceAll("starts", "begins here"), aside + strings.Replace(paragraph, "starts", "begins here", 1) + table},
		"edit a note":      {replaceAll("note", "remark"), aside + strings.Replace(paragraph, "A note", "A remark", 1) + table},
		"edit a cell":      {replaceAll("Petrel", "P."), aside + paragraph + strings.Replace(table, "Petrel", "P.", 1)},
		"empty a cell":     {replaceAll("Gull", ""), aside + paragraph + strings.Replace(table, "Gull", "", 1)},
		"shorten a table's text": {func(p *layout.Page) {
			if p.Number == 3 {
				p.Blocks[0].Text = "Boat\tTons\nGull\t1"
			}
		}, aside + paragraph + "Boat\tTons\nPetrel\t24\nTern\t31\nGull\t1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			summary, err := editing(test.edit)(open(t, twoPages(), stages.Options{Footnotes: true})).Write(t.Context(), &out)
			require.NoError(t, err)
			assert.Empty(t, summary.Notices())
			assert.Equal(t, test.want, strings.ReplaceAll(out.String(), "\n\n", "|"))
		})
	}
}

func TestNoEditAfterLayoutCostsAPage(t *testing.T) {
	data := twoPages()
	for seed := range uint64(500) {
		spoil := func(p *layout.Page) {
			random := rand.New(rand.NewPCG(seed, uint64(p.Number)))
			for range random.IntN(6) {
				b := &p.Blocks[random.IntN(len(p.Blocks))]
				switch random.IntN(8) {
				case 0:
					b.Kind = block.Kind(random.IntN(12))
				case 1:
					b.Text = []string{"\t", " ", "-", "Chapter 1", b.Text[:len(b.Text)/2]}[random.IntN(5)]
				case 2:
					b.Grid = []*block.Grid{nil, {}, p.Blocks[len(p.Blocks)-1].Grid}[random.IntN(3)]
				case 3:
					b.Marker, b.Level = random.IntN(200)-50, random.IntN(200)-50
				case 4:
					b.Spans = append(b.Spans, block.Span{Start: random.IntN(99) - 9, End: random.IntN(99), Style: block.Raised})
				case 5:
					b.Box.Y0 = float32(random.IntN(800))
				case 6:
					p.Blocks = append(p.Blocks, *b)
				default:
					slices.Reverse(p.Blocks)
				}
			}
		}
		var out strings.Builder
		summary, err := editing(spoil)(open(t, data, stages.Options{Format: render.Markdown, Words: seed%2 == 0})).Write(t.Context(), &out)
		require.NoError(t, err)
		require.Empty(t, summary.Notices(), "seed %d", seed)
	}
}
