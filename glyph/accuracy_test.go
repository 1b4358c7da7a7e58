package glyph

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/glyph/internal/program"
	"github.com/pdflow/pdflow/glyph/internal/program/programtest"
)

var fontList = flag.String("fonts", "", "`file` that lists the fonts for TestShapeAccuracy, in place of the Go fonts")

var fontRoot = flag.String("share", "/usr/share", "`directory` under which the listed fonts are installed")

// A typeface is a font file that gave no prototype.
type typeface struct {
	name     string
	cmap     *sfnt.Font
	outlines *program.Outlines
}

func openTypeface(tb testing.TB, name string, data []byte) typeface {
	tb.Helper()
	cmap, err := sfnt.Parse(data)
	require.NoError(tb, err, name)
	return typeface{name, cmap, program.ParseOutlines(data)}
}

// glyphs returns those of some characters that the typeface has, and their outlines.
func (f typeface) glyphs(chars string) (found []rune, glyphs []*outline.Outline) {
	for _, r := range chars {
		index, _ := f.cmap.GlyphIndex(nil, r)
		if o := f.outlines.Draw(int(index)); o != nil && (r == ' ' || !o.Blank()) {
			found, glyphs = append(found, r), append(glyphs, o)
		}
	}
	return found, glyphs
}

func glyphWidths(glyphs []*outline.Outline) string {
	var widths []int
	for _, o := range glyphs {
		widths = append(widths, int(o.Advance*1000+0.5))
	}
	return fmt.Sprint(widths)
}

// unmapped returns a font that has the glyphs at the codes from 1 on, and no mapping of any kind.
func unmapped(tb testing.TB, glyphs ...*outline.Outline) *Font {
	tb.Helper()
	entries := "/Subtype/CIDFontType2/FontDescriptor<</FontFile2$1>>/W[1" + glyphWidths(glyphs) + "]"
	return load(tb, composite("/Identity-H", "Identity", entries), programtest.TrueType("", glyphs...))
}

func cid(index int) string { return string([]byte{byte((index + 1) >> 8), byte(index + 1)}) }

// A score counts glyphs, each once however common its character is.
type score struct{ glyphs, right, flagged, silent int }

func (s *score) add(other score) {
	*s = score{s.glyphs + other.glyphs, s.right + other.right, s.flagged + other.flagged, s.silent + other.silent}
}

func (s score) percent(n int) float64 { return 100 * float64(n) / float64(max(s.glyphs, 1)) }

func (s score) String() string {
	return fmt.Sprintf("%5d glyphs, %6.2f%% right, %6.2f%% flagged, %.2f%% wrong without a flag",
		s.glyphs, s.percent(s.right), s.percent(s.flagged), s.percent(s.silent))
}

// variants are characters that Unicode holds to be forms of one.
var variants = strings.NewReplacer("µ", "μ", "ϵ", "ε", "ϕ", "φ")

// read embeds some characters as a subset, in an order that tells nothing, and scores what comes out.
func (f typeface) read(t *testing.T, chars string) (s score) {
	t.Helper()
	shuffled := []rune(chars)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	found, glyphs := f.glyphs(string(shuffled))
	font := unmapped(t, glyphs...)
	for i, r := range found {
		text, _, class := show(font, cid(i))
		right, flagged := variants.Replace(text) == Clean(string(r)), class&(Unknown|Doubtful) != 0
		s.glyphs++
		if right {
			s.right++
		}
		if flagged {
			s.flagged++
		} else if !right {
			s.silent++
			t.Logf("%s: %c is read as %s", f.name, r, text)
		}
	}
	return s
}

func typefaces(t *testing.T) (faces []typeface) {
	t.Helper()
	if *fontList == "" {
		return []typeface{
			openTypeface(t, "Go", goregular.TTF), openTypeface(t, "Go Bold", gobold.TTF),
			openTypeface(t, "Go Italic", goitalic.TTF), openTypeface(t, "Go Mono", gomono.TTF),
		}
	}
	list, err := os.ReadFile(*fontList)
	require.NoError(t, err)
	for line := range strings.Lines(string(list)) {
		if path := strings.TrimSpace(line); path != "" && path[0] != '#' {
			data, err := os.ReadFile(filepath.Join(*fontRoot, path))
			require.NoError(t, err)
			faces = append(faces, openTypeface(t, filepath.Base(path), data))
		}
	}
	return faces
}

const (
	latinText = alphabet + "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:;!?()[]{}/\\-–—‘’“”'\"%&*@#$_+=<>|~•©®°§†€£äöüßéèêàçñáíóúÉÜﬁﬂ"
	greekText = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
	symbols   = "+−±×÷=<>≤≥≠≈≡∞∂∇√∑∏∫∈∩∪⊂→←↔↑↓⇒°′·•●○■□◆▲▼★✓©®™†‡§¶–αβγδμ"
	russian   = "абвгдежзийклмнопрстуфхцчшщъыьэюяАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЭЮЯ0123456789.,-()"
)

// otherScripts have no prototypes.
var otherScripts = []string{
	"אבגדהוזחטיכלמנסעפצקרשתםןךףץ", "ابتثجحخدذرزسشصضطظعغفقكلمنهوي", "अआइउएकखगघचजटडतदधनपबभमयरलवशसहािीुे",
	"աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփք", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ", "กขคงจชดตถทนบปผพมยรลวสหอะาเแโใไ",
}

// TestShapeAccuracy removes the mappings of fonts that gave no prototype. With -v it prints the figures.
func TestShapeAccuracy(t *testing.T) {
	var text, greek, alone, cyrillic, other, all score
	for _, f := range typefaces(t) {
		text.add(f.read(t, latinText))
		greek.add(f.read(t, greekText))
		for _, r := range symbols {
			alone.add(f.read(t, string(r)))
		}
		if found, _ := f.glyphs("жя"); len(found) > 0 {
			cyrillic.add(f.read(t, russian))
		}
		for _, letters := range otherScripts {
			if found, _ := f.glyphs(letters); len(found) > 1 { // one alone is the sign ℵ
				other.add(f.read(t, letters))
			}
		}
	}
	for _, s := range []score{text, greek, alone} {
		all.add(s)
	}
	t.Logf("\nLatin text     %s\nGreek letters  %s\nSymbols, alone %s\nAll three      %s\nRussian text   %s\nOther scripts  %s",
		text, greek, alone, all, cyrillic, other)
	minRight, maxSilent := 97.0, 0.5
	if *fontList == "" {
		minRight, maxSilent = 96, 1.5 // the Go fonts draw the hyphen as a minus, and the asterisk as an operator
	}
	assert.GreaterOrEqual(t, all.percent(all.right), minRight)
	assert.Less(t, all.percent(all.silent), maxSilent)
	assert.Less(t, other.percent(other.silent), maxSilent)
}
