package viewer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// A line is a line of the text format: a paragraph, a line of code, a row of a table or a blank.
type line struct {
	text       string // safe to show, but for its tabs
	style      terminal.Style
	page       int
	pageStarts []pageStart
	table      *table // of which it is a row
	cells      []cell

	// The line is wrapped when it is first shown at a width.
	columns int
	rows    []int // the offset at which each starts
	aligned bool  // it is shown as cells, in the table's columns
}

// A pageStart is the place in a line where a later page starts.
type pageStart struct{ offset, page int }

func (l *line) pageAt(offset int) int {
	page := l.page
	for _, t := range l.pageStarts {
		if t.offset <= offset {
			page = t.page
		}
	}
	return page
}

// appendPage appends a page's lines, each block's with a blank one after them.
func appendPage(lines []line, p *block.Page, o render.Options) []line {
	if gap := whatIsMissing(p); gap != "" {
		lines = append(lines, line{text: fmt.Sprintf("[page %d: %s]", p.Number, gap), style: terminal.Faint, page: p.Number}, line{page: p.Number})
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; o.Shows(b) {
			lines = appendBlock(lines, b, o)
			if !o.Lines || i == len(p.Blocks)-1 {
				lines = append(lines, line{page: b.PageAt(len(b.Text))})
			}
		}
	}
	return lines
}

func whatIsMissing(p *block.Page) string {
	switch {
	case p.Unread() && p.Verdict == block.Scan:
		return "a picture, with no text to read; --ocr reads it"
	case p.Unread() || slices.ContainsFunc(p.Diagnostics, func(d pdfobj.Diagnostic) bool { return d.Severity == pdfobj.Lost }):
		return "not everything could be read"
	}
	return ""
}

func appendBlock(lines []line, b *block.Block, o render.Options) []line {
	l := line{page: b.Page}
	if b.Kind == block.Heading {
		l.style = terminal.Bold
	}
	pageStarts := pageStartsOf(b, o)
	start, first := 0, len(lines)
	for text := range strings.SplitSeq(shown(b, o), "\n") {
		l.text, l.pageStarts = text, nil
		for ; len(pageStarts) > 0 && pageStarts[0].offset <= start+len(text); pageStarts = pageStarts[1:] {
			l.pageStarts = append(l.pageStarts, pageStart{pageStarts[0].offset - start, pageStarts[0].page})
		}
		lines = append(lines, l)
		l.page, start = l.pageAt(len(text)), start+len(text)+1
	}
	if b.Grid != nil {
		makeTable(lines[first:], b.Grid)
	}
	return lines
}

func shown(b *block.Block, o render.Options) string {
	text := string(render.AppendText(nil, b, o))
	if o.Ruby {
		text = aozoraUnescaper().Replace(text)
	}
	return terminal.PrintableLines(text)
}

// aozoraUnescaper gives back the characters that the text format escapes for programs that parse ruby.
var aozoraUnescaper = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, text := range []string{"《", "》", "｜", "［＃"} {
		pairs = append(pairs, string(render.AppendText(nil, &block.Block{Text: text}, render.Options{Ruby: true})), text)
	}
	return strings.NewReplacer(pairs...)
})

// pageStartsOf finds where a block's pages start in what is shown of it, which readings and notes lengthen.
func pageStartsOf(b *block.Block, o render.Options) (pageStarts []pageStart) {
	page, spans := b.Page, b.Spans
	for _, part := range b.Parts {
		if part.Page == page {
			continue
		}
		page = part.Page
		after := slices.IndexFunc(spans, func(s block.Span) bool { return s.End > part.Offset })
		if after < 0 {
			after = len(spans)
		}
		pageStarts = append(pageStarts, pageStart{len(shown(&block.Block{Text: b.Text[:part.Offset], Spans: spans[:after]}, o)), page})
	}
	return pageStarts
}
