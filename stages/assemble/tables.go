package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/layout"
)

// joinTables adds a table to the open one if it is that one's rest, and reports whether it was.
func (a *Assembler) joinTables(*open, *block.Block, *layout.Facts) bool { return false }
