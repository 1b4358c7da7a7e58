package charset

import "slices"

// Metrics are the widths of one of the standard 14 fonts.
type Metrics struct {
	chars  []rune   // ascending
	widths []uint16 // in thousandths of an em
}

// Width returns the advance of a character in ems, or 0 if the font lacks it.
func (m *Metrics) Width(r rune) float32 {
	i, ok := slices.BinarySearch(m.chars, r)
	if !ok {
		return 0
	}
	return float32(m.widths[i]) / 1000
}

// TypicalWidth returns the advance in ems that a Latin-1 letter, a digit, a space, a comma or a
// full stop has in text faces: the mean of Times and Helvetica. For other characters it is 0.
func TypicalWidth(r rune) float32 {
	if r < 0 || int(r) >= len(typicalWidths) {
		return 0
	}
	return float32(typicalWidths[r]) / 1000
}
