package linebuilder

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// This file decides which gaps are spaces on a line with CJK text, where typesetters add gaps of their own.

const (
	// Gaps up to these are no spaces: between CJK and Latin text, and between two ideographs.
	scriptGap    = 0.55
	ideographGap = 0.7
	// On a page that draws no spaces, a gap between CJK and Latin is one if it is wider than minScriptSpace, and
	// by scriptContrast than another such gap on its line.
	minScriptSpace = 0.45
	scriptContrast = 0.15
	// CJK and Latin text that meet this often with no gap show that the typesetter adds none.
	minSolidMeetings = 2
	// Between ideographs, a gap that is this much wider than those on both sides is a space.
	minIdeographSpace = 0.22
	// A page is not set as CJK text if it has this many other glyphs for each such one.
	foreignShare = 10
	// Korean's word spaces are wider than this; the room around its punctuation is not.
	koreanGap = 0.18
	// After the number of a section, this much is a space.
	sectionGap = 0.2
	// After a term that is run in to its description, this much is.
	termGap = 0.4
	// A line of CJK text whose characters are this far apart was stretched to fill the measure.
	minStretch = 0.02

	firstSharedPunctuation = '—'
)

// isSpaceInCJK reports whether the gap between text and a glyph of s, on a line with CJK text, is a space.
func (p *lineWriter) isSpaceInCJK(text []byte, s *segment, at int32, em float32) bool {
	next := p.in.Glyphs[at]
	gap := next.Start - p.end
	before, after := script.Last(text), p.firstRune(next)
	besideRuby := isRuby(s) || at == s.From && isRuby(p.last)
	spreadByRuby := besideRuby && (script.Unspaced(before) || script.Unspaced(after))
	if !spreadByRuby && gap-p.tracking > p.widestSolidGap(before, after)*em {
		return true
	}
	if at == s.From && p.endsTerm(s, text, gap) {
		return true
	}
	return gap > sectionGap*em && (p.isLabel(text[p.from:], em) || p.partsIdeographs(s, at))
}

// widestSolidGap returns the widest gap, in ems, that is no space between two characters of a line with CJK text.
func (p *lineWriter) widestSolidGap(before, after rune) float32 {
	switch a, b := script.Unspaced(before), script.Unspaced(after); {
	case max(before, after) < firstSharedPunctuation:
		return 0
	case a && b, isSharedPunctuation(before) && isSharedPunctuation(after):
		return ideographGap
	case b && p.guessesSpaces && isLatinStopBefore(before, after):
		return wordGap
	case a && unicode.IsLetter(before), b && unicode.IsLetter(after):
		return p.scriptGap
	case a || b, p.drawsSpaces && script.IsHangul(before) != script.IsHangul(after):
		return scriptGap
	}
	return koreanGap
}

func isLatinStopBefore(stop, next rune) bool {
	return strings.ContainsRune(",.:;!?", stop) && unicode.IsLetter(next)
}

// isSharedPunctuation reports whether Chinese and Japanese use r as Latin text does.
func isSharedPunctuation(r rune) bool { return firstSharedPunctuation <= r && r <= '”' || r == '…' }

// areScriptsSetSolid reports whether the page's CJK and Latin letters mostly meet with no gap. A gap between them is
// then a space that was not drawn.
func (w *Worker) areScriptsSetSolid() bool {
	solid, apart := 0, 0
	for i := 1; i < len(w.segments); i++ {
		a, b := &w.segments[i-1], &w.segments[i]
		if (a.Classes^b.Classes)&glyph.Wide == 0 || a.after != 0 || !approx.Near(a.Baseline, b.Baseline, minRise*b.Size) {
			continue
		}
		last, next := w.in.Glyphs[a.To-1].Text, w.in.Glyphs[b.From].Text
		if !isWideLetter(max(last, next)) || !unicode.IsLetter(min(last, next)) {
			continue
		}
		switch gap := (b.start - a.end) / b.Size; {
		case approx.Abs(gap) <= kerningGap:
			solid++
		case gap > 0 && gap <= scriptGap:
			apart++
		}
	}
	return solid >= minSolidMeetings && solid > apart
}

