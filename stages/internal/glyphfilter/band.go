package glyphfilter

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// On a page without a believable box, text is kept this many spreads beyond the quartiles. A spread
// is the interquartile range, but at least minSpread median sizes.
const (
	bandSpreads = 3
	minSpread   = 1.2
)

// A sample is a size or a baseline, with the number of glyphs that have it.
type sample struct {
	value  float32
	weight int32
}

// bandSamples gathers the samples of one band.
type bandSamples struct {
	angle            glyph.Angle
	glyphs           int
	baselines, sizes []sample
}

// A bandFinder is the scratch for measuring bands.
type bandFinder struct {
	directions []bandSamples
	place      [360]int16 // by angle, the index in directions plus one
}

// measure sets the page's bands, in time linear in its runs.
func (s *bandFinder) measure(p *page) {
	for i := range p.Runs {
		r := &p.Runs[i]
		d, n := s.direction(r.Angle), r.To-r.From
		d.glyphs += int(n)
		d.baselines = addSample(d.baselines, r.Baseline, n)
		d.sizes = addSample(d.sizes, r.Size, n)
	}
	p.Bands, p.BodySize, p.Angle = p.Bands[:0], 0, glyph.Right
	for i := range s.directions {
		d := &s.directions[i]
		n := d.glyphs
		p.Bands = append(p.Bands, filter.Band{
			Angle: d.angle, Glyphs: n, Size: nth(d.sizes, n/2, n),
			First: nth(d.baselines, n/4, n), Median: nth(d.baselines, n/2, n), Third: nth(d.baselines, n*3/4, n),
		})
		s.place[d.angle] = 0
	}
	s.directions = s.directions[:0]
	slices.SortStableFunc(p.Bands, func(a, b filter.Band) int { return cmp.Compare(b.Glyphs, a.Glyphs) })
	if len(p.Bands) > 0 {
		p.BodySize, p.Angle = p.Bands[0].Size, p.Bands[0].Angle
	}
}

func (s *bandFinder) direction(angle glyph.Angle) *bandSamples {
	if s.place[angle] == 0 {
		n := len(s.directions)
		s.directions = slices.Grow(s.directions, 1)[:n+1]
		d := &s.directions[n]
		const usualSamples = 256
		*d = bandSamples{angle: angle, baselines: recycle.Room(d.baselines, usualSamples), sizes: recycle.Room(d.sizes, usualSamples)}
		s.place[angle] = int16(n + 1)
	}
	return &s.directions[s.place[angle]-1]
}

// addSample merges repeats, which leaves about one sample a line.
func addSample(samples []sample, value float32, weight int32) []sample {
	if n := len(samples); n > 0 && samples[n-1].value == value {
		samples[n-1].weight += weight
		return samples
	}
	return append(samples, sample{value, weight})
}

// nth returns the value that glyph n of the total would have were they sorted. It reorders the samples.
func nth(samples []sample, n, total int) float32 {
	const guesses = 4
	for round := 0; ; round++ {
		// Quickselect. Lines mostly come in order, so the first pivots are where the answer would then be.
		// Later ones are random, which bounds the time for any order and never changes the result.
		pivot := samples[int64(len(samples))*int64(n)/int64(total)].value
		if round >= guesses {
			pivot = samples[rand.IntN(len(samples))].value
		}
		less, more, lessWeight, equalWeight := 0, 0, 0, 0
		for i, s := range samples {
			if s.value > pivot {
				continue
			}
			samples[i], samples[more] = samples[more], s
			if s.value < pivot {
				samples[more], samples[less] = samples[less], s
				less++
				lessWeight += int(s.weight)
			} else {
				equalWeight += int(s.weight)
			}
			more++
		}
		switch {
		case n < lessWeight:
			samples, total = samples[:less], lessWeight
		case n < lessWeight+equalWeight:
			return pivot
		default:
			samples, n, total = samples[more:], n-lessWeight-equalWeight, total-lessWeight-equalWeight
		}
	}
}

// hideOutliers hides the runs that lie both outside their band and off the assumed page.
func (p *page) hideOutliers() {
	var bands [360]*filter.Band
	for i := range p.Bands {
		bands[p.Bands[i].Angle] = &p.Bands[i]
	}
	for i := range p.Runs {
		r := &p.Runs[i]
		b := bands[r.Angle]
		margin := bandSpreads * max(b.Third-b.First, minSpread*b.Size)
		inBand := b.First-margin <= r.Baseline && r.Baseline <= b.Third+margin
		if !inBand && !p.inset(0).Contains(r.Angle.ToPage(p.Glyphs[r.From].Start, r.Baseline)) {
			r.Flags |= glyph.Hidden
		}
	}
}
