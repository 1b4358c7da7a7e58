package stages_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

// problemsByPage reads a file, and returns the problems of each page.
func problemsByPage(t *testing.T, file []byte, o stages.Options) (problems []string) {
	doc, err := stages.OpenBytes(file, o)
	require.NoError(t, err)
	defer doc.Close()
	_, err = doc.Each(t.Context(), func(p *block.Page) error {
		problems = append(problems, strings.Join(stagetest.Problems(p.Info()), ","))
		return nil
	})
	require.NoError(t, err)
	return problems
}

func TestTheDocumentsWorkEndsAtOnePageForAnyWorkers(t *testing.T) {
	const pages, uses = 20, 400
	b := pdftest.New()
	form := b.AddStream("/Subtype/Form", strings.Repeat(" ", 10_000))
	for range pages {
		b.AddPage(pdftest.Page{Content: strings.Repeat("/X Do ", uses), Resources: fmt.Sprintf("/XObject<</X %d 0 R>>", form)})
	}
	file := b.Bytes()
	assert.Equal(t, make([]string, pages), problemsByPage(t, file, stages.Options{}))

	o := stages.Options{Limits: pdfobj.Limits{DocumentWork: 1}}
	want := problemsByPage(t, file, o)
	read := slices.Index(want, "lost limit")
	require.InDelta(t, 1000*len(file)/(uses*10_000)+1, read, 1)
	assert.Equal(t, slices.Repeat([]string{"lost limit"}, pages-read), want[read:])
	for _, workers := range []int{1, 8} {
		for _, o.Mode = range []stages.Mode{stages.Tagged, stages.Legacy} {
			o.Engine = pipeline.Config{Workers: workers}
			assert.Equal(t, want, problemsByPage(t, file, o))
		}
	}
}

func TestAPageOfTooManyLinesCostsOnlyItself(t *testing.T) {
	file := stagetest.Typeset(stagetest.Rows(stagetest.Roman, 72, 72, "a", "b", "c"), stagetest.Rows(stagetest.Roman, 72, 72, "d", "e"))
	assert.Equal(t, []string{"lost limit", ""}, problemsByPage(t, file, stages.Options{Limits: pdfobj.Limits{PageLines: 2}}))
}
