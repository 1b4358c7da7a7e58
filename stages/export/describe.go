package export

import (
	"math"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
)

// Info describes a document.
type Info struct {
	pdfobj.Metadata
	Pages       int        `json:"pages"`
	PageSizes   []PageSize `json:"page_sizes"` // in order of first use
	Attachments []string   `json:"attachments,omitempty"`
}

// A PageSize is the size of some pages as they are shown, cropped and turned, in points.
type PageSize struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Pages  int     `json:"pages"` // how many have it
}

// Describe returns a document's metadata, with its pages counted and measured.
func Describe(doc *stages.Document) Info {
	pdf := doc.PDF()
	info := Info{Metadata: pdf.Metadata(), PageSizes: []PageSize{}, Attachments: pdf.Attachments()}
	hundredths := func(points float32) float64 { return math.Round(float64(points)*100) / 100 }
	worker, index := tokenizer.NewWorker(pdf, tokenizer.Options{}), map[PageSize]int{}
	for ref := range pdf.Pages(1) {
		page := worker.Process(ref)
		size := PageSize{Width: hundredths(page.Width), Height: hundredths(page.Height)}
		tokenizer.Release(page)
		if _, known := index[size]; !known {
			index[size] = len(info.PageSizes)
			info.PageSizes = append(info.PageSizes, size)
		}
		info.PageSizes[index[size]].Pages++
		info.Pages++
	}
	return info
}

// An OutlineEntry is a line of the table of contents.
type OutlineEntry struct {
	Title string `json:"title"`
	Level int    `json:"level"`           // from 1
	Page  int    `json:"page,omitempty"`  // 0 if it leads to no page of this document
	Label string `json:"label,omitempty"` // the number printed on that page, if the file gives it
}

// Outline returns the table of contents, in reading order.
func Outline(doc *stages.Document) []OutlineEntry {
	entries := []OutlineEntry{}
	for _, item := range doc.PDF().Outline() {
		entry := OutlineEntry{Title: item.Title, Level: item.Level, Page: item.Page()}
		if entry.Page > 0 {
			entry.Label = doc.PDF().PageLabel(entry.Page)
		}
		entries = append(entries, entry)
	}
	return entries
}

// A PageObject says which object a page is.
type PageObject struct {
	Page   int    `json:"page"`
	Object int    `json:"object"` // 0 if the page is lost, or no object of its own
	Label  string `json:"label,omitempty"`
}

// PageObjects lists all the pages, and the diagnostics of those that are lost.
func PageObjects(doc *stages.Document) (pages []PageObject, lost []pdfobj.Diagnostic) {
	pages = []PageObject{}
	for ref := range doc.PDF().Pages(1) {
		page, err := ref.Load()
		if err != nil {
			lost = append(lost, pdfobj.AsDiagnostic(err))
		}
		pages = append(pages, PageObject{ref.Number, page.Dict.Object(), doc.PDF().PageLabel(ref.Number)})
	}
	return pages, lost
}
