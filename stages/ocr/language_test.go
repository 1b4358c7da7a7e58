package ocr

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLevelLinesAndColumnsGetTheirOwnModels(t *testing.T) {
	models := installed{"chi_tra_vert", "eng", "jpn", "jpn_vert"}
	for languages, want := range map[string][2]string{
		"eng": {"eng", ""}, "jpn+eng": {"jpn+eng", "jpn_vert"}, "jpn_vert+jpn": {"jpn", "jpn_vert"}, "chi_tra_vert": {"chi_tra_vert", "chi_tra_vert"},
	} {
		level, vertical := models.models(strings.Split(languages, "+"))
		assert.Equal(t, want, [2]string{level, vertical}, languages)
	}
}

func TestAPageThatSeemsJapaneseMayBeChinese(t *testing.T) {
	assert.Equal(t, []string{"jpn", "chi_sim"}, installed{"chi_sim", "eng", "jpn"}.forScript("Japanese"))
	assert.True(t, isJapanese([]Line{{Words: []Word{{Text: "川の水が"}, {Text: "増えた"}}}}))
	assert.False(t, isJapanese([]Line{{Words: []Word{{Text: "主要目的起妨武器設半が提供"}}}}))
}

func TestAnEngineIsNamedAfterTheModelsThatItMayUse(t *testing.T) {
	name := func(languages string, models ...string) string {
		engine := NewTesseract(languages, 1)
		engine.installed = func() (installed, error) { return models, nil }
		return engine.String()
	}
	assert.NotEqual(t, name("", "eng"), name("", "eng", "rus"))
	assert.NotEqual(t, name("jpn", "jpn"), name("jpn", "jpn", "jpn_vert"))
	assert.Equal(t, name("jpn", "jpn"), name("jpn", "jpn", "rus"))
}
