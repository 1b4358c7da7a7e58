package glyph

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/cmap"
	"github.com/pdflow/pdflow/glyph/internal/program"
	"github.com/pdflow/pdflow/glyph/internal/span"
	"github.com/pdflow/pdflow/pdfobj"
)

// A compositeFace is a Type 0 font with its CIDFont: a CMap turns codes into CIDs.
type compositeFace struct {
	encoding   *cmap.CMap
	widths     cidWidths // along the writing direction
	horizontal cidWidths

	collection *cmap.Collection // nil if the CIDs mean nothing outside the font
	supplement int
	symbols    *symbolFont
	// numberedByGlyph says that the CIDs are the glyph numbers of a TrueType program, which may or
	// may not have been put in the order of the collection that the font claims.
	numberedByGlyph bool
	codesAreUnicode bool // the font's ToUnicode is the name of the identity CMap

	program  func() *program.Program
	cidToGID func() []byte // nil unless the font has such a stream
	guessed  func() mapping
}

func (fs *Fonts) loadComposite(f *Font, d *fontDict) {
	descendant := d.descendants.Index(0)
	if descendant.IsNull() {
		descendant = d.descendants
	}
	child := readFontDict(descendant)
	desc := readDescriptor(child.descriptor)
	if child.baseFont.IsNull() {
		child.baseFont = d.baseFont
	}
	name := f.setName(child.baseFont, &desc)
	if descendant.IsNull() {
		f.warn(pdfobj.Damaged, "a composite font lacks its CIDFont")
	}

	f.encoding, f.twoBytes = fs.encoding(f, d.encoding), new([256]atomic.Pointer[charTable])
	f.Vertical = f.encoding.Vertical
	c := &compositeFace{
		encoding:        f.encoding,
		horizontal:      fs.cidWidths(child.w, child.dw, false),
		collection:      f.encoding.Collection(),
		supplement:      child.systemInfo.Get("Supplement").Int(),
		symbols:         symbolFontNamed(name),
		codesAreUnicode: f.decoder.toUnicode.IsIdentity(),
		program:         fs.lazyProgram(desc.program),
	}
	if c.widths = c.horizontal; f.Vertical {
		c.widths = fs.cidWidths(child.w2, child.dw2.Index(1), true)
	}
	if c.collection == nil && (f.encoding.IsIdentity() || len(f.encoding.CIDs) > 0) {
		c.collection = cmap.CollectionNamed(string(bytes.TrimRight(child.systemInfo.Get("Ordering").Bytes(), "\x00 ")))
	}
	embedded := !desc.program.IsNull()
	if stream := child.cidToGID; stream.Kind() == pdfobj.Stream {
		c.cidToGID = sync.OnceValue(func() []byte { return fs.cidToGID(stream) })
	} else {
		c.numberedByGlyph = embedded && f.encoding.IsIdentity() && child.subtype.Is("CIDFontType2")
	}
	if used := f.decoder.toUnicode.Characters(); used != nil {
		c.collection, c.numberedByGlyph = used, false
	}
	c.guessed = sync.OnceValue(func() mapping { return c.makeGuess(embedded) })
	f.decoder.face, f.decoder.symbols = c, c.symbols
	f.decoder.drawing = c.lazyDrawing(fs.lazyOutlines(desc.program))
	if f.decoder.symbols != nil {
		return
	}

	var room [maxSamples]sample
	letters := c.letters(f.decoder.toUnicode, room[:0])
	fit := fitOf(letters)
	f.decoder.doubt = doubtOf(letters)
	f.Monospace = isMonospace(name, false, &fit, 1, func() bool { return c.collection != nil || f.decoder.mapsAny(wide) })
	if embedded && (c.collection == nil || c.numberedByGlyph) {
		f.decoder.trust = trustOf(f, name, &fit)
	}
	f.setHiddenStyle(name, letters)
}

// isGBKInDisguise recognises what Chinese word processors write for a system font: a simple font with
// its name in GBK and one width for all bytes, whose strings are GBK whatever its encoding says.
func (s *simpleFace) isGBKInDisguise(d *fontDict, desc *descriptor) bool {
	const ti, song, shu, yuan = "\xCC\xE5", "\xCB\xCE", "\xCA\xE9", "\xD4\xB2" // 体, 宋, 书 and 圆, as in 黑体
	const firstLead, lastLead = 0xA1, 0xFE
	leads := s.widths[firstLead : lastLead+1]
	return leads[0] > 0 && desc.program.IsNull() && d.toUnicode.IsNull() &&
		fontName(d.baseFont.Name()).has(ti, song, shu, yuan) && slices.Min(leads) == slices.Max(leads)
}

// loadGBK makes f a composite font in which each byte is as wide as it was.
func (fs *Fonts) loadGBK(f *Font, byteWidth float32) {
	var p cmap.Parser
	p.Use("GBK-EUC-H")
	c := &compositeFace{encoding: p.CMap(), program: fs.lazyProgram(pdfobj.Value{}), guessed: func() mapping { return nil }}
	var ascii span.Builder
	for code := uint32(' '); code <= '~'; code++ {
		ascii.Add(c.encoding.CID(code), c.encoding.CID(code), math.Float32bits(byteWidth))
	}
	c.collection, c.widths = c.encoding.Collection(), cidWidths{ascii.Map(), 2 * byteWidth}
	f.decoder.face, f.encoding, f.twoBytes = c, c.encoding, new([256]atomic.Pointer[charTable])
}

