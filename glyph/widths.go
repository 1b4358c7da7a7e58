package glyph

import (
	"math"

	"github.com/pdflow/pdflow/glyph/internal/span"
	"github.com/pdflow/pdflow/pdfobj"
)

// cidWidths holds the advances of a CIDFont in one writing direction (ISO 32000-2 §9.7.4.3).
type cidWidths struct {
	listed    span.Map // the bits of a float32
	otherwise float32
}

// of returns the advance of a CID, and whether the font lists it.
func (w *cidWidths) of(cid uint32) (width float32, listed bool) {
	if bits, ok := w.listed.Find(cid); ok {
		return math.Float32frombits(bits), true
	}
	return w.otherwise, false
}

// samples appends the first CIDs that are listed.
func (w *cidWidths) samples(dst []sample) []sample {
	for _, s := range w.listed {
		for cid, width := s.Lo, math.Float32frombits(s.Value); cid <= s.Hi && width > 0; cid++ {
			if len(dst) >= maxSamples {
				return dst
			}
			dst = append(dst, sample{code: cid, width: width})
		}
	}
	return dst
}

// cidWidths loads W and DW, or W2 and the advance in DW2.
func (fs *Fonts) cidWidths(array, otherwise pdfobj.Value, vertical bool) cidWidths {
	scale, stride := 0.001, 1
	if vertical {
		scale, stride = -scale, 3 // an advance upwards, and a position vector that is of no use here
	}
	w := cidWidths{otherwise: 1}
	if !otherwise.IsNull() {
		w.otherwise = finiteWidth(otherwise.Float() * scale)
	}
	w.listed = fs.widths.Get(widthsKey{array.ID(), vertical}, func() (span.Map, int) {
		listed := readCIDWidths(array, scale, stride)
		return listed, listed.Size()
	})
	return w
}

type widthsKey struct {
	array    pdfobj.ID
	vertical bool
}

// readCIDWidths reads entries of the forms "first [metrics …]" and "first last metrics". A glyph's
// metrics are stride numbers, the advance first.
func readCIDWidths(array pdfobj.Value, scale float64, stride int) span.Map {
	var b span.Builder
	add := func(lo, hi, width float64) {
		if lo >= 0 && lo <= min(hi, math.MaxUint16) {
			b.Add(uint32(lo), uint32(min(hi, math.MaxUint16)), math.Float32bits(finiteWidth(width*scale)))
		}
	}
	entry := make([]float64, 0, 5)
	for item := range array.Items() {
		if item.Kind() != pdfobj.Array {
			if entry = append(entry, item.Float()); len(entry) == 2+stride {
				add(entry[0], entry[1], entry[2])
				entry = entry[:0]
			}
			continue
		}
		if len(entry) == 0 {
			continue
		}
		cid, skip := entry[len(entry)-1], 0
		for number := range item.Items() {
			if skip--; skip < 0 {
				add(cid, cid, number.Float())
				cid, skip = cid+1, stride-1
			}
		}
		entry = entry[:0]
	}
	return b.Map()
}
