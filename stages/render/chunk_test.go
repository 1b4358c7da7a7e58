package render_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

type chunk struct {
	Text             string
	Headings, Labels []string
	Pages            []int
	Boxes            []struct{ Page int }
	Index            int
}

func chunksOf(t testing.TB, o render.Options, pages ...*block.Page) (chunks []chunk) {
	o.Format = render.Chunks
	for line := range strings.Lines(written(t, o, pages...)) {
		var c chunk
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		require.LessOrEqual(t, utf8.RuneCountInString(c.Text), o.ChunkSize, c.Text)
		require.Equal(t, len(chunks), c.Index)
		chunks = append(chunks, c)
	}
	return chunks
}

func chunkTexts(t testing.TB, size int, blocks ...block.Block) (texts []string) {
	for _, c := range chunksOf(t, render.Options{ChunkSize: size}, page(1, blocks...)) {
		texts = append(texts, c.Text)
	}
	return texts
}

func prose(text string) block.Block { return paragraph(plain(text)) }

func title(level int, text string, above ...string) block.Block {
	b := build(block.Heading, plain(text))
	b.Level, b.Headings = level, above
	return b
}

func cells(columns int, texts ...string) block.Block {
	var all []stretch
	for _, text := range texts {
		all = append(all, plain(text))
	}
	return table(columns, all...)
}

