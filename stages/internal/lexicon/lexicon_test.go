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
		l.Add(AppendKeys(nil, []byte(word), true))
	}
	return l
}

// joined settles each line end of text, marked "|", in a document that has the given words elsewhere.
func joined(elsewhere, text string) string {
	l, rows := lexiconOf(elsewhere), strings.Split(text, "|")
	l.LearnSpacing(elsewhere)
	seamAt := func(before, after string) (LineBreak, []byte) {
		seam := BreakBetween([]byte(before), []byte(after), false)
		return seam, []byte(strings.TrimSuffix(before, "-"))
	}
	for i, row := range rows[1:] {
		if seam, before := seamAt(rows[i], row); seam.Undecided() {
			l.Observe(seam, before, []byte(row))
		}
	}
	out := rows[0]
	for _, row := range rows[1:] {
		seam, before := seamAt(out, row)
		if seam.Spaced() {
			out += " "
		}
		if seam.Undecided() {
			out = [...]string{Keep: out, Remove: string(before), AddSpace: out + " "}[l.Resolve(seam, before, []byte(row))]
		}
		out += row
	}
	return out
}

func TestLineEnds(t *testing.T) {
	tests := []struct{ elsewhere, text, want string }{
		{"", "two|words", "two words"},
		{"", "unfortu-|nately", "unfortunately"},
		{"(Cross-sectional)", "a cross-|sectional view", "a cross-sectional view"},
		{"email e-mail email", "by e-|mail", "by email"},
		{"JavaScript", "in Java-|Script", "in JavaScript"},
		{"", "the Debian-|Paket", "the Debian-Paket"},
		{"", "pages 10-|12", "pages 10-12"},
		{"", "a CD-|ROM drive", "a CD-ROM drive"},
		{"", "NO WAR-|RANTY AT ALL", "NO WARRANTY AT ALL"},
		{"today", "the day-to-|day work", "the day-to-day work"},
		{"", "pre-|and post-war", "pre- and post-war"},
		{"Paket Verwaltung Debian-Paket", "die Paket-|verwaltung", "die Paketverwaltung"},
		{"Москва", "в моск-|ва", "в москва"},
		{"web-based on-line", "web-|based and on-|line and any-|thing", "web-based and on-line and any-thing"},
		{"", "設定はapt-|getで行う", "設定はapt-getで行う"},
		{"", "one -|two", "one - two"},
		{"", "this—|that", "this—that"},
		{"", "see https://example.|org/a/|page now", "see https://example.org/a/page now"},
		{"", "see https://example.org.|Then go", "see https://example.org. Then go"},
		{"", "日本語の|文章とPDF|の話", "日本語の文章とPDFの話"},
		{"", "in /etc/|hosts.conf and /etc/|are", "in /etc/hosts.conf and /etc/ are"},
		{"", "―|―", "――"},
		{"설치합니다 시스템을 부트로더", "설치합|니다 시스|템을 부트|로더 파일을|확인", "설치합니다 시스템을 부트로더 파일을 확인"},
		{"", "한국어|문장", "한국어 문장"},
		{"설치합니다 시스템을 부트로더", "설치합|니다 시스|템을 부트|로더 데비|안", "설치합니다 시스템을 부트로더 데비안"},
	}
	for _, test := range tests {
		assert.Equal(t, test.want, joined(test.elsewhere, test.text))
	}
}

func TestCountsSurviveGrowth(t *testing.T) {
	word := func(i int) string {
		return strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%06d", i))
	}
	var text strings.Builder
	for i := range 20000 {
		text.WriteString(word(2*i) + " ")
	}
	l, strays := lexiconOf(text.String()), 0
	for i := range 20000 {
		assert.Positive(t, l.uses([]byte(word(2*i))))
		strays += l.uses([]byte(word(2*i + 1)))
	}
	assert.Less(t, strays, 20)
}

func TestHabitsSettleUnknownWords(t *testing.T) {
	before, after := []byte("a pare"), []byte("feu")
	settle := func(lineEnds, softHyphens int) Verdict {
		l := new(Lexicon)
		l.CountLineEnds(lineEnds)
		l.Observe(Hyphen, before, after)
		for range softHyphens {
			l.Observe(SoftHyphen, []byte("di"), []byte("vided"))
		}
		return l.Resolve(Hyphen, before, after)
	}
	assert.Equal(t, Remove, settle(10, 0))
	assert.Equal(t, Keep, settle(100, 0), "hardly any line ends in a hyphen")
	assert.Equal(t, Keep, settle(10, 2), "divided words have soft hyphens")
}
