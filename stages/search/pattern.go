// Package search finds patterns in the paragraphs of documents, wherever their lines and pages end.
package search

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode/utf8"
)

// Options say how a pattern is read, and where it is looked for.
type Options struct {
	IgnoreCase bool
	Literal    bool // the pattern is plain text
	// WholeWords refuses a match that has a letter, a digit or an underscore beside it. Those of scripts
	// without spaces do not count.
	WholeWords bool

	// KeepHeaders searches running heads, feet, page numbers and watermarks too.
	KeepHeaders bool
	// Invert makes a hit of each block that has no match, with all its text as the one match.
	Invert bool
	// Labels asks for [Hit.Labels].
	Labels bool
}

// A Pattern is a compiled expression. It is safe for concurrent use.
type Pattern struct {
	atStart *regexp.Regexp
	// further matches any character and then the pattern. Package regexp cannot start in the middle
	// of a text, and needs that character to judge ^ and \b.
	further    *regexp.Regexp
	prefilters sync.Pool

	options Options
}

// A Range is a stretch of a text, in bytes.
type Range struct{ Start, End int }

// Compile reads an expression in the syntax of package regexp. It matches what it would there, and also
// what a reader would take for the same text: any kind of dash, quotation mark or space for another,
// full-width and half-width forms, ligatures and composed accents, and a space more or less beside a
// Chinese, Japanese or Korean character.
func Compile(expression string, o Options) (*Pattern, error) {
	return CompileAny([]string{expression}, o)
}

// CompileAny is like [Compile], for a pattern that matches what any of the expressions does. Of their
// matches that start at one place the longest counts, unless an expression asks for short ones, as with *?.
func CompileAny(expressions []string, o Options) (*Pattern, error) {
	trees, sides := make([]*syntax.Regexp, len(expressions)), make([]openSides, len(expressions))
	for i, expression := range expressions {
		tree, err := syntax.Parse(expression, o.syntaxFlags())
		if err != nil {
			return nil, err
		}
		sides[i] = openSidesOf(tree)
		trees[i] = foldSpellings(withoutGroups(tree))
	}
	tree := anyOf(trees...)
	atStart, further := tree, node(syntax.OpConcat, node(syntax.OpAnyChar), tree)
	if o.WholeWords {
		atStart, further = wholeWords(trees, sides)
	}
	p := &Pattern{options: o}
	var err error
	if p.atStart, err = regexp.Compile(atStart.String()); err != nil {
		return nil, err
	}
	if p.further, err = regexp.Compile(further.String()); err != nil {
		return nil, err
	}
	if len(trees) > 1 && !isLazy(tree) {
		p.atStart.Longest()
		p.further.Longest()
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	p.prefilters.New = func() any { return newPrefilter(program) }
	return p, nil
}

func (o Options) syntaxFlags() syntax.Flags {
	flags := syntax.Perl
	if o.IgnoreCase {
		flags |= syntax.FoldCase
	}
	if o.Literal {
		flags |= syntax.Literal
	}
	return flags
}

func anyOf(alternatives ...*syntax.Regexp) *syntax.Regexp {
	if len(alternatives) == 0 {
		return node(syntax.OpNoMatch)
	}
	return node(syntax.OpAlternate, alternatives...)
}

func isLazy(re *syntax.Regexp) bool {
	return re.Flags&syntax.NonGreedy != 0 || slices.ContainsFunc(re.Sub, isLazy)
}

func withoutGroups(re *syntax.Regexp) *syntax.Regexp {
	if re.Op == syntax.OpCapture {
		return withoutGroups(re.Sub[0])
	}
	for i, sub := range re.Sub {
		re.Sub[i] = withoutGroups(sub)
	}
	return re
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
	re, before := p.atStart, 0
	if from > 0 {
		_, before = utf8.DecodeLastRuneInString(text[:from])
		re, from = p.further, from-before
	}
	if p.options.WholeWords {
		// The one group that matches leaves out the characters beside the word.
		groups := re.FindStringSubmatchIndex(text[from:])
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				return Range{from + groups[i], from + groups[i+1]}, true
			}
		}
		return Range{}, false
	}
	at := re.FindStringIndex(text[from:])
	if at == nil {
		return Range{}, false
	}
	if before > 0 {
		_, before = utf8.DecodeRuneInString(text[from+at[0]:])
	}
	return Range{from + at[0] + before, from + at[1]}, true
}
