package mathtree

import (
	"strings"

	"github.com/pdflow/pdflow/stages/block"
)

// A sketch places glyphs that are half an em wide. The type is 10 points, and the main baseline is at 0.
type sketch struct{ Input }

const (
	text   = 10
	script = 7
	tiny   = 5
)

func draw() *sketch { return new(sketch) }

// at places symbols. Letters are variables, and a space leaves a gap.
func (s *sketch) at(x, y, size float32, symbols string) *sketch {
	return s.in(Math|Italic, x, y, size, symbols)
}

func (s *sketch) in(face Face, x, y, size float32, symbols string) *sketch {
	line := int32(len(s.Glyphs))
	for _, r := range symbols {
		if r == ' ' {
			x += size / 4
			continue
		}
		s.Glyphs = append(s.Glyphs, Glyph{Text: string(r), X0: x, X1: x + size/2, Baseline: y, Size: size, Face: face, Line: line})
		x += size / 2
	}
	return s
}

// tall places a symbol whose ink is known, in ems.
func (s *sketch) tall(symbol string, x, width, y, above, below float32) *sketch {
	s.Glyphs = append(s.Glyphs, Glyph{
		Text: symbol, X0: x, X1: x + width, Baseline: y, Size: text, Face: Math, Above: above, Below: below, Measured: true, Line: int32(len(s.Glyphs)),
	})
	return s
}

// mark adds a combining mark to the glyph that has some text.
func (s *sketch) mark(base, mark string) *sketch {
	for i := range s.Glyphs {
		if s.Glyphs[i].Text == base {
			s.Glyphs[i].Text += mark
		}
	}
	return s
}

func (s *sketch) bar(x0, x1, y float32) *sketch {
	s.Bars = append(s.Bars, block.Box{X0: x0, Y0: y - 0.2, X1: x1, Y1: y + 0.2})
	return s
}

func (s *sketch) path(x0, y0, x1, y1 float32) *sketch {
	s.Drawings = append(s.Drawings, block.Box{X0: x0, Y0: y0, X1: x1, Y1: y1})
	return s
}

func (s *sketch) upright(x, y0, y1 float32) *sketch {
	s.Uprights = append(s.Uprights, block.Box{X0: x, Y0: y0, X1: x + 0.4, Y1: y1})
	return s
}

// grid places the cells of a matrix, which spaces part, 15 points apart along the row and 12 across.
func (s *sketch) grid(x, y float32, rows ...string) *sketch {
	for i, row := range rows {
		for j, cell := range strings.Fields(row) {
			s.at(x+15*float32(j), y+12*float32(i), text, cell)
		}
	}
	return s
}
