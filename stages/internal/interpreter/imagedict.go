package interpreter

import (
	"cmp"

	"github.com/pdflow/pdflow/pdfobj"
)

// imageTraits are what an image's dictionary tells of its look.
type imageTraits struct {
	opaque, monochrome bool
	pixels             float32
}

// An imageDict is what is used of an image's dictionary, raw. Some pages have thousands of inline images,
// so it is read in one pass.
type imageDict struct {
	stencil, bits, width, height, space, filter, length spellings
	softMask, mask, maskInData                          spellings // which have no short one
}

// spellings are the values of a key as an inline image may abbreviate it, and in full (ISO 32000-2 §8.9.7).
type spellings struct{ short, long pdfobj.Value }

func (s *spellings) value() pdfobj.Value {
	if v := s.short.Resolve(); !v.IsNull() {
		return v
	}
	return s.long.Resolve()
}

func (d *imageDict) read(dict pdfobj.Value) {
	for key, value := range dict.RawEntries() {
		if s := d.field(key); s != nil {
			const longestShort = len("BPC")
			v := &s.long
			if len(key) <= longestShort {
				v = &s.short
			}
			if v.IsNull() {
				*v = value
			}
		}
	}
}

func (d *imageDict) field(key []byte) *spellings {
	switch string(key) {
	case "IM", "ImageMask":
		return &d.stencil
	case "BPC", "BitsPerComponent":
		return &d.bits
	case "W", "Width":
		return &d.width
	case "H", "Height":
		return &d.height
	case "CS", "ColorSpace":
		return &d.space
	case "F", "Filter":
		return &d.filter
	case "L", "Length":
		return &d.length
	case "SMask":
		return &d.softMask
	case "Mask":
		return &d.mask
	case "SMaskInData":
		return &d.maskInData
	}
	return nil
}

func (d *imageDict) traits(space pdfobj.Value) imageTraits {
	stencil := d.stencil.value().Bool()
	return imageTraits{
		opaque:     !stencil && d.softMask.long.IsNull() && d.mask.long.IsNull() && d.maskInData.value().Int() == 0,
		monochrome: stencil || d.bits.value().Int() == 1 || readSpace(space) == greySpace,
		pixels:     float32(d.width.value().Float() * d.height.value().Float()),
	}
}

// statedLength returns the length of an inline image's data by its dictionary, or 0.
func (d *imageDict) statedLength(space pdfobj.Value) int {
	if n := d.length.value().Int(); n > 0 || !d.filter.value().IsNull() {
		return n
	}
	bits := cmp.Or(d.bits.value().Float(), 1)
	if !d.stencil.value().Bool() {
		bits *= float64(components(space))
	}
	const maxLength = 1 << 30
	row := int(min(d.width.value().Float()*bits+7, maxLength)) / 8
	return int(min(float64(row)*d.height.value().Float(), maxLength))
}
