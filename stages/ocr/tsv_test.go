package ocr

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const table = "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n" +
	"4\t1\t1\t1\t1\t0\t10\t20\t200\t30\t-1\t\n" +
	"5\t1\t1\t1\t1\t1\t10\t5\t80\t70\t50.0\t\"Tide\r\n" +
	"4\t1\t2\t1\t1\t0\t10\t90\t500\t2\t-1\t\n" +
	"5\t1\t2\t1\t1\t1\t10\t90\t500\t2\t95.0\t \n"

func TestParseTSV(t *testing.T) {
	lines, graphics := parseTSV(table)
	assert.Equal(t, []pixelLine{{image.Rect(10, 20, 210, 50), []pixelWord{{`"Tide`, image.Rect(10, 20, 90, 50), 0.5}}}}, lines)
	assert.Equal(t, []image.Rectangle{image.Rect(10, 90, 510, 92)}, graphics)
}

const syllables = "4\t1\t1\t1\t1\t0\t0\t0\t100\t30\t-1\t\n" +
	"5\t1\t1\t1\t1\t1\t0\t0\t30\t30\t50\t바\n5\t1\t1\t1\t1\t2\t32\t0\t30\t30\t100\t다\n5\t1\t1\t1\t1\t3\t70\t0\t30\t30\t50\t물\n"

func TestThePlainTextSaysWhichSyllablesMakeAWord(t *testing.T) {
	lines, _ := parseTSV(syllables + "바다  물\n\n")
	assert.Equal(t, []pixelWord{{"바다", image.Rect(0, 0, 62, 30), 0.75}, {"물", image.Rect(70, 0, 100, 30), 0.5}}, lines[0].words)
	for _, plain := range []string{"", "other words\n"} {
		lines, _ = parseTSV(syllables + plain)
		assert.Len(t, lines[0].words, 3)
	}
}

func TestParseOrientation(t *testing.T) {
	quarters, script := parseOrientation("Orientation in degrees: 90\nRotate: 270\nScript: Japanese\nScript confidence: 2.23\n")
	assert.Equal(t, 3, quarters)
	assert.Equal(t, "Japanese", script)
}

func FuzzTesseractOutput(f *testing.F) {
	f.Add(table)
	f.Add(syllables + "바다 물\n")
	f.Add("Rotate: -90\n")
	f.Fuzz(func(t *testing.T, output string) {
		lines, _ := parseTSV(output)
		for _, line := range lines {
			require.NotEmpty(t, line.words)
			line.direction()
		}
		quarters, _ := parseOrientation(output)
		require.Contains(t, []int{0, 1, 2, 3}, quarters)
	})
}
