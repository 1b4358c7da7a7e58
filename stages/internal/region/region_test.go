package region_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/region"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

const long = "the boats leave the harbour at"

func rows(texts ...string) string { return st.Rows(st.Roman, 72, 300, texts...) }

func put(font string, x, y float64, text string) string { return st.Put(font, 10, x, y, text) }

// set lays out a paragraph in the notation of [st.Story.Set].
func set(t *testing.T, text string) *region.Page {
	t.Helper()
	book := st.NewBook(612, 792)
	book.Story(st.Frame{Page: 1, X: 72, Y: 300, Width: 300, Height: 300}).Set(st.Style{}, text)
	return pagetest.Regions(t, book.Bytes())
}

func TestWhichRowsPlainlyWrap(t *testing.T) {
	for _, test := range []struct {
		name, content string
		want          bool
	}{
		{"the rest of a sentence", rows(long, "dawn"), true},
		{"a number that wrapped", rows(long, "6. So it goes"), true},
		{"the rest of an item", rows("a) "+long, "dawn"), true},
		{"CJK on a wide grid", put(st.Roman, 72, 300, "港の事務所では毎朝入ってきた船の") + put(st.Roman, 72, 329, "名前を"), true},
		{"not Latin on that grid", put(st.Roman, 72, 300, long) + put(st.Roman, 72, 329, "dawn"), false},
		{"not the next item", rows("a) "+long, "b) the nets"), false},
		{"not a bullet", rows(long, "• dawn"), false},
		{"not after a short row", rows("Boats", long), false},
		{"not after a tab", rows("Boats", "dawn") + put(st.Roman, 180, 300, "at sea"), false},
		{"not in another style", rows(long) + put(st.Bold, 72, 312, "dawn"), false},
		{"not in another size", rows(long) + st.Put(st.Roman, 8, 72, 312, "dawn"), false},
		{"not the limit of a sum", rows(long) + put(st.Roman, 72, 306, "n"), false},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, pagetest.Regions(t, st.Typeset(test.content)).Wraps(1))
		})
	}
}

func TestLeadingOfASize(t *testing.T) {
	stats := region.Stats{BodySize: 10, Leading: []region.Leading{{Size: 10, Step: 20}, {Size: 9, Step: 11}}}
	assert.InDelta(t, 11, stats.LeadingOf(9), 0.01, "as measured")
	assert.InDelta(t, 20, stats.LeadingOf(11), 0.01, "as for a size that is mixed with it")
	assert.InDelta(t, 40, stats.LeadingOf(20), 0.01, "in proportion to the body's")
}

func TestTextAsItIsPrinted(t *testing.T) {
	for _, test := range []struct{ name, content, want string }{
		{"a spread word", rows("摘　要"), "摘要"},
		{"one in several lines", put(st.Roman, 72, 300, "請") + put(st.Roman, 98, 300, "求") + put(st.Roman, 124, 300, "書"), "請求書"},
		{"not a name", rows("林 弘和"), "林 弘和"},
		{"a spread row", rows("港の事務所が帳面を預けた先は", "港 湾 局"), "港の事務所が帳面を預けた先は港湾局"},
		{"not short Korean words", rows("일 이 삼 사 오"), "일 이 삼 사 오"},
		{"a drop cap that is a word", st.Put(st.Roman, 30, 72, 312, "A") + st.Rows(st.Roman, 87, 300, "boat leaves the harbour", "at dawn"), "A boat leaves the harbour at dawn"},
		{"a line break is a space", rows(long, "dawn."), long + " dawn."},
		{"but not after a hyphen", rows(long+" day-", "break."), long + " day-break."},
		{"a listing is one line", st.Rows(st.Mono, 72, 200, "  a  b", "c") + rows(long, long), "a b c"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := pagetest.Regions(t, st.Typeset(test.content))
			r := &p.Regions[0]
			assert.Equal(t, test.want, p.Text(r))
			assert.Equal(t, test.want, string(p.Opening(r, len(test.want))))
		})
	}
}

