package render_test

import (
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

func markdown(t testing.TB, blocks ...block.Block) string {
	return written(t, render.Options{Format: render.Markdown}, page(1, blocks...))
}

// toHTML parses Markdown as GitHub does, letting raw HTML through so that any that slips in shows.
func toHTML(t testing.TB, source string) string {
	var out strings.Builder
	// Task lists are left out: unlike GitHub, goldmark takes the link in "- [x](target)" for a tick.
	parser := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify, extension.Footnote),
		goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	require.NoError(t, parser.Convert([]byte(source), &out))
	return out.String()
}

var (
	noteNumbers = regexp.MustCompile(`<sup id="fnref.*?</sup>|&#160;<a href="#fnref.*?</a>`)
	cellEnds    = regexp.MustCompile(`</td>`)
	tags        = regexp.MustCompile(`<[^>]*>`)
)

// readBack returns the words that a reader of the Markdown sees.
func readBack(t testing.TB, source string) []string {
	shown := cellEnds.ReplaceAllString(noteNumbers.ReplaceAllString(toHTML(t, source), ""), " ")
	return strings.Fields(html.UnescapeString(tags.ReplaceAllString(shown, "")))
}

func TestMarkdownInline(t *testing.T) {
	for want, b := range map[string]block.Block{
		"a **b** *c* ***d*** `e*`":          paragraph(plain("a "), styled("b ", block.Bold), styled("c", block.Italic), styled(" d", block.Bold|block.Italic), styled(" e*", block.Monospace)),
		"これは「**例**」です":                      paragraph(plain("これは"), styled("「例」", block.Bold), plain("です")),
		"**Note:** a":                       paragraph(styled("Note:", block.Bold), plain(" a")),
		"`ab`":                              paragraph(styled("a", block.Monospace), styled("b", block.Monospace|block.Bold)),
		"x<sup>*n*</sup> 10³ <del>a</del>":  paragraph(plain("x"), styled("n", block.Raised|block.Italic), plain(" 10"), styled("³", block.Raised), plain(" "), styled("a", block.Struck)),
		`Go\![here](http://a.b/%28c%29%20)`: paragraph(plain("Go!"), link("here", "http://a.b/(c) ")),
		"click":                             paragraph(link("click", "javascript:alert(1)")),
		"R&D, a < b, snake_case, $5":        paragraph(plain("R&D, a < b, snake_case, $5")),
		`\<b> \&amp; \_a\_ \$x$`:            paragraph(plain("<b> &amp; _a_ $x$")),
		`1986\. A year`:                     paragraph(plain("1986. A year")),
		`http://a.b/#c http\://a.b/\~c`:     paragraph(plain("http://a.b/#c http://a.b/~c")),
		`# C\#`:                             build(block.Heading, styled("C#", block.Bold)),
		"````\n```\n  a\n````":              build(block.Code, plain("```\n  a")),
	} {
		assert.Equal(t, want+"\n", markdown(t, b))
	}
}

func TestMarkdownLists(t *testing.T) {
	source := markdown(t,
		item(1, "9. ", plain("nine")), item(1, "10. ", plain("ten")), item(3, "• ", plain("- deep")),
		item(1, "12. ", plain("twelve")), item(1, "(a) ", plain("letter")))
	assert.Equal(t, "9. nine\n\n10. ten\n\n    - \\- deep\n\n12) twelve\n\n- (a) letter\n", source)
	assert.Contains(t, toHTML(t, source), `<ol start="12">`)
}

func TestMarkdownTables(t *testing.T) {
	assert.Equal(t, "| a\\|b |  |\n| --- | --- |\n| **c** | d |\n",
		markdown(t, table(2, plain("a|b"), plain(""), styled("c", block.Bold), plain("d"))))
	assert.Equal(t, "<table>\n<tr><td>&lt;a&gt;</td><td><b>b*</b></td></tr>\n"+
		`<tr><td colspan="2"><a href="http://a.b/%22">c</a></td></tr>`+"\n</table>\n",
		markdown(t, table(2, plain("<a>"), styled("b*", block.Bold), link("c", `http://a.b/"`))))
}

func TestMarkdownFootnotes(t *testing.T) {
	blocks := []block.Block{
		paragraph(plain("a"), mark("1", "Ibid."), plain(" b"), mark("2", "Ibid."), plain(" c"), mark("*", "Elsewhere.")),
		note("1 ", "Ibid."), note("2 ", "Ibid."), note("3 ", "No mark."),
	}
	assert.Equal(t, "a[^1] b[^2] c[^3]\n\n[^1]: Ibid.\n\n[^2]: Ibid.\n\n3 No mark.\n\n[^3]: Elsewhere.\n", markdown(t, blocks...))
	assert.Equal(t, "a<footnote>\\*</footnote>\n\n<!-- page 4 -->\n", written(t,
		render.Options{Format: render.Markdown, Footnotes: true, PageBreaks: true},
		page(4, paragraph(plain("a"), mark("1", "*")), note("1 ", "*"))))
}

func TestMarkdownWritesALongNoteOnce(t *testing.T) {
	marked, first, second := paragraph(plain("a"), mark("1", "One. Two.")), note("1 ", "One."), note("", "Two.")
	assert.Equal(t, "a[^1]\n\n[^1]: One.\n\n    Two.\n", markdown(t, marked, first, second))
	assert.Equal(t, "a[^1]\n\n[^1]: One.\n\nb\n\nTwo.\n", markdown(t, marked, first, paragraph(plain("b")), second))
}

func FuzzMarkdownKeepsText(f *testing.F) {
	for _, seed := range awkward {
		f.Add(seed, "a", seed, uint8(block.Bold))
	}
	f.Fuzz(func(t *testing.T, before, inside, after string, style uint8) {
		clean := func(s string) string { // as a block's text is
			return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, ""), unicode.IsControl), "")
		}
		b := paragraph(plain(clean(before)), styled(clean(inside), block.Style(style)), plain(clean(after)))
		source := markdown(t, b)
		assert.Equal(t, strings.Fields(b.Text), readBack(t, source), source)
	})
}
