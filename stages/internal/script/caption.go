package script

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// isFloatName reports whether a word is what figures and tables are called in a widely published language.
func isFloatName(word []byte) bool {
	var buffer [24]byte
	lower := buffer[:0]
	for _, r := range string(word) {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	switch string(lower) {
	case "figure", "fig", "table", "tab", "chart", "exhibit", "plate", "listing", "scheme", "graph", "photo",
		"abbildung", "abb", "bild", "tabelle", "figura", "tabla", "tabela", "tabella", "tableau", "figuur", "tabel", "cuadro",
		"rysunek", "рис", "рисунок", "таблица", "табл", "図", "表", "图", "圖", "図表", "写真", "그림", "표", "شكل", "جدول", "איור", "טבלה":
		return true
	}
	return false
}

// IsCaption reports whether a block opens like "Figure 3:", rather than like "Figure 3 shows".
func IsCaption(text []byte) bool {
	const longestName = 16
	if bullet, size := utf8.DecodeRune(text); size > 1 && IsBullet(bullet) {
		text = bytes.TrimLeft(text[size:], " ")
	}
	head := text[:min(len(text), longestName+len(" 1"))]
	digit := slices.IndexFunc(head, func(c byte) bool { return IsASCIIDigit(rune(c)) })
	if digit < 1 {
		return false
	}
	name := bytes.TrimRight(head[:digit], " .")
	if n := len(name) - len(" A"); n > 0 && name[n] == ' ' { // as in "Table A.1"
		name = name[:n]
	}
	if !isFloatName(name) {
		return false
	}
	rest := bytes.TrimLeft(text[digit:], "0123456789.-–")
	if text[len(text)-len(rest)-1] == '.' {
		return true
	}
	next := First(bytes.TrimLeft(rest, " "))
	if Unspaced(next) {
		return rest[0] == ' ' || !unicode.Is(unicode.Hiragana, next) && !bytes.ContainsRune([]byte("、。）"), next)
	}
	return !unicode.IsLower(next) && next != ',' && next != ')'
}
