package diff

import (
	"slices"
	"sort"
)

// A symbol stands for a text: a paragraph or a word.
type symbol int32

// A dictionary gives equal texts the same symbol, counting from 0.
type dictionary map[string]symbol

func intern[K comparable](d map[K]symbol, key K) symbol {
	s, ok := d[key]
	if !ok {
		s = symbol(len(d))
		d[key] = s
	}
	return s
}

// A pair holds an index into the old sequence and one into the new.
type pair struct{ a, b int }

func (p pair) plus(n int) pair { return pair{p.a + n, p.b + n} }

// before reports whether something lies between p and end on both sides.
func (p pair) before(end pair) bool { return p.a < end.a && p.b < end.b }

const (
	// maxEdits is the most insertions and deletions for which the best alignment is sought.
	maxEdits = 96
	// maxDepth bounds how often a stretch is divided, and so the passes over any symbol.
	maxDepth = 16
	// Phrases of 4 and then of 16 symbols are tried as anchors.
	phraseGrowth, maxPhrase = 4, 16
)

// An aligner finds a long common subsequence in O(n log n) time; finding the longest is quadratic when
// much has changed. A stretch with few changes is aligned exactly. One with more is divided at the
// symbols that occur once on each side, as in patience diff, or if there are none, taken piece by piece.
type aligner struct {
	a, b  []symbol
	pairs []pair

	// Scratch.
	seen     []occurrences // by symbol
	furthest []int
}

type occurrences struct{ inA, inB, placeInB int32 }

// align returns pairs of equal symbols, in increasing order of both indexes. The symbols are from d.
func align(a, b []symbol, d dictionary) []pair {
	al := aligner{a: a, b: b, seen: make([]occurrences, len(d))}
	al.pairs = make([]pair, 0, min(len(a), len(b))+1)
	al.stretch(pair{}, pair{len(a), len(b)}, 0)
	return al.pairs
}

// stretch aligns the symbols between two pairs of bounds.
func (al *aligner) stretch(from, to pair, depth int) {
	if !from.before(to) {
		return
	}
	known := len(al.pairs)
	reached := al.advance(from, to)
	if reached != to && depth < maxDepth {
		if anchors := al.anchors(al.a[from.a:to.a], al.b[from.b:to.b]); len(anchors) > 0 {
			al.pairs = al.pairs[:known]
			origin := from
			for _, anchor := range anchors {
				anchor = pair{origin.a + anchor.a, origin.b + anchor.b}
				al.stretch(from, anchor, depth+1)
				al.pairs = append(al.pairs, anchor)
				from = anchor.plus(1)
			}
			al.stretch(from, to, depth+1)
			return
		}
	}
	for reached.before(to) {
		reached = al.advance(reached, to)
	}
}

// advance aligns as much of a stretch as maxEdits allow, and returns where that ends. It is the greedy
// algorithm of Myers: for each number of edits and of deletions, it finds how far the best path reaches.
func (al *aligner) advance(from, to pair) pair {
	al.furthest = al.furthest[:0]
	best, bestEdits, bestDeleted := from, 0, 0
	for edits := 0; edits <= maxEdits && best != to; edits++ {
		for deleted := 0; deleted <= edits; deleted++ {
			at, _ := al.resume(from, edits, deleted)
			for at.before(to) && al.a[at.a] == al.b[at.b] {
				at = at.plus(1)
			}
			al.furthest = append(al.furthest, at.a)
			if at.a <= to.a && at.b <= to.b && at.a+at.b > best.a+best.b {
				best, bestEdits, bestDeleted = at, edits, deleted
			}
		}
	}
	first := len(al.pairs)
	for edits, deleted := bestEdits, bestDeleted; edits >= 0; edits-- {
		start, deletedBefore := al.resume(from, edits, deleted)
		for n := al.furthest[pathIndex(edits, deleted)] - start.a; n > 0; n-- {
			al.pairs = append(al.pairs, start.plus(n-1))
		}
		deleted = deletedBefore
	}
	slices.Reverse(al.pairs[first:])
	return best
}

// pathIndex returns a path's place in furthest, which is a triangle with a row for each number of edits.
func pathIndex(edits, deleted int) int { return edits*(edits+1)/2 + deleted }

// resume returns where a path stands just after its last edit, and the deletions that came before that.
func (al *aligner) resume(from pair, edits, deleted int) (at pair, deletedBefore int) {
	if edits == 0 {
		return from, 0
	}
	above := pathIndex(edits-1, deleted)
	if deleted == 0 || deleted < edits && al.furthest[above] > al.furthest[above-1] {
		at.a, deletedBefore = al.furthest[above], deleted
	} else {
		at.a, deletedBefore = al.furthest[above-1]+1, deleted-1
	}
	at.b = from.b + (at.a - from.a) + edits - 2*deleted
	return at, deletedBefore
}

// anchors returns pairs that are likely to belong together, counted from the start of a and b.
func (al *aligner) anchors(a, b []symbol) []pair {
	pairs := uniquePairs(a, b, al.seen)
	// Where no symbol is unique, as in a table of digits, a phrase of them may be.
	for length := 1; len(pairs) == 0 && length < maxPhrase; length *= phraseGrowth {
		// Only phrases of the shorter side can be common. All others get the symbol 0, which none of those has.
		d := make(map[phrase]symbol, min(len(a), len(b)))
		d[phrase{-1}] = 0
		short, long := &a, &b
		if len(b) < len(a) {
			short, long = long, short
		}
		*short = phrases(*short, length, func(p phrase) symbol { return intern(d, p) })
		*long = phrases(*long, length, func(p phrase) symbol { return d[p] })
		pairs = uniquePairs(a, b, make([]occurrences, len(d)))
	}
	return increasing(pairs)
}

type phrase [phraseGrowth]symbol

// phrases takes a symbol for the phrase of some length at each place, and returns those for longer ones.
func phrases(symbols []symbol, length int, symbolOf func(phrase) symbol) []symbol {
	longer := make([]symbol, max(len(symbols)-(phraseGrowth-1)*length, 0))
	for i := range longer {
		var p phrase
		for n := range p {
			p[n] = symbols[i+n*length]
		}
		longer[i] = symbolOf(p)
	}
	return longer
}

// uniquePairs pairs the symbols that occur once on each side. It leaves seen as clear as it found it.
func uniquePairs(a, b []symbol, seen []occurrences) []pair {
	for _, s := range a {
		seen[s].inA++
	}
	for j, s := range b {
		seen[s].inB++
		seen[s].placeInB = int32(j)
	}
	var pairs []pair
	for i, s := range a {
		if o := seen[s]; o.inA == 1 && o.inB == 1 {
			pairs = append(pairs, pair{i, int(o.placeInB)})
		}
	}
	for _, side := range [...][]symbol{a, b} {
		for _, s := range side {
			seen[s] = occurrences{}
		}
	}
	return pairs
}

// increasing returns a longest subsequence of pairs in which b increases.
func increasing(pairs []pair) []pair {
	if len(pairs) == 0 {
		return nil
	}
	var ends []int // for each length, the pair that ends the subsequence with the lowest b
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		length := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].b > p.b })
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	longest := make([]pair, len(ends))
	for n, i := len(ends)-1, ends[len(ends)-1]; n >= 0; n, i = n-1, previous[i] {
		longest[n] = pairs[i]
	}
	return longest
}
