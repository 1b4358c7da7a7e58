// Package figure finds a page's pictures.
package figure

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
)

const (
	// A picture is at least this many ems each way, and one that covers more than backdropShare of the
	// page's area is only its background.
	leastSide     = 3
	backdropShare = 0.6
	// Only so many pictures of a page are considered, which bounds the work.
	mostFigures = 64
)

// New returns a detector that lists the bounds of the page's pictures. It claims no lines.
func New() region.Detector { return region.Detector{Page: find} }

func find(p *region.Page, _ []region.Item) {
	for _, boxes := range [...][]block.Box{p.Source.Images, p.Source.Drawings} {
		for _, b := range boxes {
			large := min(b.Width(), b.Height()) >= leastSide*p.Stats.BodySize
			if large && b.Width()*b.Height() < backdropShare*p.Width*p.Height && len(p.Figures) < mostFigures {
				p.Figures = append(p.Figures, b)
			}
		}
	}
}
