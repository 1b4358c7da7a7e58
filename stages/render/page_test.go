package render_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

// line is set in 10 point type.
func line(text string, x, y, width float32) block.Line {
	return block.Line{Text: text, Size: 10, Box: block.Box{X0: x, Y0: y, X1: x + width, Y1: y + 10}}
}

func column(text string, x, y, height float32) block.Line {
	return block.Line{Text: text, Size: 10, Angle: 90, Box: block.Box{X0: x, Y0: y, X1: x + 10, Y1: y + height}}
}

func TestLayout(t *testing.T) {
	reading := line("よみ", 50, 93, 10)
	reading.Ruby = true
	for want, lines := range map[string][]block.Line{
		"名前      値\nname      1\n\n  end\n": {
			line("値", 100, 100, 10), line("名前", 50, 100, 20), reading,
			line("name", 50, 112, 20), line("1", 100, 112.5, 5), line("end", 60, 136, 15),
		},
		"illicit little lilies  a\nWWWW                   b\n": {
			line("illicit little lilies", 0, 0, 50), line("a", 60, 0, 5), line("WWWW", 0, 12, 50), line("b", 60, 12, 5),
		},
		"12\n\n  吾輩は\n猫である\n": {column("吾輩は", 100, 10, 30), column("猫である", 88, 0, 40), line("12", 0, 500, 10)},
	} {
		assert.Equal(t, want, written(t, render.Options{Format: render.Layout}, &block.Page{Lines: lines}))
	}
}

func TestLayoutOfScatteredTextStaysSmall(t *testing.T) {
	p := &block.Page{Lines: []block.Line{line("a", -1e30, -1e30, 0), line("b", 0, 0, 1e-20), line("c", 1e30, 1e30, 0)}}
	out := written(t, render.Options{Format: render.Layout, PageBreaks: true}, p)
	assert.Equal(t, []string{"a", "b", "c"}, strings.Fields(out))
	assert.Less(t, len(out), 3000)
}

func TestCSV(t *testing.T) {
	for text, want := range map[string]string{
		"-1,234.5": `"-1,234.5"`, "−7": "-7", "+3%": "+3%", "-$4": "-$4", "-1.5e-3": "-1.5e-3", "-": "-", `a "b"`: `"a ""b"""`,
		"=A1": "'=A1", " =A1": "'=A1", "@x": "'@x", "-1+2": "'-1+2", "-e1": "'-e1", "+cmd": "'+cmd", "＝1": "'＝1", "–note": "–note", "": "",
	} {
		var out strings.Builder
		b := table(2, plain(text), plain("b"), plain("c"))
		require.NoError(t, render.WriteCSV(&out, &b))
		assert.Equal(t, want+",b\nc,\n", out.String())
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const text = `</text><script>&"`
	p := everything()[0]
	p.Blocks = append(p.Blocks, paragraph(plain(strings.Repeat("語", 200))))
	p.Lines = []block.Line{line(text+"\uFFFE", 10, 10, 80), column("縦", 100, 10, 10)}
	var out strings.Builder
	require.NoError(t, render.WriteSVG(&out, p))
	var svg struct {
		Texts   []string `xml:"text"`
		Upright []string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(out.String()), &svg))
	assert.Subset(t, svg.Texts, []string{text, "1", "4 2×2", "header"})
	assert.Equal(t, []string{"縦"}, svg.Upright)
}
