package ocr

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// A pixelWord is a word that Tesseract found.
type pixelWord struct {
	text       string
	box        image.Rectangle
	confidence float32
}

// A pixelLine is a line that Tesseract found.
type pixelLine struct {
	box   image.Rectangle
	words []pixelWord
}

// parseTSV reads Tesseract's table, which has a row for each page, block, paragraph, line and word. Rules and pictures
// are words without text.
func parseTSV(tsv string) (lines []pixelLine, graphics []image.Rectangle) {
	const lineLevel, wordLevel = 4, 5
	for row := range strings.Lines(tsv) {
		var level, skipped, left, top, width, height int
		var percent float32
		if _, err := fmt.Sscan(row, &level, &skipped, &skipped, &skipped, &skipped, &skipped, &left, &top, &width, &height, &percent); err != nil {
			continue // the heading
		}
		switch box := image.Rect(left, top, left+width, top+height); {
		case level == lineLevel:
			lines = append(lines, pixelLine{box: box})
		case level == wordLevel && len(lines) > 0:
			line := &lines[len(lines)-1]
			// The boxes of Chinese and Japanese words often reach far outside their line.
			if inside := box.Intersect(line.box); !inside.Empty() {
				box = inside
			}
			if text := strings.TrimSpace(row[strings.LastIndexByte(row, '\t')+1:]); text != "" {
				line.words = append(line.words, pixelWord{text, box, percent / 100})
			} else {
				graphics = append(graphics, box)
			}
		}
	}
	return slices.DeleteFunc(lines, func(l pixelLine) bool { return l.words == nil }), graphics
}

// parseOrientation reads Tesseract's report on a page: how many right angles clockwise would set it upright, and its script.
func parseOrientation(report string) (quarters int, script string) {
	degrees := 0
	for row := range strings.Lines(report) {
		_, _ = fmt.Sscanf(row, "Rotate: %d", &degrees) // each is on one row
		_, _ = fmt.Sscanf(row, "Script: %s", &script)
	}
	return degrees / 90 & 3, script
}
