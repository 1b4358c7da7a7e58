package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/search"
)

// The first match is hyphenated at the end of a line, and the last runs over the end of a page.
func ExamplePattern_Each() {
	pattern, err := search.Compile(`little patience|on the other side`, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	doc, err := stages.Open("../../testdata/sample.pdf", stages.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	summary, err := pattern.Each(context.Background(), doc, func(hit search.Hit) error {
		for _, m := range hit.Matches {
			fmt.Printf("page %d: %s\n", hit.Block.PageAt(m.Start), hit.Block.Text[m.Start:m.End])
		}
		return nil
	})
	fmt.Println(err, summary.Complete())
	// Output:
	// page 1: little patience
	// page 1: on the other side
	// <nil> true
}

func ExamplePattern_Files() {
	pattern, err := search.Compile("limpets", search.Options{IgnoreCase: true})
	if err != nil {
		log.Fatal(err)
	}
	open := func(name string) (*stages.Document, error) {
		return stages.Open("../../testdata/"+name, stages.Options{})
	}
	for file := range pattern.Files(context.Background(), []string{"sample.pdf", "locked.pdf"}, open) {
		_, err := file.Each(func(hit search.Hit) error {
			fmt.Printf("%s: page %d\n", file.Path, hit.Block.Page)
			return nil
		})
		if err != nil {
			fmt.Printf("%s: %v\n", file.Path, err)
		}
	}
	// Output:
	// sample.pdf: page 3
	// locked.pdf: a password is needed
}

func ExamplePattern_Find() {
	pattern, err := search.Compile(`PDF \d+-\d+`, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	text := "See ＰＤＦ 12–15."
	for _, m := range pattern.Find(text) {
		fmt.Println(text[m.Start:m.End])
	}
	// Output: ＰＤＦ 12–15
}
