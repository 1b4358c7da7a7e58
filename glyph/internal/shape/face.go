package shape

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/feature"
	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// A Face is what the glyphs of a font show together, by which each is then read: how large they are,
// and what kind of font it is. It is immutable.
type Face struct {
	scale, slack     float32 // what brings the glyphs to the prototypes' size, and the share by which that may be out
	lean, leanSlack  float32
	sparse           bool // it has only a glyph or two, as symbol fonts do once they are subset
	monospaced       bool
	counts           [kinds]int
	tonos, onlyLatin int  // how many Greek vowels have an accent, and how many letters no other script has
	foreign          bool // many glyphs are like no prototype: it is in another script, or has pictures

	digitAdvance float32 // 0 unless the digits share one that the letters do not
	bars         bars
	plus         *Glyph    // or an equals sign; nil if there is neither
	dashes       []float32 // their widths, ascending
	holders      map[string][]holder
}

// How far the scale may be out.
const (
	measuredSlack = 0.02
	emSlack       = 0.08 // where there is only the em to go by
	guessedSlack  = 0.4  // where even that is a guess
)

// unknownLean is halfway between upright and italic.
const unknownLean = 0.1

// Survey reads a face from its glyphs. A face whose em is a guess may be of any size.
func Survey(glyphs []*Glyph, emIsGuess bool) *Face {
	const maxSparse = 2
	f := &Face{
		scale: 1, slack: emSlack, lean: unknownLean, leanSlack: unknownLean,
		monospaced: isMonospaced(glyphs), sparse: len(glyphs) <= maxSparse, holders: map[string][]holder{},
	}
	if emIsGuess {
		f.slack = guessedSlack
	}
	f.measure(glyphs, emIsGuess)

	var letters []known
	strangers := 0
	for _, g := range glyphs {
		switch r := f.rank(g, func(of *form) cost { return cost(of.rarity) }); {
		case r.candidates[0].unlikeness > usual:
			strangers++
		case r.margin() > sureMargin:
			letters = append(letters, known{g, r.candidates[0].text, r.candidates[0].kind})
		}
	}
	const minStrangers, maxShare = 3, 0.35
	f.foreign = strangers >= minStrangers && float32(strangers) > maxShare*float32(len(glyphs))
	f.count(letters)
	f.dashes = f.dashWidths(glyphs)
	f.digitAdvance, f.bars = digitAdvance(letters), surveyBars(glyphs, letters)
	for _, g := range glyphs {
		r := f.readAlone(g)
		f.holders[r.candidates[0].text] = append(f.holders[r.candidates[0].text], holder{g.box, r.margin()})
	}
	return f
}

// A holder is a glyph that is best read as some text, and by what margin.
type holder struct {
	box    outline.Box
	margin cost
}

func (f *Face) count(glyphs []known) {
	for _, g := range glyphs {
		f.counts[g.kind]++
		switch {
		case g.text == "+", g.text == "=" && f.plus == nil:
			f.plus = g.Glyph
		case oneOf(g.text, "άέήύώ"):
			f.tonos++
		case oneOf(g.text, "DFGLQRSUVWdfhlqsw"):
			f.onlyLatin++
		}
	}
}

// A known is a glyph that is plainly one character.
type known struct {
	*Glyph
	text string
	kind Kind
}

// measure sets the scale by the letters whose shape tells how tall they should be.
func (f *Face) measure(glyphs []*Glyph, emIsGuess bool) {
	const (
		tall, short = "ABDEFGHKLMNRT68bdhkБбΔΞΣΩβδθλ", "aemnrαεπσω"
		maxChange   = 1.25 // of a known em
	)
	var ofTall, ofShort, leans []float32
	for _, g := range glyphs {
		m := g.commonestMatch()
		if m.kind.isLetter() && m.cost < farShape && m.text != "I" && m.text != "l" {
			leans = append(leans, g.lean-m.proportional.mean[feature.Lean])
		}
		switch scale := m.proportional.mean[feature.Top] / g.box.Y1; {
		case m.cost > farShape || g.box.Y1 <= 0 || len(m.text) > 2:
		case !emIsGuess && max(scale, 1/scale) > maxChange:
		case oneOf(m.text, tall):
			ofTall = append(ofTall, scale)
		case oneOf(m.text, short):
			ofShort = append(ofShort, scale)
		}
	}
	const enough = 3
	if len(leans) > enough {
		f.lean, f.leanSlack = outline.Median(leans), 0
	}
	switch {
	case len(ofTall) >= enough:
		slices.Sort(ofTall)
		f.scale, f.slack = ofTall[len(ofTall)/8], measuredSlack // the rest may be small capitals, or Cyrillic
	case emIsGuess && len(ofTall)+len(ofShort) > 0:
		f.scale, f.slack = outline.Median(append(ofTall, ofShort...)), emSlack
	}
}

// commonestMatch returns the best match by shape alone, of the forms that are in the full size.
func (g *Glyph) commonestMatch() match {
	for _, m := range g.matches {
		if m.rarity == 0 && (m.kind != Cyrillic || strings.ToUpper(m.text) == m.text) {
			return m
		}
	}
	return g.matches[0]
}

// digitAdvance returns the advance that sets the digits of most faces apart from O, l and I, or 0.
func digitAdvance(glyphs []known) float32 {
	var digits []float32
	for _, g := range glyphs {
		if g.kind == Digit && g.text != "1" && g.text != "0" {
			digits = append(digits, g.advance)
		}
	}
	if len(digits) < 2 || !sameAdvance(slices.Min(digits), slices.Max(digits)) {
		return 0
	}
	return digits[0]
}

func isMonospaced(glyphs []*Glyph) bool {
	const minGlyphs = 12 // more than the digits, or the usual operators
	return len(glyphs) >= minGlyphs && !slices.ContainsFunc(glyphs, func(g *Glyph) bool {
		return !sameAdvance(g.advance, glyphs[0].advance) && !sameAdvance(g.advance, 2*glyphs[0].advance)
	})
}

func sameAdvance(a, b float32) bool {
	const rounding = 0.012
	return max(a, b)-min(a, b) <= rounding*max(a, b)
}

// isText reports whether the face is one for prose.
func (f *Face) isText() bool {
	const minLetters = 8
	return f.counts[Latin]+f.counts[SmallCapital]+f.counts[Cyrillic] >= minLetters
}
