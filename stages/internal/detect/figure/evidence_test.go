package figure_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

func scattered(n int) string {
	return times(n, func(i float64) string { return small(110+float64(int(i)*67%260), 262+9*i, fmt.Sprint("P", i)) })
}

func TestWhatShowsAFigure(t *testing.T) {
	pie := path("f", 200, 300, 200, 250, 250, 260, 260, 300) + path("f", 200, 300, 260, 300, 200, 360, 140, 300, 200, 250)
	land := times(20, func(i float64) string { return path("S", 100, 250+5*i, 400, 255+5*i, 300, 270+5*i) })
	wiring := upright(100, 250, 460) + times(21, func(i float64) string {
		return st.Rule(100, 400, 254+9*i) + path("S", 400, 254+9*i, 404, 250+9*i, 408, 254+9*i)
	})
	steps := plain(100, 253, "net") + arrow(120, 200, 250) + upright(160, 250, 300) + arrow(160, 200, 300) + plain(204, 253, "hold") + plain(204, 303, "sea")
	for _, test := range []struct{ name, content, why string }{
		{"a labelled photograph", photo(100, 250, 200, 100) + small(150, 300, "Mast") + plain(100, 370, "Figure 1: A boat"), "caption"},
		{"a drawing of rules", st.Outline(100, 250, 200, 100) + st.Rule(100, 300, 320) + small(150, 300, "Deck") + plain(100, 370, "Figure 1: A hull"), "caption"},
		{"a plot", plot, "axis"},
		{"bars", levelBars, "bars"},
		{"bars without a base line", times(3, func(i float64) string {
			return st.Outline(100+50*i, 260+25*i, 20, 90-25*i) + small(105+50*i, 256+25*i, fmt.Sprint(90-27*i))
		}), "bars"},
		{"a pie", pie + small(262, 270, "25%") + small(120, 300, "75%"), "slices"},
		{"a flow chart", flow(func(y float64) string { return plain(110, y, "Haul") }), "link"},
		{"arrows", steps, "arrows"},
		{"a map", land + scattered(8), "large drawing"},
		{"a circuit", wiring + scattered(21), "symbols"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := pagetest.Regions(t, st.Typeset(prose+test.content))
			require.Greater(t, len(p.Regions), 1)
			assert.Equal(t, block.Figure, p.Regions[1].Kind)
			assert.Contains(t, p.Regions[1].Why, test.why)
		})
	}
}

