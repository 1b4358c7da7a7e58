package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/script"
)

func TestWhatACaptionIsOf(t *testing.T) {
	for want, texts := range map[script.Float]string{
		script.FigureFloat: "図１ 潮位|【図2】潮位|Figure S3. Tides|Fig.4a: Tides|Supplementary Figure 1 Tides|Figure IV. Tides|图 3-2 潮汐|[그림 2] 조수",
		script.TableFloat:  "Table IV|TABLE II PORTS|Table A-1. Ports|Table 2b. Ports|表A1 港",
		script.EitherFloat: "Exhibit 7: Tides|図表Ⅰ-4-1 潮位",
		script.NoFloat:     "Table III shows|Table Layout|Table LIST|Table of contents 2|Figure 2b shows|Fig. Trees|图3所示|그림 2는 조수|Table|Table.",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			assert.Equal(t, want, script.CaptionOf([]byte(text)), text)
		}
	}
}

func TestNotesUnderFloats(t *testing.T) {
	for text, want := range map[string]bool{
		"Source: the log": true, "Notes. Tons": true, "（出所）港湾局": true, "Quelle : Hafen": true,
		"Source of income": false, "Notebook: 3": false, "Note": false, "": false,
	} {
		assert.Equal(t, want, script.IsFloatNote([]byte(text)), text)
	}
}

func FuzzCaptionOf(f *testing.F) {
	f.Add("Fig. 2b. Tides")
	f.Add("【図表Ⅰ-1】")
	f.Fuzz(func(t *testing.T, text string) {
		assert.LessOrEqual(t, script.CaptionOf([]byte(text)), script.EitherFloat)
		assert.False(t, script.IsFloatNote([]byte(text)) && script.IsCaption([]byte(text)))
	})
}
