package program

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
)

var operatorsByName = map[string]int{
	"hstem": csHstem, "hintmask": csHintmask, "rmoveto": csRmoveto, "hmoveto": csHmoveto, "vmoveto": csVmoveto,
	"rlineto": csRlineto, "hlineto": csHlineto, "vlineto": csVlineto, "rrcurveto": csRrcurveto, "rlinecurve": csRlinecurve,
	"hhcurveto": csHhcurveto, "hvcurveto": csHvcurveto, "hflex": csHflex, "callsubr": csCallsubr, "callgsubr": csCallgsubr,
	"return": csReturn, "hsbw": csHsbw, "endchar": csEndchar, "seac": csSeac, "div": csDiv, "callothersubr": csCallothersubr, "pop": csPop,
}

// assemble encodes a charstring whose numbers are within ±1131.
func assemble(source string) string {
	var code []byte
	for word := range strings.FieldsSeq(source) {
		switch n, err := strconv.Atoi(word); {
		case err != nil && operatorsByName[word] >= escaped:
			code = append(code, opEscape, byte(operatorsByName[word]))
		case err != nil:
			code = append(code, byte(operatorsByName[word]))
		case n > 107:
			code = append(code, byte(247+(n-108)>>8), byte(n-108))
		case n < -107:
			code = append(code, byte(251+(-n-108)>>8), byte(-n-108))
		default:
			code = append(code, byte(n+139))
		}
	}
	return string(code)
}

func encrypt(plain string, key uint16) string {
	cipher := []byte("salt" + plain)
	for i := range cipher {
		cipher[i] ^= byte(key >> 8)
		key = (uint16(cipher[i])+key)*52845 + 22719
	}
	return string(cipher)
}

const (
	square      = " 100 hmoveto 200 hlineto 300 vlineto -200 hlineto "
	type1Header = "%!\n/FontMatrix [0.001 0 0 0.001 0 0] def /Encoding StandardEncoding def currentfile eexec\n"
)

// type1Private returns the encrypted part of a program with the glyphs B, A and grave, and one subroutine.
func type1Private(charstring, subroutine string) string {
	entry := func(key, source string) string {
		body := encrypt(assemble(source), charstringKey)
		return fmt.Sprintf("%s %d RD %s ND\n", key, len(body), body)
	}
	return encrypt(entry("dup 0", subroutine)+entry("/B", charstring)+entry("/A", "0 500 hsbw"+square+"endchar")+
		entry("/grave", "0 300 hsbw 50 vmoveto 50 hlineto 50 vlineto endchar"), eexecKey)
}

func type1Program(charstring, subroutine string) string {
	return type1Header + type1Private(charstring, subroutine)
}

func cffProgram(charstring, subroutine string) string {
	return programtest.DrawingCFF([]string{assemble(charstring)}, assemble(subroutine))
}

