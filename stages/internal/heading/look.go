package heading

import "github.com/pdflow/pdflow/stages/internal/region"

// Describe gives a page's regions their Look. Layout calls it while the page still has its glyphs and graphics.
func Describe(*region.Page) {}
