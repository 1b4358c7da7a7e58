package scan

import (
	"image"
	"slices"
)

// Lengths in ems of the body text.
const (
	maxCharacterGap = 1.6 // within a line: a stop, a space and a low character leave this much
	minLineLength   = 1.6 // anything shorter may be one character of a line that runs the other way
	minTierGap      = 0.8 // across the whole page
	maxRowGap       = 1.2
	minRowHeight    = 0.45
	maxRowSteepness = 4    // its height over its length, as of the digit 1
	maxLineGap      = 1.5  // between the lines of one text
	minBaseWidth    = 0.8  // of a line that may have ruby
	maxBareWidth    = 1.15 // a wider line is in larger type, or has its ruby stuck to it
	maxRubyWidth    = 0.68
	maxRubyGap      = 0.3  // from its base
	minRuby         = 0.3  // anything smaller beside a line is a piece of that
	minMark         = 0.25 // anything smaller that stands alone is dirt
)

// Lines are those of a page of Chinese or Japanese. They lack the ones that run the other way and stand clear
// of the text, such as the running head over columns.
type Lines struct{ Main, Ruby []image.Rectangle }

func (m Marks) ems(n float64) int { return int(n * float64(m.em)) }

// Lines divides a straight page into lines that run down it, or else into level ones.
func (m Marks) Lines(down bool) Lines {
	if down {
		return m.columns()
	}
	// Seen from behind and on its side, a level line is a column with its ruby on the right.
	mirror := func(boxes []image.Rectangle) (out []image.Rectangle) {
		for _, b := range boxes {
			out = append(out, image.Rect(-b.Min.Y, -b.Min.X, -b.Max.Y, -b.Max.X))
		}
		return out
	}
	l := Marks{mirror(m.boxes), m.em}.columns()
	return Lines{Main: mirror(l.Main), Ruby: mirror(l.Ruby)}
}

// columns takes the page tier by tier, so that a running head does not join the columns under it.
func (m Marks) columns() (l Lines) {
	bands := make([]image.Rectangle, len(m.boxes))
	for i, box := range m.boxes {
		bands[i] = image.Rect(box.Min.Y, 0, box.Max.Y, 1)
	}
	for _, band := range gather(bands, image.Pt(m.ems(minTierGap), 0)) {
		outside := func(box image.Rectangle) bool { return box.Min.Y < band.Min.X || box.Max.Y > band.Max.X }
		tier := Marks{slices.DeleteFunc(slices.Clone(m.boxes), outside), m.em}.tier()
		l = Lines{append(l.Main, tier.Main...), append(l.Ruby, tier.Ruby...)}
	}
	return l
}

func (m Marks) tier() (l Lines) {
	var chains, short []image.Rectangle
	for _, chain := range m.chains(m.boxes) {
		chains = append(chains, m.partRuby(chain)...)
	}
	for _, chain := range chains {
		switch base, beside := m.baseOf(chain, chains); {
		case beside && side(chain) >= m.ems(minRuby):
			l.Ruby = append(l.Ruby, image.Rect(min(chain.Min.X, max(base.Max.X, chain.Max.X-base.Dx()/2)), chain.Min.Y, chain.Max.X, chain.Max.Y))
		case beside || side(chain) < m.ems(minMark):
		case chain.Dy() >= m.ems(minLineLength) && chain.Dy() > chain.Dx():
			l.Main = append(l.Main, chain)
		default:
			short = append(short, chain)
		}
	}
	long := len(l.Main)
	for _, chain := range short {
		if slices.ContainsFunc(l.Main[:long], grown(chain, image.Pt(m.ems(maxLineGap), 0)).Overlaps) {
			l.Main = append(l.Main, chain)
		}
	}
	return l
}

// chains joins boxes down the page. The second round takes in the strokes that only a whole column's width covers.
func (m Marks) chains(boxes []image.Rectangle) []image.Rectangle {
	reach := image.Pt(0, m.ems(maxCharacterGap))
	return gather(gather(boxes, reach), reach)
}

// partRuby cuts a column from the ruby that touches it here and there, along the line that crosses the least ink.
func (m Marks) partRuby(chain image.Rectangle) []image.Rectangle {
	if chain.Dx() <= m.ems(maxBareWidth) || chain.Dx() > m.ems(maxBareWidth+maxRubyWidth) {
		return []image.Rectangle{chain}
	}
	cover := make([]int, chain.Dx())
	var members []image.Rectangle
	for _, box := range m.boxes {
		if box.In(chain) {
			members = append(members, box)
			for x := box.Min.X; x < box.Max.X; x++ {
				cover[x-chain.Min.X] += box.Dy()
			}
		}
	}
	from, to := m.ems(minBaseWidth), min(m.ems(maxBareWidth), len(cover)-m.ems(minRuby))
	const valley = 5 // times less covered than the column
	if from >= to || valley*slices.Min(cover[from:to]) > slices.Max(cover) {
		return []image.Rectangle{chain}
	}
	base, right := chain, chain
	base.Max.X = chain.Min.X + from + slices.Index(cover[from:to], slices.Min(cover[from:to]))
	right.Min.X = base.Max.X
	var ruby []image.Rectangle
	for _, box := range members {
		if part := box.Intersect(right); part.Dx() > m.ems(minRuby)/2 {
			ruby = append(ruby, part)
		}
	}
	return append(m.chains(ruby), base)
}

// baseOf returns the column that a thin chain stands close to the right of.
func (m Marks) baseOf(chain image.Rectangle, chains []image.Rectangle) (image.Rectangle, bool) {
	if chain.Dx() > m.ems(minBaseWidth) {
		return image.Rectangle{}, false
	}
	left := chain.Sub(image.Pt(m.ems(maxRubyGap), 0))
	for _, base := range chains {
		if base.Dx() >= m.ems(minBaseWidth) && float64(chain.Dx()) <= maxRubyWidth*float64(base.Dx()) && base.Overlaps(left) && base.Dy() > base.Dx() {
			return base, true
		}
	}
	return image.Rectangle{}, false
}

// Rows returns the level lines that the marks outside some areas make.
func (m Marks) Rows(outside []image.Rectangle) []image.Rectangle {
	left := slices.DeleteFunc(slices.Clone(m.boxes), func(box image.Rectangle) bool {
		return slices.ContainsFunc(outside, grown(box, image.Pt(m.ems(minMark), m.ems(minMark))).Overlaps)
	})
	return slices.DeleteFunc(gather(left, image.Pt(m.ems(maxRowGap), 0)), func(row image.Rectangle) bool {
		return row.Dy() < m.ems(minRowHeight) || row.Dy() > row.Dx()*maxRowSteepness
	})
}
