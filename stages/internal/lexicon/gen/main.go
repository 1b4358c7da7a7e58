// Command gen writes english.bin, the word list of package lexicon. It runs in that package's directory, and
// reads the Debian package scowl. english.go describes the format.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var share = flag.String("share", "/usr/share", "`directory` under which scowl is installed")

const (
	endsWord, lastEdge = 1 << 5, 1 << 6
	targetShift        = 7
	edgeSize           = 3
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	flag.Parse()
	words := read(10, 20, 35, 40, 50, 55, 60)
	// Rarer words matter only where they could be taken for a compound of two common ones.
	common := maps.Clone(words)
	for word := range read(70) {
		for i := 3; i <= len(word)-3; i++ {
			if common[word[:i]] && common[word[i:]] {
				words[word] = true
			}
		}
	}
	g := graph{edges: make([]byte, edgeSize), nodes: map[string]int{"": 0}}
	root := g.add(slices.Sorted(maps.Keys(words)), 0)
	if root >= 1<<(8*edgeSize-targetShift) {
		log.Fatal("too many edges")
	}
	copy(g.edges, appendEdge(nil, root<<targetShift))
	if err := os.WriteFile("english.bin", g.edges, 0o644); err != nil {
		log.Fatal(err)
	}
}

// read returns the words of some of SCOWL's sizes that have only the letters a to z, and two or more.
func read(sizes ...int) map[string]bool {
	words := map[string]bool{}
	for _, size := range sizes {
		for _, spelling := range []string{"english", "american", "british"} {
			data, err := os.ReadFile(filepath.Join(*share, "dict", "scowl", fmt.Sprintf("%s-words.%d", spelling, size)))
			if err != nil {
				log.Fatal(err)
			}
			for word := range strings.FieldsSeq(string(data)) {
				if len(word) > 1 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
					words[word] = true
				}
			}
		}
	}
	return words
}

// A graph is a trie whose equal subtrees are stored once.
type graph struct {
	edges []byte
	nodes map[string]int // the index of each node's first edge, by its edges
}

// add returns the node for some sorted words that share their first depth letters and are longer than that.
func (g *graph) add(words []string, depth int) int {
	var node []byte
	groups := groupByLetter(words, depth)
	for i, longer := range groups {
		edge := int(longer[0][depth] - 'a')
		if len(longer[0]) == depth+1 {
			edge, longer = edge|endsWord, longer[1:]
		}
		if i == len(groups)-1 {
			edge |= lastEdge
		}
		node = appendEdge(node, edge|g.add(longer, depth+1)<<targetShift)
	}
	if _, ok := g.nodes[string(node)]; !ok {
		g.nodes[string(node)] = len(g.edges) / edgeSize
		g.edges = append(g.edges, node...)
	}
	return g.nodes[string(node)]
}

// groupByLetter splits sorted words by their letter at an index. The largest groups come first, which shortens a search.
func groupByLetter(words []string, at int) (groups [][]string) {
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n][at] == words[0][at] {
			n++
		}
		groups, words = append(groups, words[:n]), words[n:]
	}
	slices.SortStableFunc(groups, func(a, b []string) int { return len(b) - len(a) })
	return groups
}

func appendEdge(dst []byte, edge int) []byte {
	return append(dst, byte(edge), byte(edge>>8), byte(edge>>16))
}
