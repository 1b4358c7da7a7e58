package field_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func blocksOf(t *testing.T, data []byte) (blocks []*block.Block) {
	t.Helper()
	doc, err := stages.OpenBytes(data, stages.Options{})
	require.NoError(t, err)
	defer doc.Close()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		blocks = append(blocks, b)
	}
	return blocks
}

// read returns the text of each block, with " / " for a newline, and its kind first unless it is a paragraph.
// The prose that a sketch has for "..." is left out.
func read(t *testing.T, data []byte) (texts []string) {
	t.Helper()
	for _, b := range blocksOf(t, data) {
		text := strings.ReplaceAll(strings.ReplaceAll(b.Text, "\n", " / "), "\t", " | ")
		if b.Kind != block.Paragraph {
			text = b.Kind.String() + ": " + text
		}
		if !strings.HasPrefix(text, "The ferry left") {
			texts = append(texts, text)
		}
	}
	return texts
}

// Each example is a sketch, a line of "=>", and the blocks that it is read as.
func TestSketches(t *testing.T) {
	st.RunArchives(t, func(t *testing.T, text string) {
		drawing, want, found := strings.Cut(text, "=>\n")
		require.True(t, found)
		data, _ := st.Sketch(drawing)
		assert.Equal(t, strings.Split(strings.TrimSpace(want), "\n"), read(t, data))
	})
}
