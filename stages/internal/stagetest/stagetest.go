// Package stagetest runs the first stages without a pipeline, for the stages' tests.
package stagetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// A File is an open document with a worker for each of the first three stages.
type File struct {
	Refs        []pdfobj.PageRef
	Tokenizer   *tokenizer.Worker
	Interpreter *interpreter.Worker
}

// Open opens a file until the test ends. Tags, links and labels are all read.
func Open(tb testing.TB, data []byte, limits pdfobj.Limits) *File {
	tb.Helper()
	doc, err := pdfobj.OpenBytes(data, pdfobj.Options{Limits: limits})
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, doc.Close()) })
	f := &File{
		Tokenizer:   tokenizer.NewWorker(doc, tokenizer.Options{Tags: true, Links: true, Labels: true}),
		Interpreter: interpreter.NewWorker(interpreter.NewShared(doc)),
	}
	for ref := range doc.Pages(1) {
		f.Refs = append(f.Refs, ref)
	}
	return f
}

// OnePage adds a page to b, which has none yet, and opens the file with the default limits.
func OnePage(tb testing.TB, b *pdftest.Builder, page pdftest.Page) *File {
	tb.Helper()
	b.AddPage(page)
	return Open(tb, b.Bytes(), pdfobj.Limits{})
}

// Tokenize runs the first stage on the page with the given number.
func (f *File) Tokenize(number int) *tokenize.Page { return f.Tokenizer.Process(f.Refs[number-1]) }

// Decode runs the first two stages.
func (f *File) Decode(number int) *decode.Page { return decoder.Process(f.Tokenize(number)) }

// Interpret runs the first three stages.
func (f *File) Interpret(number int) *interpret.Page { return f.Interpreter.Process(f.Decode(number)) }

// Texts returns the text of each run.
func Texts(p *interpret.Page) []string {
	var texts []string
	for _, r := range p.Runs {
		var text []byte
		for _, g := range p.Glyphs[r.From:r.To] {
			text = p.AppendText(text, g)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// Problems returns the severity and cause of each diagnostic, as in "lost limit".
func Problems(p *block.PageInfo) []string {
	var problems []string
	for _, d := range p.Diagnostics {
		problems = append(problems, fmt.Sprintf("%v %v", d.Severity, d.Cause))
	}
	return problems
}

// UnicodeFont adds a font, and returns its entry /U in the resources. Its two-byte codes are code
// points. Glyphs are half an em wide, but for the given entries of /W.
func UnicodeFont(b *pdftest.Builder, encoding, widths string) string {
	var ranges strings.Builder
	const blocks = 0x32
	for high := range blocks {
		fmt.Fprintf(&ranges, "<%02X00><%02XFF><%02X00>\n", high, high, high)
	}
	toUnicode := b.AddStream("", fmt.Sprintf(
		"1 begincodespacerange <0000><FFFF> endcodespacerange %d beginbfrange\n%sendbfrange", blocks, &ranges))
	return fmt.Sprintf("/U %d 0 R", b.Add(fmt.Sprintf("<</Type/Font/Subtype/Type0/BaseFont/Any/Encoding/%s/ToUnicode %d 0 R"+
		"/DescendantFonts[<</Subtype/CIDFontType2/BaseFont/Any/DW 500/W[%s]"+
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>", encoding, toUnicode, widths)))
}

// Codes returns the string that shows s in a [UnicodeFont].
func Codes(s string) string {
	codes := []byte{'<'}
	for _, r := range s {
		codes = fmt.Appendf(codes, "%04X", r)
	}
	return string(append(codes, '>'))
}

// Prose is a page of kerned lines in two fonts, as TeX writes them.
var Prose = "BT /F1 10 Tf 72 740 Td\n" + strings.Repeat("0 g 0 G\n/F1 10 Tf 0 -12 Td [(The)-333(ri)25(v)15(er)-334(carried)"+
	"-333(the)-333(letter)-333(to)25(w)10(ards)-333(the)-334(harbour)40(,)-333(under)]TJ/F3 10 Tf 260 0 Td [(the)-600(bridge)]TJ -260 0 Td\n", 50) + "ET"
