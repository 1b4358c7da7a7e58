package render

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/mend"
)

// kindColours are in the order of [block.Kind].
var kindColours = [...]string{
	"#1f77b4", "#d62728", "#2ca02c", "#9467bd", "#ff7f0e", "#17becf", "#8c564b", "#7f7f7f", "#7f7f7f", "#bc9d22",
	"#e377c2", "#393b79",
}

const (
	svgScale   = 1.5 // pixels to a point
	legendRoom = 16  // points below the page
	legendEms  = 64  // its length
	// The advances of a monospaced font, in ems. Not every viewer knows textLength, so lines are
	// scaled to their boxes by these.
	narrowAdvance, wideAdvance = 0.602, 1.0
	// belowMiddle is the distance from the middle of a line to its baseline, in ems.
	belowMiddle = 0.38
)

// WriteSVG draws a page: its lines, if it carries them, and its blocks, coloured by kind and numbered
// in reading order. What the text leaves out is dashed, hidden text red and ruby green.
func WriteSVG(w io.Writer, page *block.Page) error {
	var c canvas
	page = mend.Page(page)
	width, height := max(page.Width, 1), page.Height+legendRoom
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.2f %.2f" font-family="monospace">`,
		width*svgScale, height*svgScale, width, height)
	c.printf(`<rect width="100%%" height="100%%" fill="#eee"/><rect width="%.2f" height="%.2f" fill="#fff"/>`, width, page.Height)
	for _, line := range page.Lines {
		c.line(line)
	}
	c.blocks(page)
	c.reasons(page)
	c.legend(page)
	c.printf(`</svg>`)
	_, err := c.WriteTo(w)
	return err
}

type canvas struct{ bytes.Buffer }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// escapeXML also drops what XML 1.0 cannot hold, and what remains of a character that was cut.
func escapeXML(s string) string {
	s = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, strings.ToValidUTF8(s, ""))
	return string(appendEscaped(nil, s, 0, len(s), inHTML))
}

func (c *canvas) line(l block.Line) {
	colour := "#000"
	switch {
	case l.Hidden:
		colour = "#e00"
	case l.Ruby:
		colour = "#080"
	}
	x, y := (l.Box.X0+l.Box.X1)/2, (l.Box.Y0+l.Box.Y1)/2
	length := lineLength(l)
	ems, wide := advance(l.Text)
	if ems == 0 || l.Size <= 0 {
		return
	}
	if l.Angle == 90 && wide { // vertical writing keeps its characters upright
		c.printf(`<g font-size="%.2f" fill="%s" text-anchor="middle">`, l.Size, colour)
		along := l.Box.Y0
		for _, r := range l.Text {
			em, _ := advance(string(r))
			step := length * em / ems
			c.printf(`<text x="%.2f" y="%.2f">%s</text>`, x, along+step/2+belowMiddle*l.Size, escapeXML(string(r)))
			along += step
		}
		c.printf(`</g>`)
		return
	}
	c.printf(`<text transform="translate(%.2f %.2f) rotate(%d) translate(%.2f %.2f) scale(%.3f 1)" font-size="%.2f" fill="%s">%s</text>`,
		x, y, l.Angle, -length/2, belowMiddle*l.Size, max(length/(ems*l.Size), 0.01), l.Size, colour, escapeXML(l.Text))
}

// lineLength returns a line's extent in its own direction, given the box that bounds it.
func lineLength(l block.Line) float32 {
	sin, cos := math.Sincos(float64(l.Angle) * math.Pi / 180)
	across, along := float32(math.Abs(sin)), float32(math.Abs(cos))
	if along >= across {
		return (l.Box.Width() - l.Size*across) / along
	}
	return (l.Box.Height() - l.Size*along) / across
}

// advance returns the width of a text in ems, and whether any of it is wide.
func advance(text string) (ems float32, wide bool) {
	for _, r := range text {
		switch uniseg.StringWidth(string(r)) {
		case 0:
		case 1:
			ems += narrowAdvance
		default:
			ems, wide = ems+wideAdvance, true
		}
	}
	return ems, wide
}

func (c *canvas) blocks(page *block.Page) {
	var order strings.Builder
	number := 0
	for i := range page.Blocks {
		b := &page.Blocks[i]
		label, dashes := b.Kind.String(), "2 2"
		if !b.Omitted() {
			number++
			label, dashes = fmt.Sprint(number, blockNote(b)), "none"
		}
		parts := b.Parts
		if len(parts) == 0 {
			parts = []block.Part{{Page: b.Page, Box: b.Box}}
		}
		for _, part := range parts {
			if part.Page != page.Number {
				continue
			}
			box, colour := part.Box, kindColours[int(b.Kind)%len(kindColours)]
			c.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="%s" fill-opacity=".08" stroke="%[5]s" stroke-width=".6" stroke-dasharray="%s"><title>%s</title></rect>`,
				box.X0, box.Y0, box.Width(), box.Height(), colour, dashes, escapeXML(b.Text[part.Offset:min(part.Offset+maxTitle, len(b.Text))]))
			c.printf(`<text x="%.2f" y="%.2f" font-size="6" font-weight="bold" fill="%s" text-anchor="end">%s</text>`, box.X0-1, box.Y0+4, colour, label)
			if !b.Omitted() {
				fmt.Fprintf(&order, "%.2f,%.2f ", box.X0, box.Y0)
				label = fmt.Sprint(number, "+")
			}
		}
	}
	c.printf(`<polyline points="%s" fill="none" stroke="#e377c2" stroke-width=".6" stroke-opacity=".7"/>`, order.String())
}

// reasons lays a clear box over each row, which shows its reasons when the pointer rests on it.
func (c *canvas) reasons(page *block.Page) {
	for _, r := range page.Reasons {
		title := []string{fmt.Sprintf("%.*s", mostQuoted, r.Text), describeKind(&r), describeBreak(&r), r.Measures}
		for i := range title {
			title[i] = escapeXML(title[i])
		}
		c.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill-opacity="0"><title>%s</title></rect>`,
			r.Box.X0, r.Box.Y0, r.Box.Width(), r.Box.Height(), strings.Join(title, "&#10;"))
	}
}

// maxTitle bounds the text that shows when the pointer rests on a block, in bytes.
const maxTitle = 400

func blockNote(b *block.Block) string {
	switch {
	case b.Grid != nil:
		return fmt.Sprintf(" %d×%d", b.Grid.Rows, b.Grid.Columns)
	case b.Kind == block.Heading:
		return fmt.Sprint(" h", b.Level)
	}
	return ""
}

func (c *canvas) legend(page *block.Page) {
	c.printf(`<text x="4" y="%.2f" font-size="%.1f">page %d (%s):`, page.Height+legendRoom*2/3, min(7, page.Width/legendEms), page.Number, page.Verdict)
	for kind, colour := range kindColours {
		c.printf(` <tspan fill="%s">%s</tspan>`, colour, block.Kind(kind))
	}
	c.printf(`</text>`)
}
