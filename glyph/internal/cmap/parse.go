package cmap

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/span"
	"github.com/pdflow/pdflow/pdfobj"
)

const (
	maxCodeSize   = 4
	maxCodespaces = 100 // the format's own limit
	maxTargetSize = 512 // likewise, in bytes
)

// A Parser builds a CMap from one or more sources, each of which overrides those before it.
// It skips whatever it does not understand. The zero value is ready for use.
type Parser struct {
	// ToUnicode says that the CMap maps to Unicode, so that what it gives as CIDs are code points.
	ToUnicode bool

	cmap        CMap
	cids, texts span.Builder
	lexer       pdfobj.Lexer
	codeSize    int // of the latest code read
}

// Use builds on a predefined CMap, and reports whether there is one of that name.
func (p *Parser) Use(name string) bool {
	c := &p.cmap
	if name == "Identity-H" || name == "Identity-V" || name == "Identity" {
		c.identity, c.Vertical = true, name == "Identity-V"
		return true
	}
	if ordering, ok := strings.CutSuffix(name, "-UCS2"); ok && p.ToUnicode {
		c.characters = CollectionNamed(strings.TrimPrefix(ordering, "Adobe-"))
		return c.characters != nil
	}
	base := predefinedNamed(name)
	if base == nil {
		return false
	}
	c.base, c.Vertical = base, base.vertical
	for _, space := range base.codespaces {
		p.addCodespace(space)
	}
	return true
}

// Parse reads the text of a CMap.
func (p *Parser) Parse(data []byte) {
	l := &p.lexer
	l.Init(data)
	var name []byte // the latest, as written
	for token := l.Next(); token != pdfobj.TokenEOF; token = l.Next() {
		switch token {
		case pdfobj.TokenName:
			if name = l.Raw()[1:]; string(name) == "WMode" && l.Next() == pdfobj.TokenNumber {
				p.cmap.Vertical = l.Number == 1
			}
		case pdfobj.TokenKeyword:
			switch string(l.Raw()) {
			case "usecmap":
				vertical := p.cmap.Vertical
				p.Use(string(name))
				p.cmap.Vertical = p.cmap.Vertical || vertical
			case "begincodespacerange":
				p.readCodespaces()
			case "begincidchar", "beginbfchar":
				p.readMappings(string(l.Raw()) == "beginbfchar", false)
			case "begincidrange", "beginbfrange":
				p.readMappings(string(l.Raw()) == "beginbfrange", true)
			}
		}
	}
}

// CMap returns the result. The parser must not be used afterwards.
func (p *Parser) CMap() *CMap {
	c := p.cmap
	c.CIDs, c.texts = p.cids.Map(), p.texts.Map()
	if p.ToUnicode && len(c.CIDs) > 0 && !p.isEncoding(c.CIDs) {
		c.texts = withCodePoints(c.texts, c.CIDs)
	}
	if len(c.Codespaces) == 0 && p.codeSize == 1 {
		c.Codespaces = []Codespace{{"\x00", "\xFF"}}
	}
	slices.SortStableFunc(c.Codespaces, func(a, b Codespace) int { return len(a.Lo) - len(b.Lo) })
	return &c
}

// isEncoding recognises a font's encoding that was given as its map to Unicode: it builds on another
// encoding, or is the identity from code 0 on.
func (p *Parser) isEncoding(cids span.Map) bool {
	return p.cmap.base != nil || cids[0].Lo == 0 && cids[0].Hi > 0 && cids[0].Value == 0
}

// withCodePoints fills the gaps in texts with the characters whose code points cids gives.
func withCodePoints(texts, cids span.Map) span.Map {
	var b span.Builder
	for _, s := range cids {
		if first := s.Lo + s.Value; first <= utf8.MaxRune {
			b.Add(s.Lo, s.Lo+min(s.Hi-s.Lo, utf8.MaxRune-first), s.Value&runeMask)
		}
	}
	for _, s := range texts {
		b.Add(s.Lo, s.Hi, s.Value)
	}
	return b.Map()
}