func TestWhatIsNoFigure(t *testing.T) {
	caption := plain(100, 240, "Figure 2: The catch")
	numbers := times(4, func(i float64) string {
		return plain(110, 265+14*i, "cod") + plain(200, 265+14*i, fmt.Sprint(7+i*i)) + plain(260, 265+14*i, fmt.Sprint(50-i*i*i))
	})
	paragraph := func(y float64) string {
		return st.Rows(st.Roman, 110, y, sentence[:50], sentence[:50], sentence[:50], "at last.")
	}
	head := st.Rule(100, 400, 250) + st.Rule(100, 400, 290) + plain(110, 275, "Kind") + plain(310, 275, "Weight") +
		times(3, func(i float64) string { return upright(100+150*i, 250, 290) + upright(100+150*i, 290, 330) }) + st.Rule(100, 400, 330) + plain(102, 305, sentence[:58])
	for name, content := range map[string]string{
		"a shaded table": cells(4),
		"ruled rows with text blacked out": times(12, func(i float64) string {
			y := 250 + 24*i
			return st.Rule(100, 500, y) + small(100, y+9, "7/14") + st.Shade(0, 150, y+1, 90+11*i, 8) + small(400, y+9, fmt.Sprint(17+i*i*i, ".50")) + small(460, y+9, fmt.Sprint(900-i*i*i))
		}),
		"a table with shaded bands": times(3, func(i float64) string {
			y := 250 + 60*i
			return st.Shade(0.9, 100, y, 300, 20) + plain(105, y+14, "Cod") + plain(105, y+44, "May") +
				times(7, func(j float64) string { return upright(100+50*j, y+20, y+60) })
		}),
		"arrows at a table's head": arrow(110, 140, 250) + arrow(110, 140, 280) + upright(110, 250, 290) + times(4, func(i float64) string {
			return small(118, 262+9*i, fmt.Sprint(70+i*i*i))
		}),
		"a table that is called a figure":  caption + st.Outline(100, 250, 200, 70) + st.Rule(100, 300, 268) + numbers,
		"the head of one":                  caption + head,
		"numbers on a picture":             caption + photo(100, 250, 200, 70) + numbers,
		"a picture with a table's caption": plain(100, 240, "Table 2: The catch") + photo(100, 250, 200, 70) + small(150, 300, "cod"),
		"framed prose":                     caption + st.Outline(100, 250, 300, 65) + paragraph(264),
		"paragraphs in linked boxes":       flow(paragraph),
		"a list on a picture":              caption + photo(100, 250, 200, 70) + st.Rows(st.Roman, 110, 270, "• Cod", "• Ling", "• Hake"),
		"a listing on one":                 caption + photo(100, 250, 200, 70) + st.Rows(st.Mono, 110, 270, "haul(net, winch)", "sort(catch, deck)", "stow(catch, hold)"),
		"a form's fields":                  times(3, func(i float64) string { return st.Outline(200, 250+20*i, 150-40*i, 16) + plain(205, 262+20*i, "42") }),
		"a line of dots and dates": upright(100, 250, 330) + times(3, func(i float64) string {
			y := 250 + 40*i
			return st.Rule(100, 150, y) + path("f", 150, y, 153, y-3, 156, y, 153, y+3) + plain(160, y+3, "May")
		}),
	} {
		assert.Empty(t, figuresOf(t, content), name)
	}
}

// tagged returns a page of prose, on which some content is a Figure element with a description.
func tagged(content string) []byte {
	b := pdftest.New()
	root, figure := b.Add(""), b.Add("")
	page := b.AddPage(pdftest.Page{Content: prose + "/Figure <</MCID 0>> BDC\n" + content + "EMC", Fonts: st.Fonts(b), Entries: "/StructParents 0"})
	b.Set(figure, fmt.Sprintf("<</Type/StructElem/S/Figure/Alt( A boat\nat sea)/P %d 0 R/Pg %d 0 R/K 0>>", root, page))
	b.Set(root, fmt.Sprintf("<</Type/StructTreeRoot/K[%d 0 R]/ParentTree<</Nums[0[%[1]d 0 R]]>>>>", figure))
	b.Catalog += fmt.Sprintf("/MarkInfo<</Marked true>>/StructTreeRoot %d 0 R", root)
	return b.Bytes()
}

func TestTaggedFigure(t *testing.T) {
	p := pagetest.Regions(t, tagged(photo(100, 250, 200, 100)+small(150, 300, "Mast")))
	require.Len(t, p.Regions, 2)
	assert.Contains(t, p.Regions[1].Why, "tagged as part of one")
	assert.Equal(t, "A boat at sea", p.Regions[1].Picture.Alt)

	for _, text := range []string{"We sail at dawn each day", "2"} {
		p = pagetest.Regions(t, tagged(photo(100, 250, 200, 100)+small(150, 300, text)))
		assert.Equal(t, block.Paragraph, p.Regions[1].Kind, text)
	}

	p = pagetest.Regions(t, tagged(photo(100, 250, 200, 100)))
	require.Len(t, p.Pictures, 1, "it needs no labels")
	assert.Equal(t, "A boat at sea", p.Pictures[0].Alt)
	assert.Empty(t, pagetest.Regions(t, tagged(photo(100, 250, 14, 14))).Pictures, "an icon is no figure")
}
