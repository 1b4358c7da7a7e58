package linebuilder_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/lines"
)

type lineTest struct {
	name, content string
	want          string // lines are parted by "|"
}

func build(t *testing.T, content string) *lines.Page {
	t.Helper()
	return process(t, st.Typeset(content), linebuilder.Options{})
}

func runLineTests(t *testing.T, tests []lineTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, strings.Join(texts(build(t, test.content)), "|")) })
	}
}

func sized(size, x, y float64, text string) string { return st.Put(st.Roman, size, x, y, text) }

// styles returns the text and style of each span of the page's first line.
func styles(page *lines.Page) (all []string) {
	line := page.AsBlocks().Blocks[0]
	for _, s := range line.Spans {
		all = append(all, styled(line.Text[s.Start:s.End], s.Style))
	}
	return all
}

func styled(text string, style block.Style) string { return fmt.Sprint(text, " ", style) }

func TestSpacedOutWords(t *testing.T) {
	runLineTests(t, []lineTest{
		{"letters close up", at(72, 100, "O R D E R"), "ORDER"},
		{"a wider gap parts words", at(72, 100, "T H E") + at(104, 100, "E N D"), "THE END"},
		{"in prose", at(72, 100, "it is the word g e s p e r r t in German type of that age"), "it is the word gesperrt in German type of that age"},
		{"with a colon", at(72, 100, "E X P O N E:"), "EXPONE:"},
		{"in Cyrillic", at(72, 100, "П Р И К А З"), "ПРИКАЗ"},
		{"not a chart of caseless letters", "4 Tc " + at(72, 100, "abd") + at(72, 120, "कखग"), "abd|क ख ग"},
		{"not an alphabet", at(72, 100, "A B C D E"), "A B C D E"},
		{"not the days of the week", at(72, 100, "S M T W T F S"), "S M T W T F S"},
		{"not a formula", at(72, 100, "a x + b y = e"), "a x + b y = e"},
		{"not a few letters in prose", at(72, 100, "take one of the keys w a s d from the board"), "take one of the keys w a s d from the board"},
		{"not code", st.Put(st.Mono, 10, 72, 100, "t a r x"), "t a r x"},
		{"typewritten", st.Put(st.Mono, 10, 72, 100, "I N V O I C E"), "INVOICE"},
		{"not a name", at(72, 100, "小川 弘和"), "小川 弘和"},
	})
}

func TestSpacedOutWordsKeepTheirSpansAndBounds(t *testing.T) {
	page := build(t, at(72, 100, "1. ")+st.Put(st.Bold, 10, 87, 100, "O R D E R ")+st.Put(st.Italic, 10, 137, 100, "now"))
	assert.Equal(t, []string{styled("ORDER", block.Bold), styled("now", block.Italic)}, styles(page))
	words := page.WordsOf(&page.Lines[0])
	require.Len(t, words, 3)
	assert.Equal(t, "ORDER", string(page.TextOf(words[1].Text)))
	assert.InDeltaSlice(t, []float32{87, 132}, []float32{words[1].Start, words[1].End}, 0.01)
}

func TestSpacesBesideCJK(t *testing.T) {
	english := strings.Repeat(at(72, 200, "harbour")+"1 0 0 1 0 -12 cm\n", 6)
	runLineTests(t, []lineTest{
		{"quoted in English", at(72, 100, "use") + st.Put(st.Bold, 10, 90, 100, "かな") + at(113, 100, "here") + english, "use かな here" + strings.Repeat("|harbour", 6)},
		{"in a name", at(72, 100, "小川") + at(95, 100, "弘和"), "小川 弘和"},
		{"between two fonts", at(72, 100, "小川") + st.Put(st.Italic, 10, 97, 100, "弘和"), "小川 弘和"},
		{"not a narrow gap there", at(72, 100, "表す") + st.Put(st.Italic, 10, 94.5, 100, "装置"), "表す装置"},
		{"where others are solid", at(72, 100, "次の") + st.Put(st.Mono, 10, 92, 100, "OS") + at(102, 100, "では") + st.Put(st.Mono, 10, 125, 100, "ls"), "次のOSでは ls"},
		{"not in a spread word", at(72, 100, "概") + at(86, 100, "要"), "概要"},
		{"not after a stop", at(72, 100, "です。") + at(105, 100, "次に"), "です。次に"},
		{"after a Latin comma", at(72, 100, "ため") + st.Put(st.Bold, 10, 92, 100, ",") + at(100, 100, "縦組"), "ため, 縦組"},
		{"after a term", st.Put(st.Bold, 10, 72, 100, "縦組み") + at(107, 100, "下向き"), "縦組み 下向き"},
		{"not in a stretched line", st.Put(st.Mono, 10, 72, 100, "Unix") + "0.5 Tc " + at(98, 100, "系では") + st.Put(st.Mono, 10, 135, 100, "sh"), "Unix系ではsh"},
		{"after a bullet", st.Put(st.Bold, 10, 72, 100, "•") + at(80, 100, "項目"), "• 項目"},
		{"wider than the line's usual gap", st.Put(st.Bold, 10, 72, 100, "a4") + at(87, 100, "用紙は") + st.Put(st.Bold, 10, 119.5, 100, "JIS"), "a4 用紙はJIS"},
	})
}