func (fs *Fonts) encoding(f *Font, v pdfobj.Value) *cmap.CMap {
	c := fs.cmap(v, false)
	switch {
	case c.damaged:
		f.warn(pdfobj.Damaged, "a font's CMap is damaged")
	case c.unknown:
		f.warn(pdfobj.Unsupported, "a font uses a CMap that is neither predefined nor embedded")
	case v.IsNull():
		var identity cmap.Parser
		identity.Use("Identity-H")
		return identity.CMap()
	}
	return c.CMap
}

func (fs *Fonts) cidToGID(stream pdfobj.Value) []byte {
	return fs.glyphs.Get(stream.ID(), func() (glyphs []byte, size int) {
		_ = withData(stream, func(data []byte) { glyphs = bytes.Clone(data[:min(len(data), 2*(math.MaxUint16+1))]) })
		return glyphs, len(glyphs)
	})
}

// letters returns some of the codes that ToUnicode takes for Latin letters.
func (c *compositeFace) letters(toUnicode *cmap.CMap, dst []sample) []sample {
	const endOfLatin1 = 0x100
	for r := range toUnicode.RuneRanges() {
		wholesale := r.Hi-r.Lo >= endOfLatin1-1 // such a range says nothing of which glyphs the font has
		for i := uint32(0); i <= r.Hi-r.Lo && r.Value+i < endOfLatin1; i++ {
			width, own := c.horizontal.of(c.encoding.CID(r.Lo + i))
			if letter := rune(r.Value + i); width > 0 && (own || !wholesale) && charset.TypicalWidth(letter) > 0 {
				if dst = append(dst, sample{r.Lo + i, width, letter}); len(dst) == maxSamples {
					return dst
				}
			}
		}
	}
	return dst
}

// samples gives codes only where they are CIDs.
func (c *compositeFace) samples(dst []sample) []sample {
	if !c.encoding.IsIdentity() {
		return dst
	}
	return c.horizontal.samples(dst)
}

func (c *compositeFace) width(code uint32) float32 {
	width, _ := c.widths.of(c.encoding.CID(code))
	return width
}

func (c *compositeFace) named(uint32) string { return "" }

func (c *compositeFace) encoded(code uint32) string {
	if r := c.encoding.CodeRune(code); r != 0 && (!isPrivateUse(r) || c.encoding.CID(code) == 0) {
		return string(r)
	}
	if c.codesAreUnicode {
		return runeText(rune(cmap.UTF16.Decode(code)))
	}
	if c.numberedByGlyph {
		return ""
	}
	return c.collection.Text(c.encoding.CID(code))
}

func (c *compositeFace) embedded(code uint32) string {
	p := c.program()
	return p.GlyphText(p.GlyphOfCID(c.glyph(c.encoding.CID(code))))
}

// glyph applies CIDToGIDMap.
func (c *compositeFace) glyph(cid uint32) int {
	if cid > math.MaxUint16 {
		return 0
	}
	if c.cidToGID == nil {
		return int(cid)
	}
	if glyphs := c.cidToGID(); 2*int(cid)+1 < len(glyphs) {
		return int(binary.BigEndian.Uint16(glyphs[2*cid:]))
	}
	return 0
}

func (c *compositeFace) guess(code uint32) (string, Class) {
	cid := c.encoding.CID(code)
	if text := c.collection.Text(cid); text != "" {
		if c.collection.Holds(c.program().Glyphs(), c.supplement) {
			return text, 0
		}
		return text, Doubtful
	}
	if c.symbols != nil {
		return c.guessSymbol(code, c.glyph(cid))
	}
	if cid == 0 && c.encoding.Collection() != nil && code < ' ' {
		return " ", 0 // as the predefined CMaps' notdef ranges have it
	}
	return guessed(c.guessed(), cid, Doubtful)
}

func (c *compositeFace) guessSymbol(code uint32, glyph int) (string, Class) {
	own := c.symbols.glyphCode(glyph)
	if own == 0 {
		return unknownText, Unknown
	}
	r := c.symbols.encoding[own]
	const tolerance = 0.002
	if m := c.symbols.metrics; m != nil && math.Abs(float64(m.Width(r)-c.width(code))) < tolerance {
		return string(r), 0
	}
	return string(r), Doubtful
}

// makeGuess returns a mapping of CIDs, or nil.
func (c *compositeFace) makeGuess(embedded bool) mapping {
	best := bestFit{samples: c.horizontal.samples(nil), strength: searchedStrength}
	inWindowsOrder := mapping(func(cid uint32) rune { return windowsGlyph(int(cid)) })
	if !embedded {
		best.strength = expectedStrength // the CIDs can only be glyph numbers of the reader's own font
		if best.try(inWindowsOrder); best.best != nil {
			return best.best
		}
		best.strength = searchedStrength
	}
	best.tryOrders(func(cid uint32) int { return int(cid) })
	if c.cidToGID != nil {
		best.tryOrders(c.glyph)
	}
	return best.best
}
