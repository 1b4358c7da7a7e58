package render_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

func TestEachNotationIsEscapedOnlyWhileInUse(t *testing.T) {
	const text = "a<b </Footnote > <footnotes> 《書》"
	p := page(1, paragraph(plain(text), ruby("名", "な"), mark("1", "x</footnote>")))
	assert.Equal(t, text+"名1\n", written(t, render.Options{}, p))
	assert.Equal(t, "a<b &lt;/Footnote > <footnotes> 《書》名<footnote>x&lt;/footnote></footnote>\n", written(t, render.Options{Footnotes: true}, p))
	assert.Equal(t, "a<b </Footnote > <footnotes> ※［＃始め二重山括弧、1-1-52］書※［＃終わり二重山括弧、1-1-53］｜名《な》1\n",
		written(t, render.Options{Ruby: true}, p))
	assert.Equal(t, "［1］※※［＃始め角括弧、1-1-46］＃縦線、1-1-35］\n",
		written(t, render.Options{Ruby: true}, page(1, paragraph(plain("［1］※［＃縦線、1-1-35］")))))
}

func TestNoTextForgesANotation(t *testing.T) {
	pieces := []string{"<footnote>", "</footnote>", "<", "</", "foot", "note>", "footnote>", "《", "》", "｜", "語", " ", "\\", "`"}
	notation := regexp.MustCompile("</?footnote>|[《》｜]")
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 3))
		text := func() string { return pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))] }
		some := func() stretch { return styled(text(), block.Style(r.IntN(8))) }
		stretches := []stretch{some(), some(), mark("1", text()), some(), ruby("。"+text(), text()), some(), some()}
		p := page(1, paragraph(stretches...), build(block.Heading, stretches...), build(block.Code, stretches...),
			table(len(stretches), stretches...), table(2, stretches...))
		for _, format := range []render.Format{render.Text, render.Markdown} {
			out := written(t, render.Options{Format: format, Ruby: true, Footnotes: true}, p)
			require.Equal(t, strings.Repeat("<footnote></footnote>｜《》", len(p.Blocks)), strings.Join(notation.FindAllString(out, -1), ""), out)
		}
	}
}
