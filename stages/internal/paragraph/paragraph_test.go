package paragraph_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func TestSketches(t *testing.T) { sketchtest.Run(t) }

func TestBarriers(t *testing.T) {
	const full = "Nobody on board had been to the island and"
	first := st.Rows(st.Roman, 60, 200, full, full)
	for name, second := range map[string]string{
		"hidden text does not carry on a sentence": "3 Tr " + st.Rows(st.Roman, 60, 224, "so they slept."),
		"turned text does not carry on a sentence": "0 1 -1 0 792 0 cm " + st.Rows(st.Roman, 300, 400, "so they slept."),
	} {
		t.Run(name, func(t *testing.T) {
			got := sketchtest.Read(t, st.Typeset(first+second), stages.Options{KeepHidden: true})
			assert.Equal(t, []string{"P: " + full + " " + full, "P: so they slept."}, got)
		})
	}
}
