package ocr

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"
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
// are words without text. Any plain text that comes with it says which words are pieces of one.
func parseTSV(tsv string) (lines []pixelLine, graphics []image.Rectangle) {
	const lineLevel, wordLevel = 4, 5
	var plain strings.Builder
	for row := range strings.Lines(tsv) {
		if !strings.Contains(row, "\t") {
			plain.WriteString(row)
			continue
		}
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
	lines = slices.DeleteFunc(lines, func(l pixelLine) bool { return l.words == nil })
	joinPieces(lines, plain.String())
	return lines, graphics
}

// joinPieces makes one word of those that have no space between them in the plain text, as far as that agrees with them.
func joinPieces(lines []pixelLine, plain string) {
	agrees := plain != ""
	for i := 0; i < len(lines) && agrees; i++ {
		words := lines[i].words[:0]
		for _, word := range lines[i].words {
			touches := strings.HasPrefix(plain, word.text)
			if plain, agrees = strings.CutPrefix(strings.TrimLeftFunc(plain, unicode.IsSpace), word.text); !touches || len(words) == 0 {
				words = append(words, word)
				continue
			}
			last := &words[len(words)-1]
			share := float32(len(word.text)) / float32(len(last.text)+len(word.text))
			*last = pixelWord{last.text + word.text, last.box.Union(word.box), last.confidence + share*(word.confidence-last.confidence)}
		}
		lines[i].words = words
	}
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
