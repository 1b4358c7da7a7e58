package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
	"github.com/pdflow/pdflow/stages/layout"
	"github.com/pdflow/pdflow/stages/lines"
)

func linesOfFile(file *st.File) *lines.Page {
	return linebuilder.NewWorker(linebuilder.Options{}).Process(glyphfilter.NewWorker(glyphfilter.Options{}).Process(file.Interpret(1)))
}

// describeBlocks returns each block of a file's first page as "kind: text".
func describeBlocks(t *testing.T, data []byte) []string {
	t.Helper()
	var all []string
	for _, b := range layout.NewWorker(layout.Options{Blocks: true}).Process(linesOfFile(st.Open(t, data, pdfobj.Limits{}))).Blocks {
		all = append(all, fmt.Sprintf("%v: %s", b.Kind, b.Text))
	}
	return all
}

func prose(rows ...string) string { return st.Rows(st.Roman, 72, 300, rows...) }

// numberedRows returns a column of full rows that name it and count its rows, and their text as a paragraph.
func numberedRows(name string, count int) (rows []string, paragraph string) {
	for i := range count {
		rows = append(rows, fmt.Sprintf("the %s runs on in row %02d", name, i))
	}
	return rows, "paragraph: " + strings.Join(rows, " ")
}

func TestBlocks(t *testing.T) {
	body, bodyText := numberedRows("body", 8)
	tests := []struct {
		name, content string
		want          []string
	}{
		{
			"indents part paragraphs",
			prose("   One paragraph begins with", "an indent and fills its row.", "   The next one also has an", "indent."),
			[]string{"paragraph: One paragraph begins with an indent and fills its row.", "paragraph: The next one also has an indent."},
		},
		{
			"space parts paragraphs",
			prose("One paragraph begins here and", "it fills the whole last row.", "", "Another one follows after it."),
			[]string{"paragraph: One paragraph begins here and it fills the whole last row.", "paragraph: Another one follows after it."},
		},
		{
			"a short row ends a paragraph",
			prose("One paragraph begins here and", "ends soon.", "Another one follows and wraps", "once."),
			[]string{"paragraph: One paragraph begins here and ends soon.", "paragraph: Another one follows and wraps once."},
		},
		{
			"ragged rows that end together by chance are not justified",
			prose("aaa bbb ccc ddd eee fff ggg hh", "aaa bbb ccc ddd eee fff ggg hh", "aaa bbb ccc ddd eee fff ggg hh", "aaa bbb ccc ddd eee fff g", "aaa bbb ccc ddd eee fff gg",
				"aaa bbb ccc ddd eee fff ggg", "aaa bbb ccc ddd eee fff gggg", "aaa bbb ccc ddd eee stops.", "Another sentence."),
			[]string{"paragraph: " + strings.Repeat("aaa bbb ccc ddd eee fff ggg hh ", 3) + "aaa bbb ccc ddd eee fff g aaa bbb ccc ddd eee fff gg " +
				"aaa bbb ccc ddd eee fff ggg aaa bbb ccc ddd eee fff gggg aaa bbb ccc ddd eee stops. Another sentence."},
		},
		{
			"full rows of Japanese that are each indented",
			prose("  前の段落は二行に分かれ", "そのあとはここで終わる。", "  「これは一行の会話だ」", "  次の段落も一行である。"),
			[]string{"paragraph: 前の段落は二行に分かれそのあとはここで終わる。", "paragraph: 「これは一行の会話だ」", "paragraph: 次の段落も一行である。"},
		},
		{
			"a loose row of justified text",
			prose("Narrow columns make", "rows that are hard,", "and in the end some") + st.Put(st.Roman, 10, 72, 336, "Rows") + st.Put(st.Roman, 10, 152, 336, "Get") +
				st.Rows(st.Roman, 72, 348, "Stretched too much,", "as here."),
			[]string{"paragraph: Narrow columns make rows that are hard, and in the end some Rows Get Stretched too much, as here."},
		},
		{
			"hanging indents",
			prose("Adams, A. A book with a title", "    that wraps on to two more", "    rows before it ends here.", "Brown, B. Another such book,", "    shorter."),
			[]string{"paragraph: Adams, A. A book with a title that wraps on to two more rows before it ends here.", "paragraph: Brown, B. Another such book, shorter."},
		},
		{
			"lists",
			prose("• a first item that is long and", "  wraps", "• a second", "1. a numbered one"),
			[]string{"list-item: • a first item that is long and wraps", "list-item: • a second", "list-item: 1. a numbered one"},
		},
		{
			"a number that only wrapped is no marker",
			prose("The rule is explained in part", "3. It has many consequences."),
			[]string{"paragraph: The rule is explained in part 3. It has many consequences."},
		},
		{
			"code keeps its lines",
			prose("A program, which is not long,", "follows:") + st.Rows(st.Mono, 92, 330, "if x {", "    y  = 1", "", "}"),
			[]string{"paragraph: A program, which is not long, follows:", "code: if x {\n    y  = 1\n\n}"},
		},
		{
			"a typewritten page is prose",
			st.Rows(st.Mono, 72, 300, "This letter was typed on an old machine", "and it is still read as a paragraph."),
			[]string{"paragraph: This letter was typed on an old machine and it is still read as a paragraph."},
		},
		{
			"terms",
			st.Put(st.Mono, 10, 72, 300, "-v") + st.Rows(st.Roman, 122, 300, "Say what is being done, at", "some length."),
			[]string{"code: -v", "paragraph: Say what is being done, at some length."},
		},
		{
			"captions",
			prose("Figure 3: A map of the town.", "", "Figure 3 shows the old town."),
			[]string{"caption: Figure 3: A map of the town.", "paragraph: Figure 3 shows the old town."},
		},
		{
			"an entry in a list of figures is no caption",
			prose("Figure 3: The town . . . . . 12"),
			[]string{"paragraph: Figure 3: The town . . . . . 12"},
		},
		{
			"an initial is no marker",
			prose("J. Smith wrote the first book on", "the tides."),
			[]string{"paragraph: J. Smith wrote the first book on the tides."},
		},
		{
			"unless the text hangs from it",
			prose("A. Smith wrote the first book on", "   the tides."),
			[]string{"list-item: A. Smith wrote the first book on the tides."},
		},
		{
			"or a tab follows it",
			prose("A.") + st.Rows(st.Roman, 92, 300, "Smith wrote a book."),
			[]string{"list-item: A. Smith wrote a book."},
		},
		{
			"a level title is read before vertical text, and a level note after it",
			st.Put(st.Roman, 10, 250, 280, "題名") + st.Put(st.Vertical, 10, 300, 300, "縦書きの一行目から") + st.Put(st.Vertical, 10, 284, 300, "二行目で終わる。") +
				st.Put(st.Roman, 10, 250, 420, "注記"),
			[]string{"paragraph: 題名", "paragraph: 縦書きの一行目から二行目で終わる。", "paragraph: 注記"},
		},
		{
			"a drop cap",
			st.Put(st.Roman, 28, 72, 312, "O") + prose("   nce there was a town by a", "   river, and in that town a", "teacher lived."),
			[]string{"paragraph: Once there was a town by a river, and in that town a teacher lived."},
		},
		{
			"Japanese lines join without spaces",
			prose("  これは段落の一行目で", "二行目に続いて終わる。", "  次の段落。"),
			[]string{"paragraph: これは段落の一行目で二行目に続いて終わる。", "paragraph: 次の段落。"},
		},
		{
			"vertical lines run from the right",
			st.Put(st.Vertical, 10, 284, 300, "二行目で終わる。") + st.Put(st.Vertical, 10, 300, 300, "縦書きの一行目から"),
			[]string{"paragraph: 縦書きの一行目から二行目で終わる。"},
		},
		{
			"a footnote",
			prose(body...) + st.Put(st.Roman, 7, 202, 296, "1") + st.Rule(72, 120, 690) + st.Put(st.Roman, 8, 72, 700, "1 A note that") + st.Put(st.Roman, 8, 72, 709, "wraps."),
			[]string{strings.Replace(bodyText, "00", "00¹", 1), "footnote: 1 A note that wraps."},
		},
		{
			"a sidebar is read after the text beside it",
			prose(body[:3]...) + st.Put(st.Roman, 8, 230, 315, "a remark set") + st.Put(st.Roman, 8, 230, 325, "beside it") + st.Rows(st.Roman, 72, 336, body[3:]...),
			[]string{bodyText, "paragraph: a remark set beside it"},
		},
		{
			"a watermark",
			prose(body...) + "q .7 .7 -.7 .7 400 0 cm " + st.Put(st.Roman, 60, 0, 600, "DRAFT") + "Q",
			[]string{bodyText, "margin: DRAFT"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, describeBlocks(t, st.Typeset(test.content)))
		})
	}
}

