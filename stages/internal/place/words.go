package place

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

// A word is divided at a gap of more than this many ems, as where a bracket of right-to-left text stands at the far
// end of a Latin phrase.
const widestGapInWord = 1.5

// A Splitter divides the text of blocks into words, as it is written piece by piece.
type Splitter struct {
	Words []block.Word
	first int // of the block being written
	line  int
	// last is the setting of the last word. It is on no line after a break.
	last setting
}

// EndBlock starts the words of another block.
func (s *Splitter) EndBlock() { s.first, s.line, s.last = len(s.Words), 0, setting{} }

// Take returns the words so far in memory of their own, and starts afresh.
func (s *Splitter) Take() []block.Word {
	words := slices.Clone(s.Words)
	*s = Splitter{Words: s.Words[:0]}
	return words
}

// Break says that what follows is on another line.
func (s *Splitter) Break() { s.last = setting{} }

// Truncate notes that the block has lost its last character, and has the given length now.
func (s *Splitter) Truncate(length int) {
	if n := len(s.Words) - 1; n >= s.first && s.Words[n].End > length {
		if s.Words[n].End = length; s.Words[n].Start >= length {
			s.Words = s.Words[:n]
		}
	}
}

// Add adds the words of some of a page's text, which stands at an offset of the block.
func (s *Splitter) Add(m *Map, text lines.Range, offset int) {
	rest, spots := m.page.TextOf(text), m.spots[text.From:text.To]
	for at := 0; at < len(rest); {
		size := spaceLength(rest[at:])
		if size == 0 {
			size = s.addWord(m, rest[at:], spots[at:], offset+at)
		}
		at += size
	}
}

// spaceLength returns the length of the space that text starts with, or 0.
func spaceLength(text []byte) int {
	if c := text[0]; c < utf8.RuneSelf {
		if c <= ' ' {
			return 1
		}
		return 0
	}
	if r, size := utf8.DecodeRune(text); unicode.IsSpace(r) {
		return size
	}
	return 0
}

// addWord adds the word that text starts with, and returns its length.
func (s *Splitter) addWord(m *Map, text []byte, spots []spot, offset int) int {
	length := wordLength(text)
	main := &m.settings[spots[0].setting]
	var box block.Box
	longest, done := 0, 0
	for done < length {
		set := &m.settings[spots[done].setting]
		size, start, end := stretchOf(text[done:length], spots[done:length], widestGapInWord*set.size)
		part := m.boxOf(set, start, end)
		if done == 0 {
			box = part
		} else if set.line != main.line || gapBetween(box, part) > widestGapInWord*set.size {
			break
		}
		if box, done = box.Union(part), done+size; size > longest {
			main, longest = set, size
		}
	}
	if len(s.Words) > s.first && !s.last.sharesLine(main) {
		s.line++
	}
	s.last = *main
	s.Words = append(s.Words, block.Word{
		Start: offset, End: offset + done, Page: m.page.Number, Line: s.line, Box: box, Font: main.font, Size: main.size,
	})
	return done
}

// wordLength returns the length of text up to a space, or to an edge of a character of a script that has none.
func wordLength(text []byte) int {
	at := 0
	for at < len(text) && text[at]-'!' <= '~'-'!' {
		at++
	}
	for solid := false; at < len(text) && text[at] > ' '; {
		r, size := utf8.DecodeRune(text[at:])
		alone := script.BreaksAnywhere(r)
		if at > 0 && ((alone || solid) && !isMark(r) || unicode.IsSpace(r)) {
			break
		}
		at, solid = at+size, solid || alone
	}
	return at
}

func isMark(r rune) bool {
	const firstKana, lastKana, firstIdeograph, lastIdeograph = 0x3041, 0x3096, 0x30a0, 0x9fff // spares most CJK text the search
	return (r < firstKana || r > lastKana) && (r < firstIdeograph || r > lastIdeograph) && unicode.IsMark(r)
}

// stretchOf returns the length and extent of the first characters of text that have one setting, and no wide gap.
func stretchOf(text []byte, spots []spot, widestGap float32) (size int, start, end float32) {
	first := spots[0]
	start, end = first.start, first.end
	for size = 1; size < len(text); size++ {
		if !utf8.RuneStart(text[size]) {
			continue
		}
		s := spots[size]
		if s.setting != first.setting || s.start > end+widestGap || s.end < start-widestGap {
			break
		}
		if s.start < start { // cheaper than min, which minds NaN
			start = s.start
		}
		if s.end > end {
			end = s.end
		}
	}
	return size, start, end
}

func gapBetween(a, b block.Box) float32 { return max(a.X0-b.X1, b.X0-a.X1, a.Y0-b.Y1, b.Y0-a.Y1) }

// sharesLine reports whether two settings are of one line, or of two that stand side by side.
func (s *setting) sharesLine(t *setting) bool {
	if s.line == t.line || s.line == 0 {
		return s.line != 0
	}
	height := min(s.bottom-s.top, t.bottom-t.top)
	return s.angle == t.angle && approx.Near((s.top+s.bottom)/2, (t.top+t.bottom)/2, height/2)
}

// AddToLines gives their words to the blocks of [lines.Page.AsBlocks].
func (m *Map) AddToLines(blocks []block.Block) {
	var s Splitter
	for i := range blocks {
		s.Add(m, m.page.Lines[i].Text, 0)
		blocks[i].Words = s.Take()
	}
}
