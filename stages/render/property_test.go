package render_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// awkward are pieces of text that mean something in one of the formats.
var awkward = []string{
	" ", " ", " ", "word", "x", "7", "語", "「", "」", "。", "é", "€", "\u00a0", "\u3000", "\u2028", "😀",
	"*", "**", "_", "__", "`", "```", "~", "~~~", "\\", "#", "## ", "-", "- ", "---", "+ ", "=", ">", "1.", "2) ", "    ",
	"[", "]", "(", ")", "!", "^", "[^1]", ":", "[x] ", "|", "<", "<b>", "<!--", "&", "amp;", "&#35;", `"`, "'", "$",
	"http://a.bc/", "www.a.bc", "a@b.cd", ".", "/",
}

type generator struct {
	*rand.Rand
	notes int
}

func (g *generator) text() string {
	var b strings.Builder
	for range 1 + g.IntN(3) {
		b.WriteString(awkward[g.IntN(len(awkward))])
	}
	return b.String()
}

func (g *generator) stretch() stretch {
	s := plain(g.text())
	if g.IntN(2) == 0 {
		s.style = block.Style(g.IntN(64) & g.IntN(64))
	}
	if g.IntN(5) == 0 {
		s.Link = "http://a.bc/" + g.text()
	}
	return s
}

func (g *generator) stretches(n int) []stretch {
	all := make([]stretch, n)
	for i := range all {
		all[i] = g.stretch()
	}
	return all
}

// blocks returns a block of any kind, with its footnote if it has one.
func (g *generator) blocks() []block.Block {
	stretches := g.stretches(1 + g.IntN(5))
	switch g.IntN(7) {
	case 0:
		return []block.Block{build(block.Heading, stretches...)}
	case 1:
		return []block.Block{item(1+g.IntN(3), bullet+" ", append(stretches, plain("z"))...)}
	case 2:
		return []block.Block{build(block.Code, plain(g.text()+"\n"+g.text()))}
	case 3:
		return []block.Block{table(1+g.IntN(3), g.stretches(1+g.IntN(8))...)}
	case 4:
		g.notes++
		text := g.text() + fmt.Sprint(g.notes)
		stretches = slices.Insert(stretches, g.IntN(len(stretches)+1), mark(dagger, text))
		return []block.Block{paragraph(stretches...), note(dagger+" ", text)}
	}
	return []block.Block{paragraph(stretches...)}
}

// Markdown has its own markers for these.
const bullet, dagger = "•", "†"

func sortedWords(text string) []string {
	return slices.Sorted(slices.Values(strings.Fields(strings.NewReplacer(bullet, "", dagger, "").Replace(text))))
}

// ownElements matches the tags that pdflow's Markdown may stand for.
var ownElements = regexp.MustCompile(`</?(p|h1|ul|li|pre|code|table|thead|tbody|tr|th|td|em|strong|b|i|del|sup|sub|a|div|hr|ol)( [^>]*)?>|<!---->`)

func TestEveryFormatHoldsTheSameWords(t *testing.T) {
	for seed := range uint64(1500) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 2))}
		p := page(1)
		for range 1 + g.IntN(4) {
			p.Blocks = append(p.Blocks, g.blocks()...)
		}
		want := sortedWords(written(t, render.Options{}, p))

		source := written(t, render.Options{Format: render.Markdown}, p)
		require.Equal(t, want, sortedWords(strings.Join(readBack(t, source), " ")), "seed %d:\n%s", seed, source)
		require.NotContains(t, ownElements.ReplaceAllString(toHTML(t, source), ""), "<", "seed %d:\n%s", seed, source)

		var document struct {
			Pages []struct{ Blocks []struct{ Text string } }
		}
		require.NoError(t, json.Unmarshal([]byte(written(t, render.Options{Format: render.JSON}, p)), &document))
		lines := slices.Collect(strings.Lines(written(t, render.Options{Format: render.JSONL}, p)))
		require.Len(t, lines, len(p.Blocks))
		for i, b := range p.Blocks {
			var line struct{ Text string }
			require.NoError(t, json.Unmarshal([]byte(lines[i]), &line))
			require.Equal(t, b.Text, line.Text)
			require.Equal(t, b.Text, document.Pages[0].Blocks[i].Text)
		}
	}
}
