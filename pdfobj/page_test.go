package pdfobj

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func TestInheritance(t *testing.T) {
	d := open(t, numbered(plainCatalog,
		"<</Kids[3 0 R 5 0 R]/Count 2/MediaBox[0 0 10 20]/Rotate -90/Resources<</A 1>>>>",
		"<</Kids[4 0 R]/Count 1/CropBox[5 6 1 2]>>",
		"<</Type/Page/MediaBox null/UserUnit 2>>",
		"<</Type/Page/Rotate 0/Resources<</A 2>>>>"))
	first, second := loadPage(t, d, 1), loadPage(t, d, 2)
	assert.Equal(t, []any{Rect{0, 0, 10, 20}, Rect{1, 2, 5, 6}, 270, 2.0, 1},
		[]any{first.MediaBox, first.CropBox, first.Rotate, first.UserUnit, first.Resources.Get("A").Int()})
	assert.Equal(t, []any{Rect{}, 0, 1.0, 2}, []any{second.CropBox, second.Rotate, second.UserUnit, second.Resources.Get("A").Int()})
}

func TestPagesFromAnyNumber(t *testing.T) {
	d := open(t, book(20))
	all := contents(d, 1)
	require.Len(t, all, 20)
	for from := 1; from <= 20; from++ {
		assert.Equal(t, fmt.Sprint(from), all[from-1])
		assert.Equal(t, all[from-1:], contents(d, from))
	}
	assert.Empty(t, contents(d, 21))
	assert.Equal(t, 20, d.PageCount())
}

func TestWalkingAndSeekingDecodeFewObjectStreams(t *testing.T) {
	d := open(t, book(300))
	for range d.Pages(1) {
		continue
	}
	loadPage(t, d, 200)
	_, decoded := d.CacheStats()
	assert.Equal(t, 3, decoded, "the tree, the first node's pages, and page 200")
}

func TestBrokenPageTrees(t *testing.T) {
	// Objects 3 to 5 are inner nodes, and 6 to 9 the pages a to d.
	file := func(root string, nodes ...string) string {
		objects := append([]string{plainCatalog, root}, append(nodes, "null", "null", "null")[:3]...)
		for i := range 4 {
			objects = append(objects, fmt.Sprintf("<</Type/Page/Parent %d 0 R/Contents %d 0 R>>", 3+i/2, 10+i))
		}
		for _, content := range "abcd" {
			objects = append(objects, pdftest.Stream("", string(content)))
		}
		return numbered(objects...)
	}
	node := func(count int, kids ...int) string {
		var list strings.Builder
		for _, kid := range kids {
			list.WriteString(references(kid, 1))
		}
		return fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", count, &list)
	}
	for name, c := range map[string]struct{ file, pages, severity string }{
		"count too low":        {file(node(2, 3, 4), node(2, 6, 7), node(2, 8, 9)), "abcd", ""},
		"count too high":       {file(node(40, 6, 7)), "ab", "warning"},
		"every count stale":    {file(node(3, 3, 4), node(1, 6, 7), node(2, 8, 9)), "abcd", ""},
		"cycle":                {file(node(2, 3, 7), node(1, 3, 2, 6)), "ab", "repaired"},
		"empty node":           {file(node(1, 5, 6), "null", "null", "<</Type/Pages/Count 0>>"), "a", ""},
		"missing page":         {file(node(3, 6, 99, 7)), "a!b", ""},
		"not a page":           {file(node(2, 3, 6), "<</Type/Font>>"), "!a", ""},
		"lost node":            {file(node(4, 3, 4), "null", node(2, 8, 9)), "abcd", "warning"},
		"kids unlike siblings": {file(node(4, 3, 4), node(1, 6), node(3, 7, 5, 99), node(2, 8, 9)), "abcd!", ""},
		"root is a page":       {file("<</Type/Page/Contents 10 0 R>>"), "a", ""},
	} {
		d := open(t, c.file)
		assert.Equal(t, c.pages, strings.Join(contents(d, 1), ""), name)
		assert.Equal(t, c.severity, gravest(d), name)
		for from := range len(c.pages) {
			assert.Equal(t, c.pages[from:], strings.Join(contents(d, from+1), ""), name)
		}
		if name != "cycle" && name != "kids unlike siblings" && name != "every count stale" {
			assert.Len(t, c.pages, d.PageCount(), name)
		}
	}
}

func TestSeekingFarPastAWrongCount(t *testing.T) {
	const nodes, firstNode, firstPage = 100, 4, 104
	objects := []string{plainCatalog, "<</Kids[3 0 R]/Count 300>>", "<</Count 300/Kids[" + references(firstNode, nodes) + "]>>"}
	for n := range nodes {
		count := 3
		if n == 80 {
			count = 4
		}
		objects = append(objects, fmt.Sprintf("<</Count %d/Kids[%s]>>", count, references(firstPage+3*n, 3)))
	}
	for range 3 * nodes {
		objects = append(objects, "<</Type/Page>>")
	}
	d := open(t, numbered(objects...))
	for _, number := range []int{243, 244, 280, 300} {
		assert.Equal(t, firstPage+number-1, loadPage(t, d, number).Dict.Object())
	}
}

func TestSurplusPagesUnderACompressedNode(t *testing.T) {
	// Node 4 counts two pages for its two kids, but kid 5 is a node of two.
	objects := []string{
		plainCatalog, "<</Kids[3 0 R 4 0 R]/Count 3>>", "<</Kids[6 0 R]/Count 1>>", "<</Kids[5 0 R 9 0 R]/Count 2>>",
		"<</Kids[7 0 R 8 0 R]/Count 2>>", "<</Type/Page>>", "<</Type/Page>>", "<</Type/Page>>", "<</Type/Page>>",
	}
	for inFirstStream, want := range map[int]struct {
		pages    int
		severity string
	}{5: {4, ""}, 4: {3, "lost"}} {
		f := newRawFile()
		f.objectStream(10, 1, objects[:inFirstStream]...)
		f.objectStream(11, inFirstStream+1, objects[inFirstStream:]...)
		f.end(f.xrefStream(12))
		d := open(t, f.String())
		assert.Len(t, contents(d, 1), want.pages)
		assert.Equal(t, want.severity, gravest(d))
	}
}

func TestPageTreeNestingLimit(t *testing.T) {
	file := numbered(plainCatalog, "<</Kids[3 0 R 5 0 R]>>", "<</Kids[4 0 R]>>", "<</Kids[5 0 R]>>", "<</Type/Page>>")
	d, err := OpenBytes([]byte(file), Options{Limits: Limits{Nesting: 2}})
	require.NoError(t, err)
	assert.Equal(t, 1, d.PageCount())
	assert.Equal(t, OverLimit, d.Diagnostics()[0].Cause)
}

func TestPageLabels(t *testing.T) {
	b := pdftest.New()
	b.Add("<</Kids[7 0 R<</Nums[1<</S/r/St 3>>3<</P(cover)>>]>><</Nums[4<</S/D/P(A-)>>6<</S/A/St 26>>8<</S/R/St 1994>>9<</S/a/St 2000000000>>]>>]>>")
	b.Catalog = "/PageLabels 7 0 R"
	d := open(t, string(b.Bytes()))
	for i, want := range []string{"", "iii", "iv", "cover", "A-1", "A-2", "Z", "AA", "MCMXCIV", "2000000000"} {
		assert.Equal(t, want, d.PageLabel(i+1))
	}
}
