package pipeline_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/pdflow/pdflow/pipeline"
)

func Example() {
	words := pipeline.From("words", slices.Values([]string{"1", "20", "300", "four", "5"}))
	numbers := pipeline.Parallel(words, pipeline.Func("parse", strconv.Atoi))
	for n, err := range numbers.All(context.Background(), pipeline.Config{}) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(n)
	}
	// Output:
	// 1
	// 20
	// 300
	// strconv.Atoi: parsing "four": invalid syntax
}
