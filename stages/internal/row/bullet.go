package row

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A drawn bullet measures between these each way, and no side is more than bulletAspect times the other.
	smallestBullet, largestBullet, bulletAspect = 0.15, 1.1, 2
	// Its middle is between these heights above the baseline.
	lowestBullet, highestBullet = 0.1, 0.65
	// The gap between it and its text.
	leastBulletGap, widestBulletGap = 0.1, 3
	// In this share of a slide's height, a lone shape is the ornament of its title.
	titleBand = 0.15
	// A page with more small shapes than this shows a plot or a pattern.
	mostShapes = 512
)

// A drawnBullet is a shape or picture that stands where a row's bullet would.
type drawnBullet struct {
	row   *region.Row
	shape block.Box
}

// markDrawnBullets gives a marker to each row that has a shape or a small picture for its bullet. Only a slide
// may have a list of one item: elsewhere a lone shape is an icon or an ornament.
func (b *Builder) markDrawnBullets(p *region.Page) {
	if b.findShapes(p); len(b.shapes) == 0 || len(b.shapes) > mostShapes {
		return
	}
	slices.SortFunc(b.shapes, func(x, y block.Box) int { return cmp.Compare(x.Y0+x.Y1, y.Y0+y.Y1) })
	bullets := b.bullets[:0]
	for i := range p.Rows {
		if r := &p.Rows[i]; len(bullets) < mostShapes && mayHaveBullet(p, r) {
			if shape, ok := b.shapeBefore(r); ok && !isInSentence(p, i, shape) {
				bullets = append(bullets, drawnBullet{r, shape})
			}
		}
	}
	for _, bullet := range bullets {
		if r := bullet.row; p.IsSlide() && r.Baseline > titleBand*p.Height || slices.ContainsFunc(bullets, bullet.isTwin) {
			r.Marker, r.Start = region.Marker{Kind: script.SureMarker, Body: r.Start}, bullet.shape.X0
			p.ColumnOf(r).Left = min(p.ColumnOf(r).Left, r.Start)
		}
	}
	clear(bullets)
	b.bullets = bullets
}

func mayHaveBullet(p *region.Page, r *region.Row) bool {
	return r.Angle == p.Stats.Angle && r.Claim == 0 && !r.Marked()
}

// isInSentence reports whether a shape is a symbol that has wrapped: a word space parts it from the rest of a sentence.
func isInSentence(p *region.Page, i int, shape block.Box) bool {
	if i == 0 {
		return false
	}
	a, b := &p.Rows[i-1], &p.Rows[i]
	wraps := a.RunsInto(b) && p.ColumnOf(a).IsLong(a.End) && approx.Near(a.Start, shape.X0, region.AlignSlack*a.Size)
	return wraps && b.Start-shape.X1 < 2*region.WordSpace*b.Size
}

func (d drawnBullet) isTwin(other drawnBullet) bool {
	slack := region.FlushSlack * d.row.Size
	return other.row != d.row && approx.Near(d.shape.Width(), other.shape.Width(), slack) && approx.Near(d.shape.Height(), other.shape.Height(), slack)
}

// findShapes lists the graphics that are small and square enough for a bullet.
func (b *Builder) findShapes(p *region.Page) {
	b.shapes = b.shapes[:0]
	g, largest := &p.Source.Graphics, 2*largestBullet*p.Stats.BodySize
	for _, boxes := range [...][]block.Box{g.Drawings, g.Fills, g.Images, g.Rules} {
		for _, box := range boxes {
			long, short := max(box.Width(), box.Height()), min(box.Width(), box.Height())
			if long <= largest && long <= bulletAspect*short && len(b.shapes) <= mostShapes {
				b.shapes = append(b.shapes, p.InFrame(p.Stats.Angle, box))
			}
		}
	}
}

// shapeBefore returns the bullet of a row, which may be drawn in layers. Shapes side by side are something else.
func (b *Builder) shapeBefore(r *region.Row) (bullet block.Box, found bool) {
	middle := func(i int) float32 { return (b.shapes[i].Y0 + b.shapes[i].Y1) / 2 }
	i := sort.Search(len(b.shapes), func(i int) bool { return middle(i) >= r.Baseline-highestBullet*r.Size })
	for ; i < len(b.shapes) && middle(i) <= r.Baseline-lowestBullet*r.Size; i++ {
		shape := b.shapes[i]
		if gap := (r.Start - shape.X1) / r.Size; gap < leastBulletGap || gap > widestBulletGap {
			continue
		}
		if found {
			shape = shape.Union(bullet)
		}
		bullet, found = shape, true
	}
	side := max(bullet.Width(), bullet.Height()) / r.Size
	return bullet, found && smallestBullet <= side && side <= largestBullet
}
