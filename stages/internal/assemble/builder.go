package assemble

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/write"
)

// A block that has reached this many bytes is not added to: its rest is a block marked Continued.
const longestBlock = 64 << 10

// A builder gathers the parts of a block, which has all its fields but for its text and what counts in that.
type builder struct {
	*block.Block
	parts        []write.Part
	length, rows int
	// mark is the annotation that gets the block's text as its note, or as a further paragraph of that.
	mark *block.Annotation
}

// last returns the block's last part.
func (bd *builder) last() region.Ref { return bd.parts[len(bd.parts)-1].Ref }

func (bd *builder) add(part write.Part) {
	bd.parts, bd.length, bd.rows = append(bd.parts, part), bd.length+part.Length, bd.rows+part.Rows.Len()
}

// builders holds the builders of the unwritten blocks, in order.
type builders struct{ unwritten, free []*builder }

func (bs *builders) start(b *block.Block, first write.Part) *builder {
	var bd *builder
	if n := len(bs.free) - 1; n >= 0 {
		bd, bs.free = bs.free[n], bs.free[:n]
	} else {
		bd = new(builder)
	}
	bd.Block, bd.mark = b, first.Mark
	bd.add(first)
	bs.unwritten = append(bs.unwritten, bd)
	return bd
}

// writeClosed writes the blocks that are no longer open, and gives each footnote's text to its mark.
func (bs *builders) writeClosed(w *write.Writer, fl *flow) {
	written := len(bs.free)
	bs.unwritten = slices.DeleteFunc(bs.unwritten, func(bd *builder) bool {
		if fl.isOpen(bd) {
			return false
		}
		w.Add(bd.Block, bd.parts)
		bs.free = append(bs.free, bd)
		return true
	})
	w.Flush()
	for _, bd := range bs.free[written:] {
		if bd.mark != nil {
			if bd.mark.Note != "" {
				bd.mark.Note += " "
			}
			bd.mark.Note += bd.Text[bd.Marker:]
		}
		*bd = builder{parts: recycle.Emptied(bd.parts)}
	}
}