func TestWhatTakesNoRoom(t *testing.T) {
	joiner := func(x float64) string { return "q 0.1 Tz " + sized(2, x, 100, "\u200c") + " Q " }
	runLineTests(t, []lineTest{
		{"a joiner alone is no line", joiner(72), ""},
		{"a joiner parts no line", at(72, 100, "one") + joiner(87) + at(90, 100, "two"), "one two"},
		{"a joiner stays in Persian", at(72, 100, reversed("می\u200cروم")), "می\u200cروم"},
		{"a space over a ligature", at(72, 100, "diffi") + at(94, 100, " ") + at(97.5, 100, "culty"), "difficulty"},
		{"a soft hyphen in a cluster", "/Span<</ActualText<FEFF006F00AD>>>BDC " + at(72, 100, "o") + "EMC " + at(77, 100, "pen"), "open"},
		{"a space after a ligature", at(72, 100, "staff room"), "staff room"},
		{"a space without room in Persian", at(72, 100, reversed("روم")+" ") + at(87, 100, reversed("می")), "می\u200cروم"},
		{"a space before a last yeh", at(72, 100, reversed("الأساس ي في")), "الأساسي في"},
	})
}

func TestFractions(t *testing.T) {
	stack := func(above, below string) string { return sized(7, 78, 96, above) + sized(7, 78, 103.5, below) }
	runLineTests(t, []lineTest{
		{"a mixed number", at(72, 100, "7") + stack("3", "8") + st.Rule(78, 81.5, 97.5) + at(86, 100, "inches"), "7 3/8 inches"},
		{"a sum is bracketed", at(67, 100, "x ") + stack("a+b", "2") + st.Rule(78, 88.5, 97.5) + at(92, 100, "is"), "x (a+b)/2 is"},
		{"a slanted one", at(72, 100, "7") + sized(6, 77, 97, "3") + at(80, 100, "⁄") + sized(6, 85, 100, "8") + at(91, 100, "in"), "7 3/8 in"},
		{"indexes have no bar", at(73, 100, "x") + stack("22", "i") + at(85, 100, ", so"), "x22i, so"},
		{"a power whose sign has another font", at(72, 100, "10") + st.Put(st.Italic, 7, 82, 96, "−") + sized(7, 85.5, 96, "6"), "10⁻⁶"},
	})
	assert.Empty(t, styles(build(t, at(72, 100, "7")+stack("3", "8")+st.Rule(78, 81.5, 97.5)+at(86, 100, "inches"))))
}

func TestRowsBesideALargeSignAreNoIndexes(t *testing.T) {
	content := sized(20, 72, 100, "?") + at(86, 93, "why is it bad if the learner") + at(86, 105, "peeks at the data")
	assert.Equal(t, []string{"? why is it bad if the learner", "peeks at the data"}, texts(build(t, content)))
}

func TestLogos(t *testing.T) {
	page := build(t, at(72, 100, "L")+sized(7, 74.5, 98, "A")+at(77, 100, "T")+at(81, 102.2, "E")+at(85, 100, "X is"))
	assert.Equal(t, []string{"LaTeX is"}, texts(page))
	assert.Empty(t, styles(page))
	runLineTests(t, []lineTest{{"capitals on the line stay", at(72, 100, "LATEX"), "LATEX"}})
}

func TestDegreeSign(t *testing.T) {
	page := build(t, at(72, 100, "20")+sized(7, 82, 96, "◦")+at(85.5, 100, "C"))
	assert.Equal(t, []string{"20°C"}, texts(page))
	assert.Empty(t, styles(page))
}

func TestItalicCorrection(t *testing.T) {
	f := st.Put(st.Italic, 10, 72, 100, "f")
	runLineTests(t, []lineTest{
		{"before a stop", f + at(78.5, 100, ". So"), "f. So"},
		{"not before a word", f + at(78.5, 100, "is"), "f is"},
		{"not before an ellipsis", f + at(78.5, 100, "..."), "f ..."},
	})
}

