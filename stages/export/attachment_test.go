package export

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"請求書 1.xml": "請求書 1.xml", "../../a.txt": "a.txt", `C:\Users\b.doc`: "b.doc", "c:d": "c_d", "/": "attachment", "..": "attachment",
		".profile": "_.profile", "-rf": "_-rf", "a\x00\n\x1b\u202eb. ": "a____b",
		strings.Repeat("語", 100) + ".pdf": strings.Repeat("語", 66) + ".pdf",
	} {
		stem, extension := safeName(name)
		assert.Equal(t, want, stem+extension)
	}
}

func FuzzSafeName(f *testing.F) {
	f.Add(`..\a/ .b:c.`)
	f.Fuzz(func(t *testing.T, name string) {
		stem, extension := safeName(name)
		safe := stem + extension
		require.True(t, filepath.IsLocal(safe) && filepath.Base(safe) == safe && safe[0] != '.' && len(safe) < 240 && utf8.ValidString(safe), "%q", safe)
	})
}

func TestAttachmentsAreHeldToTheDocumentsLimit(t *testing.T) {
	const files, size = 50, 1 << 20
	b := pdftest.New()
	b.AddPage(pdftest.Page{})
	// Run-length coding gives 128 bytes for 2, so twice over it gives 128 times 64 for those.
	data := b.AddStream("/Filter[/RunLengthDecode/RunLengthDecode]", strings.Repeat("\x81\x81", size/(128*64)))
	var specs strings.Builder
	for i := range files {
		fmt.Fprintf(&specs, "<</F(%d)/EF<</F %d 0 R>>>>", i, data)
	}
	b.Catalog = "/AF[" + specs.String() + "]"
	doc, err := stages.OpenBytes(b.Bytes(), stages.Options{Limits: pdfobj.Limits{DocumentWork: 1}})
	require.NoError(t, err)
	defer doc.Close()
	visits, total := 0, 0
	summary, err := Attachments(t.Context(), doc, doc.PDF().EmbeddedFiles(), func(a Attachment) error {
		visits, total = visits+1, total+a.Size
		assert.Equal(t, a.Size != size, a.Damaged)
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, files, visits)
	assert.InDelta(t, doc.PDF().WorkLimit(), total, size)
	assert.ErrorContains(t, summary.Err(), "over the document's limit")
}
