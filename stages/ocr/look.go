package ocr

import (
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
)

// What Tesseract does not say of a line is taken from the picture.
const (
	minBulletCover = 0.68 // of its box: a disc covers 0.79, and no letter as much
	minBulletSize  = 0.22 // of its line's height: a full stop is smaller
)

// direction tells the lines that Tesseract has turned by itself.
func (l pixelLine) direction() glyph.Angle {
	const minTurnedLength = 3 // in the line's widths: a single letter may be narrow
	switch n := len(l.words); {
	case l.box.Dy() < minTurnedLength*l.box.Dx() || n == 1 && len(l.words[0].text) < minTurnedLength:
		return glyph.Right
	case l.words[n-1].box.Min.Y < l.words[0].box.Min.Y:
		return glyph.Up
	}
	return glyph.Down
}

// isBullet reports whether a word is a solid dot or square, which Tesseract reads as e, ¢, © and the like.
func (v *view) isBullet(word pixelWord, line pixelLine) bool {
	ink := v.picture.Ink(word.box)
	small, large := float64(min(ink.Dx(), ink.Dy())), float64(max(ink.Dx(), ink.Dy()))
	const squareness = 0.75
	return len(line.words) > 1 && utf8.RuneCountInString(word.text) <= 2 && small >= squareness*large &&
		small >= minBulletSize*float64(line.box.Dy()) && v.picture.Cover(ink) >= minBulletCover
}
