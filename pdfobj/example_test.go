package pdfobj_test

import (
	"fmt"
	"log"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func Example() {
	doc, err := pdfobj.OpenBytes(pdftest.Pages(pdftest.Text("F1", 12, 72, 700, "Hello")), pdfobj.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for ref := range doc.Pages(1) {
		page, err := ref.Load()
		if err != nil {
			log.Fatal(err)
		}
		content, err := page.Dict.Get("Contents").AppendDecoded(nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(page.Number, page.MediaBox, page.Resources.Get("Font").Get("F1").Get("BaseFont").Name())
		fmt.Print(string(content))
	}
	// Output:
	// 1 {0 0 612 792} Helvetica
	// BT /F1 12 Tf 72 700 Td (Hello) Tj ET
}
