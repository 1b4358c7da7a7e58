package glyphfilter

import (
	"math"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// What makes a scan. Covers, margins and sizes are shares of the page.
const (
	minPictureCover    = 0.05 // on a page with no text at all
	minScanCover       = 0.85 // on a page with a stamp; a figure leaves more room for its caption
	stampMargin        = 0.08
	maxStampSize       = 0.031 // larger text is the title of a slide or a cover
	maxStampGlyphs     = 300
	maxBodyStampGlyphs = 120 // if some are within the margins, and the picture may be no scan
	minOutlines        = 100 // shapes that may be letters
)

// A glyphCounts counts the glyphs that are not hidden, spaces included.
type glyphCounts struct {
	visible, invisible int
	classes            glyph.Class
}

// setVerdict gives the page its verdict, and reports the text that could not be read.
func (p *page) setVerdict() {
	var t glyphCounts
	for i := range p.Runs {
		r := &p.Runs[i]
		t.classes |= r.Classes
		switch {
		case r.Flags&glyph.Hidden != 0:
		case r.Flags&glyph.Invisible != 0:
			t.invisible += int(r.To - r.From)
		default:
			t.visible += int(r.To - r.From)
		}
	}
	undecodable := t.classes&(glyph.Unknown|glyph.Doubtful) != 0 && p.reportFonts()
	hasText := p.anyInk(func(*glyph.Run) bool { return true })
	switch {
	case undecodable:
		p.Verdict = block.Undecodable
		p.Report(pdfobj.Diagnostic{
			Severity: pdfobj.Lost, Cause: pdfobj.NoUnicode, Message: "most of the text has no Unicode; it needs OCR: use --ocr",
		})
	case !hasText && slices.ContainsFunc(p.Diagnostics, func(d pdfobj.Diagnostic) bool { return d.Severity == pdfobj.Lost }):
		p.Verdict = block.Undecodable
	case hasText && t.invisible > t.visible && p.cover() >= minPictureCover:
		p.Verdict = block.OCRLayer
	case t.visible <= maxStampGlyphs && p.isScan(hasText, t.visible):
		p.Verdict = block.Scan
		p.Report(pdfobj.Diagnostic{
			Severity: pdfobj.Warning, Cause: pdfobj.Scanned, Message: "a scan or a picture, without text; it needs OCR: use --ocr",
		})
	case hasText:
		p.Verdict = block.Text
	default:
		p.Verdict = block.Blank
	}
}

// anyInk reports whether some run that passes the test shows more than spaces.
func (p *page) anyInk(test func(*glyph.Run) bool) bool {
	for i := range p.Runs {
		r := &p.Runs[i]
		if r.Flags&glyph.Hidden == 0 && test(r) && slices.ContainsFunc(p.glyphsOf(r), hasInk) {
			return true
		}
	}
	return false
}

// isScan reports whether the page is a picture or outlines, with no text but what is stamped on scans.
func (p *page) isScan(hasText bool, glyphs int) bool {
	if !hasText {
		return p.cover() >= minPictureCover || p.Outlines >= minOutlines
	}
	pictured := p.cover() >= minScanCover
	if !pictured && p.Outlines < minOutlines {
		return false
	}
	// The picture may instead be the background of a slide or a cover. A slide is not shaped like paper, and
	// a cover has a large title. The text of either may be tagged, which a stamp never is.
	sheet := pictured && p.isPaperShaped()
	if sheet && p.Scanned >= minScanCover*p.Width*p.Height {
		return true
	}
	const rightAngle = 90
	const stamped = glyph.Faint | glyph.Watermark | glyph.Annotated
	body, anywhere := p.inset(stampMargin), sheet && glyphs <= maxBodyStampGlyphs
	return !p.anyInk(func(r *glyph.Run) bool {
		along := (p.Glyphs[r.From].Start + p.Glyphs[r.To-1].End) / 2
		if diagonal := r.Angle%rightAngle != 0; diagonal || r.Flags&stamped != 0 {
			return false
		}
		title, onlyInMargin := r.Size > maxStampSize*p.Height, !anywhere || r.Mark >= 0
		return title || onlyInMargin && body.Contains(r.Angle.ToPage(along, r.Baseline))
	})
}

// isPaperShaped reports whether the page is upright, or a sheet of US Letter or the A series on its side.
func (p *page) isPaperShaped() bool {
	const letter, tolerance = 11 / 8.5, 0.02
	return p.Height > p.Width || approx.Alike(p.Width, letter*p.Height, tolerance) || approx.Alike(p.Width, math.Sqrt2*p.Height, tolerance)
}

// inset returns the page less a margin, given as a share of each side.
func (p *page) inset(margin float32) block.Box {
	return block.Box{X0: margin * p.Width, Y0: margin * p.Height, X1: (1 - margin) * p.Width, Y1: (1 - margin) * p.Height}
}

// cover returns the area of the page's images as a share of its own.
func (p *page) cover() float32 {
	var area float32
	for _, b := range p.Images {
		area += b.Width() * b.Height()
	}
	return area / max(p.Width*p.Height, 1)
}
