package raster

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/function"
)

// A reader gives the colours of an image's pixels.
type reader struct {
	*Samples
	key        []float64 // the ranges of samples that are transparent (ISO 32000-2 §8.9.6.4)
	samples    []uint32  // of the latest pixel
	components []float64
	latest     pixel
}

type pixel struct {
	rgb
	alpha float64
}

func newReader(p *Samples) *reader {
	n := p.space.components
	r := &reader{Samples: p, samples: make([]uint32, n), components: make([]float64, n)}
	if key := function.Numbers(p.source.Dict.Get("Mask")); len(key) >= 2*n {
		r.key = key
	}
	r.convert()
	return r
}

func (r *reader) at(row []byte, x int) pixel {
	changed := false
	for i, previous := range r.samples {
		r.samples[i] = function.Sample(row, x*len(r.samples)+i, r.bits)
		changed = changed || r.samples[i] != previous
	}
	if changed {
		r.convert()
	}
	return r.latest
}

// convert finds the colour of the latest samples.
func (r *reader) convert() {
	r.latest.alpha = 0
	for i, sample := range r.samples {
		s := float64(sample)
		r.components[i] = r.decode[2*i] + s*(r.decode[2*i+1]-r.decode[2*i])/float64(r.highest())
		if r.key == nil || s < r.key[2*i] || s > r.key[2*i+1] {
			r.latest.alpha = 1
		}
	}
	r.latest.rgb = r.space.convert(r.components)
}

// A painting is an image with its mask, on the grid of whichever has more pixels.
type painting struct {
	colors, mask *reader
	grid         *Samples
	stencil      bool // the mask is opaque where it is black
	matte        *rgb // what the colours were blended with (ISO 32000-2 §11.6.5.2)
}

func newPainting(colors, mask *Samples) *painting {
	p := &painting{colors: newReader(colors), grid: colors}
	if mask == nil {
		return p
	}
	p.mask, p.stencil = newReader(mask), colors.source.Dict.Get("SMask").Kind() != pdfobj.Stream
	if mask.pixels() > colors.pixels() {
		p.grid = mask
	}
	if matte := function.Numbers(mask.source.Dict.Get("Matte")); len(matte) == colors.space.components && !colors.space.indexed {
		p.matte = new(colors.space.convert(matte))
	}
	return p
}

func (p *Samples) pixels() int64 { return int64(p.width) * int64(p.rows) }

// nearest returns which of n pixels covers the middle of pixel i of the grid's.
func nearest(i, n, grid int) int {
	if n == grid {
		return i
	}
	return int((2*int64(i) + 1) * int64(n) / int64(2*grid))
}

// row returns the row of r that covers one in the grid; past r's data, or without r, nil.
func (p *painting) row(r *reader, y int) []byte {
	if r == nil {
		return nil
	}
	if y = nearest(y, r.height, p.grid.height); y >= r.rows {
		return nil
	}
	return r.data[y*r.stride:][:r.stride]
}

// sample returns the pixel in a row of r that covers one in the grid; without a row, nothing.
func (p *painting) sample(r *reader, row []byte, x int) pixel {
	if row == nil {
		return pixel{}
	}
	return r.at(row, nearest(x, r.width, p.grid.width))
}

// at returns a pixel of the grid, given the rows that cover it.
func (p *painting) at(colorRow, maskRow []byte, x int) pixel {
	c := p.sample(p.colors, colorRow, x)
	if p.mask == nil {
		return c
	}
	if mask := p.sample(p.mask, maskRow, x); mask.alpha > 0 { // a mask that is cut short hides nothing
		if p.stencil {
			mask.rgb[0] = 1 - mask.rgb[0]
		}
		c.alpha *= mask.rgb[0]
	}
	for i := 0; i < len(c.rgb) && p.matte != nil && c.alpha > 0; i++ {
		c.rgb[i] = p.matte[i] + (c.rgb[i]-p.matte[i])/c.alpha
	}
	return c
}

// palette returns the colour and the alpha of each sample, for an image of one component.
func (r *reader) palette() (colors, alphas []byte) {
	for sample := range r.highest() + 1 {
		r.samples[0] = sample
		r.convert()
		entry := layout{parts: 3, alpha: true, bits: 8}.appendPixel(nil, r.latest)
		colors, alphas = append(colors, entry[:3]...), append(alphas, entry[3])
	}
	return colors, alphas
}
