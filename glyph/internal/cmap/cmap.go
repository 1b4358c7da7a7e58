// Package cmap reads CMaps, which split strings into codes and map those to CIDs or to Unicode
// (ISO 32000-2 §9.7.5, §9.10.3). Adobe's predefined CMaps and character collections are built in,
// and are searched where they lie in the binary.
package cmap

import (
	"iter"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/span"
)

// A CMap is immutable. The zero value maps nothing, and splits strings into pairs of bytes.
//
// Codes are keyed by value, not by length: a ToUnicode CMap often writes them wider or narrower
// than its font does.
type CMap struct {
	Vertical   bool
	Codespaces []Codespace
	// CIDs holds the CMap's own mappings, each as the difference of CID and code.
	CIDs span.Map

	identity bool        // whether unmapped codes are their own CIDs
	base     *predefined // the CMap on which this one builds, if any

	texts      span.Map // the difference of character and code, or isCluster and an index of clusters
	clusters   []cluster
	characters *Collection // whose map to Unicode this one builds on, if any
}

// A Codespace is a range of codes of one length. Each byte has its own bounds.
type Codespace struct{ Lo, Hi string }

// A cluster is a target of no character or several. Along a range, its last character counts up.
type cluster struct {
	first uint32 // the code to which text belongs
	text  string
}

const (
	isCluster = 1 << 31
	runeMask  = 1<<21 - 1
)

// Split returns the first code of s, which must not be empty, and its length. A code outside the
// codespace is invalid, and as long as the range that it matches furthest (§9.7.6.3).
func (c *CMap) Split(s []byte) (code uint32, size int, valid bool) {
	size, valid = 2, len(c.Codespaces) == 0 && len(s) >= 2
	furthest := -1
	for _, space := range c.Codespaces {
		n := 0
		for n < min(len(s), len(space.Lo)) && space.Lo[n] <= s[n] && s[n] <= space.Hi[n] {
			n++
		}
		if n == len(space.Lo) { // the shortest match comes first
			size, valid = n, true
			break
		}
		if n > furthest {
			size, furthest = len(space.Lo), n
		}
	}
	size = min(size, len(s))
	return number(s[:size]), size, valid
}

func number[Bytes []byte | string](b Bytes) (n uint32) {
	for i := range len(b) {
		n = n<<8 | uint32(b[i])
	}
	return n
}

// IsIdentity reports whether every code is its own CID.
func (c *CMap) IsIdentity() bool { return c.identity && len(c.CIDs) == 0 }

// CID returns the CID of a code, or 0.
func (c *CMap) CID(code uint32) uint32 {
	if difference, ok := c.CIDs.Find(code); ok {
		return code + difference
	}
	if c.identity {
		return code
	}
	return c.base.cid(code)
}

// Collection returns the character collection of the predefined CMap that c is or uses, or nil.
func (c *CMap) Collection() *Collection {
	if c.base == nil {
		return nil
	}
	return CollectionNamed(c.base.collection)
}

// Characters returns the collection whose predefined map to Unicode c is or uses, or nil.
func (c *CMap) Characters() *Collection { return c.characters }

// CodeRune returns the character that a code is, if the CMap's codes are Unicode, or else 0.
func (c *CMap) CodeRune(code uint32) rune {
	if _, own := c.CIDs.Find(code); own || c.base == nil || c.base.form == Legacy {
		return 0
	}
	return rune(c.base.form.Decode(code))
}

// HasText reports whether the CMap maps any code to Unicode.
func (c *CMap) HasText() bool { return len(c.texts) > 0 }

// Text returns what a ToUnicode CMap gives for a code, which may be no text at all.
func (c *CMap) Text(code uint32) (text string, ok bool) {
	value, ok := c.texts.Find(code)
	if !ok {
		return "", false
	}
	if value&isCluster == 0 {
		return string(rune((code + value) & runeMask)), true
	}
	target := c.clusters[value&^isCluster]
	last, size := utf8.DecodeLastRuneInString(target.text)
	if code == target.first || size == 0 {
		return target.text, true
	}
	return target.text[:len(target.text)-size] + string(last+rune(code-target.first)), true
}

// Rune is Text for a code that has one character. For others it returns 0.
func (c *CMap) Rune(code uint32) rune {
	if value, ok := c.texts.Find(code); ok && value&isCluster == 0 {
		return rune((code + value) & runeMask)
	}
	return 0
}

// RuneRanges yields, in order, the ranges of codes with one character each. A range's Value is its
// first character.
func (c *CMap) RuneRanges() iter.Seq[span.Span] {
	return func(yield func(span.Span) bool) {
		for _, s := range c.texts {
			if s.Value&isCluster == 0 && !yield(span.Span{Lo: s.Lo, Hi: s.Hi, Value: (s.Lo + s.Value) & runeMask}) {
				return
			}
		}
	}
}

// Size estimates the bytes that the CMap holds.
func (c *CMap) Size() int {
	const perCluster = 32
	return c.CIDs.Size() + c.texts.Size() + perCluster*len(c.clusters)
}

// A Form says what the codes of a predefined CMap are.
type Form uint8

// The forms.
const (
	Legacy Form = iota // of some older character set
	UTF8
	UTF16
	UTF32
)

// Decode returns the code point of a code; or a legacy code itself.
func (f Form) Decode(code uint32) uint32 {
	switch {
	case f == UTF16 && code > 0xFFFF:
		return uint32(utf16.DecodeRune(rune(code>>16), rune(code&0xFFFF)))
	case f == UTF8 && code >= utf8.RuneSelf:
		b := []byte{byte(code >> 24), byte(code >> 16), byte(code >> 8), byte(code)}
		for b[0] == 0 {
			b = b[1:]
		}
		r, _ := utf8.DecodeRune(b)
		return uint32(r)
	}
	return code
}
