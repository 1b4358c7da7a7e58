package heading

import (
	"math"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// Only so many styles are told apart.
	mostStyles = 64
	// Colours look alike if none of their red, green and blue differs by so many of its 16 steps.
	colourStep = 4
	// A text of so many bytes that ends a sentence is no heading, and shows that its style is used for prose.
	sentenceBytes = 50
)

// A setting is how some text is set.
type setting struct {
	size   float32
	face   uint32
	colour glyph.Colour
	style  block.Style
	traits region.Traits
}

func settingOf(r *region.Region) setting {
	return setting{max(r.Size, r.Look.Initials), r.Look.Face, r.Look.Colour, r.Style & (block.Bold | block.Italic), r.Look.Traits}
}

func (s *setting) hash() uint32 {
	return s.face + math.Float32bits(s.size) + uint32(s.colour) + uint32(s.traits)<<3 + uint32(s.style)
}

func (s *setting) bold() bool   { return s.style&block.Bold != 0 }
func (s *setting) italic() bool { return s.style&block.Italic != 0 }

// sameType reports whether two texts look alike, but for their traits. Bold and italic say enough without the font,
// which varies with what a heading quotes.
func (s *setting) sameType(t *setting) bool {
	sameFace := s.face == t.face || s.style != 0
	return s.style == t.style && sameFace && region.SameSize(s.size, t.size) && sameColour(s.colour, t.colour)
}

// matches reports whether two texts look alike.
func (s *setting) matches(t *setting) bool {
	differ := (s.traits ^ t.traits) &^ region.FullWidth
	if (s.traits | t.traits).Has(region.FullWidth) {
		differ &^= region.Centred
	}
	return differ == 0 && s.sameType(t)
}

func sameColour(a, b glyph.Colour) bool {
	for ; a != b; a, b = a>>4, b>>4 {
		if step := int(a&0xf) - int(b&0xf); max(step, -step) >= colourStep || (a^b)&glyph.SpotColour != 0 {
			return false
		}
	}
	return true
}

// rank is the size that a heading looks: each way of setting it off is worth a share of its size.
func (s *setting) rank() float32 {
	share := float32(1)
	for _, way := range [...]struct {
		used  bool
		worth float32
	}{
		{s.bold(), 0.045}, {s.italic(), -0.05}, {s.traits.Has(region.Capitals), 0.13},
		{s.traits.Has(region.Banded), 0.1}, {s.traits.Has(region.Underlined), 0.05},
	} {
		if way.used {
			share += way.worth
		}
	}
	return s.size * share
}

// standing is the rank of a heading among others. Centring counts only for one with no number, as it is often
// misjudged, and a number tells more.
func (s *setting) standing(number script.Numbering) float32 {
	const centring = 1.06
	if s.traits.Has(region.Centred) && number.Depth == 0 {
		return centring * s.rank()
	}
	return s.rank()
}

func outranks(a, b float32) bool { return a > b && !region.SameSize(a, b) }

// A style is a setting, and what the document does with it.
type style struct {
	setting
	// length is the number of bytes that are set in it, and passages the number of regions that are prose.
	length, passages int
	// uses counts the texts that are worded as headings are. Of those, placed are also placed as headings are, and
	// listed are in the outline.
	uses, placed, listed int
}

// isForHeadings reports whether the style heads text again and again, and does little else.
func (s *style) isForHeadings() bool { return s.placed > 1 && approx.Half(s.placed, s.uses) }

// isSeldomPlaced reports whether the style is often used, and mostly not to head anything.
func (s *style) isSeldomPlaced() bool { return s.uses >= leastUses && 3*s.placed < s.uses }

// isForProse reports whether the style is mostly that of sentences.
func (s *style) isForProse() bool { return s.passages > max(s.placed, 1) }

// styles are those of the pages that have been surveyed.
type styles struct {
	all  []style
	body style // a copy of the one that most text is set in
	// recent remembers some settings, each with one more than the index of its style.
	recent [61]struct {
		setting setting
		at      int
	}
}

// of returns the style of a setting. It is valid until the next call.
func (ss *styles) of(s *setting) *style {
	recent := &ss.recent[s.hash()%uint32(len(ss.recent))]
	if recent.setting != *s || recent.at == 0 {
		at := ss.find(s)
		recent.setting, recent.at = *s, at+1
	}
	return &ss.all[recent.at-1]
}

// find returns the index of the style of a setting, which it adds if need be.
func (ss *styles) find(s *setting) int {
	rarest := 0
	for i := range ss.all {
		known := &ss.all[i]
		if known.matches(s) {
			if known.traits.Has(region.FullWidth) && known.traits != s.traits {
				known.traits = s.traits
				clear(ss.recent[:])
			}
			return i
		}
		if known.placed+known.passages <= ss.all[rarest].placed+ss.all[rarest].passages {
			rarest = i
		}
	}
	if len(ss.all) < mostStyles {
		ss.all, rarest = append(ss.all, style{}), len(ss.all)
	}
	ss.all[rarest] = style{setting: *s}
	clear(ss.recent[:])
	return rarest
}

// addText counts a paragraph or a list item.
func (ss *styles) addText(p *region.Page, r *region.Region) {
	set := settingOf(r)
	set.traits = 0
	s := ss.of(&set)
	if s.length += r.Length; !isShort(r) || r.Length > sentenceBytes && p.LastRow(r).Stops() {
		s.passages++
		s.length += r.Length
	}
	// Tables and labels may be all that there is beside the headings.
	if s.length > ss.body.length && (s.passages > 0 && s.placed <= s.passages || set.style == 0) {
		ss.body = *s
	}
}
