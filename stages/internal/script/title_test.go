package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/script"
)

func readTitle(text string) script.Title {
	title := script.ReadTitle(text)
	title.ReadFrontMatter(text)
	return title
}

func TestFormsOfTitles(t *testing.T) {
	for form, examples := range map[script.Form]map[bool]string{
		script.Wordless:     {true: "12|A|Z 1|—", false: "Q3 fares|潮"},
		script.Sentence:     {true: "It ends.|終わる。", false: "It ends...|Why?"},
		script.Fragment:     {true: "Tides,|and|OR", false: "Tides, ports"},
		script.SmallInitial: {true: "and so on", false: "iPhone fares|a. Tides"},
		script.Enclosed:     {true: "(In pounds)|“We sail”", false: "(A) and (B)"},
		script.Data: {
			true:  "Total $8.50|123 Main Street|3 March 2031|Fax: 541 4777|ann@example.org|17% of trips|a = b|206 Tides|海運 殿",
			false: "2031 Fares|Part 1: Tides|Fares (Plan: 3)|神様|2.1 Tides|１ 潮の話",
		},
		script.Names: {
			true:  "Ann B. Marsh|Ann Marsh, Tom Reed, Joe Bell|Ann Marsh1 Tom Reed2|Ann B. Marsh a,∗, Tom Reed b",
			false: "Ann Marsh|U.S. Ports|Tides of the North Coast",
		},
		script.Conventional: {true: "References|2. Materials and Methods|謝辞", false: "References to Tides"},
		script.Option:       {true: "Yes ☐ No ☒", false: "■ Tides"},
		script.Price:        {true: "Total $8.50|€3 million", false: "Fares in $|2031 Fares"},
		script.Rubric:       {true: "RESEARCH ARTICLE|Open Access", false: "Article 3|Research"},
		script.Abstract:     {true: "ABSTRACT|摘要", false: "Summary"},
		script.Genre:        {true: "INVOICE|Rechnung Nr. 42|Facture FA-2031|請求書", false: "Invoice date|Invoice:|Invoice number 42"},
	} {
		expect(t, func(text string) bool { title := readTitle(text); return title.Is(form) }, examples)
	}
}

func TestNumberings(t *testing.T) {
	expect(t, func(text string) script.Numbering { return script.ReadTitle(text).Number }, map[script.Numbering]string{
		{}:                                 "Tides|Live Tides|v. Marsh|a. the tides",
		{Counter: script.Digits, Depth: 1}: "2 Tides|２．潮|٣ Tides",
		{Counter: script.Digits, Depth: 1, Bracketed: true}: "(2) Tides|（２）潮",
		{Counter: script.RomanNumerals, Depth: 1}:           "II. Tides",
		{Counter: script.Letters, Depth: 1}:                 "B. Tides|가. 조수",
		{Counter: script.SmallLetters, Depth: 1}:            "b. Tides",
		{Counter: script.Ideographs, Depth: 1}:              "二、潮",
		{Counter: script.Clauses, Depth: 1}:                 "§ 3. Tides|Article 3 Tides|第3節 潮",
	})
}

func TestOpeningsOfProse(t *testing.T) {
	expect(t, script.ReadsAsProse, map[bool]string{true: "The ferry left at dawn|船は夜明けに港を出て海岸に沿って進んだ", false: "Ann Marsh, Old Quay, Leeds|12 14 16|船"})
	expect(t, script.IsInCapitals, map[bool]string{true: "THE CREW|THE CREW OF THE SHIPs", false: "RNLI boats|UK|The Crew"})
	expect(t, script.OpensAbstract, map[bool]string{true: "Abstract. We|ABSTRACT—We|Abstract We", false: "Abstract art|Abstracts|Abstract"})
}

func FuzzReadTitle(f *testing.F) {
	for _, seed := range []string{"2.1 Tides", "第3章 潮", "(a) Tides:", "Invoice No. 4", "Ann B. Marsh1,", "§"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		assert.Positive(t, readTitle(text).Words)
		title, _ := script.CutNumber(text)
		assert.True(t, strings.HasSuffix(text, title))
	})
}

func TestEndsInCounter(t *testing.T) {
	ends := func(text string) bool { return script.EndsInCounter([]byte(text)) }
	expect(t, ends, map[bool]string{true: "Part B|Item 1A.|第４条", false: "Total due|第三者|Room 1AB"})
}
