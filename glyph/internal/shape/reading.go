package shape

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Limits on how unlike its form a glyph is.
const (
	usual = 28 // nearly all the glyphs of a text face are within this
	near  = 34 // beyond this there is no being sure of it
	far   = 60 // and beyond this it is something else
)

// By how much more another text must cost, for it to be ruled out.
const (
	sureMargin     = 4.5
	perUnlikeness  = 0.25 // further, for an odd glyph is soon taken for another
	withoutContext = 1.5  // further, in a face with too few glyphs to compare
	clearMargin    = 15   // if the font claims that text
)

// A candidate is a text that a glyph may stand for.
type candidate struct {
	text       string
	kind       Kind
	unlikeness cost // of the glyph alone
	cost       cost // with all that its face tells
}

func cheaper(a, b candidate) int { return cmp.Compare(a.cost, b.cost) }

// suitsForeign reports whether a candidate is worth giving in a foreign face, whose letters and
// ideographs may look like Latin letters or signs.
func (c candidate) suitsForeign() bool {
	switch c.kind {
	case Digit:
		return true
	case Greek: // many of its own letters have two accents, and no prototype
		return c.unlikeness < usual
	case Punctuation:
		return !oneOf(c.text, dashes)
	default:
		return oneOf(c.text, "■▪●◆▲▼▶◀★✓✗➢➔→←")
	}
}

// A Reading is what a glyph may be.
type Reading struct {
	candidates             []candidate // best first; never empty
	foreign, mixed, sparse bool        // as its face is
	placeholder            bool        // the glyph only stands in for some character
}

// Best returns the likeliest text, or "" if the glyph is like none, and whether it is beyond doubt.
func (r Reading) Best() (text string, sure bool) {
	best := r.candidates[0]
	if best.unlikeness > far || r.foreign && (best.unlikeness > near || !best.suitsForeign()) {
		return "", false
	}
	if r.mixed && oneOf(best.text+" ", cyrillicTwins+italicTwins+greekTwins) {
		return best.text, false
	}
	margin := sureMargin + perUnlikeness*best.unlikeness
	if r.sparse {
		margin += withoutContext
	}
	return best.text, r.Legible() && !slices.ContainsFunc(r.candidates, func(c candidate) bool {
		return !areSizes(c.text, best.text) && c.cost < best.cost+margin
	})
}

// Legible reports whether the glyph is plainly one of the forms, even if it is not plain which.
func (r Reading) Legible() bool { return r.candidates[0].unlikeness <= near && !r.foreign }

// margin returns how much more the best of the other texts costs.
func (r Reading) margin() cost {
	for _, c := range r.candidates {
		if c.text != r.candidates[0].text {
			return c.cost - r.candidates[0].cost
		}
	}
	return far
}

// Confirms reports whether the glyph looks as much like a text as like any other.
func (r Reading) Confirms(text string) bool {
	text = plain(strings.Map(standIn, text))
	return !r.foreign && slices.ContainsFunc(r.candidates, func(c candidate) bool {
		same := plain(c.text) == text || areKin(c.text, text) && !strings.ContainsFunc(text, isLetterOrDigit)
		return same && c.cost < r.candidates[0].cost+2*sureMargin && c.unlikeness <= far
	})
}

// standIn returns the like of a character that has no prototypes of its own.
func standIn(r rune) rune {
	switch r {
	case '‚':
		return ','
	case '⁄':
		return '/'
	case 'ƒ':
		return 'f'
	}
	return r
}

// Resembles reports whether a text is among the likeliest, however unlike them all the glyph is.
func (r Reading) Resembles(text string) bool {
	return slices.ContainsFunc(r.candidates, func(c candidate) bool {
		return c.cost < r.candidates[0].cost+clearMargin && skeleton(c.text) == skeleton(text)
	})
}

// Refutes reports whether the glyph is clearly not a text. It never refutes one that has no prototype.
func (r Reading) Refutes(text string) bool {
	text = skeleton(text)
	return !r.placeholder && slices.ContainsFunc(forms[:], func(f form) bool { return f.text == text }) &&
		!slices.ContainsFunc(r.candidates, func(c candidate) bool {
			return c.cost < r.candidates[0].cost+clearMargin && c.unlikeness <= far && (skeleton(c.text) == text || areKin(skeleton(c.text), text))
		})
}

// Overrules reports whether the glyph is so plainly its best text as to set aside what the font claims.
// A symbol that claims to be a letter is common. A letter that seems another is more often a fanciful one.
func (r Reading) Overrules() bool {
	best := r.candidates[0]
	if best.kind <= Script || best.kind == Digit || best.kind == OldStyleDigit {
		return r.Legible() && best.unlikeness <= near/2
	}
	return r.Legible()
}

// plain takes the style and script from a text, so that ℝ is R and the Cyrillic А is A.
func plain(text string) string { return latinTwin(norm.NFKC.String(text)) }

// skeleton also takes away accents and case: many a font draws capitals for small letters.
func skeleton(text string) string {
	bare := strings.TrimRightFunc(norm.NFKD.String(latinTwin(text)), func(r rune) bool { return unicode.Is(unicode.Mn, r) })
	if !strings.ContainsFunc(bare, isLetterOrDigit) {
		return text
	}
	return strings.ToLower(bare)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// kin are sets of skeletons that differ only as one face does from another.
var kin = [...]string{"-–−—", "•●", "·•", "■▪", "○∘◦", "'’′", "\"”″", "~∼", "*∗", "σ∑", "π∏", "0o", "1li|ı"}

// areSizes reports whether two texts are the same, or one sign in two sizes or styles, which is not worth a warning.
func areSizes(a, b string) bool {
	return a == b || slices.ContainsFunc([]string{"•●", "○◦", "◇◊", "εϵ", "φϕ"}, func(pair string) bool { return pair == a+b || pair == b+a })
}

func areKin(a, b string) bool {
	return slices.ContainsFunc(kin[:], func(set string) bool { return oneOf(a, set) && oneOf(b, set) })
}

// oneOf reports whether a text is among the characters of a set.
func oneOf(text, set string) bool { return strings.Contains(set, text) }
