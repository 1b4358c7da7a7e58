package table_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

// TestPictures reads the pages in testdata. Each is a picture, then "=>", then the tables that a reader
// sees in it, as [rowsOf] spells them, or "no table".
//
// In a picture, a line of "-" and "+" is a horizontal rule, "|" is a vertical one, and "[" and "]" are
// the sides of a shaded area. All else is 10-point text on 12-point lines, in which "~" is a gap too narrow
// to end a line of text. Options at the end of a line apply to it; on a line of their own, to all
// that follow:
//
//	@bold @mono @roman  the font
//	@size=N             the size of the type
//	@down=N             N more points above the line, or fewer
//	@typed              no character is a rule or shading
//	@underline          each phrase is underlined
//	@slope=N            a line slopes across the width of this line and the height of N lines
//	@round=N            a frame with round corners encloses the same
func TestPictures(t *testing.T) {
	stagetest.RunArchives(t, func(t *testing.T, text string) {
		picture, want, _ := strings.Cut(text, "=>\n")
		tables, _ := tablesOf(t, stagetest.Typeset(draw(picture)))
		assert.Equal(t, strings.TrimSpace(want), spell(tables))
	})
}

func spell(tables []block.Block) string {
	if len(tables) == 0 {
		return "no table"
	}
	var all []string
	for _, b := range tables {
		all = append(all, strings.Join(rowsOf(b), "\n"))
	}
	return strings.Join(all, "\n\n")
}

// The measures of a picture, in points. The type is condensed to the width of a usual text face.
const (
	pictureLeft, pictureTop = 50, 150
	charWidth               = 4.4
	narrowGap               = 7
	lineHeight, ruleHeight  = 12, 3
	pageHeight              = 792
)

var (
	option   = regexp.MustCompile(` *@(\w+)(?:=(\S+))?`)
	ruleLine = regexp.MustCompile(`^[-+| ]*---[-+| ]*$`)
	dashes   = regexp.MustCompile(`[-+]+`)
	bar      = regexp.MustCompile(`\|`)
	shaded   = regexp.MustCompile(`\[[^\]]*\]`)
	phrase   = regexp.MustCompile(`\S+( \S+)*`)
)

// A pen holds the options of one line of a picture.
type pen struct {
	font                     string
	size, down, slope, round float64
	typed, underline         bool
}

func (p pen) with(line string) pen {
	for _, m := range option.FindAllStringSubmatch(line, -1) {
		n, _ := strconv.ParseFloat(m[2], 64)
		switch m[1] {
		case "bold", "mono", "roman":
			p.font = map[string]string{"bold": stagetest.Bold, "mono": stagetest.Mono, "roman": stagetest.Roman}[m[1]]
		case "typed":
			p.typed = true
		case "underline":
			p.underline = true
		default:
			*map[string]*float64{"size": &p.size, "down": &p.down, "slope": &p.slope, "round": &p.round}[m[1]] = n
		}
	}
	return p
}

// stretches calls visit with the text and the ends of each match in a line.
func stretches(re *regexp.Regexp, line string, visit func(text string, x0, x1 float64)) {
	at := func(i int) float64 { return pictureLeft + charWidth*float64(uniseg.StringWidth(line[:i])) }
	for _, m := range re.FindAllStringIndex(line, -1) {
		visit(line[m[0]:m[1]], at(m[0]), at(m[1]))
	}
}

// draw returns the content stream of a picture.
func draw(picture string) string {
	var out strings.Builder
	out.WriteString("88 Tz\n")
	usual, y := pen{font: stagetest.Roman, size: size}, float64(pictureTop)
	for source := range strings.SplitSeq(picture, "\n") {
		p, line := usual.with(source), option.ReplaceAllString(source, "")
		switch {
		case strings.HasPrefix(source, "@"):
			usual = p
		case !p.typed && ruleLine.MatchString(line):
			y += p.down + ruleHeight
			stretches(dashes, line, func(_ string, x0, x1 float64) {
				out.WriteString(stagetest.Rule(x0+charWidth/2, x1-charWidth/2, y-ruleHeight/2.0))
			})
		default:
			y += p.down + lineHeight
			p.drawLine(&out, line, pageHeight-y)
		}
	}
	return out.String()
}

// drawLine draws a line of a picture whose foot is at the given height.
func (p pen) drawLine(out *strings.Builder, line string, foot float64) {
	left, right, head := float64(pictureLeft), pictureLeft+charWidth*float64(len(line)), foot+lineHeight
	if p.slope > 0 {
		fmt.Fprintf(out, "%g %g m %g %g l S\n", left, head-p.slope*lineHeight, right, head)
	}
	if bottom := head - p.round*lineHeight; p.round > 0 {
		fmt.Fprintf(out, "%[1]g %[3]g m %[2]g %[3]g l %[5]g %[3]g %[5]g %[4]g %[2]g %[4]g c %[1]g %[4]g l %[6]g %[4]g %[6]g %[3]g %[1]g %[3]g c S\n",
			left, right, head, bottom, right+charWidth, left-charWidth)
	}
	if !p.typed {
		stretches(shaded, line, func(_ string, x0, x1 float64) {
			fmt.Fprintf(out, "0.9 g %g %g %g %d re f 0 g\n", x0, foot, x1-x0, lineHeight)
		})
		stretches(bar, line, func(_ string, x0, x1 float64) {
			fmt.Fprintf(out, "%g %g m %[1]g %[3]g l S\n", (x0+x1)/2, foot-ruleHeight/2.0, head+ruleHeight/2.0)
		})
		line = strings.NewReplacer("|", " ", "[", " ", "]", " ").Replace(line)
	}
	baseline := pageHeight - foot - 3
	stretches(phrase, line, func(text string, x0, x1 float64) {
		x := x0
		for part := range strings.SplitSeq(text, "~") {
			out.WriteString(stagetest.Put(p.font, p.size, x, baseline, part))
			x += charWidth*float64(uniseg.StringWidth(part)) + narrowGap
		}
		if p.underline {
			out.WriteString(stagetest.Rule(x0, x1, baseline+1.5))
		}
	})
}
