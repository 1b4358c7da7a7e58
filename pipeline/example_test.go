package pipeline_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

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

// A stage that waits, as on a server, can be wider than the run. Here 32 calls are under way at once,
// while the other stages have two workers.
func ExampleStage_workers() {
	lookUp := pipeline.Func("look up", func(word string) (int, error) {
		time.Sleep(10 * time.Millisecond)
		return len(word), nil
	})
	lookUp.Workers = 32

	words := pipeline.From("words", slices.Values(slices.Repeat([]string{"ebb", "flood"}, 50)))
	letters := 0
	for n, err := range pipeline.Parallel(words, lookUp).All(context.Background(), pipeline.Config{Workers: 2}) {
		if err != nil {
			fmt.Println(err)
			break
		}
		letters += n
	}
	fmt.Println(letters)
	// Output: 400
}
