package cmap

import (
	_ "embed" // for the tables
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
)

var (
	// ranges holds, for each predefined CMap, where it differs from its parent. A record has the
	// first code in 4 bytes, the number of further codes in 1 and the first CID in 2, big-endian.
	// The codes of Unicode CMaps are code points, so that UTF-8, UTF-16 and UTF-32 share records.
	//go:embed ranges.bin
	ranges string
	// characters holds 3 bytes for each CID of each collection: 0, a code point, or ClusterBase
	// plus the offset of a line of clusters.
	//go:embed characters.bin
	characters string
	//go:embed clusters.txt
	clusters string
)

// The layout of the tables, for their generator.
const (
	RangeSize     = 7
	CharacterSize = 3
	ClusterBase   = unicode.MaxRune + 1
)

// A predefined CMap is one of Adobe's.
type predefined struct {
	name, collection string
	form             Form
	vertical         bool
	codespaces       []Codespace
	parent           int // index of the CMap that has the codes which this one does not list, or -1
	from, to         int // its records in ranges
}

func predefinedNamed(name string) *predefined {
	i, ok := slices.BinarySearchFunc(predefinedCMaps, name, func(p predefined, name string) int {
		return strings.Compare(p.name, name)
	})
	if !ok {
		return nil
	}
	return &predefinedCMaps[i]
}

func (p *predefined) cid(code uint32) uint32 {
	if p == nil {
		return 0
	}
	for code = p.form.Decode(code); ; p = &predefinedCMaps[p.parent] {
		record := func(i int) string { return ranges[(p.from+i)*RangeSize:][:RangeSize] }
		if after := sort.Search(p.to-p.from, func(i int) bool { return number(record(i)[:4]) > code }); after > 0 {
			r := record(after - 1)
			if offset := code - number(r[:4]); offset <= uint32(r[4]) {
				return number(r[5:]) + offset
			}
		}
		if p.parent < 0 {
			return 0
		}
	}
}

// A Collection is one of Adobe's character collections, whose CIDs have the same meaning in every font.
type Collection struct {
	ordering string
	from, to int // its CIDs in characters
}

// CollectionNamed returns the collection with an ordering such as "Japan1", or nil.
func CollectionNamed(ordering string) *Collection {
	for i := range collections {
		if collections[i].ordering == ordering {
			return &collections[i]
		}
	}
	return nil
}

// Holds reports whether a font with so many glyphs can be in the order of a supplement of the collection.
func (c *Collection) Holds(glyphs, supplement int) bool {
	// Each supplement has a CMap that maps each of its CIDs to itself.
	if all := predefinedNamed("Adobe-" + c.ordering + "-" + strconv.Itoa(supplement)); all != nil {
		return glyphs <= 1 || all.cid(uint32(glyphs-1)) != 0
	}
	return glyphs <= c.to-c.from
}

// Text returns the characters of a CID, or "". The collection may be nil.
func (c *Collection) Text(cid uint32) string {
	if c == nil || cid >= uint32(c.to-c.from) {
		return ""
	}
	switch n := number(characters[(c.from+int(cid))*CharacterSize:][:CharacterSize]); {
	case n == 0:
		return ""
	case n < ClusterBase:
		return string(rune(n))
	default:
		text, _, _ := strings.Cut(clusters[n-ClusterBase:], "\n")
		return text
	}
}
