package glyph

import (
	"slices"
	"sync"
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/shape"
)

// A recogniser reads the glyphs of a font by their shapes. It surveys them in blocks of neighbouring
// codes: a subset is one block, and a whole font keeps each of its scripts together.
type recogniser struct {
	drawing *drawing
	codes   []uint32
	blocks  []func() *surveyed
}

// surveyed is a block of glyphs, nil for those that have no outline.
type surveyed struct {
	face   *shape.Face
	glyphs []*shape.Glyph
}

const maxBlock = 192 // glyphs

func newRecogniser(d *drawing) *recogniser {
	r := &recogniser{drawing: d, codes: d.codes()}
	r.blocks = make([]func() *surveyed, (len(r.codes)+maxBlock-1)/maxBlock)
	for i := range r.blocks {
		r.blocks[i] = sync.OnceValue(func() *surveyed { return r.survey(r.codes[r.start(i):r.start(i+1)]) })
	}
	return r
}

// start returns the index of a block's first code. The blocks are of about one size.
func (r *recogniser) start(block int) int { return min(block*r.blockSize(), len(r.codes)) }

func (r *recogniser) blockSize() int { return (len(r.codes) + len(r.blocks) - 1) / len(r.blocks) }

func (r *recogniser) survey(codes []uint32) *surveyed {
	s := &surveyed{glyphs: make([]*shape.Glyph, len(codes))}
	var inked []*shape.Glyph
	for i, code := range codes {
		if o := r.drawing.draw(code); o != nil && !o.Blank() {
			s.glyphs[i] = shape.Compare(o, o.Advance)
			inked = append(inked, s.glyphs[i])
		}
	}
	s.face = shape.Survey(inked, r.drawing.emIsGuess)
	return s
}

// read returns what a code's glyph may be, or false if it has no ink.
func (r *recogniser) read(code uint32) (shape.Reading, bool) {
	i, found := slices.BinarySearch(r.codes, code)
	if !found {
		return shape.Reading{}, false
	}
	block := r.blocks[i/r.blockSize()]()
	g := block.glyphs[i%r.blockSize()]
	if g == nil {
		return shape.Reading{}, false
	}
	return block.face.Read(g), true
}

// isSpace reports whether a code has a width and paints nothing. A font that is blank throughout, as
// that of an OCR layer is, has no spaces, unless a space is all that it is for.
func (d *decoder) isSpace(code uint32) bool {
	o := d.drawing().draw(code)
	if o == nil || !o.Blank() || d.face.width(code) <= 0 {
		return false
	}
	return len(d.drawing().codes()) > 1 || len(d.face.samples(nil)) == 1
}

// isHonest reports whether the font's letters are, on the whole, the ones that it claims.
func (d *decoder) isHonest() bool {
	const maxCodes, minLetters = 64, 4
	like, unlike := 0, 0
	for _, code := range d.drawing().sample(maxCodes) {
		text, class := d.mapped(code)
		if class != 0 || !unicode.Is(unicode.Latin, onlyRune(text)) {
			continue
		}
		if reading, inked := d.recogniser().read(code); inked && reading.Resembles(text) {
			like++
		} else if inked {
			unlike++
		}
	}
	return like >= minLetters && like > unlike
}

// byShape corrects, by the look of its glyph, a text that is Unknown, Doubtful or not corroborated.
func (d *decoder) byShape(code uint32, text string, class Class) (string, Class) {
	reading, inked := d.recogniser().read(code)
	switch {
	case !inked && (class == Unknown || text == " ") && d.isSpace(code):
		return " ", 0
	case !inked:
		return text, class
	case class == Unknown, isPrivateUse(onlyRune(text)) && reading.Legible():
		if best, sure := reading.Best(); best != "" {
			return best, doubtfulUnless(sure)
		}
		return text, class
	case reading.Confirms(Clean(text)):
		return text, 0
	case class == 0 && unicode.In(onlyRune(text), unicode.L, unicode.Nd) && d.isHonest():
		return text, 0 // a letter of a fanciful face
	}
	return overrule(reading, text, class)
}

// overrule settles between a glyph and a text that it does not look like.
func overrule(reading shape.Reading, text string, class Class) (string, Class) {
	best, sure := reading.Best()
	switch refuted := reading.Refutes(Clean(text)); {
	case class == Doubtful && sure && doubtAll.covers(text):
		return best, 0
	case !refuted:
		return text, class
	case reading.Overrules():
		return best, doubtfulUnless(sure)
	}
	return text, Doubtful
}

func doubtfulUnless(sure bool) Class {
	if sure {
		return 0
	}
	return Doubtful
}
