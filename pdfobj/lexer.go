package pdfobj

import (
	"bytes"
	"math"
	"strconv"
)

// A Token is the kind of thing that [Lexer.Next] found.
type Token uint8

// The tokens.
const (
	TokenEOF        Token = iota
	TokenNumber           // its value is in Lexer.Number
	TokenString           // literal or hexadecimal
	TokenName             // /Name
	TokenKeyword          // an operator, true, false, null, or one stray delimiter
	TokenArrayOpen        // [
	TokenArrayClose       // ]
	TokenDictOpen         // <<
	TokenDictClose        // >>
)

// A Lexer splits objects, content streams and CMaps into tokens (ISO 32000-2 §7.2). It never
// fails: every call of Next but the last consumes at least one byte. The zero value with Data set
// is ready for use, and a caller may move Pos, as to pass over the data of an inline image.
type Lexer struct {
	Data   []byte
	Pos    int     // just past the current token
	Start  int     // where the current token begins
	Number float64 // the latest TokenNumber; always within the range of a float32

	from, to int  // the latest string or name, without its delimiters
	escaped  bool // it needs decoding
	scratch  []byte
}

// Init starts over on data, keeping the scratch space.
func (l *Lexer) Init(data []byte) { *l = Lexer{Data: data, scratch: l.scratch} }

// Next reads one token.
func (l *Lexer) Next() Token {
	data, i := l.Data, l.Pos
	for ; uint(i) < uint(len(data)); i++ {
		c := data[i]
		class := classes[c]
		if class&space != 0 {
			continue
		}
		l.Start = i
		if class&numeric != 0 {
			l.Number, l.Pos = scanNumber(data, i)
			return TokenNumber
		}
		if class&delimiter == 0 {
			l.Pos = skipRegular(data, i+1)
			return TokenKeyword
		}
		l.Pos = i + 1
		switch c {
		case '(':
			end, escaped := scanLiteral(data, i+1)
			l.from, l.to, l.escaped, l.Pos = i+1, end, escaped, min(end+1, len(data))
			return TokenString
		case '/':
			end, escaped := scanName(data, i+1)
			l.from, l.to, l.escaped, l.Pos = i+1, end, escaped, end
			return TokenName
		case '[':
			return TokenArrayOpen
		case ']':
			return TokenArrayClose
		case '<':
			if byteAt(data, i+1) == '<' {
				l.Pos++
				return TokenDictOpen
			}
			end := scanHex(data, i+1)
			l.from, l.to, l.escaped, l.Pos = i+1, end, true, min(end+1, len(data))
			return TokenString
		case '>':
			if byteAt(data, i+1) == '>' {
				l.Pos++
				return TokenDictClose
			}
		case '%':
			i = skipLine(data, i)
			continue
		}
		return TokenKeyword
	}
	l.Start, l.Pos = len(data), len(data)
	return TokenEOF
}

// Raw returns the current token as it is written.
func (l *Lexer) Raw() []byte { return l.Data[l.Start:l.Pos] }

// Bytes returns what the current string or name stands for. That is a slice of Data unless it had
// to be decoded, in which case the next call of Bytes overwrites it.
func (l *Lexer) Bytes() []byte {
	if !l.escaped {
		return l.Data[l.from:l.to]
	}
	return l.decoded()
}

func (l *Lexer) decoded() []byte {
	switch text := l.Data[l.from:l.to]; byteAt(l.Data, l.Start) {
	case '<':
		l.scratch = appendHex(l.scratch[:0], text)
	case '/':
		l.scratch = appendName(l.scratch[:0], text)
	default:
		l.scratch = appendLiteral(l.scratch[:0], text)
	}
	return l.scratch
}

// SkipNested passes over the rest of the array or dictionary that the current token opens, however
// deep it is. Raw then returns all of it, fit for [ParseValue].
func (l *Lexer) SkipNested() { l.Pos = skipNested(l.Data, l.Start) }

// Classes of bytes.
const (
	space     = 1 << iota
	delimiter // ends a name or keyword, as space does
	numeric   // may begin a number
	inLiteral // needs attention inside a literal string
	inNested  // needs attention while skipping an array or dictionary
	inName    // begins an escape in a name
)

var classes = [256]uint8{
	0: space, '\t': space, '\n': space, '\f': space, ' ': space, '\r': space | inLiteral,
	'(': delimiter | inLiteral | inNested, ')': delimiter | inLiteral, '\\': inLiteral,
	'<': delimiter | inNested, '>': delimiter | inNested, '[': delimiter | inNested, ']': delimiter | inNested,
	'%': delimiter | inNested, '{': delimiter, '}': delimiter, '/': delimiter, '#': inName,
	'j': inNested, // of endobj
	'0': numeric, '1': numeric, '2': numeric, '3': numeric, '4': numeric, '5': numeric, '6': numeric,
	'7': numeric, '8': numeric, '9': numeric, '+': numeric, '-': numeric, '.': numeric,
}