func TestLineNumbersAreMargin(t *testing.T) {
	rows, text := numberedRows("long and numbered body", 25)
	numbers := make([]string, len(rows))
	for n := 5; n <= len(rows); n += 5 {
		numbers[n-1] = fmt.Sprint(n)
	}
	content := prose(rows...) + st.Rows(st.Roman, 40, 300, numbers...)
	assert.Equal(t, []string{text, "margin: 5 10 15 20 25"}, describeBlocks(t, st.Typeset(content)))
}

func TestColumnsReadTheSameInAnyStreamOrder(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		title := "A title that runs across all of the columns"
		pieces, want := []string{st.Put(st.Bold, 18, 72, 260, title)}, []string{"paragraph: " + title}
		count := 8 + random.IntN(20)
		for i, name := range []string{"west", "core", "east"}[:2+random.IntN(2)] {
			rows, text := numberedRows(name, count)
			for j, row := range rows {
				pieces = append(pieces, st.Put(st.Roman, 10, 72+145*float64(i), 300+12*float64(j), row))
			}
			want = append(want, text)
		}
		if seed > 0 {
			random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		}
		require.Equal(t, want, describeBlocks(t, st.Typeset(strings.Join(pieces, ""))), "seed %d", seed)
	}
}

func TestRightToLeftColumnsStartAtTheRight(t *testing.T) {
	column := func(x float64, word string) string {
		row := []rune(strings.Repeat(word+" ", 5) + word)
		slices.Reverse(row)
		return st.Rows(st.Roman, x, 300, slices.Repeat([]string{string(row)}, 7)...)
	}
	blocks := describeBlocks(t, st.Typeset(column(72, "שמאל")+column(240, "ימין")))
	require.Len(t, blocks, 2)
	assert.Contains(t, blocks[0], "ימין")
	assert.Contains(t, blocks[1], "שמאל")
}

