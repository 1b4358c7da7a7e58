package interpreter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
)

const (
	word     = " " + courier + "(word)Tj ET "
	prose    = " q 0 g 0 Tr BT /F3 10 Tf 100 600 Td (other text)Tj ET Q "
	area     = " 99 697 26 12 re " // that of word
	fillArea = area + "f "
	overWord = " q 26 0 0 12 99 697 cm "
	// A box over word with round ends, and a diamond that holds all of it.
	pill      = " 102 697 m 122 697 l 125 697 128 700 128 703 c 128 706 125 709 122 709 c 102 709 l 99 709 96 706 96 703 c 96 700 99 697 102 697 c h "
	diamond   = " 82 703 m 112 733 l 142 703 l 112 673 l "
	wholePage = " q 612 0 0 792 0 0 cm /Image Do Q "
)

// bracketHidden returns the page's text with what is hidden in brackets.
func bracketHidden(p *interpret.Page) string {
	texts := stagetest.Texts(p)
	for i, r := range p.Runs {
		if r.Flags&glyph.Hidden != 0 {
			texts[i] = "[" + texts[i] + "]"
		}
	}
	return strings.ReplaceAll(strings.Join(texts, ""), "][", "")
}

func paintWith(t *testing.T, content, entries string) *interpret.Page {
	b := pdftest.New()
	const image = "/Subtype/Image/Width 1/Height 1"
	opaque, box := b.AddStream(image, "x"), b.AddStream("/Subtype/Form/BBox[0 0 612 792]/Group<</S/Transparency>>", "/Plain gs"+fillArea)
	return stagetest.OnePage(t, b, pdftest.Page{
		Content: content, Entries: strings.ReplaceAll(entries, "BOX", fmt.Sprint(box, " 0 R")),
		Fonts: "/F3<</Subtype/Type1/BaseFont/Courier>>/T3<</Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FirstChar 97/Widths[600]" +
			"/Encoding<</Differences[97/a]>>>>",
		Resources: fmt.Sprintf("/XObject<</Image %d 0 R/Box %d 0 R/Cutout %d 0 R/Stencil %d 0 R>>"+
			"/ExtGState<</Plain<</BM/Normal/SMask/None>>/Clear<</ca 0>>/Half<</ca .5>>/Multiply<</BM/Multiply>>"+
			"/Masked<</SMask<</G %[2]d 0 R>>>>/Overprint<</op true>>/Dashed<</D[[2]0]>>>>"+
			"/ColorSpace<</Spot[/Separation/Red/DeviceRGB null]/None[/Separation/None/DeviceRGB null]/Inks[/DeviceN[/A/B/C]/DeviceRGB null]"+
			"/Table[/Indexed/DeviceRGB 1<ffffff000000>]/ICC[/ICCBased %[5]d 0 R]>>",
			opaque, box, b.AddStream(fmt.Sprintf("%s/SMask %d 0 R", image, opaque), "x"), b.AddStream(image+"/ImageMask true", "x"),
			b.AddStream("/N 3", "")),
	}).Interpret(1)
}

var unseenWords = map[string]string{
	"pill":                  word + pill + "f",
	"white pill":            word + "1 g" + pill + "B*",
	"two shapes":            word + pill + "0 0 m 9 0 l 9 9 l f",
	"ellipse":               word + "90 703 m 90 720 134 720 134 703 c 134 686 90 686 90 703 c f",
	"short curves":          word + "90 703 m 90 715 112 715 y 134 715 134 703 v 134 691 112 691 y 90 691 90 703 v f",
	"diamond":               word + diamond + "f",
	"skewed box":            word + "1 0 .5 1 -351 0 cm 95 697 34 12 re f",
	"slanting text and box": ".8 .6 -.6 .8 500 -300 cm" + word + fillArea,
	"slanting form":         ".8 .6 -.6 .8 500 -300 cm" + word + "/Box Do",
	"box in a round clip":   word + pill + "W n 0 0 612 792 re f",
	"shape in two clips":    pill + "W n" + word + diamond + "W* n" + pill + "f",
	"pill on a scan":        wholePage + "3 Tr" + word + pill + "f",
	"pill on replaced text": "/Span<</ActualText(word)>>BDC" + word + "EMC" + pill + "f",
	"black box":             word + fillArea,
	"white box":             word + "1 g" + fillArea,
	"spot box":              word + "/Spot cs 1 scn" + fillArea,
	"even-odd box":          word + area + "f*",
	"box of lines":          word + "99 697 m 125 697 l 125 709 l 99 709 l f",
	"adjacent boxes":        word + "99 697 10 12 re 109 697 16 6 re f* 109 703 16 6 re f",
	"thick line":            word + "12 w 99 703 m 125 703 l S",
	"line with caps":        word + "[2]0 d []0 d 2 J 12 w 105 703 m 119 703 l S",
	"box in a form":         word + "/Box Do",
	"box in a clip":         word + area + "W n 0 0 612 792 re f",
	"picture":               word + overWord + "/Image Do Q",
	"turned":                "0 1 -1 0 800 300 cm" + word + fillArea,
	"black on black":        fillArea + word,
	"red on red":            "1 0 0 rg" + fillArea + word,
	"white":                 "1 g" + word,
	"white in CMYK":         "0 0 0 0 k" + word,
	"white in ICC":          "/ICC cs 1 1 1 scn" + word,
	"white on white":        wholePage + "1 g" + fillArea + word,
	"white in a frame":      "50 650 200 100 re S 1 g" + word,
	"white across a rule":   "0 703 m 600 703 l .3 w S 1 g" + word,
	"transparent":           "/Clear gs" + word,
	"unpainted":             "3 Tr" + word,
	"unpainted on a fill":   ".5 g 0 650 612 100 re f 3 Tr" + word,
	"unused clip":           "q 7 Tr" + word + "Q",
	"tiny":                  "BT /F3 .2 Tf 100 700 Td (word)Tj ET",
	"redacted scan":         wholePage + "3 Tr" + word + fillArea,
	"replaced":              "/Span<</ActualText(word)>>BDC" + word + "EMC" + fillArea,
}

