package search

import (
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// Sets of characters that typesetters put for one another. The first of each stands for all.
const (
	dashes      = "-\u2010\u2011\u2012–—―−﹣－"
	apostrophes = "'‘’‚‛ʼ＇"
	quotes      = "\"“”„‟＂"
	waveDashes  = "~〜～"
	spaces      = " \t\n\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
)

// The ends of the block of full-width and half-width forms.
const firstOfWidth, lastOfWidth = '！', '￦'

// A spellings table says which characters count as the same.
type spellings struct {
	plain    map[rune]rune   // for a variant, the character that it stands for
	variants map[rune][]rune // the reverse
}

var (
	spellingsOnce sync.Once
	theSpellings  spellings
)

func loadSpellings() *spellings {
	s := &theSpellings
	spellingsOnce.Do(func() {
		s.plain, s.variants = map[rune]rune{}, map[rune][]rune{}
		for _, set := range []string{dashes, apostrophes, quotes, waveDashes, spaces} {
			for _, r := range set[1:] {
				s.add(rune(set[0]), r)
			}
		}
		for r := firstOfWidth; r <= lastOfWidth; r++ {
			if plain := []rune(norm.NFKC.String(string(r))); len(plain) == 1 {
				s.add(plain[0], r)
			}
		}
	})
	return s
}

func (s *spellings) add(plain, variant rune) {
	if _, known := s.plain[variant]; !known && plain != variant {
		s.plain[variant] = plain
		s.variants[plain] = append(s.variants[plain], variant)
	}
}

func (s *spellings) plainOf(r rune) rune {
	if plain, ok := s.plain[r]; ok {
		return plain
	}
	return r
}

// foldSpellings rewrites an expression to match each spelling of its characters. The text is then searched as
// it is, at no cost for folding it and with its offsets intact.
func foldSpellings(re *syntax.Regexp) *syntax.Regexp {
	switch re.Op {
	case syntax.OpLiteral:
		return loadSpellings().literal(string(re.Rune), re.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		re.Rune = loadSpellings().widened(re.Rune)
	}
	for i, sub := range re.Sub {
		re.Sub[i] = foldSpellings(sub)
	}
	return re
}

// widened adds the variants of its members to a class, which is a list of pairs of bounds.
func (s *spellings) widened(class []rune) []rune {
	members := syntax.Inst{Op: syntax.InstRune, Rune: class}
	var added []rune
	for variant, plain := range s.plain {
		// Whoever writes [^\n] or [\w ] does not mean the end of a line of code.
		if variant >= ' ' && members.MatchRune(plain) && !members.MatchRune(variant) {
			added = append(added, variant)
		}
	}
	return union(class, added...)
}

// union returns a class with further characters, none of which it holds yet.
func union(class []rune, added ...rune) []rune {
	class = slices.Clone(class)
	for _, r := range added {
		class = append(class, r, r)
	}
	slices.Sort(class) // the ranges are disjoint, so their bounds stay in pairs
	return class
}

// literal returns an expression for the spellings of a text.
func (s *spellings) literal(text string, ignoreCase bool) *syntax.Regexp {
	// The text of a document has been through the same cleaning.
	var cleaned strings.Builder
	for _, r := range text {
		if r = s.plainOf(r); r == ' ' || glyph.Clean(string(r)) == "" {
			cleaned.WriteRune(r)
		} else {
			cleaned.WriteString(glyph.Clean(string(r)))
		}
	}
	runes := slices.CompactFunc([]rune(norm.NFC.String(cleaned.String())), func(a, b rune) bool { return a == ' ' && b == ' ' })
	whole := &syntax.Regexp{Op: syntax.OpConcat}
	for i, r := range runes {
		inside := 0 < i && i < len(runes)-1
		switch {
		case r != ' ':
			if i > 0 && runes[i-1] != ' ' && spaceIsDoubtful(runes[i-1], r) {
				whole.Sub = append(whole.Sub, node(syntax.OpStar, s.class(' ', false)))
			}
			whole.Sub = append(whole.Sub, s.character(r, ignoreCase))
		case inside && spaceIsDoubtful(runes[i-1], runes[i+1]):
			whole.Sub = append(whole.Sub, node(syntax.OpStar, s.class(' ', false)))
		default:
			whole.Sub = append(whole.Sub, node(syntax.OpPlus, s.class(' ', false)))
		}
	}
	return whole
}

// spaceIsDoubtful reports whether a reader cannot see if the text has a space between two characters:
// beside Chinese and Japanese, typesetters add gaps of their own, and a Korean line may end inside a word.
func spaceIsDoubtful(before, after rune) bool {
	return script.IsWide(before) || script.IsWide(after)
}

// character matches r, whole or as a base and marks. Half-width kana have only the latter form.
func (s *spellings) character(r rune, ignoreCase bool) *syntax.Regexp {
	composed := s.class(r, ignoreCase)
	parts := norm.NFD.String(string(r))
	if parts == string(r) {
		return composed
	}
	decomposed := node(syntax.OpConcat)
	for _, part := range parts {
		decomposed.Sub = append(decomposed.Sub, s.class(part, ignoreCase))
	}
	return node(syntax.OpAlternate, composed, decomposed)
}

func (s *spellings) class(r rune, ignoreCase bool) *syntax.Regexp {
	cases := []rune{r}
	for other := unicode.SimpleFold(r); ignoreCase && other != r; other = unicode.SimpleFold(other) {
		cases = append(cases, other)
	}
	class := union(nil, cases...)
	for _, c := range cases {
		class = union(class, s.variants[c]...)
	}
	return &syntax.Regexp{Op: syntax.OpCharClass, Rune: class}
}

func node(op syntax.Op, subs ...*syntax.Regexp) *syntax.Regexp {
	return &syntax.Regexp{Op: op, Sub: subs}
}
