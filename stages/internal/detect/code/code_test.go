package code_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
	"github.com/pdflow/pdflow/stages/internal/stagetest/pagetest"
)

// prose keeps a page from being taken for typewriting.
func prose(y float64) string {
	return st.Rows(st.Roman, 72, y, "The text of this manual is set in type", "that is not monospaced, so that a page", "shows which of its rows are code, thus:")
}

func code(y float64, rows ...string) string { return st.Rows(st.Mono, 72, y, rows...) }

func roman(x, y float64, text string) string { return st.Put(st.Roman, 10, x, y, text) }

func TestListings(t *testing.T) {
	const path = "/usr/local/share/harbour/tides/at/noon"
	middle := func(content string) string { return prose(200) + content + prose(500) }
	for _, test := range []struct {
		name, content string
		want          []string
	}{
		{"indents and runs of spaces are kept", middle(code(300, "if x {", "    y   = 1", "}")), []string{"if x {\n    y   = 1\n}"}},
		{"so are two blank lines", middle(code(300, "a()", "b()", "", "", "c()")), []string{"a()\nb()\n\n\nc()"}},
		{"a wider gap parts two listings", middle(code(300, "a()", "b()") + code(370, "c()")), []string{"a()\nb()", "c()"}},
		{"so does a change of size", middle(code(300, "a()", "b()") + st.Put(st.Mono, 7, 72, 324, "c()")), []string{"a()\nb()", "c()"}},
		{"so does a term", middle(code(300, "a()", "b()", "-v") + st.Rows(st.Roman, 122, 324, "Say what is being done, at", "some length.")), []string{"a()\nb()", "-v"}},
		{"and a row that is marked as a running foot", middle(code(300, "a()", "b()") + "/Artifact<</Type/Pagination>>BDC " + code(324, "page") + "EMC\n"), []string{"a()\nb()", "page"}},
		{"so are spaces between ideographs", middle(code(300, "海  山", "yy = 2")), []string{"海  山\nyy = 2"}},
		{"braces show code in any type", middle(st.Rows(st.Roman, 72, 300, "int f(x)", "{", "g(x);", "}", "That is all.")), []string{"int f(x)\n{\ng(x);\n}"}},
		{"semicolons alone do not", middle(st.Rows(st.Roman, 72, 300, "one coat;", "two boots;", "three hats;")), nil},
		{"a typed invoice is no listing", code(300, "Order: A-1207", "Salem, OR 97301", "", "Pruning 36.00", "Mowing 24.00"), nil},
		{"settings amid prose are", middle(code(300, "Origin: Quay", "Suite: old", "Label: Tide")), []string{"Origin: Quay\nSuite: old\nLabel: Tide"}},
		{"words in large type are a heading", middle(st.Put(st.Mono, 16, 72, 300, "Tides and Winds")), nil},
		{"a statement in large type is code", middle(st.Put(st.Mono, 16, 72, 300, "Tide = 2")), []string{"Tide = 2"}},
		{"commands after dashes are a list", middle(code(300, "– make", "– make test")), nil},
		{"a list of commands is a list", middle(code(300, "• make", "• make test")), nil},
		{"a path may open a paragraph", middle(code(300, path) + roman(72, 312, "is where the tables are kept.")), nil},
		{"a command stands above its text", middle(code(300, "make") + roman(72, 312, "Builds the program and its tests.")), []string{"make"}},
		{"a long one stands above its indented text", middle(code(300, path) + roman(102, 312, "where the tables are kept")), []string{path}},
		{"a centred one stands above its text", middle(st.Rows(st.Mono, 152, 300, path[:22]) + roman(72, 312, "is where the tables are kept.")), []string{path[:22]}},
		{"two long rows are a listing", middle(code(300, path, path) + roman(72, 324, "are where the tables are kept.")), []string{path + "\n" + path}},
		{
			"a comment may be set in another font", middle(code(300, "a()", "b()", "c() #") + roman(102, 324, "the last of the three calls")),
			[]string{"a()\nb()\nc() # the last of the three calls"},
		},
		{"and in Japanese from the second row", middle(code(300, "a()", "b() #") + roman(97, 312, "二つ目の呼び出し")), []string{"a()\nb() #二つ目の呼び出し"}},
		{"code may quote Japanese", middle(code(300, `say("`) + roman(102, 300, "海と山") + st.Put(st.Mono, 10, 132, 300, `")`)), []string{`say("海と山")`}},
		{"a row of Japanese amid code is code", middle(code(300, "a()", "b()", "", "c()") + roman(72, 324, "海と山")), []string{"a()\nb()\n海と山\nc()"}},
		{"as is a last row that ends as code", middle(code(300, "a()", "b()") + roman(72, 324, "海と山") + st.Put(st.Mono, 10, 102, 324, "c()")), []string{"a()\nb()\n海と山c()"}},
		{"but not one after it", middle(code(300, "a()", "b()") + roman(72, 324, "海と山")), []string{"a()\nb()"}},
		{"Japanese with commands in it is code", middle(roman(72, 300, "海") + st.Put(st.Mono, 10, 82, 300, `\ruby{a}{b}`)), []string{`海\ruby{a}{b}`}},
		{"a result follows its code", middle(code(300, "a()") + roman(82, 312, "⇒ true")), []string{"a()\n  ⇒ true"}},
		{"Japanese may quote code", middle(code(300, "say()") + roman(102, 300, "は海と") + st.Put(st.Mono, 10, 132, 300, "x")), nil},
		{"text under one row may open with code", middle(code(300, "a()", "b()") + roman(92, 312, "is called after it, always.")), []string{"a()"}},
		{"and so may indented Japanese", middle(code(300, "a()", "    b()") + roman(112, 312, "はその後で呼ばれる。")), []string{"a()"}},
		{
			"and text left of an indented listing", middle(code(300, "    a()", "    b()", "c()") + roman(92, 324, "is called after both of them.")),
			[]string{"a()\nb()"},
		},
		{"text after a blank line may too", middle(code(300, "a()", "b()", "", "c()") + roman(92, 336, "is called after both of them.")), []string{"a()\nb()"}},
		{"a running head is no part of one", code(40, "tides.c") + code(70, "a()", "b()", "c()") + prose(120), []string{"tides.c", "a()\nb()\nc()"}},
		{"but two rows at the top are", code(40, "a()", "b()") + code(76, "c()", "d()", "e()") + prose(130), []string{"a()\nb()\n\nc()\nd()\ne()"}},
		{"and so is a first row elsewhere", middle(code(300, "a()", "", "b()", "c()")), []string{"a()\n\nb()\nc()"}},
		{"a page number is no part of one", prose(640) + code(700, "a()", "b()", "c()") + code(754, "12"), []string{"a()\nb()\nc()", "12"}},
		{"but a last row is", prose(640) + code(700, "a()", "b()", "c()") + code(760, "end"), []string{"a()\nb()\nc()\n\n\nend"}},
		{"and so is a number that it prints", middle(code(300, "a()", "b()", "", "12")), []string{"a()\nb()\n\n12"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, b := range pagetest.Shown(t, st.Typeset(test.content)) {
				if b.Kind == block.Code {
					got = append(got, b.Text)
				}
			}
			assert.Equal(t, test.want, got)
		})
	}
}
