package pagetest

import (
	"testing"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/layout"
)

// Shown returns the blocks of the first page, as a stage after layout sees them.
func Shown(tb testing.TB, data []byte) []block.Block {
	tb.Helper()
	return layout.NewWorker(layout.Options{Blocks: true}).Process(Lines(tb, data)).Blocks
}
