package programtest

import (
	"math"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// TrueType returns a program that draws some glyphs, from 1 on, and says nothing of what they are.
// Its cmap, that of a symbol font, gives the nth glyph the nth code, if there are codes.
func TrueType(codes string, glyphs ...*outline.Outline) string {
	const em = 2000
	units := func(v float32) int { return int(math.Round(float64(v * em))) }
	var glyf strings.Builder
	loca, hmtx := words(0, 0, 0, 0), words(0, 0)
	for _, o := range glyphs {
		var ends, xs, ys []int
		var x, y int
		for contour := range o.Contours() {
			for _, p := range contour {
				xs, ys = append(xs, units(p.X)-x), append(ys, units(p.Y)-y)
				x, y = units(p.X), units(p.Y)
			}
			ends = append(ends, len(xs)-1)
		}
		if len(ends) > 0 {
			const onCurve = "\x01"
			glyf.WriteString(words(slices.Concat([]int{len(ends), 0, 0, 0, 0}, ends, []int{0})...) + strings.Repeat(onCurve, len(xs)) + words(xs...) + words(ys...))
		}
		loca, hmtx = loca+words(glyf.Len()>>16, glyf.Len()), hmtx+words(units(o.Advance), 0)
	}
	var head [27]int
	head[9], head[25] = em, 1 // long offsets
	tables := map[string]string{
		"glyf": glyf.String(), "loca": loca, "hmtx": hmtx, "head": words(head[:]...), "hhea": words(append(make([]int, 17), len(glyphs)+1)...),
	}
	if codes != "" {
		byCode := map[int]int{}
		for i := range len(codes) {
			byCode[0xF000+int(codes[i])] = i + 1
		}
		tables["cmap"] = Cmap(3, 0, byCode)
	}
	return SFNT(tables)
}
