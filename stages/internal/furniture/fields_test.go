package furniture_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestADividedRegionListsEachFieldOnce(t *testing.T) {
	var pages []string
	for i, name := range []string{"Ada Holm", "Bo Lund", "Cy Berg", "Di Falk"} {
		body := st.Rows(st.Roman, 72, 300, fmt.Sprintf("The boat of %s is due at the quay.", name))
		foot := st.Rows(st.Roman, 72, 715, "Harbour Bank, 12 Main Street", "Web: www.harbour-bank.example/accounts", "Boston, MA 02110", "Contact: "+name, fmt.Sprintf("Tel: 617 555 01%d3", 2*i))
		pages = append(pages, body+foot)
	}
	fields := 0
	doc, err := stages.OpenBytes(st.Typeset(pages...), stages.Options{})
	require.NoError(t, err)
	defer doc.Close()
	for page, err := range doc.Pages(t.Context()) {
		require.NoError(t, err)
		for _, b := range page.Blocks {
			for _, f := range b.Fields {
				fields++
				assert.Contains(t, b.Text, f.Value)
			}
		}
	}
	assert.Equal(t, 3*len(pages), fields)
}
