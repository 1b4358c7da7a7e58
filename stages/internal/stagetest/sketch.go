package stagetest

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The measures of a sketch, in points. Its columns are 44 characters wide.
const (
	sketchLeft, sketchTop  = 60, 150
	sketchWidth, sketchGap = 220, 30
	sketchCharacter        = 5
	sketchLeading          = 1.2 // in ems
)

// sketchProse is what "..." stands for.
var sketchProse = []string{
	"The ferry left the harbour at dawn, and made",
	"its way along the coast, where the cliffs",
	"stood white above the water and the gulls,",
	"who had nothing better to do on that day",
	"followed it.",
}

var sketchOption = regexp.MustCompile(` *@(\w+)(?:=(\S+))?`)

// A SketchedRow is a row of a sketch as it reads, with the label that stands before it.
type SketchedRow struct{ Label, Text string }

// sketchOptions holds the value of each option that is set.
type sketchOptions map[string]string

func (o sketchOptions) has(name string) bool { return o[name] != "" }

func (o sketchOptions) number(name string) float64 {
	n, _ := strconv.ParseFloat(o[name], 64)
	return n
}

type sketcher struct {
	book    *Book
	page    int
	x, y    float64
	tag     string
	rows    []SketchedRow
	outline []sketchedTitle
}

type sketchedTitle struct {
	level int
	text  string
}

// Sketch typesets a drawing of some pages, and returns the file and its rows.
//
// The first four characters of a line are a label, which is not set. The rest is a row of 10-point text, with the
// markup of [Story.Set], in which each character and space is half an em wide. A row of "..." stands for a paragraph
// that shows the column's margins and leading. Options may follow a row, or have a line to themselves:
//
//	@size=N @down=N @right=N  the size of the row's type, and how many points it is moved
//	@fill                     the row is stretched to the right margin
//	@tag=ROLE                 the row opens an element of the structure tree
//	@artifact                 the row belongs to no element
//	@outline=N                the outline lists the row at this level
//	@column @page             the next column or page starts
//	@picture=N                a picture as wide as the column and N points high starts
//	@rule                     a short rule, as over footnotes
func Sketch(drawing string) (file []byte, rows []SketchedRow) {
	s := sketcher{book: NewBook(612, 792), page: 1, x: sketchLeft, y: sketchTop}
	if strings.Contains(drawing, "@tag") {
		s.book.open = []*element{{tag: "Document"}}
	}
	for line := range strings.Lines(drawing) {
		options := sketchOptions{}
		for _, m := range sketchOption.FindAllStringSubmatch(line, -1) {
			options[m[1]] = cmp.Or(m[2], "on")
		}
		line = fmt.Sprintf("%-4s", strings.TrimRight(sketchOption.ReplaceAllString(line, ""), "\n"))
		s.prepare(options)
		switch label, text := strings.TrimSpace(line[:4]), line[4:]; {
		case text == "...":
			s.setProse(label, options)
		case text != "":
			s.setRow(label, text, options)
		case len(options) == 0:
			s.y += sketchLeading * 10
		}
	}
	if len(s.outline) > 0 {
		root := s.book.Builder.Add("")
		s.book.Builder.Set(root, fmt.Sprintf("<</Type/Outlines%s>>", s.addTitles("First", 1)))
		s.book.Builder.Catalog += fmt.Sprintf("/Outlines %d 0 R", root)
	}
	return s.book.Bytes(), s.rows
}

// prepare carries out the options that come before a row is set.
func (s *sketcher) prepare(options sketchOptions) {
	switch {
	case options.has("page"):
		s.page, s.x, s.y = s.page+1, sketchLeft, sketchTop
	case options.has("column"):
		s.x, s.y = s.x+sketchWidth+sketchGap, sketchTop
	}
	s.y += options.number("down")
	if height := options.number("picture"); height > 0 {
		s.book.Draw(s.page, fmt.Sprintf("q %d 0 0 %g %g %g cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID C0> EI Q\n", sketchWidth, height, s.x, 792-s.y-height-4))
	}
	if options.has("rule") {
		s.book.Draw(s.page, Rule(s.x, s.x+sketchWidth/3, s.y))
	}
	if options.has("tag") {
		root, e := s.book.open[0], &element{tag: options["tag"]}
		root.kids, s.book.open, s.tag = append(root.kids, e), []*element{root, e}, e.tag
	}
}

func (s *sketcher) setProse(label string, options sketchOptions) {
	for i, text := range sketchProse {
		if i == len(sketchProse)-1 {
			delete(options, "fill")
		}
		s.setRow(label, text, options)
		label = ""
	}
}

func (s *sketcher) setRow(label, source string, options sketchOptions) {
	text := strings.TrimLeft(source, " ")
	start := sketchCharacter*float64(len(source)-len(text)) + options.number("right")
	style := Style{Size: options.number("size")}.withDefaults()
	letters := parseMarkup(style, text)
	var plain strings.Builder
	for i, l := range letters {
		letters[i].width = l.advance()
		plain.WriteRune(l.char)
	}
	if options.has("fill") {
		stretch(letters, sketchWidth-start-widthOf(letters))
	}
	s.y += sketchLeading * style.Size
	operators := s.book.Story(Frame{X: s.x, Y: s.y - style.Size}).show(style, letters, start)
	tag := s.tag
	if options.has("artifact") {
		tag = ""
	}
	s.book.drawTagged(s.page, tag, operators)
	s.rows = append(s.rows, SketchedRow{label, plain.String()})
	if options.has("outline") {
		s.outline = append(s.outline, sketchedTitle{int(options.number("outline")), plain.String()})
	}
}

// addTitles adds the next titles of the outline that are of a level or deeper, and returns the entry that leads to them.
func (s *sketcher) addTitles(key string, level int) string {
	if len(s.outline) == 0 || s.outline[0].level < level {
		return ""
	}
	title := s.outline[0].text
	s.outline = s.outline[1:]
	kids := s.addTitles("First", level+1)
	return fmt.Sprintf("/%s %d 0 R", key, s.book.Builder.Add(fmt.Sprintf("<</Title(%s)%s%s>>", title, kids, s.addTitles("Next", level))))
}
