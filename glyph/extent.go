package glyph

import (
	"math"
	"unicode"
)

// overhang returns how far a letter or digit truly reaches beyond its width, in hundredths of that.
// Some files give wrong widths and make up for them by moving each glyph, which would read as gaps
// between words. It is 0 unless the widths are in doubt anyway.
func (d *decoder) overhang(code uint32, text string) uint8 {
	if d.trust == trustAll && d.doubt == 0 && d.shown == nil {
		return 0
	}
	const minOverhang = 0.15
	r, width := onlyRune(text), d.face.width(code)
	if !doubtAll.covers(text) || width <= 0 || !unicode.In(r, unicode.L, unicode.Nd) {
		return 0
	}
	var advance float32
	switch {
	case d.shown != nil:
		advance = d.shown.Width(r)
	case d.font.Vertical, !d.doubt.covers(text) && !d.suspects(code, text):
	default:
		if o := d.drawing().draw(code); o != nil {
			advance = min(o.Advance, o.Bounds().X1+max(0, o.Bounds().X0)) * d.font.EmScale
		}
	}
	if advance < (1+minOverhang)*width {
		return 0
	}
	return uint8(min((advance/width-1)*hundredths, math.MaxUint8))
}

const hundredths = 100

// Extent returns how far the glyph reaches, which is its Width unless it is of the class [Overhanging].
func (c Char) Extent() float32 { return c.Width * (1 + float32(c.overhang)/hundredths) }
