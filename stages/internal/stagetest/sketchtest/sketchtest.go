// Package sketchtest checks that sketched pages are read as the blocks that their labels say.
package sketchtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

var labels = map[block.Kind]string{block.Paragraph: "P", block.ListItem: "L", block.Code: "C", block.Caption: "Cap", block.Footnote: "N"}

// Run makes a subtest of each [stagetest.Sketch] in the archives of testdata. A row's label is the kind of block
// that it opens: P for a paragraph, L a list item, C code, Cap a caption, N a footnote, H1 to H6 a heading. A row with no
// label carries on the block before it, and one labelled ^ the block before that. One labelled - is left out, as a page number is.
func Run(t *testing.T) {
	stagetest.RunArchives(t, func(t *testing.T, text string) {
		data, rows := stagetest.Sketch(text)
		assert.Equal(t, labelled(rows), Read(t, data, stages.Options{}))
	})
}

// labelled returns the blocks that the rows' labels make.
func labelled(rows []stagetest.SketchedRow) (blocks []string) {
	open := 0
	for _, row := range rows {
		text := singleSpaced(row.Text)
		switch row.Label {
		case "^":
			open--
		case "-":
			continue
		case "":
		default:
			open, blocks = len(blocks), append(blocks, row.Label+": "+text)
			continue
		}
		if !script.Unspaced(script.First([]byte(text))) && !script.Unspaced(script.Last([]byte(blocks[open]))) {
			blocks[open] += " "
		}
		blocks[open] += text
	}
	return blocks
}

// Read returns each block of a file as its label, a colon and its text.
func Read(t *testing.T, data []byte, options stages.Options) (blocks []string) {
	t.Helper()
	doc, err := stages.OpenBytes(data, options)
	require.NoError(t, err)
	defer doc.Close()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		if b.Kind == block.Figure && b.Text == "" { // no line of a sketch stands for it
			continue
		}
		label := labels[b.Kind]
		if b.Kind == block.Heading {
			label = fmt.Sprint("H", b.Level)
		}
		blocks = append(blocks, label+": "+singleSpaced(b.Text))
	}
	return blocks
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
