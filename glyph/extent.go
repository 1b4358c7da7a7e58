package glyph

import (
	"math"
	"unicode"
)

// extent returns the true advance of a letter or digit if that is well beyond its width, or else 0.
// Some files give wrong widths and make up for them by moving each glyph, which would read as gaps
// between words. It is 0 unless the widths are in doubt anyway.
func (d *decoder) extent(code uint32, text string) float32 {
	if d.trust == trustAll && d.doubt == 0 && d.shown == nil {
		return 0
	}
	const minOverhang, maxExtent = 0.15, 1.2 // of the width, and of the em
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
	return min(advance, maxExtent*d.font.EmScale)
}

// Extent returns how far the glyph of a code reaches, where its class is [Overhanging].
// The code is the bytes that [Font.Next] took.
func (f *Font) Extent(code []byte) float32 {
	var number uint32
	for _, b := range code {
		number = number<<8 | uint32(b)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.extents[number]
}

// setExtent reports whether a code reaches beyond its width, and keeps how far.
func (f *Font) setExtent(code uint32, text string) bool {
	extent := f.decoder.extent(code, text)
	if extent == 0 || code > math.MaxUint16 {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.extents == nil {
		f.extents = map[uint32]float32{}
	}
	f.extents[code] = extent
	return true
}