func TestSpaceBetweenTheLinesOfARow(t *testing.T) {
	for _, test := range []struct {
		name, first, second string
		gap                 float32
		want                uint8
	}{
		{"words that touch have none", "O", "nce", 0, 0},
		{"words that are apart have one", "low", "tide", 5, 1},
		{"so do words that overlap", "low", "tide", -3, 1},
		{"spread ideographs have none", "目", "次", 5, 0},
		{"an ideograph and a word have one", "目", "tide", 5, 1},
		{"so do a word and an ideograph", "low", "次", 5, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := pagetest.Regions(t, st.Typeset(rows(test.first, "", "", test.second, long)))
			first, second := p.Items[0], p.Items[1]
			first.Line.Words, second.Line.Words = region.Range{}, region.Range{} // layout has given them up
			second.Start, second.End = first.End+test.gap, first.End+test.gap+second.Width()
			prose := p.StartProse()
			prose.Add(&first, false)
			prose.Add(&second, false)
			assert.Equal(t, test.want, p.Pieces[len(p.Pieces)-1].Spaces)
		})
	}
}

func TestWhatAHyphenAtALineEndIs(t *testing.T) {
	const start = "The boats that leave the harbour are in "
	for text, want := range map[string]lexicon.LineBreak{
		"day-\nlight.":           lexicon.Hyphen,
		"day\u00ad\nlight.":      lexicon.SoftHyphen,
		"1990\u00ad\n1999.":      lexicon.Closed,
		"`day-\nlight` too.":     lexicon.CodeHyphen,
		"`day-`\nlight `too`.":   lexicon.Hyphen,
		"`a` day-\n`light` too.": lexicon.Hyphen,
	} {
		assert.Equal(t, want, set(t, start+text).Pieces[1].Break, "%q", text)
	}
}

func TestOnlyWholeWordsAreListed(t *testing.T) {
	for _, test := range []struct {
		name, text string
		halves     []string
	}{
		{"a space parts words", "the boats leave the harbour\nat dawn", nil},
		{"a hyphen may part halves", "the boats leave the har-\nbour at dawn", []string{"har-", "bour"}},
		{"so may any break in Korean", "우리는 오늘도 넓은 바다\n에서 헤엄을 친다.", []string{"바다", "에서", "친다."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var want []lexicon.Key
			for word := range strings.FieldsSeq(test.text) {
				if !slices.Contains(test.halves, word) {
					want = lexicon.AppendKeys(want, []byte(word), false)
				}
			}
			assert.Equal(t, want, set(t, test.text).Words)
		})
	}
}

func TestSpansAtTheEndsOfALine(t *testing.T) {
	for text, want := range map[string][2]bool{"*low* tide": {true, false}, "low *tide*": {false, true}, "a *low* tide": {}} {
		p := set(t, text)
		assert.Equal(t, want, [2]bool{p.OpeningSpan(&p.Items[0]).Style != 0, p.ClosingSpan(&p.Items[0]).Style != 0}, text)
	}
}

func TestASliceOfARowHasItsOwnBounds(t *testing.T) {
	p := pagetest.Regions(t, st.Typeset(put(st.Roman, 72, 40, "Tides")+put(st.Roman, 200, 40, "7")+rows(long, long)))
	assert.InDelta(t, 200, p.Slice(&p.Regions[0], 1, 2).Box.X0, 0.01)
}

func TestTextIsAtAnEdgeOnlyIfAllOfItIs(t *testing.T) {
	f := region.Features{Edge: region.Top}
	f.Add(region.Features{})
	assert.Equal(t, region.NoEdge, f.Edge)
}

func TestAnIndentedQuotationIsNotFlush(t *testing.T) {
	p := pagetest.Regions(t, st.Typeset(rows("「船が出る」", "  「帆を張れ」")))
	assert.True(t, p.OpensFlushQuote(&p.Rows[0]))
	assert.False(t, p.OpensFlushQuote(&p.Rows[1]))
}
