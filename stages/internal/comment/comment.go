// Package comment makes blocks of reviewers' comments. It takes the text that they mark from the page's regions, so
// a comment quotes nothing that the page's own blocks leave out as hidden.
package comment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/internal/write"
	"github.com/pdflow/pdflow/stages/interpret"
)

// mostQuoted bounds the bytes of marked text on a page, each of whose comments may mark all of it.
const mostQuoted = 1 << 20

// A Block is a comment's block, and where it goes.
type Block struct {
	block.Block
	// After is the index of the region that it follows, or -1 if the page has none.
	After int
	at    position
}

// Blocks returns the blocks of a page's comments in reading order, each followed by its replies. No block may be
// waiting in w.
func Blocks(p *region.Page, w *write.Writer) []Block {
	if len(p.Comments) == 0 {
		return nil
	}
	f := newFinder(p)
	blocks, quoted := make([]Block, len(p.Comments)), 0
	var thread Block // the place of the latest comment that answers none
	var marked string
	for i := range p.Comments {
		c, remark := &p.Comments[i], p.Comments[i].Remark
		if c.Depth == 0 || i == 0 {
			thread, marked = f.place(c, w)
		}
		if quoted += len(marked); quoted > mostQuoted {
			marked, f.steps = "", 0
		}
		remark.Marked = marked
		if remark.Contents == marked && len(c.Areas) > 0 { // some editors copy it there
			remark.Contents = ""
		}
		text, marker := textOf(&remark)
		blocks[i] = thread
		blocks[i].Block = block.Block{Kind: block.Comment, Text: text, Marker: marker, Level: c.Depth, Page: p.Number, Box: c.Box, Remark: &remark}
	}
	if f.steps <= 0 {
		p.Report(tokenizer.CommentsLeftOut())
	}
	slices.SortStableFunc(blocks, func(a, b Block) int { return cmp.Or(a.After-b.After, a.at.compare(b.at)) })
	return blocks
}

// place returns where a comment goes, and the text that it marks.
func (f *finder) place(c *interpret.Comment, w *write.Writer) (_ Block, marked string) {
	covered := f.covered(c.Areas)
	if len(covered) == 0 {
		at, found := f.nearest(c.Box)
		if !found {
			return Block{After: len(f.page.Regions) - 1}, ""
		}
		if c.Type == "insertion" {
			covered = f.wordBefore(at, c.Box)
		}
		if len(covered) == 0 {
			return Block{After: f.pieces[at.piece].region, at: at}, ""
		}
	}
	last := covered[len(covered)-1]
	return Block{After: f.pieces[last.piece].region, at: covered[0]}, w.Excerpt(f.page, f.excerpt(covered))
}

// textOf returns a comment as one line, and the length of its label with the space after that.
func textOf(r *block.Remark) (text string, marker int) {
	name := cmp.Or(r.Type, "comment")
	label := "[" + strings.ToUpper(name[:1]) + name[1:]
	if r.Author != "" {
		label += " by " + r.Author
	}
	var rest []string
	switch {
	case r.Marked == "" || r.Type == "reply":
	case r.Type == "insertion":
		rest = append(rest, "after “"+r.Marked+"”")
	default:
		rest = append(rest, "on “"+r.Marked+"”")
	}
	if r.Contents != "" {
		rest = append(rest, r.Contents)
	}
	if len(rest) == 0 {
		return label + "]", len(label + "]")
	}
	return label + "] " + strings.Join(rest, ": "), len(label + "] ")
}
