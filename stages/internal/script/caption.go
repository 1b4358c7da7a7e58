package script

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Float is what a caption says that it stands beside.
type Float uint8

// The floats.
const (
	NoFloat     Float = iota
	FigureFloat       // a picture, chart or diagram
	TableFloat        // a table or listing
	EitherFloat       // as "Exhibit" may be
)

// floatNamed returns the float that a word in small letters names, in a widely published language.
func floatNamed(word []byte) Float {
	switch string(word) {
	case "figure", "fig", "chart", "plate", "scheme", "graph", "photo", "diagram", "illustration", "abbildung", "abb", "bild", "grafik",
		"figura", "gráfico", "grafico", "graphique", "figuur", "figur", "kuva", "rysunek", "rys", "obr", "şekil", "gambar", "hình",
		"рис", "рисунок", "σχήμα", "εικόνα", "図", "图", "圖", "写真", "그림", "شكل", "איור":
		return FigureFloat
	case "table", "tab", "listing", "tabelle", "tabla", "tabela", "tabella", "tableau", "tabel", "tabell", "cuadro", "taulukko", "tablo", "bảng",
		"таблица", "табл", "πίνακας", "表", "표", "جدول", "טבלה":
		return TableFloat
	case "exhibit", "図表", "图表", "圖表":
		return EitherFloat
	}
	return NoFloat
}

// IsCaption reports whether a block opens like "Figure 3:", rather than like "Figure 3 shows".
func IsCaption(text []byte) bool { return CaptionOf(text) != NoFloat }

// CaptionOf returns the float that a block is the caption of, by the way that it opens.
func CaptionOf(text []byte) Float {
	if c, size := utf8.DecodeRune(text); IsBullet(c) || opensCaptionBracket(c) {
		text = bytes.TrimLeft(text[size:], " ")
	}
	if opensAsProse(text) || opensWithIdeographs(text) {
		return NoFloat
	}
	for _, prefix := range [...]string{"Supplementary ", "Supplemental ", "Extended Data ", "Appendix "} {
		if len(text) > 0 && text[0] == prefix[0] {
			text = bytes.TrimPrefix(text, []byte(prefix))
		}
	}
	var buffer [longestFloatName]byte
	name, rest := cutWord(buffer[:0], text)
	float := floatNamed(name)
	if float == NoFloat {
		return NoFloat
	}
	rest = bytes.TrimLeft(rest, " .\u3000")
	if n := floatNumber(rest); n == 0 || rest[n-1] != '.' && goesOnAsSentence(rest[n:]) {
		return NoFloat
	}
	return float
}

func opensCaptionBracket(c rune) bool {
	switch c {
	case '[', '<', '【', '〈', '［', '＜':
		return true
	}
	return false
}

// opensAsProse is a quick test for most lines in ASCII: what follows their first word can be no float's number.
func opensAsProse(text []byte) bool {
	for i, c := range text {
		switch {
		case isASCIILetter(rune(c)):
		case c >= utf8.RuneSelf:
			return false
		case i == 0:
			return c != '('
		case c == ' ' || c == '.':
			return c == ' ' && (i+1 == len(text) || within(rune(text[i+1]), 'a', 'z'))
		default:
			return c != ':' && c != ')' && !IsASCIIDigit(rune(c))
		}
	}
	return true
}

// opensWithIdeographs is the same for Chinese and Japanese, where no float has a name of three characters.
func opensWithIdeographs(text []byte) bool {
	const width = len("図")
	if len(text) < 3*width || text[0] < "ぁ"[0] {
		return false
	}
	return isKanaOrHan(First(text)) && isKanaOrHan(First(text[width:])) && isKanaOrHan(First(text[2*width:]))
}

// longestFloatName is the room, in bytes, for a word that names a float.
const longestFloatName = 20

// cutWord appends the word that text opens with in small letters, as far as name has room.
func cutWord(name, text []byte) (word, rest []byte) {
	wide := false // a Latin letter after ideographs is a part of the number
	for len(text) > 0 && len(name) <= cap(name)-utf8.UTFMax {
		if c := text[0]; isASCIILetter(rune(c)) && !wide {
			name, text = append(name, c|lowercaseBit), text[1:]
			continue
		}
		switch c, size := utf8.DecodeRune(text); {
		case within(c, 'а', 'я'):
			name, text = append(name, text[0], text[1]), text[size:]
		case within(c, 'ぁ', 'ゖ'), within(c, '一', '鿿'), within(c, '가', '힣'):
			name, text, wide = append(name, text[:size]...), text[size:], true
		case c >= utf8.RuneSelf && IsLetter(c):
			name, text = utf8.AppendRune(name, toLower(c)), text[size:]
		default:
			return name, text
		}
	}
	return name, text
}

// floatNumber returns the length of the number that text opens with, such as "3.", "A-1", "2b" or "IV", or 0.
func floatNumber(text []byte) int {
	const mostCapitals = 3
	capitals := len(text) - len(bytes.TrimLeftFunc(text, func(c rune) bool { return within(c, 'A', 'Z') }))
	isDigit := func(c rune) bool { return DigitValue(c) >= 0 || within(c, 'Ⅰ', 'Ⅻ') }
	rest := bytes.TrimLeftFunc(text[capitals:], func(c rune) bool { return isDigit(c) || strings.ContainsRune(".-–‐－．", c) })
	n := len(text) - len(rest)
	switch hasDigits := bytes.ContainsFunc(text[:n], isDigit); {
	case !hasDigits && Roman(string(text[:capitals])) > 0 && (n > capitals || !unicode.IsLetter(First(rest))):
		return n
	case !hasDigits || capitals > mostCapitals:
		return 0
	case len(rest) > 1 && within(rune(rest[0]), 'a', 'z') && (rest[1] == '.' || rest[1] == ':'):
		return n + len("a.")
	}
	return n
}

// goesOnAsSentence reports whether what follows a float's number makes that a reference to it.
func goesOnAsSentence(rest []byte) bool {
	next := First(bytes.TrimLeft(rest, " "))
	if Unspaced(next) {
		return rest[0] != ' ' && (unicode.Is(unicode.Hiragana, next) || strings.ContainsRune("、。），所中为是给", next))
	}
	particle := IsHangul(next) && rest[0] != ' '
	return unicode.IsLower(next) || next == ',' || next == ')' || particle
}

// IsFloatNote reports whether text opens like the source or the note under a figure or table.
func IsFloatNote(text []byte) bool {
	if opensAsProse(text) {
		return false
	}
	var buffer [longestFloatName]byte
	word, rest := cutWord(buffer[:0], bytes.TrimLeft(text, "(（"))
	switch string(word) {
	case "source", "sources", "note", "notes", "quelle", "quellen", "anmerkung", "fuente", "fonte", "nota", "bron", "källa", "źródło",
		"источник", "примечание", "出典", "出所", "資料", "注", "备注", "资料来源", "数据来源", "資料來源", "자료", "출처":
		return strings.ContainsRune(":.)：）", First(bytes.TrimLeft(rest, " ")))
	}
	return false
}
