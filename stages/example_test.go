package stages_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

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

// The type of page says where a stage goes. This one drops all but the bold text, before lines are built.
func ExampleInsert() {
	doc, err := stages.Open("../testdata/sample.pdf", stages.Options{Pages: stages.PageSet{{First: 1, Last: 2}}})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	doc = stages.Insert(doc, pipeline.Func("bold", func(page *interpret.Page) (*interpret.Page, error) {
		page.Runs = slices.DeleteFunc(page.Runs, func(run glyph.Run) bool { return !page.Fonts[run.Font].Bold })
		return page, nil
	}))
	if _, err := doc.Write(context.Background(), os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// A Walk at Low Tide
	//
	// 1 When to go
	//
	// 2 What to bring
}

// A stage that waits for a service can be wider than the run, whose other stages stay as they are.
func ExampleInsert_workers() {
	doc, err := stages.Open("../testdata/sample.pdf", stages.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer doc.Close()
	askService := func(page *block.Page) (*block.Page, error) {
		time.Sleep(10 * time.Millisecond)
		page.Blocks = append(page.Blocks, block.Block{Page: page.Number, Text: fmt.Sprintf("Checked page %d.", page.Number)})
		return page, nil
	}
	check := pipeline.Func("check", askService)
	check.Workers = 32
	for page, err := range stages.Insert(doc, check).Pages(context.Background()) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(page.Blocks[len(page.Blocks)-1].Text)
	}
	// Output:
	// Checked page 1.
	// Checked page 2.
	// Checked page 3.
}

// The standard stages can also be joined by hand. This does what the example of Insert does.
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
