package batch_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages/batch"
)

// BenchmarkTinyDocuments measures what a document costs apart from its pages.
func BenchmarkTinyDocuments(b *testing.B) {
	data := pdf("One line.")
	inputs := func(yield func(batch.Input) bool) {
		for i := 0; i < b.N && yield(batch.Bytes("a.pdf", data)); i++ {
		}
	}
	b.ReportAllocs()
	for _, err := range batch.Run(b.Context(), inputs, batch.Options{}) {
		require.NoError(b, err)
	}
}
