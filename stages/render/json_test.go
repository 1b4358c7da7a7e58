package render_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// validate checks JSON against a part of the schema in the manual.
func validate(t *testing.T, fragment, instance string) {
	t.Helper()
	manual, err := os.ReadFile("../../docs/formats.md")
	require.NoError(t, err)
	_, source, _ := strings.Cut(string(manual), "```json")
	source, _, _ = strings.Cut(source, "```")
	parse := func(s string) any {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(s))
		require.NoError(t, err, s)
		return value
	}
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", parse(source)))
	schema, err := compiler.Compile("schema.json" + fragment)
	require.NoError(t, err)
	assert.NoError(t, schema.Validate(parse(instance)))
}

// everything has each kind, verdict and member that the JSON formats know.
func everything() []*block.Page {
	joined := paragraph(ruby("語", "ご"), styled("a", 63), link("b", "x:y"), mark("1", "n"))
	joined.Parts = []block.Part{{Page: 1}, {Page: 2, Offset: 3}}
	joined.Headings, joined.Continued = []string{"One", "Two"}, true
	joined.Words = []block.Word{{End: 3, Page: 1, Font: "F", Size: 9}, {Start: 3, End: 4, Page: 2}}
	first := page(1, joined, note("1 ", "n"), item(2, "• ", plain("i")), table(2, plain("a"), plain("b"), plain("c")))
	first.Label, first.OCR = "iv", block.Recognition{Done: true, Confidence: 0.9}
	first.Report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Damaged, Object: 4, Count: 2, Message: "m"})
	for kind := block.Paragraph; kind <= block.Comment; kind++ {
		first.Blocks = append(first.Blocks, build(kind, plain("text")))
	}
	first.Blocks[len(first.Blocks)-1].Remark = &block.Remark{Type: "note", Author: "a", Date: "2020", Contents: "c", Marked: "m"}
	pages := []*block.Page{first}
	for verdict := block.Blank; verdict <= block.Undecodable; verdict++ {
		pages = append(pages, &block.Page{PageInfo: block.PageInfo{Number: len(pages) + 1, Verdict: verdict}})
	}
	return pages
}

func TestJSONFollowsTheSchema(t *testing.T) {
	o := render.Options{Format: render.JSON, File: "a.pdf", Metadata: pdfobj.Metadata{
		Title: "t", Author: "a", Subject: "s", Keywords: "k", Creator: "c", Producer: "p",
		Created: "2020", Modified: "2021", Language: "en", Version: "1.7", Encryption: "e", Tagged: true,
	}}
	validate(t, "", written(t, o, everything()...))
	validate(t, "", written(t, render.Options{Format: render.JSON}))
	o.Format = render.JSONL
	for line := range strings.Lines(written(t, o, everything()...)) {
		validate(t, "#/$defs/block", line)
	}
}

func TestJSONLine(t *testing.T) {
	b := paragraph(plain("日本"), ruby("語", "ご"), plain("です"))
	b.Box, b.Headings = block.Box{X0: -0.001, Y0: 1.5, X1: 72.049, Y1: -3.25}, []string{"章"}
	b.Parts = []block.Part{{Page: 1}, {Page: 2, Offset: len("日本語で")}}
	p := page(1, b)
	p.Label = "i"
	assert.JSONEq(t, `{
		"kind": "paragraph", "text": "日本語です", "file": "a.pdf", "page": 1, "label": "i",
		"bbox": [0, 1.5, 72.05, -3.25], "headings": ["章"], "spans": [{"start": 2, "end": 3, "ruby": "ご"}],
		"parts": [{"page": 1, "bbox": [0, 0, 0, 0], "offset": 0}, {"page": 2, "bbox": [0, 0, 0, 0], "offset": 4}]
	}`, written(t, render.Options{Format: render.JSONL, File: "a.pdf"}, p))
}

func TestJSONLinesMarkUnreadAndRecognisedPages(t *testing.T) {
	title := build(block.Heading, plain("One"))
	unread, recognised := page(2), page(3, paragraph(plain("a")))
	unread.Verdict, unread.Width, unread.Height, unread.Label = block.Scan, 200, 300, "ii"
	recognised.Verdict, recognised.OCR = block.Scan, block.Recognition{Done: true, Confidence: 0.876}
	lines := strings.Split(written(t, render.Options{Format: render.JSONL}, page(1, title), unread, recognised), "\n")
	require.Len(t, lines, 4)
	assert.NotContains(t, lines[0], "ocr")
	assert.JSONEq(t, `{"kind":"unread","text":"","page":2,"bbox":[0,0,200,300],"label":"ii","headings":["One"],"verdict":"scan"}`, lines[1])
	assert.Contains(t, lines[2], `"ocr":{"confidence":0.88}`)
	assert.Contains(t, written(t, render.Options{Format: render.JSON}, recognised), `"verdict":"scan","ocr":{"confidence":0.88},`)
}

func TestJSONHoldsAnyBytesAndNumbers(t *testing.T) {
	p := page(1)
	p.Width, p.Height = float32(math.NaN()), float32(math.Inf(-1))
	out := written(t, render.Options{Format: render.JSON, Metadata: pdfobj.Metadata{Title: "\x1b\x7f\u009b\u2028\xff\"\\"}}, p)
	assert.True(t, json.Valid([]byte(out)))
	assert.Contains(t, out, `"\u001B\u007F\u009B\u2028\uFFFD\"\\"`)
}
