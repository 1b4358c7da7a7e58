package row_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func TestWhatSharesATitlesBaseline(t *testing.T) {
	for _, c := range []struct {
		name, right string
		y, size     float64
		want        string
	}{
		{"a date is apart", "Printed 3 May", 90, 10, "H1: Order"},
		{"so is a name in its size", "Ferry Co", 90, 16, "H1: Order"},
		{"an amount is not", "$10.00", 90, 10, "P: Order $10.00"},
		{"nor a code in its size", "AB 321", 90, 16, "P: Order AB 321"},
		{"further down it is a label", "Printed 3 May", 500, 10, "P: Order Printed 3 May"},
	} {
		page := st.Put(st.Bold, 16, 72, c.y, "Order") + st.Put(st.Roman, c.size, 400, c.y, c.right) + sheet(text(60, 60, 60, 60)...)
		assert.Contains(t, sketchtest.Read(t, st.Typeset(page), stages.Options{}), c.want, c.name)
	}
}

func TestAbstractIsPartedFromWhatSharesItsBaseline(t *testing.T) {
	page := put(10, 72, 80, "Keywords") + put(10, 250, 80, "ABSTRACT")
	assert.Len(t, layOut(t, page).Rows, 2)
}