func TestTextLayerHasNoStylesOfItsFont(t *testing.T) {
	const scan = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q 3 Tr "
	page := build(t, scan+st.Put(st.Mono, 10, 72, 100, "harbour")+st.Put(st.Mono, 8, 111, 101, "quay"))
	assert.Equal(t, []string{"harbour quay"}, texts(page))
	assert.Empty(t, styles(page))
}

func TestRareRuby(t *testing.T) {
	runLineTests(t, []lineTest{
		{"over Latin", at(72, 100, "an editor is") + small(89.5, 90.5, "エディター"), "an editor《エディター》 is"},
		{"over Latin words", at(72, 100, "so get out!") + small(89, 90.5, "ゲラウト・・"), "so ｜get out《ゲラウト・・》!"},
		{"not a caption well above Latin", at(72, 100, "an editor is") + small(89.5, 86.5, "エディター"), "an editor is|エディター"},
		{"under its base", at(72, 100, "あの東南は") + small(94.5, 106, "たつみ"), "あの東南《たつみ》は"},
		{"on the left", column(10, 300, 100, "あの東南は") + column(5, 295, 118, "たつみ"), "あの東南《たつみ》は"},
		{"on both sides", at(72, 100, "あの東南は") + small(92, 90.5, "とうなん") + small(94.5, 106, "たつみ"), "あの東南《とうなん／たつみ》は"},
		{"of the nearer line", at(72, 100, "あの東南は") + small(94.5, 106, "たつみ") + at(72, 119, "その方角に"), "あの東南《たつみ》は|その方角に"},
		{"before a mark of kanbun", at(72, 100, "賜") + small(82, 101.5, "レ") + at(87, 100, "死") + small(77, 90.5, "ハリテ"), "賜《ハリテ》レ死"},
		{"not a caption well below", at(72, 100, "あの東南は") + small(94.5, 110, "たつみ"), "あの東南は|たつみ"},
	})
}

func TestTextAboveLargerTextIsNoRuby(t *testing.T) {
	body := st.Rows(st.Roman, 72, 300, strings.Repeat("本文", 20))
	above := func(size float64, text string) string {
		return sized(size, 72, 82, text) + sized(20, 72, 100, "全体会合のご案内") + body
	}
	for name, content := range map[string]string{
		"a kicker":              above(10, "Japan WG"),
		"a numbered item":       above(10, "1. オープニング"),
		"the end of a question": above(8, "すか？"),
		"a phrase":              above(8, "コミュニティでチラシを配るなど"),
		"kana of the body size": sized(10, 72, 73, "そのあらまし") + sized(20, 72, 100, "全体会合") + body,
		"kana under kana":       sized(20, 72, 100, "ネットワーク化") + sized(9, 72, 112, "ができる") + body,
		"Latin over Latin":      sized(8, 72, 82, "public") + sized(20, 72, 100, "Answer はい") + body,
	} {
		assert.Empty(t, build(t, content).Readings, name)
	}
	for _, reading := range []string{"ぜんたいかいごう", "meeting"} {
		assert.Len(t, build(t, above(10, reading)).Readings, 1, reading)
	}
}

func TestRubyIsNotTheBodyText(t *testing.T) {
	assert.InDelta(t, 10, build(t, at(72, 100, "境界面")+small(67, 90.5, "インターフェース")).BodySize, 0.01)
}

func TestWarichu(t *testing.T) {
	rows := func(x float64) string {
		return small(x, 95.6, "上の") + st.Put(st.Bold, 5, x+10, 95.6, "12") + small(x+15, 95.6, "行と") + small(x, 100.6, "下の行")
	}
	runLineTests(t, []lineTest{
		{"in brackets", at(72, 100, "本文（") + rows(102) + at(127, 100, "）が続く"), "本文（上の12行と下の行）が続く"},
		{"at the start of a line", rows(72) + at(97, 100, "）が続く"), "上の12行と下の行）が続く"},
		{"drawn last", at(72, 100, "本文（") + at(127, 100, "）が続く") + at(72, 200, "他") + rows(102), "本文（上の12行と下の行）が続く|他"},
		{
			"vertical", column(10, 300, 100, "本文（") + column(5, 305, 125.6, "右の行") + column(5, 300, 125.6, "左の行") + column(10, 300, 145, "）です"),
			"本文（右の行左の行）です",
		},
	})
	page := build(t, at(72, 100, "本文の")+small(102, 95.6, "上の行")+small(102, 100.6, "下")+at(117, 100, "続き"))
	assert.Equal(t, []string{styled("上の行下", block.Lowered)}, styles(page))
}

