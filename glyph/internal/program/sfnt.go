package program

import (
	"iter"
	"unicode"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

const maxGlyphs = 1 << 16

func (p *Program) readSFNT(data []byte) {
	if cff := table(data, "CFF "); cff != nil {
		p.readCFF(cff)
	} else {
		p.readPost(table(data, "post"))
	}
	p.glyphs = number(table(data, "maxp"), 4, 2)
	cmap := table(data, "cmap")
	const (
		platformUnicode, platformMac, platformWindows = 0, 1, 3
		windowsSymbol, windowsBMP, windowsFull        = 0, 1, 10
		maxSubtables                                  = 16
	)
	for i := range min(number(cmap, 2, 2), maxSubtables) {
		record := from(cmap, 4+8*i)
		platform, encoding := number(record, 0, 2), number(record, 2, 2)
		subtable := from(cmap, number(record, 4, 4))
		switch {
		case platform == platformMac && encoding == 0, platform == platformWindows && encoding == windowsSymbol:
			p.readCodes(subtable)
		case platform == platformUnicode && number(subtable, 0, 2) == 0:
			p.readCodes(subtable) // a table of 256 bytes is a subset's own encoding, whatever its label
		case platform == platformUnicode, platform == platformWindows && (encoding == windowsBMP || encoding == windowsFull):
			p.readChars(subtable)
		}
	}
}

// table finds a table in place, up to the end of the data if it claims to be longer.
func table(data []byte, tag string) []byte {
	directory := data
	if string(data[:4]) == "ttcf" {
		directory = from(data, number(data, 12, 4))
	}
	const recordSize = 16
	for i := range number(directory, 4, 2) {
		record := from(directory, 12+recordSize*i)
		if len(record) >= recordSize && string(record[:4]) == tag {
			body := from(data, number(record, 8, 4))
			return body[:min(uint(len(body)), uint(number(record, 12, 4)))]
		}
	}
	return nil
}

func (p *Program) readPost(data []byte) {
	post, _, err := tables.ParsePost(data)
	names, ok := post.Names.(tables.PostNames20)
	if err != nil || !ok {
		return
	}
	const standardNames = 258
	p.names = make([]string, len(names.GlyphNameIndexes))
	for glyph, index := range names.GlyphNameIndexes {
		if own := int(index) - standardNames; own >= 0 && own < len(names.Strings) {
			p.names[glyph] = names.Strings[own]
		} else {
			p.offer(glyph, charset.MacGlyph(int(index)))
		}
	}
}

// readCodes reads a subtable for one-byte codes, which symbol fonts keep at U+F000 (ISO 32000-2 §9.6.5.4).
func (p *Program) readCodes(subtable []byte) {
	for code, glyph := range mappings(subtable) {
		if page := code >> 8; page == 0 || page >= 0xF0 && page <= 0xF2 {
			p.byCode[byte(code)] = uint16(glyph)
		}
	}
}

func (p *Program) readChars(subtable []byte) {
	for r, glyph := range mappings(subtable) {
		p.offer(glyph, rune(r))
	}
}

// offer makes r the character of a glyph, unless the glyph has a better one.
func (p *Program) offer(glyph int, r rune) {
	if glyph >= len(p.chars) {
		p.chars = append(p.chars, make([]rune, glyph+1-len(p.chars))...)
	}
	if old := p.chars[glyph]; rank(r) > rank(old) || rank(r) == rank(old) && r < old {
		p.chars[glyph] = r
	}
}

// The ranks of the characters that share a glyph, worst first.
const (
	noCharacter = iota
	privateUse
	compatibility // radicals, compatibility ideographs and presentation forms
	ordinary
)

func rank(r rune) int {
	switch {
	case r < ' ', r >= 0x7F && r < 0xA0, r >= 0xD800 && r < 0xE000, r > unicode.MaxRune:
		return noCharacter
	case r >= 0xE000 && r < 0xF900, r >= 0xF0000:
		return privateUse
	case r >= 0x2E80 && r < 0x2FE0, r >= 0x3190 && r < 0x31A0, r >= 0xF900 && r < 0xFF00, r >= 0x2F800 && r < 0x2FA20:
		return compatibility
	}
	return ordinary
}

// mappings yields each code of a cmap subtable with its glyph, where it has one.
func mappings(data []byte) iter.Seq2[int, int] {
	return func(yield func(code, glyph int) bool) {
		subtable, _, err := tables.ParseCmapSubtable(data)
		if err != nil {
			return
		}
		next := 0 // segments must ascend, which also bounds the work
		segment := func(first, last int, glyphOf func(offset int) int) {
			for next = max(next, first); next <= min(last, unicode.MaxRune); next++ {
				if glyph := glyphOf(next - first); glyph > 0 && glyph < maxGlyphs && !yield(next, glyph) {
					next = unicode.MaxRune
				}
			}
		}
		switch t := subtable.(type) {
		case tables.CmapSubtable0:
			segment(0, len(t.GlyphIdArray)-1, func(i int) int { return int(t.GlyphIdArray[i]) })
		case tables.CmapSubtable4:
			for s, first := range t.StartCode {
				segment(int(first), int(t.EndCode[s]), func(i int) int { return format4Glyph(&t, s, i) })
			}
		case tables.CmapSubtable6:
			segment(int(t.FirstCode), int(t.FirstCode)+len(t.GlyphIdArray)-1, func(i int) int { return int(t.GlyphIdArray[i]) })
		case tables.CmapSubtable12:
			for _, g := range t.Groups {
				segment(int(g.StartCharCode), int(g.EndCharCode), func(i int) int { return int(g.StartGlyphID) + i })
			}
		}
	}
}

func format4Glyph(t *tables.CmapSubtable4, segment, offset int) int {
	glyph := int(t.StartCode[segment]) + offset
	if distance := int(t.IdRangeOffsets[segment]); distance != 0 {
		// The distance counts from its own place in the array that comes just before the glyphs.
		glyph = number(t.GlyphIDArray, distance-2*(len(t.IdRangeOffsets)-segment)+2*offset, 2)
		if glyph == 0 {
			return 0
		}
	}
	return (glyph + int(t.IdDelta[segment])) % maxGlyphs
}
