package interpreter

import (
	"bytes"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// An Image is an image that a page draws, as given to [Worker.OnImage]. Data, and the Dict of an
// inline image, are valid only during that call.
type Image struct {
	// Dict is the image's stream, or the dictionary of an inline image with its keys as written.
	Dict pdfobj.Value
	// Data is an inline image's still-encoded data, for [pdfobj.Value.AppendInlineImage]; else nil.
	Data []byte
	// ColorSpace is an inline image's colour space, looked up if it is the name of a resource.
	ColorSpace pdfobj.Value
	// Box is what shows of it, or the zero value. Whole is set if that is all of it, neither turned nor mirrored.
	Box   block.Box
	Whole bool
}

// Detached returns the image with copies of what it shares with the worker.
func (image Image) Detached() Image {
	image.Dict, image.Data, image.ColorSpace = image.Dict.Detached(), bytes.Clone(image.Data), image.ColorSpace.Detached()
	return image
}

// minScanDensity is the pixels in a square point at 100 dots to the inch.
const minScanDensity = 100.0 * 100 / (72 * 72)

// drawImage records an image, which fills the unit square of user space.
func (w *Worker) drawImage(image Image, traits imageTraits) {
	if w.span.flags&glyph.Hidden != 0 || w.state.clippedOut {
		return
	}
	p, ctm := w.page, &w.state.ctm
	bounds := ctm.box(pdfobj.Rect{X1: 1, Y1: 1})
	shows := w.addBox(&p.Images, bounds)
	if shows && traits.monochrome && traits.pixels >= minScanDensity*bounds.area() {
		p.Scanned += box(p.Images[len(p.Images)-1]).area()
	}
	w.addPatch(patch{box: bounds, colour: unknownColour, kind: picturePatch, opaque: traits.opaque && ctm.isSquare()}, w.state.fill.alpha)
	if w.OnImage == nil {
		return
	}
	if shows {
		const wholeShare = 0.97 // a clip often trims an edge
		image.Box = p.Images[len(p.Images)-1]
		image.Whole = ctm.isSquare() && ctm.a > max(ctm.b, -ctm.b) && ctm.d < 0 && box(image.Box).area() >= wholeShare*bounds.area()
	}
	w.OnImage(image)
}

// drawInlineImage reads from after BI to after EI (ISO 32000-2 §8.9.7).
func (w *Worker) drawInlineImage() {
	l := &w.lex
	entries := l.Pos
	token := l.Next()
	for token != pdfobj.TokenEOF && (token != pdfobj.TokenKeyword || isBoolOrNull(l.Raw())) {
		token = l.Next()
	}
	if !bytes.HasPrefix(l.Raw(), []byte("ID")) {
		l.Pos = l.Start
		w.unknown++
		return
	}
	w.scratch = append(append(append(w.scratch[:0], "<<"...), l.Data[entries:l.Start]...), ">>"...)
	image := Image{Dict: pdfobj.ParseValue(w.scratch)}
	var dict imageDict
	dict.read(image.Dict)
	image.ColorSpace = dict.space.value()
	if image.ColorSpace.Kind() == pdfobj.Name && components(image.ColorSpace) == 0 {
		image.ColorSpace = w.resource(colorSpaces, []byte(image.ColorSpace.Name())).Resolve()
	}
	start := l.Start + len("ID")
	if start < len(l.Data) && isSpace(l.Data[start]) {
		start++
	}
	rest := l.Data[start:]
	length, next := w.imageEnd(rest, &dict, image.ColorSpace)
	if length < 0 {
		w.damaged(pdfobj.Lost, "an inline image never ends")
		length, next = len(rest), len(rest)
	}
	if !w.stopped {
		l.Pos, image.Data = start+next, rest[:length:length]
		w.drawImage(image, dict.traits(image.ColorSpace))
	}
}

func isBoolOrNull(word []byte) bool {
	return string(word) == "true" || string(word) == "false" || string(word) == "null"
}

func isSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\f' || c == 0
}

// maxPadding is how much white space may stand between an inline image's data and EI.
const maxPadding = 8

// imageEnd returns the length of the data that rest begins with, or -1, and the position after EI.
// Where the dictionary does not give the length, the data ends at the first EI that operators follow.
func (w *Worker) imageEnd(rest []byte, dict *imageDict, space pdfobj.Value) (length, next int) {
	if n := dict.statedLength(space); n > 0 && n <= len(rest) {
		for i := n; i <= n+maxPadding && i < len(rest); i++ {
			if bytes.HasPrefix(rest[i:], []byte("EI")) {
				return n, i + len("EI")
			}
		}
	}
	filter := dict.filter.value()
	if filter.Kind() == pdfobj.Array {
		filter = filter.Index(0)
	}
	if filter.Is("A85") || filter.Is("ASCII85Decode") { // such data can spell EI and operators
		if length, next = findEI(rest, ">"); length >= 0 || !w.spend(len(rest)) {
			return length, next
		}
	}
	return findEI(rest, "")
}

// findEI finds the first EI that follows the given end of data and is followed by operators.
func findEI(rest []byte, endOfData string) (length, next int) {
	for {
		i := bytes.Index(rest[next:], []byte("EI"))
		if i < 0 {
			return -1, 0
		}
		length, next = next+i, next+i+len("EI")
		before := bytes.TrimRight(rest[max(0, length-maxPadding):length], " \t\r\n")
		if bytes.HasSuffix(before, []byte(endOfData)) && looksLikeOperators(rest[next:]) {
			return length, next
		}
	}
}

// looksLikeOperators reports whether data begins with white space and then, as far as the first
// operator, reads as content.
func looksLikeOperators(data []byte) bool {
	const lookAhead, maxOperator = 64, 3
	if len(data) > 0 && !isSpace(data[0]) {
		return false
	}
	l := pdfobj.Lexer{Data: data[:min(len(data), lookAhead)]}
	for {
		switch token := l.Next(); token {
		case pdfobj.TokenEOF:
			return true
		case pdfobj.TokenKeyword:
			word := l.Raw()
			if isBoolOrNull(word) {
				continue
			}
			cut := l.Pos == lookAhead
			return len(word) <= maxOperator && (cut || bytes.Contains([]byte(operatorNames), append(append([]byte{' '}, word...), ' '))) &&
				!bytes.ContainsFunc(data[l.Pos:min(len(data), l.Pos+maxOperator)], isBinary)
		case pdfobj.TokenString:
			if bytes.ContainsFunc(l.Raw(), isBinary) {
				return false
			}
		default:
		}
	}
}

// operatorNames lists those that can follow an image (ISO 32000-2 Annex A).
const operatorNames = " Q q cm BT ET BI Do EMC BMC BDC MP DP BX EX gs g G rg RG k K cs CS sc SC scn SCN w d J j i M ri sh d0 d1" +
	" m l c v y h re S s f F f* B B* b b* n W W* Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' \" "

func isBinary(r rune) bool { return r > '~' || r < ' ' && !isSpace(byte(r)) }