func TestFacingPagesAreReadOneAfterTheOther(t *testing.T) {
	b := pdftest.New()
	left, right := []string{"a", "b", "c", "d", "e", "f", "g"}, []string{"t", "u", "v", "w", "x", "y", "z"}
	b.AddPage(pdftest.Page{
		Fonts: st.Fonts(b), Entries: "/MediaBox[0 0 1224 792]",
		Content: st.Rows(st.Roman, 72, 40, "head", "") + st.Rows(st.Roman, 72, 300, left...) + st.Rows(st.Roman, 700, 40, "next") + st.Rows(st.Roman, 700, 300, right...),
	})
	text := strings.ReplaceAll(strings.Join(describeBlocks(t, b.Bytes()), " "), "paragraph: ", "")
	assert.Equal(t, "head a b c d e f g next t u v w x y z", text)
}

// tagged returns a file whose structure tree has the given elements, each a role and the indexes of its
// pieces of content.
func tagged(pieces []string, elements ...string) []byte {
	b := pdftest.New()
	var content, kids string
	for i, piece := range pieces {
		content += fmt.Sprintf("/P<</MCID %d>>BDC %s EMC\n", i, piece)
	}
	root, page := b.Add("null"), b.AddPage(pdftest.Page{Content: content, Fonts: st.Fonts(b), Entries: "/StructParents 0"})
	parents := slices.Repeat([]string{"null"}, len(pieces))
	for _, element := range elements {
		role, ids, _ := strings.Cut(element, " ")
		ref := fmt.Sprintf("%d 0 R ", b.Add(fmt.Sprintf("<</S/%s/P %d 0 R/Pg %d 0 R/K[%s]>>", role, root, page, ids)))
		kids += ref
		for id := range strings.FieldsSeq(ids) {
			parents[id[0]-'0'] = ref
		}
	}
	b.Set(root, fmt.Sprintf("<</Type/StructTreeRoot/K[%s]/RoleMap<</Banner/H2>>/ParentTree<</Nums[0[%s]]>>>>", kids, strings.Join(parents, " ")))
	b.Catalog = fmt.Sprintf("/MarkInfo<</Marked true>>/StructTreeRoot %d 0 R", root)
	return b.Bytes()
}

