package interpreter

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/interpret"
)

// Comments places a page's comments on it, and returns the work that they count for. Those in a layer that is off
// are left out, with their replies. One beside the page is moved to its edge, since viewers list it all the same.
func (w *Worker) Comments(in *decode.Page) (comments []interpret.Comment, work int) {
	if len(in.Comments) == 0 {
		return nil, 0
	}
	state := initialState(&in.View, in.Width, in.Height)
	for rest := in.Comments; len(rest) > 0; {
		c := &rest[0]
		work += len(c.Author) + len(c.Contents) + (1+len(c.Areas))*formWork
		if rest = rest[1:]; w.shared.isOff(c.Layer) {
			for len(rest) > 0 && rest[0].Depth > c.Depth {
				rest = rest[1:]
			}
			continue
		}
		placed := interpret.Comment{Remark: c.Remark, Box: state.nearestBox(c.Rect), Depth: c.Depth}
		for _, area := range c.Areas {
			if b, ok := state.ctm.box(area).within(state.clip); ok {
				placed.Areas = append(placed.Areas, block.Box(b))
			}
		}
		comments = append(comments, placed)
	}
	return comments, work
}

// nearestBox returns the part of a rectangle that is within the clip, or else the nearest part of the clip's edge.
func (s *graphicsState) nearestBox(r pdfobj.Rect) block.Box {
	clamp := func(v, low, high float32) float32 {
		if v >= low { // unlike max, it gives no NaN
			return min(v, high)
		}
		return low
	}
	b, c := s.ctm.box(r), s.clip
	return block.Box{X0: clamp(b.X0, c.X0, c.X1), Y0: clamp(b.Y0, c.Y0, c.Y1), X1: clamp(b.X1, c.X0, c.X1), Y1: clamp(b.Y1, c.Y0, c.Y1)}
}
