package lexicon

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func lexiconOf(text string) *Lexicon {
	l := new(Lexicon)
	for word := range strings.FieldsSeq(text) {
		l.Add(AppendKeys(nil, []byte(word), HasCompounds([]byte(word))))
	}
	return l
}

// nthWord returns a different word for each number.
func nthWord(i int) []byte {
	return []byte(strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%07d", i)))
}

func TestUses(t *testing.T) {
	for _, test := range []struct {
		name, text, word string
		want             int
	}{
		{"nothing has been read", "", "tide", 0},
		{"each use counts", "tide and tide", "tide", 2},
		{"counting stops at seven", strings.Repeat("tide ", 20), "tide", 7},
		{"a capital makes no other word", "Tide tide", "tide", 2},
		{"nor does a Cyrillic capital", "Река река", "река", 2},
		{"nor an accented one", "École école", "école", 2},
		{"an ideograph is no part of a word", "潮", "潮", 0},
		{"a letter whose capital is longer counts once", "ße", "ße", 1},
		{"a letter without case counts once", "שלום", "שלום", 1},
		{"punctuation before a word is left off", "(tide", "tide", 1},
		{"punctuation after a word is left off", "tide,", "tide", 1},
		{"so are typographic quotes", "“tide” «tide»", "tide", 2},
		{"so are ideographs", "潮tide潮", "tide", 1},
		{"a letter alone is not counted", "a tide", "a", 0},
		{"a compound's head counts with its hyphen", "tide-mill", "tide-", 1},
		{"a compound's tail counts with its hyphen", "spring-tide-mill", "-mill", 1},
		{"a compound's parts are not words", "tide-mill", "tide", 0},
		{"a dash before a word makes no compound", "-tide", "-tide", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, lexiconOf(test.text).uses([]byte(test.word)))
		})
	}
}

func TestCountsSurviveGrowth(t *testing.T) {
	const words = 20000
	l, strays := new(Lexicon), 0
	for i := range words {
		l.Add(AppendKeys(nil, nthWord(2*i), false))
	}
	for i := range words {
		assert.Positive(t, l.uses(nthWord(2*i)))
		strays += l.uses(nthWord(2*i + 1))
	}
	assert.Less(t, strays, 20)
}

func TestAFullLexiconTakesNoNewWords(t *testing.T) {
	l, keys := lexiconOf("tide"), make([]Key, 2*maxSlots)
	for i := range keys {
		keys[i] = Key(i+1) * 0x9e3779b1 &^ countMask
	}
	l.Add(keys)
	l.Add(AppendKeys(nil, []byte("tide"), false))
	assert.Len(t, l.slots, maxSlots)
	assert.Equal(t, maxWords, l.used)
	assert.Equal(t, 2, l.uses([]byte("tide")))
}

func TestANumberHasNoKey(t *testing.T) {
	assert.Empty(t, AppendKeys(nil, []byte("1024"), false))
}

func TestAWordAtTheEndOfItsBufferHasTheSameKey(t *testing.T) {
	text := []byte("tide tables")
	assert.Equal(t, AppendKeys(nil, text[:4], false), AppendKeys(nil, text[:4:4], false))
}
