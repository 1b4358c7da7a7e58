package ocr

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/program"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/ocr/internal/scan"
)

// Tesseract's modes of page segmentation.
const (
	orientationOnly = "0"
	findLayout      = "3"
	oneBlock        = "6"
)

const (
	maxRuleWidth = 4 // in points
	minRubyLines = 2
	maxSheet     = 300 // lines: a taller sheet is more than Tesseract takes
)

// A reader has Tesseract read the picture of one page.
type reader struct {
	straight *scan.Page
	marks    scan.Marks
	skew     float64
	down     bool    // its lines run down the page
	points   float32 // in a pixel
	ruby     bool    // is wanted
	rules    []block.Box
	models   installed
}

func newReader(picture *scan.Page, page Page, models installed) *reader {
	r := &reader{straight: picture, marks: picture.Marks(), points: page.Width / float32(picture.Width), models: models, ruby: page.Ruby}
	if r.skew, r.down = r.marks.Lie(); r.skew != 0 {
		r.straight = picture.Turned(0, -r.skew)
	}
	for _, rule := range r.straight.EraseGrids(r.marks) {
		r.rules = append(r.rules, (&view{reader: r, picture: r.straight}).box(rule))
	}
	if r.skew != 0 || r.rules != nil {
		r.marks = r.straight.Marks()
	}
	return r
}

func (r *reader) run(ctx context.Context, picture *scan.Page, models, mode string) (string, error) {
	args := []string{"stdin", "stdout", "-l", models, "--psm", mode, "--dpi", strconv.Itoa(dotsPerInch), "-c", "tessedit_create_tsv=1", "-c", "min_characters_to_try=10"}
	if dividesWords(models) { // only its plain text has the spaces
		args = append(args, "-c", "tessedit_create_txt=1", "-c", "preserve_interword_spaces=1")
	}
	output, err := program.Tesseract.Run(ctx, picture.Encode(), args...)
	return string(output), err
}

// orientation returns the right angles that would set the page upright, and its script. A page with too few
// characters to tell makes Tesseract fail, and is taken to be upright.
func (r *reader) orientation(ctx context.Context) (quarters int, script string) {
	report, _ := r.run(ctx, r.straight, orientationModel, orientationOnly)
	return parseOrientation(report)
}

// read reads the page as it is after some right angles clockwise.
func (r *reader) read(ctx context.Context, languages []string, quarters int) (Result, error) {
	v := &view{reader: r, picture: r.straight.Turned(quarters, 0), marks: r.marks, quarters: quarters}
	if quarters != 0 {
		v.marks = v.picture.Marks()
	}
	v.result = Result{Rules: slices.Clip(r.rules), Skew: float32(r.skew)}
	level, vertical := r.models.models(languages)
	if err := v.readBody(ctx, level, vertical); err != nil {
		return Result{}, err
	}
	// Tesseract passes over page numbers, and over whole columns of a sparse table.
	more, err := v.readLines(ctx, v.marks.Rows(v.done), level, false)
	for _, line := range more {
		if confidence, _ := Confidence(line); confidence >= sureConfidence { // or else it is part of a picture
			v.result.Lines = append(v.result.Lines, line)
		}
	}
	return v.result, err
}

func (v *view) readBody(ctx context.Context, level, vertical string) error {
	if vertical == "" {
		return v.readLayout(ctx, level)
	}
	// Tesseract's own search for lines drops some columns, cuts others short, and runs ruby into its base.
	down, models := v.down == (v.quarters%2 == 0), level
	found := v.marks.Lines(down)
	if down {
		models = vertical
	} else if len(found.Ruby) < minRubyLines {
		return v.readLayout(ctx, level)
	}
	v.done = slices.Concat(found.Main, found.Ruby)
	wanted := v.done
	if down && !v.ruby { // over a level line, small type may be a form's label
		wanted = found.Main
	}
	lines, err := v.readLines(ctx, wanted, models, down)
	if err == nil {
		keepKana(lines[len(found.Main):])
		v.result.Lines = lines
	}
	return err
}