var drawings = []struct {
	name, data string
	box        outline.Box // of the first glyph, in thousandths; the zero value if it is damaged
	advance    float32
}{
	{"Type 1", type1Program("20 500 hsbw"+square+"endchar", ""), outline.Box{X0: 120, X1: 320, Y1: 300}, 500},
	{"Type 1 in hexadecimal", type1Header + hex.EncodeToString([]byte(type1Private("0 1000 2 div hsbw 0 callsubr endchar", square+"return"))), outline.Box{X0: 100, X1: 300, Y1: 300}, 500},
	{"Type 1 accented", type1Program("0 500 hsbw 0 150 400 65 193 seac", ""), outline.Box{X0: 100, X1: 300, Y1: 500}, 500},
	{
		"Type 1 flex", type1Program("0 500 hsbw 0 hmoveto 0 1 callothersubr 150 hmoveto -100 hmoveto 50 20 rmoveto 50 hmoveto 50 hmoveto "+
			"50 -20 rmoveto 50 hmoveto 50 300 0 3 0 callothersubr pop pop endchar", ""), outline.Box{X1: 300, Y1: 20}, 500,
	},
	{"Type 1 that calls itself", type1Program("0 500 hsbw 0 callsubr", "0 callsubr"), outline.Box{}, 0},
	{"CFF", cffProgram("600 100 hmoveto 200 300 -200 hlineto endchar", ""), outline.Box{X0: 100, X1: 300, Y1: 300}, 600},
	{"CFF with hints", cffProgram("600 0 20 hstem 5 9 hintmask endchar -107 callgsubr endchar", square+"return"), outline.Box{X0: 100, X1: 300, Y1: 300}, 600},
	{"CFF curves", cffProgram("0 hmoveto 50 50 50 50 50 50 50 50 hvcurveto 10 10 0 10 hhcurveto 0 10 0 10 0 10 0 10 rlinecurve endchar", ""), outline.Box{X1: 230, Y1: 240}, 0},
	{"CFF flex", cffProgram("0 hmoveto 50 50 20 50 50 50 50 hflex endchar", ""), outline.Box{X1: 300, Y1: 20}, 0},
	{"CFF that calls what is missing", cffProgram("5 callgsubr", ""), outline.Box{}, 0},
	{"TrueType", programtest.TrueType("", triangle()), outline.Box{X0: 100, Y0: -200, X1: 400, Y1: 700}, 500},
}

func triangle() *outline.Outline {
	o := &outline.Outline{Advance: 0.5}
	o.AddPolygon(outline.Scale(0.1, 0.1), outline.Point{X: 1, Y: -2}, outline.Point{X: 4}, outline.Point{X: 2, Y: 7})
	return o
}

func TestDraw(t *testing.T) {
	for _, tt := range drawings {
		t.Run(tt.name, func(t *testing.T) {
			o := ParseOutlines([]byte(tt.data)).Draw(1)
			if tt.box == (outline.Box{}) {
				assert.Nil(t, o)
				return
			}
			require.NotNil(t, o)
			o = o.Transformed(outline.Scale(1000, 1000))
			b := o.Bounds()
			assert.InDeltaSlice(t, []float32{tt.box.X0, tt.box.Y0, tt.box.X1, tt.box.Y1, tt.advance}, []float32{b.X0, b.Y0, b.X1, b.Y1, o.Advance}, 0.1)
		})
	}
}

func TestTrueTypeCurves(t *testing.T) {
	outlines := ParseOutlines(goregular.TTF)
	o := outlines.Draw(outlines.OfChar('o'))
	assert.Len(t, o.Spans(o.Bounds().Y1/2), 2)
	assert.Greater(t, outlines.Draw(outlines.OfChar('ö')).Bounds().Y1, o.Bounds().Y1)
}

func drawAll(t *testing.T, data []byte) {
	t.Helper()
	outlines := ParseOutlines(data)
	for code := range 64 {
		for _, glyph := range []int{outlines.OfCID(code), outlines.OfCode(byte(code + '@'))} {
			if o := outlines.Draw(glyph); outlines.Has(glyph) && o != nil {
				require.True(t, o.Bounds().Width() >= 0 && o.Bounds().Height() >= 0)
			}
		}
	}
}

func FuzzOutlines(f *testing.F) {
	for _, tt := range drawings {
		f.Add([]byte(tt.data))
	}
	f.Add([]byte(cidKeyed))
	f.Fuzz(drawAll)
}

// FuzzType1 encrypts its input, which mutation alone would hardly get past.
func FuzzType1(f *testing.F) {
	f.Add("/lenIV -1 def dup 0 1 RD \x0b NP /B ", assemble("0 500 hsbw 0 callsubr 1 2 2 3 callothersubr pop"+square+"0 1 2 66 66 seac"))
	f.Fuzz(func(t *testing.T, before, charstring string) {
		drawAll(t, []byte(type1Header+encrypt(fmt.Sprintf("%s%d RD %s ND", before, len(charstring), charstring), eexecKey)))
	})
}
