package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

const lastRadical = 0x2FD5 // the strokes that follow are characters in their own right

func writeUnicode() {
	ordinary, mirrors := map[rune]rune{}, map[rune]rune{}
	for _, fields := range records(read("unicode", "EquivalentUnifiedIdeograph.txt")) {
		ends := codePoints(strings.Replace(fields[0], "..", " ", 1))
		for r := ends[0]; r <= min(ends[len(ends)-1], lastRadical); r++ {
			ordinary[r] = codePoints(fields[1])[0]
		}
	}
	for _, fields := range records(read("unicode", "UnicodeData.txt")) {
		form := codePoints(fields[0])[0]
		if target, ok := strings.CutPrefix(fields[5], "<vertical>"); ok && form >= 0xFE10 {
			// A vertical form is as wide as an ideograph, though it decomposes to ASCII.
			r := codePoints(target)[0]
			if p := width.LookupRune(r); p.Kind() == width.EastAsianNarrow {
				r = p.Wide()
			}
			ordinary[form] = r
		}
	}
	for _, fields := range records(read("unicode", "BidiMirroring.txt")) {
		mirrors[codePoints(fields[0])[0]] = codePoints(fields[1])[0]
	}
	f := newGoFile("glyph")
	f.printf("\n// ordinaryForms replace radicals and vertical forms.\nvar ordinaryForms = runePairs%s\n", pairs(ordinary))
	f.printf("\nvar mirrors = runePairs%s\n", pairs(mirrors))
	f.save("unicode_gen.go")
}

func pairs(m map[rune]rune) string {
	var elements []string
	for _, from := range slices.Sorted(maps.Keys(m)) {
		elements = append(elements, fmt.Sprintf("{%#04x, %#04x}", from, m[from]))
	}
	return literal("%s", 8, elements)
}
