package raster

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/pdflow/pdflow/stages/internal/function"
)

// A layout is a way of holding pixels in a PNG.
type layout struct {
	parts   int // of a colour: 1 or 3
	bits    int // of each
	alpha   bool
	palette bool // the one part is an index
}

// smallestLayout returns the one that takes least room and loses nothing.
func (p *painting) smallestLayout() layout {
	c := p.colors
	l := layout{parts: 3, bits: max(c.bits, 8), alpha: c.key != nil || p.mask != nil}
	if c.space.components > 1 {
		return l
	}
	needsGray := c.space.device && (c.bits == 8 && c.key == nil || !c.space.profile.IsNull())
	if c.bits <= 8 && p.mask == nil && !needsGray {
		return layout{parts: 1, bits: c.bits, palette: true}
	}
	if c.space.device {
		l.parts = 1
	}
	return l
}

func (l layout) rowBytes(width int) int {
	channels := l.parts
	if l.alpha {
		channels++
	}
	return int((int64(width)*int64(channels*l.bits) + 7) / 8)
}

func (l layout) appendPixel(dst []byte, p pixel) []byte {
	for _, part := range p.rgb[:l.parts] {
		dst = l.appendLevel(dst, part)
	}
	if l.alpha {
		dst = l.appendLevel(dst, p.alpha)
	}
	return dst
}

func (l layout) appendLevel(dst []byte, x float64) []byte {
	if x = function.Clamp(x, 0, 1); l.bits == 16 {
		return binary.BigEndian.AppendUint16(dst, uint16(x*math.MaxUint16+0.5))
	}
	return append(dst, uint8(x*math.MaxUint8+0.5))
}

// A painter gives the rows of a painting, one at a time.
type painter struct {
	*painting
	layout
	// known holds the pixel for each pair of a sample and a mask's sample that has been met. It is nil
	// if there could be more pairs than pixels.
	known [][]byte
}

func newPainter(p *painting) *painter {
	w := &painter{painting: p, layout: p.smallestLayout()}
	colors, masks := p.colors.choices(), p.mask.choices()
	if int64(colors*masks) < p.grid.pixels() && colors*masks > 0 {
		w.known = make([][]byte, colors*masks)
	}
	return w
}

// choices counts the results of choice, or is 0 if a pixel is more than a byte's worth.
func (r *reader) choices() int {
	switch {
	case r == nil:
		return 1
	case r.space.components > 1 || r.bits > 8:
		return 0
	}
	return 1<<r.bits + 1
}

// choice returns one more than the sample that covers a pixel of the grid, or 0 without a row.
func (w *painter) choice(r *reader, row []byte, x int) int {
	if row == nil {
		return 0
	}
	bit := nearest(x, r.width, w.grid.width) * r.bits
	return int(row[bit>>3]<<(bit&7)>>((8-r.bits)&7)) + 1
}

// repeats reports whether a row is the same as the one above.
func (w *painter) repeats(y int) bool {
	return y > 0 && bytes.Equal(w.row(w.colors, y), w.row(w.colors, y-1)) && bytes.Equal(w.row(w.mask, y), w.row(w.mask, y-1))
}

func (w *painter) appendRow(dst []byte, y int) []byte {
	colorRow, maskRow := w.row(w.colors, y), w.row(w.mask, y)
	if w.palette {
		return append(dst, colorRow[:w.rowBytes(w.grid.width)]...)
	}
	masks := w.mask.choices()
	for x := range w.grid.width {
		if w.known == nil {
			dst = w.appendPixel(dst, w.at(colorRow, maskRow, x))
			continue
		}
		known := &w.known[w.choice(w.colors, colorRow, x)*masks+w.choice(w.mask, maskRow, x)]
		if *known == nil {
			*known = w.appendPixel(nil, w.at(colorRow, maskRow, x))
		}
		dst = append(dst, *known...)
	}
	return dst
}
