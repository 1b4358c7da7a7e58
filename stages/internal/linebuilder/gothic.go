package linebuilder

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
)

// findGothic notes the page's sans-serif CJK fonts, if its text is in a serif one. Chinese and Japanese
// typesetting uses them where Latin uses bold.
func (w *Worker) findGothic() {
	named := func(font *glyph.Font, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(font.Name, name) })
	}
	for _, font := range w.in.Fonts {
		w.gothic = append(w.gothic, !font.Monospace && named(font, "Goth", "Hei", "Kaku", "Sans"))
	}
	var balance int32 // of other glyphs over gothic ones
	for i := range w.in.Runs {
		switch run := &w.in.Runs[i]; {
		case run.Classes&glyph.Wide == 0:
		case w.gothic[run.Font]:
			balance -= run.To - run.From
		default:
			balance += run.To - run.From
		}
	}
	if balance <= 0 || !slices.ContainsFunc(w.in.Fonts, func(font *glyph.Font) bool { return named(font, "Min", "Ryumin", "Song", "Sun", "Serif") }) {
		w.gothic = w.gothic[:0]
	}
}
