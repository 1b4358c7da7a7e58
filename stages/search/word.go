package search

import (
	"regexp/syntax"
	"sync"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// inWord reports whether r can run on from a word. In scripts without spaces no character does, since the
// ends of their words cannot be seen.
func inWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !unspaced(r)
}

// lastInWord is past every character of which inWord is true.
const lastInWord = 0x1ffff

// outsideWords is the class of the characters that end a word.
var outsideWords = sync.OnceValue(func() (class []rune) {
	for r, start := rune(0), rune(0); r <= lastInWord+1; r++ {
		switch {
		case r > lastInWord:
			class = append(class, start, unicode.MaxRune)
		case inWord(r):
			if start < r {
				class = append(class, start, r-1)
			}
			start = r + 1
		}
	}
	return class
})

// openSides says at which of its ends a word may touch anything, because it is in a script without spaces there.
type openSides struct{ before, after bool }

func openSidesOf(re *syntax.Regexp) openSides {
	if re.Op != syntax.OpLiteral || len(re.Rune) == 0 {
		return openSides{}
	}
	return openSides{unspaced(re.Rune[0]), unspaced(re.Rune[len(re.Rune)-1])}
}

// wholeWords returns the two expressions of a [Pattern], with the words in groups. Package regexp cannot look
// around, and its \b knows only ASCII, so the characters beside a word are matched with it. Their class is slow to
// compile, so words share it.
func wholeWords(words []*syntax.Regexp, sides []openSides) (atStart, further *syntax.Regexp) {
	beside := func(open bool) *syntax.Regexp {
		if open {
			return node(syntax.OpAnyChar)
		}
		return &syntax.Regexp{Op: syntax.OpCharClass, Rune: outsideWords()}
	}
	var first, later []*syntax.Regexp
	for _, open := range [...]openSides{{false, false}, {false, true}, {true, false}, {true, true}} {
		var alike []*syntax.Regexp
		for i, word := range words {
			if sides[i] == open {
				alike = append(alike, word)
			}
		}
		if alike == nil {
			continue
		}
		rest := node(syntax.OpConcat, node(syntax.OpCapture, anyOf(alike...)), anyOf(beside(open.after), node(syntax.OpEndText)))
		first = append(first, node(syntax.OpConcat, anyOf(node(syntax.OpBeginText), beside(open.before)), rest))
		later = append(later, node(syntax.OpConcat, beside(open.before), rest))
	}
	return anyOf(first...), anyOf(later...)
}

func unspaced(r rune) bool { return script.BreaksAnywhere(loadSpellings().plainOf(r)) }
