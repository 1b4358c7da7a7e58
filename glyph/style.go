package glyph

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/pdfobj"
)

// The flags of a font descriptor (ISO 32000-2 §9.8.2).
const (
	flagFixedPitch = 1 << 0
	flagSerif      = 1 << 1
	flagSymbolic   = 1 << 2
	flagItalic     = 1 << 6
	flagForceBold  = 1 << 18
)

// A descriptor is what is used of a font descriptor.
type descriptor struct {
	name                       string
	flags                      int
	weight, stemV, italicAngle float64
	missingWidth               float64
	box                        pdfobj.Value
	program                    pdfobj.Value // a reference to a stream, or null if the font is not embedded
}

func readDescriptor(dict pdfobj.Value) (d descriptor) {
	for key, v := range dict.RawEntries() {
		switch string(key) {
		case "FontName":
			d.name = v.Resolve().Name()
		case "Flags":
			d.flags = v.Resolve().Int()
		case "FontWeight":
			d.weight = v.Resolve().Float()
		case "StemV":
			d.stemV = v.Resolve().Float()
		case "ItalicAngle":
			d.italicAngle = v.Resolve().Float()
		case "FontBBox":
			d.box = v.Resolve()
		case "MissingWidth":
			d.missingWidth = v.Resolve().Float()
		case "FontFile", "FontFile2", "FontFile3":
			d.program = v
		}
	}
	return d
}

// setName sets the font's name, and the weight and slope that go with it.
func (f *Font) setName(baseFont pdfobj.Value, d *descriptor) fontName {
	name := withoutSubsetTag(cmp.Or(baseFont.Name(), d.name))
	f.Name = Clean(name)
	n := newFontName(name)
	f.Bold, f.Italic = isBold(name, n, d), isItalic(name, n, d) && !n.hasPrefix("cmsy", "cmbsy", "lmmathsymbols", "txsy", "pxsy", "mtsy") // only its script letters lean
	return n
}

// withoutSubsetTag removes a prefix such as "ABCDEF+".
func withoutSubsetTag(name string) string {
	const tagLength = 6
	for len(name) > tagLength && name[tagLength] == '+' {
		name = name[tagLength+1:]
	}
	return name
}

// A fontName is a font's name in lower case, without spaces and punctuation.
type fontName string

func newFontName(name string) fontName {
	return fontName(strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimSuffix(strings.TrimSuffix(name, "-Identity-H"), "-Identity-V")))
}

func (n fontName) is(names ...string) bool { return slices.Contains(names, string(n)) }

func (n fontName) has(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(string(n), part) })
}

func (n fontName) hasPrefix(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(string(n), prefix) })
}

// texShape returns the letters between family and size in a name such as CMBX12 or SFTT1000, or "".
func (n fontName) texShape() fontName {
	letters := strings.TrimRight(string(n), "0123456789")
	const maxLetters = 8
	if len(letters) == len(n) || len(letters) > maxLetters || !n.hasPrefix("cm", "sf", "ec", "tc", "dc", "cs", "pl", "la", "lh", "vn") {
		return ""
	}
	return fontName(letters[2:])
}

// abbreviates reports whether the part of a name after its family holds one of the abbreviations as
// a word of its own, as Frutiger-BdCn holds Bd.
func abbreviates(name string, words ...string) bool {
	style := name[strings.IndexAny(name, "-,._")+1:]
	return slices.ContainsFunc(words, func(word string) bool {
		_, after, found := strings.Cut(style, word)
		return found && (after == "" || after[0] < 'a' || after[0] > 'z')
	})
}

// libertineStyle returns the capitals that end a name such as LinLibertineTBI.
func libertineStyle(name string) string {
	if !strings.HasPrefix(name, "LinLibertine") && !strings.HasPrefix(name, "LinBiolinum") {
		return ""
	}
	return name[len(strings.TrimRight(name, "TOBIZ")):]
}

const (
	boldWeight = 600 // semibold
	boldStem   = 125 // in thousandths of an em; regular faces have 60 to 100
	maxStem    = 250 // anything wider is no measurement
)

// isBold trusts the name first: many producers fill a descriptor with numbers of their own making.
func isBold(name string, n fontName, d *descriptor) bool {
	switch shape := n.texShape(); {
	case n.has("demilight", "semilight"):
		return false
	case n.has("bold", "heavy", "fett", "negret", "negrit", "grassetto"),
		abbreviates(name, "Black", "Demi", "Bd", "Bld", "Blk", "Hv", "Medi", "Sb", "Smbd", "Semi", "W6", "W7", "W8", "W9"),
		strings.HasSuffix(name, "-B"), strings.HasSuffix(name, ".B"), strings.HasSuffix(name, ".BI"), strings.HasSuffix(name, "-BI"),
		strings.ContainsAny(libertineStyle(name), "BZ"),
		shape.has("bx"), shape.is("b", "bsy", "mib", "rb", "bi", "bl", "sx", "so", "xc", "ssdc", "btt"),
		n.hasPrefix("t1xb", "txb", "rtxb", "pxb", "eufb", "eurb", "eusb"):
		return true
	case shape != "", n.has("regu", "light", "thin"):
		return false
	case d.weight > 0:
		return d.weight >= boldWeight
	}
	return d.flags&flagForceBold != 0 && !n.has("roman", "book") || isAnonymous(n) && d.hasBoldStem()
}

