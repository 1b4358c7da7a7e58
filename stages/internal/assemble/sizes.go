package assemble

import "github.com/pdflow/pdflow/stages/internal/region"

const (
	// Only so many sizes are told apart.
	mostSizes = 64
	// Prose counts this many times: tables, code and labels decide only where there is little else.
	proseWeight = 8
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

func (s *sizes) add(page *region.Page) {
	for i := range page.Regions {
		r := &page.Regions[i]
		weight := r.Length
		if r.IsRunningText() && r.Rows.Len() > 1 && !page.IsClosed(r) {
			weight *= proseWeight
		}
		s.count(r.Size, weight)
	}
}

func (s *sizes) count(size float32, weight int) {
	at := 0
	for at < len(s.seen) && !region.SameSize(s.seen[at].size, size) {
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
