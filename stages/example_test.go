package stages_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/interpret"
	"github.com/pdflow/pdflow/stages/render"
)

func ExampleText() {
	text, err := stages.Text(context.Background(), "../testdata/sample.pdf", stages.Options{})
	if err != nil {
		log.Fatal(err)
	}
	opening, _, _ := strings.Cut(text, ". ")
	fmt.Println(opening)
	// Output:
	// A Walk at Low Tide
	//
	// Twice a day the sea leaves the shore and gives a few hours to anyone with dry boots and a little patience
}

func ExampleDocument_Blocks() {
	doc, err := stages.Open("../testdata/sample.pdf", stages.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	for b, err := range doc.Blocks(context.Background()) {
		if err != nil {
			fmt.Println(err)
		} else if b.Kind == block.Heading {
			fmt.Printf("%s (page %d)\n", b.Text, b.Page)
		}
	}
	// Output:
	// A Walk at Low Tide (page 1)
	// 1 When to go (page 1)
	// 2 What to bring (page 2)
	// 3 What lives where (page 3)
}

// A stage of one's own can stand anywhere. This one drops all but the bold text, before lines are built.
func ExampleDocument_Stages() {
	doc, err := stages.Open("../testdata/sample.pdf", stages.Options{Pages: stages.PageSet{{First: 1, Last: 2}}})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	onlyBold := pipeline.Func("bold", func(page *interpret.Page) (*interpret.Page, error) {
		page.Runs = slices.DeleteFunc(page.Runs, func(run glyph.Run) bool { return !page.Fonts[run.Font].Bold })
		return page, nil
	})

	s := doc.Stages()
	content := pipeline.Parallel(pipeline.Parallel(s.Source, s.Tokenize), s.Decode)
	glyphs := pipeline.Parallel(pipeline.Parallel(content, s.Interpret), onlyBold)
	lines := pipeline.Parallel(pipeline.Parallel(glyphs, s.Filter), s.Lines)
	pages := pipeline.InOrder(pipeline.Parallel(lines, s.Layout), s.Assemble)

	out := render.NewWriter(os.Stdout, render.Options{})
	for page, err := range pages.All(context.Background(), pipeline.Config{}) {
		if err == nil {
			err = out.WritePage(page)
		}
		if err != nil {
			fmt.Println(err)
			return
		}
	}
	if err := out.Close(nil); err != nil {
		fmt.Println(err)
	}
	// Output:
	// A Walk at Low Tide
	//
	// 1 When to go
	//
	// 2 What to bring
}
