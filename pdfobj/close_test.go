package pdfobj

import (
	"slices"
	"testing"

	"github.com/sourcegraph/conc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// useAll calls every accessor of a value, and of those within it.
func useAll(v Value) {
	_, _, _, _, _ = v.Kind(), v.Bool(), v.Int(), v.Name(), v.Text()
	_, _, _, _, _ = v.Len(), v.Rect(), v.Object(), string(v.Raw()), v.Resolve()
	_, _ = v.AppendDecoded(nil)
	_, _ = v.AppendSyntax(nil, nil)
	for _, entry := range v.RawEntries() {
		useAll(entry)
	}
	for item := range v.RawItems() {
		useAll(item)
	}
}

func valuesWithin(v Value) []Value {
	values := []Value{v}
	for _, entry := range v.RawEntries() {
		values = append(values, valuesWithin(entry)...)
	}
	for item := range v.RawItems() {
		values = append(values, valuesWithin(item)...)
	}
	return values
}

func TestWhatWasReadBeforeCloseFailsAfterIt(t *testing.T) {
	d, err := Open("../testdata/sample.pdf", Options{})
	require.NoError(t, err)
	pages := d.Pages(1)
	ref := slices.Collect(pages)[0]
	page, err := ref.Load()
	require.NoError(t, err)
	contents, outline := page.Dict.Get("Contents"), d.Outline()
	values := valuesWithin(d.Trailer())
	for num := range 30 {
		values = append(values, valuesWithin(d.Object(num))...)
	}

	var closing conc.WaitGroup
	closing.Go(func() { assert.NoError(t, d.Close()) })
	closing.Go(func() { assert.NoError(t, d.Close()) })
	for range 2 { // during Close, and after it
		for _, v := range values {
			useAll(v)
		}
		closing.Wait()
	}

	require.ErrorIs(t, d.Err(), ErrClosed)
	require.ErrorIs(t, d.Object(1).Err(), ErrClosed)
	require.ErrorIs(t, d.Catalog().Err(), ErrClosed)
	_, err = ref.Load()
	require.ErrorIs(t, err, ErrClosed)
	_, err = contents.AppendDecoded(nil)
	require.ErrorIs(t, err, ErrClosed)
	for _, item := range outline {
		assert.Zero(t, item.Page())
	}
	assert.Empty(t, slices.Collect(pages))
	assert.Empty(t, page.Marks())
	assert.Empty(t, d.Outline())
	assert.Empty(t, d.Attachments())
	assert.Zero(t, d.Metadata())
	assert.Zero(t, d.PageCount())
	assert.Empty(t, d.Diagnostics(), "a closed file is not a damaged one")
}
