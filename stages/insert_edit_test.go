package stages_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/filter"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/lines"
	"github.com/pdflow/pdflow/stages/render"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// editing returns a function that inserts a stage which calls edit.
func editing[P stages.Page](edit func(*P)) func(*stages.Document) *stages.Document {
	return func(doc *stages.Document) *stages.Document {
		return stages.Insert(doc, pipeline.Func("edit", func(page *P) (*P, error) {
			edit(page)
			return page, nil
		}))
	}
}

// An obviousEdit is one that a newcomer would try, with what it makes of the lines "Title" and "one two".
type obviousEdit struct {
	insert func(*stages.Document) *stages.Document
	want   string
}

func addRun(p *interpret.Page, text string) {
	from := int32(len(p.Glyphs))
	for i, r := range []rune(text) {
		p.Glyphs = append(p.Glyphs, glyph.Glyph{Text: r, Start: 72 + 5*float32(i), End: 77 + 5*float32(i)})
	}
	p.Fonts = append(p.Fonts, &glyph.Font{})
	p.Runs = append(p.Runs, glyph.Run{From: from, To: int32(len(p.Glyphs)), Font: int32(len(p.Fonts) - 1), Size: 10, Baseline: 400})
}

func runEdits() map[string]obviousEdit {
	edits := map[string]obviousEdit{}
	for name, c := range map[string]struct {
		edit func(*interpret.Page)
		want string
	}{
		"drop a run":    {func(p *interpret.Page) { p.Runs = p.Runs[min(1, len(p.Runs)):] }, "one two"},
		"drop all runs": {func(p *interpret.Page) { p.Runs = nil }, ""},
		"reverse runs":  {func(p *interpret.Page) { slices.Reverse(p.Runs) }, "Title|one two"},
		"empty a run": {func(p *interpret.Page) {
			for i := range p.Runs[:min(1, len(p.Runs))] {
				p.Runs[i].To = p.Runs[i].From
			}
		}, "one two"},
		"add a run":   {func(p *interpret.Page) { addRun(p, "new words") }, "Title|one two|new words"},
		"add Hebrew":  {func(p *interpret.Page) { addRun(p, "םולש") }, "Title|one two|שלום"},
		"replace all": {func(p *interpret.Page) { *p = interpret.Page{PageInfo: p.PageInfo}; addRun(p, "new") }, "new"},
		"add a bare run": {func(p *interpret.Page) {
			p.Glyphs, p.Fonts = []glyph.Glyph{{Text: 'x', Start: 72, End: 77}}, nil
			p.Runs = []glyph.Run{{To: 1, Baseline: 400}}
		}, "x"},
		"capitals":        {mapGlyphs(unicode.ToUpper), "TITLE|ONE TWO"},
		"blank a letter":  {mapGlyphs(replacing('o', ' ')), "Title|ne tw"},
		"blank all":       {mapGlyphs(func(rune) rune { return ' ' }), ""},
		"zero a letter":   {mapGlyphs(replacing('o', 0)), "Title|ne tw"},
		"drop the glyphs": {func(p *interpret.Page) { p.Glyphs = p.Glyphs[:min(5, len(p.Glyphs))] }, "Title"},
	} {
		edits["interpret: "+name] = obviousEdit{editing(c.edit), c.want}
		edits["filter: "+name] = obviousEdit{editing(func(p *filter.Page) { c.edit(&p.Page) }), c.want}
	}
	return edits
}

func replacing(from, to rune) func(rune) rune {
	return func(r rune) rune {
		if r == from {
			return to
		}
		return r
	}
}

func mapGlyphs(to func(rune) rune) func(*interpret.Page) {
	return func(p *interpret.Page) {
		for i, g := range p.Glyphs {
			if g.Text >= 0 {
				p.Glyphs[i].Text = to(g.Text)
			}
		}
	}
}

func appendText(p *lines.Page, text string) lines.Range {
	p.Text = append(p.Text, text...)
	return lines.Range{From: int32(len(p.Text) - len(text)), To: int32(len(p.Text))}
}

func eachLine(edit func(*lines.Page, *lines.Line)) func(*stages.Document) *stages.Document {
	return editing(func(p *lines.Page) {
		for i := range p.Lines {
			edit(p, &p.Lines[i])
		}
	})
}

