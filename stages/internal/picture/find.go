package picture

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/decoder"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/interpret"
)

// These lengths are in points, since a page of pictures has no font size.
const (
	// A picture that is narrower or lower than leastSide is an icon, a bullet or a rule.
	leastSide = 32
	// The tiles of one picture are no further apart than tileGap.
	tileGap = 0.5
)

const (
	// A drawing that nothing calls a figure has at least so many shapes.
	leastShapes = 12
	// A picture is a background if so many bytes of the page's text stand on it.
	backgroundText = 200
	// A logo covers less than logoShare of its page, and the page's own background more than pageShare.
	logoShare, pageShare = 0.05, 0.9
	// These bound the work on a page. A printer driver cuts a picture into some thousands of tiles.
	maxFigures, maxImages = 100, 20_000
)

// A figure is a part of a page that gets a picture.
type figure struct {
	box    block.Box
	images []placed
	before int // the index of the block that it precedes
	alt    string
	// hasText is set if it has labels or a caption, and drawn if it has more than images.
	hasText, drawn bool
	// identity is the same for figures that look the same. It is empty if that cannot be told.
	identity string

	files       []file
	diagnostics []pdfobj.Diagnostic
}

// A placed image knows how many areas its page had painted with it.
type placed struct {
	interpreter.Image
	painted int
}

// isImage reports whether a figure looks just like an image that the file stores.
func (f *figure) isImage() bool { return len(f.images) == 1 && f.images[0].Whole && !f.drawn }

type finder struct {
	tokenizer *tokenizer.Worker
	worker    *interpreter.Worker
}

// find lists a page's figures. The standard stages have reported any damage.
func (f finder) find(j *job) {
	p := j.Page
	overLimit := func(d pdfobj.Diagnostic) bool { return d.Cause == pdfobj.OverLimit && d.Severity == pdfobj.Lost }
	if j.ref.Number == 0 || slices.ContainsFunc(p.Diagnostics, overLimit) { // it would only be over the limit again
		return
	}
	var images []placed
	f.worker.OnImage = func(image interpreter.Image) {
		if image.Box != (block.Box{}) && len(images) < maxImages {
			images = append(images, placed{image.Detached(), f.worker.Painted()})
		}
	}
	painted := f.worker.Process(decoder.Process(f.tokenizer.Process(j.ref)))
	defer interpreter.Release(painted)
	if j.figures = f.figuresOf(p, images, &painted.Graphics); len(j.figures) > maxFigures {
		j.figures = j.figures[:maxFigures]
		p.Report(pdfobj.Diagnostic{Severity: pdfobj.Warning, Cause: pdfobj.OverLimit, Message: fmt.Sprintf("only the first %d pictures of the page are written", maxFigures)})
	}
}

// figuresOf returns the figures that layout has found, and the other images and drawings that are large enough.
func (f finder) figuresOf(p *block.Page, images []placed, g *interpret.Graphics) (figures []*figure) {
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.Kind == block.Figure && b.Picture != nil {
			figures = append(figures, &figure{box: b.Box, before: i, alt: b.Picture.Alt, hasText: b.Text != "" || b.Picture.Caption != "", drawn: b.Text != ""})
		}
	}
	known := figures
	add := func(f *figure) {
		at := slices.IndexFunc(known, func(k *figure) bool { return liesIn(f.box, k.box) })
		if at >= 0 {
			known[at].images = append(known[at].images, f.images...)
		} else if isLarge(f.box) && len(figures) <= maxFigures && !isBackground(p, f.box) {
			f.before, figures = blockAfter(p.Blocks, f.box), append(figures, f)
		}
	}
	for _, f := range joinTiles(images) {
		add(f)
	}
	for _, box := range g.Drawings {
		if isLarge(box) && !slices.ContainsFunc(figures, func(f *figure) bool { return liesIn(box, f.box) }) && isIllustration(p, g, box) {
			add(&figure{box: box, drawn: true})
		}
	}
	for _, each := range figures {
		each.drawn = each.drawn || each.isImage() && f.isPaintedOver(each.images[0])
		each.describe(p, g)
	}
	// A drawing of a slide's whole background would only show its text again.
	figures = slices.DeleteFunc(figures, func(f *figure) bool {
		return !f.hasText && !f.isImage() && !p.Unread() && area(f.box) > pageShare*p.Width*p.Height && textOn(p, f.box) > 0
	})
	slices.SortStableFunc(figures, func(a, b *figure) int { return cmp.Compare(a.before, b.before) })
	return figures
}

// isPaintedOver reports whether some of an image may be hidden, as by a redaction. A frame only trims its edges.
func (f finder) isPaintedOver(image placed) bool {
	b := image.Box
	return f.worker.PaintedOver(block.Box{X0: b.X0 + margin, Y0: b.Y0 + margin, X1: b.X1 - margin, Y1: b.Y1 - margin}, image.painted)
}

