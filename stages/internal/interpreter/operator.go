package interpreter

import (
	"bytes"

	"github.com/pdflow/pdflow/pdfobj"
)

// operands are what has been read since the last operator.
type operands struct {
	numbers [8]float64 // a ring, of which an operator takes the newest
	count   uint
	names   [2]extent // the newest two names or dictionaries
	text    []byte    // the newest string
	array   int       // where the items of the content's latest array start
}

// An extent is a part of a slice, such as a token of the content stream. The zero value is none.
type extent struct{ start, end int }

// number returns the number that stands back places before the operator, counting from 1.
func (o *operands) number(back uint) float64 { return o.numbers[(o.count-back)%uint(len(o.numbers))] }

func (o *operands) matrix() matrix {
	return matrix{o.number(6), o.number(5), o.number(4), o.number(3), o.number(2), o.number(1)}
}

// raw returns an operand as it is written.
func (w *Worker) raw(e extent) []byte { return w.lex.Data[e.start:e.end] }

// name returns the last name operand as it is written.
func (w *Worker) name() []byte { return w.raw(w.operands.names[1]) }

// execute runs a content stream (ISO 32000-2 §7.8.2) in the current frame.
func (w *Worker) execute(content []byte) {
	l, o := &w.lex, &w.operands
	l.Init(content)
	*o = operands{}
	w.base = w.state.ctm
	w.path.reset()
	w.beginText()
	for {
		token, n := l.NextAfterNumbers(o.numbers[o.count%uint(len(o.numbers)):])
		o.count += uint(n)
		switch token {
		case pdfobj.TokenKeyword:
			if !w.operate(l.Raw()) {
				w.operateOnPrefix(l.Raw())
			}
			o.count, o.names[0], o.names[1], o.text = 0, extent{}, extent{}, o.text[:0]
		case pdfobj.TokenArrayOpen:
			o.array = l.Pos
			w.showArray()
		case pdfobj.TokenString:
			o.text = l.Bytes()
		case pdfobj.TokenName, pdfobj.TokenDictOpen:
			if token == pdfobj.TokenDictOpen {
				l.SkipNested()
			}
			o.names[0], o.names[1] = o.names[1], extent{l.Start, l.Pos}
		case pdfobj.TokenEOF:
			w.endStream()
			return
		case pdfobj.TokenNumber, pdfobj.TokenArrayClose, pdfobj.TokenDictClose:
		}
	}
}

// endStream closes what the content stream left open.
func (w *Worker) endStream() {
	if bytes.Contains(w.operands.text, []byte("ET")) || bytes.Contains(w.name(), []byte("BT")) {
		w.damaged(pdfobj.Lost, "a string or dictionary in the content is never closed")
	}
	w.unopened = 0
	for len(w.spans) > w.spansBase {
		w.endSpan()
	}
	w.saved = w.saved[:w.savedBase]
}

// operateOnPrefix reads an operator that has no space after it, as in "ETQ", and skips any other.
func (w *Worker) operateOnPrefix(word []byte) {
	const maxGlued = 16
	start := w.lex.Start
	for n := min(len("BDC"), len(word)-1); n > 0 && len(word) <= maxGlued; n-- {
		if w.lex.Pos = start + n; (n > 1 || word[0]|' ' == 'q') && w.operate(word[:n]) {
			return
		}
	}
	w.lex.Pos = start + len(word)
	w.unknown++
}

// operate runs an operator and reports whether it is one. With too few operands it does nothing.
func (w *Worker) operate(operator []byte) bool {
	if operator[0] == 'T' {
		return len(operator) == 2 && w.operateOnText(operator[1])
	}
	if len(operator) == 1 {
		return w.operateOnLetter(operator[0])
	}
	o, s := &w.operands, &w.state
	switch string(operator) {
	case "BT":
		w.beginText()
	case "cm":
		if o.count >= 6 {
			s.ctm, w.pen.ready = o.matrix().then(&s.ctm), false
		}
	case "gs":
		w.setParameters(w.name())
	case "rg":
		s.fill.set(rgbSpace, o)
		s.pattern = noPaint
	case "RG":
		s.stroke.set(rgbSpace, o)
	case "cs":
		w.setSpace(&s.fill, w.name())
		s.pattern = noPaint
	case "CS":
		w.setSpace(&s.stroke, w.name())
	case "sc", "scn":
		w.setColour(&s.fill)
		s.pattern = w.patternNamed(w.name())
	case "SC", "SCN":
		w.setColour(&s.stroke)
	case "sh":
		if w.patchClip(shapePatch); w.state.clip != w.pageClip {
			w.addBox(&w.page.Fills, w.state.clip)
		}
	case "re":
		if o.count >= 4 {
			w.rectangle(o.number(4), o.number(3), o.number(2), o.number(1))
		}
	case "W*":
		w.path.clips = true
	case "f*", "B*", "b*":
		w.path.evenOdd = true
		w.operateOnPath(operator[0])
	case "Do":
		w.drawXObject(w.name())
	case "BI":
		w.drawInlineImage()
	case "BMC":
		w.beginSpan(w.name(), nil)
	case "BDC":
		w.beginSpan(w.raw(o.names[0]), w.name())
	case "EMC":
		w.endSpan()
	case "ET", "ri", "MP", "DP", "BX", "EX", "d0", "d1", "true", "false", "null":
	default:
		return false
	}
	return true
}

