package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/script"
)

// expect checks that f gives each result for the texts listed with it, which are divided by "|".
func expect[Text string | []byte, Result comparable](t *testing.T, f func(Text) Result, want map[Result]string) {
	t.Helper()
	for result, texts := range want {
		for text := range strings.SplitSeq(texts, "|") {
			assert.Equal(t, result, f(Text(text)), "%q", text)
		}
	}
}

func ofFirst[Result any](f func(rune) Result) func([]byte) Result {
	return func(text []byte) Result { return f(script.First(text)) }
}

func TestWritingSystems(t *testing.T) {
	expect(t, ofFirst(script.IsHangul), map[bool]string{true: "한|ᄒ|ㅎ", false: "a|ก|あ|漢|Ａ"})
	expect(t, ofFirst(script.Unspaced), map[bool]string{true: "漢|あ|。|\uf929|︒|Ａ|𠮷|\U000e0100", false: "a|я|ก|—|한|ㅎ|ﬁ|𝑥"})
	expect(t, ofFirst(script.IsWide), map[bool]string{true: "漢|한", false: "a|ก"})
	expect(t, ofFirst(script.BreaksAnywhere), map[bool]string{true: "ก|ກ|က|ក|漢", false: "a|क|ა|한|—"})
	expect(t, script.HasLetterAtEitherEnd, map[bool]string{true: "a)|(a|字", false: "1.|•|(a)"})
}

func TestListMarkers(t *testing.T) {
	expect(t, script.MarkerOf, map[script.Marker]string{
		script.SureMarker:     "•|■|◦|✓|➢|\uf0b7|①|★",
		script.PossibleMarker: "-|–|*|1.|12)|(3)|[104]|（４）|a.|B)|б)|א.|iv.|(XII)|一、|（三）|가.|ア）|α)|٣.",
		script.NoMarker:       "a|7|§|12|1999.|(1.|etc.|No.|é.|()|1:|Iv.|xxxxxxxxxxxxxxx.",
	})
	expect(t, func(word []byte) string {
		kind, length := script.UnspacedMarker(word)
		return fmt.Sprintf("%d %s", kind, word[:length])
	}, map[string]string{
		"2 •": "•項目|•item", "2 ※": "※注意", "1 ①": "①項目", "1 ▲": "▲120", "1 ○": "○○商事", "1 （1）": "（1）項目", "1 1.": "1.项目", "1 一、": "一、项目",
		"0 ": "項目|1.5倍|12月|(a)b|一つ",
	})
	expect(t, func(words []byte) bool {
		word, next, _ := strings.Cut(string(words), " ")
		return script.IsAreaCode([]byte(word), []byte(next))
	}, map[bool]string{true: "(870) 931-0505|(03) 5555", false: "(12) 30 boats|(870) Boats|[870] 931"})
	expect(t, script.IsInitial, map[bool]string{true: "J.", false: "j.|J)|1.|J.R."})
	expect(t, script.IsReferenceKey, map[bool]string{true: "[Knu84]|B1:|A10.1:", false: "Note:|x86|Windows 10"})
	expect(t, script.HasLeaders, map[bool]string{true: "Tides . . . . 7|Tides......7|潮……7", false: "Well... no|潮…"})
}

func TestCaptions(t *testing.T) {
	expect(t, script.IsCaption, map[bool]string{
		true: "Figure 3: A map|Fig. 2.1 Tides|TABLE 4|Table A.1 Ports|Figure 3. pH of the water|▲ Figure 1 Tides|Рис. 5 Карта|図1 これまでの潮位|表2潮位",
		false: "Figure 3 shows a map|Table 4, above|Figure 2) and|Chapter 3: Tides|3 Figures|A1|Figure|• Figures of 1990|" +
			"図1に示す|図1、図2|Photograph 3 Men",
	})
}

