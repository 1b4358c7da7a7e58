package stagetest

import (
	"fmt"
	"strings"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// The fonts of a [Typeset] file. They have all of Unicode's first plane. CJK characters are an em wide
// and all others half an em, so that a test can tell where a line ends.
const (
	Roman    = "R"
	Bold     = "B"
	Italic   = "I"
	Mono     = "M"
	Vertical = "V"
)

// Put returns the operators that show text with its baseline y points from the top of the page.
func Put(font string, size, x, y float64, text string) string {
	return fmt.Sprintf("BT /%s %g Tf %g %g Td %s Tj ET\n", font, size, x, 792-y, Codes(text))
}

// Rows returns the operators that show rows of 10-point text, 12 points apart. Each space that a row
// starts with indents it by half an em, and an empty row is left blank.
func Rows(font string, x, y float64, rows ...string) string {
	var content strings.Builder
	for i, row := range rows {
		if text := strings.TrimLeft(row, " "); text != "" {
			content.WriteString(Put(font, 10, x+5*float64(len(row)-len(text)), y+12*float64(i), text))
		}
	}
	return content.String()
}

// Rule returns the operators that draw a level line y points from the top of the page.
func Rule(x0, x1, y float64) string {
	return fmt.Sprintf("0.4 w %g %g m %g %g l S\n", x0, 792-y, x1, 792-y)
}

// Fonts adds the fonts to b, and returns their entries in a page's resources.
func Fonts(b *pdftest.Builder) string {
	var ranges, entries strings.Builder
	for high := range 0x100 {
		if high < 0xd8 || high > 0xdf {
			fmt.Fprintf(&ranges, "1 beginbfrange <%02X00><%02XFF><%02X00> endbfrange\n", high, high, high)
		}
	}
	toUnicode := b.AddStream("", "1 begincodespacerange <0000><FFFF> endcodespacerange\n"+ranges.String())
	for _, font := range [][3]string{{Roman, "Plain", "H"}, {Bold, "Plain-Bold", "H"}, {Mono, "Courier", "H"}, {Vertical, "Plain", "V"}, {Italic, "Plain-Italic", "H"}} {
		fmt.Fprintf(&entries, "/%s %d 0 R", font[0], b.Add(fmt.Sprintf(
			"<</Type/Font/Subtype/Type0/BaseFont/%[1]s/Encoding/Identity-%[2]s/ToUnicode %[3]d 0 R/DescendantFonts[<</Subtype/CIDFontType2"+
				"/BaseFont/%[1]s/DW 500/W[11904 65535 1000]/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>", font[1], font[2], toUnicode)))
	}
	return entries.String()
}

// Typeset returns a file with a page for each content stream.
func Typeset(contents ...string) []byte {
	b := pdftest.New()
	fonts := Fonts(b)
	for _, content := range contents {
		b.AddPage(pdftest.Page{Content: content, Fonts: fonts})
	}
	return b.Bytes()
}
