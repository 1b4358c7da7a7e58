package pdfobj

import (
	"strings"
	"testing"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func BenchmarkLexer(b *testing.B) {
	data := []byte(sampleContent(1000))
	b.SetBytes(int64(len(data)))
	var l Lexer
	for b.Loop() {
		for l.Init(data); l.Next() != TokenEOF; {
			continue
		}
	}
}

func BenchmarkGet(b *testing.B) {
	v := parse("<</Type/Annot/Border[0 0 0]/Rect[72.0 640.25 210.5 652.1]/P 12 0 R/A<</S/GoTo/D(section.1)>>/Subtype/Link>>")
	for b.Loop() {
		v.Get("Subtype").Is("Link")
	}
}

func BenchmarkFlate(b *testing.B) {
	text := sampleContent(100)
	v := object(b, pdftest.Stream("/Filter/FlateDecode", deflate(text)))
	b.SetBytes(int64(len(text)))
	var buffer []byte
	for b.Loop() {
		buffer, _ = v.AppendDecoded(buffer[:0])
	}
}

func BenchmarkOpenAndLoadOnePage(b *testing.B) {
	data := []byte(book(2400))
	for b.Loop() {
		d, _ := OpenBytes(data, Options{})
		loadPage(b, d, 1200)
	}
}

func BenchmarkWalkPages(b *testing.B) {
	d := open(b, book(2400))
	for b.Loop() {
		for range d.Pages(1) {
			continue
		}
	}
}

func BenchmarkMarks(b *testing.B) {
	page := loadPage(b, open(b, flatlyTagged(1000)), 500)
	for b.Loop() {
		page.Marks()
	}
}

func BenchmarkRebuild(b *testing.B) {
	data := []byte(strings.Replace(book(2400), "startxref", "", 1))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		_, _ = OpenBytes(data, Options{})
	}
}
