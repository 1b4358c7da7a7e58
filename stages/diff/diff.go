// Package diff compares two documents paragraph by paragraph, wherever their lines and pages end.
package diff

import (
	"cmp"
	"context"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// A Paragraph is a block's text, with its place.
type Paragraph struct {
	Text string
	Kind block.Kind
	// Page is where it starts, and Index counts from 0 among the paragraphs that start there.
	Page, Index int
	// Joined says that it runs over the end of a column or a page.
	Joined bool
}

// text allows p to be nil.
func (p *Paragraph) text() string {
	if p == nil {
		return ""
	}
	return p.Text
}

// Options say what is part of a paragraph's text.
type Options struct {
	Ruby bool // the readings, in Aozora notation
}

// Read returns a document's paragraphs, without its running heads and other furniture. The summary
// says what could not be read.
func Read(ctx context.Context, doc *stages.Document, o Options) ([]Paragraph, *stages.Summary, error) {
	var paragraphs []Paragraph
	summary, err := doc.Each(ctx, func(page *block.Page) error {
		first := len(paragraphs)
		for i := range page.Blocks {
			b := &page.Blocks[i]
			if b.Omitted() || b.Text == "" {
				continue
			}
			p := Paragraph{Text: b.Text, Kind: b.Kind, Page: b.Page, Index: len(paragraphs) - first, Joined: len(b.Parts) > 1 || b.Continued}
			if o.Ruby {
				p.Text = string(render.AppendText(nil, b, render.Options{Ruby: true}))
			}
			paragraphs = append(paragraphs, p)
		}
		return nil
	})
	return paragraphs, summary, err
}

// A Change is a paragraph that was edited, removed (New is nil) or added (Old is nil).
type Change struct{ Old, New *Paragraph }

// Compare returns the changes from one document's paragraphs to another's, in order. What comes of
// setting the same text on other lines and pages is no change: the place of notes, tables and captions
// among the other paragraphs, the spacing of words outside code and tables, and whether the text was
// taken to run on over the end of a column.
func Compare(before, after []Paragraph) []Change {
	d := make(dictionary, len(before))
	a, b := symbols(before, d), symbols(after, d)
	// A text is in the same series on both sides, even if only one of them shows its kind.
	seriesOf := make([]series, len(d))
	note := func(paragraphs []Paragraph, symbols []symbol) {
		for i, s := range symbols {
			seriesOf[s] = max(seriesOf[s], seriesOfKind(paragraphs[i].Kind))
		}
	}
	note(before, a)
	note(after, b)

	var changes []Change
	for s := range seriesCount {
		in := func(text symbol) bool { return seriesOf[text] == s }
		olds, oldSymbols := choose(before, a, in)
		news, newSymbols := choose(after, b, in)
		var found []Change
		var from pair
		for _, same := range append(align(oldSymbols, newSymbols, d), pair{len(olds), len(news)}) {
			found = appendChanges(found, olds[from.a:same.a], news[from.b:same.b])
			from = same.plus(1)
		}
		changes = merge(changes, found)
	}
	return changes
}

// A series is a set of paragraphs that keep their order when a document is set again.
type series uint8

const (
	body series = iota
	floats
	notes
	seriesCount
)

func seriesOfKind(k block.Kind) series {
	switch k {
	case block.Table, block.Caption:
		return floats
	case block.Footnote:
		return notes
	}
	return body
}

func symbols(paragraphs []Paragraph, d dictionary) []symbol {
	list := make([]symbol, len(paragraphs))
	for i := range paragraphs {
		list[i] = intern(d, paragraphs[i].Text)
	}
	return list
}

func choose(paragraphs []Paragraph, symbols []symbol, wanted func(symbol) bool) (chosen []*Paragraph, theirs []symbol) {
	for i, s := range symbols {
		if wanted(s) {
			chosen, theirs = append(chosen, &paragraphs[i]), append(theirs, s)
		}
	}
	return chosen, theirs
}

// merge interleaves two lists of changes, each of which is in order.
func merge(x, y []Change) []Change {
	var merged []Change
	for len(x) > 0 && len(y) > 0 {
		if y[0].precedes(x[0]) {
			x, y = y, x
		}
		merged, x = append(merged, x[0]), x[1:]
	}
	return append(append(merged, x...), y...)
}

// precedes compares places in one document if it can, and otherwise across the two.
func (c Change) precedes(other Change) bool {
	p, q := cmp.Or(c.Old, c.New), cmp.Or(other.Old, other.New)
	if c.New != nil && other.New != nil {
		p, q = c.New, other.New
	}
	return cmp.Or(cmp.Compare(p.Page, q.Page), cmp.Compare(p.Index, q.Index)) < 0
}
