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
