// Package programtest builds small font programs for tests.
package programtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// words encodes 16-bit numbers.
func words(numbers ...int) string {
	var b []byte
	for _, n := range numbers {
		b = append(b, byte(n>>8), byte(n))
	}
	return string(b)
}

// SFNT returns a TrueType or OpenType program with the given tables.
func SFNT(tables map[string]string) string {
	directory, bodies := words(1, 0, len(tables), 0, 0, 0), ""
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		offset, size := 12+16*len(tables)+len(bodies), len(tables[tag])
		directory += tag + words(0, 0, offset>>16, offset, size>>16, size)
		bodies += tables[tag]
	}
	return directory + bodies
}

// Cmap returns a cmap table with one subtable: of format 4, or of format 12 if a code needs it.
func Cmap(platform, encoding int, glyphs map[int]int) string {
	header, codes := words(0, 1, platform, encoding, 0, 12), slices.Sorted(maps.Keys(glyphs))
	n := len(codes)
	if codes[n-1] > 0xFFFF {
		groups := []int{12, 0, 0, 16 + 12*n, 0, 0, 0, n}
		for _, code := range codes {
			groups = append(groups, code>>16, code, code>>16, code, 0, glyphs[code])
		}
		return header + words(groups...)
	}
	// Segments use deltas and the glyph array by turns.
	var deltas, distances, array []int
	for i, code := range codes {
		deltas = append(deltas, (glyphs[code]-code)*(1-i%2))
		distances = append(distances, 2*n*(i%2))
		array = append(array, glyphs[code])
	}
	return header + words(slices.Concat([]int{4, 16 + 10*n, 0, 2 * n, 0, 0, 0}, codes, []int{0}, codes, deltas, distances, array)...)
}

// Post returns a post table that names the glyphs from 1 on.
func Post(names ...string) string {
	const standardNames = 258
	indexes, text := []int{len(names) + 1, 0}, []byte{}
	for i, name := range names {
		indexes, text = append(indexes, standardNames+i), append(append(text, byte(len(name))), name...)
	}
	return words(2) + strings.Repeat("\x00", 30) + words(indexes...) + string(text)
}

// Type1 returns the clear text of a Type 1 program whose codes have the given names.
func Type1(names map[int]string) string {
	var b strings.Builder
	b.WriteString("%!PS-AdobeFont-1.0: Test\n/Encoding 256 array\n0 1 255 {1 index exch /.notdef put} for\n")
	for _, code := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(&b, "dup %d /%s put\n", code, names[code])
	}
	return b.String() + "readonly def\ncurrentfile eexec\n"
}

// CFF returns a program whose glyphs, from 1 on, have the given string ids. The first of its own
// strings has the id 391. The encoding is written as it is; "" is StandardEncoding.
func CFF(ids []int, encoding string, strs ...string) string {
	return cff{ids: ids, encoding: encoding, strs: strs}.String()
}

// DrawingCFF returns a program with the given charstrings, from glyph 1 on, and global subroutines.
func DrawingCFF(charstrings []string, subrs ...string) string {
	return cff{ids: make([]int, len(charstrings)), charstrings: charstrings, subrs: subrs}.String()
}

// CIDKeyedCFF returns a program whose glyphs, from 1 on, have the given CIDs.
func CIDKeyedCFF(cids ...int) string { return cff{dict: "\x8b\x8b\x8b\x0c\x1e", ids: cids}.String() }

type cff struct {
	dict, encoding           string
	ids                      []int
	strs, charstrings, subrs []string
}

func (c cff) String() string {
	head := func(charset, encoding, charStrings int) string {
		top := c.dict + "\x1c" + words(charset) + "\x0f\x1c" + words(encoding) + "\x10\x1c" + words(charStrings) + "\x11"
		return "\x01\x00\x04\x02" + index("Test") + index(top) + index(c.strs...) + index(c.subrs...)
	}
	start, charset := len(head(0, 0, 0)), "\x00"+words(c.ids...)
	encodingAt := start + len(charset)
	charStringsAt := encodingAt + len(c.encoding)
	if c.encoding == "" {
		encodingAt = 0
	}
	charstrings := slices.Repeat([]string{"\x0e"}, len(c.ids)+1)
	copy(charstrings[1:], c.charstrings)
	return head(start, encodingAt, charStringsAt) + charset + c.encoding + index(charstrings...)
}

func index(items ...string) string {
	if len(items) == 0 {
		return words(0)
	}
	offsets := []int{1}
	for i, item := range items {
		offsets = append(offsets, offsets[i]+len(item))
	}
	return words(len(items)) + "\x02" + words(offsets...) + strings.Join(items, "")
}
