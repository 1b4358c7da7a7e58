package textlayer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/ocr"
)

func inked(text string, x0, y0, x1, y1 float32) ocr.Word {
	return ocr.Word{Text: text, Box: block.Box{X0: x0, Y0: y0, X1: x1, Y1: y1}, Stroke: 1}
}

func row(words ...ocr.Word) ocr.Line { return ocr.Line{Words: words} }

func layer(lines ...ocr.Line) *interpret.Page {
	p := &interpret.Page{PageInfo: block.PageInfo{Width: 600, Height: 800}}
	Add(p, ocr.Result{Lines: lines})
	return p
}

func TestOneTypeGetsOneSizeWhateverItsLetters(t *testing.T) {
	p := layer(
		row(inked("Harbour", 10, 93, 45, 100)), row(inked("summer", 10, 115.2, 45, 120)),
		row(inked("playful", 10, 132.9, 45, 142.1)), row(inked("Heading", 10, 166, 80, 184.2)),
	)
	for i, want := range []struct{ size, baseline float32 }{{10, 100}, {10, 120}, {10, 140}, {20, 180}} {
		assert.Equal(t, want.size, p.Runs[i].Size, i)
		assert.InDelta(t, want.baseline, p.Runs[i].Baseline, 0.2, i)
	}
}

func TestColumnsInOneLineKeepTheirOwnType(t *testing.T) {
	p := layer(row(inked("Headline", 10, 86, 90, 100), inked("Sidebar", 300, 90, 335, 97), inked("12", 400, 90, 410, 97)))
	assert.Equal(t, []float32{20, 10}, []float32{p.Runs[0].Size, p.Runs[1].Size})
	assert.Equal(t, []string{"Headline", "Sidebar", "12"}, stagetest.Texts(p))
}

func TestThickStrokesAreBold(t *testing.T) {
	heavy := inked("Heads", 10, 73, 40, 80)
	heavy.Stroke = 1.5
	large := inked("Title", 10, 36, 60, 50)
	large.Stroke = 2
	p := layer(row(large), row(heavy), row(inked("Harbour", 10, 93, 45, 100), inked("Harbour", 48, 93, 83, 100)))
	var bold []bool
	for _, r := range p.Runs {
		bold = append(bold, p.Fonts[r.Font].Bold)
	}
	assert.Equal(t, []bool{false, true, false, false}, bold)
}

func TestAColumnOfJapaneseIsOnePhraseOfWholeSquares(t *testing.T) {
	words := []ocr.Word{inked("「川", 100.4, 55, 109.6, 69.6), inked("の", 100.4, 68, 109.6, 79), inked("水。", 100.4, 80.4, 109.6, 95)}
	p := layer(ocr.Line{Words: words, Angle: glyph.Down, Vertical: true})
	require.Equal(t, []string{"「川の水。"}, stagetest.Texts(p))
	assert.NotZero(t, p.Runs[0].Flags&glyph.Upright)
	assert.InDelta(t, 50, p.Glyphs[0].Start, 0.1)
	assert.InDelta(t, 100, p.Glyphs[4].End, 0.1)
}

func TestRightToLeftWordsAreDrawnFromTheLeft(t *testing.T) {
	p := layer(row(inked("שלום", 60, 93, 80, 100), inked("ב-12", 37, 93, 57, 100)))
	assert.Equal(t, []string{"12-ב", " םולש"}, stagetest.Texts(p))
}
