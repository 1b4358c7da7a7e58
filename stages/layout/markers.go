package layout

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
)

// A marker is the bullet or number that opens a row.
type marker struct {
	kind markerKind
	// length is in bytes, and body is where the text after it starts.
	length int32
	body   float32
}

type markerKind uint8

const (
	noMarker markerKind = iota
	// A possible marker is also found at the start of a wrapped line: "2." or "-".
	possibleMarker
	// A sure marker is a bullet, or a possible one that is set off by more than a word space.
	sureMarker
)

// A marker is set off if the gap after it is this many times the row's next gap.
const setOff = 1.45

// markerOf finds the marker of a row.
func (w *Worker) markerOf(r *row) marker {
	items := w.itemsOf(r)
	words := w.in.WordsOf(items[0].Line)
	text := w.in.TextOf(words[0].Text)
	kind := markerKindOf(text)
	if kind == noMarker {
		if c, size := utf8.DecodeRune(text); size > 1 && size < len(text) && isBullet(c) && c != utf8.RuneError {
			return marker{possibleMarker, int32(size), r.start + r.size}
		}
		// Word processors use a typewriter "o" as a bullet.
		if len(items) == 1 || string(text) != "o" || len(words) > 1 || r.style&block.Monospace != 0 {
			return marker{}
		}
		kind = sureMarker
	}
	m := marker{kind: kind, length: int32(len(text))}
	switch {
	case len(words) > 1:
		m.body, _ = w.mirrored(words[1].Start, words[1].End)
		if len(words) > 2 && approx.Abs(words[1].Start-words[0].End) > setOff*approx.Abs(words[2].Start-words[1].End) && text[len(text)-1] != '.' {
			m.kind = sureMarker
		}
	case len(items) > 1:
		m.body = items[1].start
		if next := w.in.WordsOf(items[1].Line); len(next) > 1 && items[1].start-items[0].end > setOff*approx.Abs(next[1].Start-next[0].End) {
			m.kind = sureMarker
		}
	default:
		return marker{}
	}
	return m
}

func isBullet(c rune) bool {
	return c >= '■' && c <= '◿' || c >= '✓' && c <= '➾' || c >= '\uf020' && c <= '\uf0ff' || c >= '①' && c <= '⒛' ||
		strings.ContainsRune("•‣⁃∙・★☆☐☑☒♦⬥⬩", c)
}

func markerKindOf(word []byte) markerKind {
	if len(word) > len("（xviii）") {
		return noMarker
	}
	if c, size := utf8.DecodeRune(word); size == len(word) {
		switch {
		case c >= utf8.RuneSelf && isBullet(c):
			return sureMarker
		case strings.ContainsRune("-–−*·∗→⇒\ufffd", c):
			return possibleMarker
		}
		return noMarker
	}
	closer := script.Last(word)
	switch closer {
	case '.', ')', ']', '）', '．':
	default:
		return noMarker
	}
	count := word[:len(word)-utf8.RuneLen(closer)]
	if closer != '.' {
		count = bytes.TrimLeft(count, "([（")
	}
	if isCounter(count) {
		return possibleMarker
	}
	return noMarker
}

// isCounter reports whether text is a number of up to three digits, a letter, or a small Roman numeral.
func isCounter(text []byte) bool {
	switch n := utf8.RuneCount(text); {
	case n == 0:
		return false
	case n <= 3 && len(bytes.Trim(text, "0123456789０１２３４５６７８９")) == 0:
		return true
	case n == 1:
		c := script.First(text)
		return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 'а' && c <= 'я' || c >= 'א' && c <= 'ת'
	}
	return len(bytes.Trim(text, "ivx")) == 0 || len(bytes.Trim(text, "IVX")) == 0
}
