package glyph

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/pdflow/pdflow/glyph/internal/charproc"
	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program"
	"github.com/pdflow/pdflow/pdfobj"
)

// A drawing is what the codes of a font paint.
type drawing struct {
	codes func() []uint32 // those that may paint something, ascending
	// draw returns the glyph of a code in ems, or nil if there is no telling what it paints.
	draw      func(code uint32) *outline.Outline
	emIsGuess bool
}

// noDrawing is that of a font which is not embedded.
var noDrawing = drawing{codes: func() []uint32 { return nil }, draw: func(uint32) *outline.Outline { return nil }}

// lazyOutlines returns a function that opens the outlines of an embedded program, or nil if there is none.
func (fs *Fonts) lazyOutlines(reference pdfobj.Value) func() *program.Outlines {
	if reference.IsNull() {
		return nil
	}
	return func() *program.Outlines {
		stream := reference.Resolve()
		return fs.outlines.Get(stream.ID(), func() (*program.Outlines, int) {
			data, _ := stream.AppendDecoded(nil) // what is left of a damaged program may draw some glyphs
			o := program.ParseOutlines(data)
			return o, o.Size()
		})
	}
}

// programDrawing draws codes below end by a program. glyphOf returns 0 for a code without a glyph.
func programDrawing(open func() *program.Outlines, end uint32, glyphOf func(*program.Outlines, uint32) int) *drawing {
	if open == nil {
		return &noDrawing
	}
	d := &drawing{draw: func(code uint32) *outline.Outline {
		outlines := open() // not kept, so that the cache bounds the memory of all fonts together
		return outlines.Draw(glyphOf(outlines, code))
	}}
	d.codes = sync.OnceValue(func() (codes []uint32) {
		outlines := open()
		for code := range end {
			if outlines.Has(glyphOf(outlines, code)) {
				codes = append(codes, code)
			}
		}
		return codes
	})
	return d
}

// glyphOf finds the glyph that a viewer shows for a code (ISO 32000-2 §9.6.5).
func (s *simpleFace) glyphOf(outlines *program.Outlines, code uint32) int {
	name := s.differences().of(code)
	var char rune
	if name != "" {
		char = onlyRune(charset.Text(name))
	} else if s.claimed != nil {
		char = s.claimed[code]
	}
	if !outlines.IsTrueType() {
		if name != "" {
			return cmp.Or(outlines.Named(name), outlines.OfChar(char))
		}
		if char != 0 {
			return outlines.OfChar(char)
		}
		return outlines.OfCode(byte(code))
	}
	if glyph := cmp.Or(outlines.OfChar(char), outlines.Named(name)); glyph != 0 && !s.symbolic {
		return glyph
	}
	if mac := slices.Index(charset.MacRoman[:], char); char != 0 && mac >= 0 && !s.symbolic {
		return outlines.OfCode(byte(mac))
	}
	return cmp.Or(outlines.OfCode(byte(code)), outlines.OfChar(cmp.Or(char, charset.WinAnsi[code])))
}

// lazyDrawing returns the font's drawing, which reads nothing until it is first called.
func (s *simpleFace) lazyDrawing(f *Font, d *fontDict, open func() *program.Outlines) func() *drawing {
	if !s.isType3 {
		return sync.OnceValue(func() *drawing { return programDrawing(open, uint32(len(s.widths)), s.glyphOf) })
	}
	procedures, resources, matrix := d.charProcs, d.resources, d.matrix
	return sync.OnceValue(func() *drawing { return s.type3Drawing(procedures.Resolve(), resources, matrix, f.EmScale) })
}

