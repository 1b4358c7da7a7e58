// Command gensample writes testdata/sample.pdf. Run it from the repository's root:
//
//	go run ./testdata/gensample
//
// testdata/locked.pdf is its first page under the password "limpet":
//
//	qpdf --encrypt limpet limpet 256 -- --pages . 1 -- testdata/sample.pdf testdata/locked.pdf
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

const title = "A Walk at Low Tide"

// write sets the text. A word may be broken at "~".
func write(s *setter) {
	s.heading(18, title)
	s.paragraph("Twice a day the sea leaves the shore and gives a few hours to anyone with dry boots and " +
		"a lit~tle pa~tience. The pools that stay be~hind are small, com~plete worlds, and un~for~tu~nate~ly most " +
		"vis~i~tors walk straight past them on their way to the wa~ter.")
	s.heading(13, "1 When to go")
	s.paragraph("The low~est tides come a day or two af~ter the new moon and the full moon. Ar~rive an hour " +
		"be~fore low wa~ter and fol~low the sea out, so that you meet each pool just as it is un~cov~ered.")
	s.paragraph("Turn back when the tide does. It re~turns slow~ly at first and then with sur~pris~ing speed, " +
		"fill~ing the gul~lies be~hind you while the rock un~der your feet is still dry. Ex~pe~ri~enced walk~ers " +
		"there~fore choose a land~mark on the way out, note the time at which they pass it, and make sure " +
		"of pass~ing it again be~fore the same num~ber of min~utes has run on the oth~er side of low wa~ter.")
	s.heading(13, "2 What to bring")
	s.paragraph("Very lit~tle is need~ed, and all of it fits in the pock~ets of a coat:")
	s.item("A tide table for the near~est har~bour.")
	s.item("A shal~low white dish, in which trans~par~ent an~i~mals sud~den~ly be~come vis~i~ble.")
	s.item("A hand lens on a string.")
	s.y -= paragraphGap
	s.paragraph("Leave the buck~et at home. An an~i~mal car~ried up the beach in warm wa~ter sel~dom lives to " +
		"see the next tide, and a draw~ing made on the spot will teach you more than a spec~i~men would. If " +
		"you can~not draw, write down three things that you no~tice about it: how it moves, what it holds on " +
		"to, and what it does when your shad~ow falls across the pool. Those three are usu~al~ly enough to " +
		"find its name in a book that eve~ning.")
	s.heading(13, "3 What lives where")
	s.paragraph("Each crea~ture keeps to the height at which it can bear the dai~ly dry~ing, so the shore is " +
		"band~ed like a flag.")
	s.table([][3]string{
		{"Zone", "Hours dry", "Look for"},
		{"Upper", "10", "Periwinkles"},
		{"Middle", "6", "Limpets"},
		{"Lower", "2", "Sea stars"},
	})
	s.paragraph("Lift a stone gen~tly, look, and put it back the same way up. What~ev~er lives be~neath it " +
		"can~not sur~vive on top, and the weed on top can~not live in the dark.")
}

// The page and the type, in points.
const (
	pageWidth, pageHeight = 298, 380
	left, right           = 36, 262
	top, bottom           = 326, 60
	size, leading         = 10, 13
	paragraphGap          = 7
	itemIndent            = 12
)

type setter struct {
	font  *glyph.Font
	pages []string
	y     float64
}

// advance moves down to the next baseline, on a new page if need be.
func (s *setter) advance(by float64) {
	if s.y -= by; s.y < bottom {
		s.y = top
		s.pages = append(s.pages, "")
		s.draw(pdftest.Text("F4", 8, left, pageHeight-26, "Notes from the Shore"))
		s.draw(pdftest.Text("F1", 8, pageWidth/2, 26, fmt.Sprint(len(s.pages))))
	}
}

func (s *setter) draw(content string) { s.pages[len(s.pages)-1] += content }

func (s *setter) width(text string) (points float64) {
	for i := range len(text) {
		char, _ := s.font.Next([]byte{text[i]})
		points += size * float64(char.Width)
	}
	return points
}

func (s *setter) heading(size float64, text string) {
	s.advance(size + 6)
	s.draw(pdftest.Text("F2", size, left, s.y, text))
	s.y -= paragraphGap
}

func (s *setter) paragraph(text string) {
	s.advance(leading)
	s.justify(left, text)
	s.y -= paragraphGap
}

func (s *setter) item(text string) {
	s.advance(leading)
	s.draw(fmt.Sprintf("BT /F1 %d Tf %d %g Td <95> Tj ET\n", size, left, s.y))
	s.justify(left+itemIndent, text)
	s.y -= 3
}

// justify sets text in lines from x to the right margin, each as full as it can be.
func (s *setter) justify(x float64, text string) {
	for {
		line, rest := s.fill(right-x, text)
		spacing := 0.0
		if rest != "" {
			spacing = (right - x - s.width(line)) / float64(strings.Count(line, " "))
		}
		s.draw(fmt.Sprintf("q %.3f Tw\n%sQ\n", spacing, pdftest.Text("F1", size, x, s.y, line)))
		if text = rest; text == "" {
			return
		}
		s.advance(leading)
	}
}

func (s *setter) fill(measure float64, text string) (line, rest string) {
	for i, c := range text + " " {
		if c != ' ' && c != '~' {
			continue
		}
		candidate := strings.ReplaceAll(text[:i], "~", "")
		if c == '~' {
			candidate += "-"
		}
		if s.width(candidate) <= measure {
			line, rest = candidate, text[min(i+1, len(text)):]
		}
	}
	return line, rest
}

func (s *setter) table(rows [][3]string) {
	const rowHeight, columnWidth = 17, (right - left) / 3.0
	for i, row := range rows {
		s.advance(rowHeight)
		font := "F1"
		if i == 0 {
			font = "F2"
		}
		for column, cell := range row {
			x := left + columnWidth*float64(column)
			s.draw(fmt.Sprintf("0.5 w %.2f %g %.2f %d re S\n", x, s.y-5, columnWidth, rowHeight))
			s.draw(pdftest.Text(font, size, float64(int(x))+5, s.y, cell))
		}
	}
	s.y -= leading
}

func main() {
	blank, err := pdfobj.OpenBytes(pdftest.Pages(""), pdfobj.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var s setter
	for ref := range blank.Pages(1) {
		page, _ := ref.Load()
		s.font = glyph.NewFonts().Load(page.Resources.Get("Font").Get("F1"))
	}
	write(&s)

	b := pdftest.New()
	for _, content := range s.pages {
		b.AddPage(pdftest.Page{Content: content, Entries: fmt.Sprintf("/MediaBox[0 0 %d %d]", pageWidth, pageHeight)})
	}
	b.Trailer = fmt.Sprintf("/Info %d 0 R", b.Add("<</Title("+title+")>>"))
	if err := os.WriteFile("testdata/sample.pdf", b.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
