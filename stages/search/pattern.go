// Package search finds patterns in the paragraphs of documents, wherever their lines and pages end.
package search

import (
	"regexp"
	"regexp/syntax"
	"sync"
	"unicode/utf8"
)

// Options say how a pattern is read, and where it is looked for.
type Options struct {
	IgnoreCase bool
	Literal    bool // the pattern is plain text
	// KeepHeaders searches running heads, feet, page numbers and watermarks too.
	KeepHeaders bool
}

// A Pattern is a compiled expression. It is safe for concurrent use.
type Pattern struct {
	atStart *regexp.Regexp
	// further matches any character and then the pattern. Package regexp cannot start in the middle
	// of a text, and needs that character to judge ^ and \b.
	further    *regexp.Regexp
	prefilters sync.Pool

	keepHeaders bool
}

// A Range is a stretch of a text, in bytes.
type Range struct{ Start, End int }

// Compile reads an expression in the syntax of package regexp. It matches what it would there, and also
// what a reader would take for the same text: any kind of dash, quotation mark or space for another,
// full-width and half-width forms, ligatures and composed accents, and a space more or less beside a
// Chinese, Japanese or Korean character.
func Compile(expression string, o Options) (*Pattern, error) {
	flags := syntax.Perl
	if o.IgnoreCase {
		flags |= syntax.FoldCase
	}
	if o.Literal {
		flags |= syntax.Literal
	}
	tree, err := syntax.Parse(expression, flags)
	if err != nil {
		return nil, err
	}
	tree = foldSpellings(tree)
	p := &Pattern{keepHeaders: o.KeepHeaders}
	if p.atStart, err = regexp.Compile(tree.String()); err != nil {
		return nil, err
	}
	if p.further, err = regexp.Compile("(?s:.)(?:" + tree.String() + ")"); err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	p.prefilters.New = func() any { return newPrefilter(program) }
	return p, nil
}

// Find returns the successive matches in a text. It returns an empty match only if there is no other.
func (p *Pattern) Find(text string) []Range {
	s := p.prefilters.Get().(*prefilter)
	defer p.prefilters.Put(s)
	var matches, empty []Range
	for at := 0; at <= len(text); {
		skipped, possible := s.skip(text[at:])
		if !possible {
			break
		}
		match, found := p.findFrom(text, at+skipped)
		if !found {
			break
		}
		if at = match.End; match.Start < match.End {
			matches = append(matches, match)
			continue
		}
		if empty == nil {
			empty = []Range{match}
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += max(size, 1)
	}
	if matches == nil {
		return empty
	}
	return matches
}

// findFrom returns the first match that starts at or after an offset.
func (p *Pattern) findFrom(text string, from int) (Range, bool) {
	if from == 0 {
		if at := p.atStart.FindStringIndex(text); at != nil {
			return Range{at[0], at[1]}, true
		}
		return Range{}, false
	}
	_, size := utf8.DecodeLastRuneInString(text[:from])
	from -= size
	at := p.further.FindStringIndex(text[from:])
	if at == nil {
		return Range{}, false
	}
	_, size = utf8.DecodeRuneInString(text[from+at[0]:])
	return Range{from + at[0] + size, from + at[1]}, true
}
