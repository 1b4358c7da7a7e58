package interpreter_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

// downward makes user space that of the displayed page.
const downward = "1 0 0 -1 0 792 cm "

func TestPaths(t *testing.T) {
	type boxes [][4]float32
	of := func(list []block.Box) (out boxes) {
		for _, b := range list {
			out = append(out, [4]float32{b.X0, b.Y0, b.X1, b.Y1})
		}
		return out
	}
	for content, want := range map[string]struct{ rules, fills, drawings boxes }{
		"2 w 10 10 m 90 10 l S":                      {rules: boxes{{10, 9, 90, 11}}},
		"10 10 80 1 re f":                            {rules: boxes{{10, 10, 90, 11}}},
		"10 10 m 90 10 l 89 11 l 11 11 l f":          {rules: boxes{{10, 10, 90, 11}}},
		"0 w 10 10 20 20 re S":                       {rules: boxes{{10, 10, 30, 10}, {30, 10, 30, 30}, {10, 30, 30, 30}, {10, 10, 10, 30}}},
		"0.9 g 10 10 80 20 re f*":                    {fills: boxes{{10, 10, 90, 30}}},
		"20 w 10 20 m 90 20 l S":                     {fills: boxes{{10, 10, 90, 30}}},
		"0 0 50 50 re W n 10 10 80 20 re f":          {fills: boxes{{10, 10, 50, 30}}},
		"0 0 m 20 20 l S 20 20 m 9 30 40 40 v S":     {drawings: boxes{{0, 0, 40, 40}}},
		"0 0 m 40 40 l S 9 9 m 14 9 l 12 14 l b":     {drawings: boxes{{0, 0, 40, 40}, {9, 9, 14, 14}}},
		"1 1 1 rg 10 10 80 20 re f":                  {},
		"0 0 0 0 K 10 10 80 20 re S":                 {},
		"10 10 80 20 re n 900 900 m 990 900 l S h f": {},
	} {
		p := draw(t, downward+content)
		assert.Equal(t, []boxes{want.rules, want.fills, want.drawings}, []boxes{of(p.Rules), of(p.Fills), of(p.Drawings)}, content)
	}
}

func TestShapes(t *testing.T) {
	const rounded = "15 10 m 85 10 l 90 10 90 15 v 90 35 l 90 40 85 40 v 15 40 l 10 40 10 35 v 10 15 l 10 10 15 10 v "
	for content, want := range map[string]interpret.ShapeKind{
		"10 10 80 30 re S":                      interpret.Frame,
		rounded + "B":                           interpret.Frame,
		"10 10 m 90 10 l 50 40 l b":             interpret.Solid,
		"10 25 m 50 10 90 25 v 50 40 10 25 v f": interpret.Solid,
		"10 10 m 50 40 l 90 10 l S":             interpret.Curve,
	} {
		box := block.Box{X0: 10, Y0: 10, X1: 90, Y1: 40}
		assert.Equal(t, []interpret.Shape{{Box: box, Kind: want}}, draw(t, downward+content).Shapes, content)
	}
}

func TestInlineImageDataIsNeverTakenForContent(t *testing.T) {
	for dict, data := range map[string]string{
		"/W 8/H 1/BPC 8/CS/G":      " EI Q (x",
		"/W 2/H 1/BPC 8/CS/Named":  " EI Q(",
		"/IM true/W 9/H 4":         " EI Q (x",
		"/W 1/H 1/F/Fl/L 8":        " EI Q (x",
		"/W 1/H 1/F/Fl":            "ab EI \x80\x81(( EI zz(",
		"/W 1/H 1/F[/A85/Fl]":      "ab\nEI\nQ\n(~>",
		"/W 1/H 1/F/A85":           "unended",
		"/W 900/H 900/BPC 8/CS/G ": "short",
	} {
		file := stagetest.OnePage(t, pdftest.New(), pdftest.Page{
			Content: "q BI " + dict + " ID " + data + "\nEI Q " + courier + "(after)Tj", Resources: "/ColorSpace<</Named/DeviceRGB>>",
		})
		var got string
		file.Interpreter.OnImage = func(image interpreter.Image) { got = string(image.Data) }
		p := file.Interpret(1)
		assert.Equal(t, []string{"after"}, stagetest.Texts(p), dict)
		assert.Contains(t, []string{data, data + "\n"}, got, dict)
		assert.Empty(t, p.Diagnostics, dict)
	}
}

func TestAnyOperatorMayFollowAnInlineImage(t *testing.T) {
	for _, operator := range []string{"0 Tc", "12 TL", "T*", "0 Tr", "n", "W* n", "/Tag MP", "/Tag<</On true>>DP", "BX EX"} {
		p := draw(t, "BI /W 1/H 1/F/Fl ID x\nEI "+operator+" "+courier+"(after)Tj")
		assert.Equal(t, []string{"after"}, stagetest.Texts(p), operator)
	}
}

func TestImagesInNestedFormsAndLinks(t *testing.T) {
	b := pdftest.New()
	image := b.AddStream("/Subtype/Image/Width 1/Height 1", "x")
	form := b.AddStream("/Subtype/Form/Resources<<"+xObject(image)+">>", "30 0 0 40 10 20 cm /X Do")
	file := stagetest.OnePage(t, b, pdftest.Page{
		Content: downward + "/X Do", Resources: xObject(form),
		Entries: "/Annots[<</Subtype/Link/Rect[10 782 20 792]/A<</URI(mailto:a@example.com)>>>>]",
	})
	var drawn []int
	file.Interpreter.OnImage = func(image interpreter.Image) { drawn = append(drawn, image.Dict.Object()) }
	p := file.Interpret(1)
	assert.Equal(t, []int{image}, drawn)
	assert.Equal(t, []block.Box{{X0: 10, Y0: 20, X1: 40, Y1: 60}}, p.Images)
	assert.Equal(t, []interpret.Link{{Box: block.Box{X0: 10, X1: 20, Y1: 10}, URI: "mailto:a@example.com"}}, p.Links)
}
