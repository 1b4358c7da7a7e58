// Package textlayer turns the words that OCR found into the glyphs of a page, as if a scan had come with a layer of text.
package textlayer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/ocr"
)

// fontName is what the words of a recognised page give as their font.
const fontName = "OCR"

// maxUnspacedGap is the widest gap within a phrase of Chinese or Japanese, in font sizes. The blank halves of
// a stop and a bracket make one, and an engine's boxes are rough.
const maxUnspacedGap = 1.5

// maxWordSpace is the widest gap that gets a space of its own, in font sizes. A wider one is left to speak for itself.
const maxWordSpace = 0.7

// A word is in the frame of its line.
type word struct {
	text                    []rune
	start, end, top, bottom float32
	stroke                  float32
}

type line struct {
	words          []word // from start to end
	angle          glyph.Angle
	vertical, bold bool
	size, baseline float32
	// weight says how far size can be trusted: it is the number of characters that show it.
	weight int
}

// Add appends what OCR found to a page, as invisible runs.
func Add(p *interpret.Page, found ocr.Result) {
	var lines []line
	for _, each := range found.Lines {
		if l := lineOf(each, block.Box{X1: p.Width, Y1: p.Height}); len(l.words) > 0 {
			lines = append(lines, l.pieces()...)
		}
	}
	evenSizes(lines)
	markBold(lines)
	plain := int32(len(p.Fonts))
	p.Fonts = append(p.Fonts, &glyph.Font{Name: fontName, EmScale: 1}, &glyph.Font{Name: fontName, Bold: true, EmScale: 1})
	for i := range lines {
		lines[i].joinPhrases()
		lines[i].write(p, plain)
	}
	for _, rule := range found.Rules {
		if isOn(block.Box{X1: p.Width, Y1: p.Height}, rule) {
			p.Rules = append(p.Rules, rule)
		}
	}
}

// isOn reports whether a box is a real one near the page. An engine may give any numbers.
func isOn(page, b block.Box) bool {
	return -page.X1 <= b.X0 && b.X0 <= b.X1 && b.X1 <= 2*page.X1 && -page.Y1 <= b.Y0 && b.Y0 <= b.Y1 && b.Y1 <= 2*page.Y1
}

func lineOf(found ocr.Line, page block.Box) line {
	l := line{angle: (found.Angle%360 + 360) % 360, vertical: found.Vertical}
	for _, w := range found.Words {
		text := []rune(strings.TrimSpace(glyph.Clean(w.Text)))
		if len(text) == 0 || !isOn(page, w.Box) {
			continue
		}
		along0, across0 := l.angle.ToFrame(w.Box.X0, w.Box.Y0)
		along1, across1 := l.angle.ToFrame(w.Box.X1, w.Box.Y1)
		l.words = append(l.words, word{text, min(along0, along1), max(along0, along1), min(across0, across1), max(across0, across1), w.Stroke})
	}
	if slices.ContainsFunc(l.words, func(w word) bool { return slices.ContainsFunc(w.text, isRightToLeft) }) {
		l.toVisualOrder()
	}
	return l
}

// pieces measures a line, and divides it at wide gaps: an engine may run through columns in different type.
func (l line) pieces() (pieces []line) {
	l.measure()
	for from, i := 0, 1; i <= len(l.words); i++ {
		if i < len(l.words) && l.words[i].start-l.words[i-1].end <= maxUnspacedGap*l.size {
			continue
		}
		piece := line{words: l.words[from:i], angle: l.angle, vertical: l.vertical}
		if piece.measure(); piece.weight <= fewLetters {
			piece.size, piece.baseline = l.size, l.baseline
		}
		pieces, from = append(pieces, piece), i
	}
	return pieces
}

func isRightToLeft(r rune) bool { return glyph.ClassOf(r)&glyph.RightToLeft != 0 }

// toVisualOrder puts the words and their letters as a page would draw them, from left to right.
func (l *line) toVisualOrder() {
	slices.SortStableFunc(l.words, func(a, b word) int { return cmp.Compare(a.start, b.start) })
	isLatin := func(i int) bool {
		return 0 <= i && i < len(l.words) && slices.ContainsFunc(l.words[i].text, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
	}
	for i, w := range l.words {
		// The stops of a Latin phrase stay as they are. Those beside a number or a single word belong to the line.
		if slices.ContainsFunc(w.text, isRightToLeft) || !isLatin(i-1) && !isLatin(i+1) {
			reverseWord(w.text)
		}
	}
}

// reverseWord reverses a word, but for the numbers and Latin in it, such as "1,500.25%".
func reverseWord(text []rune) {
	isOuter := func(r rune) bool { return strings.ContainsRune(`.,:;!?-"'()[]،؛؟`, r) }
	for at := 0; at <= len(text); at++ {
		from := at
		for at < len(text) && !isRightToLeft(text[at]) && !unicode.Is(unicode.Mn, text[at]) {
			at++
		}
		inner := text[from:at]
		for len(inner) > 0 && isOuter(inner[0]) {
			inner = inner[1:]
		}
		for len(inner) > 0 && isOuter(inner[len(inner)-1]) {
			inner = inner[:len(inner)-1]
		}
		slices.Reverse(inner)
	}
	slices.Reverse(text)
}

// joinPhrases makes one word of the pieces of Chinese or Japanese, and gives it back the blank parts of its first and last squares.
func (l *line) joinPhrases() {
	joined := l.words[:1]
	for _, w := range l.words[1:] {
		last := &joined[len(joined)-1]
		unspaced := script.Unspaced(last.text[len(last.text)-1]) || script.Unspaced(w.text[0])
		if unspaced && w.start-last.end <= maxUnspacedGap*l.size {
			last.text, last.end = append(last.text, w.text...), max(last.end, w.end)
		} else {
			joined = append(joined, w)
		}
	}
	for i := range joined {
		w := &joined[i]
		before, _ := bearings(w.text[0])
		_, after := bearings(w.text[len(w.text)-1])
		w.start, w.end = w.start-before*l.size, w.end+after*l.size
	}
	l.words = joined
}

// write adds a run for each word, with its characters spread over its box.
func (l *line) write(p *interpret.Page, plainFont int32) {
	pen := l.words[0].start
	for i, w := range l.words {
		run := glyph.Run{From: int32(len(p.Glyphs)), Font: plainFont, Mark: -1, Size: l.size, Baseline: l.baseline, Angle: l.angle, Flags: glyph.Invisible}
		if l.bold {
			run.Font++
		}
		if l.vertical {
			run.Flags |= glyph.Upright
		}
		start := max(w.start, pen)
		if i > 0 && start-pen <= maxWordSpace*l.size {
			p.Glyphs, run.Classes = append(p.Glyphs, glyph.Glyph{Text: ' ', Start: pen, End: start}), glyph.Space
		}
		var width float32
		for _, r := range w.text {
			width += usualWidth(r)
		}
		const leastScale = 0.3 // where boxes overlap, the letters must still not be taken for overprinting
		scale := max((w.end-start)/max(width, 0.1), leastScale*l.size)
		pen = start
		for _, r := range w.text {
			g := glyph.Glyph{Text: r, Start: pen, End: pen + usualWidth(r)*scale}
			p.Glyphs, pen, run.Classes = append(p.Glyphs, g), g.End, run.Classes|glyph.ClassOf(r)
		}
		run.To = int32(len(p.Glyphs))
		p.Runs = append(p.Runs, run)
	}
}
