package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
)

// withMath returns a paragraph of some parts, of which every second one is LaTeX and reads as "m".
func withMath(parts ...string) (b block.Block) {
	for i, part := range parts {
		if i%2 == 1 {
			b.Spans = append(b.Spans, block.Span{Start: len(b.Text), End: len(b.Text) + 1, Annotation: &block.Annotation{LaTeX: part}})
			part = "m"
		}
		b.Text += part
	}
	return b
}

func displayed(latex, number string) block.Block {
	return block.Block{Kind: block.Formula, Text: "m", Math: &block.Math{LaTeX: latex, Number: number}}
}

func TestMarkdownMath(t *testing.T) {
	for want, b := range map[string]block.Block{
		`$$\frac{a}{b} \tag{2.1}$$`:      displayed(`\frac{a}{b}`, "(2.1)"),
		`$$x$$`:                          displayed(`x`, `(1}\href{)`),
		`$$x = {\$}5$$`:                  displayed(`x = {\$}5`, ""),
		`so $x_i$, and`:                  withMath("so ", "x_i", ", and"),
		`the $n_k$ th`:                   withMath("the", "n_k", "th"),
		`\$5 for $x_i$ or \$6`:           withMath("$5 for ", "x_i", " or $6"),
		`$[a] (b)$`:                      withMath("", "[a](b)"),
		`$x_{ab}$ $\hat{y}_i$ $z _{cd}$`: withMath("", "x_{ab}", " ", `\hat{y}_i`, " ", "z_{cd}"),
	} {
		got := markdown(t, b)
		assert.Equal(t, want+"\n", got)
		assert.NotRegexp(t, "<em>|<a ", toHTML(t, got))
	}
}

func TestLaTeXThatWouldBreakOutIsWrittenAsText(t *testing.T) {
	for _, latex := range []string{"", "a$$b", "a\n\nb", "<img src=x>", "`a", `a\`} {
		assert.Equal(t, "m\n", markdown(t, displayed(latex, "")))
		assert.Equal(t, "m\n", markdown(t, withMath("", latex)))
	}
}

func TestMathInTable(t *testing.T) {
	b := withMath("a\t", "|x|_2", "\nb\tc")
	b.Kind, b.Grid = block.Table, &block.Grid{Rows: 2, Columns: 2}
	for i := range 4 {
		b.Grid.Cells = append(b.Grid.Cells, block.Cell{Row: i / 2, Column: i % 2, RowSpan: 1, ColumnSpan: 1, Start: 2 * i, End: 2*i + 1})
	}
	assert.Contains(t, markdown(t, b), `$\vert{}x\vert{}_2$`)
}
