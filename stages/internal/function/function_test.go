package function

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// parse reads an object, which has the number 7.
func parse(t testing.TB, object string, inputs int) Func {
	t.Helper()
	b := pdftest.New()
	number := b.Add(object)
	doc, err := pdfobj.OpenBytes(b.Bytes(), pdfobj.Options{})
	require.NoError(t, err)
	return Parse(doc.Object(number), inputs)
}

const (
	square  = "<</FunctionType 2/Domain[0 1]/N 2/C0[0 1]/C1[1 0]>>"
	table   = "/FunctionType 0/Domain[0 1 0 1]/Range[0 15]/Size[2 2]/BitsPerSample 4"
	stitch  = "<</FunctionType 3/Domain[0 1]/Bounds[0.5]/Encode[0 1 1 0]/Functions[" + square + square + "]>>"
	program = "/FunctionType 4/Domain[-9 9]/Range[-999 999 -999 999]"
)

func TestFunctions(t *testing.T) {
	for _, c := range []struct {
		object   string
		in, want []float64
	}{
		{square, []float64{0.5}, []float64{0.25, 0.75}},
		{square, []float64{7}, []float64{1, 0}},
		{stitch, []float64{0.25}, []float64{0.25, 0.75}},
		{stitch, []float64{1}, []float64{0, 1}},
		{pdftest.Stream(table, "\x04\x8c"), []float64{1, 1}, []float64{12}},
		{pdftest.Stream(table, "\x04\x8c"), []float64{0.5, 0.25}, []float64{4}},
	} {
		assert.InDeltaSlice(t, c.want, parse(t, c.object, len(c.in))(nil, c.in), 1e-9, c.object)
	}
}

func TestCalculator(t *testing.T) {
	for source, want := range map[string][]float64{
		"{dup 2 mul exch 1 sub}":                     {6, 2},
		"{4 5 3 1 roll pop}":                         {5, 3},
		"{4 5 3 -1 roll}":                            {5, 3},
		"{4 2 copy add 2 index}":                     {7, 3},
		"{dup 2 gt{1}{2}ifelse}":                     {3, 1},
		"{dup 3 eq not true and{neg}if 7 2 idiv}":    {3, 3},
		"{cvi 2 bitshift -1 0 atan}":                 {12, 270},
		"{30 mul sin -2.5 round}":                    {1, -2},
		"{pop pop 0 0 div 1 0 div}":                  {-999, 999},
		"{" + strings.Repeat("9 copy ", 500) + "10}": {3, 3},
	} {
		assert.InDeltaSlice(t, want, parse(t, pdftest.Stream(program, source), 1)(nil, []float64{3}), 1e-9, source)
	}
}

func TestWhatIsNoFunction(t *testing.T) {
	for _, object := range []string{
		"null",
		"<</FunctionType 3/Domain[0 1]/Bounds[0.5]/Encode[0 1 0 1]/Functions[7 0 R 7 0 R]>>",
		pdftest.Stream("/FunctionType 0/Domain[0 1]/Range[0 1]/Size[2000000000]/BitsPerSample 8", "ab"),
		pdftest.Stream(program, "{1 quit}"),
		pdftest.Stream(program, "{1"),
		pdftest.Stream(program, strings.Repeat("{", 1<<20)),
	} {
		assert.Nil(t, parse(t, object, 1), "%.80s", object)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{square, stitch, pdftest.Stream(table, "\x04\x8c"), pdftest.Stream(program, "{dup 2 gt{1}{2 1 roll}ifelse}")} {
		f.Add(seed, 0.5)
	}
	f.Fuzz(func(t *testing.T, object string, x float64) {
		for inputs := 1; inputs <= 2; inputs++ {
			if f := parse(t, object, inputs); f != nil {
				assert.LessOrEqual(t, len(f(nil, []float64{x, x}[:inputs])), maxOutputs)
			}
		}
	})
}
