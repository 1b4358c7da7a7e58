package main

import (
	_ "embed" // for the tables written for this project
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	//go:embed names.txt
	extraNames string
	//go:embed encodings.txt
	extraEncodings string
)

// A nameList gives the text of glyph names.
type nameList map[string]string

func writeCharsets() {
	names, dingbats := readNames("glyphlist.txt"), readNames("zapfdingbats.txt")
	adobe := maps.Clone(names)
	names.replacePrivateUse()
	for _, fields := range records(extraNames) {
		for entry := range strings.FieldsSeq(fields[1]) {
			name, text, _ := strings.Cut(entry, "=")
			names[name] = must(strconv.Unquote(`"` + text + `"`))
		}
	}
	names.save("internal/charset/glyphlist.txt")
	corporate := nameList{}
	for name, text := range adobe {
		if isPrivateUse(text) && !isPrivateUse(names[name]) {
			corporate[text] = names[name]
		}
	}
	corporate.save("internal/charset/corporate.txt")
	dingbats.save("internal/charset/dingbats.txt")
	dingbats["space"] = " "

	f := newGoFile("charset")
	times, helvetica := readAFM("Times-Roman", names), readAFM("Helvetica", names)
	symbol, zapf := readAFM("Symbol", names), readAFM("ZapfDingbats", dingbats)
	symbol.encoding['m'], symbol.widths['μ'] = 'μ', symbol.widths['µ'] // the letter, not the micro sign

	win, mac := fromCharmap(charmap.Windows1252), fromCharmap(charmap.Macintosh)
	for code := ' '; code < 256; code++ {
		if win[code] == 0 {
			win[code] = '•' // ISO 32000-2 Annex D.2, note 3
		}
	}
	mac[0xDB] = '¤' // PDF kept the currency sign when Apple put the euro there
	f.encoding("Standard", "Adobe's standard Latin encoding", times.encoding)
	f.encoding("WinAnsi", "Windows code page 1252", win)
	f.encoding("MacRoman", "the Latin encoding of Mac OS", mac)
	f.encoding("Symbol", "the encoding of the Symbol font", symbol.encoding)
	f.encoding("ZapfDingbats", "the encoding of the ZapfDingbats font", zapf.encoding)
	f.extraEncodings()
	macGlyphs := slices.Concat([]rune{0, 0, ' '}, mac[' ':0x7F], mac[0x80:], []rune("ŁłŠšŽž¦ÐðÝýÞþ−×¹²³½¼¾₣ĞğİŞşĆćČčđ"))
	f.printf("\nvar macGlyphs = [...]rune%s\n", literal("%#x", 16, macGlyphs))

	f.printf("\nvar latinChars = []rune%s\n", literal("%#x", 16, times.chars()))
	for _, name := range []string{"Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic", "Helvetica", "Helvetica-Bold", "Courier"} {
		font := readAFM(name, names)
		if !slices.Equal(font.chars(), times.chars()) {
			log.Fatalf("%s has other characters than Times", name)
		}
		f.metrics(name, "latinChars", font)
	}
	f.metrics("Symbol", "[]rune"+literal("%#x", 16, symbol.chars()), symbol)
	f.metrics("ZapfDingbats", "[]rune"+literal("%#x", 16, zapf.chars()), zapf)

	var typical [256]int
	for r := range rune(len(typical)) {
		if unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) || strings.ContainsRune(" ,.", r) {
			typical[r] = (times.widths[r] + helvetica.widths[r]) / 2
		}
	}
	f.printf("\nvar typicalWidths = [...]uint16%s\n", literal("%d", 16, typical[:]))
	f.save("internal/charset/tables_gen.go")
}

func readNames(file string) nameList {
	names := nameList{}
	for _, fields := range records(read("aglfn", file)) {
		if text := string(codePoints(fields[1])); !strings.ContainsFunc(text, unicode.IsControl) {
			names[fields[0]] = text
		}
	}
	return names
}

// replacePrivateUse gives small capitals, old-style figures and the like, which Adobe's list puts in
// the private use area, the characters of which they are forms.
func (names nameList) replacePrivateUse() {
	for name, text := range maps.Clone(names) {
		if !isPrivateUse(text) {
			continue
		}
		for _, form := range []string{"small", "oldstyle", "superior", "inferior", "serif", "sans"} {
			if base, ok := strings.CutSuffix(name, form); ok {
				if form == "small" {
					base = strings.ToLower(base)
				}
				if names[base] != "" {
					names[name] = names[base]
				}
			}
		}
	}
}

func isPrivateUse(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Co, r) })
}

func (names nameList) save(path string) {
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(names)) {
		list = append(list, name+" "+names[name]+"\n"...)
	}
	write(path, list)
}

// An afm is what is kept of a font metrics file.
type afm struct {
	encoding [256]rune
	widths   map[rune]int
}

func readAFM(font string, names nameList) afm {
	a := afm{widths: map[rune]int{}}
	for _, fields := range records(read("ruby-prawn", "fonts", font+".afm")) {
		code, ok := strings.CutPrefix(fields[0], "C ")
		if !ok {
			continue
		}
		r, _ := utf8.DecodeRuneInString(names[strings.TrimPrefix(fields[2], "N ")])
		if r == utf8.RuneError {
			log.Fatalf("%s: no character for %s", font, fields[2])
		}
		a.widths[r] = must(strconv.Atoi(strings.TrimPrefix(fields[1], "WX ")))
		if code != "-1" {
			a.encoding[must(strconv.Atoi(code))] = r
		}
	}
	return a
}

func (a afm) chars() []rune { return slices.Sorted(maps.Keys(a.widths)) }

func fromCharmap(m *charmap.Charmap) (encoding [256]rune) {
	for code := range encoding {
		if r := m.DecodeByte(byte(code)); r != utf8.RuneError && !unicode.IsControl(r) {
			encoding[code] = r
		}
	}
	return encoding
}

func (f *goFile) encoding(name, about string, encoding [256]rune) {
	f.printf("\n// %s is %s.\nvar %[1]s = Encoding%[3]s\n", name, about, literal("%#x", 16, encoding[:]))
}

func (f *goFile) extraEncodings() {
	const unused = '□'
	for _, section := range strings.Split(extraEncodings, "\n\n")[1:] {
		title, rows, _ := strings.Cut(section, "\n")
		var encoding [256]rune
		for row := range strings.Lines(rows) {
			first, chars := codePoints(row[:2])[0], []rune(strings.ReplaceAll(strings.TrimSuffix(row[3:], "\n"), "◌", ""))
			if len(chars) != 32 {
				log.Fatalf("%s: row %s has %d characters", title, row[:2], len(chars))
			}
			for i, r := range chars {
				if r != unused {
					encoding[int(first)+i] = r
				}
			}
		}
		name, about, _ := strings.Cut(title, ": ")
		f.encoding(name, about, encoding)
	}
}

func (f *goFile) metrics(font, chars string, a afm) {
	var widths []int
	for _, r := range a.chars() {
		widths = append(widths, a.widths[r])
	}
	f.printf("\n// %sMetrics are the widths of %s.\nvar %[1]sMetrics = Metrics{%[3]s, []uint16%s}\n",
		strings.ReplaceAll(font, "-", ""), font, chars, literal("%d", 24, widths))
}
