// Package filter holds the result of the fourth stage: the glyphs that a reader sees.
package filter

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A Page is what a reader sees of a page. Its runs are still in stream order, but Glyphs may hold
// glyphs that belong to no run. Its memory is reused once it is passed on.
type Page struct {
	interpret.Page
	Bands    []Band      // one for each direction that the page's text has, fullest first
	BodySize float32     // the median font size of the glyphs of the fullest band
	Angle    glyph.Angle // the direction of the fullest band
	// Skew is the slope that the lines of a scan's text layer had, before its invisible runs of that direction were
	// turned level about the page's centre.
	Skew float32
}

// A Band describes the text of one writing direction, in that direction's frame.
type Band struct {
	Angle  glyph.Angle
	Glyphs int
	Size   float32 // median font size
	// The quartiles of the glyphs' baselines.
	First, Median, Third float32
}
