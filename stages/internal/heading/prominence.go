package heading

import (
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// Each thing that sets a text apart is worth some points. These are also the sums that the evidence asks for.
const (
	slight   = 1 // italics, another font, centring
	visible  = 2 // capitals, colour, an underline, a band
	distinct = 3 // bold, larger type, small capitals
	striking = 5 // much larger type
)

// Multiples of the size of the text, beside [region.HeadingSize].
const (
	tiny, smaller, slightlyLarger, muchLarger = 0.68, 0.85, 1.04, 1.38
)

// contrast returns the points by which the setting of a region stands out from that of some text.
func (p *page) contrast(r *region.Region, s, text *setting) (points int) {
	otherFont := s.face != text.face && s.face != 0 && s.style == text.style && !r.Monospace()
	traits := s.traits &^ text.traits
	for _, way := range [...]struct {
		used  bool
		worth int
	}{
		{s.bold() && !text.bold(), distinct},
		{s.italic() && !text.italic(), slight},
		{otherFont, slight},
		{!sameColour(s.colour, text.colour) && s.colour != 0, visible},
		{traits.Has(region.Capitals), visible},
		{r.Look.Initials > 0, slight},
		{traits.Has(region.Underlined), visible},
		{traits.Has(region.Banded), visible},
		{traits.Has(region.Centred), slight},
	} {
		if way.used {
			points += way.worth
		}
	}
	return points + p.sizeContrast(s.size/text.size)
}

func (p *page) sizeContrast(ratio float32) int {
	switch {
	case ratio < smaller:
		return -visible
	case ratio < slightlyLarger:
		return 0
	case ratio < region.HeadingSize || p.slide: // the points of a slide come in several sizes
		return slight
	case ratio < muchLarger:
		return distinct
	}
	return striking
}

// measure returns how far the candidate stands out, by its type, its place and its words.
func (c *candidate) measure(all *styles) int {
	text := c.page.body
	if c.led != nil && c.led.IsRunningText() && c.leads >= matter {
		// The small print of a box has small headings, and a large introduction needs larger ones.
		led := settingOf(c.led)
		if c.size < text.size {
			text.size = min(text.size, max(c.size, led.size))
		}
		if c.sameType(&led) {
			text = led
			text.traits &= region.Capitals | region.Banded
		}
	}
	plain := c.setting
	plain.traits = 0
	if !c.bold() && all.of(&plain).isForProse() && !c.usage.isForHeadings() {
		text = plain
	}
	points := c.page.contrast(c.Region, &c.setting, &text)
	if c.Is(script.Conventional) || c.Number.Depth > 1 || c.Number.Counter >= script.Ideographs {
		points += visible
	} else if c.Number.Depth > 0 && points > 0 {
		points += slight
	}
	return points
}
