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

	firstSlots = 1 << 11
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

// keyOf hashes a word that is not empty, ignoring the case of ASCII letters.
func keyOf(word []byte) Key {
	const lower, mix = 0x2020202020202020, 0x9e3779b97f4a7c15
	var head, tail uint64
	switch n := len(word); {
	case n >= 8:
		head, tail = binary.LittleEndian.Uint64(word)|lower, binary.LittleEndian.Uint64(word[n-8:])|lower
		for rest := word[8:]; len(rest) > 8; rest = rest[8:] {
			head = head*mix ^ (binary.LittleEndian.Uint64(rest) | lower)
		}
	case n >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(word))|lower, uint64(binary.LittleEndian.Uint32(word[n-4:]))|lower
	default:
		head, tail = uint64(word[0])<<8|uint64(word[n/2])|lower, uint64(word[n-1])|lower
	}
	high, low := bits.Mul64(head*mix+uint64(len(word)), tail^mix)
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
	if !isASCIILetter(word[0]) || !isASCIILetter(word[len(word)-1]) {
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
