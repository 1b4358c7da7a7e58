package interpreter

import (
	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

func (w *Worker) setFont(name []byte) {
	font, known := w.names.fonts.find(w.scope, name)
	if !known {
		*font = w.useFont(w.resource(fonts, name))
	}
	if *font != w.state.text.font {
		w.state.text.font, w.pen.ready = *font, false
	}
}

// useFont returns the font's index in the page, and replays its diagnostics on its first use there.
func (w *Worker) useFont(dict pdfobj.Value) int32 {
	loaded := w.loadFont(dict)
	for _, d := range loaded.font.Diagnostics {
		w.report(d)
	}
	index := w.indexOf(loaded.font)
	w.visibilityCheck.type3[index] = loaded.type3
	return index
}

func (w *Worker) indexOf(font *glyph.Font) int32 {
	index, ok := w.fontIndex[font]
	if !ok {
		index = int32(len(w.page.Fonts))
		w.fontIndex[font] = index
		w.page.Fonts, w.page.Doubtful = append(w.page.Fonts, font), append(w.page.Doubtful, 0)
		w.page.FirstDoubtful = append(w.page.FirstDoubtful, 0)
		w.visibilityCheck.type3 = append(w.visibilityCheck.type3, false)
	}
	return index
}

// A recentFont spares a worker finding a font's dictionary again for every page, which takes locks
// and may inflate an object stream.
type recentFont struct {
	object int
	font   *glyph.Font
	type3  bool
}

func (w *Worker) loadFont(dict pdfobj.Value) *recentFont {
	object := dict.Object()
	recent := &w.recentFonts[uint(object)%uint(len(w.recentFonts))]
	if object == 0 || recent.object != object {
		dict = dict.Resolve()
		*recent = recentFont{object, w.shared.fonts.Load(dict), dict.Get("Subtype").Is("Type3")}
	}
	return recent
}
