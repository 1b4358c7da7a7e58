// Package lexicon dehyphenates: it decides whether a line break stands for a space, a hyphen or nothing,
// from the words that the document uses elsewhere and a list of English ones.
package lexicon

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// A Key is the hash of a word. Its low bits are not part of the hash: they are flags in a key that is
// being added, and a count in a slot of the hash table.
type Key uint32

const (
	// countMask selects the low bits.
	countMask = 1<<3 - 1
	// lowerCompound flags a word with a small letter after its last hyphen, and upperCompound a capital.
	lowerCompound Key = 1
	upperCompound Key = 2

	// The hash table starts with minSlots. It grows by a factor when it is half full, up to maxSlots,
	// which bounds its memory; it then takes no new word past maxWords.
	minSlots = 1 << 12
	growth   = 4
	maxSlots = 1 << 20
	maxWords = maxSlots * 3 / 4

	// keyOf reads a word in chunks of this many bytes.
	chunk = 8
)

// A Lexicon counts the words of a document. The zero value is empty.
type Lexicon struct {
	slots []Key
	used  int
	// How many compounds go on with a small letter, as English ones do, and with a capital, as German ones.
	lowerCompounds, upperCompounds int
	// What the line breaks so far have shown: at hyphens in plain words, in compounds, and in Korean.
	hyphens, compoundHyphens, korean breakStats
	// How many line ends there were, and how many of them had a hyphen of each kind.
	lineEnds, hardHyphens, softHyphens int
	syllables                          *syllables // nil until there is Korean
}

// Add counts words.
func (l *Lexicon) Add(keys []Key) {
	for l.used+len(keys) >= len(l.slots)/2 && len(l.slots) < maxSlots {
		l.grow()
	}
	for _, key := range keys {
		if key&countMask != 0 {
			l.lowerCompounds += int(key & lowerCompound)
			l.upperCompounds += int(key&upperCompound) / int(upperCompound)
			key &^= countMask
		}
		if slot := l.slot(key); *slot != 0 {
			*slot += 1 - (*slot&countMask+1)/(countMask+1) // up to countMask, with no branch to mispredict
		} else if l.used < maxWords {
			*slot = key + 1
			l.used++
		}
	}
}

func (l *Lexicon) grow() {
	old := l.slots
	l.slots = make([]Key, max(minSlots, growth*len(old)))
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

// count returns how often a word was seen, up to countMask.
func (l *Lexicon) count(word []byte) int {
	if len(l.slots) == 0 {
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
	if cap(word) < chunk {
		word = append(make([]byte, 0, chunk), word...)
	}
	beyond, tailAt := uint(8*max(chunk-n, 0))&63, max(n-chunk, 0)
	head := (binary.LittleEndian.Uint64(word[:chunk]) | lower) << beyond
	tail := (binary.LittleEndian.Uint64(word[tailAt:tailAt+chunk]) | lower) << beyond
	high, low := bits.Mul64(head*mix+uint64(n), tail^mix)
	return Key((high^low)*mix>>32) &^ countMask
}

// HasCompounds reports whether any word of text may have a hyphen in it.
func HasCompounds(text []byte) bool { return bytes.IndexByte(text, '-') >= 0 }

// AppendKeys appends the key of a word without its punctuation. If it may be a compound, it also
// appends those of its parts with their hyphens: "stack-" and "-based".
func AppendKeys(keys []Key, word []byte, compound bool) []Key {
	if len(word) <= 1 {
		return keys
	}
	if !startsWithLetter(word) || !endsWithLetter(word) {
		if word = trim(word); len(word) == 0 {
			return keys
		}
	}
	keys = append(keys, keyOf(word))
	if !compound {
		return keys
	}
	if first := bytes.IndexByte(word, '-'); first > 0 {
		tail := word[bytes.LastIndexByte(word, '-'):]
		keys[len(keys)-1] |= caseOfCompound(tail[1:])
		keys = append(keys, keyOf(word[:first+1]), keyOf(tail))
	}
	return keys
}