func (d *descriptor) hasBoldStem() bool {
	if d.stemV < boldStem || d.stemV > maxStem {
		return false
	}
	const madeUpShare = 0.15 // of the bounding box: what Ghostscript writes when it does not know
	return math.Abs(d.stemV-madeUpShare*d.box.Rect().X1) > 1
}

// standardStyle recognises Helvetica, Times and their clones, such as Arial, by their widths.
func standardStyle(letters []sample) (bold, italic, ok bool) {
	const minLetters, tolerance = 4, 0.002
	if len(letters) < minLetters {
		return false, false, false
	}
	matches := func(m *charset.Metrics) bool {
		return !slices.ContainsFunc(letters, func(s sample) bool { return math.Abs(float64(s.width-m.Width(s.letter))) > tolerance })
	}
	families := [...][2]*charset.Metrics{
		{&charset.HelveticaMetrics, &charset.HelveticaBoldMetrics},
		{&charset.TimesRomanMetrics, &charset.TimesBoldMetrics},
		{&charset.TimesItalicMetrics, &charset.TimesBoldItalicMetrics},
	}
	for _, family := range families {
		if regular, bold := matches(family[0]), matches(family[1]); regular != bold {
			return bold, family[0] == &charset.TimesItalicMetrics, true
		}
	}
	return false, false, false
}

// isAnonymous reports whether a name, such as F3 or TT1A2t00, was made up by the producer.
func isAnonymous(n fontName) bool {
	return n.hasPrefix("cidfont", "font", "mstt", "tte", "ttbc", "adv") || len(n) > 1 && unicode.IsDigit(rune(n[1])) || len(n) <= 2
}

// hidesStyle reports whether a name is made up, or numbered as some producers do, and says nothing of weight.
func (n fontName) hidesStyle(name string) bool {
	const minDigits = 4
	digits := 0
	for _, r := range n {
		if '0' <= r && r <= '9' {
			digits++
		}
	}
	numbered := digits >= minDigits && n.texShape() == "" && symbolFontNamed(n) == nil
	return (isAnonymous(n) || numbered) && !n.has("regu", "light", "thin", "roman") && !isBold(name, n, &descriptor{})
}

func isItalic(name string, n fontName, d *descriptor) bool {
	const minSlant = 5 // degrees
	shape := n.texShape()
	return d.flags&flagItalic != 0 || d.italicAngle <= -minSlant || d.italicAngle >= minSlant ||
		n.has("italic", "oblique", "slant", "kursiv", "cursiva", "corsivo", "italique", "inclined") || abbreviates(name, "It", "Ital", "Obl", "Obli") ||
		strings.HasSuffix(name, ".I") || strings.HasSuffix(name, ".BI") || strings.Contains(libertineStyle(name), "I") ||
		shape.has("ti", "sl", "mi") || shape.is("itt", "ssi", "bi", "bl", "si", "so", "it", "st")
}

func hasMonospaceName(n fontName) bool {
	return n.has("courier", "consol", "typewriter", "menlo", "monaco", "nimbusmon", "cursor", "sourcecode", "firacode", "cascadia", "lettergothic", "xtt", "xbtt") ||
		n.has("mono") && !n.has("monotype", "monoton") || n.texShape().has("tt") && !n.texShape().has("vtt")
}

// hasCJKName knows the families whose Latin letters, all half an em wide, are used for prose.
func hasCJKName(n fontName) bool {
	return n.has("mincho", "gothic", "simsun", "simhei", "song", "ming", "kai", "batang", "gulim", "dotum", "gungsuh") ||
		strings.ContainsFunc(string(n), func(r rune) bool { return r > unicode.MaxASCII })
}

// isMonospace judges by the widths of the Latin letters, and by name and flag where those are too few.
func isMonospace(n fontName, fixedPitch bool, letters *fit, em float32, isCJK func() bool) bool {
	const halfWidth, tolerance = 0.5, 0.02
	switch {
	case letters.spread(letters.y, letters.yy) > variedSpread:
		return false
	case hasMonospaceName(n):
		return true
	case !letters.equalWidths():
		return false
	case !letters.fixedPitch():
		return fixedPitch && letters.n > 0 && !hasCJKName(n)
	}
	width := letters.y / letters.n / float64(em)
	return width < 1-tolerance && (width > halfWidth+tolerance || !hasCJKName(n) && !isCJK())
}

// substituteMetrics returns the widths of the standard font that stands in for a font without any.
func substituteMetrics(f *Font, n fontName, d *descriptor) *charset.Metrics {
	serif := n.has("times", "nimbusrom") || d.flags&flagSerif != 0 && !n.has("helvetica", "arial")
	switch {
	case hasMonospaceName(n) || d.flags&flagFixedPitch != 0:
		return &charset.CourierMetrics
	case serif && f.Bold && f.Italic:
		return &charset.TimesBoldItalicMetrics
	case serif && f.Bold:
		return &charset.TimesBoldMetrics
	case serif && f.Italic:
		return &charset.TimesItalicMetrics
	case serif:
		return &charset.TimesRomanMetrics
	case f.Bold:
		return &charset.HelveticaBoldMetrics
	}
	return &charset.HelveticaMetrics
}
