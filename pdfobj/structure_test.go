package pdfobj

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// tagged returns a file with the pages 3 and 4, a form 5 on the second, the structure tree's root 6,
// and the given elements from 7 on.
func tagged(root string, elements ...string) string {
	return numbered(append([]string{
		"<</Type/Catalog/Pages 2 0 R/StructTreeRoot 6 0 R>>", "<</Kids[3 0 R 4 0 R]/Count 2>>",
		"<</Type/Page/StructParents 0>>", "<</Type/Page/StructParents 1/Resources<</XObject<</X 5 0 R>>>>>>",
		pdftest.Stream("/Subtype/Form/StructParents 2/Resources<</XObject<</X 5 0 R>>>>", ""), "<<" + root + ">>",
	}, elements...)...)
}

func paths(marks []Mark) []string {
	var all []string
	for _, m := range marks {
		path := fmt.Sprintf("%d:%d", m.Stream, m.MCID)
		for e := m.Element; e != nil; e = e.Parent {
			path = e.Role + "/" + path
		}
		all = append(all, path)
	}
	return all
}

func TestMarksComeInTreeOrder(t *testing.T) {
	const parentTree = "/ParentTree<</Kids[<</Nums[0[9 0 R 10 0 R null 9 0 R 8 0 R]]>><</Nums[1[9 0 R]2[11 0 R]]>>]>>"
	for _, parents := range []string{parentTree, ""} {
		d := open(t, tagged("/K 7 0 R/RoleMap<</Body/Text/Text/P/Loop/Loop>>"+parents,
			"<</S/Document/P 6 0 R/K[8 0 R 11 0 R 9 0 R]>>",
			"<</S/H1/P 7 0 R/Pg 3 0 R/K 4>>",
			"<</S/Body/P 7 0 R/Pg 3 0 R/K[3 10 0 R 0 12 0 R]>>",
			"<</S/Loop/P 9 0 R/Pg 3 0 R/K 1>>",
			"<</S/Figure/P 7 0 R/K<</Type/MCR/Pg 4 0 R/Stm 5 0 R/MCID 0>>>>",
			"<</Type/MCR/Pg 4 0 R/MCID 0>>"))
		first, second := loadPage(t, d, 1).Marks(), loadPage(t, d, 2).Marks()
		require.Equal(t, []string{"Document/H1/0:4", "Document/P/0:3", "Document/P/Loop/0:1", "Document/P/0:0"}, paths(first))
		require.Equal(t, []string{"Document/Figure/5:0", "Document/P/0:0"}, paths(second))
		assert.Same(t, first[1].Element, first[3].Element)
		assert.Equal(t, 9, second[1].Element.Object)
	}
}

func TestElementAttributes(t *testing.T) {
	d := open(t, tagged("/K[7 0 R 8 0 R]/ClassMap<</Wide<</ColSpan 3/RowSpan 9>>>>/ParentTree<</Nums[0[7 0 R 8 0 R]]>>",
		"<</S/TD/P 6 0 R/K 0/C/Wide/A[<</O/Layout>>0<</O/Table/RowSpan 2>>]/ActualText()>>",
		"<</S/chapter/NS<</RoleMapNS<</chapter[/Sect<<>>]>>>>/P 6 0 R/K 1>>"))
	marks := loadPage(t, d, 1).Marks()
	require.Len(t, marks, 2)
	assert.Equal(t, Element{Role: "TD", Object: 7, RowSpan: 2, ColSpan: 3}, *marks[0].Element)
	assert.Equal(t, Element{Role: "Sect", Object: 8, RowSpan: 1, ColSpan: 1}, *marks[1].Element)
	assert.True(t, slices.IsSorted(standardRoles[:]))
}

func TestStructureCycles(t *testing.T) {
	for _, parents := range []string{"/ParentTree<</Nums[0[8 0 R]]>>", ""} {
		d := open(t, tagged("/K 7 0 R"+parents, "<</S/Sect/P 8 0 R/K[8 0 R 7 0 R]>>", "<</S/P/P 7 0 R/Pg 3 0 R/K[0 7 0 R]>>"))
		assert.Equal(t, []string{"Sect/P/0:0"}, paths(loadPage(t, d, 1).Marks()))
	}
}

func TestUntaggedPageHasNoMarks(t *testing.T) {
	assert.Nil(t, loadPage(t, open(t, book(1)), 1).Marks())
	assert.Nil(t, Page{}.Marks())
}

// flatlyTagged returns a file with forty elements a page, all kids of one.
func flatlyTagged(pages int) string {
	const perPage, root, top = 40, 7, 8
	b := pdftest.New()
	b.Add("")
	b.Add("")
	var kids, parents strings.Builder
	for i := range pages {
		page := b.AddPage(pdftest.Page{Entries: fmt.Sprintf("/StructParents %d", i)})
		for mcid := range perPage {
			b.Add(fmt.Sprintf("<</S/P/P %d 0 R/Pg %d 0 R/K %d>>", top, page, mcid))
		}
		kids.WriteString(references(page+1, perPage))
		fmt.Fprintf(&parents, "%d[%s]", i, references(page+1, perPage))
	}
	b.Set(root, fmt.Sprintf("<</K %d 0 R/ParentTree<</Nums[%s]>>>>", top, &parents))
	b.Set(top, fmt.Sprintf("<</S/Document/P %d 0 R/K[%s]>>", root, &kids))
	b.Catalog = fmt.Sprintf("/StructTreeRoot %d 0 R", root)
	return string(b.Bytes())
}

func TestWideElementIsReadOnce(t *testing.T) {
	d := open(t, flatlyTagged(3))
	require.Len(t, loadPage(t, d, 2).Marks(), 40)
	tree := d.structure.value
	kept, _ := tree.wide.Load(8)
	assert.Same(t, kept, tree.record(d.Object(8)))
}
