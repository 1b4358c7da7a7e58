package row_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func TestDrawnBullets(t *testing.T) {
	const (
		disc    = "0 2 m 0 4 4 4 4 2 c 4 0 0 0 0 2 c f"
		square  = "0 0 4 4 re f"
		picture = "4 0 0 4 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 40> EI"
		shading = "0 0 4 4 re W n /Ball sh"
		bar     = "-20 0 24 4 re f"
	)
	at := func(shape string, y float64) string { return fmt.Sprintf("q 1 0 0 1 72 %g cm %s Q\n", 792-y+1, shape) }
	items := st.Rows(st.Roman, 84, 300, "Tie up at the quay", "Pay before leaving")
	listed, plain := []string{"L: • Tie up at the quay", "L: • Pay before leaving"}, []string{"P: Tie up at the quay", "P: Pay before leaving"}
	for name, test := range map[string]struct {
		content string
		want    []string
	}{
		"discs":            {at(disc, 300) + at(disc, 312) + items, listed},
		"squares":          {at(square, 300) + at(square, 312) + items, listed},
		"pictures":         {at(picture, 300) + at(picture, 312) + items, listed},
		"shadings":         {at(shading, 300) + at(shading, 312) + items, listed},
		"not a lone icon":  {at(disc, 300) + items, plain},
		"not bars":         {at(bar, 300) + at(bar, 312) + items, plain},
		"not between rows": {at(disc, 305) + at(disc, 317) + items, plain},
	} {
		t.Run(name, func(t *testing.T) {
			book := st.NewBook(612, 792)
			book.Draw(1, st.Put(st.Roman, 10, 72, 270, "The rules of the harbour are few, and all boats must keep them.")+test.content)
			assert.Equal(t, test.want, sketchtest.Read(t, book.Bytes(), stages.Options{})[1:])
		})
	}
}

func TestMarkersOfSlides(t *testing.T) {
	book := st.NewBook(720, 540)
	book.Draw(1, st.Shade(0, 40, 42, 16, 16)+st.Put(st.Roman, 28, 72, 60, "Tides")+
		st.Put(st.Roman, 20, 72, 200, "–High water comes twice a day")+st.Put(st.Roman, 20, 72, 240, "–So does low water"))
	want := []string{"H1: Tides", "L: –High water comes twice a day", "L: –So does low water"}
	assert.Equal(t, want, sketchtest.Read(t, book.Bytes(), stages.Options{}))
}