func TestWhereChunksEnd(t *testing.T) {
	const tide, boats = "The tide comes in at six.", "Boats leave an hour later."
	formula := build(block.Formula, plain("a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q"))
	formula.Math = &block.Math{LaTeX: formula.Text}
	spanning := cells(2, "A", "B", "x", "1", "", "2")
	spanning.Grid.Cells[2].RowSpan = 2
	spanning.Grid.Cells = slices.Delete(spanning.Grid.Cells, 4, 5)
	for name, c := range map[string]struct {
		size   int
		blocks []block.Block
		want   []string
	}{
		"at a section before a block": {
			70, []block.Block{prose(tide), title(1, "Boats"), prose(boats), prose(boats)},
			[]string{tide, "# Boats\n\n" + boats + "\n\n" + boats},
		},
		"at the outer section": {
			74, []block.Block{prose(tide), title(1, "A"), prose("Yes."), title(2, "B"), prose("No."), prose(boats)},
			[]string{tide, "# A\n\nYes.\n\n## B\n\nNo.\n\n" + boats},
		},
		"not after a short section": {
			60, []block.Block{prose("Hi."), title(1, "A"), prose(tide), prose(boats)},
			[]string{"Hi.\n\n# A\n\n" + tide, boats},
		},
		"at a block before a sentence": {60, []block.Block{prose(tide), prose(tide + " " + boats)}, []string{tide, tide + " " + boats}},
		"not after a heading": {
			55, []block.Block{title(1, "Tides"), prose(tide + " " + boats)}, []string{"# Tides\n\n" + tide, boats},
		},
		"not at an abbreviation": {
			50, []block.Block{prose(tide + " Ask Dr. Gull, e.g. at the pier.")}, []string{tide, "Ask Dr. Gull, e.g. at the pier."},
		},
		"at a Japanese sentence": {
			50, []block.Block{prose(strings.Repeat("潮", 30) + "。「来た。」と言って、" + strings.Repeat("舟", 20) + "。")},
			[]string{strings.Repeat("潮", 30) + "。", "「来た。」と言って、" + strings.Repeat("舟", 20) + "。"},
		},
		"not in a grapheme": {
			51, []block.Block{prose(strings.Repeat("e\u0301", 30))}, []string{strings.Repeat("e\u0301", 25), strings.Repeat("e\u0301", 5)},
		},
		"not in a Latin word among Japanese": {
			50, []block.Block{prose(strings.Repeat("潮", 47) + "DocBookの本")}, []string{strings.Repeat("潮", 47), "DocBookの本"},
		},
		"with styles closed": {
			50, []block.Block{paragraph(styled(tide+" "+boats, block.Bold))}, []string{"**" + tide + "**", "**" + boats + "**"},
		},
		"with code fenced": {
			50, []block.Block{build(block.Code, plain(tide+"\n  "+boats))}, []string{"```\n" + tide + "\n```", "```\n  " + boats + "\n```"},
		},
		"with a long formula as text": {50, []block.Block{formula}, []string{formula.Text[:49], `\` + formula.Text[50:]}},
		"with a deep item as no code": {
			60, []block.Block{item(1, "• ", plain(tide)), item(2, "• ", plain(tide)), item(3, "• ", plain(boats)), item(2, "• ", plain("Go."))},
			[]string{"- " + tide + "\n\n  - " + tide, "- " + boats + "\n\n- Go."},
		},
		"with the header repeated": {
			55, []block.Block{cells(2, "Day", "Tide", "Monday", "6:00", "Tuesday", "6:50")},
			[]string{"| Day | Tide |\n| --- | --- |\n| Monday | 6:00 |", "| Day | Tide |\n| --- | --- |\n| Tuesday | 6:50 |"},
		},
		"with a spanning cell repeated": {
			60, []block.Block{spanning}, []string{"| A | B |\n| --- | --- |\n| x | 1 |", "| A | B |\n| --- | --- |\n| x | 2 |"},
		},
		"with a long row as paragraphs": {
			60, []block.Block{cells(2, "Day", "Tide", "Monday", tide+" "+boats)},
			[]string{"| Day | Tide |\n| --- | --- |\n\nDay: Monday", "Tide: " + tide + " " + boats},
		},
		"with a note beside its mark": {
			60, []block.Block{paragraph(plain(tide), mark("1", "Or so.")), prose(boats), note("1 ", "Or so.")},
			[]string{tide + "[^1]\n\n[^1]: Or so.", boats},
		},
		"with a long note in its place": {
			60, []block.Block{paragraph(plain(tide), mark("1", tide+" "+boats)), note("1 ", tide+" "+boats)},
			[]string{tide + "<sup>1</sup>", "1 " + tide + " " + boats},
		},
	} {
		assert.Equal(t, c.want, chunkTexts(t, c.size, c.blocks...), name)
	}
}

func TestChunksTellWhereTheyStand(t *testing.T) {
	long := prose("The first sentence is on one page. The second is on the next one.")
	long.Headings, long.Parts = []string{"Book", "Tides"}, []block.Part{{Page: 1}, {Page: 2, Offset: 35}}
	pages := []*block.Page{page(1, title(2, "Tides", "Book"), long), page(2), page(3)}
	pages[0].Label, pages[1].Label, pages[2].Verdict = "i", "ii", block.Scan
	chunks := chunksOf(t, render.Options{ChunkSize: 60}, pages...)
	require.Len(t, chunks, 2)
	assert.Equal(t, []string{"Book", "Tides"}, chunks[0].Headings)
	assert.Equal(t, []string{"i"}, chunks[0].Labels)
	assert.Equal(t, chunk{
		Text: "The second is on the next one.\n\n<!-- page 3 needs OCR -->", Headings: long.Headings,
		Labels: []string{"ii", ""}, Pages: []int{2, 3}, Boxes: []struct{ Page int }{{2}, {3}}, Index: 1,
	}, chunks[1])
}

func TestChunksStream(t *testing.T) {
	var out strings.Builder
	w := render.NewWriter(&out, render.Options{Format: render.Chunks, ChunkSize: 50})
	for number := 1; number <= 3; number++ {
		require.NoError(t, w.WritePage(page(number, prose("Each page has enough text for a chunk."))))
	}
	assert.Contains(t, out.String(), `"index":0`)
}

// longBlocks returns a block of any kind that may need several chunks, with its notes. Some of its words
// are numbered, so that a repeat of one cannot stand in for another.
func (g *generator) longBlocks() []block.Block {
	var stretches []stretch
	var notes []block.Block
	for range 1 + g.IntN(30) {
		g.notes++
		switch word := fmt.Sprint(" w", g.notes, []string{" ", ". A ", "。"}[g.IntN(3)]); g.IntN(12) {
		case 0:
			text := "n" + strings.Repeat(word, 1+g.IntN(8)) + "x"
			stretches, notes = append(stretches, mark(dagger, text)), append(notes, note(dagger+" ", text))
		case 1, 2, 3, 4:
			stretches = append(stretches, g.stretch())
		default:
			stretches = append(stretches, plain(word))
		}
	}
	b := paragraph(stretches...)
	switch g.IntN(6) {
	case 0:
		b.Kind, b.Level = block.Heading, 1+g.IntN(3)
	case 1:
		b = item(1+g.IntN(4), bullet+" ", append(stretches, plain("z"))...)
	case 2:
		b.Kind, b.Text = block.Code, strings.ReplaceAll(b.Text, ". ", ".\n")
	case 3:
		b = table(1+g.IntN(4), stretches...)
	}
	return append([]block.Block{b}, notes...)
}

var moreElements = regexp.MustCompile(`</?(h2|h3|br|footnote)>`)

func TestChunksLoseNothing(t *testing.T) {
	for seed := range uint64(400) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 3))}
		pages := []*block.Page{page(1), page(2), page(3)}
		for _, p := range pages {
			for range g.IntN(4) {
				p.Blocks = append(p.Blocks, g.longBlocks()...)
			}
		}
		var shown []string
		o := render.Options{ChunkSize: render.MinChunkSize + g.IntN(300), Footnotes: seed%4 == 0, PageBreaks: seed%5 == 0}
		for _, c := range chunksOf(t, o, pages...) {
			markup := moreElements.ReplaceAllString(toHTML(t, c.Text), "")
			require.NotContains(t, ownElements.ReplaceAllString(markup, ""), "<", "seed %d:\n%s", seed, c.Text)
			shown = append(shown, readBack(t, c.Text)...)
		}
		// A word that is longer than a chunk is cut, so characters are counted too.
		have, all := map[rune]int{}, strings.Join(shown, " ")
		for _, r := range all {
			have[r]++
		}
		for _, word := range sortedWords(written(t, render.Options{}, pages...)) {
			for _, r := range word {
				have[r]--
				require.GreaterOrEqual(t, have[r], 0, "seed %d: %q of %q", seed, r, word)
			}
			if len(word) < 5 && word[0] == 'w' {
				require.Contains(t, strings.ReplaceAll(all, dagger, ""), word, "seed %d", seed)
			}
		}
	}
}

func TestAnyBlockCanBeChunked(t *testing.T) {
	for seed := range uint64(1000) {
		p := spoiledPage(seed)
		chunks := chunksOf(t, render.Options{ChunkSize: render.MinChunkSize, Ruby: seed&1 == 0, Footnotes: seed&2 == 0}, p)
		require.Less(t, len(chunks), 1000, "seed %d", seed)
	}
}
