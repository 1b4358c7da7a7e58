package render

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
)

// An openList is a list that the next item may carry on or nest in.
type openList struct {
	indent    int  // where the text of its last item starts
	number    int  // of that item
	delimiter byte // after the number; 0 in a list of bullets
}

// maxNumberDigits is Markdown's limit for the number of a list item.
const maxNumberDigits = 9

// listItem appends an item with Markdown's marker in the place of a plain bullet or number. Any other
// marker, such as "(a)", stays in the text after a bullet.
func (e *markdownEncoder) listItem(dst []byte, b *block.Block) []byte {
	depth := min(max(b.Level, 1)-1, len(e.lists))
	var previous, list openList
	if depth < len(e.lists) {
		previous = e.lists[depth]
	}
	start := len(dst)
	if depth > 0 {
		dst = appendRepeated(dst, ' ', e.lists[depth-1].indent)
	}
	marker, from := strings.TrimSpace(b.Text[:b.Marker]), b.Marker
	if list.number, list.delimiter = ordinal(marker); list.delimiter != 0 {
		list.delimiter = delimiterAfter(previous, list)
		dst = append(appendInt(dst, list.number), list.delimiter, ' ')
	} else {
		dst = append(dst, "- "...)
		if !isBullet(marker) {
			from = 0
		}
	}
	list.indent = len(dst) - start
	e.lists = append(e.lists[:depth], list)
	return e.paragraph(dst, b, from)
}

// ordinal splits a marker such as "12." or "3)". The delimiter is 0 for any other.
func ordinal(marker string) (number int, delimiter byte) {
	digits := len(marker) - 1
	if digits < 1 || digits > maxNumberDigits || marker[digits] != '.' && marker[digits] != ')' ||
		marker[0] == '0' && digits > 1 || strings.Trim(marker[:digits], decimalDigits) != "" {
		return 0, 0
	}
	number, _ = strconv.Atoi(marker[:digits])
	return number, marker[digits]
}

// delimiterAfter keeps an item's number true. Markdown counts on from a list's first number, and
// starts a new list where the delimiter changes.
func delimiterAfter(previous, item openList) byte {
	switch {
	case previous.delimiter == 0:
		return item.delimiter
	case item.number == previous.number+1:
		return previous.delimiter
	case previous.delimiter == '.':
		return ')'
	}
	return '.'
}

// isBullet reports whether a marker means no more than "an item". A tick or a dagger does mean more.
func isBullet(marker string) bool {
	r, size := utf8.DecodeRuneInString(marker)
	return size == len(marker) && (strings.ContainsRune("•◦▪▫‣⁃∙·・･⦁⚫●○■◼◾◆◇♦⬥⬩❖►▶▸▹▷➢➣➤⮚⮞-‐–−—*", r) || unicode.Is(unicode.Co, r))
}
