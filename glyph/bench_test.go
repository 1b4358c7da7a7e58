package glyph

import (
	"fmt"
	"strings"
	"testing"
)

const prose = "The quick brown fox jumps over the lazy dog, and then runs off to the river."

// BenchmarkLoad times a font from its dictionary to the end of its first line.
func BenchmarkLoad(b *testing.B) {
	var toUnicode, widths strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&toUnicode, "<%04X> <%04X>\n", 3*i, 0x4E00+i*7919%20000)
		fmt.Fprintf(&widths, "%d [%d] ", 3*i, 900+i%100)
	}
	for _, bb := range []struct{ name, font, line string }{
		{"standard", winAnsi, prose},
		{"differences", helvetica + "/Encoding<</Differences[97" + serialNames("/%c") + "]>>/FirstChar 97/Widths" + timesWidths, prose},
		{"predefined", composite("/90ms-RKSJ-H", "Japan1", ""), prose},
		{"3000 ideographs", composite("/Identity-H", "Identity", "/W["+widths.String()+"]") + "/ToUnicode $1", "\x00\x03\x03\x00\x06\x00"},
	} {
		b.Run(bb.name, func(b *testing.B) {
			dict, line := fontValue(b, bb.font, bfchar(toUnicode.String())), []byte(bb.line)
			b.ReportAllocs()
			for b.Loop() {
				advance(NewFonts().Load(dict), line)
			}
		})
	}
}

func BenchmarkNext(b *testing.B) {
	for _, bb := range []struct {
		name, font string
		codeSize   int
	}{{"simple", winAnsi, 1}, {"identity", composite("/Identity-H", "Japan1", ""), 2}} {
		b.Run(bb.name, func(b *testing.B) {
			f, s := load(b, bb.font), []byte(prose)
			b.ReportAllocs()
			for b.Loop() {
				if advance(f, s) == 0 {
					b.Fatal("no width")
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(s)/bb.codeSize), "ns/glyph")
		})
	}
}

func advance(f *Font, s []byte) (width float32) {
	for len(s) > 0 {
		c, size := f.Next(s)
		width, s = width+c.Width, s[size:]
	}
	return width
}
