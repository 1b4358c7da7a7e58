package glyphfilter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// reportFonts warns of each font's unknown and doubtful glyphs, and reports whether most of the
// page is unknown.
func (p *page) reportFonts() bool {
	type count struct{ unknown, suspect int }
	counts := make([]count, len(p.Fonts))
	var unknown, letters, layer int
	for i := range p.Runs {
		r := &p.Runs[i]
		c := &counts[r.Font]
		if r.Classes&glyph.Doubtful != 0 {
			c.suspect += int(r.To - r.From)
		}
		for _, g := range p.glyphsOf(r) {
			if g.Text == utf8.RuneError {
				c.unknown++
			}
			switch {
			case r.Flags&glyph.Hidden != 0 || isSpace(g):
			case g.Text == utf8.RuneError:
				unknown++
			case r.Flags&glyph.Invisible != 0:
				layer++
			default:
				letters++
			}
		}
	}
	for i, c := range counts {
		p.reportFont(i, c.unknown, utf8.RuneError, "glyphs of %s have no Unicode, and are written as U+FFFD")
		p.reportFont(i, min(c.suspect, p.Doubtful[i]), p.firstDoubtful(i), "glyphs of %s may have the wrong Unicode")
	}
	const layerWeight = 2 // a letter of an OCR layer is readable, and also makes up for the unknown glyph under it
	return unknown > letters+layerWeight*layer
}

func (p *page) firstDoubtful(font int) rune {
	if font < len(p.FirstDoubtful) { // a user's stage may have added the font
		return p.FirstDoubtful[font]
	}
	return 0
}

// reportFont warns of some glyphs of a font, and quotes the first that has the text.
func (p *page) reportFont(font int, count int, text rune, format string) {
	if count == 0 {
		return
	}
	name := "a font without a name"
	if p.Fonts[font].Name != "" {
		name = fmt.Sprintf("font %q", p.Fonts[font].Name)
	}
	p.Report(pdfobj.Diagnostic{
		Severity: pdfobj.Warning, Cause: pdfobj.NoUnicode, Object: p.Fonts[font].Object, Count: count,
		Message: fmt.Sprintf(format, name), Quote: p.quote(font, text),
	})
}

// quote returns the words around the first glyph of a font that has a text, with that glyph in ⟦ ⟧.
func (p *page) quote(font int, text rune) string {
	first := -1
	for i := range p.Runs {
		r := &p.Runs[i]
		if int(r.Font) != font || r.Classes&(glyph.Unknown|glyph.Doubtful) == 0 {
			continue
		}
		if at := slices.IndexFunc(p.glyphsOf(r), func(g glyph.Glyph) bool { return g.Text == text }); at >= 0 {
			return p.around(i, at)
		}
		if first < 0 {
			first = i
		}
	}
	if first < 0 {
		return ""
	}
	return p.around(first, 0) // the glyph has since been given an accent, or other text
}

// around returns a glyph of a run with the words on both sides.
func (p *page) around(run, at int) string {
	before := p.beside(run, at, -1)
	slices.Reverse(before)
	marked := fmt.Sprintf("⟦%s⟧", p.AppendText(nil, p.glyphsOf(&p.Runs[run])[at]))
	texts := slices.Concat(before, []string{marked}, p.beside(run, at, 1))
	if p.Runs[run].Classes&glyph.RightToLeft != 0 {
		readFromTheRight(texts)
	}
	return strings.Join(strings.Fields(strings.Join(texts, "")), " ")
}

// readFromTheRight reverses the texts of glyphs, but for the digits of a number and the letters of a Latin word.
func readFromTheRight(texts []string) {
	slices.Reverse(texts)
	for from, i := 0, 0; i <= len(texts); i++ {
		if i == len(texts) || !strings.ContainsFunc(texts[i], func(r rune) bool { return unicode.In(r, unicode.Nd, unicode.Latin) }) {
			slices.Reverse(texts[from:i])
			from = i + 1
		}
	}
}

// beside returns a few words' characters and spaces, going from a glyph of a run along its line by a
// step of 1 or -1. Lines are not built yet, so it follows the order in which the page draws.
func (p *page) beside(run, at, step int) (texts []string) {
	const (
		enough, most     = 12, 24 // characters: it stops at the first space after enough
		wordGap, lineGap = 0.15, 2
	)
	from := &p.Runs[run]
	last := p.glyphsOf(from)[at]
	for len(texts) < most {
		if run, at = p.step(run, at, step); run < 0 || !sharesLine(from, &p.Runs[run]) {
			break
		}
		g := p.glyphsOf(&p.Runs[run])[at]
		gap := max(g.Start-last.End, last.Start-g.End) / from.Size
		if parted := gap > wordGap || isSpace(g); gap > lineGap || parted && len(texts) >= enough {
			break
		}
		if gap > wordGap {
			texts = append(texts, " ")
		}
		texts, last = append(texts, string(p.AppendText(nil, g))), g
	}
	return texts
}

// step moves to the next glyph or the one before. The run is -1 if there is none.
func (p *page) step(run, at, step int) (nextRun, nextAt int) {
	if at += step; at >= 0 && at < len(p.glyphsOf(&p.Runs[run])) {
		return run, at
	}
	switch run += step; {
	case run < 0 || run == len(p.Runs):
		return -1, 0
	case step > 0:
		return run, 0
	}
	return run, len(p.glyphsOf(&p.Runs[run])) - 1
}

func sharesLine(a, b *glyph.Run) bool {
	return a.Angle == b.Angle && max(a.Baseline-b.Baseline, b.Baseline-a.Baseline) < max(a.Size, b.Size)*glyph.Ascent
}
