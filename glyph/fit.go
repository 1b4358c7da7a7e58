package glyph

import (
	"math"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// Whatever the typeface, i is narrow and m is wide. The widths of a font are thus evidence for or
// against a mapping of its codes to Latin letters, and evidence that needs no font program.

// A sample is a code of a font, with its width and the letter that some mapping takes it for.
type sample struct {
	code   uint32
	width  float32
	letter rune
}

const maxSamples = 256

// withLetters keeps, in place, the samples that a mapping takes for characters with a typical width.
func withLetters(samples []sample, read mapping) []sample {
	kept := samples[:0]
	for _, s := range samples {
		if s.letter = read(s.code); charset.TypicalWidth(s.letter) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}

// A fit compares the widths of some glyphs (y) with those typical of their supposed letters (x).
type fit struct{ n, x, y, xx, xy, yy float64 }

func (f *fit) add(letter rune, width float32) {
	if x, y := float64(charset.TypicalWidth(letter)), float64(width); x > 0 {
		*f = fit{f.n + 1, f.x + x, f.y + y, f.xx + x*x, f.xy + x*y, f.yy + y*y}
	}
}

func fitOf(samples []sample) (f fit) {
	for _, s := range samples {
		f.add(s.letter, s.width)
	}
	return f
}

// Spreads are standard deviations, as shares of the mean.
const (
	equalSpread  = 0.01 // widths that differ by less are equal but for rounding
	variedSpread = 0.12 // widths that differ by more are those of a proportional face
)

func (f *fit) spread(sum, squares float64) float64 {
	if sum == 0 {
		return 0
	}
	return math.Sqrt(max(0, f.n*squares-sum*sum)) / sum
}

// expectsVariedWidths reports whether the letters would differ in width in a proportional face.
func (f *fit) expectsVariedWidths() bool { return f.spread(f.x, f.xx) > variedSpread }

// fixedPitch reports whether letters that would differ in width, even slightly, do not.
func (f *fit) fixedPitch() bool {
	const minLetters, minSpread = 4, 0.05
	return f.n >= minLetters && f.equalWidths() && f.spread(f.x, f.xx) > minSpread
}

// square reports whether the letters are all an em wide, as no Latin letters are but icons are.
func (f *fit) square() bool { return f.fixedPitch() && f.y/f.n > 1-2*equalSpread }

func (f *fit) equalWidths() bool { return f.spread(f.y, f.yy) < equalSpread }

// correlation is near 1 for the right mapping, and near 0 for a wrong one or where there is no evidence.
func (f *fit) correlation() float64 {
	if !f.expectsVariedWidths() || f.equalWidths() {
		return 0
	}
	return (f.n*f.xy - f.x*f.y) / math.Sqrt((f.n*f.xx-f.x*f.x)*(f.n*f.yy-f.y*f.y))
}

// strength is Student's t of the correlation: how many standard errors it stands above chance.
func (f *fit) strength() float64 {
	const minLetters, minCorrelation, maxCorrelation = 5, 0.75, 0.99
	r := min(f.correlation(), maxCorrelation)
	if f.n < minLetters || r < minCorrelation {
		return 0
	}
	return r * math.Sqrt((f.n-2)/(1-r*r))
}

// refuted reports whether the glyphs cannot be those letters.
func (f *fit) refuted() bool {
	const minLetters, maxCorrelation = 12, 0.3
	return f.n >= minLetters && f.expectsVariedWidths() && f.spread(f.y, f.yy) > variedSpread && f.correlation() < maxCorrelation
}

// A doubt is the first character that a mapping looks wrong about, or 0 if it looks right.
type doubt rune

const (
	doubtAll   doubt = '!'
	doubtUpper doubt = utf8.RuneSelf // fonts for other scripts often keep ASCII, and replace the rest
)

// covers reports whether text is in doubt. Only what a Latin encoding has can be.
func (d doubt) covers(text string) bool {
	const endOfLetters, firstPunctuation, endOfPunctuation = 0x0300, '–', '™' + 1
	r := onlyRune(text)
	return d != 0 && r >= rune(d) && r != '\u00A0' && (r < endOfLetters || r >= firstPunctuation && r < endOfPunctuation)
}

// doubtOf judges the letters that a mapping gives some samples.
func doubtOf(letters []sample) doubt {
	const minAccented = 20 // no language uses so many, and so few plain letters beside them
	var accented fit
	for _, s := range letters {
		if s.letter >= utf8.RuneSelf {
			accented.add(s.letter, s.width)
		}
	}
	switch {
	case refutes(letters, 0, utf8.RuneSelf), refutes(letters, 'a', 'z'+1):
		return doubtAll
	case refutes(letters, utf8.RuneSelf, utf8.MaxRune),
		accented.n >= minAccented && accented.n > 2*(float64(len(letters))-accented.n) && !accented.equalWidths():
		return doubtUpper
	}
	return 0
}

// refutes reports whether the widths contradict those of the letters that are in a half-open range.
func refutes(letters []sample, from, to rune) bool {
	without := func(width float32) (f fit) {
		for _, s := range letters {
			if s.letter >= from && s.letter < to && s.width != width {
				f.add(s.letter, s.width)
			}
		}
		return f
	}
	if all := without(0); !all.refuted() {
		return false
	}
	// A subset may give one width to every glyph that it lacks, so look again without the commonest.
	counts, commonest := map[float32]int{}, float32(0)
	for _, s := range letters {
		if counts[s.width]++; counts[s.width] > counts[commonest] {
			commonest = s.width
		}
	}
	rest := without(commonest)
	return rest.refuted()
}
