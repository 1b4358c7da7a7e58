package program

import (
	"slices"
	"sync"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// Outlines are the glyphs of a program, each drawn when it is asked for. They are immutable.
// The methods that find a glyph return 0 for none.
type Outlines struct {
	program *Program
	drawer  drawer
	names   []string // by glyph
	byChar  func() map[rune]int
	size    int
}

// A drawer draws the glyphs of one format.
type drawer interface {
	count() int
	// isEmpty reports whether a glyph is too short to paint, as those that a subset leaves out are.
	isEmpty(glyph int) bool
	// draw returns a glyph in ems, or nil if it is damaged.
	draw(glyph int) *outline.Outline
}

// ParseOutlines reads a program as [Parse] does, but keeps data.
func ParseOutlines(data []byte) *Outlines {
	o := &Outlines{program: Parse(data), size: len(data)}
	o.names, o.byChar = o.program.names, sync.OnceValue(o.indexByChar)
	switch formatOf(data) {
	case sfntFormat:
		if cff := table(data, "CFF "); cff != nil {
			o.drawer = readCFFOutlines(cff, o.OfChar)
		} else {
			o.drawer = readTrueType(data)
		}
	case cffFormat:
		o.drawer = readCFFOutlines(data, o.OfChar)
	default:
		o.drawer, o.names = readType1Outlines(data, o.OfChar)
	}
	return o
}

func (o *Outlines) indexByChar() map[rune]int {
	byChar := make(map[rune]int, min(len(o.names), len(o.program.byCode)))
	for glyph, name := range slices.Backward(o.names) {
		if text := []rune(charset.Text(name)); len(text) == 1 {
			byChar[text[0]] = glyph
		}
	}
	const endOfEncodings = 0x2700 // a simple font has nothing further up but by name
	for glyph, r := range o.program.chars {
		if r != 0 && r < endOfEncodings {
			byChar[r] = glyph
		}
	}
	return byChar
}

// Count returns the number of glyphs.
func (o *Outlines) Count() int { return o.drawer.count() }

// Has reports, without drawing it, whether a glyph exists and may paint something.
func (o *Outlines) Has(glyph int) bool {
	return glyph > 0 && glyph < o.Count() && !o.drawer.isEmpty(glyph)
}

// Draw returns a glyph in ems, or nil if it is missing or damaged.
func (o *Outlines) Draw(glyph int) *outline.Outline {
	if glyph <= 0 || glyph >= o.Count() {
		return nil
	}
	return o.drawer.draw(glyph)
}

// Named returns the glyph that has a name.
func (o *Outlines) Named(name string) int {
	if name == "" {
		return 0
	}
	return max(0, slices.Index(o.names, name))
}

// Name returns the name of a glyph, or "".
func (o *Outlines) Name(glyph int) string {
	if glyph <= 0 || glyph >= len(o.names) {
		return ""
	}
	return o.names[glyph]
}

// OfChar returns the glyph that the program's names or Unicode cmap give a character.
func (o *Outlines) OfChar(r rune) int { return o.byChar()[r] }

// OfCode returns the glyph of a code in the program's own encoding.
func (o *Outlines) OfCode(code byte) int {
	if o.program.standard {
		return o.OfChar(charset.Standard[code])
	}
	if _, isType1 := o.drawer.(*type1Outlines); isType1 {
		return o.Named(o.program.CodeName(code))
	}
	return int(o.program.byCode[code])
}

// OfCID returns the glyph of a CID, to which any CIDToGIDMap has been applied.
func (o *Outlines) OfCID(cid int) int { return o.program.GlyphOfCID(cid) }

// EndOfCIDs returns a number above every CID that has a glyph.
func (o *Outlines) EndOfCIDs() int {
	end := o.Count()
	for cid := range o.program.byCID {
		end = max(end, cid+1)
	}
	return end
}

// IsTrueType reports whether the glyphs are TrueType's, which are found by a cmap rather than by name.
func (o *Outlines) IsTrueType() bool {
	_, ok := o.drawer.(*trueType)
	return ok
}

// Size estimates the bytes that the outlines hold.
func (o *Outlines) Size() int {
	const perGlyph = 64
	return o.size + o.program.Size() + perGlyph*o.Count()
}
