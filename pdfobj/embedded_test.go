package pdfobj

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// withEmbeddedFiles returns a file that has one in each place where they may be. Each holds its own name.
func withEmbeddedFiles() []byte {
	b := pdftest.New()
	spec := func(name string) string {
		return fmt.Sprintf("%d 0 R", b.Add(fmt.Sprintf("<</F(old)/UF(%s)/EF<</F %d 0 R>>>>", name, b.AddStream("", name))))
	}
	both := spec("tree")
	loop := b.Add("")
	b.Set(loop, fmt.Sprintf("<</AF %s/K[%d 0 R 0]>>", spec("element"), loop))
	b.Catalog = fmt.Sprintf("/Names<</EmbeddedFiles<</Kids[<</Names[(a)%s(b)<</F(elsewhere)>>]>>]>>>>/AF[%s %s]/StructTreeRoot<</K %d 0 R>>",
		both, both, spec("catalog"), loop)
	b.AddPage(pdftest.Page{Entries: "/AF[" + spec("page") + "]"})
	b.AddPage(pdftest.Page{
		Entries:   "/Annots[<</Subtype/FileAttachment/FS " + spec("annotation") + ">><</Subtype/FileAttachment/FS " + both + ">>]",
		Resources: fmt.Sprintf("/XObject<</X %d 0 R>>", b.AddStream("/AF["+spec("chart")+"]", "")),
	})
	return b.Bytes()
}

func TestEmbeddedFilesAreFoundEverywhereAndOnce(t *testing.T) {
	d := open(t, string(withEmbeddedFiles()))
	var got []string
	for _, f := range d.EmbeddedFiles() {
		data, err := f.Data()
		require.NoError(t, err)
		assert.Equal(t, f.Name, string(data))
		got = append(got, fmt.Sprint(f.Name, " ", f.Page))
	}
	assert.Equal(t, []string{"tree 0", "catalog 0", "page 1", "annotation 2", "chart 2", "element 0"}, got)
	assert.Equal(t, []string{"tree", "catalog"}, d.Attachments())
	assert.Empty(t, d.Diagnostics())
}

func TestEncryptedEmbeddedFiles(t *testing.T) {
	whole := fixture(t, "r5-aes")
	onlyFiles := strings.NewReplacer("/StmF /StdCF", "/EFF  /StdCF", "/StrF /StdCF", "            ").Replace(whole)
	require.NotEqual(t, whole, onlyFiles)
	// The page's content, which has no /Type, serves as the file.
	read := func(file, password string) (string, error) {
		d, err := OpenBytes([]byte(file), Options{Password: password})
		require.NoError(t, err)
		data, err := EmbeddedFile{doc: d, stream: d.Catalog().Get("Pages").Get("Kids").Index(0).Get("Contents")}.Data()
		return string(data), err
	}
	for _, file := range []string{whole, onlyFiles} {
		data, err := read(file, "user")
		require.NoError(t, err)
		assert.Contains(t, data, "(secret)")
	}
	_, err := read(onlyFiles, "")
	assert.ErrorIs(t, err, ErrPasswordNeeded)
	_, err = read(onlyFiles, "wrong")
	assert.ErrorIs(t, err, ErrWrongPassword)
}

func FuzzEmbeddedFiles(f *testing.F) {
	f.Add(withEmbeddedFiles())
	f.Fuzz(func(t *testing.T, file []byte) {
		d, err := OpenBytes(file, Options{Limits: Limits{DecodedBytes: 1 << 16}})
		if err != nil {
			return
		}
		files := d.EmbeddedFiles()
		require.GreaterOrEqual(t, len(files), len(d.Attachments()))
		for _, f := range files {
			_, _ = f.Data()
		}
	})
}
