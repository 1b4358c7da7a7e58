package furniture_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// written returns the blocks of the default text.
func written(t *testing.T, pages ...string) (texts []string) {
	t.Helper()
	doc, err := stages.OpenBytes(st.Typeset(pages...), stages.Options{})
	require.NoError(t, err)
	defer doc.Close()
	for b, err := range doc.Blocks(t.Context()) {
		require.NoError(t, err)
		texts = append(texts, b.Text)
	}
	return texts
}