func (p *Parser) readCodespaces() {
	for l := &p.lexer; l.Next() == pdfobj.TokenString; {
		lo := string(l.Bytes())
		if l.Next() == pdfobj.TokenString {
			p.addCodespace(Codespace{lo, string(l.Bytes())})
		}
	}
}

func (p *Parser) addCodespace(s Codespace) {
	if n := len(s.Lo); n > 0 && n <= maxCodeSize && n == len(s.Hi) && len(p.cmap.Codespaces) < maxCodespaces {
		p.cmap.Codespaces = append(p.cmap.Codespaces, s)
	}
}

// readMappings reads up to the keyword that ends a section. The count before a section is often wrong.
func (p *Parser) readMappings(toText, ranges bool) {
	for l := &p.lexer; ; {
		lo, token := p.readCode()
		hi := lo
		if ranges && token == pdfobj.TokenString {
			hi, token = p.readCode()
		}
		if token == pdfobj.TokenString {
			token = l.Next()
			switch {
			case token == pdfobj.TokenNumber && !toText:
				p.cids.Add(lo, hi, uint32(min(max(l.Number, 0), utf8.MaxRune))-lo)
			case token == pdfobj.TokenString && !toText:
				p.cids.Add(lo, hi, number(l.Bytes())-lo)
			case token == pdfobj.TokenArrayOpen:
				token = p.readTargets(lo, hi)
			case toText:
				p.addTarget(token, lo, hi)
			}
		}
		if token == pdfobj.TokenKeyword || token == pdfobj.TokenEOF {
			return
		}
	}
}

func (p *Parser) readCode() (uint32, pdfobj.Token) {
	token := p.lexer.Next()
	if token != pdfobj.TokenString {
		return 0, token
	}
	code := p.lexer.Bytes()
	p.codeSize = len(code)
	return number(code), token
}

// readTargets reads an array with a target for each code, and returns the token that ends it.
func (p *Parser) readTargets(lo, hi uint32) pdfobj.Token {
	for code := uint64(lo); ; code++ {
		token := p.lexer.Next()
		if token != pdfobj.TokenString && token != pdfobj.TokenName {
			return token
		}
		if code <= uint64(hi) {
			p.addTarget(token, uint32(code), uint32(code))
		}
	}
}

// addTarget maps a range of codes to the current token.
func (p *Parser) addTarget(token pdfobj.Token, lo, hi uint32) {
	var text []rune
	switch token {
	case pdfobj.TokenString:
		var room [8]rune
		text = appendUTF16(room[:0], p.lexer.Bytes())
	case pdfobj.TokenNumber:
		text = []rune{rune(min(max(p.lexer.Number, 0), utf8.MaxRune))}
	case pdfobj.TokenName:
		if text = []rune(charset.Text(string(p.lexer.Bytes()))); len(text) == 0 {
			return
		}
	default:
		return
	}
	if len(text) == 1 {
		if room := uint32(utf8.MaxRune - text[0]); lo <= hi && hi-lo > room {
			hi = lo + room
		}
		p.texts.Add(lo, hi, (uint32(text[0])-lo)&runeMask)
		return
	}
	p.texts.Add(lo, hi, isCluster|uint32(len(p.cmap.clusters)))
	p.cmap.clusters = append(p.cmap.clusters, cluster{lo, string(text)})
}

// appendUTF16 decodes a target. A single byte, or a code point written whole, is taken as meant.
func appendUTF16(dst []rune, b []byte) []rune {
	const lastUsedPlane = 3
	if len(b) <= 2 || len(b) == 3 && b[0] <= lastUsedPlane || len(b) == 4 && b[0] == 0 && b[1] <= lastUsedPlane {
		if len(b) > 0 {
			dst = append(dst, rune(number(b)))
		}
		return dst
	}
	for b = b[:min(len(b), maxTargetSize)]; len(b) >= 2; b = b[2:] {
		r := rune(number(b[:2]))
		if utf16.IsSurrogate(r) && len(b) >= 4 {
			b = b[2:]
			r = utf16.DecodeRune(r, rune(number(b[:2])))
		}
		dst = append(dst, r)
	}
	return dst
}
