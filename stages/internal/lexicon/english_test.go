package lexicon

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsEnglish(t *testing.T) {
	for word := range strings.FieldsSeq("aardvark an Harbour harbor HARBOURS breakwater zygotes") {
		assert.True(t, IsEnglish([]byte(word)), word)
	}
	for _, word := range []string{"", "a", "harbo", "harbourx", "crossplatform", "café", "it's", "zzz"} {
		assert.False(t, IsEnglish([]byte(word)), word)
	}
	assert.True(t, IsEnglish([]byte("har"), nil, []byte("bour")))
}

func FuzzIsEnglish(f *testing.F) {
	f.Add("har", "bour")
	f.Fuzz(func(t *testing.T, a, b string) {
		assert.Equal(t, IsEnglish([]byte(a+b)), IsEnglish([]byte(a), []byte(b)))
	})
}

func TestTheWordListDecidesWhatTheDocumentCannot(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"two words that make none are a compound", dividing(""), "a cross-|platform tool", "a cross-platform tool"},
		{"also at the start of a sentence", dividing(""), "Fine-|tuning helps", "Fine-tuning helps"},
		{"two words that make one are joined", dividing("break water"), "the break-|water", "the breakwater"},
		{"unless the document divides none", document{lineEnds: 100}, "they co-|operate", "they co-operate"},
		{"syllables are joined even there", document{lineEnds: 100}, "they are em-|ployed", "they are employed"},
		{"and in a compound", dividing(""), "a single, me-|dium-sized bundle", "a single, medium-sized bundle"},
		{"or has shown no divided word", document{lineEnds: 15}, "it opened in-|flight today", "it opened in-flight today"},
		{"a doubled vowel is parted", dividing(""), "the fever re-|emerged there", "the fever re-emerged there"},
		{"some prefixes are mostly parted", dividing(""), "with non-|nautical words", "with non-nautical words"},
		{"the document outranks the list", dividing("filesystem"), "the file-|system", "the filesystem"},
		{"also with the other number", dividing("filesystem"), "the file-|systems", "the filesystems"},
		{"a prefix coins a word", dividing(""), "the over-|fitting", "the overfitting"},
		{"so does a suffix", dividing(""), "the keel-|less boat", "the keelless boat"},
		{"a name is joined", dividing(""), "with Mr Salt-|field", "with Mr Saltfield"},
		{"other languages are not looked up", dividing(""), "nous avons voulu les comment-|aires", "nous avons voulu les commentaires"},
		{"though their syllables be English", dividing(""), "wir wollen einen neuen hand-|lung", "wir wollen einen neuen handlung"},
	})
}
