// Package pdftest builds small PDF files for tests, from objects written in PDF syntax.
package pdftest

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// The objects that every file begins with.
const (
	catalogObject  = 1
	pageTreeObject = 2
)

// A Builder collects the objects of a file.
type Builder struct {
	Catalog string // further entries of the catalog
	Trailer string // further entries of the trailer

	objects []string // object n is at n-1
	pages   []string // references
	fonts   string
}

// New returns a builder whose pages all have the fonts /F1 Helvetica, /F2 Helvetica-Bold,
// /F3 Courier and /F4 Helvetica-Oblique, in WinAnsiEncoding.
func New() *Builder {
	b := &Builder{objects: make([]string, pageTreeObject)}
	for i, name := range []string{"Helvetica", "Helvetica-Bold", "Courier", "Helvetica-Oblique"} {
		font := b.Add("<</Type/Font/Subtype/Type1/BaseFont/" + name + "/Encoding/WinAnsiEncoding>>")
		b.fonts += fmt.Sprintf("/F%d %d 0 R", i+1, font)
	}
	return b
}

// Add adds an object and returns its number.
func (b *Builder) Add(object string) int {
	b.objects = append(b.objects, object)
	return len(b.objects)
}

// AddStream adds a stream whose dictionary has /Length and the given entries.
func (b *Builder) AddStream(entries, data string) int { return b.Add(Stream(entries, data)) }

// Set replaces an object, which may be the catalog or the page tree.
func (b *Builder) Set(number int, object string) { b.objects[number-1] = object }

// A Page describes a page to add.
type Page struct {
	Content   string
	Fonts     string // further entries of the font resources
	Resources string // further entries of the resources
	Entries   string // further entries of the page, which is 612 by 792 unless they have a /MediaBox
}

// AddPage adds a page and returns its object number. The object before it is its content.
func (b *Builder) AddPage(p Page) int {
	if !strings.Contains(p.Entries, "/MediaBox") {
		p.Entries += "/MediaBox[0 0 612 792]"
	}
	if !strings.Contains(p.Entries, "/Contents") {
		p.Entries += fmt.Sprintf("/Contents %d 0 R", b.AddStream("", p.Content))
	}
	n := b.Add(fmt.Sprintf("<</Type/Page/Parent %d 0 R/Resources<</Font<<%s %s>>%s>>%s>>",
		pageTreeObject, b.fonts, p.Fonts, p.Resources, p.Entries))
	b.pages = append(b.pages, fmt.Sprintf("%d 0 R", n))
	return n
}

// Bytes returns the file, with a cross-reference table.
func (b *Builder) Bytes() []byte {
	var file, table bytes.Buffer
	file.WriteString("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
	for i, object := range b.objects {
		switch {
		case object != "":
		case i+1 == catalogObject:
			object = fmt.Sprintf("<</Type/Catalog/Pages %d 0 R %s>>", pageTreeObject, b.Catalog)
		case i+1 == pageTreeObject:
			object = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", strings.Join(b.pages, " "), len(b.pages))
		default:
			object = "null"
		}
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size := len(b.objects) + 1
	return fmt.Appendf(file.Bytes(), "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d/Root %d 0 R %s>>\nstartxref\n%d\n%%%%EOF\n",
		size, &table, size, catalogObject, b.Trailer, file.Len())
}

// Stream returns a stream object whose dictionary has /Length and the given entries.
func Stream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// Text returns the operators that show the bytes of s at a point. The font is a resource name such
// as "F1", with or without its slash.
func Text(font string, size, x, y float64, s string) string {
	number := func(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
	s = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, "\r", `\r`).Replace(s)
	return fmt.Sprintf("BT /%s %s Tf %s %s Td (%s) Tj ET\n", strings.TrimPrefix(font, "/"), number(size), number(x), number(y), s)
}

// Pages returns a file with a page for each content stream.
func Pages(contents ...string) []byte {
	b := New()
	for _, content := range contents {
		b.AddPage(Page{Content: content})
	}
	return b.Bytes()
}
