package pdfobj

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func TestWaysToOpen(t *testing.T) {
	data := pdftest.Pages("one", "two")
	path := filepath.Join(t.TempDir(), "a.pdf")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	mapped, err := Open(path, Options{})
	require.NoError(t, err)
	read, err := OpenReaderAt(bytes.NewReader(data), int64(len(data)), Options{})
	require.NoError(t, err)
	for _, d := range []*Document{mapped, read} {
		assert.Equal(t, []string{"one", "two"}, contents(d, 1))
		assert.Empty(t, d.Diagnostics())
		assert.Nil(t, d.scanned.value, "a sound file is never scanned")
		assert.NoError(t, d.Close())
		assert.NoError(t, d.Close())
	}

	require.NoError(t, os.WriteFile(path, nil, 0o600))
	_, err = Open(path, Options{})
	assert.ErrorIs(t, err, ErrNotPDF)
	_, err = Open(path+"x", Options{})
	assert.ErrorIs(t, err, os.ErrNotExist)
	_, err = OpenBytes([]byte("<html>1 0 obj</html>"), Options{})
	assert.ErrorIs(t, err, ErrNotPDF)
	_, err = OpenBytes(data[:30], Options{})
	assert.ErrorIs(t, err, ErrNoPages)
}

const (
	plainCatalog = "<</Type/Catalog/Pages 2 0 R>>"
	emptyTree    = "<</Type/Pages/Kids[]/Count 0>>"
)

func TestNewestEntryWins(t *testing.T) {
	f := newRawFile()
	f.objectStream(10, 1, plainCatalog, emptyTree, "(old)", "(old)", "(old)", "(kept)")
	f.end(f.xrefStream(11))
	f.object(3, "(new)")
	f.entries[4] = xrefEntry{kind: entryFree}
	f.table("")
	f.objectStream(12, 5, "(newest)")
	f.end(f.xrefStream(13))

	texts := func(d *Document) (all []string) {
		for num := 3; num <= 6; num++ {
			all = append(all, d.Object(num).Text())
		}
		return all
	}
	d := open(t, f.String())
	assert.Equal(t, []string{"new", "", "newest", "kept"}, texts(d))
	assert.Empty(t, d.Diagnostics())
	rebuilt := open(t, strings.ReplaceAll(f.String(), "startxref", "         "))
	assert.Equal(t, []string{"new", "old", "newest", "kept"}, texts(rebuilt))
}

func TestHybridFile(t *testing.T) {
	f := newRawFile()
	f.object(1, plainCatalog)
	f.object(2, emptyTree)
	f.objectStream(4, 3, "(hidden)")
	f.table(fmt.Sprintf("/XRefStm %d", f.xrefStream(5)))
	d := open(t, f.String())
	assert.Equal(t, "hidden", d.Object(3).Text())
	assert.Empty(t, d.Diagnostics())
}

func TestXrefAgreesWithSearchingEachSubsection(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		var subsections []subsection
		want := make(map[int]int)
		for i := range r.IntN(12) {
			s := subsection{first: r.IntN(30), count: r.IntN(15), stride: 1, widths: [3]int{0, 1, 0}}
			s.rows = bytes.Repeat([]byte{byte(i + 1)}, s.count)
			subsections = append(subsections, s)
			for num := s.first; num < s.first+s.count; num++ {
				want[num] = orDefault(want[num], i+1)
			}
		}
		x := newXref(subsections)
		for num := range 50 {
			require.Equal(t, want[num], x.find(num).at)
		}
	}
}

func TestObjectStreamWhoseLengthIsInsideIt(t *testing.T) {
	f := newRawFile()
	f.object(1, plainCatalog)
	f.object(2, emptyTree)
	f.object(4, "<</Type/ObjStm/N 1/First 4/Length 3 0 R>>stream\n3 0 5\nendstream")
	f.entries[3] = xrefEntry{kind: entryCompressed, at: 4, index: 9}
	f.end(f.xrefStream(5))
	assert.Equal(t, 5, open(t, f.String()).Object(3).Int())
}

