package glyphfilter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
)

// Where an accent may stand, in font sizes.
const (
	maxAccentRaise = 0.6  // between its baseline and its base's
	maxMarkWidth   = 0.05 // a narrower glyph takes no room, and hangs over a neighbour
	markOverhang   = 0.1  // how far into that neighbour its ink is taken to be
	maxMarkGap     = 0.25 // from there to the base
)

// raiseWeight is how much a distance across the line counts against a base, beside one along it.
const raiseWeight = 0.25

const dotAbove = '\u0307'

// aboveClass is the canonical combining class of the marks that replace the dot of an i.
const aboveClass = 230

// combining returns the mark that g stands for when it is drawn over a letter, or 0.
func (p *page) combining(g glyph.Glyph) rune {
	r := p.firstRune(g)
	switch {
	case r < '^' || 'a' <= r && r <= 'z':
		return 0
	case unicode.IsMark(r):
		return r
	case g.Text < 0:
		return 0
	}
	return glyph.CombiningForm(r)
}

// mayHaveMark is a quick test for hasMark. Vowel signs that take room have no class of their own.
func (p *page) mayHaveMark(r *glyph.Run) bool {
	return r.Classes&glyph.Accent != 0 || isBrahmic(p.Glyphs[r.From].Text) || isBrahmic(p.Glyphs[r.To-1].Text)
}

// hasMark reports whether r has an accent that needs a base even though nothing overlaps it.
func (p *page) hasMark(r *glyph.Run) bool {
	return slices.ContainsFunc(p.glyphsOf(r), func(g glyph.Glyph) bool {
		return (takesNoRoom(r, g) || isLeftVowel(g.Text)) && p.combining(g) != 0
	})
}

func takesNoRoom(r *glyph.Run, g glyph.Glyph) bool { return g.End-g.Start < maxMarkWidth*r.Size }

// joinAccents folds the accents of the overlapping runs into the glyphs that they stand on.
func (e *editor) joinAccents(overlapping []int32) {
	p := e.page
	for _, run := range overlapping {
		r := &p.Runs[run]
		if r.Classes&glyph.Accent == 0 {
			continue
		}
		for i := r.From; i < r.To; i++ {
			mark := p.combining(p.Glyphs[i])
			if mark == 0 || e.fates[i] == dropped {
				continue
			}
			if base := e.baseOf(ref{run, i}, mark); base != noRef {
				e.join(base, i, mark)
			}
		}
	}
	e.reorderLeftVowels(overlapping)
}

// baseOf returns the index of the glyph that an accent belongs to.
func (e *editor) baseOf(accent ref, mark rune) int32 {
	p := e.page
	r, g := &p.Runs[accent.run], p.Glyphs[accent.glyph]
	ink, reach := middle(g), float32(0)
	switch {
	case isBrahmic(mark):
		return e.brahmicBase(r, accent.glyph)
	case takesNoRoom(r, g) && isRightToLeft(mark):
		ink, reach = ink+markOverhang*r.Size, maxMarkGap*r.Size
	case takesNoRoom(r, g):
		ink, reach = ink-markOverhang*r.Size, maxMarkGap*r.Size
	}
	best, least := int32(noRef), float32(0)
	for at := range e.grid.near(ink, r.Baseline, r.Size) {
		base, baseRun := p.Glyphs[at.glyph], &p.Runs[at.run]
		gap, raise := distance(base, ink), approx.Abs(baseRun.Baseline-r.Baseline)
		tooFar := gap > reach || raise > maxAccentRaise*r.Size
		otherLayer := baseRun.Angle != r.Angle || (baseRun.Flags^r.Flags)&(glyph.Hidden|glyph.Invisible) != 0
		if tooFar || otherLayer {
			continue
		}
		if e.fates[at.glyph] == dropped || !p.canCarry(base, g) {
			continue
		}
		if cost := gap + raiseWeight*raise; best == noRef || cost < least {
			best, least = at.glyph, cost
		}
	}
	if best != noRef && isSpace(p.Glyphs[best]) { // that is how a mark is shown on its own
		return noRef
	}
	return best
}

// canCarry reports whether accent may join base. A spacing accent is also a character in its own
// right, and joins only letters.
func (p *page) canCarry(base, accent glyph.Glyph) bool {
	if p.combining(base) != 0 {
		return false
	}
	return unicode.IsMark(p.firstRune(accent)) || unicode.IsLetter(p.firstRune(base))
}

// brahmicBase returns the base of a Thai or Indic mark. These are drawn right after it, and may be
// moved far. One that takes room stays a glyph, in its place in the line.
func (e *editor) brahmicBase(r *glyph.Run, mark int32) int32 {
	const maxMarks = 8 // on one base
	g := e.page.Glyphs[mark]
	if !takesNoRoom(r, g) {
		return noRef
	}
	for i := mark - 1; i >= max(0, mark-maxMarks); i-- {
		if base := e.page.Glyphs[i]; e.fates[i] != dropped {
			if isSpace(base) || distance(base, g.Start) > r.Size {
				break
			}
			return i
		}
	}
	return noRef
}

