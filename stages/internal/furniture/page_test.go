package furniture_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// A layer draws part of each page of a document. Pages count from 1.
type layer func(page int) string

// An example is a document, and what becomes of all but its body: for each page the blocks in order, with
// (parentheses) around furniture that the default text leaves out, and [brackets] around furniture that it has.
type example struct {
	name   string
	pages  int
	layers []layer
	want   string
}

func of(layers ...layer) []layer { return layers }

// filler matches the text of the bodies.
var filler = regexp.MustCompile(`and the clerk wrote .*? office\.?|Issued at .*? desk .`)

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			contents := make([]string, e.pages)
			for i := range contents {
				for _, draw := range e.layers {
					contents[i] += draw(i + 1)
				}
			}
			assert.Equal(t, e.want, outcome(t, st.Typeset(contents...)))
		})
	}
}

func outcome(t *testing.T, file []byte) string {
	t.Helper()
	doc, err := stages.OpenBytes(file, stages.Options{PageBreaks: true})
	require.NoError(t, err)
	defer doc.Close()
	var pages []string
	for p, err := range doc.Pages(t.Context()) {
		require.NoError(t, err)
		var texts []string
		for _, b := range p.Blocks {
			switch text := strings.Join(strings.Fields(filler.ReplaceAllString(b.Text, "")), " "); {
			case b.Omitted():
				texts = append(texts, "("+text+")")
			case b.Kept:
				texts = append(texts, "["+text+"]")
			case text != "":
				texts = append(texts, text)
			}
		}
		pages = append(pages, strings.Join(texts, " "))
	}
	return strings.Join(pages, " / ")
}

// rows returns rows of prose that no other page has, with an ending.
func rows(page int, y float64, n int, last string) string {
	text := make([]string, n)
	for i := range text {
		text[i] = fmt.Sprintf("and the clerk wrote the name of boat %c%c into the ledger of the harbour office", 'a'+page, 'a'+i%26)
	}
	text[n-1] += last
	return st.Rows(st.Roman, 72, y, text...)
}

// The bodies. A book's text runs on from 120 to 660, a letter has a paragraph, and a card has one line.
func book(page int) string   { return rows(page, 120, 46, "") }
func letter(page int) string { return rows(page, 300, 5, ".") }
func card(page int) string {
	return st.Put(st.Roman, 10, 72, 300, fmt.Sprintf("Issued at the harbour office by the clerk of desk %c", 'A'+page))
}

// set draws the texts on the pages in turn, and nothing for an empty one.
func set(font string, size, x, y float64, texts ...string) layer {
	return func(page int) string { return st.Put(font, size, x, y, texts[(page-1)%len(texts)]) }
}

func at(x, y float64, texts ...string) layer { return set(st.Roman, 10, x, y, texts...) }
func head(texts ...string) layer             { return at(72, 50, texts...) }
func foot(texts ...string) layer             { return at(72, 750, texts...) }

// count returns texts that count up from a number, for any length of example.
func count(format string, first int) (texts []string) {
	for i := range 30 {
		texts = append(texts, strings.ReplaceAll(format, "#", strconv.Itoa(first+i)))
	}
	return texts
}

var folio = at(300, 770, count("#", 1)...)

func only(page int, l layer) layer { return except(page, l, func(int) string { return "" }) }

// except draws one layer on the given page, and another on the rest.
func except(page int, there, elsewhere layer) layer {
	return func(n int) string {
		if n == page {
			return there(n)
		}
		return elsewhere(n)
	}
}

func artifact(l layer) layer {
	return func(page int) string { return "/Artifact BMC " + l(page) + "EMC\n" }
}

func pagination(l layer) layer {
	return func(page int) string { return "/Artifact<</Type/Pagination>>BDC " + l(page) + "EMC\n" }
}

// upward draws text that runs up the page from a point.
func upward(x, y float64, texts ...string) layer {
	return func(page int) string {
		return fmt.Sprintf("q 0 1 -1 0 %g %g cm %s Q\n", x, 792-y, at(0, 792, texts...)(page))
	}
}
