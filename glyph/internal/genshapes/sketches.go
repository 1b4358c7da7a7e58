package main

import (
	_ "embed" // for the sketches
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph/internal/charproc"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/pdfobj"
)

//go:embed sketches.txt
var sketchList string

// addSketches describes each sketch for the first form that has its text.
func addSketches(forms []*form, random *rand.Rand) {
	for _, fields := range records(sketchList) {
		f := forms[slices.IndexFunc(forms, func(f *form) bool { return f.text == fields[0] })]
		for _, weight := range []int{5, 8, 11, 14} {
			o := charproc.Draw(fmt.Appendf(nil, "%d w %s S", weight, strings.Join(fields[1:], " ")), pdfobj.Value{})
			for _, lean := range []float32{0, italicLean} {
				f.describe(o.Transformed(outline.Matrix{0.01, 0, 0.01 * lean, 0.01, 0, 0}), random)
			}
		}
	}
}

// ligature joins letters by their bars, as the ligatures of t are joined. It returns nil if one is missing.
func (f *font) ligature(letters string) *outline.Outline {
	joined := new(outline.Outline)
	for _, r := range letters {
		if f.char(string(r)) == nil || f.char("–") == nil || f.monospace {
			return nil
		}
		o, x := f.char(string(r)), joined.Advance
		if x > 0 {
			f.addBar(joined, o, x)
		}
		joined.Add(outline.Shift(x, 0), o)
		joined.Advance = x + o.Advance
	}
	return joined
}

// addBar continues the bar of the last letter to the next, which will be set at x.
func (f *font) addBar(letters, next *outline.Outline, x float32) {
	top := f.char("x").Bounds().Y1
	bottom := top - f.char("–").Bounds().Height()
	before, after := letters.Spans((top+bottom)/2), next.Spans((top+bottom)/2)
	if len(before) == 0 || len(after) == 0 {
		return
	}
	from, to := before[len(before)-1].To, x+after[0].From
	bar := []outline.Point{{X: from, Y: bottom}, {X: to, Y: bottom}, {X: to, Y: top}, {X: from, Y: top}}
	if f.outlines.IsTrueType() { // whose contours run clockwise
		slices.Reverse(bar)
	}
	letters.AddPolygon(outline.Scale(1, 1), bar...)
}
