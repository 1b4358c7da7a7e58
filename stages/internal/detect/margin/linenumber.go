package margin

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Line numbers count by one, or by one of these steps.
	everyFifth, everyTenth = 5, 10
	// So many may be out of step, as where the count starts again.
	mostMissteps = 1
	// A count of fewer lines than this could be a list's, so it must cover the page and cut a sentence.
	longCount = 15
	// A count covers at least this share of the long lines beside it. Numbered paragraphs have more lines than numbers.
	countedShare = 0.8
	// A long line is this wide, and a full one ends this near the longest.
	longLine, fullSlack = 14, 6
	// In a gutter, one number in so many may have a short line on its other side. A table's column has more.
	shortShare = 4
	// Only so many stacks of numbers are followed on a page, which bounds the work.
	mostStacks = 24
)

// A stack is numbers that stand one under another. They are indexes of the page's items.
type stack struct {
	numbers    []int
	start, end float32
}

// claimLineNumbers claims each stack of numbers that counts the lines beside it.
func (d *detector) claimLineNumbers() {
	for _, s := range d.findStacks() {
		step := d.trimToCount(&s)
		if step == 0 || d.isLarge(&s) || d.isInGrid(&s) || !d.numbersLines(&s, step, after) && !d.numbersLines(&s, step, before) {
			continue
		}
		claim := d.claim(LineNumbers)
		for _, i := range s.numbers {
			d.items[i].Claim = claim
		}
	}
}

func (d *detector) findStacks() []stack {
	stacks := d.stacks[:0]
	for i := range d.items {
		it := &d.items[i]
		if !d.isNumber(it) || it.Claim != 0 || it.Angle != d.page.Stats.Angle {
			continue
		}
		n := slices.IndexFunc(stacks, func(s stack) bool { return s.start < it.End && it.Start < s.end })
		if n < 0 {
			if n = len(stacks); n == mostStacks {
				continue
			}
			stacks = stacks[:n+1]
			stacks[n] = stack{stacks[n].numbers[:0], it.Start, it.End}
		}
		s := &stacks[n]
		s.numbers, s.start, s.end = append(s.numbers, i), min(s.start, it.Start), max(s.end, it.End)
	}
	return stacks
}

// trimToCount drops a page's number from either end of a stack, and returns the step by which the rest count
// lines, or 0.
func (d *detector) trimToCount(s *stack) (step int) {
	rise := func(n int) int {
		a, _ := script.SmallNumber(d.page.TextOf(&d.items[s.numbers[n-1]]))
		b, _ := script.SmallNumber(d.page.TextOf(&d.items[s.numbers[n]]))
		return b - a
	}
	counts := func(n int) bool { return slices.Contains([]int{1, everyFifth, everyTenth}, rise(n)) }
	if len(s.numbers) > 1 && !counts(1) && d.items[s.numbers[0]].Edge == region.Top {
		s.numbers = s.numbers[1:]
	}
	if last := len(s.numbers) - 1; last > 0 && !counts(last) && d.items[s.numbers[last]].Edge == region.Bottom {
		s.numbers = s.numbers[:last]
	}
	missteps := 0
	for n := 1; n < len(s.numbers) && missteps <= mostMissteps; n++ {
		if step == 0 && counts(n) {
			step = rise(n)
		} else if step == 0 || rise(n) != step {
			missteps++
		}
	}
	if missteps > mostMissteps || missteps > 0 && step*len(s.numbers) < longCount {
		return 0
	}
	return step
}

// A side is where text stands from a stack.
type side float32

const (
	after  side = 1
	before side = -1
)

// distance returns how far an item stands to one side of a stack. It is negative if the item is not there.
func (s *stack) distance(it *region.Item, at side) float32 {
	if at == after {
		return it.Start - s.end
	}
	return s.start - it.End
}

// numbersLines reports whether a stack that counts by a step numbers the lines on one side of it, rather than the
// items of a list, the rows of a table or the lines of a program.
func (d *detector) numbersLines(s *stack, step int, at side) bool {
	t, lines := d.tallyBeside(s, at), step*len(s.numbers)
	text, few := len(s.numbers)-t.blank, lines < longCount
	if float32(lines) < countedShare*float32(d.longLinesBeside(s, at, few)) || t.short > text/shortShare || t.cells > text/2 {
		return false
	}
	if listing := t.monospaced > text/2 && !approx.Half(t.full, text); listing && d.pitch(s, step) <= region.UsualLeading {
		return false
	}
	prose := text > 0 && approx.Half(t.long, text)
	switch {
	case step > 1:
		return prose && !few || t.cut > 0
	case few, t.outside > 0:
		return prose && t.cut > 0
	}
	// Pleading paper has its numbers wherever the text stands, and a transcript has short lines that run on.
	return prose || t.cut > 0 || t.blank > 1 && at == after && !d.isRuled(s)
}

