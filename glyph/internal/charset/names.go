// Package charset knows the glyph names, the one-byte encodings and the metrics of the standard
// fonts. Its tables are searched where they lie in the binary.
package charset

import (
	_ "embed" // for the name lists
	"strconv"
	"strings"
	"unicode/utf8"
)

// Each list is sorted lines of a name, a space and its text.
var (
	//go:embed glyphlist.txt
	glyphList string
	//go:embed dingbats.txt
	dingbatList string
	//go:embed corporate.txt
	corporateList string // whose names are private-use characters
)

// Text returns the characters that a glyph name stands for, or "". It follows the Adobe Glyph List
// specification, and knows the names in TeX's and IBM's fonts too.
func Text(name string) string {
	name, _, _ = strings.Cut(name, ".")
	first, rest, ligature := strings.Cut(name, "_")
	if !ligature {
		return component(first)
	}
	var text strings.Builder
	text.WriteString(component(first))
	for part := range strings.SplitSeq(rest, "_") {
		text.WriteString(component(part))
	}
	return text.String()
}

// DingbatText is [Text] for the names of ZapfDingbats, which mean nothing in other fonts.
func DingbatText(name string) string { return search(dingbatList, name) }

// CorporateUse returns the text of a private-use character that Adobe's fonts have for a small
// capital, a part of a bracket or the like, or "".
func CorporateUse(r rune) string { return search(corporateList, string(r)) }

func component(name string) string {
	if len(name) == 1 && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z' {
		return name
	}
	if text := search(glyphList, name); text != "" {
		return text
	}
	if digits, ok := strings.CutPrefix(name, "uni"); ok && len(digits)%4 == 0 {
		return scalars(digits, 4)
	}
	if digits, ok := strings.CutPrefix(name, "u"); ok && len(digits) >= 4 && len(digits) <= 6 {
		return scalars(digits, len(digits))
	}
	for _, size := range texSizes {
		if base, ok := strings.CutSuffix(name, size); ok && len(base) > 1 {
			return search(glyphList, base)
		}
	}
	return ibmText(name)
}

// texSizes end the names of the larger operators, delimiters and accents of TeX.
var texSizes = [...]string{"big", "Big", "bigg", "Bigg", "text", "display", "wide", "wider", "widest"}

// scalars decodes hexadecimal code points of the given number of digits each.
func scalars(digits string, each int) string {
	var text []byte
	for ; digits != ""; digits = digits[each:] {
		n, err := strconv.ParseUint(digits[:each], 16, 24)
		if err != nil || !utf8.ValidRune(rune(n)) {
			return ""
		}
		text = utf8.AppendRune(text, rune(n))
	}
	return string(text)
}

// ibmText reads IBM's graphic character identifiers for letters and digits, such as LA020000 for A.
// They name the glyphs of documents converted from AFP. The glyph list has those for punctuation.
func ibmText(name string) string {
	id, ok := strings.CutSuffix(name, "0000")
	switch {
	case !ok || len(id) != 4:
		return ""
	case id[0] == 'L' && id[2:] == "01":
		return component(strings.ToLower(id[1:2]))
	case id[0] == 'L' && id[2:] == "02":
		return component(id[1:2])
	case id == "ND10" || id[:3] == "ND0" && '1' <= id[3] && id[3] <= '9':
		return id[3:]
	}
	return ""
}

// search bisects a list by its bytes, so that the list needs no index.
func search(list, name string) string {
	for list != "" {
		start := len(list) / 2
		for start > 0 && list[start-1] != '\n' {
			start--
		}
		line, n := list[start:], 0
		for n < len(name) && name[n] == line[n] && line[n] != ' ' {
			n++
		}
		switch ended := line[n] == ' '; {
		case ended && n == len(name):
			text, _, _ := strings.Cut(line[n+1:], "\n")
			return text
		case ended || n < len(name) && name[n] > line[n]:
			for n < len(line) && line[n] != '\n' {
				n++
			}
			list = line[min(n+1, len(line)):]
		default:
			list = list[:start]
		}
	}
	return ""
}
