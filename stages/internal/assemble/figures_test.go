package assemble_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/assemble"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestAFigureHasItsCaption(t *testing.T) {
	const caption = "Figure 1: A boat"
	photo, label := picture(72, 100, 200, 100), st.Put(st.Roman, 8, 150, 150, "Mast")
	for _, test := range []struct {
		name, content, text string
		index               int
	}{
		{"under it", photo + label + at(220, caption), "Mast", 0},
		{"over it", photo + label + at(90, caption), "Mast", 1},
		{"under one without labels", photo + at(220, caption), "", 0},
		{"over one without labels", photo + at(90, caption), "", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			blocks := assembleBlocks(t, assemble.Options{}, test.content+fullPageAt(350))
			figure := blocks[test.index]
			require.Equal(t, block.Figure, figure.Kind)
			assert.Equal(t, test.text, figure.Text)
			assert.Equal(t, caption, figure.Picture.Caption)
			assert.Equal(t, block.Box{X0: 72, Y0: 100, X1: 272, Y1: 200}, figure.Box)
			assert.Equal(t, caption, blocks[1-test.index].Text, "the caption is also a block")
		})
	}
}
