package formula

import (
	"bytes"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// A gap wider than this parts the words of a line that is written anew.
const wordGap = 0.15

// A lineWriter adds one line's text, words and spans to the page.
type lineWriter struct {
	*detector
	line lines.Line
	last int               // the glyph that was copied last, or -1 after anything else
	math *block.Annotation // of the mathematics that is being copied
	end  float32           // of what has been written
}

// writeLine returns the line of a row. All but two-dimensional mathematics keeps its text.
func (d *detector) writeLine(row *textRow) lines.Line {
	page := d.page
	w := lineWriter{detector: d, line: d.frameOf(row), last: -1}
	w.line.Text.From, w.line.Words.From, w.line.Spans.From = int32(len(page.Text)), int32(len(page.Words)), int32(len(page.Spans))
	math := row.math
	for i := 0; i < len(row.Nodes); {
		to := i + 1
		if len(math) > 0 && math[0].from == i {
			to = math[0].to
			w.addMath(row.Nodes[i:to], math[0].form)
			math = math[1:]
		} else {
			w.copyNode(row.Nodes[i : i+1])
		}
		i = to
	}
	if w.line.SoftHyphen && !bytes.HasSuffix(page.Text, []byte("-")) {
		w.add("-", w.end, w.end, false, block.Span{})
	}
	w.line.Text.To, w.line.Words.To, w.line.Spans.To = int32(len(page.Text)), int32(len(page.Words)), int32(len(page.Spans))
	w.line.Runs = d.listRuns(row.glyphs)
	return w.line
}

// frameOf returns a row's line without its text. It has the properties of the widest line that it is made from.
func (d *detector) frameOf(row *textRow) lines.Line {
	widest, first := d.lineOf(row.glyphs[0]), &d.input.Glyphs[row.glyphs[0]]
	start, end, order, classes, last := first.X0, first.X1, widest.Order, widest.Classes, widest
	for _, i := range row.glyphs {
		line, g := d.lineOf(i), &d.input.Glyphs[i]
		if line.End-line.Start > widest.End-widest.Start {
			widest = line
		}
		start, end, order, classes, last = min(start, g.X0), max(end, g.X1), min(order, line.Order), classes|line.Classes, line
	}
	line := *widest
	line.Start, line.End, line.Order, line.Classes = min(start, row.Nodes[0].X0), max(end, row.Nodes[len(row.Nodes)-1].X1), order, classes
	line.Baseline, line.Size, line.SoftHyphen = row.Axis+mathtree.AxisHeight*row.Size, row.Size, last.SoftHyphen
	return line
}

// listRuns adds the runs of some glyphs to the page's.
func (d *detector) listRuns(glyphs []int) lines.Range {
	page, from, last := d.page, int32(len(d.page.Runs)), origin{run: -1}
	for _, g := range glyphs {
		o := d.origins[g]
		if o.run != last.run || o.glyph != last.glyph+1 {
			page.Runs = append(page.Runs, page.Runs[o.run])
			page.Runs[len(page.Runs)-1].From = o.glyph
		}
		page.Runs[len(page.Runs)-1].To, last = o.glyph+1, o
	}
	return lines.Range{From: from, To: int32(len(page.Runs))}
}

// addMath adds mathematics as one word, so that nothing cuts it.
func (w *lineWriter) addMath(nodes []*mathtree.Node, form form) {
	row := mathtree.Row{Nodes: nodes}
	var span block.Span
	if form != plainNumber && mathtree.IsSure(row) {
		span.Annotation = &block.Annotation{LaTeX: w.latexOf(mathtree.Inline, row)}
	}
	if first := nodes[0]; form != copied {
		text := mathtree.Text(row)
		w.add(text, first.X0, nodes[len(nodes)-1].End(), w.isSpaced(text, first.X0, first.Size), span)
		w.last = -1
		return
	}
	w.math = span.Annotation
	for i := range nodes {
		w.copyNode(nodes[i : i+1])
	}
	w.math = nil
}

// copyNode adds the glyphs of a node with the text, spaces and styles that they have in their lines.
func (w *lineWriter) copyNode(node []*mathtree.Node) {
	mathtree.EachSymbol(node, func(n *mathtree.Node) {
		mayBeLeaders := isEllipsis(n) && w.math == nil
		if len(n.Pieces) > 0 && !mayBeLeaders && n.Char != '−' {
			w.copyGlyph(n.Glyph, n.Text, node[0].Size)
			w.end = max(w.end, n.X1)
			return
		}
		w.copyGlyph(n.Glyph, "", node[0].Size)
		for _, piece := range n.Pieces { // leaders, or the "−−" of a program
			w.copyGlyph(piece.Glyph, "", node[0].Size)
		}
	})
}

// copyGlyph adds a glyph with the given text, or else with its own.
func (w *lineWriter) copyGlyph(i int, text string, em float32) {
	g, from := &w.input.Glyphs[i], w.origins[i].text
	if text == "" {
		if text = g.Text; from.Len() > 0 && string(w.page.TextOf(from)) != text {
			text = string(w.page.TextOf(from))
		}
	}
	var spaced bool
	if w.last >= 0 && w.last == i-1 && w.input.Glyphs[w.last].Line == g.Line && from.Len() > 0 {
		spaced = w.origins[w.last].text.To < from.From
	} else {
		spaced = w.isSpaced(text, g.X0, em)
	}
	w.add(text, g.X0, g.X1, spaced, w.spanAt(w.lineOf(i), from.From))
	w.last = i
}

func (w *lineWriter) isSpaced(next string, start, em float32) bool {
	first := script.First([]byte(next))
	if script.Unspaced(script.Last(w.page.Text)) || script.Unspaced(first) || strings.ContainsRune(",.;:)]", first) {
		return start-w.end > em/2
	}
	return start-w.end > wordGap*em
}

func (w *lineWriter) spanAt(line *lines.Line, offset int32) block.Span {
	for _, s := range w.page.SpansOf(line) {
		if s.Start <= int(offset) && int(offset) < s.End {
			return s
		}
	}
	return block.Span{}
}

// add adds text, which has the style and annotation of a span.
func (w *lineWriter) add(text string, start, end float32, spaced bool, span block.Span) {
	page := w.page
	before, opens := len(page.Text), len(page.Words) == int(w.line.Words.From)
	if spaced && !opens {
		page.Text = append(page.Text, ' ')
	}
	span.Start = len(page.Text)
	if w.math != nil {
		span.Style, span.Annotation = 0, w.math
		spaced = spaced && (opens || len(page.Spans) == 0 || page.Spans[len(page.Spans)-1].Annotation != w.math)
	}
	if spaced || opens {
		page.Words = append(page.Words, lines.Word{Start: start, End: end, Text: lines.Range{From: int32(span.Start)}})
		w.end = end
	}
	page.Text, w.end = append(page.Text, text...), max(w.end, end)
	span.End = len(page.Text)
	word := &page.Words[len(page.Words)-1]
	word.End, word.Text.To = w.end, int32(span.End)
	if span.Style == 0 && span.Annotation == nil {
		return
	}
	if n := len(page.Spans) - 1; n >= int(w.line.Spans.From) {
		if last := &page.Spans[n]; last.End == before && last.Style == span.Style && last.Annotation == span.Annotation {
			last.End = span.End
			return
		}
	}
	page.Spans = append(page.Spans, span)
}
