package stagetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An Alignment places a line that is shorter than its frame.
type Alignment uint8

// The alignments.
const (
	Start Alignment = iota
	Justified
	Centred
	End
)

// A Style says how a paragraph is set. Lengths are in points.
type Style struct {
	Font    string  // Roman by default. With Vertical, lines run down and follow each other leftwards
	Size    float64 // 10 by default
	Leading float64 // 1.2 of the size by default
	// Before and After are space around the paragraph. Margin indents all its lines, and Indent the first
	// one further; a negative Indent hangs.
	Before, After, Margin, Indent float64
	Align                         Alignment
	RightToLeft                   bool
	Tag                           string // in a tagged book
}

func (s Style) withDefaults() Style {
	s.Font, s.Size = cmp.Or(s.Font, Roman), cmp.Or(s.Size, 10)
	s.Leading = cmp.Or(s.Leading, 1.2*s.Size)
	return s
}

// A Frame is a rectangle of a page that text is poured into, such as a column.
type Frame struct {
	Page                int
	X, Y, Width, Height float64
}

// A Story is text that runs through a chain of frames. It panics if they overflow.
type Story struct {
	book   *Book
	frames []Frame // the current one first
	used   float64 // of the current frame, across the lines
}

// Story starts a story in the first of the frames.
func (b *Book) Story(frames ...Frame) *Story { return &Story{book: b, frames: frames} }

// NextFrame leaves the rest of the current frame empty.
func (s *Story) NextFrame() { s.frames, s.used = s.frames[1:], 0 }

// Reserve returns the next stretch of a story of level lines, to be filled with something else.
func (s *Story) Reserve(height float64) Frame {
	s.fit(Style{}, height)
	f := s.frames[0]
	f.Y, f.Height = f.Y+s.used, height
	s.used += height
	return f
}

// extent returns the size of the current frame, along and across the lines.
func (s *Story) extent(style Style) (along, across float64) {
	f := s.frames[0]
	if style.Font == Vertical {
		return f.Height, f.Width
	}
	return f.Width, f.Height
}

// fit moves to the next frame unless the current one has the room.
func (s *Story) fit(style Style, room float64) {
	if _, across := s.extent(style); s.used+room > across {
		s.NextFrame()
	}
}

// Set adds paragraphs. In their text,
//
//	*bold*, _italic_, `monospaced` and ^raised^ are set so;
//	a tilde is a place where a word may be divided with a hyphen;
//	｜base《reading》 has ruby, in vertical text;
//	a tab ends the marker or term that hangs before the first line;
//	a newline ends a line.
//
// In a monospaced style all text stands for itself, and spaces are kept.
func (s *Story) Set(style Style, paragraphs ...string) {
	style = style.withDefaults()
	for _, text := range paragraphs {
		if s.used > 0 {
			s.used += style.Before
		}
		s.book.Group(style.Tag, func() { s.setParagraph(style, parseMarkup(style, text)) })
		s.used += style.After
	}
}

func (s *Story) setParagraph(style Style, rest []letter) {
	for start := style.Margin + style.Indent; len(rest) > 0; start = style.Margin {
		s.fit(style, style.Leading)
		along, _ := s.extent(style)
		var line []letter
		var full bool
		line, rest, full = breakLine(rest, along-start)
		at, slack := start, along-start-widthOf(line)
		switch {
		case style.Align == Justified && full:
			stretch(line, slack)
		case style.Align == Centred:
			at += slack / 2
		case style.Align == End:
			at += slack
		}
		if style.RightToLeft {
			at = along - at - widthOf(line)
			reverseForDisplay(line)
		}
		s.book.drawTagged(s.frames[0].Page, style.Tag, s.show(style, line, at))
		s.used += style.Leading
	}
}

