package paragraph_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

func TestNotesAndCaptionsStayWhole(t *testing.T) {
	const row = "the text of the page runs on from row to"
	body := st.Rows(st.Roman, 72, 300, row, row, row, row, row, row) + st.Put(st.Roman, 7, 272, 296, "1")
	for name, last := range map[string]string{
		"a note that wraps in code":   st.Put(st.Roman, 8, 72, 500, "1 The tables of the tides are all on the site tide.") + st.Put(st.Mono, 8, 72, 509, "example/tables"),
		"a caption that names panels": st.Rows(st.Roman, 72, 500, "Figure 1: Tides.", "(a) Neap, and (b) spring."),
	} {
		assert.Len(t, pagetest.Regions(t, st.Typeset(body+last)).Regions, 2, name)
	}
}
