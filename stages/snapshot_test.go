package stages_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
)

var (
	update    = flag.Bool("update", false, "rewrite the snapshots in testdata")
	pdfFolder = flag.String("pdfs", "", "save the snapshots' documents in this `folder`, to be looked at")
)

// TestSnapshots compares the blocks of whole documents with the files in testdata. A snapshot records what
// comes out, right or wrong, so that every change is seen. To accept one, run this and review the diff:
//
//	go test ./stages -run Snapshot -update
func TestSnapshots(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func() []byte
		mode  stages.Mode
	}{
		{name: "paper", build: paperPDF},
		{name: "invoice", build: invoicePDF},
		{name: "slides", build: slidesPDF},
		{name: "vertical", build: verticalPDF},
		{name: "form", build: formPDF},
		{name: "manual", build: manualPDF},
		{name: "hebrew", build: hebrewPDF},
		{name: "report", build: reportPDF},
		{name: "report-geometry", build: reportPDF, mode: stages.Geometry},
	} {
		t.Run(c.name, func(t *testing.T) {
			pdf, path := c.build(), filepath.Join("testdata", c.name+".txt")
			if *pdfFolder != "" {
				require.NoError(t, os.WriteFile(filepath.Join(*pdfFolder, c.name+".pdf"), pdf, 0o600))
			}
			got := snapshot(t, pdf, c.mode, 1)
			assert.Equal(t, got, snapshot(t, pdf, c.mode, 4), "the number of workers shows")
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), got, "if this is right, run with -update")
		})
	}
}

func snapshot(t *testing.T, pdf []byte, mode stages.Mode, workers int) string {
	t.Helper()
	doc, err := stages.OpenBytes(pdf, stages.Options{Mode: mode, Links: true, Engine: pipeline.Config{Workers: workers}})
	require.NoError(t, err)
	defer doc.Close()
	var out strings.Builder
	for page, err := range doc.Pages(t.Context()) {
		require.NoError(t, err)
		fmt.Fprintf(&out, "=== page %d: %v\n", page.Number, page.Verdict)
		for _, d := range page.Diagnostics {
			fmt.Fprintf(&out, "%v: %s\n", d.Severity, d.Message)
		}
		for i := range page.Blocks {
			describeBlock(&out, &page.Blocks[i])
		}
	}
	return out.String()
}

// describeBlock writes a block's kind, level and text, and under them its marker, merged cells and spans.
func describeBlock(out *strings.Builder, b *block.Block) {
	kind, text := b.Kind.String(), b.Text
	if b.Level > 0 {
		kind += fmt.Sprint(" ", b.Level)
	}
	if strings.Contains(text, "\n") {
		text = "\n" + text
	} else {
		text = " " + text
	}
	fmt.Fprintf(out, "%s:%s\n", kind, strings.NewReplacer("\n", "\n  > ", "\t", " | ").Replace(text))
	if b.Marker > 0 {
		fmt.Fprintf(out, "    marker %q\n", b.Text[:b.Marker])
	}
	if b.Grid != nil {
		for _, c := range b.Grid.Cells {
			if c.RowSpan > 1 || c.ColumnSpan > 1 {
				fmt.Fprintf(out, "    %d by %d cells %q\n", c.RowSpan, c.ColumnSpan, b.Text[c.Start:c.End])
			}
		}
	}
	for _, span := range b.Spans {
		fmt.Fprintf(out, "    %s %q\n", describeSpan(span), b.Text[span.Start:span.End])
	}
}

func describeSpan(span block.Span) string {
	var words []string
	for i, name := range []string{"bold", "italic", "monospace", "raised", "lowered", "struck"} {
		if span.Style&(1<<i) != 0 {
			words = append(words, name)
		}
	}
	if a := span.Annotation; a != nil {
		for _, field := range [][2]string{{"ruby", a.Ruby}, {"link", a.Link}, {"note", a.Note}} {
			if field[1] != "" {
				words = append(words, field[0]+"("+field[1]+")")
			}
		}
	}
	return strings.Join(words, " ")
}
