package pdfobj

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func tokens(input string) []string {
	var all []string
	l := Lexer{Data: []byte(input)}
	for token := l.Next(); token != TokenEOF; token = l.Next() {
		switch token {
		case TokenNumber:
			all = append(all, fmt.Sprint(l.Number))
		case TokenString:
			all = append(all, "s:"+string(l.Bytes()))
		case TokenName:
			all = append(all, "n:"+string(l.Bytes()))
		default:
			all = append(all, string(l.Raw()))
		}
	}
	return all
}

func TestLexer(t *testing.T) {
	for input, want := range map[string][]string{
		"12 -3 +4 .5 -.25 6. 007":    {"12", "-3", "4", "0.5", "-0.25", "6", "7"},
		"--5 1.5-3 1.5.3 . 12Tf":     {"-5", "1.5", "1.5", "0", "12", "Tf"},
		"0.12500000000000000000000":  {"0.125"},
		strings.Repeat("9", 400):     {fmt.Sprint(math.MaxFloat32)},
		"/A/B#20c/ /#zz#4":           {"n:A", "n:B c", "n:", "n:#zz#4"},
		`(a(b)c)(\)\n\101\7\0618\q)`: {"s:a(b)c", "s:)\nA\a18q"},
		"(a\\\r\nb\r\nc\rd)":         {"s:ab\nc\nd"},
		"<41 4a4><>":                 {"s:AJ@", "s:"},
		"<</K[1]>>T*'":               {"<<", "n:K", "[", "1", "]", ">>", "T*'"},
		"a%comment (\rb\x00c%":       {"a", "b", "c"},
		") > { }":                    {")", ">", "{", "}"},
		`(open\`:                     {"s:open"},
		"<41":                        {"s:A"},
	} {
		assert.Equal(t, want, tokens(input), input)
	}
}

func TestSkipNested(t *testing.T) {
	deep := strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6)
	for _, value := range []string{"[]", "<</A<41>>>", "[(]\\))<</B[%]\n]>>]", "<</endobj 1>>", deep} {
		l := Lexer{Data: []byte(" " + value + "Tj]")}
		l.Next()
		l.SkipNested()
		assert.Equal(t, value, string(l.Raw()))
	}
	assert.Equal(t, "[1 [2 ", string(parse("[1 [2 endobj 3]]").Raw()))
}

func TestLiteralStringsEndWhereverTheyLieInAWord(t *testing.T) {
	for n := range 3 * wordSize {
		text := strings.Repeat("\xa8*[\x0c", n)[:n] // each is a bit away from a byte that needs attention
		for written, want := range map[string]string{"": "", "(a)": "(a)", `\)`: ")", "\r": "\n"} {
			l := Lexer{Data: []byte("(" + text + written + text + ")Tj       ")}
			assert.Equal(t, TokenString, l.Next())
			assert.Equal(t, text+want+text, string(l.Bytes()))
		}
	}
}

func TestNextAfterNumbers(t *testing.T) {
	l := Lexer{Data: []byte("1 -2.5 %4\n3 m 7")}
	var numbers [2]float64
	for _, want := range []struct {
		token   Token
		numbers []float64
	}{{TokenNumber, []float64{1, -2.5}}, {TokenKeyword, []float64{3}}, {TokenEOF, []float64{7}}} {
		token, n := l.NextAfterNumbers(numbers[:])
		assert.Equal(t, want.token, token)
		assert.Equal(t, want.numbers, numbers[:n])
	}
}
