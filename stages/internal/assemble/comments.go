package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/comment"
)

// addComments adds the comments that go before region i, and returns the rest. They take no part in the flow of the
// text, so a paragraph that goes on in a later region stays whole.
func (a *Assembler) addComments(out *block.Page, comments []comment.Block, i int) []comment.Block {
	for ; len(comments) > 0 && comments[0].After < i; comments = comments[1:] {
		comments[0].Headings = a.path.Texts
		out.Blocks = append(out.Blocks, comments[0].Block)
	}
	return comments
}
