package glyph

import (
	"cmp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/program"
	"github.com/pdflow/pdflow/pdfobj"
)

// A simpleFace is a Type 1, TrueType or Type 3 font: one byte is one code.
type simpleFace struct {
	widths     [256]float32
	first, end int              // the codes that Widths lists
	metrics    *charset.Metrics // for the other codes, unless the font gives a MissingWidth

	base        *charset.Encoding // nil if only the font program knows it
	claimed     *charset.Encoding // the one that the font dictionary names, or nil
	differences func() *differences
	program     func() *program.Program
	guessed     func() simpleGuess

	symbols    *symbolFont
	isType3    bool
	symbolic   bool // by its descriptor
	hanging    bool // its glyphs hang from the baseline
	renumbered bool // ToUnicode shows that the codes are in no usual encoding
	missing    bool // the font dictionary is, so that even base is a guess
}

func (fs *Fonts) loadSimple(f *Font, d *fontDict) {
	desc := readDescriptor(d.descriptor)
	name := f.setName(d.baseFont, &desc)
	s := &simpleFace{
		symbols:  symbolFontNamed(name),
		isType3:  d.subtype.Is("Type3"),
		missing:  d.subtype.IsNull() && d.baseFont.IsNull(),
		program:  fs.lazyProgram(desc.program),
		claimed:  charset.Named(cmp.Or(d.encoding.Name(), d.encoding.Get("BaseEncoding").Name())),
		symbolic: desc.flags&flagSymbolic != 0,
	}
	if box := d.box.Rect(); s.isType3 && d.matrix.Index(3).Float() > 0 {
		const maxHeight = 0.15 // of the depth
		s.hanging = box.Y1 < -maxHeight*box.Y0
	}
	encoding := d.encoding
	s.differences = sync.OnceValue(func() *differences { return readDifferences(encoding.Get("Differences"), s.isType3) })
	s.guessed = sync.OnceValue(s.makeGuess)
	f.decoder.face, f.decoder.symbols = s, s.symbols
	f.decoder.drawing = s.lazyDrawing(f, d, fs.lazyOutlines(desc.program))
	hasWidths := s.readWidths(d, &desc)
	f.Backward = s.isType3 && d.matrix.Index(0).Float() < 0 && s.turnWidths()
	if s.isGBKInDisguise(d, &desc) {
		fs.loadGBK(f, s.widths[0xA1])
		return
	}
	if s.missing {
		f.warn(pdfobj.Damaged, "a font is missing, so its text is read as Western European")
	} else {
		s.base = s.baseEncoding(d, &desc)
	}
	if !s.isType3 && (!hasWidths || desc.missingWidth == 0) {
		s.metrics = substituteMetrics(f, name, &desc)
		if s.symbols != nil && s.symbols.metrics != nil {
			s.metrics = s.symbols.metrics
		}
	}
	if !hasWidths {
		s.end, f.Monospace = s.first, s.metrics == &charset.CourierMetrics
		return
	}
	s.inferFromWidths(f, d, &desc, name)
}

// inferFromWidths sets what the widths of the letters show: the font's style and em, and whether its
// encoding can be trusted.
func (s *simpleFace) inferFromWidths(f *Font, d *fontDict, desc *descriptor, name fontName) {
	var room [maxSamples]sample
	letters, declared := s.letters(&f.decoder, room[:0])
	fit := fitOf(letters)
	if f.decoder.toUnicode.HasText() && s.symbols == nil && isRenumbered(letters) {
		if s.renumbered = true; d.encoding.GetRaw("Differences").IsNull() {
			s.base = nil
		}
	}
	embedded := s.isType3 || !desc.program.IsNull()
	if !embedded && fit.refuted() && name.has("helvetica", "arial", "times") {
		f.decoder.shown = substituteMetrics(f, name, desc)
	}
	if embedded && declared && s.symbols == nil {
		if f.decoder.doubt = doubtOf(letters); fit.square() && !s.isType3 {
			f.decoder.doubt = doubtAll
		}
	}
	if s.isType3 {
		f.EmScale = s.emScale(d, &f.decoder, &fit)
	}
	f.Monospace = s.symbols == nil && isMonospace(name, desc.flags&flagFixedPitch != 0, &fit, f.EmScale, func() bool { return f.decoder.mapsAny(wide) })
	if embedded && s.symbols == nil && (declared || !s.isType3) { // a guess is borne out by the widths, or Doubtful
		f.decoder.trust = trustOf(f, name, &fit)
	}
	f.setHiddenStyle(name, letters)
}

// baseEncoding returns the encoding to which Differences apply (ISO 32000-2 §9.6.5), or nil if that
// is the program's own.
func (s *simpleFace) baseEncoding(d *fontDict, desc *descriptor) *charset.Encoding {
	claimed, embedded, trueType := s.claimed, !desc.program.IsNull(), d.subtype.Is("TrueType")
	// Quartz moves the glyphs that it embeds, Symbol's bullet among them, to their places in Mac Roman.
	recoded := embedded && trueType && s.symbols == &symbol && claimed == &charset.MacRoman
	if s.symbols != nil && s.symbols.encoding != nil && !recoded {
		if !embedded || trueType || claimed != nil && !s.symbols.tex {
			return s.symbols.encoding
		}
	}
	switch {
	case claimed != nil, s.isType3:
		return claimed
	case trueType && (!embedded || !s.symbolic):
		// The format says StandardEncoding, but most producers that leave it out mean their system's.
		samples := s.samples(nil)
		standard, windows := byEncoding(&charset.Standard).fit(samples), byEncoding(&charset.WinAnsi).fit(samples)
		if standard.correlation() > windows.correlation() && standard.n >= windows.n {
			return &charset.Standard
		}
		return &charset.WinAnsi
	case !embedded:
		return &charset.Standard
	}
	return nil
}