// keepKana drops the misreadings that no ruby would have. They would keep it from being taken for ruby.
func keepKana(ruby []Line) {
	const surely, several = 0.85, 3
	for i := range ruby {
		if confidence, n := Confidence(ruby[i]); confidence >= surely && n >= several {
			continue // a gloss or a label
		}
		ruby[i].Words = slices.DeleteFunc(ruby[i].Words, func(w Word) bool {
			return strings.ContainsFunc(w.Text, func(r rune) bool { return !isKana(r) })
		})
	}
}

// A view is the page after some right angles clockwise.
type view struct {
	*reader
	picture  *scan.Page
	marks    scan.Marks
	quarters int
	done     []image.Rectangle // the areas that have been read
	result   Result
}

// angle returns the direction on the page of one in the view.
func (v *view) angle(a glyph.Angle) glyph.Angle { return (a + glyph.Angle(90*(4-v.quarters))) % 360 }

// box returns the place on the page of an area of the view.
func (v *view) box(area image.Rectangle) block.Box {
	size := image.Pt(v.picture.Width, v.picture.Height)
	for range v.quarters {
		area, size = image.Rect(area.Min.Y, size.X-area.Max.X, area.Max.Y, size.X-area.Min.X), image.Pt(size.Y, size.X)
	}
	points := func(pixels int) float32 { return float32(pixels) * v.points }
	return block.Box{X0: points(area.Min.X), Y0: points(area.Min.Y), X1: points(area.Max.X), Y1: points(area.Max.Y)}
}

func (v *view) word(w pixelWord) Word {
	return Word{w.text, v.box(w.box), w.confidence, float32(v.picture.Stroke(w.box)) * v.points}
}

// readLayout leaves it to Tesseract to find the lines.
func (v *view) readLayout(ctx context.Context, models string) error {
	tsv, err := v.run(ctx, v.picture, models, findLayout)
	found, graphics := parseTSV(tsv)
	for _, each := range found {
		line := Line{Angle: v.angle(each.direction())}
		for _, word := range each.words {
			if v.isBullet(word, each) {
				word.text = "•"
			}
			line.Words, v.done = append(line.Words, v.word(word)), append(v.done, word.box)
		}
		if vertical := each.direction() != glyph.Right; vertical || script.Unspaced(script.First([]byte(each.words[0].text))) {
			v.done = append(v.done, each.box) // the boxes of its words leave gaps
		}
		v.result.Lines = append(v.result.Lines, line)
	}
	for _, area := range graphics {
		if box := v.box(area); min(box.Width(), box.Height()) <= maxRuleWidth {
			v.result.Rules = append(v.result.Rules, box)
		}
	}
	return err
}

// readLines returns a line for each of the given rows or columns.
func (v *view) readLines(ctx context.Context, areas []image.Rectangle, models string, vertical bool) (lines []Line, err error) {
	angle := glyph.Right
	if vertical {
		angle = glyph.Down
	}
	for areas := range slices.Chunk(areas, maxSheet) {
		sheet, words := v.picture.Cut(areas, vertical), make([][]Word, len(areas))
		tsv, err := v.run(ctx, sheet.Page, models, oneBlock)
		if err != nil {
			return nil, err
		}
		found, _ := parseTSV(tsv)
		for _, line := range found {
			for _, word := range line.words {
				i, from, to := sheet.Find(word.box)
				word.box = partOf(areas[i], from, to, vertical)
				words[i] = append(words[i], v.word(word))
			}
		}
		for _, each := range words {
			lines = append(lines, Line{each, v.angle(angle), vertical})
		}
	}
	return lines, nil
}

// partOf returns the part of a line between two shares of its length.
func partOf(line image.Rectangle, from, to float64, vertical bool) image.Rectangle {
	at := func(share float64, start, end int) int { return start + int(share*float64(end-start)) }
	if vertical {
		return image.Rect(line.Min.X, at(from, line.Min.Y, line.Max.Y), line.Max.X, at(to, line.Min.Y, line.Max.Y))
	}
	return image.Rect(at(from, line.Min.X, line.Max.X), line.Min.Y, at(to, line.Min.X, line.Max.X), line.Max.Y)
}
