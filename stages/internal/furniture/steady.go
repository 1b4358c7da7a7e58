package furniture

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/region"
)

// isSteady reports whether a candidate repeats on numbered pages, in a place where little else stands. That makes
// it a head in type of any size. The titles of slides, and of pages that each open a topic, change more often.
func (f *Finder) isSteady(own *sheet, c *candidate) bool {
	if c.repeats == 0 || own.slide || !own.mayHoldHead(c) || !f.isPaginated(own) {
		return false
	}
	var others, facingOthers int
	alternates := true
	line, _, _ := strings.Cut(c.text, "\t")
	for s, other := range f.inPlace(c) {
		switch facing := (s.number-own.number)%2 != 0; {
		case !own.isNear(s) || !c.overlaps(other):
		case other.hasLine(line):
			alternates = alternates && !facing
		case facing:
			facingOthers++
		default:
			others++
		}
	}
	if !alternates {
		others += facingOthers
	}
	return fixedShare*others <= c.repeats
}

// mayHoldHead reports whether a candidate that repeats is at the very edge, or else clear of the text at the top.
func (s *sheet) mayHoldHead(c *candidate) bool {
	deep := c.edge == region.Top && c.repeats+1 >= leastPages
	return s.inOuterMargin(c) || deep && s.isClear(c) && s.isUnderRepeats(c)
}

// isUnderRepeats reports whether all the text between a candidate and its edge repeats as often, or counts the pages.
func (s *sheet) isUnderRepeats(c *candidate) bool {
	return s.body[c.edge] > c.near && !slices.ContainsFunc(s.candidates, func(other candidate) bool {
		return other.edge == c.edge && other.far <= c.near && other.repeats+other.variants < c.repeats
	})
}

// isPartOfHeads reports whether all of a candidate's lines are in the heads of other pages, on which layout joined
// or parted them otherwise.
func (f *Finder) isPartOfHeads(own *sheet, c *candidate) bool {
	for line := range strings.SplitSeq(c.text, "\t") {
		has := func(s *sheet) bool {
			return s != own && own.isNear(s) && slices.ContainsFunc(s.candidates, func(other candidate) bool {
				level := other.edge == c.edge && other.near < c.far && c.near < other.far
				return level && other.text != c.text && other.hasLine(line) && (other.repeats+f.steps(s, &other) >= leastPages || f.running && f.steps(s, &other) > 0) && f.isProven(s, &other)
			})
		}
		if !slices.ContainsFunc(f.sheets, has) {
			return false
		}
	}
	return true
}

func (c *candidate) hasLine(line string) bool {
	for own := range strings.SplitSeq(c.text, "\t") {
		if own == line {
			return true
		}
	}
	return false
}

func (c *candidate) overlaps(other *candidate) bool {
	return other.left < c.right && c.left < other.right
}