// measureScriptGap finds what the typesetter puts between CJK and Latin text unasked. The two come from
// different fonts, so they meet between segments.
func (p *lineWriter) measureScriptGap(line *lines.Line) {
	p.scriptGap = scriptGap
	if p.wide = line.Classes&glyph.Wide != 0; !p.wide {
		return
	}
	p.drawsSpaces = slices.ContainsFunc(p.line, func(s segment) bool { return s.Classes&glyph.Space != 0 || s.after != 0 })
	if p.options.StreamOrder {
		return
	}
	p.guessesSpaces = p.classes&glyph.Space == 0
	switch {
	case p.setsScriptsSolid:
		p.scriptGap = sectionGap
		return
	case !p.guessesSpaces:
		return
	case p.quotesCJK:
		p.scriptGap = wordGap
		return
	}
	p.scriptGap = minScriptSpace
	narrowest, count := float32(wideLineGap), 0
	for i := 1; i < len(p.line); i++ {
		a, b := &p.line[i-1], &p.line[i]
		gap := (b.start - a.end - p.tracking) / max(a.Size, b.Size)
		if gap > wordGap && (a.Classes^b.Classes)&glyph.Wide != 0 {
			narrowest, count = min(narrowest, gap), count+1
		}
	}
	if count > 1 {
		p.scriptGap = max(narrowest+scriptContrast, minScriptSpace)
	}
	// Justification widens these gaps much more than those between ideographs.
	if p.scriptGap > scriptGap && !p.isStretched() {
		p.scriptGap = scriptGap
	}
}

// isStretched reports whether the line's first two neighbouring ideographs or kana are set apart.
func (p *lineWriter) isStretched() bool {
	for i := range p.line {
		glyphs := p.glyphsOf(&p.line[i])
		for j := 1; j < len(glyphs); j++ {
			if isWideLetter(glyphs[j-1].Text) && isWideLetter(glyphs[j].Text) {
				return glyphs[j].Start-glyphs[j-1].End > minStretch*p.line[i].Size
			}
		}
	}
	return false
}

// endsTerm reports whether a gap parts a bold term that opens the line from the plain text of s.
func (p *lineWriter) endsTerm(s *segment, text []byte, gap float32) bool {
	runIn := p.line[0].style&p.last.style&block.Bold != 0 && s.style&block.Bold == 0
	return runIn && gap > p.tracking+termGap*s.Size && !p.hasReadings && unicode.IsLetter(script.Last(text))
}

// partsIdeographs reports whether the gap before a glyph of s is a space amid ideographs that are set solid, as
// between a family name and a given one.
func (p *lineWriter) partsIdeographs(s *segment, at int32) bool {
	if p.hasReadings || p.options.StreamOrder {
		return false
	}
	before := p.in.Glyphs[s.From:at]
	if at == s.From {
		// TeX may put its gap for Latin text around a link or a change of font.
		sameType := s.Font == p.last.Font && s.Colour == p.last.Colour
		if !sameType && !p.setsScriptsSolid && s.start-p.last.end < termGap*s.Size {
			return false
		}
		before = p.glyphsOf(p.last)
	}
	var buffer [4]glyph.Glyph
	near := append(append(buffer[:0], before[max(len(before)-2, 0):]...), p.in.Glyphs[at:min(at+2, s.To)]...)
	gap := p.in.Glyphs[at].Start - before[len(before)-1].End
	wide := 0
	for i, g := range near {
		if !isWideLetter(g.Text) {
			return false
		}
		if i > 0 && g.Start-near[i-1].End > gap-minIdeographSpace*s.Size {
			wide++
		}
	}
	return len(near) > 2 && wide == 1
}

// isLabel reports whether the text of the line so far is a bullet or the number of a section, which a space parts from
// what follows even in Chinese and Japanese.
func (p *lineWriter) isLabel(text []byte, em float32) bool {
	if r, size := utf8.DecodeRune(text); size == len(text) && !script.Unspaced(r) && script.MarkerOf(text) != script.NoMarker {
		return true
	}
	if len(text) > len("10.10.10.10.") || len(bytes.Trim(text, "0123456789.")) > 0 {
		return false
	}
	if p.isLarge(em) {
		return true
	}
	bold := p.line[0].style&block.Bold != 0
	return bytes.IndexByte(text, '.') > 0 && (bold || text[len(text)-1] == '.')
}
