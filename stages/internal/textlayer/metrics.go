package textlayer

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// The ink of usual type, in font sizes.
const (
	capHeight  = 0.7
	xHeight    = 0.48
	descender  = 0.21
	squareInk  = 0.92 // of an ideograph
	halfSquare = 0.5  // what a full-width stop or bracket leaves blank
)

// sizeNoise is how far the measured sizes of one type differ, as a share.
const sizeNoise = 0.11

// fewLetters say little of their size.
const fewLetters = 4

// boldStroke is how many times thicker than most, for their size, the strokes of bold type are.
const boldStroke = 1.3

// usualWidth returns about how wide a character is, in font sizes.
func usualWidth(r rune) float32 {
	switch {
	case script.IsWide(r):
		return 1
	case unicode.Is(unicode.Mn, r):
		return 0
	case strings.ContainsRune("ijlftrI.,:;!'’()[]|-", r):
		return 0.3
	case unicode.IsUpper(r) || r == 'm' || r == 'w':
		return 0.7
	}
	return 0.5
}

// bearings returns the blank before and after a full-width character's ink, in font sizes.
func bearings(r rune) (before, after float32) {
	const side = (1 - squareInk) / 2
	switch {
	case !script.Unspaced(r):
		return 0, 0
	case unicode.Is(unicode.Ps, r):
		return halfSquare, side
	case unicode.Is(unicode.Pe, r) || strings.ContainsRune("、。，．", r):
		return side, halfSquare
	}
	return side, side
}

// extent returns how far a word's ink reaches above and below the baseline, in font sizes, and how many of its characters say so.
func extent(text []rune) (above, below float32, letters int) {
	for _, r := range text {
		switch {
		case script.IsWide(r) && unicode.IsLetter(r):
			const side = (1 - squareInk) / 2
			above, below = max(above, glyph.Ascent-side), max(below, glyph.Descent-side)
		case strings.ContainsRune("()[]{}|/jQ@", r):
			above, below = max(above, capHeight), descender
		case strings.ContainsRune("gpqyçдруцщ,;", r):
			above, below = max(above, xHeight), descender
		case strings.ContainsRune("acemnorsuvwxz", r) || unicode.Is(unicode.Cyrillic, r) && unicode.IsLower(r):
			above = max(above, xHeight)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			above = max(above, capHeight)
		default:
			continue
		}
		letters++
	}
	return above, below, letters
}

type sample struct {
	value  float32
	weight int
}

// quantile returns the value under which a share of the weight lies.
func quantile(samples []sample, share float32) float32 {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.value, b.value) })
	total := 0
	for _, s := range samples {
		total += s.weight
	}
	for _, s := range samples {
		if share -= float32(s.weight) / float32(total); share < 0 {
			return s.value
		}
	}
	return samples[len(samples)-1].value
}

// measure finds the line's size and baseline from the ink of its words.
func (l *line) measure() {
	var sizes, baselines []sample
	share := float32(0.5)
	for _, w := range l.words {
		above, below, letters := extent(w.text)
		if letters == 0 {
			continue
		}
		if above > capHeight {
			share = 0.75 // many kana do not fill their square
		}
		size := (w.bottom - w.top) / (above + below)
		sizes, baselines = append(sizes, sample{size, letters}), append(baselines, sample{w.bottom - below*size, letters})
		l.weight += letters
	}
	if sizes == nil { // only signs, whose size is left to the page
		l.baseline = l.words[0].bottom
		return
	}
	l.size, l.baseline = quantile(sizes, share), quantile(baselines, share)
}

// evenSizes gives one size to the lines that seem to be in one type, the commonest first. Layout takes any
// difference to be meant.
func evenSizes(lines []line) {
	left := make([]*line, len(lines))
	for i := range lines {
		left[i] = &lines[i]
	}
	for len(left) > 0 {
		samples := make([]sample, len(left))
		for i, l := range left {
			samples[i] = sample{l.size, l.weight + 1}
		}
		size := quantile(samples, 0.5)
		const perPoint = 2
		even := max(float32(math.Round(float64(size)*perPoint))/perPoint, 1)
		left = slices.DeleteFunc(left, func(l *line) bool {
			alike := l.weight == 0 || approx.Alike(l.size, size, sizeNoise) || l.weight <= fewLetters && approx.Alike(l.size, size, 2*sizeNoise)
			if alike {
				l.size = even
			}
			return alike
		})
	}
}

// markBold marks the lines in which most words have thick strokes.
func markBold(lines []line) {
	weights := func(l *line) (samples []sample) {
		for _, w := range l.words {
			samples = append(samples, sample{w.stroke / l.size, len(w.text)})
		}
		return samples
	}
	var all []sample
	for i := range lines {
		all = append(all, weights(&lines[i])...)
	}
	if all == nil {
		return
	}
	usual := quantile(all, 0.5)
	for i := range lines {
		const thinnest = 0.2 // of its words
		lines[i].bold = lines[i].weight > 0 && quantile(weights(&lines[i]), thinnest) > boldStroke*usual
	}
}
