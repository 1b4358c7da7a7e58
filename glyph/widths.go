package glyph

import (
	"bytes"
	"math"
	"strconv"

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
	for l := lexNumbers(array); ; {
		switch l.Next() {
		case pdfobj.TokenEOF:
			return b.Map()
		case pdfobj.TokenNumber:
			if entry = append(entry, l.Number); len(entry) == 2+stride {
				add(entry[0], entry[1], entry[2])
				entry = entry[:0]
			}
		case pdfobj.TokenArrayOpen:
			if len(entry) == 0 {
				continue
			}
			for cid, skip := entry[len(entry)-1], 0; nextNumber(&l); skip-- {
				if skip == 0 {
					add(cid, cid, l.Number)
					cid, skip = cid+1, stride
				}
			}
			entry = entry[:0]
		}
	}
}

// lexNumbers returns a lexer just inside an array of numbers and of arrays of numbers. Lexing such
// an array is twice as fast as ranging over its items.
func lexNumbers(array pdfobj.Value) pdfobj.Lexer {
	const depth = 2
	if array.Kind() != pdfobj.Array {
		return pdfobj.Lexer{}
	}
	return pdfobj.Lexer{Data: resolvedSyntax(nil, array, depth), Pos: len("[")}
}

// resolvedSyntax appends a value as it is written, but with its references followed.
func resolvedSyntax(dst []byte, v pdfobj.Value, depth int) []byte {
	const maxSize = 4 << 20 // of an array that lists one large array over and over
	if depth == 0 || v.Kind() != pdfobj.Array {
		return strconv.AppendFloat(append(dst, ' '), v.Float(), 'f', -1, 32)
	}
	raw := v.Raw()
	switch {
	case bytes.IndexByte(raw, 'R') >= 0:
		dst = append(dst, '[')
		for item := range v.Items() {
			if dst = resolvedSyntax(dst, item, depth-1); len(dst) > maxSize {
				break
			}
		}
		return append(dst, ']')
	case dst == nil:
		return raw
	}
	return append(dst, raw...)
}

// nextNumber moves to the next item of an array, and reports whether there is one. What is no number counts as 0.
func nextNumber(l *pdfobj.Lexer) bool {
	l.Number = 0
	token := l.Next()
	return token != pdfobj.TokenArrayClose && token != pdfobj.TokenEOF
}