func TestTags(t *testing.T) {
	row := func(n int, text string) string { return st.Put(st.Roman, 10, 72, 300+12*float64(n), text) }
	t.Run("give order, kinds and breaks; leftovers keep their place", func(t *testing.T) {
		pieces := []string{row(0, "This sentence fills the row."), row(1, "And so does this other one."), row(4, "Not in the tree."), row(8, "Title")}
		assert.Equal(t,
			[]string{"heading: Title", "paragraph: This sentence fills the row.", "paragraph: And so does this other one.", "paragraph: Not in the tree."},
			describeBlocks(t, tagged(pieces, "Banner 3", "P 0", "P 1")))
	})
	rows, text := numberedRows("body", 8)
	var pieces []string
	for i, r := range rows {
		pieces = append(pieces, row(i, r))
	}
	t.Run("a paragraph for each line is overruled", func(t *testing.T) {
		assert.Equal(t, []string{text}, describeBlocks(t, tagged(pieces, "P 0", "P 1", "P 2", "P 3", "P 4", "P 5", "P 6", "P 7")))
	})
	t.Run("a tree in no sensible order is ignored", func(t *testing.T) {
		assert.Equal(t, []string{text}, describeBlocks(t, tagged(pieces, "H1 7", "P 6", "P 5", "H1 4", "P 3", "P 2", "P 1", "P 0")))
	})
}

func TestNoWordIsLostOrDoubled(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		var content strings.Builder
		var want []string
		for i := range 1 + random.IntN(80) {
			word := fmt.Sprintf("w%dx", i)
			want = append(want, word)
			font := []string{st.Roman, st.Roman, st.Bold, st.Mono}[random.IntN(4)]
			text := word + strings.Repeat(" and so on", random.IntN(3))
			content.WriteString(st.Put(font, float64(7+random.IntN(3)*2), 30+140*float64(i%4), 40+13*float64(i/4*(1+int(seed%3))), text))
			if random.IntN(6) == 0 {
				content.WriteString(st.Rule(30, 580, 43+13*float64(i/4)))
			}
		}
		got := slices.DeleteFunc(strings.Fields(strings.Join(describeBlocks(t, st.Typeset(content.String())), " ")), func(word string) bool {
			return word[0] != 'w'
		})
		require.ElementsMatch(t, want, got, "seed %d", seed)
	}
}

func BenchmarkProcess(b *testing.B) {
	file, worker := st.Open(b, st.Typeset(st.Prose), pdfobj.Limits{}), layout.NewWorker(layout.Options{})
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		in := linesOfFile(file)
		b.StartTimer()
		worker.Process(in).TakeRegions().Release()
	}
}

func TestWhetherAPageIndentsItsParagraphs(t *testing.T) {
	indented := []string{"   One paragraph begins with", "an indent."}
	flush := []string{"", "Another begins at the margin", "and wraps."}
	item := []string{"", "• An item is long enough for", "  it to wrap."}
	for name, test := range map[string]struct {
		rows []string
		want bool
	}{
		"an indent says so":              {indented, true},
		"unless as many are flush":       {slices.Concat(indented, flush), false},
		"but not the first of a section": {slices.Concat(indented, []string{"", "Title"}, flush), true},
		"nor the items of a list":        {slices.Concat(indented, item, item), true},
	} {
		assert.Equal(t, test.want, pagetest.Regions(t, st.Typeset(prose(test.rows...))).Stats.Indented, name)
	}
}

func TestAWrappedEntryOfContentsIsOne(t *testing.T) {
	p := pagetest.Regions(t, st.Typeset(prose("The boats that leave the port at", "dawn . . . . . . . . . . . . . 7")))
	require.Len(t, p.Regions, 1)
	assert.True(t, p.Regions[0].Entry)
	assert.True(t, p.Regions[0].Tabular)
}

func TestAPageThatAStageMadeIsEmpty(t *testing.T) {
	var page layout.Page
	assert.Zero(t, page.Size())
	assert.Empty(t, page.TakeRegions().Regions)
}