func TestLevelTextWithRubyBesideVerticalText(t *testing.T) {
	vertical := column(10, 300, 100, "港の事務所では毎朝") + column(10, 200, 100, "船の名前を書き留める")
	level := small(240, 121, "ちん") + at(240, 130, "陳") + small(250, 121, "げん") + at(250, 130, "元")
	assert.Contains(t, texts(build(t, vertical+level)), "陳《ちん》元《げん》")
}

func TestMonthsInAColumnAreNoVerticalText(t *testing.T) {
	assert.Equal(t, []string{"4月", "5月", "6月"}, texts(build(t, st.Rows(st.Roman, 72, 100, "4月", "5月", "6月"))))
}

func TestShiftedStopsStayInTheirColumn(t *testing.T) {
	content := column(10, 300, 100, "毎朝") + at(306, 114, "、") + column(10, 300, 130, "船が来る") + at(306, 164, "。")
	assert.Equal(t, []string{"毎朝、船が来る。"}, texts(build(t, content)))
	assert.Equal(t, []string{"来ます2。"}, texts(build(t, at(72, 100, "来ます")+sized(7, 102, 96, "2")+at(105.5, 100, "。"))))
}

func TestCellsThatRunIntoOneAnother(t *testing.T) {
	const wall = "0.4 w 108 680 m 108 710 l S\n"
	runLineTests(t, []lineTest{
		{"clipped", "q 0 0 108 792 re W n " + at(72, 100, "mooring-shackle") + "Q " + at(110, 100, "5127"), "mooring-|5127"},
		{"drawn across the rule", wall + at(72, 100, "shackles!") + at(110, 100, "5127"), "shackles!|5127"},
		{"a digit under the overflow", wall + at(72, 100, "mooring-shackle") + at(110, 100, "7"), "mooring-shackle|7"},
		{"kerned where there is no rule", at(72, 100, "shackles") + st.Put(st.Bold, 10, 110, 100, "."), "shackles."},
	})
	page := build(t, wall+at(72, 100, "a big mooring ring")+at(110, 100, "7"))
	words := page.WordsOf(&page.Lines[0])
	assert.Equal(t, "big mooring ring", string(page.TextOf(words[len(words)-1].Text)))
	assert.Less(t, page.Lines[0].End, float32(108))
}

func TestDigitsDoNotDecideThePagesDirection(t *testing.T) {
	assert.True(t, build(t, at(72, 100, "1 617 53 59 33 127")+at(300, 100, reversed("قائمة"))).RightToLeft)
}

func TestSignOpensLatinWordInRightToLeftText(t *testing.T) {
	content := at(72, 100, reversed("אחר כך")+` \item `+reversed("כותבים את הפקודה"))
	assert.Equal(t, []string{`כותבים את הפקודה \item אחר כך`}, texts(build(t, content)))
}

func TestBoxDrawingGridBecomesRules(t *testing.T) {
	page := build(t, st.Rows(st.Mono, 72, 100, "┌────┬───┐", "│boat│fee│", "├────┼───┤", "│Tern│ 12│", "└────┴───┘", "", "└── a tree"))
	assert.Equal(t, []string{"boat fee", "Tern", "12", "└── a tree"}, texts(page))
	assert.Len(t, page.Rules, 3+3*5)
	assert.InDeltaSlice(t, []float32{74.5, 119.5}, []float32{page.Rules[1].X0, page.Rules[1].X1}, 0.01)
	assert.Equal(t, []string{"┌────┐", "│boat│", "└────┘"}, texts(build(t, st.Rows(st.Mono, 72, 100, "┌────┐", "│boat│", "└────┘"))))
}

func TestMarginNoteStaysOffALineOfCJK(t *testing.T) {
	assert.Equal(t, []string{"写作环境", "需要充分"}, texts(build(t, st.Put(st.Bold, 10, 120, 100, "写作环境")+at(72, 100, "需要充分"))))
}

func TestTightLines(t *testing.T) {
	set := func(gaps string, pieces ...string) string {
		for i, gap := range strings.Fields(gaps) {
			pieces[i] = st.Codes(pieces[i]) + gap
		}
		return "BT /R 10 Tf 72 700 Td [" + strings.Join(pieces, "") + "]TJ ET"
	}
	runLineTests(t, []lineTest{
		{"squeezed spaces", set("-120 -130 -120 -140 -130 0", "boats", "are", "listed", "in", "the", "ledger"), "boats are listed in the ledger"},
		{"not uneven letters", set("-120 -300 -120 -120 -300 -120 0", "bo", "ats", "li", "st", "ed", "he", "re"), "boats listed here"},
	})
}
