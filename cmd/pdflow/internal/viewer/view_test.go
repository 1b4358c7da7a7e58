package viewer

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/render"
)

func newView(columns, rows int) *view {
	v := &view{name: "a.pdf"}
	v.resize(columns, rows)
	return v
}

const tableMark = "table:"

func (v *view) addPage(texts ...string) {
	page := &block.Page{PageInfo: block.PageInfo{Number: v.pagesRead + 1}}
	for _, text := range texts {
		b := block.Block{Text: text, Page: page.Number}
		if table, ok := strings.CutPrefix(text, tableMark); ok {
			b.Text, b.Grid = "", new(block.Grid)
			b.Replace(0, 0, table) // which divides it into cells
		}
		page.Blocks = append(page.Blocks, b)
	}
	v.add(page, render.Options{})
}

func (v *view) finish() { v.add(nil, render.Options{}) }

// after types keys and returns the screen, with reverse video in brackets.
func (v *view) after(keys string) []string {
	for _, key := range keys {
		v.press(terminal.Key(key))
	}
	rows := v.frame()
	for i := range rows {
		rows[i] = strings.TrimRight(strings.NewReplacer("\x1b[7m", "[", "\x1b[m", "]").Replace(rows[i]), " ")
	}
	return rows
}

func TestWrapping(t *testing.T) {
	for text, want := range map[string]string{
		"one two three four":    "one two|three four",
		"abcdefghijklm no":      "abcdefghij|klm no",
		"吾輩は猫である":               "吾輩は猫で|ある",
		"a吾輩は猫である":              "a吾輩は猫|である",
		"吾輩は猫だ。名前":              "吾輩は猫|だ。名前",
		"abcdefghie\u0301x":     "abcdefghie\u0301|x",
		"a\tb\tc\n  d":          "a       b|c|  d",
		"a\x1b[2J\u009b\u202eb": "a\uFFFD[2J\uFFFD\uFFFDb",
	} {
		v := newView(10, 5)
		v.addPage(text)
		assert.Equal(t, want, strings.TrimRight(strings.Join(v.after("")[:4], "|"), "|"))
	}
}

func TestTablesAreAligned(t *testing.T) {
	v := newView(40, 8)
	v.addPage(tableMark + "Name\tHome\tCount\n岩牡蠣\trocks below the tide\t7\nLimpet\t\t1,250\nCounted on two mornings")
	v.finish()
	assert.Equal(t, []string{
		"Name    Home                  Count",
		"岩牡蠣  rocks below the tide      7",
		"Limpet                        1,250",
		"Counted on two mornings",
	}, v.after("")[:4])

	v.resize(26, 8)
	assert.Equal(t, []string{
		"岩牡蠣  rocks below      7",
		"        the [tide]",
		"Limpet               1,250",
	}, v.after("/tide\r")[:3], "cells wrap, and a match brings its whole row")
	assert.Equal(t, "Name    Home         Count", v.after("k")[0])

	v.resize(12, 8)
	assert.Equal(t, "Name    Home", v.after("g")[0], "with no room for columns, a row wraps as text")
}

func numberedPages(v *view, count int) {
	for range count {
		v.addPage(fmt.Sprintf("top %d", v.pagesRead+1), fmt.Sprintf("foot %d", v.pagesRead+1))
	}
}

func TestKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"k": "top 1", "jj": "foot 1", "4j": "top 2", " ": "top 2", "  b": "top 2", "d": "foot 1", "ddu": "foot 1",
		"Gk": "foot 8", "Gjjjk": "foot 8", "Gg": "top 1", "3g": "top 3", "3G": "top 3", "99gk": "foot 8",
		"/top\r": "[top] 1", "/top\rnn": "[top] 3", "/top\rnnN": "[top] 2", "/top\r/\r": "[top] 2",
		"G?foot\rn": "[foot] 7", "/T.P|9\r": "top [9]", "/(?i)FOOT 9\rj": "[foot 9]", "/x\x7ffoot\r": "[foot] 1", "/foot\x1b": "top 1",
	} {
		v := newView(30, 5)
		numberedPages(v, 9)
		v.finish()
		assert.Equal(t, want, v.after(keys)[0], "%q", keys)
	}
}

