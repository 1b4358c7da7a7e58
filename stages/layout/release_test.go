package layout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/layout"
)

func TestALaidOutPageHoldsNoGlyphs(t *testing.T) {
	file := stagetest.Open(t, stagetest.Typeset(stagetest.Rows(stagetest.Roman, 72, 100, "Low tide")), pdfobj.Limits{})
	visible := glyphfilter.NewWorker(glyphfilter.Options{}).Process(file.Interpret(1))
	in := linebuilder.NewWorker(linebuilder.Options{}).Process(visible)
	assert.Same(t, visible, in.Filtered)
	assert.Nil(t, layout.NewWorker(layout.Options{}).Process(in).TakeRegions().Source.Filtered)
}
