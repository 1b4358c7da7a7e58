package pdfobj

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A labelRange numbers the pages from its first to the next range (ISO 32000-2 §12.4.2).
type labelRange struct {
	first, start  int
	style, prefix string
}

// PageLabel returns the label of a page, such as "iv" or "A-3". It is empty if the file gives none.
func (d *Document) PageLabel(number int) string {
	ranges := d.labels.get(d.readLabels)
	i := sort.Search(len(ranges), func(i int) bool { return ranges[i].first > number })
	if i == 0 {
		return ""
	}
	r := ranges[i-1]
	return r.prefix + formatNumber(r.start+number-r.first, r.style)
}

func (d *Document) readLabels() []labelRange {
	var ranges []labelRange
	for index, raw := range treeEntries(d.catalog.Get("PageLabels"), "Nums") {
		dict := raw.Resolve()
		ranges = append(ranges, labelRange{
			first: index.Int() + 1, start: orDefault(dict.Get("St").Int(), 1),
			style: dict.Get("S").Name(), prefix: dict.Get("P").Text(),
		})
	}
	slices.SortStableFunc(ranges, func(a, b labelRange) int { return cmp.Compare(a.first, b.first) })
	return ranges
}

func formatNumber(n int, style string) string {
	const maxSpelledOut = 10_000 // Roman numerals and letters grow in proportion to the number
	switch {
	case style == "":
		return ""
	case n > maxSpelledOut:
	case style == "R":
		return roman(n)
	case style == "r":
		return strings.ToLower(roman(n))
	case style == "A", style == "a":
		return strings.Repeat(string(rune(style[0])+rune((n-1)%26)), (n-1)/26+1)
	}
	return strconv.Itoa(n)
}

func roman(n int) string {
	var b strings.Builder
	for _, digit := range [...]struct {
		value int
		text  string
	}{
		{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"}, {50, "L"}, {40, "XL"},
		{10, "X"}, {9, "IX"}, {5, "V"}, {4, "IV"}, {1, "I"},
	} {
		for ; n >= digit.value; n -= digit.value {
			b.WriteString(digit.text)
		}
	}
	return b.String()
}
