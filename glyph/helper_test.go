package glyph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// fontValue returns a font dictionary with the given entries, in which $1, $2 … refer to the streams.
func fontValue(tb testing.TB, entries string, streams ...string) pdfobj.Value {
	tb.Helper()
	b := pdftest.New()
	b.AddPage(pdftest.Page{})
	for i, data := range streams {
		entries = strings.ReplaceAll(entries, fmt.Sprint("$", i+1), fmt.Sprintf(" %d 0 R", b.AddStream("", data)))
	}
	n := b.Add("<</Type/Font" + entries + ">>")
	doc, err := pdfobj.OpenBytes(b.Bytes(), pdfobj.Options{})
	require.NoError(tb, err)
	return doc.Object(n)
}

func load(tb testing.TB, entries string, streams ...string) *Font {
	tb.Helper()
	return NewFonts().Load(fontValue(tb, entries, streams...))
}

// show decodes a string into its text, its widths in thousandths and the union of its classes.
func show(f *Font, codes string) (text string, widths []int, classes Class) {
	var b strings.Builder
	for s := []byte(codes); len(s) > 0; {
		c, size := f.Next(s)
		if c.Text < 0 {
			b.WriteString(f.Cluster(c.Text))
		} else {
			b.WriteString(runeText(c.Text))
		}
		s, widths, classes = s[size:], append(widths, int(c.Width*1000+0.5)), classes|c.Class
	}
	return b.String(), widths, classes
}

// composite returns the entries of a Type 0 font, with further entries for its CIDFont.
func composite(encoding, ordering, entries string) string {
	return fmt.Sprintf("/Subtype/Type0/Encoding %s/DescendantFonts[<<%s/CIDSystemInfo<</Registry(Adobe)/Ordering(%s)>>>>]", encoding, entries, ordering)
}

func bfchar(pairs string) string { return "1 beginbfchar " + pairs + " endbfchar" }

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// widthsOf returns an array of the widths of some letters, in thousandths of an em times scale.
func widthsOf(m *charset.Metrics, letters string, scale float32) string {
	var widths []int
	for _, r := range letters {
		widths = append(widths, int(m.Width(r)*1000*scale+0.5))
	}
	return fmt.Sprint(widths)
}

// serialNames returns a glyph name for each letter of the alphabet, made from its code.
func serialNames(format string) string {
	var b strings.Builder
	for _, r := range alphabet {
		fmt.Fprintf(&b, format, r)
	}
	return b.String()
}

var (
	timesWidths = widthsOf(&charset.TimesRomanMetrics, alphabet, 1)
	// foreignWidths are narrow where Latin letters are wide.
	foreignWidths = widthsOf(&charset.TimesRomanMetrics, "rfmtwmilmwjmifjtrwamitlfrc", 1)
)
