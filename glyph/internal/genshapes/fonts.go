package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"

	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/glyph/internal/feature"
	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program"
)

// fontFiles are the sources. Of Latin Modern's many sizes a few will do.
var fontFiles = []struct{ directory, patterns string }{
	{"fonts/truetype/dejavu", "DejaVuSans DejaVuSans-Bold DejaVuSerif DejaVuSerif-Bold DejaVuSansMono DejaVuSansMono-Bold"},
	{"fonts/truetype/liberation2", "Liberation*"},
	{"fonts/opentype/stix", "STIXGeneral-* STIXSize*-Regular STIXIntegralsD-Regular STIXIntegralsUpD-Regular STIXVariants-*"},
	{"texmf/fonts/opentype/public/lm-math", "latinmodern-math"},
	{"texmf/fonts/opentype/public/lm", "lmroman10-* lmroman6-regular lmroman7-italic lmromanslant10-regular lmromancaps10-* " +
		"lmsans10-* lmsansdemicond10-regular lmsansquot8-regular lmmono10-* lmmonolt10-regular lmmonocaps10-regular lmmonoltcond10-regular"},
	{"texmf/fonts/type1/public/lm", "lmsy10 lmsy7 lmbsy10 lmex10"},
}

type font struct {
	cmap          *sfnt.Font       // nil for a Type 1 font
	named         map[string][]int // its glyphs by the text of their names
	outlines      *program.Outlines
	scale         float32 // that gives its capitals the usual height
	smallCapitals bool    // in place of its small letters
	extension     bool    // it has only the large sizes
	latinModern   bool
	cursive       bool
	monospace     bool
	lean          float32
}

func openFonts() (fonts []*font) {
	for _, files := range fontFiles {
		for pattern := range strings.FieldsSeq(files.patterns) {
			paths := must(filepath.Glob(filepath.Join(*share, files.directory, pattern+".[otp][tf][fb]")))
			if len(paths) == 0 {
				log.Fatalf("no font %s in %s", pattern, filepath.Join(*share, files.directory))
			}
			for _, path := range paths {
				fonts = append(fonts, openFont(path))
			}
		}
	}
	return fonts
}

func openFont(path string) *font {
	data, name := must(os.ReadFile(path)), filepath.Base(path)
	f := &font{
		outlines: program.ParseOutlines(data), scale: 1,
		smallCapitals: strings.Contains(name, "caps"),
		latinModern:   strings.Contains(path, "/lm"),
		cursive:       strings.Contains(name, "Italic"),
		monospace:     strings.Contains(strings.ToLower(name), "mono"),
	}
	if filepath.Ext(path) == ".pfb" {
		f.readNames()
		f.extension = strings.HasPrefix(name, "lmex")
		return f
	}
	f.cmap = must(sfnt.Parse(data))
	if h := f.char("H"); h != nil {
		f.scale = feature.CapHeight / h.Bounds().Y1
		stem := feature.Of(f.char("I"))
		f.lean = stem.Lean()
	}
	return f
}

// char returns the glyph of a character, or nil.
func (f *font) char(text string) *outline.Outline {
	if utf8.RuneCountInString(text) != 1 {
		return nil
	}
	return f.outlines.Draw(f.glyph([]rune(text)[0]))
}

func (f *font) glyph(r rune) int {
	if f.cmap != nil {
		return int(must(f.cmap.GlyphIndex(nil, r)))
	}
	if glyphs := f.named[string(r)]; len(glyphs) > 0 && !f.extension {
		return glyphs[0]
	}
	return 0
}

// readNames finds the characters of one of TeX's symbol fonts, whose capitals are script ones.
func (f *font) readNames() {
	script := []rune("𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵")
	f.named = map[string][]int{}
	for glyph := range f.outlines.Count() {
		text := charset.Text(f.outlines.Name(glyph))
		if len(text) == 1 && "A" <= text && text <= "Z" {
			text = string(script[text[0]-'A'])
		}
		f.named[text] = append(f.named[text], glyph)
	}
}

func (f *font) oldStyle(digit rune) *outline.Outline {
	name := strings.Fields("zero one two three four five six seven eight nine")[digit-'0']
	return f.outlines.Draw(f.outlines.Named(name + ".oldstyle"))
}

// tall returns the larger sizes of a character, or the piece of a bracket that it is.
func (f *font) tall(r rune) (sizes []*outline.Outline) {
	const minHeight = 1.15 // in ems
	if f.extension {
		for _, glyph := range f.named[string(r)] {
			sizes = append(sizes, f.outlines.Draw(glyph))
		}
		return sizes
	}
	name := f.outlines.Name(f.glyph(r))
	for _, suffix := range []string{"", ".v1", ".v2", ".v3", ".v4", ".v5", ".v6", ".v7"} {
		o := f.outlines.Draw(f.outlines.Named(name + suffix))
		if o != nil && (o.Bounds().Height() > minHeight || '⎛' <= r && r <= '⎭') {
			sizes = append(sizes, o)
		}
	}
	return sizes
}
