package interpret

import (
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/recycle"
)

// A Page is what a page's content draws, in stream order and in the coordinates of [block.Box].
// Every number is finite. The receiver owns the page until it calls Release; the fonts and the
// marks' elements are shared by the document and immutable.
type Page struct {
	block.PageInfo
	Glyphs   []glyph.Glyph
	Runs     []glyph.Run
	Fonts    []*glyph.Font
	Doubtful []int    // for each font, how many of the glyphs drawn in it are [glyph.Doubtful]
	Clusters []string // the texts of glyphs that stand for several characters, in logical order
	// Marks is the page's tagged content in the structure tree's order; nil if tags are not used.
	Marks []pdfobj.Mark
	Graphics
	// Boxless is set if the file gives the page no believable size, so that text may lie anywhere.
	Boxless bool
	// Work is what the page's content and glyphs count toward [pdfobj.Limits.DocumentWork].
	Work int
}

// Graphics is what a page shows beside text.
type Graphics struct {
	Rules    []block.Box // visible level or upright strokes, and filled rectangles as thin as strokes
	Fills    []block.Box // other filled rectangles that are not white
	Drawings []block.Box // bounds of paths with curves or slopes; neighbours may be merged
	Images   []block.Box
	Strikes  []block.Box // areas whose text an annotation strikes out
	Links    []Link      // only if asked for
	Outlines int         // how many filled shapes have curves, as letters turned into paths do
	Scanned  float32     // the area of the images that are grey or bilevel, and as fine as scans are
}

// A Link is an area that leads to a URI.
type Link struct {
	Box block.Box
	URI string
}

var pages recycle.Pool[Page]

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int {
	return recycle.Bytes(p.Glyphs) + recycle.Bytes(p.Runs) + recycle.Bytes(p.Marks) +
		recycle.Bytes(p.Rules) + recycle.Bytes(p.Fills) + recycle.Bytes(p.Drawings) + recycle.Bytes(p.Images)
}

// Release gives up the page and its slices, but for Diagnostics and Marks, which stay valid.
func (p *Page) Release() {
	p.Reset()
	pages.Put(p)
}

// Reset empties the page and keeps its buffers.
func (p *Page) Reset() {
	*p = Page{
		Glyphs: p.Glyphs[:0], Runs: p.Runs[:0], Doubtful: p.Doubtful[:0],
		Fonts: recycle.Emptied(p.Fonts), Clusters: recycle.Emptied(p.Clusters),
		Graphics: Graphics{
			Rules: p.Rules[:0], Fills: p.Fills[:0], Drawings: p.Drawings[:0], Images: p.Images[:0],
			Strikes: p.Strikes[:0], Links: recycle.Emptied(p.Links),
		},
	}
}

// AppendText appends the characters of one of the page's glyphs.
func (p *Page) AppendText(dst []byte, g glyph.Glyph) []byte {
	if g.Text < 0 {
		return append(dst, p.Clusters[^g.Text]...)
	}
	return utf8.AppendRune(dst, g.Text)
}

// AddCluster returns the [glyph.Glyph.Text] that stands for the characters of s.
func (p *Page) AddCluster(s string) rune {
	if r, n := utf8.DecodeRuneInString(s); n == len(s) {
		return r
	}
	p.Clusters = append(p.Clusters, s)
	return ^rune(len(p.Clusters) - 1)
}

// baselineNoise is how far rounding moves a baseline, in font sizes.
const baselineNoise = 0.002

// AddRun appends a run whose glyphs are in place. If it goes on where the last run stops, in the
// same style, the two become one.
func (p *Page) AddRun(r *glyph.Run) {
	if n := len(p.Runs); n > 0 {
		last := &p.Runs[n-1]
		if approx.Abs(last.Baseline-r.Baseline) <= baselineNoise*r.Size && last.Font == r.Font && last.Size == r.Size &&
			last.Mark == r.Mark && last.Angle == r.Angle && last.Flags == r.Flags && last.To == r.From &&
			!jumpsBack(&p.Glyphs[r.From-1], p.Glyphs[r.From].Start, r.Size) {
			last.To = r.To
			last.Classes |= r.Classes
			return
		}
	}
	p.Runs = append(p.Runs, *r)
}

// jumpsBack reports whether a glyph that starts at pen is drawn over or before the last one. That
// ends a run, so later stages find all overprinting by comparing runs.
func jumpsBack(last *glyph.Glyph, pen, size float32) bool {
	return 2*pen+baselineNoise*size < last.Start+last.End || pen+size < last.End
}
