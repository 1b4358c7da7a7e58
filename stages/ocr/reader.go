package ocr

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/ocr/internal/scan"
)

// Tesseract's modes of page segmentation.
const (
	orientationOnly = "0"
	findLayout      = "3"
	oneBlock        = "6"
)

const (
	maxRuleWidth = 4   // in points
	boldStroke   = 1.3 // times the page's usual stroke, for the line's height
	minRubyLines = 2
	maxSheet     = 300 // lines: a taller sheet is more than Tesseract takes
)

// A reader has Tesseract read the picture of one page.
type reader struct {
	straight *scan.Page
	marks    scan.Marks
	down     bool    // its lines run down the page
	points   float32 // in a pixel
	models   installed
}

func newReader(picture *scan.Page, page Page, models installed) *reader {
	r := &reader{straight: picture, marks: picture.Marks(), points: page.Width / float32(picture.Width), models: models}
	var skew float64
	if skew, r.down = r.marks.Lie(); skew != 0 {
		r.straight = picture.Turned(0, -skew)
		r.marks = r.straight.Marks()
	}
	return r
}

func (r *reader) isBlank() bool { return r.marks.IsEmpty() }

func (r *reader) run(ctx context.Context, picture *scan.Page, models, mode string) (string, error) {
	output, err := tesseract.run(ctx, picture.Encode(), "stdin", "stdout",
		"-l", models, "--psm", mode, "--dpi", strconv.Itoa(dotsPerInch), "-c", "tessedit_create_tsv=1", "-c", "min_characters_to_try=10")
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
	v := view{r, r.straight.Turned(quarters, 0), quarters}
	level, vertical := r.models.models(languages)
	if vertical == "" {
		return v.readLayout(ctx, level)
	}
	marks, down := r.marks, r.down == (quarters%2 == 0)
	if quarters != 0 {
		marks = v.picture.Marks()
	}
	// Tesseract's own search for lines drops some columns, cuts others short, and runs ruby into its base.
	found := marks.Lines(down)
	if !down && len(found.Ruby) < minRubyLines {
		return v.readLayout(ctx, level)
	}
	models := level
	if down {
		models = vertical
	}
	lines, err := v.readLines(ctx, slices.Concat(found.Main, found.Ruby), models, down)
	if err != nil {
		return Result{}, err
	}
	keepKana(lines[len(found.Main):])
	across, err := v.readLines(ctx, found.Across, level, false)
	return Result{Lines: slices.DeleteFunc(append(lines, across...), func(l Line) bool { return len(l.Words) == 0 })}, err
}

// keepKana drops the misreadings that no ruby would have. They would keep it from being taken for ruby.
func keepKana(ruby []Line) {
	const surely, several = 0.85, 3
	for i := range ruby {
		if confidence, n := Confidence(ruby[i]); confidence >= surely && n >= several {
			continue // a gloss or a label
		}
		ruby[i].Words = slices.DeleteFunc(ruby[i].Words, func(w Word) bool {
			return strings.ContainsFunc(w.Text, func(r rune) bool { return !unicode.In(r, unicode.Hiragana, unicode.Katakana) && r != 'ー' })
		})
	}
}

// A view is the page after some right angles clockwise.
type view struct {
	*reader
	picture  *scan.Page
	quarters int
}

// angle returns the direction on the page of one in the view.
func (v view) angle(a glyph.Angle) glyph.Angle { return (a + glyph.Angle(90*(4-v.quarters))) % 360 }

// box returns the place on the page of an area of the view.
func (v view) box(area image.Rectangle) block.Box {
	size := image.Pt(v.picture.Width, v.picture.Height)
	for range v.quarters {
		area, size = image.Rect(area.Min.Y, size.X-area.Max.X, area.Max.Y, size.X-area.Min.X), image.Pt(size.Y, size.X)
	}
	points := func(pixels int) float32 { return float32(pixels) * v.points }
	return block.Box{X0: points(area.Min.X), Y0: points(area.Min.Y), X1: points(area.Max.X), Y1: points(area.Max.Y)}
}

// readLayout leaves it to Tesseract to find the lines.
func (v view) readLayout(ctx context.Context, models string) (result Result, err error) {
	tsv, err := v.run(ctx, v.picture, models, findLayout)
	found := parseTSV(tsv)
	isBold := v.boldness(found)
	for _, each := range found {
		line := Line{Angle: v.angle(each.direction())}
		for _, word := range each.words {
			switch box := v.box(word.box); {
			case word.text != "":
				line.Words = append(line.Words, Word{word.text, box, word.confidence, isBold(each)})
			case min(box.Width(), box.Height()) <= maxRuleWidth:
				result.Rules = append(result.Rules, box)
			}
		}
		if line.Words != nil {
			result.Lines = append(result.Lines, line)
		}
	}
	return result, err
}

// direction tells the lines that Tesseract has turned by itself.
func (l pixelLine) direction() glyph.Angle {
	const minTurnedLength = 3 // in the line's widths: a single letter may be narrow
	switch n := len(l.words); {
	case n == 0 || l.box.Dy() < minTurnedLength*l.box.Dx() || n == 1 && len(l.words[0].text) < minTurnedLength:
		return glyph.Right
	case l.words[n-1].box.Min.Y < l.words[0].box.Min.Y:
		return glyph.Up
	}
	return glyph.Down
}

// boldness returns a test for lines whose strokes are thicker than most.
func (v view) boldness(lines []pixelLine) func(pixelLine) bool {
	strokes, sorted := map[image.Rectangle]float64{}, []float64{0}
	for _, line := range lines {
		if len(line.words) > 0 && line.words[0].text != "" {
			strokes[line.box] = v.picture.Stroke(line.box)
			sorted = append(sorted, strokes[line.box])
		}
	}
	slices.Sort(sorted)
	return func(line pixelLine) bool { return strokes[line.box] > boldStroke*sorted[len(sorted)/2] }
}

// readLines returns a line for each of the given rows or columns.
func (v view) readLines(ctx context.Context, areas []image.Rectangle, models string, vertical bool) (lines []Line, err error) {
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
		for _, line := range parseTSV(tsv) {
			for _, word := range line.words {
				if i, from, to := sheet.Find(word.box); word.text != "" {
					words[i] = append(words[i], Word{Text: word.text, Box: v.box(partOf(areas[i], from, to, vertical)), Confidence: word.confidence})
				}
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