// A tally counts a stack's numbers by the line that stands level with each.
type tally struct {
	blank, long, full, monospaced int
	cells                         int // it is short, and more follows in its row
	cut                           int // it carries on the sentence of a full line
	// These count what stands on the other side: anything, and what is no line of another column.
	outside, short int
}

func (d *detector) tallyBeside(s *stack, at side) (t tally) {
	d.beside = d.beside[:0]
	margin := s.start - d.page.Width
	for _, i := range s.numbers {
		if outer, _ := d.levelWith(s, i, -at); outer != nil {
			t.outside++
			t.short += approx.Count(s.distance(outer, -at) < fullSlack*outer.Size && !isLong(outer))
		}
		it, n := d.levelWith(s, i, at)
		if it == nil {
			t.blank++
			continue
		}
		d.beside, margin = append(d.beside, it), max(margin, it.End)
		t.long, t.monospaced, t.cells = t.long+approx.Count(isLong(it)), t.monospaced+approx.Count(it.Monospace()), t.cells+approx.Count(n > 1 && !isLong(it))
	}
	for n, it := range d.beside {
		text := d.page.TextOf(it)
		if !isLong(it) || it.End < margin-fullSlack*it.Size || script.HasLeaders(text) {
			continue
		}
		t.full++
		t.cut += approx.Count(n+1 < len(d.beside) && script.EndingOf(text).RunsInto(script.InitialOf(d.page.TextOf(d.beside[n+1]))))
	}
	return t
}

func isLong(it *region.Item) bool { return it.Width() >= longLine*it.Size }

// levelWith returns the nearest line that stands level with item i on one side of its stack, and how many do.
func (d *detector) levelWith(s *stack, i int, at side) (nearest *region.Item, n int) {
	const mostLevel = 16
	number := &d.items[i]
	for j := max(0, i-mostLevel); j < min(len(d.items), i+mostLevel); j++ {
		it := &d.items[j]
		level := it.Angle == number.Angle && approx.Near(it.Baseline, number.Baseline, region.RowSlack*max(it.Size, number.Size))
		if !level || s.distance(it, at) < 0 {
			continue
		}
		if n++; nearest == nil || s.distance(it, at) < s.distance(nearest, at) {
			nearest = it
		}
	}
	return nearest, n
}

// longLinesBeside counts the long lines that cross a stack or stand next to it on one side: over its height, or all
// the page's.
func (d *detector) longLinesBeside(s *stack, at side, wholePage bool) (n int) {
	first, items := &d.items[s.numbers[0]], d.items
	if !wholePage {
		items = items[s.numbers[0]:s.numbers[len(s.numbers)-1]]
	}
	for i := range items {
		it := &items[i]
		inText := it.Edge == region.NoEdge && it.Angle == first.Angle && it.Size > region.SmallPrint*d.page.Stats.BodySize
		n += approx.Count(inText && isLong(it) && s.distance(it, -at) < 0 && s.distance(it, at) < longLine*it.Size)
	}
	return n
}

// pitch returns the distance between the lines that a stack counts, in ems of the body.
func (d *detector) pitch(s *stack, step int) float32 {
	last := len(s.numbers) - 1
	return (d.items[s.numbers[last]].Baseline - d.items[s.numbers[0]].Baseline) / float32(step*last) / d.page.Stats.BodySize
}

// isRuled reports whether the page has a rule across it for most of a stack's numbers, as a blank form has.
func (d *detector) isRuled(s *stack) bool {
	rules, first := 0, &d.items[s.numbers[0]]
	for _, rule := range d.page.Source.Rules {
		rules += approx.Count(d.page.InFrame(first.Angle, rule).Width() > region.ProseWidth*first.Size)
	}
	return approx.Half(rules, len(s.numbers))
}

// isLarge reports whether a stack's numbers stand out from the text, as those of an agenda do.
func (d *detector) isLarge(s *stack) bool {
	number := &d.items[s.numbers[0]]
	text, _ := d.levelWith(s, s.numbers[0], after)
	return text != nil && number.Size > region.LargeType*max(text.Size, d.page.Stats.BodySize)
}

// isInGrid reports whether rules part most of a stack's numbers from one another, as they do the rows of a table.
func (d *detector) isInGrid(s *stack) bool {
	first, last := &d.items[s.numbers[0]], &d.items[s.numbers[len(s.numbers)-1]]
	rules, middle := 0, (s.start+s.end)/2
	for _, rule := range d.page.Source.Rules {
		b := d.page.InFrame(first.Angle, rule)
		rules += approx.Count(b.X0 < middle && middle < b.X1 && b.Width() > first.Size && first.Baseline < b.Y0 && b.Y1 < last.Baseline)
	}
	return approx.Half(rules, len(s.numbers))
}
