package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"
)

// A difference is how one output became another.
type difference struct {
	blocks   tally
	words    tally // wherever they stand, so moving, splitting or joining blocks changes none
	excerpts []excerpt
}

// A tally counts what was removed and added.
type tally struct{ removed, added int }

func (t tally) String() string     { return fmt.Sprintf("-%d +%d", t.removed, t.added) }
func (t tally) total() int         { return t.removed + t.added }
func (t tally) plus(u tally) tally { return tally{t.removed + u.removed, t.added + u.added} }

// An excerpt shows a stretch of changed blocks, from just before the first character that differs.
type excerpt struct{ before, after string }

// The lengths of an excerpt, in characters.
const (
	excerptLead   = 40
	excerptLength = 140
)

func differ(before, after string) (d difference) {
	if before == after {
		return d
	}
	separator := "\n\n"
	if !strings.Contains(before, separator) && !strings.Contains(after, separator) {
		separator = "\n" // as in JSON Lines
	}
	var removed, added []string
	endStretch := func() {
		if len(removed)+len(added) > 0 {
			d.blocks = d.blocks.plus(tally{len(removed), len(added)})
			d.excerpts = append(d.excerpts, newExcerpt(strings.Join(removed, " ¶ "), strings.Join(added, " ¶ ")))
			removed, added = nil, nil
		}
	}
	for line := range strings.Lines(string(diff.Diff("", quoteBlocks(before, separator), "", quoteBlocks(after, separator)))) {
		switch text, err := strconv.Unquote(strings.TrimSpace(line[1:])); {
		case err != nil || line[0] == ' ': // a header, or a block that stayed
			endStretch()
		case line[0] == '-':
			removed = append(removed, text)
		default:
			added = append(added, text)
		}
	}
	endStretch()
	d.words = differingWords(before, after)
	return d
}

// quoteBlocks puts each block on one line, which is the unit of package diff.
func quoteBlocks(text, separator string) (lines []byte) {
	if text == "" {
		return nil
	}
	for block := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), separator) {
		lines = append(strconv.AppendQuote(lines, block), '\n')
	}
	return lines
}

func newExcerpt(before, after string) excerpt {
	a, b := []rune(before), []rune(after)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(same-excerptLead, 0)
	cut := func(text []rune) string {
		to := min(from+excerptLength, len(text))
		s := string(text[from:to])
		if from > 0 {
			s = "…" + s
		}
		if to < len(text) {
			s += "…"
		}
		return s
	}
	return excerpt{cut(a), cut(b)}
}

func differingWords(before, after string) (t tally) {
	surplus := map[string]int{}
	countWords(surplus, before, -1)
	countWords(surplus, after, 1)
	for _, n := range surplus {
		t = t.plus(tally{max(-n, 0), max(n, 0)})
	}
	return t
}

// countWords adds step to the count of each word. Each Chinese or Japanese character is one.
func countWords(counts map[string]int, text string, step int) {
	for field := range strings.FieldsSeq(text) {
		start := 0
		for i, r := range field {
			if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
				counts[field[start:i]] += step
				counts[string(r)] += step
				start = i + len(string(r))
			}
		}
		counts[field[start:]] += step
	}
	delete(counts, "")
}
