package block

import (
	"slices"
	"sort"
	"strings"
)

// A Word is a stretch of a block's text between spaces, and where it is printed. One that a line break divides is
// two. In scripts without spaces, such as Chinese, Japanese and Thai, each character is one.
type Word struct {
	Start, End int // in the block's Text
	Page       int
	Line       int    // which of the block's printed lines it is on, from 0
	Box        Box    // the bounds of its em boxes
	Font       string // Font and Size, in points, are those of most of it. The name may be empty.
	Size       float32
}

// A Rect is a box on a page.
type Rect struct {
	Page int
	Box  Box
}

// Rects returns the bounds of the words that Text[start:end] touches, one for each printed line. It returns nil
// if the block has no Words.
func (b *Block) Rects(start, end int) (rects []Rect) {
	words := b.Words[sort.Search(len(b.Words), func(i int) bool { return b.Words[i].End > start }):]
	for i := 0; i < len(words) && words[i].Start < end && start < end; i++ {
		if w := &words[i]; i > 0 && w.sharesLine(&words[i-1]) {
			rects[len(rects)-1].Box = rects[len(rects)-1].Box.Union(w.Box)
		} else {
			rects = append(rects, Rect{w.Page, w.Box})
		}
	}
	return rects
}

func (w *Word) sharesLine(other *Word) bool { return w.Line == other.Line && w.Page == other.Page }

// words makes one word of those that the edit touches on its first line, to hold the new text.
func (e edit) words(old []Word, text string) []Word {
	from := sort.Search(len(old), func(i int) bool { return old[i].End > e.start })
	words := append(slices.Grow([]Word(nil), len(old)), old[:from]...)
	for i, w := range old[from:] {
		switch touched := w.Start < e.end; {
		case i == 0 && touched:
			w.Start, w.End = min(w.Start, e.start), e.after(w.End)
		case touched && w.sharesLine(&old[from]):
			first := &words[len(words)-1]
			first.End, first.Box = e.after(w.End), first.Box.Union(w.Box)
			continue
		default:
			w.Start, w.End = e.after(w.Start), e.after(w.End)
		}
		words = append(words, w)
	}
	return append(words[:from], splitAtSpaces(words[from:], text, e.newEnd)...)
}

// splitAtSpaces drops empty words, and divides those that start before an offset at their spaces.
func splitAtSpaces(words []Word, text string, before int) (split []Word) {
	for i, w := range words {
		if w.Start > before {
			return append(split, words[i:]...)
		}
		w.End = min(max(w.End, 0), len(text)) // Text may have been set without Replace
		rest := text[min(max(w.Start, 0), w.End):w.End]
		for field := range strings.FieldsSeq(rest) {
			rest = rest[strings.Index(rest, field)+len(field):]
			part := w
			part.Start, part.End = w.End-len(rest)-len(field), w.End-len(rest)
			split = append(split, part)
		}
	}
	return split
}
