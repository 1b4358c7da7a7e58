package pdfobj

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zlib"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func open(t testing.TB, file string) *Document {
	t.Helper()
	d, err := OpenBytes([]byte(file), Options{})
	require.NoError(t, err)
	return d
}

func parse(syntax string) Value { return ParseValue([]byte(syntax)) }

// contents returns each page's content from the given page on, with "!" after whatever failed.
func contents(d *Document, from int) []string {
	var all []string
	for ref := range d.Pages(from) {
		var data []byte
		page, err := ref.Load()
		if err == nil {
			data, err = page.Dict.Get("Contents").AppendDecoded(nil)
		}
		if err != nil {
			data = append(data, '!')
		}
		all = append(all, string(data))
	}
	return all
}

func loadPage(t testing.TB, d *Document, number int) Page {
	t.Helper()
	for ref := range d.Pages(number) {
		page, err := ref.Load()
		require.NoError(t, err)
		return page
	}
	require.FailNow(t, "no such page")
	return Page{}
}

// gravest names the severity of the document's worst diagnostic, or is empty.
func gravest(d *Document) string {
	if all := d.Diagnostics(); len(all) > 0 {
		return all[0].Severity.String()
	}
	return ""
}

func deflate(data string) string {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return b.String()
}

// A rawFile is written piece by piece, for the structures that pdftest does not make.
type rawFile struct {
	strings.Builder
	entries map[int]xrefEntry // since the last section
	section int
}

func newRawFile() *rawFile {
	f := &rawFile{entries: make(map[int]xrefEntry)}
	f.WriteString("%PDF-1.7\n")
	return f
}

func (f *rawFile) object(num int, body string) {
	f.entries[num] = xrefEntry{kind: entryInFile, at: f.Len()}
	fmt.Fprintf(f, "%d 0 obj\n%s\nendobj\n", num, body)
}

// objectStream packs bodies as the objects from first on.
func (f *rawFile) objectStream(num, first int, bodies ...string) {
	var index, data strings.Builder
	for i, body := range bodies {
		f.entries[first+i] = xrefEntry{kind: entryCompressed, at: num, index: i}
		fmt.Fprintf(&index, "%d %d ", first+i, data.Len())
		data.WriteString(body + "\n")
	}
	entries := fmt.Sprintf("/Type/ObjStm/N %d/First %d/Filter/FlateDecode", len(bodies), index.Len())
	f.object(num, pdftest.Stream(entries, deflate(index.String()+data.String())))
}

func (f *rawFile) table(trailer string) {
	at := f.Len()
	f.WriteString("xref\n")
	for num, e := range f.entries {
		kind := 'f'
		if e.kind == entryInFile {
			kind = 'n'
		}
		fmt.Fprintf(f, "%d 1\n%010d 00000 %c \n", num, e.at, kind)
	}
	fmt.Fprintf(f, "trailer\n<</Root 1 0 R/Prev %d%s>>\n", f.section, trailer)
	f.end(at)
}

// xrefStream writes the objects below num, with the Up predictor, and returns its offset.
func (f *rawFile) xrefStream(num int) int {
	var rows []byte
	var above [5]byte
	var index strings.Builder
	for n, run := 0, 0; n <= num; n++ {
		e, ok := f.entries[n]
		if !ok {
			if run > 0 {
				fmt.Fprintf(&index, "%d %d ", n-run, run)
			}
			run = 0
			continue
		}
		run++
		row := [5]byte{byte(e.kind - entryFree), byte(e.at >> 16), byte(e.at >> 8), byte(e.at), byte(e.index)}
		rows = append(rows, pngUp)
		for i := range row {
			rows = append(rows, row[i]-above[i])
		}
		above = row
	}
	at := f.Len()
	f.object(num, pdftest.Stream(fmt.Sprintf("/Type/XRef/Root 1 0 R/Prev %d/W[1 3 1]/Index[%s]"+
		"/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 5>>", f.section, &index), deflate(string(rows))))
	return at
}

func (f *rawFile) end(section int) {
	fmt.Fprintf(f, "startxref\n%d\n%%%%EOF\n", section)
	f.section = section
	clear(f.entries)
}

// book returns a file laid out as TeX does it: pages in object streams, under nodes of six, with
// the tree and catalog last. Each page's content is its number.
func book(pages int) string {
	const perNode, firstNode = 6, 3
	nodes := (pages + perNode - 1) / perNode
	firstPage := firstNode + nodes
	f, next := newRawFile(), firstPage+pages
	tree := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}
	for n := range nodes {
		var bodies []string
		for i := n * perNode; i < min(pages, (n+1)*perNode); i++ {
			f.object(next, pdftest.Stream("/Filter/FlateDecode", deflate(fmt.Sprint(i+1))))
			bodies = append(bodies, fmt.Sprintf("<</Type/Page/Contents %d 0 R/Parent %d 0 R>>", next, firstNode+n))
			next++
		}
		f.objectStream(next, firstPage+n*perNode, bodies...)
		next++
		tree = append(tree, fmt.Sprintf("<</Type/Pages/Count %d/Parent 2 0 R/Kids[%s]>>", len(bodies), references(firstPage+n*perNode, len(bodies))))
	}
	tree[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 612 792]>>", pages, references(firstNode, nodes))
	for i := 0; i < len(tree); i += 100 {
		f.objectStream(next, 1+i, tree[i:min(i+100, len(tree))]...)
		next++
	}
	f.end(f.xrefStream(next))
	return f.String()
}

func references(first, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, "%d 0 R ", first+i)
	}
	return b.String()
}

// numbered returns a file of the given objects, counting from 1, the catalog.
func numbered(objects ...string) string {
	f := newRawFile()
	for i, body := range objects {
		f.object(i+1, body)
	}
	f.table("")
	return f.String()
}
