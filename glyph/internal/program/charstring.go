package program

import (
	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// The operators of Type 1 and Type 2 charstrings (Adobe Type 1 Font Format, chapter 6, and Adobe
// Technical Note 5177). Hints are passed over.
const (
	csHstem, csVstem, csHstemhm, csVstemhm = 1, 3, 18, 23
	csHintmask, csCntrmask                 = 19, 20
	csRmoveto, csHmoveto, csVmoveto        = 21, 22, 4
	csRlineto, csHlineto, csVlineto        = 5, 6, 7
	csRrcurveto, csRcurveline              = 8, 24
	csRlinecurve, csVvcurveto, csHhcurveto = 25, 26, 27
	csVhcurveto, csHvcurveto               = 30, 31
	csCallsubr, csCallgsubr, csReturn      = 10, 29, 11
	csHsbw, csEndchar, csShortInt          = 13, 14, 28

	escaped                            = opEscape << 8
	csSeac, csSbw, csDiv               = escaped | 6, escaped | 7, escaped | 12
	csCallothersubr, csPop             = escaped | 16, escaped | 17
	csHflex, csFlex, csHflex1, csFlex1 = escaped | 34, escaped | 35, escaped | 36, escaped | 37
)

// Limits on one glyph. Subroutines that call each other many times could otherwise run for ever.
const (
	maxOperands  = 513
	maxCallDepth = 16
	maxSteps     = 1 << 15
)

// A machine runs a charstring. It does what the two types share, and leaves the rest to a dialect.
type machine struct {
	dialect dialect
	out     outline.Outline
	pen     outline.Point
	stack   []float32
	steps   int

	ended, failed bool
	accented      *accented // set if the glyph is made of two others
}

// A dialect is what differs between Type 1 and Type 2.
type dialect interface {
	// longNumber decodes a number that starts with 28 or 255. Its size is 0 if there is no such number.
	longNumber(code []byte) (value float32, size int)
	// subroutine returns nil if there is none.
	subroutine(op, index int) []byte
	// apply runs an operator, and returns how many bytes of data follow it.
	apply(m *machine, op int) (skip int)
}

// An accented glyph is two others, named by their codes in StandardEncoding.
type accented struct {
	base, accent byte
	shift        outline.Point // of the accent
}

// drawCharstring returns a glyph in the font's units, or nil. run runs the charstring of a glyph.
func drawCharstring(glyph int, run func(glyph int) *machine, ofChar func(rune) int) *outline.Outline {
	m := run(glyph)
	if a := m.accented; a != nil {
		base, accent := ofChar(charset.Standard[a.base]), ofChar(charset.Standard[a.accent])
		if base == 0 || accent == 0 {
			return nil
		}
		m.out.Add(outline.Scale(1, 1), &run(base).out)
		m.out.Add(outline.Shift(a.shift.X, a.shift.Y), &run(accent).out)
	}
	if m.failed {
		return nil
	}
	return &m.out
}

func runCharstring(code []byte, d dialect) *machine {
	m := &machine{dialect: d, stack: make([]float32, 0, 48)}
	m.run(code, 0)
	return m
}

func (m *machine) run(code []byte, depth int) {
	for len(code) > 0 && !m.ended && !m.failed {
		m.steps++
		m.failed = m.steps > maxSteps || len(m.stack) > maxOperands || depth > maxCallDepth
		value, size := shortNumber(code)
		if size == 0 {
			value, size = m.dialect.longNumber(code)
		}
		if size > 0 {
			m.stack, code = append(m.stack, value), from(code, size)
			continue
		}
		op, size := operator(code)
		switch code = from(code, size); op {
		case csReturn:
			return
		case csCallsubr, csCallgsubr:
			subroutine := m.dialect.subroutine(op, int(m.pop()))
			m.failed = m.failed || subroutine == nil
			m.run(subroutine, depth+1)
		case csDiv:
			divisor := m.pop()
			m.stack = append(m.stack, m.pop()/divisor)
		default:
			code = from(code, m.dialect.apply(m, op))
		}
	}
}

// operator decodes an operator of a charstring or a DICT.
func operator(b []byte) (op, size int) {
	if b[0] == opEscape {
		return number(b, 0, 2), 2
	}
	return int(b[0]), 1
}

// shortNumber decodes the numbers that charstrings and DICTs write alike. For others its size is 0.
func shortNumber(b []byte) (value float32, size int) {
	switch b0 := int(b[0]); {
	case b0 < 32, b0 == 255:
		return 0, 0
	case b0 < 247:
		return float32(b0 - 139), 1
	case b0 < 251:
		return float32((b0-247)<<8 + number(b, 1, 1) + 108), 2
	default:
		return float32(-(b0-251)<<8 - number(b, 1, 1) - 108), 2
	}
}

func (m *machine) pop() float32 {
	top := m.arg(len(m.stack) - 1)
	m.stack = m.stack[:max(0, len(m.stack)-1)]
	return top
}

// arg returns an operand, or 0 if it is missing.
func (m *machine) arg(i int) float32 {
	if i < 0 || i >= len(m.stack) {
		return 0
	}
	return m.stack[i]
}

// step moves the pen without drawing.
func (m *machine) step(dx, dy float32) outline.Point {
	m.pen.X, m.pen.Y = m.pen.X+dx, m.pen.Y+dy
	return m.pen
}

// move does one of the three moves, whose operands are the last.
func (m *machine) move(op int) outline.Point {
	last := len(m.stack) - 1
	switch op {
	case csHmoveto:
		return m.step(m.arg(last), 0)
	case csVmoveto:
		return m.step(0, m.arg(last))
	}
	return m.step(m.arg(last-1), m.arg(last))
}

func (m *machine) curve(dx1, dy1, dx2, dy2, dx3, dy3 float32) {
	m.out.CubeTo(m.step(dx1, dy1), m.step(dx2, dy2), m.step(dx3, dy3))
}

// lines draws a line for each two of the operands.
func (m *machine) lines(a []float32) {
	for ; len(a) >= 2; a = a[2:] {
		m.out.LineTo(m.step(a[0], a[1]))
	}
}

// curves draws a curve for each six of the operands, and returns the others.
func (m *machine) curves(a []float32) []float32 {
	for ; len(a) >= 6; a = a[6:] {
		m.curve(a[0], a[1], a[2], a[3], a[4], a[5])
	}
	return a
}

// drawSegments runs an operator that draws lines or curves. Type 1's are special cases of Type 2's.
func (m *machine) drawSegments(op int) {
	switch a := m.stack; op {
	case csRlineto:
		m.lines(a)
	case csHlineto, csVlineto:
		for i, d := range a {
			if level := (op == csHlineto) == (i%2 == 0); level {
				m.out.LineTo(m.step(d, 0))
			} else {
				m.out.LineTo(m.step(0, d))
			}
		}
	case csRrcurveto, csRcurveline, csFlex:
		m.lines(m.curves(a))
	case csRlinecurve:
		last := max(0, len(a)-6)
		m.lines(a[:last])
		m.curves(a[last:])
	case csHhcurveto, csVvcurveto:
		m.parallelCurves(op == csHhcurveto)
	case csHvcurveto, csVhcurveto:
		m.turningCurves(op == csHvcurveto)
	}
}

// parallelCurves draws curves that start and end in the same direction, but for an odd first operand.
func (m *machine) parallelCurves(level bool) {
	a, across := m.stack, float32(0)
	if len(a)%2 == 1 {
		across, a = a[0], a[1:]
	}
	for ; len(a) >= 4; a, across = a[4:], 0 {
		if level {
			m.curve(a[0], across, a[1], a[2], a[3], 0)
		} else {
			m.curve(across, a[0], a[1], a[2], 0, a[3])
		}
	}
}

// turningCurves draws curves that each turn by a right angle, but for an odd last operand.
func (m *machine) turningCurves(level bool) {
	for a := m.stack; len(a) >= 4; a, level = a[4:], !level {
		across := float32(0)
		if len(a) == 5 {
			across = a[4]
		}
		if level {
			m.curve(a[0], 0, a[1], a[2], across, a[3])
		} else {
			m.curve(0, a[0], a[1], a[2], a[3], across)
		}
	}
}