func TestRepair(t *testing.T) {
	file := string(pdftest.Pages("one", "two", "three"))
	replace := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(file, with) }
	upTo := func(s string) string { before, _, _ := strings.Cut(file, s); return before }
	embedding := pdftest.New()
	embedding.AddPage(pdftest.Page{Content: "outer"})
	embedding.AddStream("", file)
	all := []string{"one", "two", "three"}
	for name, c := range map[string]struct {
		file     string
		pages    []string
		severity string
	}{
		"junk before":         {strings.Repeat("Received: mail\r\n", 200) + file, all, ""},
		"junk after":          {file + strings.Repeat("<p>object</p>\x00", 500), all, ""},
		"no header":           {replace("%PDF", "%XYZ"), all, ""},
		"short rows":          {replace(`([nf]) \n`, "$1\n"), all, ""},
		"table counts from 1": {replace("xref\n0 ", "xref\n1 "), all, ""},
		"huge size":           {replace(`/Size \d+`, "/Size 2000000000"), all, ""},
		"prev loop":           {replace("/Root", fmt.Sprintf("/Prev %d/Root", len(upTo("xref\n")))), all, ""},
		"wrong offsets":       {replace(`\d 00000 n`, "7 00000 n"), all, "repaired"},
		"wrong startxref":     {replace(`startxref\n\d+`, "startxref\n20"), all, "repaired"},
		"wrong prev":          {replace("/Root", "/Prev 99999/Root"), all, "repaired"},
		"wrong root":          {replace("/Root 1", "/Root 4"), all, "repaired"},
		"short lengths":       {replace(`/Length \d`, "/Length 1"), all, "repaired"},
		"long lengths":        {replace(`/Length \d`, "/Length 9"), all, "repaired"},
		"no endobj":           {replace("endobj", ""), all, "repaired"},
		"no xref":             {upTo("xref\n") + "%%EOF", all, "repaired"},
		"no catalog":          {replace("1 0 obj\n<</Type/Catalog.*", ""), all, "warning"},
		"no page tree":        {replace("\n2 0 obj\n.*", ""), all, "warning"},
		"cut in the table":    {upTo("trailer"), all, "repaired"},
		"cut after objects":   {upTo("xref\n"), all, "warning"},
		"cut in a stream":     {upTo("ree\n"), []string{"one", "two", "!"}, "lost"},
		"cut in a page":       {upTo("/Contents 11"), []string{"one", "two", "!"}, "lost"},
		"cut in an update":    {file + "7 0 obj\n<</Length 9>>stream\nnew", []string{"new!", "two", "three"}, "lost"},
		"PDF in a stream":     {strings.ReplaceAll(string(embedding.Bytes()), "startxref", "startxxxx"), []string{"outer"}, "repaired"},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, c.file)
			assert.Equal(t, c.pages, contents(d, 1))
			assert.Equal(t, c.severity, gravest(d))
		})
	}
}

func TestCutOffFilesNeverLosePagesSilently(t *testing.T) {
	file := book(14)
	whole := contents(open(t, file), 1)
	opened := 0
	for size := range len(file) {
		d, err := OpenBytes([]byte(file[:size]), Options{})
		if err != nil {
			continue
		}
		opened++
		pages := contents(d, 1)
		if gravest(d) != "lost" {
			require.Equal(t, whole, pages, size)
		}
	}
	assert.Greater(t, opened, len(file)/2)
}

func TestConcurrentLoadsDuringRepair(t *testing.T) {
	d := open(t, strings.Replace(book(60), "\n", "\n\n\nshifted\n", 1))
	var wg sync.WaitGroup
	for ref := range d.Pages(1) {
		wg.Go(func() {
			page, err := ref.Load()
			assert.NoError(t, err)
			data, _ := page.Dict.Get("Contents").AppendDecoded(nil)
			assert.Equal(t, fmt.Sprint(ref.Number), string(data))
		})
	}
	wg.Wait()
	assert.Equal(t, 60, d.PageCount())
}
