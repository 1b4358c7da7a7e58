package assemble

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/layout"
)

const (
	// Sizes that differ by no more than this share are one size.
	sameSize = 0.03
	// Text this many times the body's size, or more, stands out as a heading does.
	headingSize = 1.12
	// Only so many sizes are told apart.
	mostSizes = 64
)

// sizes finds the size of the document's body text: the one in which most of its prose is set.
type sizes struct {
	seen []sizeUse
	body float32
	most int
}

type sizeUse struct {
	size   float32
	weight int
}

func (s *sizes) add(page *layout.Page) {
	for i := range page.Blocks {
		b, f := &page.Blocks[i], &page.Facts[i]
		weight := len(b.Text)
		if prose := b.Kind == block.Paragraph || b.Kind == block.ListItem; prose && f.Rows > 1 {
			weight *= 8 // tables, code and labels decide only where there is little else
		}
		s.count(f.Size, weight)
	}
}

func (s *sizes) count(size float32, weight int) {
	at := 0
	for at < len(s.seen) && !approx.Alike(s.seen[at].size, size, sameSize) {
		at++
	}
	if at == mostSizes {
		return
	}
	if at == len(s.seen) {
		s.seen = append(s.seen, sizeUse{size: size})
	}
	use := &s.seen[at]
	if use.weight += weight; use.weight > s.most {
		s.body, s.most = use.size, use.weight
	}
}
