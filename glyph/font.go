// Package glyph turns the character codes of PDF fonts into Unicode and widths, and defines the
// positioned glyphs and runs that the later stages work on.
package glyph

import (
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/cmap"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/pdfobj"
)

// A Font decodes the strings shown in one font. It is safe for concurrent use, and its fields must
// not be changed. It reads from its document, so must not be used once that is closed.
//
// A code is worked out when it is first shown, and then kept in a table. The result depends on the
// font alone, never on what was shown before.
type Font struct {
	Name                    string // without the tag of a subset
	Object                  int    // object number of the font dictionary; 0 if it is direct
	Bold, Italic, Monospace bool
	Vertical                bool    // whether it is set in vertical writing mode
	Backward                bool    // whether glyphs advance to the left in text space, as a Type 3 font's matrix may have it
	EmScale                 float32 // height of the em in text space: 1, but for some Type 3 fonts
	Diagnostics             []pdfobj.Diagnostic

	decoder  decoder
	encoding *cmap.CMap // splits strings into codes; nil if each byte is one

	oneByte  charTable
	twoBytes *[256]atomic.Pointer[charTable] // by first byte; nil for simple fonts
	clusters atomic.Pointer[[]string]        // only ever appended to

	mu           sync.Mutex // guards the fields below, and appending to clusters
	longer       map[uint32]Char
	extents      map[uint32]float32
	clusterIndex map[string]int
	ink          map[inkKey]outline.Box
}

// A Char is what one code stands for.
type Char struct {
	// Text is the character. It is 0 for a glyph that stands for no text, and negative for one that
	// stands for several characters, which [Font.Cluster] gives.
	Text rune
	// Width is the advance in text space at size 1. It is positive downwards in a vertical font,
	// and to the left in a backward one.
	Width float32
	Class Class
}

// A charTable holds the Chars of those of 256 codes that have been shown.
type charTable [256]atomic.Uint64

// A packedChar is a Char in one word: from the top, its Width, its Text in 22 bits, two flags and its Class.
type packedChar uint64

const (
	packedKnown packedChar = 1 << 8 // any Char has this, so that 0 is none
	packedPlain packedChar = 1 << 9 // see [Pen.PlacePlain]
	textShift              = 10
)

func pack(c Char) packedChar {
	p := packedChar(math.Float32bits(c.Width))<<32 | packedChar(uint32(c.Text)<<textShift) | packedKnown | packedChar(c.Class)
	if c.Text > 0 && c.Width >= 0 && c.Class&(Doubtful|Overhanging) == 0 {
		p |= packedPlain
	}
	return p
}

func (p packedChar) char() Char {
	return Char{int32(p) >> textShift, math.Float32frombits(uint32(p >> 32)), Class(p)}
}

// Next decodes the first code of s, which must not be empty, and returns its length, at least 1.
func (f *Font) Next(s []byte) (Char, int) {
	if p, size := f.cached(s, 0); p != 0 {
		return p.char(), size
	}
	return f.decodeAndCache(s)
}

// cached returns what the tables have for the code at s[i], and its length.
func (f *Font) cached(s []byte, i int) (packedChar, int) {
	if p := f.oneByte[s[i]].Load(); p != 0 || f.twoBytes == nil || i+1 >= len(s) {
		return packedChar(p), 1
	}
	if table := f.twoBytes[s[i]].Load(); table != nil {
		return packedChar(table[s[i+1]].Load()), 2
	}
	return 0, 2
}

// decodeAndCache is Next for a code that is not in the tables.
func (f *Font) decodeAndCache(s []byte) (Char, int) {
	code, size, valid := uint32(s[0]), 1, true
	if f.encoding != nil {
		code, size, valid = f.encoding.Split(s)
	}
	if !valid {
		return Char{Text: utf8.RuneError, Width: f.decoder.face.width(0), Class: Unknown}, size
	}
	if size > 2 {
		return f.longChar(code), size
	}
	c, table := f.char(code), &f.oneByte
	if size == 2 {
		if f.twoBytes[s[0]].Load() == nil {
			f.twoBytes[s[0]].CompareAndSwap(nil, new(charTable))
		}
		table = f.twoBytes[s[0]].Load()
	} else if code == ' ' {
		c.Class |= WordSpace
	}
	if p := pack(c); p.char().Text == c.Text { // else the font has millions of clusters
		table[byte(code)].Store(uint64(p))
	}
	return c, size
}

// longChar decodes a code of three or four bytes.
func (f *Font) longChar(code uint32) Char {
	f.mu.Lock()
	c, ok := f.longer[code]
	f.mu.Unlock()
	if ok {
		return c
	}
	c = f.char(code)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.longer == nil {
		f.longer = map[uint32]Char{}
	}
	if len(f.longer) <= math.MaxUint16 { // more than any font has glyphs
		f.longer[code] = c
	}
	return c
}

func (f *Font) char(code uint32) Char {
	text, class := f.decoder.text(code)
	c := Char{Width: f.decoder.face.width(code), Class: class}
	if text = Clean(text); text == "" {
		return Char{Width: c.Width}
	}
	if strings.Trim(text, " ") == "" {
		text = " " // macOS lists every character that shares the space's glyph
	}
	if f.setExtent(code, text) {
		c.Class |= Overhanging
	}
	first, size := utf8.DecodeRuneInString(text)
	c.Text = first
	c.Class |= ClassOf(first)
	if size < len(text) {
		c.Text = f.addCluster(text)
		c.Class &^= Space
		for _, r := range text[size:] {
			c.Class |= ClassOf(r) &^ (Space | Accent)
		}
	}
	return c
}

// addCluster returns the Text that stands for several characters.
func (f *Font) addCluster(text string) rune {
	f.mu.Lock()
	defer f.mu.Unlock()
	if index, ok := f.clusterIndex[text]; ok {
		return ^rune(index)
	}
	var clusters []string
	if old := f.clusters.Load(); old != nil {
		clusters = *old
	} else {
		f.clusterIndex = map[string]int{}
	}
	index := len(clusters)
	clusters = append(clusters, text)
	f.clusters.Store(&clusters)
	f.clusterIndex[text] = index
	return ^rune(index)
}

// Cluster returns the characters, in logical order, of a negative Text that came from this font.
// The number itself may differ from run to run.
func (f *Font) Cluster(text rune) string { return (*f.clusters.Load())[^text] }
