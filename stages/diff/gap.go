package diff

import (
	"slices"

	"github.com/pdflow/pdflow/stages/block"
)

// minLikeness is the share of their words that two paragraphs must have in common for one to count as
// an edit of the other.
const minLikeness = 0.4

// A gap is the paragraphs that lie between two unchanged ones, on each side.
type gap struct {
	olds, news side
	done       pair // paragraphs dealt with
	changes    []Change
}

// A side is a row of paragraphs, as one sequence of words.
type side struct {
	paragraphs []*Paragraph
	words      []symbol
	starts     []int // of each paragraph in words, and then the end
}

func newSide(paragraphs []*Paragraph, d dictionary) side {
	s := side{paragraphs: paragraphs, starts: []int{0}}
	for _, p := range paragraphs {
		eachWord(p.Text, func(w wordRange) { s.words = append(s.words, intern(d, p.Text[w.start:w.end])) })
		s.starts = append(s.starts, len(s.words))
	}
	return s
}

// count returns the number of words in the paragraphs from first to last.
func (s *side) count(first, last int) int { return s.starts[last+1] - s.starts[first] }

// A link says how many words an old paragraph and a new one have in common.
type link struct {
	pair
	words int
}

// appendChanges works out which paragraphs of a gap belong together, by aligning all their words at once.
func appendChanges(changes []Change, olds, news []*Paragraph) []Change {
	g := gap{olds: side{paragraphs: olds}, news: side{paragraphs: news}, changes: changes}
	if len(olds) > 0 && len(news) > 0 {
		d := dictionary{}
		g.olds, g.news = newSide(olds, d), newSide(news, d)
		for links := g.links(align(g.olds.words, g.news.words, d)); len(links) > 0; {
			// Links that share a paragraph form a group.
			n := 1
			for n < len(links) && (links[n].a == links[n-1].a || links[n].b == links[n-1].b) {
				n++
			}
			g.addGroup(links[:n])
			links = links[n:]
		}
	}
	g.addUnrelated(pair{len(olds), len(news)})
	return g.changes
}

func (g *gap) links(words []pair) []link {
	var links []link
	var at pair
	for _, w := range words {
		for w.a >= g.olds.starts[at.a+1] {
			at.a++
		}
		for w.b >= g.news.starts[at.b+1] {
			at.b++
		}
		if len(links) == 0 || links[len(links)-1].pair != at {
			links = append(links, link{pair: at})
		}
		links[len(links)-1].words++
	}
	return links
}

func (g *gap) addGroup(links []link) {
	if g.onlyReflowed(links) {
		g.addUnrelated(links[0].pair)
		g.done = links[len(links)-1].plus(1)
		return
	}
	for _, l := range links {
		total := g.olds.count(l.a, l.a) + g.news.count(l.b, l.b)
		if l.a >= g.done.a && l.b >= g.done.b && float64(2*l.words) >= minLikeness*float64(total) {
			g.addUnrelated(l.pair)
			g.add(g.olds.paragraphs[l.a], g.news.paragraphs[l.b])
			g.done = l.plus(1)
		}
	}
}

// onlyReflowed reports whether a group has the same words on both sides, and differs only as the ends of
// lines, columns and pages can make it.
func (g *gap) onlyReflowed(links []link) bool {
	first, last := links[0], links[len(links)-1]
	common := 0
	for _, l := range links {
		common += l.words
	}
	if common != g.olds.count(first.a, last.a) || common != g.news.count(first.b, last.b) {
		return false
	}
	olds, news := g.olds.paragraphs[first.a:last.a+1], g.news.paragraphs[first.b:last.b+1]
	if len(links) == 1 {
		return !spacingMatters(olds[0]) || !spacingMatters(news[0])
	}
	return crossesBreak(olds) || crossesBreak(news)
}

func spacingMatters(p *Paragraph) bool { return p.Kind == block.Code || p.Kind == block.Table }

func crossesBreak(paragraphs []*Paragraph) bool {
	return slices.ContainsFunc(paragraphs, func(p *Paragraph) bool { return p.Joined || p.Page != paragraphs[0].Page })
}

// addUnrelated deals with the paragraphs up to a pair, which are like none on the other side.
func (g *gap) addUnrelated(upTo pair) {
	olds, news := g.olds.paragraphs[g.done.a:upTo.a], g.news.paragraphs[g.done.b:upTo.b]
	g.done = upTo
	if len(olds) == len(news) { // each was rewritten in its place
		for i := range olds {
			g.add(olds[i], news[i])
		}
		return
	}
	for _, p := range olds {
		g.add(p, nil)
	}
	for _, p := range news {
		g.add(nil, p)
	}
}

func (g *gap) add(before, after *Paragraph) {
	if before.text() != after.text() {
		g.changes = append(g.changes, Change{before, after})
	}
}
