package layout

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// labels returns a new kind of region: the lines inside each picture.
func labels(compose func(*region.Page, *region.Region)) region.Detector {
	return region.Detector{Page: func(p *region.Page, items []region.Item) {
		for _, picture := range p.Source.Images {
			claim := p.AddClaim(region.Claim{Kind: block.Caption, Why: "labels: they are in a picture", Treatment: region.Opaque, Compose: compose})
			for i := range items {
				if box := p.BoxOf(&items[i]); picture.Contains(box.X0, box.Y0) {
					items[i].Claim = claim
				}
			}
		}
	}}
}

// bottomUp composes a box from its last line to its first.
func bottomUp(p *region.Page, r *region.Region) {
	for _, it := range slices.Backward(p.LinesOf(p.ClaimOf(p.FirstRow(r)))) {
		p.Pieces = append(p.Pieces, region.Piece{Text: it.Line.Text, Spans: it.Line.Spans, Spaces: 1})
	}
}

func TestANewKindOfRegionIsOneDetector(t *testing.T) {
	picture := func(x int) string {
		return fmt.Sprintf("q 90 0 0 80 %d 380 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n", x)
	}
	page := st.Rows(st.Roman, 72, 300, "The maps of the coast and of the sea stand", "in the middle of a sentence, which goes on") +
		picture(72) + st.Rows(st.Roman, 80, 350, "North", "", "Cape") + picture(180) + st.Rows(st.Roman, 190, 356, "Deep", "", "Sea") +
		st.Rows(st.Roman, 72, 440, "under them as if they were not on the page", "at all.")
	const text = "paragraph: The maps of the coast and of the sea stand in the middle of a sentence, which goes on under them as if they were not on the page at all."
	turned := "q 0 1 -1 0 150 440 cm " + st.Put(st.Roman, 10, -40, 792, "Depth") + "Q\n"
	for name, test := range map[string]struct {
		compose func(*region.Page, *region.Region)
		page    string
		want    []string
	}{
		"its lines are prose":      {nil, page, []string{text, "caption: North Cape", "caption: Deep Sea"}},
		"unless it composes them":  {bottomUp, page, []string{text, "caption: Cape North", "caption: Sea Deep"}},
		"each direction has a box": {nil, page + turned, []string{text, "caption: North Cape", "caption: Deep Sea", "caption: Depth"}},
	} {
		t.Run(name, func(t *testing.T) {
			listed := detectors
			t.Cleanup(func() { detectors = listed })
			detectors[0] = func() region.Detector { return labels(test.compose) }

			glyphs := st.Open(t, st.Typeset(test.page), pdfobj.Limits{}).Interpret(1)
			lines := linebuilder.NewWorker(linebuilder.Options{}).Process(glyphfilter.NewWorker(glyphfilter.Options{}).Process(glyphs))
			a := assemble.New(nil, assemble.Options{IgnoreOutline: true})
			a.Add(NewWorker(Options{}).Process(lines).TakeRegions())
			var got []string
			for _, b := range a.Flush()[0].Blocks {
				got = append(got, fmt.Sprintf("%v: %s", b.Kind, b.Text))
			}
			assert.Equal(t, test.want, got)
		})
	}
}
