package raster

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/export/internal/function"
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

func (r *reader) at(x, y int) pixel {
	row, changed := r.data[y*r.stride:], false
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

// level scales a part of a colour to a whole number.
func level(x, highest float64) uint16 { return uint16(function.Clamp(x, 0, 1)*highest + 0.5) }

func (p pixel) narrow() color.NRGBA {
	part := func(x float64) uint8 { return uint8(level(x, math.MaxUint8)) }
	return color.NRGBA{part(p.rgb[0]), part(p.rgb[1]), part(p.rgb[2]), part(p.alpha)}
}

func (p pixel) wide() color.NRGBA64 {
	part := func(x float64) uint16 { return level(x, math.MaxUint16) }
	return color.NRGBA64{part(p.rgb[0]), part(p.rgb[1]), part(p.rgb[2]), part(p.alpha)}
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

// sample returns the pixel of r that covers the middle of one in the grid; past r's data, nothing.
func (p *painting) sample(r *reader, x, y int) pixel {
	if r.Samples != p.grid {
		x = int((2*int64(x) + 1) * int64(r.width) / int64(2*p.grid.width))
		y = int((2*int64(y) + 1) * int64(r.height) / int64(2*p.grid.height))
	}
	if y >= r.rows {
		return pixel{}
	}
	return r.at(x, y)
}

func (p *painting) at(x, y int) pixel {
	c := p.sample(p.colors, x, y)
	if p.mask == nil {
		return c
	}
	if mask := p.sample(p.mask, x, y); mask.alpha > 0 { // a mask that is cut short hides nothing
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

// A layout is a way of holding pixels.
type layout uint8

const (
	paletted layout = iota
	gray8
	gray16
	color8
	color16
)

func (l layout) pixelBytes() int64 { return [...]int64{1, 1, 2, 4, 8}[l] }

// layout returns the smallest that loses nothing.
func (p *painting) layout() layout {
	c := p.colors
	isGray := c.space.components == 1 && c.space.device && c.key == nil && p.mask == nil
	switch {
	case isGray && c.bits == 16:
		return gray16
	case c.bits == 16:
		return color16
	case isGray && (c.bits == 8 || !c.space.profile.IsNull()):
		return gray8
	case c.space.components == 1 && p.mask == nil:
		return paletted
	}
	return color8
}

// canvas returns an empty image, and the function that paints one of its pixels.
func (p *painting) canvas() (image.Image, func(x, y int)) {
	bounds := image.Rect(0, 0, p.grid.width, p.grid.rows)
	switch p.layout() {
	case paletted:
		c := p.colors
		m := image.NewPaletted(bounds, c.palette())
		return m, func(x, y int) { m.SetColorIndex(x, y, uint8(function.Sample(c.data[y*c.stride:], x, c.bits))) }
	case gray8:
		m := image.NewGray(bounds)
		return m, func(x, y int) { m.SetGray(x, y, color.Gray{p.at(x, y).narrow().R}) }
	case gray16:
		m := image.NewGray16(bounds)
		return m, func(x, y int) { m.SetGray16(x, y, color.Gray16{p.at(x, y).wide().R}) }
	case color16:
		m := image.NewNRGBA64(bounds)
		return m, func(x, y int) { m.SetNRGBA64(x, y, p.at(x, y).wide()) }
	default:
		m := image.NewNRGBA(bounds)
		return m, func(x, y int) { m.SetNRGBA(x, y, p.at(x, y).narrow()) }
	}
}

// palette returns the colour of each sample, for an image of one component.
func (r *reader) palette() color.Palette {
	palette := slices.Grow(color.Palette{}, int(r.highest())+1)
	for sample := range r.highest() + 1 {
		r.samples[0] = sample
		r.convert()
		palette = append(palette, r.latest.narrow())
	}
	return palette
}
