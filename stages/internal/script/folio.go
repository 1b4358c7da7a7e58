package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Numeral is a number in a line at the edge of a page, which may be the page's own.
type Numeral struct {
	Value      int
	Start, End int // in the line, with the words that call it a page, as in "Page 3 of 9"
	Setting    Setting
	Chaptered  bool // it counts within a chapter, as in "3-12"
}

// Setting says how a numeral stands in its line. Each is more like a page number than the one before.
type Setting uint8

// The settings.
const (
	Within Setting = iota // among words, or after a label such as "No."
	AtEnd                 // first or last, with only a word space beside it
	Apart                 // set off by a tab or a bar
	Named                 // called a page
)

// Numerals appends the numbers of a line in which tabs stand for wide gaps.
func Numerals(dst []Numeral, line string) []Numeral {
	for at := 0; at < len(line); {
		if c := line[at]; c < '0' { // a space or punctuation
			at++
			continue
		}
		end := tokenEnd(line, at)
		if value := numeralValue(line[at:end]); value > 0 {
			n := Numeral{Value: value, Start: at, End: end}
			n.takeWords(line)
			dst, end = append(dst, n), n.End
		}
		at = end
	}
	return dst
}

// tokenEnd returns the end of the word, number or other character at an offset. "2.1" and "1,000" are one token.
func tokenEnd(line string, at int) int {
	first, size := utf8.DecodeRuneInString(line[at:])
	if isASCIILetter(first) { // most tokens are words, and most of those English
		for at+1 < len(line) && isASCIILetter(rune(line[at+1])) {
			at++
		}
		if at+1 == len(line) || line[at+1] < utf8.RuneSelf {
			return at + 1
		}
	}
	digits := DigitValue(first) >= 0
	if !digits && !IsLetter(first) {
		return at + size
	}
	for i, c := range line[at:] {
		goesOn := DigitValue(c) >= 0
		switch {
		case !digits:
			goesOn = !goesOn && IsLetter(c)
		case c == '.' || c == ',':
			next, _ := utf8.DecodeRuneInString(line[at+i+1:])
			goesOn = DigitValue(next) >= 0
		}
		if !goesOn {
			return at + i
		}
	}
	return len(line)
}

// A page's number is padded to no more digits than this, as in "07".
const paddedDigits = 2

// numeralValue returns the value of a token that could number a page, or 0. Serial numbers have more digits,
// or are padded with zeros.
func numeralValue(token string) (value int) {
	if token != "" && isASCIILetter(rune(token[0])) {
		return Roman(token)
	}
	if token != "" && token[0] == '0' && len(token) > paddedDigits {
		return 0
	}
	for _, c := range token {
		d := DigitValue(c)
		if d < 0 {
			return 0
		}
		value = 10*value + d
	}
	if utf8.RuneCountInString(token) > PageNumberDigits {
		return 0
	}
	return value
}

// takeWords extends a numeral over the words that call it a page, and finds its setting.
func (n *Numeral) takeWords(line string) {
	n.takeChapter(line)
	before := strings.TrimRight(line[:n.Start], " \t.:")
	before = strings.TrimSuffix(strings.TrimSuffix(before, " No"), " no")
	before = strings.TrimSuffix(strings.TrimSuffix(before, " Number"), " number")
	word := before[len(strings.TrimRightFunc(before, IsLetter)):]
	if isPageWord(word) {
		n.Start, n.Setting = len(before)-len(word), Named
	}
	if word, end := nextToken(line, n.End); isOfWord(word) {
		if total, end := nextToken(line, end); numeralValue(total) >= n.Value {
			n.End = end
		}
	}
	if word, end := nextToken(line, n.End); isPageUnit(word) {
		n.Start, n.End, n.Setting = len(strings.TrimSuffix(strings.TrimRight(line[:n.Start], " "), "第")), end, Named
	}
	if n.Setting != Named {
		n.Setting = settingBetween(line[:n.Start], line[n.End:])
	}
}

// takeChapter extends a numeral over the chapter within which it counts, as in "3-12" or "A-4".
func (n *Numeral) takeChapter(line string) {
	before, joined := strings.CutSuffix(line[:n.Start], "-")
	if !joined {
		return
	}
	if start := strings.LastIndexAny(before, " \t") + 1; IsCounter([]byte(before[start:])) {
		n.Start, n.Chaptered = start, true
	}
}

func nextToken(line string, at int) (token string, end int) {
	if at = len(line) - len(strings.TrimLeft(line[at:], " ")); at == len(line) {
		return "", at
	}
	end = tokenEnd(line, at)
	return line[at:end], end
}

