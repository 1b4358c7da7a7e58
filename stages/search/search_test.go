package search

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
)

func compile(tb testing.TB, expression string, o Options) *Pattern {
	tb.Helper()
	p, err := Compile(expression, o)
	require.NoError(tb, err, expression)
	return p
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		expression, text, want string // the matches, each in brackets
		options                Options
	}{
		{expression: `a+`, text: "baab a", want: "[aa][a]"},
		{expression: `\bon\b`, text: "onon on éon", want: "[on][on]"},
		{expression: `^a`, text: "aaa", want: "[a]"},
		{expression: `x*`, text: "ab", want: "[]"},
		{expression: `x*`, text: "axb", want: "[x]"},
		{expression: ``, text: "ab", want: "[]"},
		{expression: `a.c`, text: "abc a.c", want: "[a.c]", options: Options{Literal: true}},
		{expression: `École x`, text: "éCOLE Ｘ", want: "[éCOLE Ｘ]", options: Options{IgnoreCase: true}},
		{expression: `(?i)a(?-i)b`, text: "Ab AB", want: "[Ab]"},
		{expression: `ﬁne`, text: "fine", want: "[fine]"},
		{expression: `1-2`, text: "1–2 1−2 1+2", want: "[1–2][1−2]"},
		{expression: `1—2`, text: "1-2", want: "[1-2]"},
		{expression: `"it's"`, text: "“it’s”", want: "[“it’s”]"},
		{expression: `a  b`, text: "a b a\u00a0b a\n\tb ab", want: "[a b][a\u00a0b][a\n\tb]"},
		{expression: `a\sb`, text: "a\u3000b", want: "[a\u3000b]"},
		{expression: `[^\n]+`, text: "a\nb", want: "[a][b]"},
		{expression: `\d+`, text: "２０２２年", want: "[２０２２]"},
		{expression: `[^0-9]+`, text: "ab1", want: "[ab]"},
		{expression: `ＰＤＦ`, text: "PDF", want: "[PDF]"},
		{expression: `ガイド`, text: "ｶﾞｲﾄﾞ", want: "[ｶﾞｲﾄﾞ]"},
		{expression: `ｶﾞｲﾄﾞ`, text: "ガイド", want: "[ガイド]"},
		{expression: `⾼い`, text: "高い", want: "[高い]"},
		{expression: `2022年`, text: "2022 年", want: "[2022 年]"},
		{expression: `Go 言語`, text: "Go言語", want: "[Go言語]"},
		{expression: "caf\u00e9", text: "cafe\u0301 cafe", want: "[cafe\u0301]"},
		{expression: "cafe\u0301", text: "caf\u00e9", want: "[caf\u00e9]"},
		{expression: `\x00`, text: "ab", want: ""},
		{expression: `on`, text: "on on,on onon éon on_ on2 onｅ on", want: "[on][on][on][on]", options: Options{WholeWords: true}},
		{expression: `(a)|(ab)`, text: "ab a abc", want: "[ab][a]", options: Options{WholeWords: true}},
		{expression: `a.*c`, text: "a c bcd", want: "[a c]", options: Options{WholeWords: true}},
		{expression: `-x`, text: "a-x -x", want: "[-x]", options: Options{WholeWords: true}},
		{expression: `^a`, text: "a a", want: "[a]", options: Options{WholeWords: true}},
		{expression: `мир`, text: "мирный Мир", want: "[Мир]", options: Options{WholeWords: true, IgnoreCase: true}},
		{expression: `Go`, text: "Go言語 Gopher", want: "[Go]", options: Options{WholeWords: true}},
		{expression: `言語`, text: "Go言語2", want: "[言語]", options: Options{WholeWords: true}},
		{expression: `x2`, text: "x²", want: ""},
	} {
		var got strings.Builder
		for _, m := range compile(t, c.expression, c.options).Find(c.text) {
			got.WriteString("[" + c.text[m.Start:m.End] + "]")
		}
		assert.Equal(t, c.want, got.String(), c.expression)
	}
}

