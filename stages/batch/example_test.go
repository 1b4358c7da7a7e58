package batch_test

import (
	"context"
	"fmt"
	"log"
	"path"
	"time"

	"github.com/pdflow/pdflow/stages/batch"
)

func ExampleRun() {
	inputs := batch.Paths("../../testdata/sample.pdf", "../../testdata/locked.pdf")
	for record, err := range batch.Run(context.Background(), inputs, batch.Options{Timeout: time.Minute}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path.Base(record.Path), record.Status, record.Pages, record.Err)
	}
	// Output:
	// sample.pdf ok 3 <nil>
	// locked.pdf failed 0 a password is needed
}