var seenWords = map[string]string{
	"ring":                   word + diamond + pill + "f*",
	"concave":                word + "90 690 m 140 690 l 140 720 l 115 715 l 90 720 l f",
	"star":                   word + "112 803 m 171 622 l 17 734 l 207 734 l 53 622 l f*",
	"twice round":            word + diamond + "82 703 l 112 733 l 142 703 l 112 673 l f*",
	"bow tie":                word + "0 600 m 0 800 l 600 600 l 600 800 l f",
	"an icon on two letters": word + "104 703 m 104 707 108 711 112 711 c 116 711 120 707 120 703 c 120 699 116 695 112 695 c 108 695 104 699 104 703 c f",
	"corner of an ellipse":   word + "99 620 m 99 670 160 710 300 710 c 300 620 l f",
	"translucent pill":       word + "/Half gs" + pill + "f",
	"patterned pill":         word + "/Pattern cs /P scn" + pill + "f",
	"outline of a pill":      word + pill + "S",
	"white on a pill":        pill + "f 1 g" + word,
	"clipped to a ring":      word + diamond + pill + "W* n" + fillArea,
	"clipped twice":          word + "0 0 m 612 0 l 612 792 l W n" + pill + "W n" + fillArea,
	"outline of many parts":  word + "90 690 m 140 690 l 140 720 l 90 720 l" + strings.Repeat(" 90 719 l", 3000) + " 139 719 l 139 691 l f",
	"layer under a letter":   "3 Tr" + word + "100 700 m 100 709 106 709 106 700 c f",
	"box behind":             ".8 g" + fillArea + "0 g" + word,
	"translucent":            word + "/Half gs" + fillArea,
	"blended":                word + "/Multiply gs" + fillArea,
	"blended group":          word + "/Multiply gs /Box Do",
	"translucent group":      word + "/Half gs /Box Do",
	"masked":                 word + "/Masked gs" + fillArea,
	"masked group":           word + "/Masked gs /Box Do",
	"overprinted":            word + "/Overprint gs" + fillArea,
	"no ink":                 word + "/None cs 1 scn" + fillArea,
	"pattern":                word + "/Pattern cs /P scn" + fillArea,
	"clipped to a shape":     word + "0 0 m 612 0 l 612 792 l W n" + fillArea,
	"clipped to a frame":     word + "0 0 612 792 re" + area + "W* n" + fillArea,
	"even-odd hole":          word + "0 650 612 99 re" + area + "f*",
	"nonzero hole":           word + "0 650 612 99 re 125 697 -26 12 re f",
	"triangle":               word + "0 650 m 612 650 l 612 750 l f",
	"struck":                 word + "99 702 26 1.5 re f",
	"dashed":                 word + "[1 9]0 d 12 w 99 703 m 125 703 l S",
	"dashed by name":         word + "/Dashed gs 12 w 99 703 m 125 703 l S",
	"cut-out picture":        word + overWord + "/Cutout Do Q",
	"stencil":                word + overWord + "/Stencil Do Q",
	"white on a fill":        fillArea + "1 g" + word,
	"white on a curve":       "90 690 m 90 730 140 730 140 690 c f 1 g" + word,
	"white on a shading":     "/S sh 1 g" + word,
	"white on a pattern":     "/Pattern cs /P scn" + fillArea + "1 g" + word,
	"white on a picture":     overWord + "/Cutout Do Q 1 g" + word,
	"white on a line":        "12 w 99 703 m 125 703 l S 1 g" + word,
	"white on a dot":         "1 J 40 w 112 703 m 112 703 l 300 9 m 300 9 l S 1 g" + word,
	"white on a spot":        "/Spot cs 1 scn" + fillArea + "1 g" + word,
	"white, then blended":    "1 g" + word + "/Multiply gs 0 g" + fillArea,
	"white after a loss":     "/Missing Do 1 g" + word,
	"full tint":              "/Spot cs 1 scn" + word,
	"full tints":             "/Inks cs 1 1 1 scn" + word,
	"indexed":                "/Table cs 1 sc" + word,
	"stroked":                "1 g 2 Tr" + word,
	"painted through":        "7 Tr" + word + fillArea,
	"layer over a scan":      wholePage + "3 Tr" + word,
	"layer under a scan":     "3 Tr" + word + "1 g 0 0 612 792 re f" + wholePage,
	"text under a scan":      word + wholePage,
	"white under a scan":     "1 g" + word + wholePage,
	"text under strips":      word + "q 612 0 0 703 0 0 cm /Image Do Q q 612 0 0 89 0 703 cm /Image Do Q",
	"layer over outlines":    "101 700 m 101 707 105 707 105 700 c f 3 Tr" + word,
	"white, then repaired":   "1 g" + fillArea + "0 g" + word,
}