const lastTextMode = 7

// operateOnText runs the operators that are T and one more character.
func (w *Worker) operateOnText(second byte) bool {
	o, t := &w.operands, &w.state.text
	set := func(parameter *float64) {
		if o.count > 0 && *parameter != o.number(1) {
			*parameter, w.pen.ready = o.number(1), false
		}
	}
	switch second {
	case 'J': // showArray has drawn the glyphs
		w.advance()
	case 'j':
		w.showString(o.text)
	case 'd', 'D':
		if o.count >= 2 {
			w.moveLine(o.number(2), o.number(1))
			if second == 'D' {
				t.leading = -o.number(1)
			}
		}
	case 'm':
		if o.count >= 6 {
			w.setLine(o.matrix())
		}
	case '*':
		w.moveLine(0, -t.leading)
	case 'f':
		set(&t.size)
		w.setFont(w.name())
	case 'c':
		set(&t.charSpacing)
	case 'w':
		set(&t.wordSpacing)
	case 'z':
		set(&t.scaling)
	case 'L':
		set(&t.leading)
	case 's':
		set(&t.rise)
	case 'r':
		if mode := o.number(1); o.count > 0 && mode >= 0 && mode <= lastTextMode {
			t.mode, w.pen.ready = uint8(mode), false
		}
	default:
		return false
	}
	return true
}

// operateOnLetter runs the operators of one character.
func (w *Worker) operateOnLetter(operator byte) bool {
	o, s := &w.operands, &w.state
	switch operator {
	case 'q':
		w.save()
	case 'Q':
		w.restore()
	case 'g':
		s.fill.set(greySpace, o)
		s.pattern = noPaint
	case 'k':
		s.fill.set(cmykSpace, o)
		s.pattern = noPaint
	case 'G':
		s.stroke.set(greySpace, o)
	case 'K':
		s.stroke.set(cmykSpace, o)
	case 'd':
		w.setDash()
	case 'J':
		s.setLineCap(int(o.number(1)))
	case 'w':
		if o.count > 0 {
			s.lineWidth = o.number(1)
		}
	case '"', '\'':
		if operator == '"' && o.count >= 2 {
			s.text.wordSpacing, s.text.charSpacing, w.pen.ready = o.number(2), o.number(1), false
		}
		w.moveLine(0, -s.text.leading)
		w.showString(o.text)
	case 'i', 'j', 'M':
	default:
		return w.operateOnPath(operator)
	}
	return true
}

// operateOnPath runs the operators of one character that build and paint paths.
func (w *Worker) operateOnPath(operator byte) bool {
	o := &w.operands
	switch operator {
	case 'm':
		if o.count >= 2 {
			w.path.moveTo(w.point(2))
		}
	case 'l':
		if o.count >= 2 {
			w.path.lineTo(w.point(2))
		}
	case 'c':
		if o.count >= 6 {
			w.path.curveTo(w.point(6), w.point(4), w.point(2))
		}
	case 'v':
		if o.count >= 4 {
			w.path.curveOn(w.point(4), w.point(2))
		}
	case 'y':
		if o.count >= 4 {
			w.path.curveTo(w.point(4), w.point(2), w.point(2))
		}
	case 'h':
		w.path.close()
	case 'W':
		w.path.clips = true
	case 's', 'b':
		w.path.close()
		w.paint(operator == 'b', true)
	case 'S', 'B':
		w.paint(operator == 'B', true)
	case 'f', 'F', 'n':
		w.paint(operator != 'n', false)
	default:
		return false
	}
	return true
}

// point returns where on the page the two operands that start back places before the operator lie.
func (w *Worker) point(back uint) point {
	return w.state.ctm.point(w.operands.number(back), w.operands.number(back-1))
}

// setDash is d, of whose pattern it only matters whether there is one.
func (w *Worker) setDash() {
	pattern := pdfobj.Lexer{Data: w.lex.Data, Pos: w.operands.array}
	w.state.dashed = w.operands.array == 0 || pattern.Next() != pdfobj.TokenArrayClose
}
