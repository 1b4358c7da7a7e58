package main

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph/internal/cmap"
)

var (
	orderings = []string{"CNS1", "GB1", "Japan1", "Japan2", "KR", "Korea1"}
	useCMap   = regexp.MustCompile(`/(\S+) usecmap`)
	// notAnEncoding matches the CMaps that map between character sets, or from CIDs.
	notAnEncoding = regexp.MustCompile(`^UCS2-|-UCS2C?$|^Adobe-\w+-\D|^Adobe-\w+-90`)
)

// A source is a predefined CMap, with those that it uses merged in.
type source struct {
	*cmap.CMap
	name, collection string
	form             cmap.Form
	cids             map[uint32]uint16 // by code, or by code point
	parent           *source
	records          []byte
}

func writeCMaps() {
	var all []*source
	for _, directory := range orderings {
		var family []*source
		for _, file := range must(os.ReadDir(filepath.Join(*share, "poppler", "cMap", "Adobe-"+directory))) {
			if !notAnEncoding.MatchString(file.Name()) {
				s := readSource(directory, file.Name())
				s.chooseParent(family)
				family = append(family, s)
			}
		}
		all = append(all, family...)
	}
	slices.SortFunc(all, func(a, b *source) int { return cmp.Compare(a.name, b.name) })

	f := newGoFile("cmap")
	f.printf("\nvar predefinedCMaps = []predefined{\n")
	var ranges []byte
	for _, s := range all {
		from := len(ranges) / cmap.RangeSize
		ranges = append(ranges, s.records...)
		f.printf("{%q, %q, %s, %t, []Codespace{", s.name, s.collection, [...]string{"Legacy", "UTF8", "UTF16", "UTF32"}[s.form], s.Vertical)
		for _, space := range s.Codespaces {
			f.printf(`{"%s", "%s"},`, escaped(space.Lo), escaped(space.Hi))
		}
		f.printf("}, %d, %d, %d},\n", slices.Index(all, s.parent), from, len(ranges)/cmap.RangeSize)
	}
	f.printf("}\n")
	write("internal/cmap/ranges.bin", ranges)
	writeCollections(f, all)
	f.save("internal/cmap/index_gen.go")
}

func escaped(s string) string {
	var b goFile
	for i := range len(s) {
		b.printf(`\x%02x`, s[i])
	}
	return b.String()
}

// parseCMap reads a CMap after those that it uses, and never through the tables being replaced.
func parseCMap(p *cmap.Parser, directory, name string) {
	text := read("poppler", "cMap", "Adobe-"+directory, name)
	if use := useCMap.FindStringSubmatch(text); use != nil {
		parseCMap(p, directory, use[1])
		text = strings.Replace(text, use[0], "", 1)
	}
	p.Parse([]byte(text))
}

func readSource(directory, name string) *source {
	var p cmap.Parser
	parseCMap(&p, directory, name)
	s := &source{CMap: p.CMap(), name: name, collection: directory, cids: map[uint32]uint16{}}
	if strings.Contains(name, "Hojo") { // kept among the files of Japan1
		s.collection = "Japan2"
	}
	switch {
	case strings.Contains(name, "-UTF8-"):
		s.form = cmap.UTF8
	case strings.Contains(name, "-UTF16-"), strings.Contains(name, "-UCS2-"):
		s.form = cmap.UTF16
	case strings.Contains(name, "-UTF32-"):
		s.form = cmap.UTF32
	}
	for _, r := range s.CIDs {
		for code := r.Lo; code <= r.Hi; code++ {
			s.cids[s.form.Decode(code)] = uint16(s.CID(code))
		}
	}
	return s
}

// chooseParent finds the CMap from which s differs in the fewest records.
func (s *source) chooseParent(candidates []*source) {
	s.records = differences(s.cids, nil)
	for _, c := range candidates {
		if c.collection != s.collection || (c.form == cmap.Legacy) != (s.form == cmap.Legacy) {
			continue
		}
		if records := differences(s.cids, c.cids); len(records) < len(s.records) {
			s.parent, s.records = c, records
		}
	}
}

// differences returns the records that turn the parent's mapping into the child's.
func differences(child, parent map[uint32]uint16) (records []byte) {
	var codes []uint32
	for code, cid := range child {
		if parent[code] != cid {
			codes = append(codes, code)
		}
	}
	for code := range parent {
		if _, kept := child[code]; !kept {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	for len(codes) > 0 {
		first, n := codes[0], 1
		for n < len(codes) && n <= math.MaxUint8 && codes[n] == first+uint32(n) && child[codes[n]] == child[first]+uint16(n) {
			n++
		}
		records = append(binary.BigEndian.AppendUint32(records, first), byte(n-1))
		records, codes = binary.BigEndian.AppendUint16(records, child[first]), codes[n:]
	}
	return records
}

func writeCollections(f *goFile, all []*source) {
	var characters, clusters []byte
	f.printf("\nvar collections = []Collection{\n")
	for _, ordering := range orderings {
		from, texts := len(characters)/cmap.CharacterSize, readCollection(ordering, all)
		for cid := range slices.Max(slices.Collect(maps.Keys(texts))) + 1 {
			var n rune
			if text := texts[cid]; len(text) == 1 {
				n = text[0]
			} else if len(text) > 1 {
				n = cmap.ClusterBase + rune(len(clusters))
				clusters = append(clusters, string(text)+"\n"...)
			}
			characters = append(characters, byte(n>>16), byte(n>>8), byte(n))
		}
		f.printf("{%q, %d, %d},\n", ordering, from, len(characters)/cmap.CharacterSize)
	}
	f.printf("}\n")
	write("internal/cmap/characters.bin", characters)
	write("internal/cmap/clusters.txt", clusters)
}

// readCollection returns the text of each CID.
func readCollection(ordering string, all []*source) map[uint16][]rune {
	texts := map[uint16][]rune{}
	typed := map[uint16][]rune{} // the characters for which some Unicode CMap chooses a CID
	for _, s := range all {
		if s.collection == ordering && s.form != cmap.Legacy {
			for r, cid := range s.cids {
				typed[cid] = append(typed[cid], rune(r))
			}
		}
	}
	if ordering == "Japan2" { // for which Adobe made no ToUnicode CMap
		for cid, runes := range typed {
			texts[cid] = []rune{slices.Min(runes)}
		}
		return texts
	}
	var p cmap.Parser
	parseCMap(&p, ordering, "Adobe-"+ordering+"-UCS2")
	toUnicode := p.CMap()
	for cid := range uint16(math.MaxUint16) {
		s, _ := toUnicode.Text(uint32(cid))
		switch text := []rune(s); {
		case s == "" || s == string(unicode.ReplacementChar):
		case s == "\u2002": // the half-width space, which is what legacy encodings give for a space
			texts[cid] = []rune{' '}
		case len(text) == 2 && unicode.Is(unicode.Variation_Selector, text[1]) && slices.Contains(typed[cid], text[0]):
			texts[cid] = text[:1] // the author typed no selector to get this glyph
		default:
			texts[cid] = text
		}
	}
	return texts
}