func TestSeveralExpressions(t *testing.T) {
	const text = "low water (Low)"
	for _, c := range []struct {
		expressions []string
		options     Options
		want        []Range
	}{
		{nil, Options{}, nil},
		{[]string{"low", "low water"}, Options{}, []Range{{0, 9}}},
		{[]string{"(?i)WATER", "LOW"}, Options{}, []Range{{4, 9}}},
		{[]string{"l.*?w", "x"}, Options{}, []Range{{0, 3}}},
		{[]string{"(", ")"}, Options{Literal: true}, []Range{{10, 11}, {14, 15}}},
		{[]string{"wat", "(L)ow", "low"}, Options{WholeWords: true}, []Range{{0, 3}, {11, 14}}},
	} {
		p, err := CompileAny(c.expressions, c.options)
		require.NoError(t, err)
		assert.Equal(t, c.want, p.Find(text), c.expressions)
	}
	_, err := CompileAny([]string{"(a", "b)"}, Options{})
	assert.Error(t, err, "each is read by itself")
}

// agreesWithRegexp checks that skipping text changes no result.
func agreesWithRegexp(t *testing.T, p *Pattern, text string) {
	t.Helper()
	var want []Range
	all := p.atStart.FindAllStringIndex(text, -1)
	for _, at := range all {
		if at[0] < at[1] {
			want = append(want, Range{at[0], at[1]})
		}
	}
	if want == nil && all != nil {
		want = []Range{{all[0][0], all[0][1]}}
	}
	require.Equal(t, want, p.Find(text), "%s in %q", p.atStart, text)
}

func randomText(random *rand.Rand, pieces []string, count int) string {
	var text strings.Builder
	for range count {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestThePrefilterLosesNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	syntax := strings.Fields(`a b ab 語 . (?s:.) [^a] \b \B ^ $ (?m:^) a* b+? (a|b語)* | \w{2} \s`)
	for range 1000 {
		p := compile(t, randomText(random, syntax, 1+random.IntN(4)), Options{IgnoreCase: random.IntN(2) == 0})
		for range 10 {
			agreesWithRegexp(t, p, randomText(random, []string{"a", "b", "B", "語", " ", "\n"}, random.IntN(12)))
		}
	}
}

func TestThePrefilterIsBounded(t *testing.T) {
	p := compile(t, `a[ab]{20}c`, Options{}) // a million states
	text := randomText(rand.New(rand.NewPCG(3, 4)), []string{"a", "b"}, 20000) + "a" + strings.Repeat("b", 20) + "c"
	agreesWithRegexp(t, p, text)
	s := p.prefilters.New().(*prefilter)
	s.skip(text)
	assert.Less(t, len(s.states), 2*maxPrefilterSize/stateSize)
}

func FuzzFind(f *testing.F) {
	f.Add(`\b(ガ|é)+ [^-]`, "é ｶﾞ –")
	f.Fuzz(func(t *testing.T, expression, text string) {
		if p, err := Compile(expression, Options{}); err == nil && utf8.ValidString(text) {
			agreesWithRegexp(t, p, text)
		}
	})
}

// openCounted gives a document of as many pages as its name says, each with a hit.
func openCounted(name string) (*stages.Document, error) {
	pages, err := strconv.Atoi(name)
	if err != nil {
		panic("no number")
	}
	return stages.OpenBytes(pdftest.Pages(slices.Repeat([]string{pdftest.Text("F1", 10, 72, 400, "word")}, pages)...),
		stages.Options{Mode: stages.Legacy})
}

func TestFilesComeInOrder(t *testing.T) {
	paths := []string{"200", "1", "panic", "30", "2", "1", "1", "5"}
	var got []string
	for file := range compile(t, "word", Options{}).Files(t.Context(), paths, openCounted) {
		hits := 0
		if _, err := file.Each(func(Hit) error { hits++; return nil }); err != nil {
			assert.EqualError(t, err, "internal error: no number")
			got = append(got, "panic")
		} else {
			got = append(got, strconv.Itoa(hits))
		}
	}
	assert.Equal(t, paths, got)
}

func TestFilesCanBeLeftEarly(t *testing.T) {
	many, enough := strconv.Itoa(hitsAhead+100), errors.New("enough")
	turns := 0
	for file := range compile(t, "word", Options{}).Files(t.Context(), []string{many, "1", many}, openCounted) {
		_, err := file.Each(func(Hit) error { return enough })
		assert.ErrorIs(t, err, enough)
		if turns++; turns == 2 {
			break
		}
	}
	assert.Equal(t, 2, turns)
}

func BenchmarkFind(b *testing.B) {
	text := strings.Repeat("Twice a day the sea leaves the shore, and gives 3 hours to anyone with dry boots. ", 6)
	for _, expression := range []string{`limpet`, `(?i)low tide`, `\w+ing\b`, `[0-9]{4}`, `(?i)the`} {
		p := compile(b, expression, Options{})
		b.Run(expression, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				p.Find(text)
			}
		})
	}
}
