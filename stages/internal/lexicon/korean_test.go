package lexicon

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// anywhere is a Korean document whose lines are broken between any two syllables.
func anywhere(words string) document {
	return document{words: "설치합니다 시스템을 부트로더 " + words, breaks: "설치합|니다 시스|템을 부트|로더"}
}

func TestKoreanBreaks(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"a line is broken at a space", document{}, "한국어|문장", "한국어 문장"},
		{"one break inside a word makes no habit", document{words: "설치합니다", breaks: "설치합|니다"}, "한국어|문장", "한국어 문장"},
		{
			"nor do a few among many at spaces",
			document{words: anywhere("").words, breaks: anywhere("").breaks + strings.Repeat(" 파일을|확인", 10)},
			"한국어|문장", "한국어 문장",
		},
		{"an unknown word is joined", anywhere(""), "데비|안", "데비안"},
		{"a known word is joined", anywhere("을지로"), "을|지로", "을지로"},
		{"a particle closes its word", anywhere(""), "파일을|확인", "파일을 확인"},
		{"an ending opens no word", anywhere("파일"), "파일|을", "파일을"},
		{"an ending follows a Latin word", anywhere(""), "PDF|를 연다", "PDF를 연다"},
		{"an ending follows a number", anywhere("를"), "버전 12|를", "버전 12를"},
		{"an ending follows a bracket", anywhere(""), "(설치)|를", "(설치)를"},
		{"a known word is joined whatever its syllables", anywhere("마을버스 " + strings.Repeat("물을 버린다 ", 5)), "마을|버스", "마을버스"},
		{"a number makes no word with the next", anywhere("12 문서 3 문서"), "버전 12|문서", "버전 12 문서"},
		{"two unknown parts are joined", anywhere(""), "데이터|베이스", "데이터베이스"},
		{"a known syllable may stand alone", anywhere("수. 문서."), "문서|수", "문서 수"},
		{"two known words are spaced", anywhere("문서. 작성."), "문서|작성", "문서 작성"},
		{"a known syllable may be a word by chance", anywhere("수. 정."), "수|정", "수정"},
		{"an unknown syllable is seldom a word", anywhere("문서."), "문서|화", "문서화"},
		{"syllables that are always spaced are spaced", anywhere("할 수, 갈 수, 볼 수, 할 수"), "처리할|수", "처리할 수"},
		{"two syllables that open words open one", anywhere("새 이름을 그 이름은 값이 것이 길이"), "브랜드|이름과", "브랜드 이름과"},
		{"syllables that never are, are joined", anywhere("문서작업 문서작업 문서. 작성."), "문서|작성", "문서작성"},
	})
}

func TestSpacingIsLearntOnlyFromKoreanWords(t *testing.T) {
	l := new(Lexicon)
	l.LearnSpacing("plain words，ＰＤＦ, (한")
	assert.Nil(t, l.syllables)
}

func TestSpacingIsLearntFromEachText(t *testing.T) {
	l := new(Lexicon)
	l.LearnSpacing("설치")
	l.LearnSpacing("문서 작성")
	assert.Equal(t, 4, l.syllables.seen)
}

func TestLearningSpacingStops(t *testing.T) {
	l := new(Lexicon)
	l.LearnSpacing(strings.Repeat("설치 ", 1<<16))
	assert.Equal(t, enoughPairs, l.syllables.seen)
	assert.Greater(t, l.syllables.chanceOfSpace('치', '설'), float32(sureSpacing))
}
