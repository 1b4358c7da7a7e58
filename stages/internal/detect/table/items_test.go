package table_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestItemsDrawnColumnByColumn(t *testing.T) {
	repeated := func(x float64, heading, cell string) string {
		return st.Rows(st.Roman, x, 200, heading, cell, cell, cell, cell, cell, cell, cell)
	}
	tables, _ := tablesOf(t, st.Typeset(repeated(72, "Payee", "Corner Cafe")+repeated(200, "Place", "Salem")+repeated(330, "Amount", "4.20")))
	if assert.Len(t, tables, 1) {
		assert.Equal(t, []string{"Payee|Place|Amount", "Corner Cafe|Salem|4.20"}, rowsOf(tables[0])[:2])
	}
}
