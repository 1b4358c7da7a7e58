package block_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
)

// twoLines has "one two exam-" on a line of page 1, and "ple four" on one of page 2.
func twoLines() block.Block {
	word := func(start, end, line int, x float32) block.Word {
		return block.Word{Start: start, End: end, Page: line + 1, Line: line, Box: block.Box{X0: x, X1: x + 8, Y1: 10}}
	}
	return block.Block{
		Text:  "one two example four",
		Words: []block.Word{word(0, 3, 0, 0), word(4, 7, 0, 10), word(8, 12, 0, 20), word(12, 15, 1, 0), word(16, 20, 1, 10)},
	}
}

func TestRects(t *testing.T) {
	b := twoLines()
	assert.Equal(t, []block.Rect{{Page: 1, Box: block.Box{X0: 10, X1: 28, Y1: 10}}, {Page: 2, Box: block.Box{X1: 8, Y1: 10}}}, b.Rects(5, 16))
	assert.Len(t, b.Rects(-1, 99), 2)
	assert.Empty(t, b.Rects(3, 4), "a space")
	assert.Empty(t, b.Rects(1, 1))
	assert.Empty(t, (&block.Block{Text: "a"}).Rects(0, 1))
}

func TestReplaceKeepsWords(t *testing.T) {
	for _, test := range []struct {
		start, end int
		text, want string
	}{
		{1, 2, "NN", "oNNe@1:0-8 two@1:10-18 exam@1:20-28 ple@2:0-8 four@2:10-18 "},
		{0, 7, "X", "X@1:0-18 exam@1:20-28 ple@2:0-8 four@2:10-18 "},
		{4, 7, "a b", "one@1:0-8 a@1:10-18 b@1:10-18 exam@1:20-28 ple@2:0-8 four@2:10-18 "},
		{4, 8, "", "one@1:0-8 exam@1:20-28 ple@2:0-8 four@2:10-18 "},
		{8, 15, "X", "one@1:0-8 two@1:10-18 X@1:20-28 four@2:10-18 "},
		{4, 4, "new ", "one@1:0-8 two@1:10-18 exam@1:20-28 ple@2:0-8 four@2:10-18 "},
		{0, 20, "", ""},
	} {
		before := twoLines()
		b, got := before, ""
		b.Replace(test.start, test.end, test.text)
		for _, w := range b.Words {
			got += fmt.Sprintf("%s@%d:%g-%g ", b.Text[w.Start:w.End], w.Page, w.Box.X0, w.Box.X1)
		}
		assert.Equal(t, test.want, got)
		assert.Equal(t, twoLines(), before, "a copy changed")
	}
}

func TestReplaceLeavesNoOldTextInARemark(t *testing.T) {
	remark := &block.Remark{Type: "note", Author: "Ann", Contents: "secret"}
	b := block.Block{Text: "[Note by Ann] secret", Remark: remark}
	b.Replace(14, 20, "X")
	assert.Equal(t, &block.Remark{Type: "note", Author: "Ann"}, b.Remark)
	assert.Equal(t, "secret", remark.Contents)
}
