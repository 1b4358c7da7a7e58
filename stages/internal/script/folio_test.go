package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/internal/script"
)

func TestNumerals(t *testing.T) {
	settings := [...]string{script.Within: "within", script.AtEnd: "at end", script.Apart: "apart", script.Named: "named"}
	for line, want := range map[string]string{
		"7":                     "7 apart [7]",
		"07":                    "7 apart [07]",
		"- xiv -":               "14 apart [xiv]",
		"۱۲":                    "12 apart [۱۲]",
		"12.":                   "12 apart [12]",
		"104":                   "104 apart [104]",
		"0104":                  "",
		"20417":                 "",
		"2.1 Tides":             "",
		"1,000 boats":           "",
		"Civil list":            "",
		"Tides\t12":             "12 apart [12]",
		"12 | Tides":            "12 apart [12]",
		"Tides 12":              "12 at end [12]",
		"12 Tides":              "12 at end [12]",
		"Tides\t12 boats":       "12 within [12]",
		"The 12 boats":          "12 within [12]",
		"€ 12":                  "12 at end [12]",
		"12 %":                  "12 at end [12]",
		"2.1 12":                "12 at end [12]",
		"Invoice No.\t12":       "12 within [12]",
		"Seat:\t12":             "12 within [12]",
		"Ticket #12":            "12 within [12]",
		"請求番号\t12":              "12 within [12]",
		"Filed, Page 3 of 9 ID": "3 named [Page 3 of 9]",
		"Page3":                 "3 named [Page3]",
		"3/9":                   "3 apart [3/9]",
		"9/3":                   "9 at end [9], 3 at end [3]",
		"3 to 9":                "3 at end [3], 9 at end [9]",
		"3 of":                  "3 at end [3]",
		"第 3 页":                 "3 named [第 3 页]",
		"Tides\tA-4":            "4 apart [A-4]",
		"INV-4":                 "4 at end [4]",
		"A4":                    "4 at end [4]",
	} {
		var found []string
		for _, n := range script.Numerals(nil, line) {
			found = append(found, fmt.Sprintf("%d %s [%s]", n.Value, settings[n.Setting], line[n.Start:n.End]))
		}
		assert.Equal(t, want, strings.Join(found, ", "), "%q", line)
	}
}

func FuzzNumerals(f *testing.F) {
	f.Add("Tides\tPage A-3 of 9 | 第 3 页, 1.50")
	f.Fuzz(func(t *testing.T, line string) {
		script.HasAmount(line)
		for _, n := range script.Numerals(nil, line) {
			require.NotEmpty(t, line[n.Start:n.End])
		}
	})
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		text, value string
		want        bool
	}{
		{"Total", "EUR 120.00", true},
		{"Filed", "02/01/2031", true},
		{"Harbour Office", "Q1", false},
		{"Northern Bank", "Account 55200918", false},
		{"Proceedings of the Harbour Board, Second Series", "47703", false},
	} {
		assert.Equal(t, c.want, script.Labels(c.text, c.value), "%q before %q", c.text, c.value)
	}
}

func TestHasAmount(t *testing.T) {
	for text, want := range map[string]bool{
		"Total £120": true, "Summe 1.120,50": true, "Version 2.1": false, "Report of 2031": false, "to be": false,
	} {
		assert.Equal(t, want, script.HasAmount(text), text)
	}
}

func TestSameButForDigits(t *testing.T) {
	for other, want := range map[string]bool{"QS-0420": true, "QT-0419": false, "QS-041A": false, "Q7-0419": false, "QS-041": false} {
		assert.Equal(t, want, script.SameButForDigits("QS-0419", other), other)
	}
}
