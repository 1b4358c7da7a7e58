package formula

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
)

// mostFonts bounds the fonts whose faces are remembered.
const mostFonts = 256

// families gives the faces of the fonts that are made for mathematics, by parts of their names, where "^" is
// the start. The first match counts.
var families = [...]struct {
	parts string
	face  mathtree.Face
}{
	{"cmex mathextension txex pxex mtex euex", mathtree.Hanging},
	{"msbm bbold dsrom bbm blackboard katex_ams mathjax_ams txsyb pxsyb", mathtree.Blackboard},
	{"eufm eufb -fraktur", mathtree.Fraktur},
	{"cmbsy", mathtree.Script | mathtree.Bold},
	{"cmsy mathsymbols rsfs eusm caligraphic katex_script txsy pxsy mtsy", mathtree.Script},
	{"cmmib", mathtree.Italic | mathtree.Bold},
	{"cmmi mathitalic mtmi txmi pxmi eurm mathmi", mathtree.Italic},
	{"math katex_ msam standardsym opensymbol ^symbol mtextra", 0},
}

// faces remembers the faces of fonts by their names.
type faces map[string]mathtree.Face

func (known *faces) of(font *glyph.Font) mathtree.Face {
	face, ok := (*known)[font.Name]
	if !ok {
		if *known == nil || len(*known) > mostFonts {
			*known = faces{}
		}
		face = familyOf("^" + strings.ToLower(font.Name))
		(*known)[strings.Clone(font.Name)] = face
	}
	if font.Italic {
		face |= mathtree.Italic
	}
	if font.Bold {
		face |= mathtree.Bold
	}
	if font.Monospace && face&mathtree.Math == 0 {
		face |= mathtree.Monospace
	}
	return face
}

func familyOf(name string) mathtree.Face {
	for _, family := range families {
		for part := range strings.SplitSeq(family.parts, " ") {
			if strings.Contains(name, part) {
				return family.face | mathtree.Math
			}
		}
	}
	return 0
}

// markEmphasis says that the page's other italics are prose, if a font for mathematics has its Latin variables.
func (r *reader) markEmphasis() {
	const italicA, italicZ = 0x1D434, 0x1D467
	hasVariable := func(run glyph.Run) bool {
		face, first := r.faces[run.Font], r.page.Filtered.Glyphs[run.From].Text
		isItalic := face&mathtree.Italic != 0 && 'a' <= first && first <= 'z' || italicA <= first && first <= italicZ
		return face&mathtree.Math != 0 && isItalic
	}
	if !slices.ContainsFunc(r.page.Runs, hasVariable) {
		return
	}
	for i, face := range r.faces {
		if face&(mathtree.Math|mathtree.Italic|mathtree.Bold) == mathtree.Italic {
			r.faces[i] |= mathtree.Emphasis
		}
	}
}
