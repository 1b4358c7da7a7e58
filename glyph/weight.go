package glyph

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/glyph/internal/outline"
)

// The proportions of a usual text face, in ems.
const (
	tallHeight  = 0.70 // of capitals and ascenders
	shortHeight = 0.48 // of the other small letters
)

const (
	boldStemWidth     = 0.11 // in ems of a face with those proportions; regular faces have 0.06 to 0.1
	capitalThickening = 1.12 // how much thicker the stems of capitals are
	italicLean        = 0.1  // about 6°
)

// So many letters show a font's stems.
const enoughStems = 3

// stemLetters are those whose strokes are nearly all stems, the best first. The rest are used for want of them.
const stemLetters = "hnlurimdbpktHTLIEFUDPBR"

// setHiddenStyle sets the weight and slope where the font's name tells neither: by the widths of its
// letters if those are well known, and else by the outlines.
func (f *Font) setHiddenStyle(name fontName, letters []sample) {
	if !name.hidesStyle(f.Name) {
		return
	}
	if bold, italic, ok := standardStyle(letters); ok {
		f.Bold, f.Italic = bold, f.Italic || italic
		return
	}
	if stem, lean, ok := f.decoder.measureStems(); ok {
		f.Bold, f.Italic = stem >= boldStemWidth, f.Italic || lean >= italicLean
	}
}

// measureStems returns the width of the font's stems in ems, and their lean.
func (d *decoder) measureStems() (width, lean float32, ok bool) {
	const maxWidth = 0.3 // what is wider is a box or a bullet that claims to be a letter
	var stems outline.Stems
	var tall, short []float32
	samples := d.stemSamples()
	if len(samples) == 1 && samples[0].letter != 'f' { // a lone letter may be a symbol; an f is of a ligature
		return 0, 0, false
	}
	for _, letter := range samples {
		o := d.drawing().draw(letter.code)
		if o == nil || o.Blank() {
			continue
		}
		top := o.Bounds().Y1
		thickening := float32(1)
		if !unicode.IsLower(letter.letter) {
			thickening = capitalThickening
		}
		stems.Add(o, thickening)
		if strings.ContainsRune("acegmnopqrsuvwxyz", letter.letter) {
			short = append(short, top)
		} else if letter.letter != 't' {
			tall = append(tall, top)
		}
		if len(tall)+len(short) == enoughStems {
			break
		}
	}
	em := outline.Median(tall) / tallHeight
	if em <= 0 {
		em = outline.Median(short) / shortHeight
	}
	if em <= 0 {
		return 0, 0, false
	}
	if s, simple := d.face.(*simpleFace); !simple || !s.isType3 {
		const leeway = 0.1 // the em is known, and the letters may be small capitals
		em = min(max(em, 1-leeway), 1+leeway)
	}
	width = stems.Width() / em
	return width, stems.Lean(), width > 0 && width < maxWidth
}

// stemSamples returns the codes of some Latin letters and digits, those with the plainest stems first. If the font
// declares enough of them, its other glyphs are not read: a whole font has many that the document never shows.
func (d *decoder) stemSamples() []sample {
	if samples := d.lettersForStems(true); len(samples) >= enoughStems {
		return samples
	}
	return d.lettersForStems(false)
}

func (d *decoder) lettersForStems(onlyDeclared bool) (samples []sample) {
	const maxCodes = 128
	var codes [utf8.RuneSelf]uint32 // plus 1
	for _, code := range d.someCodes(maxCodes) {
		text, ok := d.declared(code)
		if !ok || d.doubt.covers(text) {
			if onlyDeclared {
				continue
			}
			text, _ = d.text(code)
		}
		if r, _ := utf8.DecodeRuneInString(Clean(text)); r < utf8.RuneSelf && codes[r] == 0 {
			codes[r] = code + 1
		}
	}
	for _, r := range stemLetters + "foaeqgcjOGCJKYA1045" {
		if codes[r] != 0 {
			samples = append(samples, sample{code: codes[r] - 1, letter: r})
		}
	}
	return samples
}

// someCodes returns the font's first codes. If its widths list them, its program stays closed.
func (d *decoder) someCodes(most int) (codes []uint32) {
	if face, simple := d.face.(*simpleFace); simple {
		var room [maxSamples]sample
		samples := face.samples(room[:0])
		codes = make([]uint32, min(len(samples), most))
		for i := range codes {
			codes[i] = samples[i].code
		}
	}
	if len(codes) == 0 {
		codes = d.drawing().codes()
	}
	return codes[:min(len(codes), most)]
}
