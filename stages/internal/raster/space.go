package raster

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/function"
)

// An rgb is a colour, each part from 0 to 1.
type rgb [3]float64

// A space is a colour space (ISO 32000-2 §8.6). It is not safe for concurrent use.
type space struct {
	components int
	ranges     []float64 // the least and the greatest value of each component
	toRGB      func(components []float64) rgb
	indexed    bool
	device     bool         // the components are gray, RGB or CMYK, much as an image file would have them
	profile    pdfobj.Value // the ICC profile that toRGB's results are in, if any
}

const (
	maxSpaceDepth = 6  // an index into tints of a profile is 3
	maxColorants  = 32 // ISO 32000-2 Annex C
)

// parseSpace returns nil for a space that is damaged, or that no image can have.
func parseSpace(v pdfobj.Value, depth int) *space {
	if depth > maxSpaceDepth {
		return nil
	}
	family := v
	if v.Kind() == pdfobj.Array {
		family = v.Index(0)
	}
	switch family.Name() {
	case "DeviceGray", "G", "CalGray":
		return deviceSpace(1)
	case "DeviceRGB", "RGB":
		return deviceSpace(3)
	case "CalRGB":
		return calibratedSpace(v.Index(1))
	case "DeviceCMYK", "CMYK", "CalCMYK":
		return deviceSpace(4)
	case "Lab":
		return labSpace(function.Numbers(v.Index(1).Get("Range"), -100, 100, -100, 100))
	case "ICCBased":
		return profileSpace(v.Index(1), depth)
	case "Indexed", "I":
		return indexedSpace(parseSpace(v.Index(1), depth+1), v.Index(2).Int(), v.Index(3))
	case "Separation":
		return tintSpace(1, parseSpace(v.Index(2), depth+1), v.Index(3))
	case "DeviceN":
		return tintSpace(v.Index(1).Len(), parseSpace(v.Index(2), depth+1), v.Index(3))
	}
	return nil
}

func unitRanges(components int) []float64 { return slices.Repeat([]float64{0, 1}, components) }

func deviceSpace(components int) *space {
	s := &space{components: components, device: true}
	switch components {
	case 1:
		s.toRGB = func(c []float64) rgb { return rgb{c[0], c[0], c[0]} }
	case 3:
		s.toRGB = func(c []float64) rgb { return rgb(c) }
	case 4:
		s.toRGB = printed
	default:
		return nil
	}
	s.ranges = unitRanges(components)
	return s
}

// How process inks look on coated paper, in sRGB. The overprints are indexed by cyan + 2 magenta + 4 yellow.
var (
	overprints = [8]rgb{
		{255, 255, 255}, {0, 174, 239}, {236, 0, 140}, {46, 49, 146},
		{255, 242, 0}, {0, 166, 81}, {237, 28, 36}, {54, 54, 57},
	}
	blackInk = rgb{35, 31, 32}
)

// printed mixes the overprints by the area that each covers. Taking CMY for the opposite of RGB would
// give colours far brighter than any viewer shows.
func printed(inks []float64) (c rgb) {
	for i, overprint := range &overprints {
		area := 1.0
		for ink, tint := range inks[:3] {
			if i>>ink&1 == 0 {
				tint = 1 - tint
			}
			area *= tint
		}
		for j := range c {
			c[j] += area * overprint[j] / 255
		}
	}
	for j := range c {
		c[j] *= 1 - inks[3]*(1-blackInk[j]/255)
	}
	return c
}

func profileSpace(profile pdfobj.Value, depth int) *space {
	if alternate := parseSpace(profile.Get("Alternate"), depth+1); alternate != nil && !alternate.device {
		return alternate
	}
	s := deviceSpace(profile.Get("N").Int())
	if s != nil && s.components < 4 { // a PNG cannot carry a profile of inks
		s.profile = profile
	}
	return s
}

func indexedSpace(base *space, highest int, lookup pdfobj.Value) *space {
	table := lookup.Bytes()
	if lookup.Kind() == pdfobj.Stream {
		table, _ = lookup.AppendDecoded(nil) // colours that are missing are zero, as in viewers
	}
	if base == nil || base.indexed || len(table) == 0 {
		return nil
	}
	palette := make([]rgb, max(0, min(highest, math.MaxUint8))+1)
	entry := make([]float64, base.components)
	for i := range palette {
		for j := range entry {
			if entry[j] = base.ranges[2*j]; i*len(entry)+j < len(table) {
				entry[j] += float64(table[i*len(entry)+j]) / math.MaxUint8 * (base.ranges[2*j+1] - entry[j])
			}
		}
		palette[i] = base.toRGB(entry)
	}
	return &space{
		components: 1, ranges: []float64{0, float64(len(palette) - 1)}, indexed: true, profile: base.profile,
		toRGB: func(c []float64) rgb { return palette[int(c[0]+0.5)] },
	}
}

func tintSpace(colorants int, alternate *space, transform pdfobj.Value) *space {
	if alternate == nil || colorants > maxColorants {
		return nil
	}
	f := function.Parse(transform, colorants)
	if f == nil {
		return nil
	}
	var results []float64
	padding := make([]float64, alternate.components)
	toRGB := func(tints []float64) rgb {
		results = append(f(results[:0], tints), padding...)
		return alternate.convert(results)
	}
	return &space{components: colorants, ranges: unitRanges(colorants), toRGB: toRGB, profile: alternate.profile}
}

// convert returns the colour of components that may be out of range. It may change them.
func (s *space) convert(components []float64) rgb {
	components = components[:s.components]
	for i, c := range components {
		components[i] = function.Clamp(c, s.ranges[2*i], s.ranges[2*i+1])
	}
	return s.toRGB(components)
}
