package interpreter_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/stagetest"
)

func TestContentThatFailsItsChecksum(t *testing.T) {
	const start = "/P<</A(b)>>BDC BT /F1 10 Tf 72 700 Td [(a)1(b)]TJ (c)' "
	for rest, corrupt := range map[string]bool{
		"(d)Tj ET": false,
		"ET BI/W 9/H 1/BPC 8/CS/G ID \x00\x00\x00\x00\x00\x00\x00\x00] EI": false,
		"eeee (d)Tj ET":                       true,
		"(d)(e)Tj ET":                         true,
		"12]TJ ET":                            true,
		"\x00\x00\x00\x00\x00\x00\x00\x00 ET": true,
	} {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, err := w.Write([]byte(start + rest))
		require.NoError(t, err)
		require.NoError(t, w.Close())
		sound := packed.String()
		for data, lost := range map[string]bool{sound: false, sound[:len(sound)-4] + "abcd": corrupt} {
			for _, entries := range []string{"/Contents %d 0 R", "/Annots[<</Subtype/Stamp/Rect[0 0 612 792]/AP<</N %d 0 R>>>>]"} {
				b := pdftest.New()
				page := pdftest.Page{Entries: fmt.Sprintf(entries, b.AddStream("/Filter/FlateDecode", data))}
				var want []string
				if lost {
					want = []string{"lost damaged"}
				}
				assert.Equal(t, want, stagetest.Problems(stagetest.OnePage(t, b, page).Interpret(1).Info()), rest)
			}
		}
	}
}
