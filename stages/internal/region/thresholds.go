package region

import "github.com/pdflow/pdflow/stages/internal/approx"

// Thresholds that describe type in general. One that serves a single rule stands beside that rule.
const (
	// The ink of most letters lies between these distances above and below the baseline.
	InkAbove = 0.7
	InkBelow = 0.1
	// WordSpace is the width of a space between words.
	WordSpace = 0.3
	// TabGap is a gap too wide to be a word space.
	TabGap = 1.9

	// RowSlack is how far the baselines of one row may differ.
	RowSlack = 0.45
	// FlushSlack is how far edges may differ that the typesetter put at one place.
	FlushSlack = 0.12
	// AlignSlack is how far the starts of rows may differ and still look aligned.
	AlignSlack = 0.25
	// IndentSlack is the most that a row can be moved without being indented, and DeepestIndent the
	// furthest that a first line is.
	IndentSlack   = 0.45
	DeepestIndent = 5

	// A line of prose is at least ProseWidth wide, and ends within ProseReach of its margin.
	ProseWidth = 7
	ProseReach = 3.5
	// LongRow is the share of its column's width that a long row reaches.
	LongRow = 0.7
	// JustifiedRoom is the most that a full row of justified text falls short of its margin.
	JustifiedRoom = 0.8

	// UsualLeading is the widest step between the lines of most paragraphs, and WidestLeading that of any.
	UsualLeading  = 1.5
	WidestLeading = 2.7
	// LeadingSlack is the share by which a step may exceed the leading without there being space between the rows.
	LeadingSlack = 0.1

	// SizeSlack is the share by which two measurements of one size of type may differ.
	SizeSlack = 0.03
	// MixedSizeSlack is the share by which the sizes of fonts differ that are mixed in one paragraph.
	MixedSizeSlack = 0.13
	// SmallPrint is the largest share of the body's size at which notes are set.
	SmallPrint = 0.97
	// LargeType is the multiple of a page's body size from which type stands out.
	LargeType = 1.15
	// HeadingSize is the same for the document's body size.
	HeadingSize = 1.12
)

// SameSize reports whether two measurements are of one size of type.
func SameSize(a, b float32) bool { return approx.Alike(a, b, SizeSlack) }

// Mixable reports whether one paragraph may mix type of two sizes.
func Mixable(a, b float32) bool { return approx.Alike(a, b, MixedSizeSlack) }