// separators set a page number off from the rest of a running head.
const separators = "\t|·•–—│｜"

func settingBetween(before, after string) Setting {
	if endsInLabel(strings.TrimRight(before, " \t")) {
		return Within
	}
	head, tail := strings.TrimRightFunc(before, isFiller), strings.TrimLeftFunc(after, isFiller)
	isEdge := func(text, gap string) bool { return text == "" || strings.ContainsAny(gap, separators) || gap == " / " }
	switch {
	case isEdge(head, before[len(head):]) && isEdge(tail, after[:len(after)-len(tail)]):
		return Apart
	case head == "" || tail == "":
		return AtEnd
	}
	return Within
}

func isFiller(c rune) bool {
	if IsLetter(c) || unicode.IsDigit(c) {
		return false
	}
	return c != '%' && !isCurrency(c)
}

// IsBlank reports whether text has no letters, digits or units: nothing but what may surround a page number.
func IsBlank(text string) bool { return strings.TrimLeftFunc(text, isFiller) == "" }

// endsInLabel reports whether text announces a number of its own, as "Invoice No." does.
func endsInLabel(text string) bool {
	var buffer [24]byte
	switch string(appendLower(buffer[:0], text[strings.LastIndexAny(text, " \t-")+1:])) {
	case "no", "no.", "nr", "nr.", "n°", "nº", "№", "number", "nummer", "numéro", "número", "numero":
		return true
	}
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "#") || strings.HasSuffix(text, "番号")
}

func isPageWord(word string) bool {
	var buffer [24]byte
	switch string(appendLower(buffer[:0], word)) {
	case "page", "p", "pg", "slide", "sheet", "seite", "folie", "blatt", "página", "pagina", "pág", "pag", "blz", "side", "sida", "sivu",
		"strona", "strana", "str", "sayfa", "halaman", "trang", "стр", "страница", "лист", "σελίδα", "صفحة", "الصفحة", "עמוד", "ページ", "페이지":
		return true
	}
	return false
}

// appendLower appends a word in small letters, or nothing if dst has no room for it.
func appendLower(dst []byte, word string) []byte {
	if len(word) > cap(dst) {
		return dst
	}
	for _, c := range word {
		dst = utf8.AppendRune(dst, toLower(c))
	}
	return dst
}

func isOfWord(word string) bool {
	switch word {
	case "/", "／", "of", "von", "de", "sur", "di", "van", "av", "af", "z", "из", "من", "מתוך":
		return true
	}
	return false
}

func isPageUnit(word string) bool {
	switch word {
	case "頁", "页", "ページ", "쪽", "페이지":
		return true
	}
	return false
}

// TrimSeparators returns a part of a running head without the spaces and bars at its ends.
func TrimSeparators(part string) string {
	return strings.TrimFunc(part, func(c rune) bool {
		return !IsLetter(c) && !IsASCIIDigit(c) && strings.ContainsRune(" \u3000-"+separators, c)
	})
}

// Labels reports whether text is short enough to be the label of what follows, which is mostly digits and so
// means little without it.
func Labels(text, value string) bool {
	const longestLabel, longestUnit = 32, 3 // characters. A value with more letters has its own label.
	digits, letters := 0, 0
	for _, c := range value {
		if unicode.IsDigit(c) {
			digits++
		} else if unicode.IsLetter(c) {
			letters++
		}
	}
	return digits > letters && letters <= longestUnit && utf8.RuneCountInString(text) <= longestLabel
}

// SameButForDigits reports whether two texts differ only in the values of their digits.
func SameButForDigits(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if digits := IsASCIIDigit(rune(a[i])) && IsASCIIDigit(rune(b[i])); !digits && a[i] != b[i] {
			return false
		}
	}
	return true
}

// HasAmount reports whether text has a currency sign, or a number that ends in two decimals.
func HasAmount(text string) bool {
	if !strings.ContainsFunc(text, func(c rune) bool { return c == '.' || c == ',' || !IsLetter(c) && isCurrency(c) }) {
		return false
	}
	for at := 0; at < len(text); {
		token, end := nextToken(text, at)
		point := len(token) - len(".00")
		first, _ := utf8.DecodeRuneInString(token)
		decimals := point > 0 && DigitValue(first) >= 0 && strings.LastIndexAny(token, ".,") == point
		if decimals || !IsLetter(first) && isCurrency(first) {
			return true
		}
		at = end
	}
	return false
}

func isASCIILetter(c rune) bool { return within(c|lowercaseBit, 'a', 'z') }
