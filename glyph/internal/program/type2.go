package program

import (
	"math"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// The DICT operators that only outlines need (Adobe Technical Note 5176, tables 9, 10 and 23).
const (
	opPrivate, opSubrs               = 18, 19
	opDefaultWidthX, opNominalWidthX = 20, 21
	opFontMatrix                     = escaped | 7
	opFDArray, opFDSelect            = escaped | 36, escaped | 37
)

// usualMatrix is that of a PostScript font which gives none.
var usualMatrix = outline.Scale(0.001, 0.001)

// cffOutlines draws Type 2 charstrings.
type cffOutlines struct {
	charstrings, globalSubrs [][]byte
	subfonts                 []subfont // one, unless the font is CID-keyed
	fdSelect                 []byte
	ofChar                   func(rune) int
}

// A subfont is what a Font DICT and its Private DICT say.
type subfont struct {
	matrix                     outline.Matrix
	subrs                      [][]byte
	defaultWidth, nominalWidth float32
}

func readCFFOutlines(data []byte, ofChar func(rune) int) *cffOutlines {
	c := &cffOutlines{ofChar: ofChar}
	top, _, rest := readCFFHead(data)
	if top == nil {
		return c
	}
	c.globalSubrs, _ = readIndex(rest)
	c.charstrings, _ = readIndex(from(data, top.int(opCharStrings)))
	if _, cidKeyed := top[opROS]; !cidKeyed {
		c.subfonts = []subfont{readSubfont(data, top, nil)}
		return c
	}
	c.fdSelect = from(data, top.int(opFDSelect))
	const maxSubfonts, maxSubrs = 256, 1 << 17
	dicts, _ := readIndex(from(data, top.int(opFDArray)))
	for i, subrs := 0, 0; i < min(len(dicts), maxSubfonts) && subrs < maxSubrs; i++ {
		c.subfonts = append(c.subfonts, readSubfont(data, readDict(dicts[i]), top))
		subrs += len(c.subfonts[i].subrs)
	}
	return c
}

func readSubfont(data []byte, font, parent dict) subfont {
	s := subfont{matrix: usualMatrix}
	own, hasOwn := font.matrix()
	inherited, inherits := parent.matrix()
	const maxUnit = 0.01 // in ems. Many fonts give the usual matrix in both places, and mean it once.
	switch {
	case hasOwn && inherits && max(own[0], inherited[0]) > maxUnit:
		s.matrix = own.Then(inherited)
	case hasOwn && own[0] <= maxUnit, hasOwn && parent == nil:
		s.matrix = own
	case inherits:
		s.matrix = inherited
	}
	if place := font[opPrivate]; len(place) == 2 {
		const maxPrivateSize = 1 << 12
		body := from(data, int(place[1]))
		private := readDict(body[:max(0, min(int(place[0]), len(body), maxPrivateSize))])
		s.defaultWidth, s.nominalWidth = float32(private.int(opDefaultWidthX)), float32(private.int(opNominalWidthX))
		if at := private.int(opSubrs); at != 0 {
			s.subrs, _ = readIndex(from(data, int(place[1])+at))
		}
	}
	return s
}

func (d dict) matrix() (m outline.Matrix, ok bool) {
	if len(d[opFontMatrix]) != len(m) {
		return m, false
	}
	for i, v := range d[opFontMatrix] {
		m[i] = float32(v)
	}
	return m, true
}

func (c *cffOutlines) count() int { return len(c.charstrings) }

func (c *cffOutlines) isEmpty(glyph int) bool { return len(c.charstrings[glyph]) <= 1 }

// subfontOf reads FDSelect, which has a byte for each glyph in format 0, and ranges in format 3.
func (c *cffOutlines) subfontOf(glyph int) (index int) {
	if number(c.fdSelect, 0, 1) == 0 {
		return number(c.fdSelect, 1+glyph, 1)
	}
	for i := 0; i < number(c.fdSelect, 1, 2) && number(c.fdSelect, 3+3*i, 2) <= glyph; i++ {
		index = number(c.fdSelect, 5+3*i, 1)
	}
	return index
}

func (c *cffOutlines) draw(glyph int) *outline.Outline {
	index := c.subfontOf(glyph)
	if index >= len(c.subfonts) {
		return nil
	}
	font := &c.subfonts[index]
	o := drawCharstring(glyph, func(glyph int) *machine {
		if glyph >= c.count() {
			return &machine{failed: true}
		}
		return runCharstring(c.charstrings[glyph], &type2{subfont: font, globalSubrs: c.globalSubrs})
	}, c.ofChar)
	if o == nil {
		return nil
	}
	return o.Transform(font.matrix)
}

// type2 is the dialect of CFF's charstrings.
type type2 struct {
	*subfont
	globalSubrs [][]byte
	stems       int
	hasWidth    bool
}

func (*type2) longNumber(code []byte) (value float32, size int) {
	switch code[0] {
	case csShortInt:
		return float32(int16(number(code, 1, 2))), 3
	case 255:
		return float32(int32(number(code, 1, 4))) / (1 << 16), 5
	}
	return 0, 0
}

func (t *type2) subroutine(op, index int) []byte {
	subrs := t.subrs
	if op == csCallgsubr {
		subrs = t.globalSubrs
	}
	switch { // the bias lets the commonest numbers be short
	case len(subrs) < 1240:
		index += 107
	case len(subrs) < 33900:
		index += 1131
	default:
		index += 32768
	}
	if index < 0 || index >= len(subrs) {
		return nil
	}
	return subrs[index]
}

func (t *type2) apply(m *machine, op int) (skip int) {
	if !t.hasWidth {
		t.takeWidth(m, op)
	}
	switch a := m.arg; op {
	case csHstem, csVstem, csHstemhm, csVstemhm:
		t.stems += len(m.stack) / 2
	case csHintmask, csCntrmask:
		t.stems += len(m.stack) / 2
		skip = (t.stems + 7) / 8
	case csRmoveto, csHmoveto, csVmoveto:
		m.out.MoveTo(m.move(op))
	case csEndchar:
		if m.ended = true; len(m.stack) == 4 {
			m.accented = &accented{byte(int(a(2))), byte(int(a(3))), outline.Point{X: a(0), Y: a(1)}}
		}
	case csHflex:
		m.curve(a(0), 0, a(1), a(2), a(3), 0)
		m.curve(a(4), 0, a(5), -a(2), a(6), 0)
	case csHflex1:
		m.curve(a(0), a(1), a(2), a(3), a(4), 0)
		m.curve(a(5), 0, a(6), a(7), a(8), -a(1)-a(3)-a(7))
	case csFlex1:
		dx, dy := a(0)+a(2)+a(4)+a(6)+a(8), a(1)+a(3)+a(5)+a(7)+a(9)
		m.curve(a(0), a(1), a(2), a(3), a(4), a(5))
		if math.Abs(float64(dx)) > math.Abs(float64(dy)) {
			m.curve(a(6), a(7), a(8), a(9), a(10), -dy)
		} else {
			m.curve(a(6), a(7), a(8), a(9), -dx, a(10))
		}
	default:
		m.drawSegments(op)
	}
	m.stack = m.stack[:0]
	return skip
}

// takeWidth takes the width, if there is one, from before the operands of the first operator.
func (t *type2) takeWidth(m *machine, op int) {
	t.hasWidth, m.out.Advance = true, t.defaultWidth
	takesOne := op == csHmoveto || op == csVmoveto
	if n := len(m.stack); n > 0 && (n%2 == 0) == takesOne {
		m.out.Advance, m.stack = t.nominalWidth+m.stack[0], m.stack[1:]
	}
}
