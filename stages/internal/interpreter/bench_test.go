package interpreter_test

import (
	"strings"
	"testing"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

// BenchmarkProcess includes tokenizing the page and copying its content, which cost little.
func BenchmarkProcess(b *testing.B) {
	for _, c := range []struct{ name, content string }{
		{"kerned", stagetest.Prose},
		{"glyph-by-glyph", "BT /U 10 Tf 72 740 Td\n" + strings.Repeat(strings.Repeat("<0061> Tj\n5.5615234 0 Td ", 80)+"-444.92 -12 Td\n", 50)},
		{"paths", strings.Repeat("q 101.25 202.5 m 103.75 204.25 l 104.5 205.5 106.25 207.75 109.5 201.25 c S 72 72 200 0.5 re f Q\n", 500)},
	} {
		b.Run(c.name, func(b *testing.B) {
			builder := pdftest.New()
			file := stagetest.OnePage(b, builder, pdftest.Page{Content: c.content, Fonts: stagetest.UnicodeFont(builder, "Identity-H", "")})
			b.SetBytes(int64(len(c.content)))
			b.ReportAllocs()
			for b.Loop() {
				interpreter.Release(file.Interpret(1))
			}
		})
	}
}
