package interpreter

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// A colourSpace is what is known of one (ISO 32000-2 §8.6).
type colourSpace uint8

const (
	// The first three are device spaces, or calibrated ones with as many components.
	greySpace colourSpace = iota
	rgbSpace
	cmykSpace
	tintSpace    // Separation and DeviceN
	otherSpace   // Indexed and Lab
	unknownSpace // need not be opaque: patterns, the colourant None, and what cannot be read
)

// A colour has a byte for each of four components, and above them the space that they are in. Grey is
// held as RGB, and so are the white and the black of CMYK.
type colour uint64

const (
	spaceShift = 32

	black         = colour(rgbSpace) << spaceShift
	white         = black | 0xFFFFFF
	untinted      = colour(tintSpace) << spaceShift // white as a rule, but not for certain
	unknownColour = colour(otherSpace) << spaceShift
)

func (c colour) space() colourSpace { return colourSpace(c >> spaceShift) }

// coarse returns the colour as a run keeps it.
func (c colour) coarse() glyph.Colour {
	switch c.space() {
	case rgbSpace:
		return glyph.Colour(c>>12&0xF00 | c>>8&0xF0 | c>>4&0xF)
	case cmykSpace:
		light := func(ink colour) glyph.Colour { return glyph.Colour((0xFF - ink&0xFF) * (0xFF - c&0xFF) >> 12) }
		return light(c>>24)<<8 | light(c>>16)<<4 | light(c>>8)
	}
	return glyph.SpotColour
}

// matches reports whether it is certain that the eye cannot tell two colours apart.
func (c colour) matches(d colour) bool {
	const tolerance = 3 // of 255
	if c.space() != d.space() || c.space() > cmykSpace {
		return false
	}
	for shift := 0; shift < spaceShift; shift += 8 {
		if diff := int(uint8(c>>shift)) - int(uint8(d>>shift)); diff > tolerance || diff < -tolerance {
			return false
		}
	}
	return true
}

// An ink is what fills or strokes.
type ink struct {
	colour colour
	alpha  float32
	space  colourSpace
}

// set makes the operands the ink's colour in a space.
func (i *ink) set(space colourSpace, o *operands) {
	i.space, i.colour = space, unknownColour
	switch {
	case space == greySpace && o.count == 1:
		i.colour = black | o.component(1)*0x010101
	case space == rgbSpace && o.count == 3:
		i.colour = black | o.component(3)<<16 | o.component(2)<<8 | o.component(1)
	case space == cmykSpace && o.count == 4:
		i.colour = o.cmyk()
	case space == tintSpace && o.allZero():
		i.colour = untinted
	}
}

// component returns the number that stands back places before the operator, scaled to a byte.
func (o *operands) component(back uint) colour {
	switch n := o.number(back); {
	case n >= 1:
		return 0xFF
	case n > 0:
		return colour(n*0xFF + 0.5)
	}
	return 0
}

func (o *operands) cmyk() colour {
	const noInk = colour(cmykSpace) << spaceShift
	switch c := noInk | o.component(4)<<24 | o.component(3)<<16 | o.component(2)<<8 | o.component(1); {
	case uint8(c) == 0xFF:
		return black
	case c.matches(noInk):
		return white
	default:
		return c
	}
}

func (o *operands) allZero() bool {
	for back := range min(o.count, uint(len(o.numbers))) {
		if o.number(back+1) != 0 {
			return false
		}
	}
	return o.count > 0
}

// setColour is sc and scn, and their twins for strokes.
func (w *Worker) setColour(i *ink) {
	if len(w.name()) > 0 { // of a pattern
		i.space = unknownSpace
	}
	i.set(i.space, &w.operands)
}

// setSpace is cs and CS.
func (w *Worker) setSpace(i *ink, name []byte) {
	space, known := w.names.spaces.find(w.scope, name)
	if !known {
		v := pdfobj.ParseValue(name)
		if bytes.HasPrefix(name, []byte("/Device")) || v.Is("Pattern") {
			*space = readSpace(v)
		} else {
			v = w.resource(colorSpaces, name).Resolve()
			*space = w.shared.spaces.Get(v.ID(), func() (colourSpace, int) { return readSpace(v), 0 })
		}
	}
	if i.space, i.colour = *space, unknownColour; *space <= rgbSpace {
		i.colour = black
	}
}

func readSpace(v pdfobj.Value) colourSpace {
	switch firstName(v) {
	case "Separation", "DeviceN":
		for name := range v.Index(1).Items() {
			if name.Is("None") {
				return unknownSpace
			}
		}
		if v.Index(1).Is("None") {
			return unknownSpace
		}
		return tintSpace
	case "I", "Indexed", "Lab":
		return otherSpace
	case "ICCBased":
		if profile := v.Index(1); profile.Get("Range").Index(1).Float() > 1 || firstName(profile.Get("Alternate")) == "Lab" {
			return otherSpace
		}
	}
	switch components(v) {
	case 1:
		return greySpace
	case 3:
		return rgbSpace
	case 4:
		return cmykSpace
	}
	return unknownSpace
}

// components returns how many samples a pixel has in a colour space, or 0 if that is unknown.
func components(space pdfobj.Value) int {
	switch firstName(space) {
	case "G", "DeviceGray", "CalGray", "I", "Indexed", "Separation":
		return 1
	case "RGB", "DeviceRGB", "CalRGB", "Lab":
		return 3
	case "CMYK", "DeviceCMYK":
		return 4
	case "ICCBased":
		return space.Index(1).Get("N").Int()
	}
	return 0
}
