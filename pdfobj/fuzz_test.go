package pdfobj

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func FuzzValue(f *testing.F) {
	f.Add([]byte("<</A#20[1 -.5 true null 8 0 R]%note\n/S(a\\(\\101)/H<FEFF1B>/D<<>>>>"))
	f.Add([]byte("(D:20240131120005+09'30')"))
	f.Fuzz(func(t *testing.T, data []byte) {
		l := Lexer{Data: data}
		for at := 0; l.Next() != TokenEOF; at = l.Pos {
			require.Greater(t, l.Pos, at)
			require.NotEmpty(t, l.Raw())
			l.Bytes()
		}
		v := ParseValue(data)
		require.True(t, utf8.ValidString(v.Text()))
		isoDate(v.Text())
		v.HasJunk()
		once, _ := v.AppendSyntax(nil, nil)
		twice, _ := ParseValue(once).AppendSyntax(nil, nil)
		require.Equal(t, string(once), string(twice))
	})
}

func FuzzFilters(f *testing.F) {
	f.Add("<</F[/A85/RL/AHx]>>", []byte("87cURDZ~>"))
	f.Add("<</F/Fl/DP<</Predictor 12/Columns 2/Colors 3>>>>", []byte(deflate("\x02abcdef\x04ghijkl")))
	f.Add("<</F/LZW/DP<</Predictor 2/Columns 5/BitsPerComponent 2>>>>", []byte(earlyLZW("some data")))
	f.Add("<</F/BrotliDecode>>", []byte(brotliData))
	d := &Document{limits: Limits{DecodedBytes: 1 << 16}.withDefaults()}
	f.Fuzz(func(t *testing.T, dict string, data []byte) {
		out, _, _ := d.adopt(parse(dict)).AppendInlineImage(nil, data)
		require.LessOrEqual(t, len(out), max(d.limits.DecodedBytes, len(data)))
	})
}

func FuzzDocument(f *testing.F) {
	for _, seed := range []string{
		string(pdftest.Pages("one", "two")), book(8), outlined(), described("D:2024"),
		tagged("/K 7 0 R/ParentTree<</Nums[0[7 0 R]]>>/RoleMap<</A/TD>>", "<</S/A/P 6 0 R/Pg 3 0 R/K[0<</MCID 1>>]>>"),
		fixture(f, "r4-aes-no-password"), fixture(f, "r2-rc4-40"), fixture(f, "r5-aes"), fixture(f, "linearized"),
		"1 0 obj<</Type/ObjStm/N 2/First 9>>stream\n2 0 3 23 <</Type/Catalog/Pages 3 0 R>><</Type/Page>>\nendstream",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := OpenBytes(data, Options{Password: "user", Limits: Limits{DecodedBytes: 1 << 20}})
		if err != nil {
			return
		}
		number := 0
		for ref := range d.Pages(1) {
			number++
			require.Equal(t, number, ref.Number)
			page, _ := ref.Load()
			page.Marks()
			d.PageLabel(number)
		}
		contents(d, d.PageCount())
		for num := range 30 {
			_, _ = d.Object(num).AppendSyntax(nil, nil)
			_, _ = d.Object(num).AppendDecoded(nil)
		}
		for _, item := range d.Outline() {
			item.Page()
		}
		d.Metadata()
		d.Diagnostics()
	})
}