func (s *simpleFace) type3Drawing(procedures, resources, fontMatrix pdfobj.Value, em float32) *drawing {
	var m outline.Matrix
	for i := range m {
		m[i] = float32(fontMatrix.Index(i).Float()) / em
	}
	streams := map[string]pdfobj.Value{}
	for name, stream := range procedures.RawEntries() {
		streams[string(name)] = stream
	}
	names := s.differences()
	d := &drawing{emIsGuess: true, draw: func(code uint32) (o *outline.Outline) {
		stream, ok := streams[names.of(code)]
		if !ok || withData(stream.Resolve(), func(data []byte) { o = charproc.Draw(data, resources.Resolve()) }) != nil || o == nil {
			return nil
		}
		o = o.Transform(m)
		o.Advance = s.widths[byte(code)] / em // many a procedure gives none
		return o
	}}
	var codes []uint32
	for code := range uint32(len(s.widths)) {
		if _, ok := streams[names.of(code)]; ok {
			codes = append(codes, code)
		}
	}
	d.codes = func() []uint32 { return codes }
	// A font whose matrix turns its glyphs over is shown with a text matrix that turns them back.
	if m[0] < 0 {
		m = m.Then(outline.Scale(-1, 1))
	}
	if m[3] < 0 && d.hangs() {
		m = m.Then(outline.Scale(1, -1))
	}
	return d
}

// hangs reports whether the glyphs lie mostly below the baseline.
func (d *drawing) hangs() bool {
	const glyphs = 4
	var middles float32
	for _, code := range spread(d.codes(), glyphs) {
		if o := d.draw(code); o != nil {
			middles += o.Bounds().Y0 + o.Bounds().Y1
		}
	}
	return middles < 0
}

// spread returns at most n codes, evenly spaced.
func spread(all []uint32, n int) []uint32 {
	if len(all) <= n {
		return all
	}
	codes := make([]uint32, n)
	for i := range codes {
		codes[i] = all[(2*i+1)*len(all)/(2*n)]
	}
	return codes
}

// lazyDrawing returns the font's drawing, which reads nothing until it is first called.
func (c *compositeFace) lazyDrawing(open func() *program.Outlines) func() *drawing {
	return sync.OnceValue(func() *drawing {
		return programDrawing(open, c.endOfCodes(open), func(outlines *program.Outlines, code uint32) int {
			return outlines.OfCID(c.glyph(c.encoding.CID(code)))
		})
	})
}

// endOfCodes bounds the codes that may have a glyph, of those that have up to two bytes.
func (c *compositeFace) endOfCodes(open func() *program.Outlines) uint32 {
	switch {
	case open == nil || !c.encoding.IsIdentity():
		return math.MaxUint16 + 1
	case c.cidToGID != nil:
		return uint32(len(c.cidToGID()) / 2)
	}
	return uint32(open().EndOfCIDs())
}

// An inkKey names a glyph as a page knows it.
type inkKey struct {
	text  rune
	width int32 // in hundredths of an em
}

// Ink returns how far a glyph reaches above and below the baseline, in ems. The glyph is the font's first
// that has the text and about the width, which is in ems too. ok is false if there is no such outline.
// Ink opens the font's program, so it is for the few glyphs whose height varies, such as brackets.
func (f *Font) Ink(text rune, width float32) (above, below float32, ok bool) {
	const hundredths = 100
	key := inkKey{text, int32(finiteWidth(float64(width))*hundredths + 0.5)}
	f.mu.Lock()
	box, known := f.ink[key]
	f.mu.Unlock()
	if !known {
		box = f.findInk(text, float32(key.width)/hundredths)
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.ink == nil {
			f.ink = map[inkKey]outline.Box{}
		}
		if len(f.ink) <= math.MaxUint16 {
			f.ink[key] = box
		}
	}
	return box.Y1, -box.Y0, box.Height() > 0
}

func (f *Font) findInk(text rune, width float32) outline.Box {
	const tolerance = 0.012
	if f.decoder.drawing == nil { // a font that its user made
		return outline.Box{}
	}
	d := f.decoder.drawing()
	for _, code := range d.codes() {
		if math.Abs(float64(f.decoder.face.width(code)/f.EmScale-width)) > tolerance || f.char(code).Text != text {
			continue
		}
		if o := d.draw(code); o != nil {
			return o.Bounds()
		}
	}
	return outline.Box{}
}
