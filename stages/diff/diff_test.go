package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
)

// document reads paragraphs divided by | and pages divided by /. One that starts with * is a note, and
// one that starts with $ is code.
func document(text string) (paragraphs []Paragraph) {
	kinds := map[byte]block.Kind{'*': block.Footnote, '$': block.Code}
	for page, texts := range strings.Split(text, "/") {
		for index, text := range strings.FieldsFunc(texts, func(r rune) bool { return r == '|' }) {
			paragraphs = append(paragraphs, Paragraph{Text: text, Kind: kinds[text[0]], Page: page + 1, Index: index})
		}
	}
	return paragraphs
}

func marked(c Change) string {
	var text strings.Builder
	for _, e := range c.Edits() {
		text.WriteString(e.Kept)
		if e.Removed != "" || e.Added != "" {
			fmt.Fprintf(&text, "[%s>%s]", e.Removed, e.Added)
		}
	}
	return text.String()
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"nothing", "", "", ""},
		{"from nothing", "", "a", "[>a]"},
		{"an inserted page", "a|b/c", "a|b/x|y/c", "[>x]|[>y]"},
		{"a reflow", "a|b|c/d", "a/b|c|d", ""},
		{"a rewrite in place", "a|b|c", "a|x|c", "[b>x]"},
		{"an edit among additions", "a|the sea is calm|b", "a|new|the sea is rough|more|b", "[>new]|the sea is [calm>rough]|[>more]"},
		{"a move", "a|b|c", "b|c|a", "[a>]|[>a]"},
		{"a note that moves with the page", "a|*note/b|c", "a|b|*note/c", ""},
		{"an edited note keeps its place", "a 1|*note 1|b/c 1", "a 2|b|*note 2/c 2", "a [1>2]|*note [1>2]|c [1>2]"},
		{"divided by a page", "a|one two three four", "a|one two/three four", ""},
		{"divided by the author", "one two three four", "one two three|four", "one two three[ four>]|[>four]"},
		{"spacing in prose", "2022 年", "2022年", ""},
		{"spacing in code", "$if\n  x", "$if\nx", "$if\n[  >]x"},
		{"words run together", "1 000 m", "1000 m", "[1 000>1000] m"},
		{"neighbouring words", "a b c d e", "a x y d e", "a [b c>x y] d e"},
		{"punctuation", "Stop, now.", "Stop; now.", "Stop[,>;] now."},
		{"Japanese", "吾輩は猫である。", "吾輩は犬である。", "吾輩は[猫>犬]である。"},
		{"a mark stays with its base", "葛\U000E0100城", "葛\U000E0101城", "[葛\U000E0100>葛\U000E0101]城"},
	} {
		var got []string
		for _, change := range Compare(document(c.before), document(c.after)) {
			got = append(got, marked(change))
		}
		assert.Equal(t, c.want, strings.Join(got, "|"), c.name)
	}
}

func randomWords(random *rand.Rand, count, vocabulary int) []string {
	words := make([]string, count)
	for i := range words {
		words[i] = fmt.Sprint("w", random.IntN(vocabulary))
	}
	return words
}

func editsGiveBothTexts(t *testing.T, before, after string) (changed int) {
	t.Helper()
	var a, b strings.Builder
	for _, e := range (Change{&Paragraph{Text: before}, &Paragraph{Text: after}}).Edits() {
		a.WriteString(e.Kept + e.Removed)
		b.WriteString(e.Kept + e.Added)
		changed += len(strings.Fields(e.Removed)) + len(strings.Fields(e.Added))
	}
	require.Equal(t, before, a.String())
	require.Equal(t, after, b.String())
	return changed
}

func TestAFewEditsStayFew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, vocabulary := range []int{2, 10, 100, 10000} {
		for _, edits := range []int{1, 2, 5, 10, 30, 100, 300} {
			before := randomWords(random, 5000, vocabulary)
			after := slices.Clone(before)
			for range edits {
				at := random.IntN(len(after))
				after = slices.Replace(after, at, at+random.IntN(2), randomWords(random, random.IntN(2), vocabulary)...)
			}
			changed := editsGiveBothTexts(t, strings.Join(before, " "), strings.Join(after, " "))
			assert.LessOrEqual(t, changed, 2*edits, "vocabulary of %d", vocabulary)
		}
	}
}

func FuzzEdits(f *testing.F) {
	f.Add("a b\n c。", " a\tc猫\u0301")
	f.Fuzz(func(t *testing.T, before, after string) {
		editsGiveBothTexts(t, before, after)
		assert.Empty(t, Compare(document(before), document(before)))
		for _, c := range Compare(document(before), document(after)) {
			assert.NotEqual(t, c.Old.text(), c.New.text())
		}
	})
}

func randomBook(seed uint64, suffix string) []Paragraph {
	random := rand.New(rand.NewPCG(seed, 0))
	book := make([]Paragraph, 5000)
	for i := range book {
		book[i] = Paragraph{Text: strings.Join(randomWords(random, 20, 5000), " ") + suffix, Page: i / 10, Index: i % 10}
	}
	return book
}

func TestParagraphsArePairedWhenAllHaveChanged(t *testing.T) {
	before, after := randomBook(1, "."), randomBook(1, "!")[7:]
	changes := Compare(before, after)
	require.Equal(t, len(before), len(changes)) //nolint:testifylint // Len would print them all
	for i, c := range changes[7:] {
		require.Equal(t, Change{&before[7+i], &after[i]}, c)
	}
}

func BenchmarkCompare(b *testing.B) {
	before := randomBook(1, "")
	for name, after := range map[string][]Paragraph{"same": before, "all edited": randomBook(1, "."), "unrelated": randomBook(2, "")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compare(before, after)
			}
		})
	}
}