func TestSentences(t *testing.T) {
	expect(t, script.EndingOf, map[script.Ending]string{
		script.AtStop:     `It ends.|Does it?|thus:|"It ends."|(It ends.)|“It ends.”|„Es endet.“|終わる。|「終わる」|（終わる。）`,
		script.InPhrase:   "first,|unfortu-|そして、",
		script.Unfinished: "fish, e.g.|that is, i.e.|ask at the|as in (Fig.|mit dem|said Dr.",
		script.AtWord:     "|A title|(an aside)|It ends. A|It ends. é|終|Banner and M.|State v.|Marsh et al.|fish and|the|Table 1 a",
	})
	expect(t, script.InitialOf, map[script.Initial]string{script.Lowercase: "and|и|“and", script.Caseless: "漢|、|של|한", script.OtherInitial: "And|И|1|“"})
	expect(t, script.Announces, map[bool]string{true: "Name:|Why?|名前：", false: "Name|Name."})
	expect(t, script.EndsInEllipsis, map[bool]string{true: "A long…|A long...|A long . . .", false: "A short."})
	expect(t, func(rows string) bool {
		first, second, _ := strings.Cut(rows, "/")
		return script.EndingOf([]byte(first)).RunsInto(script.InitialOf([]byte(second)))
	}, map[bool]string{true: "Paris,/London|the/sea|海の/上", false: "Tides/The sea|It ends./and"})
}

func TestNoteLabels(t *testing.T) {
	for _, same := range []string{"1|¹|１|(1)|[1]|*1|注1|1.", "12|¹²", "*|∗|＊|⋆", "†|(†)", "a|a)", "iii|(iii)"} {
		first, _, _ := strings.Cut(same, "|")
		expect(t, script.NoteLabelOf, map[script.NoteLabel]string{script.NoteLabelOf([]byte(first)): same})
	}
	label := func(text string) script.NoteLabel { return script.NoteLabelOf([]byte(text)) }
	assert.NotEqual(t, label("12"), label("2"))
	assert.NotEqual(t, label("**"), label("*"))
	expect(t, func(text string) bool { return label(text).IsZero() },
		map[bool]string{true: "|()|the|A|TM|-1|1234567890123", false: "1|*|‡|a|aa|viii"})
	expect(t, func(text string) bool { return label(text).IsLettered() }, map[bool]string{true: "a|iv", false: "1|†"})
}

func TestNumbers(t *testing.T) {
	expect(t, func(text []byte) string { return fmt.Sprint(script.SmallNumber(text)) },
		map[string]string{"7 true": "7|007", "1204 true": "1204", "0 false": "|12045|7a|-7"})
	expect(t, ofFirst(script.DigitValue), map[int]string{0: "0|〇", 7: "7|٧|۷|७|๗|７|七", -1: "a|/|ب|十"})
	expect(t, script.Roman, map[int]string{4: "iv|IV", 49: "xlix", 88: "lxxxviii", 0: "|Iv|vim|iiiiiiiii"})
	expect(t, func(text []byte) bool { return script.MayEndPageNumber(text[0]) }, map[bool]string{true: "7|i|x", false: "a|."})
}

func TestNumbersOfHeadings(t *testing.T) {
	expect(t, func(text string) string {
		if title, depth := script.CutNumber(text); depth > 0 {
			return fmt.Sprint(title, " at ", depth)
		}
		return "none"
	}, map[string]string{
		"Tides at 1": "2 Tides|2. Tides|A. Tides|IV. Tides|Chapter 12: Tides|PART IV Tides|Appendix B Tides|Chapter Thirteen Tides|" +
			"Глава 3. Tides|第3章 Tides|제 3 장 Tides",
		"Tides at 2": "2.1 Tides|A.1 Tides",
		"Tides at 3": "2.10.3. Tides",
		"none":       "|2|A Tide|1999 Tides|2.A Tides|a. Tides|No. Tides|2..1 Tides|. Tides|Chapter|chapter 3 shows|Part of it|Plan B Tides|第3の波",
	})
	assert.Equal(t, script.TitleKey("Spring tides, 1"), script.TitleKey("SPRING-TIDES 1"))
	assert.NotEqual(t, script.TitleKey("Tides 1"), script.TitleKey("Tides 2"))
	assert.NotEqual(t, script.TitleKey("Tides"), script.TitleKey("Ports"))
}

func TestChapterLabels(t *testing.T) {
	expect(t, func(rows string) bool {
		label, next, _ := strings.Cut(rows, "/")
		return script.IsChapterLabel(label, next)
	}, map[bool]string{
		true:  "Chapter 3/Tides|Chapter/3|第3章/潮",
		false: "Chapter 3/3.1 Tides|Chapter 3 Tides/Ports|Chapter/Tides|Preface/Tides|第3/潮|/Tides",
	})
}

func TestUnbreakable(t *testing.T) {
	expect(t, script.Unbreakable, map[int]string{1: "標準的|ただし", 2: "「海」|海、山|しょう|コード|ภาษา"})
}