// readWidths reports whether the font has any.
func (s *simpleFace) readWidths(d *fontDict, desc *descriptor) (found bool) {
	scale := 0.001
	if a := d.matrix.Index(0).Float(); s.isType3 && a != 0 {
		scale = a
	}
	if missing := finiteWidth(desc.missingWidth * scale); missing != 0 {
		for code := range s.widths {
			s.widths[code] = missing
		}
	}
	l := lexNumbers(d.widths)
	s.first = d.firstChar.Int()
	for s.end = s.first; s.end < len(s.widths) && nextNumber(&l); s.end++ {
		if s.end >= 0 {
			s.widths[s.end] = finiteWidth(l.Number * scale)
			found = found || s.widths[s.end] != 0
		}
	}
	return found || s.isType3
}

// finiteWidth keeps sums and squares of widths finite.
func finiteWidth(width float64) float32 {
	const limit = 1e9
	return float32(min(max(width, -limit), limit))
}

// letters returns the codes that are taken for Latin letters without a look at the font program,
// and whether it is the font dictionary that says so.
func (s *simpleFace) letters(d *decoder, dst []sample) (letters []sample, declared bool) {
	if d.toUnicode.HasText() {
		if letters = withLetters(s.samples(dst), d.toUnicode.Rune); len(letters) > 0 || !s.isType3 {
			return letters, true
		}
	}
	names := s.differences()
	if s.isType3 && !names.meaningful {
		if guess := s.guessed(); guess.read != nil {
			return withLetters(s.samples(dst), guess.read), false
		}
		return nil, false
	}
	base := cmp.Or(s.base, &charset.Standard)
	return withLetters(s.samples(dst), func(code uint32) rune {
		if name := names.of(code); name != "" {
			return onlyRune(name)
		}
		return base[code]
	}), s.base != nil || s.isType3
}

// isRenumbered reports whether most of the ASCII letters are not at their own codes.
func isRenumbered(letters []sample) bool {
	balance := 0
	for _, s := range letters {
		if uint32(s.letter) == s.code {
			balance--
		} else if s.letter < utf8.RuneSelf {
			balance++
		}
	}
	return balance > 0
}

func (s *simpleFace) samples(dst []sample) []sample {
	dst = slices.Grow(dst, max(0, min(s.end, len(s.widths))-max(s.first, 0)))
	for code := max(s.first, 0); code < min(s.end, len(s.widths)); code++ {
		if width := s.widths[code]; width > 0 {
			dst = append(dst, sample{code: uint32(code), width: width})
		}
	}
	return dst
}

func (s *simpleFace) width(code uint32) float32 {
	if s.metrics == nil || s.first <= int(code) && int(code) < s.end {
		return s.widths[code]
	}
	text := cmp.Or(s.named(code), s.encoded(code), runeText(charset.WinAnsi[code]))
	if text == "\u00AD" {
		text = "-"
	}
	width := s.metrics.Width(onlyRune(text))
	if width == 0 {
		for _, r := range Clean(text) { // a ligature, or a character that the standard fonts lack
			width += cmp.Or(s.metrics.Width(r), s.metrics.Width('n'), typicalLetterWidth)
		}
	}
	return width
}

func (s *simpleFace) named(code uint32) string {
	names := s.differences()
	name := names.of(code)
	if name == "" || !names.meaningful {
		return ""
	}
	if s.symbols == &zapfDingbats {
		return cmp.Or(charset.DingbatText(name), s.symbols.translate(charset.Text(name), code))
	}
	return s.symbols.translate(charset.Text(name), code)
}

func (s *simpleFace) encoded(code uint32) string {
	if s.base == nil || s.differences().of(code) != "" {
		return ""
	}
	return runeText(s.base[code])
}

func (s *simpleFace) embedded(code uint32) string {
	if s.differences().of(code) != "" {
		return ""
	}
	return s.program().CodeText(byte(code))
}

func (s *simpleFace) guess(code uint32) (string, Class) {
	name := s.differences().of(code)
	unnamed := name == ""
	switch {
	case unnamed && (code == '\t' || code == '\n' || code == '\r'):
		return " ", 0
	case unnamed && code < ' ' && s.width(code) == 0:
		return "", 0
	case s.symbols != nil && s.symbols.encoding != nil && (unnamed || s.symbols.tex || spellsCode(name, code)):
		return guessed(byEncoding(s.symbols.encoding), code, Doubtful)
	case s.symbols != nil, isWord(name), unnamed && isWord(s.program().CodeName(byte(code))):
		return unknownText, Unknown
	}
	guess := s.guessed()
	return guessed(guess.read, code, guess.class)
}
