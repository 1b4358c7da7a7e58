// Package shape tells which character a glyph is by comparing its outline with built-in prototypes.
// They are searched where they lie in the binary.
package shape

import (
	_ "embed" // for the prototypes
	"math"

	"github.com/pdflow/pdflow/glyph/internal/feature"
)

var (
	//go:embed prototypes.bin
	prototypes string // the Points of each form in turn
	//go:embed weights.bin
	weights string
)

// A Kind is a group of forms that fonts have or lack together.
type Kind uint8

// The kinds.
const (
	Latin Kind = iota
	SmallCapital
	Script
	Greek
	Cyrillic
	Digit
	OldStyleDigit
	Punctuation
	Accent
	Sign   // a mathematical sign that text faces have
	Symbol // one that they seldom have
	Tall   // a large operator or bracket
	kinds
)

func (k Kind) isLetter() bool { return k <= Cyrillic }

// A form is one way of drawing a character, at one size and place. genshapes/forms.txt lists them.
type form struct {
	text                     string
	kind                     Kind
	rarity                   uint8
	prototypes               uint8
	proportional, monospaced placing
}

// A catalogue is some forms with their prototypes.
type catalogue struct {
	forms      []form
	prototypes string
}

// only returns the forms of a kind, which must stand together.
func (c catalogue) only(kind Kind) catalogue {
	for c.forms[0].kind != kind {
		c = catalogue{c.forms[1:], c.prototypes[int(c.forms[0].prototypes)*feature.Dimensions:]}
	}
	n, size := 0, 0
	for ; n < len(c.forms) && c.forms[n].kind == kind; n++ {
		size += int(c.forms[n].prototypes) * feature.Dimensions
	}
	return catalogue{c.forms[:n], c.prototypes[:size]}
}

type place = feature.Place

// A placing is where the glyphs of a form lie, with the standard deviations.
type placing struct{ mean, spread place }

// A cost says how unlike a form a glyph is. It is twice a negative log-likelihood, so costs add up.
type cost = float32

// misplacement returns the cost of a glyph's lying elsewhere than the form does. The glyph's measures
// may be out by the errors.
// A wide spread makes every place less likely, which is the second result.
func (f *placing) misplacement(at, errors *place) (off, vagueness cost) {
	// Student's distribution has the long tails that the whims of designers call for.
	const freedom = 6
	product, volume := float32(1), float32(1)
	for m, value := range at {
		variance, off := f.spread[m]*f.spread[m]+errors[m]*errors[m], value-f.mean[m]
		product *= 1 + off*off/(freedom*variance)
		volume *= variance / (usualSpread * usualSpread)
	}
	return (freedom + 1) * log(product), log(volume) / 2 // the measures go together
}

const usualSpread = 0.06

func log(v float32) float32 { return float32(math.Log(float64(v))) }
