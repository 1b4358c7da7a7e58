// Package place finds where each character of a page's text is printed, and makes the words of blocks from that.
//
// Lines keep no link from their text to their glyphs, which every run would pay for. A run that asks for places
// matches the two up again.
package place

import (
	"iter"
	"slices"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/lines"
)

// A Map has the places of a page's text. It outlives the page's glyphs.
type Map struct {
	page     *lines.Page
	spots    []spot    // by the offset in the page's text at which a character starts
	settings []setting // the first stands for no place
	lines    int32     // how many have been numbered
}

// A spot is a character's extent along its line.
type spot struct {
	start, end float32
	setting    int32
}

// A setting is what neighbouring characters share. Positions are in the frame of its angle.
type setting struct {
	font              string
	top, bottom, size float32
	line              int32
	angle             glyph.Angle
	skew              float32 // as in [filter.Page], or 0 for text that was not turned
}

var maps recycle.Pool[Map]

func newMap(p *lines.Page) *Map {
	m := maps.Get()
	m.page, m.settings = p, append(m.settings, setting{})
	m.cover()
	return m
}

// Release gives up the map, which may be nil.
func (m *Map) Release() {
	if m != nil {
		*m = Map{spots: m.spots[:0], settings: recycle.Emptied(m.settings)}
		maps.Put(m)
	}
}

// Size returns the number of bytes that the map holds, which may be nil.
func (m *Map) Size() int {
	if m == nil {
		return 0
	}
	return recycle.Bytes(m.spots) + recycle.Bytes(m.settings)
}

// cover makes room for text that has been added to the page.
func (m *Map) cover() {
	from, to := len(m.spots), len(m.page.Text)
	m.spots = slices.Grow(m.spots, to-from)[:to]
	clear(m.spots[from:])
}

func (m *Map) addSetting(s setting) int32 {
	if last := len(m.settings) - 1; last == 0 || m.settings[last] != s {
		m.settings = append(m.settings, s)
	}
	return int32(len(m.settings) - 1)
}

// settingOf returns the index of the setting of a run on the latest line.
func (m *Map) settingOf(r *glyph.Run) int32 {
	s := setting{top: r.Baseline - glyph.Ascent*r.Size, bottom: r.Baseline + glyph.Descent*r.Size, size: r.Size, line: m.lines, angle: r.Angle}
	in := m.page.Filtered
	if in != nil && r.Font >= 0 && int(r.Font) < len(in.Fonts) {
		s.font = in.Fonts[r.Font].Name
	}
	if in != nil && r.Flags&glyph.Invisible != 0 && r.Angle == in.Angle {
		s.skew = in.Skew
	}
	return m.addSetting(s)
}

// Has reports whether the character at an offset has a place.
func (m *Map) Has(offset int32) bool {
	return int(offset) < len(m.spots) && m.spots[offset].setting != 0
}

// Set gives text the places of some words, whose offsets count from its start.
func (m *Map) Set(text lines.Range, words []block.Word) {
	m.cover()
	for i := range words {
		w := &words[i]
		if i == 0 || w.Line != words[i-1].Line {
			m.lines++
		}
		s := m.addSetting(setting{font: w.Font, top: w.Box.Y0, bottom: w.Box.Y1, size: w.Size, line: m.lines})
		for at := w.Start; at < w.End; at++ {
			m.spots[int(text.From)+at] = spot{w.Box.X0, w.Box.X1, s}
		}
	}
}

// Fill gives each character of some text that has no place the whole of a box.
func (m *Map) Fill(text lines.Range, box block.Box, font string, size float32) {
	m.cover()
	m.lines++
	s := m.addSetting(setting{font: font, top: box.Y0, bottom: box.Y1, size: size, line: m.lines})
	for at := text.From; at < text.To; at++ {
		if m.spots[at].setting == 0 {
			m.spots[at] = spot{box.X0, box.X1, s}
		}
	}
}

// Copy gives text the places of the same text at another offset.
func (m *Map) Copy(text lines.Range, from int32) {
	m.cover()
	copy(m.spots[text.From:text.To], m.spots[from:])
}

// Chars yields the offset and box of each character of some text, but for spaces.
func (m *Map) Chars(text lines.Range) iter.Seq2[int32, block.Box] {
	return func(yield func(int32, block.Box) bool) {
		for i, r := range string(m.page.TextOf(text)) {
			at := text.From + int32(i)
			if s := m.spots[at]; !unicode.IsSpace(r) && !yield(at, m.boxOf(&m.settings[s.setting], s.start, s.end)) {
				return
			}
		}
	}
}

// boxOf returns the bounds on the page of a stretch along a line, turned back to where the page shows it.
func (m *Map) boxOf(s *setting, start, end float32) block.Box {
	b := block.Box{X0: start, Y0: s.top, X1: end, Y1: s.bottom}
	if s.skew != 0 {
		along, across := s.angle.ToFrame(m.page.Width/2, m.page.Height/2)
		dx, dy := -s.skew*(b.Y1-across), s.skew*((start+end)/2-along)
		b = block.Box{X0: b.X0 + dx, Y0: b.Y0 + dy, X1: b.X1 + dx, Y1: b.Y1 + dy}
	}
	return lines.PageBox(s.angle, b)
}
