package assemble

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/layout"
)

// cutNumber splits a heading's number from its title, and returns how many parts the number has.
func cutNumber(text string) (title string, depth int) {
	if rest, ok := cutDivision(text); ok {
		return rest, 1
	}
	number, _, found := strings.Cut(text[:min(len(text), len("10.10.10.10.10. "))], " ")
	if !found {
		return text, 0
	}
	dotted := strings.HasSuffix(number, ".")
	for part := range strings.SplitSeq(strings.TrimSuffix(number, "."), ".") {
		digits := part != "" && len(part) <= 3 && strings.Trim(part, "0123456789") == ""
		letter := depth == 0 && (dotted || len(number) > len(part)) && part != "" && unicode.IsUpper(rune(part[0])) && (len(part) == 1 || roman(part) > 0)
		if !digits && !letter {
			return text, 0
		}
		depth++
	}
	return text[len(number)+1:], depth
}

// cutDivision removes what names a division of a book, such as "Chapter 3." or "第3章", from its title.
func cutDivision(text string) (title string, ok bool) {
	if text == "" || !unicode.IsUpper(rune(text[0])) && text[0] < utf8.RuneSelf {
		return text, false
	}
	for _, prefix := range [...]string{"第", "제"} {
		if rest, found := strings.CutPrefix(text, prefix); found {
			rest = strings.TrimLeft(rest, " 0123456789０１２３４５６７８９〇一二三四五六七八九十")
			unit, size := utf8.DecodeRuneInString(rest)
			return strings.TrimLeft(rest[size:], " \u3000."), strings.ContainsRune("章部編篇장부", unit)
		}
	}
	name, _, _ := strings.Cut(text[:min(len(text), len("Приложение "))], " ")
	if !isDivisionName(name) || len(name) == len(text) {
		return text, false
	}
	number, rest, _ := strings.Cut(text[len(name)+1:], " ")
	number = strings.TrimRight(number, ".:")
	if utf8.RuneCountInString(number) != 1 && roman(number) == 0 && strings.Trim(number, "0123456789") != "" && !isNumberWord(number) {
		return text, false
	}
	return rest, true
}

func isDivisionName(word string) bool {
	for _, name := range [...]string{
		"chapter", "appendix", "part", "kapitel", "anhang", "teil", "chapitre", "annexe", "partie", "capítulo", "apéndice", "capitolo",
		"appendice", "hoofdstuk", "глава", "приложение", "часть", "付録", "附录", "부록",
	} {
		if len(word) == len(name) && strings.EqualFold(word, name) {
			return true
		}
	}
	return false
}

func isNumberWord(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "teen") {
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thir", "fif", "eigh", "twenty":
		return true
	}
	return false
}

// titleKey hashes the letters and digits of a title, whatever their case.
func titleKey(title string) uint64 {
	var key uint64
	for _, r := range title {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			key = key*1099511628211 + uint64(unicode.ToLower(r))
		}
	}
	return key
}

// joinTitle joins a chapter's title to its label, "Chapter 3", where that stands on a line of its own
// above it. It goes by type alone, so that the text does not depend on the outline.
func (a *Assembler) joinTitle(b *block.Block, f *layout.Facts) bool {
	label := &a.flow.last
	if label.Block == nil || label.Page != b.Page || f.Size < headingSize*a.sizes.body || f.Rows > headingRows || b.Kind.Furniture() ||
		len(label.Text) > headingLength/4 || label.facts.Size < a.sizes.body || label.Kind == block.Table || b.Kind == block.Table {
		return false
	}
	unfinished := label.Text
	if isDivisionName(label.Text) { // its number has a line of its own too
		unfinished += " " + b.Text
	} else if _, depth := cutNumber(b.Text); depth > 0 {
		return false
	}
	if title, ok := cutDivision(unfinished); !ok || title != "" {
		return false
	}
	a.extend(label, " ", b, f)
	label.Kind, label.Level, label.Marker = block.Heading, 1, 0
	if b.Kind == block.Heading {
		label.Level = b.Level
	}
	label.Headings = a.headings.pathOf(label.Block)
	return true
}
