package interpreter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A replacement is the ActualText of an open span (ISO 32000-2 §14.9.4). The outermost one counts.
type replacement struct {
	doubtful  []int32 // the font of each doubtful glyph within it
	depth     int     // of the span; 0 if there is none
	text      string
	from      int32 // the span's first glyph
	continues bool  // the text was given by an earlier span of the same element
	element   *pdfobj.Element
	drawn     bool // the span has graphics, within bounds
	bounds    box
}

const (
	// maxLineShift is how far, in font sizes, a raised or lowered part of a line is from its baseline.
	maxLineShift = 0.7
	// maxPictureSize is the font size, in points, of text that stands for a tall picture.
	maxPictureSize = 12
)

// beginReplacement starts to replace the span just opened. Text that is itself undecodable is no
// better than the glyphs.
func (w *Worker) beginReplacement(text string) {
	if !strings.ContainsRune(text, utf8.RuneError) {
		w.actual = replacement{depth: len(w.spans), text: glyph.Clean(text), from: int32(len(w.page.Glyphs))}
	}
}

// replaceByElement applies the ActualText of the span's structure element or of an ancestor. A blank
// one is ignored: editors leave them on elements that hold ordinary text.
func (w *Worker) replaceByElement(e *pdfobj.Element) {
	var owner *pdfobj.Element
	for ; e != nil && w.actual.depth == 0; e = e.Parent {
		if !isBlank(e.ActualText) {
			owner = e
		}
	}
	switch {
	case owner == nil:
	case w.marks.replaced[owner]:
		w.actual = replacement{depth: len(w.spans), from: int32(len(w.page.Glyphs)), continues: true}
	case w.spend(len(owner.ActualText)):
		w.beginReplacement(owner.ActualText)
		w.actual.element = owner
	}
}

// addGraphics records graphics, which give their place to a replacement that has no glyphs.
func (r *replacement) addGraphics(b box) {
	switch {
	case r.depth == 0:
	case r.drawn:
		r.bounds.add(b)
	default:
		r.bounds, r.drawn = b, true
	}
}

func (w *Worker) endReplacement() {
	p, r := w.page, w.actual
	w.actual = replacement{}
	runs := splitRunsAt(p, r.from)
	var style glyph.Run
	var place glyph.Glyph
	switch {
	case len(p.Glyphs) > w.limits.PageGlyphs, !r.continues && isBlank(r.text) && w.wouldErase(&r):
		return
	case r.text == "" && !r.continues: // the file marks it as decoration
		w.concealed = true
		for i := range runs {
			runs[i].Flags |= glyph.Hidden
		}
		return
	case len(runs) > 0 && spells(p.Glyphs[r.from:], r.text): // the glyphs also tell where each word is
		w.noteReplaced(&r)
		return
	case len(runs) > 0:
		style, place = firstLine(p, runs)
	case r.drawn:
		style = w.plainStyle(min(r.bounds.Y1-r.bounds.Y0, maxPictureSize))
		style.Baseline = r.bounds.Y1 - glyph.Descent*style.Size
		place = glyph.Glyph{Start: r.bounds.X0, End: r.bounds.X1}
	default:
		return
	}
	p.Glyphs, p.Runs = p.Glyphs[:r.from], p.Runs[:len(p.Runs)-len(runs)]
	w.canvas.rewind(r.from)
	if r.continues {
		if n := len(p.Runs); n > 0 && approx.Abs(p.Runs[n-1].Baseline-style.Baseline) <= maxLineShift*style.Size {
			widen(&p.Glyphs[r.from-1], place, style.Size)
		}
		return
	}
	addText(p, style, r.text, place.Start, place.End)
	w.noteReplaced(&r)
}

func (w *Worker) noteReplaced(r *replacement) {
	for _, font := range r.doubtful {
		w.page.Doubtful[font]--
	}
	if r.element != nil {
		w.marks.replaced[r.element] = true
	}
	if !isBlank(r.text) {
		w.replacedTo = int32(len(w.page.Glyphs))
	}
}

// spells reports whether some glyphs, at least one, are the characters of text.
func spells(glyphs []glyph.Glyph, text string) bool {
	for _, r := range text {
		if len(glyphs) == 0 || glyphs[0].Text != r {
			return false
		}
		glyphs = glyphs[1:]
	}
	return len(glyphs) == 0 && text != ""
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// wouldErase reports whether a blank replacement stands for words or figures, as when an editor has typed
// into its span. Used properly, it stands for leaders, a hyphen, a line number, or part of what another replaces.
func (w *Worker) wouldErase(r *replacement) bool {
	const maxClusterPart, maxLineNumber = 2, 4 // letters and digits
	var letters, digits, spaces int
	for _, g := range w.page.Glyphs[r.from:] {
		switch {
		case g.Text < 0 || unicode.IsLetter(g.Text):
			letters++
		case unicode.IsDigit(g.Text):
			digits++
		case !hasInk(g):
			spaces++
		}
	}
	if r.text != "" {
		return letters+digits > 0
	}
	return (letters > maxClusterPart || digits > maxLineNumber) && (r.from != w.replacedTo || spaces > 0)
}

// splitRunsAt returns the runs that hold the glyphs from the given one on, and no others.
func splitRunsAt(p *interpret.Page, from int32) []glyph.Run {
	i := len(p.Runs)
	for i > 0 && p.Runs[i-1].From >= from {
		i--
	}
	if i > 0 && p.Runs[i-1].To > from {
		p.Runs = append(p.Runs, glyph.Run{})
		copy(p.Runs[i:], p.Runs[i-1:])
		p.Runs[i-1].To, p.Runs[i].From = from, from
	}
	return p.Runs[i:]
}

// firstLine returns the extent of the first visible line of the runs, and the style of its widest run.
func firstLine(p *interpret.Page, runs []glyph.Run) (style glyph.Run, extent glyph.Glyph) {
	first := runs[0]
	for _, r := range runs {
		if r.Flags&glyph.Hidden == 0 {
			first = r
			break
		}
	}
	style, extent = first, p.Glyphs[first.From]
	var widest float32
	for _, r := range runs {
		if r.Angle != first.Angle || (r.Flags^first.Flags)&glyph.Hidden != 0 ||
			approx.Abs(r.Baseline-first.Baseline) > maxLineShift*max(r.Size, first.Size) {
			continue
		}
		start, end := p.Glyphs[r.From].Start, p.Glyphs[r.To-1].End
		extent.Start, extent.End = min(extent.Start, start), max(extent.End, end)
		if end-start > widest {
			style, widest = r, end-start
		}
	}
	return style, extent
}

// plainStyle returns the style of level text that no font draws.
func (w *Worker) plainStyle(size float32) glyph.Run {
	w.setTextColour(unknownColour)
	font := w.indexOf(w.shared.fonts.Load(pdfobj.Value{}))
	return glyph.Run{Font: font, Mark: w.span.mark, Flags: w.span.flags, Size: max(size, 1)}
}

// addText appends one glyph that stands for all of text.
func addText(p *interpret.Page, style glyph.Run, text string, start, end float32) {
	if text != "" && strings.Trim(text, " ") == "" {
		text = " " // later stages know a space only as a glyph of one character
	}
	style.From, style.To, style.Classes = int32(len(p.Glyphs)), int32(len(p.Glyphs)+1), 0
	for _, r := range text {
		style.Classes |= glyph.ClassOf(r)
	}
	p.Glyphs = append(p.Glyphs, glyph.Glyph{Text: p.AddCluster(text), Start: start, End: end})
	AddRun(p, &style)
}
