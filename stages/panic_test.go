package stages

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// runAltered reads three pages through stages that alter has changed, and returns each page's text
// or else its diagnostic.
func runAltered(t *testing.T, alter func(*Document, *Standard)) (got []string) {
	doc, err := OpenBytes(pdftest.Pages(
		pdftest.Text("F1", 10, 72, 400, "One."), pdftest.Text("F1", 10, 72, 400, "Two."), pdftest.Text("F1", 10, 72, 400, "Three."),
	), Options{PageBreaks: true})
	require.NoError(t, err)
	defer doc.Close()
	s := doc.Stages()
	alter(doc, &s)
	for page, err := range doc.compose(s).All(t.Context(), pipeline.Config{}) {
		require.NoError(t, err)
		if len(page.Blocks) > 0 {
			got = append(got, page.Blocks[0].Text)
		} else {
			got = append(got, fmt.Sprint(page.Verdict, " ", page.Diagnostics))
		}
	}
	return got
}

func TestAPanicCostsItsPage(t *testing.T) {
	got := runAltered(t, func(doc *Document, s *Standard) {
		s.Decode = pageStage(doc, "decode", func() func(*tokenize.Page) *decode.Page {
			return func(in *tokenize.Page) *decode.Page {
				out := decoder.Process(in)
				if out.Number == 2 {
					panic("boom")
				}
				return out
			}
		})
	})
	assert.Equal(t, []string{"One.", "undecodable [page 2: panic in stage decode: boom]", "Three."}, got)
}

type fragileAssembler struct{ pageAssembler }

func (f fragileAssembler) Add(page *region.Page) []*block.Page {
	if page.Number == 2 {
		panic("boom")
	}
	return f.pageAssembler.Add(page)
}

func TestAPanicInTheAssemblerSparesThePagesItHolds(t *testing.T) {
	got := runAltered(t, func(doc *Document, s *Standard) {
		s.Assemble.NewWorker = func(ctx context.Context) pipeline.OrderedWorker[*layout.Page, *block.Page] {
			return doc.guardAssembler(ctx, func() pageAssembler { return fragileAssembler{assemble.New(doc.pdf, assemble.Options{})} })
		}
	})
	assert.Equal(t, []string{"One.", "undecodable [page 2: panic in stage assemble: boom]", "Three."}, got)
}
