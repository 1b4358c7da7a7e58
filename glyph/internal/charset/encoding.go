package charset

// An Encoding gives the character of each one-byte code, or 0.
type Encoding [256]rune

// Named returns the encoding that a font dictionary calls by the name, or nil.
func Named(name string) *Encoding {
	switch name {
	case "WinAnsiEncoding", "PDFDocEncoding":
		return &WinAnsi
	case "MacRomanEncoding":
		return &MacRoman
	case "StandardEncoding":
		return &Standard
	case "MacExpertEncoding":
		return &MacExpert
	}
	return nil
}

// MacGlyph returns the character of a glyph in the standard Macintosh order of TrueType, or 0.
func MacGlyph(index int) rune {
	if index < 0 || index >= len(macGlyphs) {
		return 0
	}
	return macGlyphs[index]
}