func isSpace(c byte) bool   { return classes[c]&space != 0 }
func isRegular(c byte) bool { return classes[c]&(space|delimiter) == 0 }
func isDigit(c byte) bool   { return c-'0' < 10 }

// byteAt returns data[i], or outside data the NUL that PDF counts as white space.
func byteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// The functions below take a position in data and return a later one, at most len(data).

// skipSpace passes over white space and comments.
func skipSpace(data []byte, i int) int {
	for comment := false; uint(i) < uint(len(data)); i++ {
		c := data[i]
		if isSpace(c) {
			comment = comment && c != '\n' && c != '\r'
		} else if comment = comment || c == '%'; !comment {
			break
		}
	}
	return i
}

func skipLine(data []byte, i int) int {
	for uint(i) < uint(len(data)) && data[i] != '\n' && data[i] != '\r' {
		i++
	}
	return i
}

func skipRegular(data []byte, i int) int {
	for uint(i) < uint(len(data)) && isRegular(data[i]) {
		i++
	}
	return i
}

func hasPrefixAt(data []byte, i int, prefix string) bool {
	return i >= 0 && len(data)-i >= len(prefix) && string(data[i:i+len(prefix)]) == prefix
}

func scanName(data []byte, i int) (end int, escaped bool) {
	var seen uint8
	for ; uint(i) < uint(len(data)); i++ {
		class := classes[data[i]]
		if class&(space|delimiter) != 0 {
			break
		}
		seen |= class
	}
	return i, seen&inName != 0
}

// scanLiteral finds the parenthesis that closes a string whose text begins at i.
func scanLiteral(data []byte, i int) (end int, escaped bool) {
	for depth := 0; uint(i) < uint(len(data)); i++ {
		c := data[i]
		if classes[c]&inLiteral == 0 {
			continue
		}
		switch c {
		case ')':
			if depth == 0 {
				return i, escaped
			}
			depth--
		case '(':
			depth++
		case '\\':
			escaped = true
			i++
		default:
			escaped = true
		}
	}
	return len(data), escaped
}

func scanHex(data []byte, i int) int {
	if n := bytes.IndexByte(data[i:], '>'); n >= 0 {
		return i + n
	}
	return len(data)
}

// scanDigits adds the digits at i to the end of n.
func scanDigits(data []byte, i int, n int64) (value int64, end int) {
	for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
		n = n*10 + int64(data[i]-'0')
	}
	return n, i
}

// maxDigits is how many decimal digits always fit an int64.
const maxDigits = 18

var powersOfTen = [maxDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// scanNumber reads a number as viewers do: "--5" is -5, "-" is 0, and "1.5-3" and "1.5.3" are 1.5.
func scanNumber(data []byte, i int) (value float64, end int) {
	negative := false
	for c := byteAt(data, i); c == '-' || c == '+'; c = byteAt(data, i) {
		negative = negative || c == '-'
		i++
	}
	n, end := scanDigits(data, i, 0)
	decimals := 0
	if byteAt(data, end) == '.' {
		point := end + 1
		n, end = scanDigits(data, point, n)
		decimals = end - point
	}
	switch {
	case end-i > maxDigits:
		value, _ = strconv.ParseFloat(string(data[i:end]), 64) // out of range gives +Inf
		value = min(value, math.MaxFloat32)
	case decimals > 0:
		value = float64(n) / powersOfTen[decimals]
	default:
		value = float64(n)
	}
	for classes[byteAt(data, end)]&numeric != 0 {
		end++
	}
	if negative {
		value = -value
	}
	return value, end
}

// skipNested passes over the array or dictionary that opens at i. It only counts brackets, so it
// needs neither tokens nor a stack. One that is never closed ends at endobj.
func skipNested(data []byte, i int) int {
	for depth := 0; uint(i) < uint(len(data)); i++ {
		c := data[i]
		if classes[c]&inNested == 0 {
			continue
		}
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		case '<':
			if i++; byteAt(data, i) == '<' {
				depth++
			} else {
				i = scanHex(data, i)
			}
		case '>':
			if byteAt(data, i+1) == '>' {
				i++
				depth--
			}
		case '(':
			i, _ = scanLiteral(data, i+1)
		case '%':
			i = skipLine(data, i)
		case 'j':
			if word := i - len("endob"); hasPrefixAt(data, word, "endobj") && isSpace(byteAt(data, word-1)) {
				return word
			}
		}
		if depth == 0 {
			return min(i+1, len(data))
		}
	}
	return len(data)
}
