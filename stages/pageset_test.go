package stages

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParsePages(t *testing.T) {
	for text, want := range map[string]PageSet{
		"0": nil, "3": {{3, 3}}, "3-10": {{3, 10}}, "5-": {{5, LastPage}}, "1, 3,7-9": {{1, 1}, {3, 3}, {7, 9}},
		"2-99999999999999999999": {{2, LastPage}},
	} {
		got, err := ParsePages(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "-", "-3", "0-3", "1,0", "5-3", "1,,2", "a", "1-2-3", "+1", "1.5"} {
		_, err := ParsePages(text)
		assert.Error(t, err, text)
	}
}

func TestWidenedMergesWhatTouches(t *testing.T) {
	assert.Equal(t, PageSet{{1, 9}, {18, LastPage}}, PageSet{{20, LastPage}, {7, 7}, {2, 2}}.widened(2))
}

func FuzzParsePages(f *testing.F) {
	f.Add("1,3-5,9-")
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := ParsePages(text); err == nil {
			again, err := ParsePages(set.String())
			require.NoError(t, err)
			assert.Equal(t, set, again)
		}
	})
}
