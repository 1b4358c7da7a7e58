// Package lexicon settles what a line end stands for, a space, a hyphen or nothing, from the words
// that the document uses elsewhere.
package lexicon

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// A Key is the hash of a word. Its low bits are zero, but for those of lowerCompound.
type Key uint32

const (
	// A slot holds a key and, in these bits, how often it was seen.
	countMask = 1<<3 - 1
	// lowerCompound marks a word with a small letter after a hyphen, and upperCompound a capital.
	lowerCompound Key = 1
	upperCompound Key = 2

	firstSlots = 1 << 12
	// A lexicon stops growing at this many slots, which bounds its memory.
	mostSlots = 1 << 20
)

// A Lexicon counts the words of a document. The zero value is empty.
type Lexicon struct {
	slots []Key
	used  int
	// How many compounds go on with a small letter, as English ones do, and with a capital, as German ones.
	lowerCompounds, upperCompounds int
	// What the open seams so far have shown.
	hyphens, compoundHyphens, korean tally
	// How many line ends there were, and how many of them had a hyphen of each kind.
	lineEnds, hardHyphens, softHyphens int
	syllables                          *syllables // nil until there is Korean
}

// Add counts words.
func (l *Lexicon) Add(keys []Key) {
	for 2*(l.used+len(keys)) >= len(l.slots) && len(l.slots) < mostSlots {
		l.grow()
	}
	for _, key := range keys {
		if key&countMask != 0 {
			l.lowerCompounds += int(key & lowerCompound)
			l.upperCompounds += int(key&upperCompound) / int(upperCompound)
			key &^= countMask
		}
		switch slot := l.slot(key); {
		case *slot == 0 && 4*l.used < 3*len(l.slots):
			*slot = key + 1
			l.used++
		case *slot != 0 && *slot&countMask < countMask:
			*slot++
		}
	}
}

func (l *Lexicon) grow() {
	old := l.slots
	l.slots = make([]Key, max(firstSlots, 4*len(old)))
	clear(l.slots) // fresh memory that is read before it is written faults twice
	for _, slot := range old {
		if slot != 0 {
			*l.slot(slot &^ countMask) = slot
		}
	}
}

// slot returns the slot that holds the key, or the empty one that would.
func (l *Lexicon) slot(key Key) *Key {
	mask := len(l.slots) - 1
	for at := int(key >> 8); ; at++ {
		if slot := &l.slots[at&mask]; *slot == 0 || *slot&^countMask == key {
			return slot
		}
	}
}

func (l *Lexicon) count(word []byte) int {
	if len(l.slots) == 0 || len(word) == 0 {
		return 0
	}
	return int(*l.slot(keyOf(word)) & countMask)
}

// keyOf hashes the length and the first and last eight bytes of a word that is not empty, ignoring the
// case of ASCII letters. It reads eight bytes at once, even of a shorter word, so as not to branch on
// the length; that is quickest if the word has the capacity.
func keyOf(word []byte) Key {
	const lower, mix = 0x2020202020202020, 0x9e3779b97f4a7c15
	n := len(word)
	if cap(word) < 8 {
		word = append(make([]byte, 0, 8), word...)
	}
	beyond, tailAt := uint(8*max(8-n, 0))&63, max(n-8, 0)
	head := (binary.LittleEndian.Uint64(word[:8]) | lower) << beyond
	tail := (binary.LittleEndian.Uint64(word[tailAt:tailAt+8]) | lower) << beyond
	high, low := bits.Mul64(head*mix+uint64(n), tail^mix)
	return Key((high^low)*mix>>32) &^ countMask
}

// HasCompounds reports whether any word of text may have a hyphen in it.
func HasCompounds(text []byte) bool { return bytes.IndexByte(text, '-') >= 0 }

// AppendKeys appends the key of a word without its punctuation. If it may be a compound, it also
// appends those of its parts with their hyphens: "stack-" and "-based".
func AppendKeys(keys []Key, word []byte, compound bool) []Key {
	if len(word) < 2 {
		return keys
	}
	if !opensWord(word[0]) || !closesWord(word) {
		if word = trim(word); len(word) == 0 {
			return keys
		}
	}
	keys = append(keys, keyOf(word))
	if !compound {
		return keys
	}
	if first := bytes.IndexByte(word, '-'); first > 0 && first < len(word)-1 {
		tail := word[bytes.LastIndexByte(word, '-'):]
		keys[len(keys)-1] |= caseOfCompound(tail[1:])
		keys = append(keys, keyOf(word[:first+1]), keyOf(tail))
	}
	return keys
}
