package glyph

import "math"

// A Glyph is one drawn character. Start and End bound its width along its run's direction,
// without character or word spacing; Start ≤ End.
type Glyph struct {
	// Text is the character. A negative value stands for several, such as a ligature's, and ^Text
	// indexes the clusters of the page.
	Text       rune
	Start, End float32
}

// Em-box proportions relative to the font size. Font descriptors are too often wrong to be used.
const (
	Ascent  = 0.88
	Descent = 0.12
)

// A Run is a sequence of glyphs that share everything but their place along one baseline. Within a
// run no glyph starts more than a font size before the end of the one before it.
type Run struct {
	From, To int32 // its glyphs are the page's Glyphs[From:To]; never empty
	Font     int32 // index of the page's Fonts
	Mark     int32 // index of the page's Marks, or -1 for untagged content
	// Size is the height of an em on the page, in points.
	Size float32
	// Baseline is the position across the direction, text rise included. Vertical writing is given
	// the baseline that turned Latin text would have in the same column.
	Baseline float32
	Angle    Angle
	Classes  Class // the union of its glyphs' classes
	Flags    RunFlags
	Colour   Colour
}

// A Colour is that of a run's fill, with four bits each for red, green and blue. The zero value is black.
type Colour uint16

// SpotColour stands for every colour that is not given as grey, RGB or CMYK.
const SpotColour Colour = 1 << 12

// RunFlags say how a run was drawn.
type RunFlags uint16

// The run flags.
const (
	Upright    RunFlags = 1 << iota // set in vertical writing mode
	Thickened                       // made bold by stroking or overprinting
	Slanted                         // made italic by skewing
	Invisible                       // paints nothing, as in an OCR layer
	Hidden                          // not seen: off the page, clipped, covered, tiny, in a layer that is off, and so on
	Faint                           // painted translucent, as watermarks are
	Artifact                        // marked as not part of the document's content
	Pagination                      // an artifact marked as a running head, foot or page number
	Watermark                       // an artifact marked as a watermark
	Annotated                       // from a form field or an annotation
)

// Class is a set of properties of characters that later stages treat specially. A stage tests a
// run's classes once, and looks at its glyphs only if it must.
type Class uint8

// The classes.
const (
	Space       Class = 1 << iota // white space of any kind
	WordSpace                     // the one-byte code 32, to which word spacing applies (ISO 32000-2 §9.3.3)
	Accent                        // a combining mark, or a spacing accent that may be drawn over a letter
	RightToLeft                   // Arabic, Hebrew and the like
	Wide                          // CJK, Hangul and full-width forms
	Unknown                       // no Unicode: the text is U+FFFD
	Doubtful                      // Unicode by a guess, or from a mapping that looks wrong
	Overhanging                   // wider than the font says: see [Font.Extent]
)

// An Angle is a writing direction in whole degrees, from 0 to 359, clockwise on the displayed page.
// It defines a frame: "along" grows as the line is written, and "across" grows from one line to the
// next. Vertical writing and text turned clockwise thus share the frame of Down.
type Angle int16

// The four square directions.
const (
	Right Angle = 0
	Down  Angle = 90
	Left  Angle = 180
	Up    Angle = 270
)

// ToFrame converts a point of the page to the angle's frame.
func (a Angle) ToFrame(x, y float32) (along, across float32) {
	if a == Right {
		return x, y
	}
	sin, cos := a.sincos()
	return x*cos + y*sin, y*cos - x*sin
}

// ToPage is the inverse of ToFrame.
func (a Angle) ToPage(along, across float32) (x, y float32) {
	if a == Right {
		return along, across
	}
	sin, cos := a.sincos()
	return along*cos - across*sin, along*sin + across*cos
}

func (a Angle) sincos() (sin, cos float32) {
	switch a {
	case Down:
		return 1, 0
	case Left:
		return 0, -1
	case Up:
		return -1, 0
	}
	s, c := math.Sincos(float64(a) * math.Pi / 180)
	return float32(s), float32(c)
}
