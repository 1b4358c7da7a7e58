package scan

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const em = 40

func (p *Page) paint(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(p.row(y)[area.Min.X:area.Max.X])
	}
}

// write paints a line of hollow squares, and returns its bounds.
func (p *Page) write(at, step image.Point, size, count int) (line image.Rectangle) {
	for i := range count {
		square := image.Rect(0, 0, size, size).Add(at.Add(step.Mul(i)))
		p.paint(square)
		p.erase(square.Inset(3))
		line = line.Union(square)
	}
	return line
}

var right, down = image.Pt(em+4, 0), image.Pt(0, em+4)

func TestLie(t *testing.T) {
	page := Blank(1400, 1400)
	for y := 300; y < 1100; y += 70 {
		page.write(image.Pt(300+y%30, y), right, em, 18)
	}
	for _, degrees := range []float64{0, 0.6, -3, 11} {
		for quarters := range 2 {
			skew, isDown := page.Turned(quarters, degrees).Marks().Lie()
			assert.InDelta(t, degrees, skew, 0.15)
			assert.Equal(t, quarters == 1, isDown)
		}
	}
}

func TestColumnsRubyAndARunningHead(t *testing.T) {
	page := Blank(1000, 1400)
	var columns []image.Rectangle
	for x := 200; x < 700; x += 70 {
		columns = append(columns, page.write(image.Pt(x, 200), down, em, 20))
	}
	columns = append(columns, page.write(image.Pt(130, 200), down, em, 1))
	apart := page.write(image.Pt(243, 300), down.Div(2), 19, 4)
	page.write(image.Pt(380, 510), down.Div(2), 19, 3) // it touches its base
	head := page.write(image.Pt(500, 115), right, em, 4)

	marks := page.Marks()
	found := marks.Lines(true)
	require.Len(t, found.Main, len(columns))
	require.Len(t, found.Ruby, 2)
	assert.True(t, apart.In(found.Ruby[0]) || apart.In(found.Ruby[1]))
	for _, column := range found.Main {
		assert.InDelta(t, em, column.Dx(), 4)
	}
	assert.Equal(t, []image.Rectangle{head}, marks.Rows(append(found.Main, found.Ruby...)))

	level := page.Turned(3, 0).Marks().Lines(false)
	assert.Len(t, level.Main, len(columns))
	assert.Len(t, level.Ruby, 2)
}

func TestOnlyTheBarsOfATableAreErased(t *testing.T) {
	page := Blank(1400, 1400)
	page.write(image.Pt(100, 100), right, em, 20)
	level, bar, divider := image.Rect(100, 300, 900, 303), image.Rect(500, 300, 503, 600), image.Rect(700, 800, 703, 1300)
	headline := image.Rect(100, 700, 400, 703) // of an Indic word
	for _, rule := range []image.Rectangle{level, bar, divider, headline} {
		page.paint(rule)
	}
	for x := 100; x < 400; x += 25 {
		page.paint(image.Rect(x, 700, x+5, 735))
	}
	assert.ElementsMatch(t, []image.Rectangle{level, bar, divider}, page.EraseGrids(Marks{em: em}))
	assert.Zero(t, page.Cover(bar))
	assert.Equal(t, 1.0, page.Cover(divider))
}

func TestASheetLeadsBackToItsLines(t *testing.T) {
	page := Blank(400, 600)
	lines := []image.Rectangle{page.write(image.Pt(300, 50), down, em, 10), page.write(image.Pt(100, 50), down.Div(2), em/2, 4)}
	sheet := page.Cut(lines, true)
	blots := sheet.blots()
	require.Len(t, blots, 14)
	counts := [2]int{}
	for _, blot := range blots {
		line, from, to := sheet.Find(blot)
		counts[line]++
		assert.InDelta(t, stripHeight, blot.Dy(), 2)
		assert.InDelta(t, float64(lines[line].Dx())/float64(lines[line].Dy()), to-from, 0.02)
	}
	assert.Equal(t, [2]int{10, 4}, counts)
}

func FuzzDecode(f *testing.F) {
	page := Blank(24, 12)
	page.write(image.Pt(2, 2), image.Pt(3, 0), 2, 6)
	f.Add(page.Encode())
	f.Add([]byte("P5\n9223372036854775807 2\n255\nxx"))
	f.Fuzz(func(t *testing.T, pgm []byte) {
		p, err := Decode(pgm)
		if err != nil {
			return
		}
		require.Len(t, p.pix, p.Width*p.Height)
		marks := p.Marks()
		skew, isDown := marks.Lie()
		p.Turned(1, skew)
		p.EraseGrids(marks)
		p.Cut(append(marks.Lines(isDown).Main, marks.Rows(nil)...), isDown)
	})
}