// show returns the operators for a line that starts at the given distance into the frame.
func (s *Story) show(style Style, line []letter, at float64) string {
	f := s.frames[0]
	var text, ruby strings.Builder
	for len(line) > 0 {
		first := line[0]
		n := slices.IndexFunc(line, func(l letter) bool { return l.font != first.font || l.size != first.size || l.ruby != first.ruby })
		if n < 0 {
			n = len(line)
		}
		x, y := f.X+at, f.Y+s.used+style.Size-first.rise
		if style.Font == Vertical {
			x, y = f.X+f.Width-s.used-style.Leading/2, f.Y+at
		}
		if first.ruby != "" {
			overhang := (float64(len([]rune(first.ruby)))*style.Size/2 - widthOf(line[:n])) / 2
			ruby.WriteString(Put(Vertical, style.Size/2, x+0.75*style.Size, y-overhang, first.ruby))
		}
		fmt.Fprintf(&text, "BT /%s %g Tf %.3f %.3f Td [%s] TJ ET\n", first.font, first.size, x, 792-y, kerned(line[:n], s.book.Spaces))
		at, line = at+widthOf(line[:n]), line[n:]
	}
	return text.String() + ruby.String()
}

// Entry adds a line of a table of contents, with dots that lead to the page number.
func (s *Story) Entry(style Style, title, page string) {
	style = style.withDefaults()
	along, _ := s.extent(style)
	room := along - style.Margin - style.Indent - widthOf(parseMarkup(style, title+" "+page))
	dots := strings.Repeat(" .", int(room/widthOf(parseMarkup(style, " ."))))
	style.Align = End
	s.Set(style, title+dots+" "+page)
}

// A Table says how rows of cells are set. Its first row is the head, and is bold.
type Table struct {
	Style  Style
	Widths []float64
	Align  []Alignment // of each column; Start for those left out
	// Grid draws the edges of each cell. Rules draws a line above and below the head, and one at the foot.
	Grid, Rules bool
}

// Table adds a table, whose cells wrap. A row is never divided between frames.
func (s *Story) Table(t Table, rows ...[]string) {
	s.used += t.Style.Before
	s.book.Group("Table", func() {
		for i, cells := range rows {
			var row Frame
			s.book.Group("TR", func() { row = s.setRow(t, cells, i == 0) })
			if t.Rules && i == 0 {
				s.book.Draw(row.Page, Rule(row.X, row.X+row.Width, row.Y))
			}
			if t.Rules && (i == 0 || i == len(rows)-1) {
				s.book.Draw(row.Page, Rule(row.X, row.X+row.Width, row.Y+row.Height))
			}
		}
	})
	s.used += t.Style.After
}

const cellPadding = 3

func (s *Story) setRow(t Table, cells []string, head bool) Frame {
	style := Style{Size: t.Style.Size, RightToLeft: t.Style.RightToLeft, Tag: "TD"}.withDefaults()
	if head {
		style.Font, style.Tag = Bold, "TH"
	}
	lines := 1
	for i, cell := range cells {
		for n, rest := 1, parseMarkup(style, cell); len(rest) > 0; n++ {
			_, rest, _ = breakLine(rest, t.Widths[i]-2*cellPadding)
			lines = max(lines, n)
		}
	}
	row := s.Reserve(float64(lines)*style.Leading + 2*cellPadding)
	used := 0.0
	for i, cell := range cells {
		x, width := row.X+used, t.Widths[i]
		if style.RightToLeft {
			x = row.X + row.Width - used - width
		}
		if style.Align = Start; i < len(t.Align) {
			style.Align = t.Align[i]
		}
		s.book.Story(Frame{row.Page, x + cellPadding, row.Y + cellPadding, width - 2*cellPadding, row.Height}).Set(style, cell)
		if t.Grid {
			s.book.Draw(row.Page, Outline(x, row.Y, width, row.Height))
		}
		used += width
	}
	if style.RightToLeft {
		row.X += row.Width - used
	}
	row.Width = used
	return row
}