func TestUnseenTextIsHidden(t *testing.T) {
	for name, content := range unseenWords {
		assert.Equal(t, "other text[word]", bracketHidden(paintWith(t, prose+content, "")), name)
	}
}

func TestSeenTextStays(t *testing.T) {
	for name, content := range seenWords {
		assert.Equal(t, "other textword", bracketHidden(paintWith(t, prose+content, "")), name)
	}
}

func TestTextIsHiddenGlyphByGlyph(t *testing.T) {
	for content, want := range map[string]string{
		word + "104 697 m 116 697 l 120 709 l 108 709 l f": "w[or]d",
		word + pill + "f 1 g" + word:                       "[word]word",
		word + "106 697 12 12 re f":                        "w[or]d",
		courier + "(a)Tj 1 g (b)Tj 0 g (c)Tj":              "a[b]c",
		courier + "(a)Tj 1 g ( )Tj 0 g (c)Tj":              "a c",
		courier + "(a.._)Tj ET 99 701 26 9 re f":           "[a].._",
		word + "1 g" + fillArea + "0 g" + word:             "[word]word",
		courier + "(O)Tj 1 g 0 0 Td (1)Tj":                 "O1",
		"1 g BT /T3 10 Tf 100 700 Td (a)Tj":                "a",
		word + overWord + "/Image Do Q":                    "word",
		"BT /T3 10 Tf 100 700 Td (a)Tj ET" + fillArea:      "[a]",
	} {
		assert.Equal(t, want, bracketHidden(paintWith(t, content, "")), content)
	}
}

func TestAnAnnotationCoversText(t *testing.T) {
	for subtype, want := range map[string]string{"Square": "[word]", "Highlight": "word", "Text": "word"} {
		p := paintWith(t, word, "/Annots[<</Subtype/"+subtype+"/Rect[0 0 612 792]/AP<</N BOX>>>>]")
		assert.Equal(t, want, bracketHidden(p), subtype)
	}
}

func TestScatteredBoxesAreSearchedWithinTheWorkAndAHeapIsReported(t *testing.T) {
	const side = 150
	var text, boxes strings.Builder
	for i := range side * side {
		at := i * 7919 % (side * side)
		fmt.Fprintf(&text, "1 0 0 1 %d %d Tm (a)Tj ", 4*(i%side), 4*(i/side))
		fmt.Fprintf(&boxes, "%d %d 3 3 re f ", 4*(at%side), 4*(at/side))
	}
	p := paintWith(t, "BT /F3 3 Tf "+text.String()+"ET "+boxes.String(), "")
	assert.Equal(t, "["+strings.Repeat("a", side*side)+"]", bracketHidden(p))
	assert.Empty(t, p.Diagnostics)

	p = paintWith(t, strings.Repeat(word+fillArea, 2000), "")
	assert.Equal(t, []string{"warning limit"}, stagetest.Problems(p.Info()))
}

func FuzzUnseen(f *testing.F) {
	for _, content := range unseenWords {
		f.Add(content)
	}
	for _, content := range seenWords {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		p := paintWith(t, content, "")
		var next int32
		for _, r := range p.Runs {
			require.Equal(t, next, r.From)
			require.Greater(t, r.To, r.From)
			next = r.To
		}
		require.Len(t, p.Glyphs, int(next))
	})
}
