package pdfobj

import (
	"encoding/binary"
	"math"
	"math/bits"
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
	var number [1]float64
	token, n := l.NextAfterNumbers(number[:])
	if n > 0 {
		l.Number = number[0]
	}
	return token
}

// NextAfterNumbers reads numbers into a buffer, which must not be empty, and then the token after them.
// It returns that and how many numbers there were. If they fill the buffer, the token is the last of them.
// It does not set Number. Most tokens of a page are numbers, and this saves a call for each: its
// helpers must stay small enough to be inlined.
func (l *Lexer) NextAfterNumbers(numbers []float64) (_ Token, n int) {
	data, i := l.Data[:len(l.Data):len(l.Data)], l.Pos // clipped, which frees a register
	for uint(i) < uint(len(data)) {
		c := data[i]
		class := classes[c]
		if class&space != 0 {
			i++
			continue
		}
		l.Start = i
		if class&numeric != 0 {
			// Numbers are read as viewers do: "--5" is -5, "-" is 0, and "1.5-3" and "1.5.3" are 1.5.
			sign, first := scanSign(data, i)
			digits, end := scanDigits(data, first, 0)
			value := float64(digits)
			if byteAt(data, end) == '.' {
				point := end + 1
				digits, end = scanDigits(data, point, digits)
				value = float64(digits) / powersOfTen[min(uint(end-point), maxDigits)]
			}
			if end-first > maxDigits {
				value = parseLong(data[first:end])
			}
			numbers[n], i = sign*value, skipNumeric(data, end)
			if n++; n == len(numbers) {
				l.Pos = i
				return TokenNumber, n
			}
			continue
		}
		if class&delimiter == 0 {
			l.Pos = skipRegular(data, i+1)
			return TokenKeyword, n
		}
		l.Pos = i + 1
		switch c {
		case '(':
			end, escaped := scanLiteral(data, skipPlainWords(data, i+1))
			l.from, l.to, l.escaped, l.Pos = i+1, end, escaped, min(end+1, len(data))
			return TokenString, n
		case '/':
			end, escaped := scanName(data, i+1)
			l.from, l.to, l.escaped, l.Pos = i+1, end, escaped, end
			return TokenName, n
		case '[':
			return TokenArrayOpen, n
		case ']':
			return TokenArrayClose, n
		case '<':
			if byteAt(data, i+1) == '<' {
				l.Pos++
				return TokenDictOpen, n
			}
			end := scanHex(data, i+1)
			l.from, l.to, l.escaped, l.Pos = i+1, end, true, min(end+1, len(data))
			return TokenString, n
		case '>':
			if byteAt(data, i+1) == '>' {
				l.Pos++
				return TokenDictClose, n
			}
		case '%':
			i = skipLine(data, i)
			continue
		}
		return TokenKeyword, n
	}
	l.Start, l.Pos = len(data), len(data)
	return TokenEOF, n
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

// skipPlainWords passes over the text of a literal string a word at a time, as far as a byte of the class
// inLiteral or the last word of data.
func skipPlainWords(data []byte, i int) int {
	const each = 0x0101010101010101
	for ; i+wordSize <= len(data); i += wordSize {
		x := binary.LittleEndian.Uint64(data[i : i+wordSize])
		// A byte that matches becomes 0, and so borrows. The two parentheses differ in the lowest bit.
		bracket, slash, cr := (x|each)^(')'*each), x^('\\'*each), x^('\r'*each)
		if found := ((bracket - each) | (slash - each) | (cr - each)) &^ x & (0x80 * each); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	return i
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
	for uint(i) < uint(len(data)) && data[i] != '>' {
		i++
	}
	return i
}

func scanSign(data []byte, i int) (sign float64, end int) {
	for sign = 1; uint(i) < uint(len(data)) && data[i] < '.'; i++ {
		if data[i] == '-' {
			sign = -1
		} else if data[i] != '+' {
			break
		}
	}
	return sign, i
}

func skipNumeric(data []byte, i int) int {
	for uint(i) < uint(len(data)) && classes[data[i]]&numeric != 0 {
		i++
	}
	return i
}

// scanDigits adds the digits at i to the end of n.
func scanDigits(data []byte, i int, n int64) (value int64, end int) {
	for ; uint(i) < uint(len(data)); i++ {
		digit := uint64(data[i]) - '0'
		if digit > 9 {
			break
		}
		n = n*10 + int64(digit)
	}
	return n, i
}

// maxDigits is how many decimal digits always fit an int64.
const maxDigits = 18

var powersOfTen = [maxDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// parseLong reads a number that has too many digits for an int64.
//
//go:noinline
func parseLong(text []byte) float64 {
	value, _ := strconv.ParseFloat(string(text), 64) // out of range gives +Inf
	return min(value, math.MaxFloat32)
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
