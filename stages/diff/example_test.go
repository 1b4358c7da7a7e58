package diff_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/diff"
)

func ExampleCompare() {
	doc, err := stages.Open("../../testdata/sample.pdf", stages.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	before, _, err := diff.Read(context.Background(), doc, diff.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	after := slices.Clone(before) // in the place of a second edition
	for i := range after {
		after[i].Text = strings.Replace(after[i].Text, "hand lens", "small torch", 1)
	}

	for _, change := range diff.Compare(before, after) {
		fmt.Println("page", change.Old.Page)
		for _, edit := range change.Edits() {
			fmt.Printf("%q\n", edit)
		}
	}
	// Output:
	// page 2
	// {"• A " "hand lens" "small torch"}
	// {" on a string." "" ""}
}
