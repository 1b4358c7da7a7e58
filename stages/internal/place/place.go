// Package place finds where each character of a page's text is printed, and makes the words of blocks from that.
//
// Lines keep no link from their text to their glyphs, which every run would pay for. A run that asks for places
// matches the two up again.
package place

import (
	"slices"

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

// onBaseline returns the setting of em boxes on the latest line.
func (m *Map) onBaseline(angle glyph.Angle, baseline, size float32, font int32) int32 {
	s := setting{top: baseline - glyph.Ascent*size, bottom: baseline + glyph.Descent*size, size: size, line: m.lines, angle: angle}
	if in := m.page.Filtered; in != nil && font >= 0 && int(font) < len(in.Fonts) {
		s.font = in.Fonts[font].Name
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

// boxOf returns the bounds on the page of a stretch along a line.
func (s *setting) boxOf(start, end float32) block.Box {
	return lines.PageBox(s.angle, block.Box{X0: start, Y0: s.top, X1: end, Y1: s.bottom})
}