func TestStatusLine(t *testing.T) {
	v := newView(28, 3)
	status := func(keys string) string { return v.after(keys)[2] }
	assert.Equal(t, "[a.pdf                reading]", status(""))
	v.last = 3
	numberedPages(v, 2)
	assert.Equal(t, "[a.pdf   page 2 of 3 (2 read)]", status("2g"))
	v.finish()
	assert.Equal(t, "[a.pdf      page 2 of 2 (end)]", status("G"))
	assert.Equal(t, "/猫", status("/猫"))
	assert.Contains(t, status("\r"), notFound)
	assert.Contains(t, status("/(\r"), "error parsing")
}

func TestJumpsWaitForTheirPageUntilAnotherKey(t *testing.T) {
	for keys, want := range map[string]string{"5g": "top 5", "/foot 5\r": "[foot 5]", "5gj": "top 1", "G": ""} {
		v := newView(30, 5)
		v.after(keys)
		numberedPages(v, 9)
		v.finish()
		assert.Equal(t, want, v.after("")[0], keys)
		assert.Equal(t, keys == "G", strings.Contains(v.status(), "(end)"), keys)
	}
}

func TestThePageTurnsInsideAParagraph(t *testing.T) {
	v := newView(18, 2)
	v.add(&block.Page{PageInfo: block.PageInfo{Number: 1}, Blocks: []block.Block{{
		Text: "猫だ。犬だ。鳥だ。", Page: 1, Parts: []block.Part{{Page: 1}, {Page: 2, Offset: len("猫だ。犬だ。")}},
		Spans: []block.Span{{End: len("猫"), Annotation: &block.Annotation{Ruby: "ねこねこ"}}},
	}}}, render.Options{Ruby: true})
	v.addPage("end")
	v.finish()
	assert.Equal(t, "猫《ねこねこ》だ。", v.after("")[0])
	assert.Contains(t, v.after("j")[1], "page 1 of 2")
	assert.Contains(t, v.after("2g")[1], "page 2 of 2")
	assert.Equal(t, "鳥だ。", v.lines[0].text[v.top.offset:])
}

func TestAozoraEscapesAreNotShown(t *testing.T) {
	const rest = "は《夢》｜※［＃縦線、1-1-35］"
	b := block.Block{Text: "猫" + rest, Spans: []block.Span{{End: len("猫"), Annotation: &block.Annotation{Ruby: "ねこ"}}}}
	assert.Equal(t, "猫《ねこ》"+rest, shown(&b, render.Options{Ruby: true}))
}

func TestNoRowIsWiderThanTheScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("a|word|猫|。|「| |\t|\n|e\u0301|👩‍👧|\u3000", "|")
	keys := []rune("jk bdugGnNh/?a\r12")
	for range 100 {
		v := newView(1, 1)
		for range 50 {
			switch random.IntN(6) {
			case 0:
				v.resize(1+random.IntN(30), 1+random.IntN(6))
			case 1:
				var text strings.Builder
				text.WriteString(tableMark[:len(tableMark)*random.IntN(2)])
				for range random.IntN(20) {
					text.WriteString(pieces[random.IntN(len(pieces))])
				}
				v.addPage(text.String())
			default:
				v.press(terminal.Key(keys[random.IntN(len(keys))]))
			}
			for _, row := range v.frame() {
				plain := strings.NewReplacer("\x1b[7m", "", "\x1b[m", "").Replace(row)
				require.LessOrEqual(t, uniseg.StringWidth(plain), v.columns, "%q", row)
			}
		}
	}
}
