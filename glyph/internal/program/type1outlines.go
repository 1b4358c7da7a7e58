package program

import (
	"bytes"
	"encoding/hex"
	"strconv"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// The keys of the two layers of encryption (Adobe Type 1 Font Format, chapter 7).
const eexecKey, charstringKey = 55665, 4330

// type1Outlines draws Type 1 charstrings. Glyphs are numbered from 1, in the order of the file.
type type1Outlines struct {
	matrix      outline.Matrix
	charstrings [][]byte // still encrypted, as are the subroutines
	subrs       map[int][]byte
	lenIV       int // how many bytes start a charstring only to vary its encryption; -1 for no encryption
	ofChar      func(rune) int
}

func readType1Outlines(data []byte, ofChar func(rune) int) (t *type1Outlines, names []string) {
	clearText, private, _ := bytes.Cut(withoutSegmentHeaders(data), []byte("currentfile eexec"))
	t = &type1Outlines{matrix: type1Matrix(clearText), charstrings: [][]byte{nil}, subrs: map[int][]byte{}, lenIV: 4, ofChar: ofChar}
	names = []string{""}
	// A charstring is written "/name length RD bytes", and a subroutine "dup index length RD bytes".
	var key, length, word []byte
	for rest := decryptPrivate(private); len(rest) > 0 && len(names) < maxGlyphs; {
		key, length = length, word
		word, rest = nextWord(rest)
		if string(length) == "/lenIV" {
			t.lenIV, _ = strconv.Atoi(string(word))
		}
		if string(word) != "RD" && string(word) != "-|" {
			continue
		}
		size, err := strconv.Atoi(string(length))
		if err != nil || size < 0 || size >= len(rest) {
			continue
		}
		body := rest[1 : 1+size]
		rest = rest[1+size:]
		if name, named := bytes.CutPrefix(key, []byte("/")); named && string(name) != ".notdef" {
			names, t.charstrings = append(names, string(name)), append(t.charstrings, body)
		} else if index, err := strconv.Atoi(string(key)); err == nil && t.subrs[index] == nil {
			t.subrs[index] = body
		}
	}
	return t, names
}

// withoutSegmentHeaders joins the segments of a program that is embedded as a PFB file.
func withoutSegmentHeaders(data []byte) []byte {
	const marker, headerSize = 0x80, 6
	var joined []byte
	for len(data) >= headerSize && data[0] == marker {
		size := min(int(data[2])|int(data[3])<<8|int(data[4])<<16, len(data)-headerSize)
		joined, data = append(joined, data[headerSize:headerSize+size]...), data[headerSize+size:]
	}
	if joined == nil {
		return data
	}
	return joined
}

const whiteSpace = " \t\r\n"

// nextWord splits off a word, which white space or the start of a name ends.
func nextWord(b []byte) (word, rest []byte) {
	b = bytes.TrimLeft(b, whiteSpace)
	for i := 1; i < len(b); i++ {
		if b[i] <= ' ' || b[i] == '/' {
			return b[:i], b[i:]
		}
	}
	return b, nil
}

func type1Matrix(clearText []byte) (m outline.Matrix) {
	_, rest, _ := bytes.Cut(clearText, []byte("/FontMatrix"))
	rest = bytes.TrimLeft(rest, whiteSpace+"[{")
	for i := range m {
		var word []byte
		word, rest = nextWord(rest)
		word, _, _ = bytes.Cut(word, []byte("]"))
		v, err := strconv.ParseFloat(string(bytes.TrimRight(word, "}")), 32)
		if err != nil {
			return usualMatrix
		}
		m[i] = float32(v)
	}
	return m
}

// decryptPrivate decrypts what follows eexec, which may be written in hexadecimal.
func decryptPrivate(b []byte) []byte {
	const randomBytes = 4
	b = bytes.TrimLeft(b, whiteSpace)
	if _, err := hex.DecodeString(string(b[:min(len(b), randomBytes)])); err == nil {
		b, _ = hex.AppendDecode(nil, bytes.Join(bytes.Fields(b), nil)) // as far as the digits go
	}
	return from(decrypt(b, eexecKey), randomBytes)
}

func decrypt(cipher []byte, key uint16) []byte {
	plain := make([]byte, len(cipher))
	for i, c := range cipher {
		plain[i] = c ^ byte(key>>8)
		key = (uint16(c)+key)*52845 + 22719
	}
	return plain
}

func (t *type1Outlines) plain(charstring []byte) []byte {
	if t.lenIV < 0 {
		return charstring
	}
	return from(decrypt(charstring[:min(len(charstring), maxSteps)], charstringKey), t.lenIV)
}

func (t *type1Outlines) count() int { return len(t.charstrings) }

func (t *type1Outlines) isEmpty(glyph int) bool { return len(t.charstrings[glyph]) <= t.lenIV }

func (t *type1Outlines) draw(glyph int) *outline.Outline {
	o := drawCharstring(glyph, func(glyph int) *machine {
		if glyph >= t.count() {
			return &machine{failed: true}
		}
		return runCharstring(t.plain(t.charstrings[glyph]), &type1{font: t})
	}, t.ofChar)
	if o == nil {
		return nil
	}
	return o.Transform(t.matrix)
}

// type1 is the dialect of Type 1 charstrings.
type type1 struct {
	font      *type1Outlines
	decrypted int       // bytes of subroutines
	results   []float32 // of the latest OtherSubr, for pop
	bearing   float32
	flex      []outline.Point // the moves of a flex so far; nil outside one
}

func (*type1) longNumber(code []byte) (value float32, size int) {
	if code[0] == 255 {
		return float32(int32(number(code, 1, 4))), 5
	}
	return 0, 0
}

func (t *type1) subroutine(_, index int) []byte {
	const maxDecrypted = 8 * maxSteps
	body := t.font.subrs[index]
	if t.decrypted += len(body); body == nil || t.decrypted > maxDecrypted {
		return nil
	}
	return t.font.plain(body)
}

func (t *type1) apply(m *machine, op int) (skip int) {
	switch a := m.arg; op {
	case csCallothersubr:
		t.callOtherSubr(m)
		return 0
	case csPop:
		if len(t.results) > 0 {
			m.stack, t.results = append(m.stack, t.results[0]), t.results[1:]
		}
		return 0
	case csHsbw:
		t.bearing, m.pen, m.out.Advance = a(0), outline.Point{X: a(0)}, a(1)
	case csSbw:
		t.bearing, m.pen, m.out.Advance = a(0), outline.Point{X: a(0), Y: a(1)}, a(2)
	case csRmoveto, csHmoveto, csVmoveto:
		if t.flex != nil {
			t.flex = append(t.flex, m.move(op))
		} else {
			m.out.MoveTo(m.move(op))
		}
	case csSeac:
		m.ended, m.accented = true, &accented{byte(int(a(3))), byte(int(a(4))), outline.Point{X: t.bearing + a(1) - a(0), Y: a(2)}}
	case csEndchar:
		m.ended = true
	default:
		m.drawSegments(op)
	}
	m.stack = m.stack[:0]
	return 0
}

// callOtherSubr does what the standard PostScript procedures do. All but those of a flex hand their
// operands back, which suits hint replacement.
func (t *type1) callOtherSubr(m *machine) {
	const endFlex, startFlex, flexPoints = 0, 1, 7 // a point of reference, and two curves
	procedure := int(m.pop())
	count := int(m.pop())
	first := len(m.stack) - min(max(count, 0), len(m.stack))
	t.results, m.stack = append(t.results[:0], m.stack[first:]...), m.stack[:first]
	switch p := t.flex; procedure {
	case startFlex:
		t.flex = make([]outline.Point, 0, flexPoints)
	case endFlex:
		if t.flex = nil; len(p) == flexPoints {
			m.out.CubeTo(p[1], p[2], p[3])
			m.out.CubeTo(p[4], p[5], p[6])
		}
	}
}
