package diff

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// omission stands for the text that [Trim] leaves out.
const omission = "[…]"

// minOmitted is the fewest characters that are worth leaving out.
const minOmitted = 20

// Trim returns edits in which "[…]" stands for the kept text that is more than context characters from any change.
// It cuts between words and, in code and tables, between lines. A negative context keeps all.
func Trim(edits []Edit, context int) []Edit {
	if context < 0 {
		return edits
	}
	edits = slices.Clone(edits)
	hasLines := slices.ContainsFunc(edits, func(e Edit) bool { return strings.Contains(e.Kept, "\n") })
	for i := range edits {
		e := &edits[i]
		cuts := cutsIn(e.Kept, hasLines)
		// The text from start to end is left out.
		start, end := 0, len(e.Kept)
		if i > 0 {
			at, _ := slices.BinarySearch(cuts, max(offsetOfCharacter(e.Kept, context), 1))
			start = cuts[min(at, len(cuts)-1)]
		}
		if e.Removed != "" || e.Added != "" {
			at, _ := slices.BinarySearch(cuts, offsetOfCharacter(e.Kept, utf8.RuneCountInString(e.Kept)-max(context, 1))+1)
			end = cuts[at-1]
		}
		if start < end && utf8.RuneCountInString(e.Kept[start:end]) >= minOmitted {
			omitted := e.Kept[start:end]
			e.Kept = e.Kept[:start] + omission + omitted[len(strings.TrimRight(omitted, " \n")):] + e.Kept[end:]
		}
	}
	return edits
}

// cutsIn returns the offsets at which a text may be cut, in order: its ends, and the starts of its lines or its words.
func cutsIn(text string, atLines bool) []int {
	cuts, previous := []int{0}, rune(0)
	for i, r := range text {
		if i > 0 && (previous == '\n' || !atLines && (previous == ' ' || script.BreaksAnywhere(r) && classOf(r) != mark)) {
			cuts = append(cuts, i)
		}
		previous = r
	}
	return append(cuts, len(text))
}

// offsetOfCharacter returns where a text's nth character starts, counting from 0, or the nearer end of the text.
func offsetOfCharacter(text string, n int) int {
	for offset := range text {
		if n <= 0 {
			return offset
		}
		n--
	}
	return len(text)
}
