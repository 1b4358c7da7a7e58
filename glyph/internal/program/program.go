// Package program reads an embedded TrueType, OpenType, CFF or Type 1 font program: the characters that
// its glyphs stand for and, separately, their outlines. It keeps what it can of a damaged program.
package program

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// A Program is immutable, and holds none of the bytes that it was read from. The zero value knows nothing.
type Program struct {
	glyphs   int            // how many a TrueType program has
	names    []string       // by glyph
	chars    []rune         // by glyph: the Unicode cmap, inverted
	byCID    map[int]uint16 // the glyphs of a CID-keyed CFF font
	byCode   [256]uint16    // the glyphs of one-byte codes, or 0
	standard bool           // whether the built-in encoding is StandardEncoding
}

// The formats of programs.
const (
	type1Format = iota
	cffFormat
	sfntFormat
)

// formatOf recognises a program by its content: files often declare the wrong kind.
func formatOf(data []byte) int {
	const cffMajorVersion = 1
	switch signature := string(data[:min(4, len(data))]); {
	case signature == "\x00\x01\x00\x00", signature == "true", signature == "OTTO", signature == "ttcf":
		return sfntFormat
	case bytes.HasPrefix(data, []byte{cffMajorVersion}):
		return cffFormat
	}
	return type1Format
}

// Parse reads what a program tells of its characters.
func Parse(data []byte) *Program {
	p := new(Program)
	switch formatOf(data) {
	case sfntFormat:
		p.readSFNT(data)
	case cffFormat:
		p.readCFF(data)
	default:
		p.readType1(data)
	}
	return p
}

// Glyphs returns the number of glyphs of a TrueType program.
func (p *Program) Glyphs() int { return p.glyphs }

// CodeText returns the text of a code in the program's own encoding, or "".
func (p *Program) CodeText(code byte) string {
	if r := charset.Standard[code]; p.standard && r != 0 {
		return string(r)
	}
	return p.GlyphText(int(p.byCode[code]))
}

// CodeName returns the name of a code's glyph in the program's own encoding, or "".
func (p *Program) CodeName(code byte) string {
	if glyph := int(p.byCode[code]); glyph > 0 && glyph < len(p.names) {
		return p.names[glyph]
	}
	return ""
}

// GlyphOfCID returns the glyph that a CFF program has for a CID (ISO 32000-2 §9.7.4.2).
func (p *Program) GlyphOfCID(cid int) int {
	if p.byCID == nil {
		return cid
	}
	return int(p.byCID[cid])
}

// GlyphText returns the text of a glyph, or "".
func (p *Program) GlyphText(glyph int) string {
	if glyph <= 0 {
		return ""
	}
	var r rune
	if glyph < len(p.chars) {
		r = p.chars[glyph]
	}
	if rank(r) <= privateUse && glyph < len(p.names) {
		if text := charset.Text(p.names[glyph]); text != "" {
			return text
		}
	}
	if r == 0 {
		return ""
	}
	return string(r)
}

// Size estimates the bytes that the program holds.
func (p *Program) Size() int {
	const perName, perChar, perCID = 32, 4, 24
	return 2*len(p.byCode) + perName*len(p.names) + perChar*len(p.chars) + perCID*len(p.byCID)
}

// number reads a big-endian number of size bytes. Past the end of b it is 0.
func number(b []byte, at, size int) int {
	if at < 0 || at > len(b)-size {
		return 0
	}
	n := 0
	for _, digit := range b[at : at+size] {
		n = n<<8 | int(digit)
	}
	return n
}

// from returns b[at:], or nil.
func from(b []byte, at int) []byte {
	if at < 0 || at > len(b) {
		return nil
	}
	return b[at:]
}
