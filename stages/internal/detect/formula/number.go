package formula

import (
	"bytes"

	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
)

const (
	// An equation's number is at least numberGap from the rest, and has at most so many characters and letters.
	numberGap     = 0.4
	longestNumber = 12
	mostLetters   = 3
)

// isNumber reports whether text is an equation's number, such as "(3)", "(2.1a)" or "(A-4)".
func isNumber(text []byte) bool {
	inner, opens := bytes.CutPrefix(text, []byte("("))
	inner, closes := bytes.CutSuffix(inner, []byte(")"))
	if !opens || !closes || len(inner) > longestNumber {
		return false
	}
	digits, letters := 0, 0
	for _, c := range string(inner) {
		switch {
		case '0' <= c && c <= '9':
			digits++
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			letters++
		case !bytes.ContainsRune([]byte(".-–′' "), c):
			return false
		}
	}
	return digits > 0 && letters <= mostLetters
}

// numberAt returns where the number starts that ends a row of mathematics, or 0. A long formula leaves it little room.
func numberAt(row []*mathtree.Node) int {
	var text []byte
	for at := len(row) - 1; at > 0 && len(text) <= longestNumber && row[len(row)-1].Char == ')'; at-- {
		if text = append([]byte(row[at].Text), text...); gapBefore(row, at) < numberGap && row[at-1].Char != '.' || !isNumber(text) {
			continue
		}
		if c := censusOf(row[:at]); c.relations+c.signs+c.built > 0 && !isSign(row[at-1]) && measureOf(row[:at]).prose < proseWords {
			return at
		}
	}
	return 0
}