// join appends the accent's mark to the text of base, and drops the accent.
func (e *editor) join(base, accent int32, mark rune) {
	const maxCluster = 128 // bytes; a heap of accents on one letter must not take quadratic time
	p := e.page
	b := &p.Glyphs[base]
	if b.Text < 0 && len(p.Clusters[^b.Text]) > maxCluster {
		return
	}
	if mark == dotAbove && glyph.ClassOf(b.Text)&glyph.Wide != 0 { // an emphasis dot
		e.decide(base, thickened)
		e.decide(accent, dropped)
		return
	}
	if (b.Text == 'ı' || b.Text == 'ȷ') && norm.NFC.PropertiesString(string(mark)).CCC() == aboveClass {
		b.Text = dotted(b.Text)
	}
	e.text = p.AppendText(e.text[:0], *b)
	if g := p.Glyphs[accent]; g.Text < 0 {
		e.text = p.AppendText(e.text, g)
	} else {
		e.text = utf8.AppendRune(e.text, mark)
	}
	text := string(e.text)
	if !isBrahmic(mark) { // NFC would take their precomposed letters apart
		text = norm.NFC.String(text)
	}
	b.Text = p.AddCluster(text)
	e.decide(accent, dropped)
}

func dotted(dotless rune) rune {
	if dotless == 'ı' {
		return 'i'
	}
	return 'j'
}

// reorderLeftVowels moves the Indic vowel signs that are drawn left of their consonants to after
// them. It does so only if some word starts with one, which shows that the page has them as drawn.
func (e *editor) reorderLeftVowels(overlapping []int32) {
	p := e.page
	var vowels []ref
	asDrawn := false
	for _, run := range overlapping {
		r := &p.Runs[run]
		for i := r.From; i < r.To; i++ {
			if isLeftVowel(p.Glyphs[i].Text) && e.fates[i] != dropped {
				vowels = append(vowels, ref{run, i})
				asDrawn = asDrawn || i == 0 || !isBrahmic(p.firstRune(p.Glyphs[i-1]))
			}
		}
	}
	if asDrawn {
		for _, vowel := range vowels {
			e.moveAfterConsonants(vowel)
		}
	}
}

// moveAfterConsonants makes one glyph of a vowel sign and the conjunct that follows it.
func (e *editor) moveAfterConsonants(vowel ref) {
	const (
		maxConjunct = 12 // glyphs
		viramaClass = 9
	)
	p := e.page
	v, size := &p.Glyphs[vowel.glyph], p.Runs[vowel.run].Size
	e.text = e.text[:0]
	for i := vowel.glyph + 1; i < min(vowel.glyph+maxConjunct, int32(len(p.Glyphs))); i++ {
		g := p.Glyphs[i]
		if e.fates[i] == dropped {
			continue
		}
		if first := p.firstRune(g); !isBrahmic(first) || !unicode.IsLetter(first) || approx.Abs(g.Start-v.End) > size {
			break
		}
		e.text, v.End = p.AppendText(e.text, g), max(v.End, g.End)
		e.decide(i, dropped)
		if _, n := utf8.DecodeLastRune(e.text); norm.NFC.Properties(e.text[len(e.text)-n:]).CCC() != viramaClass {
			break
		}
	}
	if len(e.text) > 0 {
		conjunct := strings.TrimRight(string(e.text), nasalSigns)
		v.Text = p.AddCluster(conjunct + string(v.Text) + string(e.text[len(conjunct):]))
	}
}

// The candrabindus and anusvaras, which follow a syllable's vowel, and the vowel signs that are
// drawn wholly left of their consonant.
const (
	nasalSigns = "\u0901\u0902\u0981\u0A02\u0A70\u0A81\u0A82\u0B01"
	leftVowels = "\u093F\u09BF\u09C7\u09C8\u0A3F\u0ABF\u0B47\u0BC6\u0BC7\u0BC8\u0D46\u0D47\u0D48\u0DD9\u0DDB"
)

func isLeftVowel(r rune) bool { return isBrahmic(r) && strings.ContainsRune(leftVowels, r) }

// The bounds of Unicode's blocks.
const (
	firstHebrew, lastArabic      = 0x0590, 0x08FF
	firstDevanagari, lastMyanmar = 0x0900, 0x109F // Thai is between them
	firstKhmer, lastKhmer        = 0x1780, 0x17FF
)

func isBrahmic(r rune) bool {
	if r <= lastMyanmar {
		return r >= firstDevanagari
	}
	return firstKhmer <= r && r <= lastKhmer
}

func isRightToLeft(mark rune) bool { return firstHebrew <= mark && mark <= lastArabic }
