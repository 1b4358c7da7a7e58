package glyph

// A Pen places glyphs one after another along a baseline (ISO 32000-2 §9.4.4). Its lengths are in one unit.
type Pen struct {
	At                       float32 // where the next glyph starts
	Scale                    float32 // the length of a Width of 1
	CharSpacing, WordSpacing float32
	Classes                  Class // the union of those of the glyphs placed
}

// Place returns the glyph of c, and moves past it. If the width is negative, so is the glyph's extent.
func (p *Pen) Place(c Char) (g Glyph) {
	g, p.At = p.step(p.At, c)
	p.Classes |= c.Class
	return g
}

func (p *Pen) step(at float32, c Char) (g Glyph, next float32) {
	g = Glyph{c.Text, at, at + c.Width*p.Scale}
	next = g.End + p.CharSpacing
	if p.WordSpacing != 0 && c.Class&WordSpace != 0 {
		next += p.WordSpacing
	}
	return g, next
}

// PlacePlain places the first codes of s in glyphs, which must be as long as s, and returns how many
// codes and bytes those are. It stops at a code that [Font.Next] has yet to see, or that is not plain:
// one character of a width that is not negative, and neither Doubtful nor Overhanging.
//
// This is the program's hottest loop. It makes no call, so that its state stays in registers.
func (p *Pen) PlacePlain(glyphs []Glyph, f *Font, s []byte) (n, length int) {
	at, classes := p.At, p.Classes
	for length < len(s) {
		packed, size := f.cached(s, length)
		if packed&packedPlain == 0 {
			break
		}
		c := packed.char()
		glyphs[n], at = p.step(at, c)
		n, length, classes = n+1, length+size, classes|c.Class
	}
	p.At, p.Classes = at, classes
	return n, length
}
