package stages

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// LastPage ends a [PageRange] at the end of the document.
const LastPage = math.MaxInt32

// A PageRange is the pages from First to Last, counted from 1.
type PageRange struct{ First, Last int }

// A PageSet selects pages. The empty set selects all. Pages are always read once, in the document's order.
type PageSet []PageRange

// ParsePages reads a selection such as "3", "3-10", "5-" or "1,3,7-9". "0" is all pages.
func ParsePages(s string) (PageSet, error) {
	if s == "0" {
		return nil, nil
	}
	var set PageSet
	for part := range strings.SplitSeq(s, ",") {
		first, last, isRange := strings.Cut(part, "-")
		r := PageRange{pageNumber(first), pageNumber(first)}
		if isRange {
			r.Last = pageNumber(cmp.Or(strings.TrimSpace(last), strconv.Itoa(LastPage)))
		}
		if !r.valid() {
			return nil, fmt.Errorf("%q is not a page or a range such as 3, 3-10 or 5-", part)
		}
		set = append(set, r)
	}
	return set, nil
}

// pageNumber returns 0 for what is not a number.
func pageNumber(s string) int {
	n, _ := strconv.ParseUint(strings.TrimSpace(s), 10, 31) // too large a number is clamped
	return int(n)
}

func (r PageRange) valid() bool { return 1 <= r.First && r.First <= r.Last }

// String returns the set as [ParsePages] reads it.
func (s PageSet) String() string {
	parts := make([]string, len(s))
	for i, r := range s {
		switch r.Last {
		case r.First:
			parts[i] = strconv.Itoa(r.First)
		case LastPage:
			parts[i] = fmt.Sprintf("%d-", r.First)
		default:
			parts[i] = fmt.Sprintf("%d-%d", r.First, r.Last)
		}
	}
	return cmp.Or(strings.Join(parts, ","), "0")
}

// Contains reports whether the set selects the page.
func (s PageSet) Contains(page int) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(r PageRange) bool { return r.First <= page && page <= r.Last })
}

// widened returns the selected pages with a margin on each side, as sorted ranges that do not touch.
func (s PageSet) widened(margin int) PageSet {
	if len(s) == 0 {
		return PageSet{{1, LastPage}}
	}
	var out PageSet
	for _, r := range slices.SortedFunc(slices.Values(s), func(a, b PageRange) int { return cmp.Compare(a.First, b.First) }) {
		out = out.extended(PageRange{max(r.First-margin, 1), min(r.Last, LastPage-margin) + margin})
	}
	return out
}

// extended adds a range that starts no earlier than any in s.
func (s PageSet) extended(r PageRange) PageSet {
	if last := len(s) - 1; last >= 0 && r.First-1 <= s[last].Last {
		s[last].Last = max(s[last].Last, r.Last)
		return s
	}
	return append(s, r)
}

// count returns how many pages the set selects in a document of the given length.
func (s PageSet) count(pages int) int {
	n := 0
	for _, r := range s.widened(0) {
		n += max(min(r.Last, pages)-r.First+1, 0)
	}
	return n
}
