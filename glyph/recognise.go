package glyph

import (
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/shape"
	"github.com/pdflow/pdflow/pdfobj"
)

// A recogniser reads the glyphs of a font by their shapes. It surveys them in blocks of neighbouring
// codes: a subset is one block, and a whole font keeps each of its scripts together.
type recogniser struct {
	drawing *drawing
	cache   *shapeCache
	codes   []uint32
	blocks  []func() *surveyed
}

// surveyed is a block of glyphs, nil for those that have no outline.
type surveyed struct {
	face   *shape.Face
	glyphs []*shape.Glyph
}

// Limits on a block.
const (
	maxBlock = 192     // glyphs
	maxWork  = 1 << 18 // points of their outlines; the glyphs after that stay unread
)

// A shapeCache holds glyphs by their outlines, as a document may embed a subset of one font for each page.
type shapeCache = pdfobj.Cache[[sha256.Size]byte, *shape.Glyph]

func newRecogniser(d *drawing, cache *shapeCache) *recogniser {
	r := &recogniser{drawing: d, cache: cache, codes: d.codes()}
	r.blocks = make([]func() *surveyed, (len(r.codes)+maxBlock-1)/maxBlock)
	for i := range r.blocks {
		r.blocks[i] = sync.OnceValue(func() *surveyed { return r.survey(r.codes[r.start(i):r.start(i+1)]) })
	}
	return r
}

// start returns the index of a block's first code. The blocks are of about one size.
func (r *recogniser) start(block int) int { return min(block*r.blockSize(), len(r.codes)) }

func (r *recogniser) blockSize() int { return (len(r.codes) + len(r.blocks) - 1) / len(r.blocks) }

func (r *recogniser) survey(codes []uint32) *surveyed {
	s := &surveyed{glyphs: make([]*shape.Glyph, len(codes))}
	if len(r.blocks) > 1 && r.isHopeless(codes) {
		return s
	}
	var inked []*shape.Glyph
	for i, work := 0, 0; i < len(codes) && work < maxWork; i++ {
		g, points := r.compare(codes[i])
		if s.glyphs[i], work = g, work+points; g != nil {
			inked = append(inked, g)
		}
	}
	s.face = shape.Survey(inked, r.drawing.emIsGuess)
	return s
}

// isHopeless reports whether a sample of glyphs is like no prototype, which spares the thousands
// of an ideographic font a comparison.
func (r *recogniser) isHopeless(codes []uint32) bool {
	const glyphs, maxFamiliar = 12, 1 // a few ideographs are as plain as signs
	familiar := 0
	for _, code := range spread(codes, glyphs) {
		if g, _ := r.compare(code); g != nil && g.Familiar() {
			familiar++
		}
	}
	return familiar <= maxFamiliar
}

// compare returns a glyph, or nil if it has no ink, and the work of drawing it.
func (r *recogniser) compare(code uint32) (g *shape.Glyph, points int) {
	o := r.drawing.draw(code)
	switch {
	case o == nil:
		return nil, outline.MaxPoints / 4 // it may have failed by running for too long
	case o.Blank():
		return nil, o.Points()
	}
	return r.cache.Get(o.Hash(), func() (*shape.Glyph, int) {
		g := shape.Compare(o)
		return g, g.Size()
	}), o.Points()
}

// read returns what a code's glyph may be, or false if it has no ink or is unread.
func (r *recogniser) read(code uint32) (shape.Reading, bool) {
	i, found := slices.BinarySearch(r.codes, code)
	if !found {
		return shape.Reading{}, false
	}
	block := r.blocks[i/r.blockSize()]()
	g := block.glyphs[i%r.blockSize()]
	if g == nil {
		return shape.Reading{}, false
	}
	return block.face.Read(g), true
}