func otherEdits() map[string]obviousEdit {
	addLine := func(p *lines.Page) {
		p.Lines = append(p.Lines, lines.Line{Text: appendText(p, "new words"), Start: 72, End: 117, Baseline: 400, Size: 10})
	}
	return map[string]obviousEdit{
		"tokenize: drop the content":     {editing(func(p *tokenize.Page) { p.Contents = nil }), ""},
		"tokenize: drop the annotations": {editing(func(p *tokenize.Page) { p.Annotations = nil }), "Title|one two"},
		"decode: add content": {editing(func(p *decode.Page) {
			p.Content = append(p.Content, st.Put(st.Roman, 10, 72, 400, "new")...)
		}), "Title|one two|new"},
		"decode: replace content": {editing(func(p *decode.Page) {
			p.Content = bytes.ReplaceAll(p.Content, []byte("006F"), []byte("004F"))
		}), "Title|One twO"},
		"lines: drop some": {editing(func(p *lines.Page) {
			p.Lines = slices.DeleteFunc(p.Lines, func(l lines.Line) bool { return l.Style&block.Bold != 0 })
		}), "one two"},
		"lines: drop all":    {editing(func(p *lines.Page) { p.Lines = nil }), ""},
		"lines: reverse":     {editing(func(p *lines.Page) { slices.Reverse(p.Lines) }), "Title|one two"},
		"lines: add":         {editing(addLine), "Title|one two|new words"},
		"lines: replace all": {editing(func(p *lines.Page) { *p = lines.Page{PageInfo: p.PageInfo}; addLine(p) }), "new words"},
		"lines: overwrite":   {editing(func(p *lines.Page) { copy(p.Text, bytes.ReplaceAll(p.Text, []byte("one"), []byte("###"))) }), "Title|### two"},
		"lines: blank out":   {editing(func(p *lines.Page) { copy(p.Text, bytes.ReplaceAll(p.Text, []byte("one"), []byte("   "))) }), "Title|two"},
		"lines: empty":       {eachLine(func(_ *lines.Page, l *lines.Line) { l.Text.To = l.Text.From }), ""},
		"lines: shorten":     {eachLine(func(p *lines.Page, l *lines.Line) { l.Text.To = p.WordsOf(l)[0].Text.To }), "Title|one"},
		"lines: new text":    {eachLine(func(p *lines.Page, l *lines.Line) { l.Text = appendText(p, string(p.TextOf(l.Text))+" more") }), "Title more|one two more"},
		"lines: add without a place": {editing(func(p *lines.Page) {
			p.Lines = []lines.Line{{Text: appendText(p, " new\x1b\nwords\n")}}
		}), "new words"},
		"lines: cut the text": {editing(func(p *lines.Page) { p.Text = p.Text[:min(3, len(p.Text))] }), "Tit"},
		"blocks: drop":        {editing(func(p *block.Page) { p.Blocks = p.Blocks[min(1, len(p.Blocks)):] }), "one two"},
		"blocks: add":         {editing(func(p *block.Page) { p.Blocks = append(p.Blocks, block.Block{Text: "new"}) }), "Title|one two|new"},
	}
}

func TestObviousEditsCostNoPage(t *testing.T) {
	small := st.Typeset(st.Put(st.Bold, 16, 72, 200, "Title") + st.Put(st.Roman, 10, 72, 300, "one two"))
	varied := [][]byte{paperPDF(), invoicePDF(), verticalPDF(), hebrewPDF(), reportPDF(), manualPDF(), st.Typeset("")}
	for _, edits := range []map[string]obviousEdit{runEdits(), otherEdits()} {
		for name, c := range edits {
			t.Run(name, func(t *testing.T) {
				text := strings.TrimSpace(written(t, c.insert(open(t, small, stages.Options{}))))
				assert.Equal(t, c.want, strings.ReplaceAll(text, "\n\n", "|"))
				for _, pdf := range varied {
					for _, o := range []stages.Options{{Format: render.Markdown, Words: true}, {Format: render.Layout}, {Format: render.JSON, Mode: stages.Legacy, Words: true}} {
						written(t, c.insert(open(t, pdf, o)))
					}
				}
			})
		}
	}
}

// written returns the output of a document that is read without loss.
func written(t *testing.T, doc *stages.Document) string {
	t.Helper()
	out, summary := write(t, doc)
	require.NoError(t, summary.Err())
	return out
}

// Formulas are read from glyphs, which still have the text that a stage has taken out of their line.
func TestAFormulaDoesNotUndoAnEditOfItsLine(t *testing.T) {
	content := st.Put(st.Italic, 10, 72, 300, "x = y + 4711") + st.Put(st.Italic, 10, 72, 400, "a = b + c")
	pdf := bytes.ReplaceAll(st.Typeset(content), []byte("Plain-Italic"), []byte("MathItalic10"))
	mask := func(p *lines.Page) { copy(p.Text, bytes.ReplaceAll(p.Text, []byte("4711"), []byte("0000"))) }
	inOrder := pipeline.OrderedStage[*lines.Page, *lines.Page]{
		Name: "mask",
		NewWorker: func(context.Context) (w pipeline.OrderedWorker[*lines.Page, *lines.Page]) {
			var held []*lines.Page
			w.Add = func(p *lines.Page) ([]*lines.Page, error) {
				mask(p)
				held = append(held, p)
				return nil, nil
			}
			w.Flush = func() ([]*lines.Page, error) { return held, nil }
			return w
		},
	}
	for name, insert := range map[string]func(*stages.Document) *stages.Document{
		"in place": editing(mask),
		"in order": func(doc *stages.Document) *stages.Document { return stages.InsertInOrder(doc, inOrder) },
		"new text": eachLine(func(p *lines.Page, l *lines.Line) {
			l.Text = appendText(p, strings.ReplaceAll(string(p.TextOf(l.Text)), "4711", "0000"))
		}),
	} {
		t.Run(name, func(t *testing.T) {
			out := written(t, insert(open(t, pdf, stages.Options{Format: render.JSON})))
			assert.NotContains(t, out, "4711")
			assert.Contains(t, out, `"x = y + 0000"`)
			assert.Contains(t, out, `"latex":"a = b + c"`, "the other line is read as before")
		})
	}
}