// joinTiles makes one figure of images that touch or overlap, and are painted one after another.
func joinTiles(images []placed) (joined []*figure) {
	for _, image := range images {
		joined = append(joined, &figure{box: image.Box, images: []placed{image}})
		for n := len(joined) - 1; n > 0 && areTiles(joined[n-1].box, joined[n].box); n-- {
			a, b := joined[n-1], joined[n]
			a.box, a.images, joined = a.box.Union(b.box), append(a.images, b.images...), joined[:n]
		}
	}
	return joined
}

// areTiles reports whether two boxes touch, and together fill a rectangle. A picture on a background is no tile of it.
func areTiles(a, b block.Box) bool {
	const slack = 0.1
	touch := a.X0 <= b.X1+tileGap && b.X0 <= a.X1+tileGap && a.Y0 <= b.Y1+tileGap && b.Y0 <= a.Y1+tileGap
	onBackground := liesIn(b, a) && isLarge(b) && area(b) < area(a)*(1-slack)
	return touch && !onBackground && (area(a)+area(b) >= area(a.Union(b))*(1-slack) || !isLarge(a) || !isLarge(b))
}

// isBackground reports whether the page's text stands on a picture, or has been read from it.
func isBackground(p *block.Page, box block.Box) bool {
	isScan := area(box) > p.Width*p.Height/2 && (p.Verdict == block.OCRLayer || p.OCR.Done && len(p.Blocks) > 0)
	return isScan || !p.Unread() && textOn(p, box) >= backgroundText
}

func textOn(p *block.Page, box block.Box) (size int) {
	for i := range p.Blocks {
		if b := &p.Blocks[i]; liesIn(b.Box, box) {
			size += len(b.Text)
		}
	}
	return size
}

// isIllustration reports whether a drawing is more than the frame or the ornament of some text.
func isIllustration(p *block.Page, g *interpret.Graphics, box block.Box) bool {
	return len(shapesIn(g, box)) >= leastShapes && !p.Verdict.NeedsOCR() &&
		!slices.ContainsFunc(p.Blocks, func(b block.Block) bool { return liesIn(b.Box, box) || liesIn(box, b.Box) })
}

func shapesIn(g *interpret.Graphics, box block.Box) (shapes []block.Box) {
	for _, s := range g.Shapes {
		if s.Kind != interpret.Frame && holds(box, s.Box) {
			shapes = append(shapes, s.Box)
		}
	}
	return shapes
}

// describe finds whether a figure is more than its images, and what tells it from others.
func (f *figure) describe(p *block.Page, g *interpret.Graphics) {
	shapes := shapesIn(g, f.box)
	f.drawn = f.drawn || len(shapes) > 0
	if f.drawn && area(f.box) > logoShare*p.Width*p.Height {
		return // it may differ from another in its colours alone
	}
	identity := fmt.Append(nil, shapes)
	for _, image := range f.images {
		identity = fmt.Append(identity, image.Box, image.Dict.Object(), crc32.ChecksumIEEE(image.Data))
	}
	f.identity = digest(identity)
}

// blockAfter returns the index of the first block under a box, or else of the place after the page's text.
func blockAfter(blocks []block.Block, box block.Box) (after int) {
	for i := range blocks {
		switch b := &blocks[i]; {
		case b.Kind.Furniture():
		case b.Box.Y0 > box.Y0 && b.Box.X0 < box.X1 && box.X0 < b.Box.X1, b.Box.Y0 > box.Y1 && after == 0:
			return i
		case b.Kind != block.Footnote:
			after = i + 1
		}
	}
	return after
}

func area(b block.Box) float32 { return b.Width() * b.Height() }

func isLarge(b block.Box) bool { return min(b.Width(), b.Height()) >= leastSide }

// holds reports whether inner is within outer, but for the width of a stroke.
func holds(outer, inner block.Box) bool {
	const slack = 1
	return outer.X0-slack <= inner.X0 && inner.X1 <= outer.X1+slack && outer.Y0-slack <= inner.Y0 && inner.Y1 <= outer.Y1+slack
}

// liesIn reports whether nearly all of inner is in outer.
func liesIn(inner, outer block.Box) bool {
	const share = 0.8
	return holds(outer, inner) || overlap(inner, outer) > share*area(inner)
}

// overlap returns the area that two boxes share.
func overlap(a, b block.Box) float32 {
	return max(min(a.X1, b.X1)-max(a.X0, b.X0), 0) * max(min(a.Y1, b.Y1)-max(a.Y0, b.Y0), 0)
}
