package field_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/block"
	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// put sets 10-point text, whose characters are 5 points wide.
func put(x, y float64, text string) string { return st.Put(st.Roman, 10, x, y, text) }

func page(operators ...string) *st.Book {
	b := st.NewBook(612, 792)
	b.Draw(1, operators...)
	return b
}

// baseline is that of the text beside the check boxes.
const baseline = 300.0

// frame draws a check box before text that starts at x.
func frame(x float64) string { return st.Outline(x-14, baseline-9, 10, 10) }

// stroke draws a tick in the box that frame draws.
func stroke(x float64) string {
	return fmt.Sprintf("%g %g m %g %g l %g %g l S\n", x-12, 792-baseline+4, x-10, 792-baseline+1, x-6, 792-baseline+7)
}

func fieldsOf(t *testing.T, data []byte) (fields []block.Field) {
	t.Helper()
	for _, b := range blocksOf(t, data) {
		fields = append(fields, b.Fields...)
	}
	return fields
}

func TestBlanks(t *testing.T) {
	blank := strings.Repeat("_", 20)
	for _, e := range []struct{ name, page, want string }{
		{"writing takes the place of its blank", put(72, 300, "Name: "+blank) + put(110, 294, "Ann Marsh"), "Name: Ann Marsh"},
		{"each of two has its own", put(72, 300, blank+" v. "+blank) + put(80, 298, "Marsh") + put(200, 298, "Dahl"), "Marsh v. Dahl"},
		{"an empty blank stays", put(72, 300, "From "+blank+" to "+blank) + put(230, 298, "Salem"), "From " + blank + " to Salem"},
		{"a blank may touch its label", put(72, 300, "Name:"+blank+"(print)") + put(110, 296, "Ann"), "Name: Ann (print)"},
	} {
		t.Run(e.name, func(t *testing.T) { assert.Equal(t, []string{e.want}, read(t, page(e.page).Bytes())) })
	}
	t.Run("the line above is not written on it", func(t *testing.T) {
		got := read(t, page(put(72, 288, "Sign here."), put(72, 300, blank)).Bytes())
		assert.Equal(t, []string{"Sign here.", blank}, got)
	})
}

func TestLabelsThatAreNotLevel(t *testing.T) {
	for name, y := range map[string]float64{"between two rows": 306, "above the first": 294} {
		got := read(t, page(put(72, y, "Carrier:"), st.Rows(st.Roman, 150, 300, "Marsh Ferries", "Salem")).Bytes())
		assert.Equal(t, []string{"Carrier: Marsh Ferries / Salem"}, got, name)
	}
}

func TestCheckBoxes(t *testing.T) {
	labels := put(100, 300, "Owner") + put(200, 300, "Tenant") + put(300, 300, "Guest")
	frames := frame(100) + frame(200) + frame(300)
	for _, e := range []struct{ name, page, want string }{
		{"a cross that was typed later", labels + frames + put(188, 299, "X"), "list-item: ☐ Owner / X Tenant / ☐ Guest"},
		{"a tick that is drawn", labels + frames + stroke(300), "list-item: ☐ Owner / ☐ Tenant / ✓ Guest"},
		{"boxes after their labels", labels + frame(142) + frame(247) + stroke(142), "Owner ✓ / Tenant ☐ Guest"},
		{"a box over a blank", put(86, 300, "___Yes") + put(186, 300, "___No") + frame(100) + frame(200) + stroke(200), "list-item: ☐ Yes / ✓ No"},
		{"frames are no boxes unless one is ticked", put(100, 300, "Red") + frame(100) + put(150, 300, "Blue") + frame(150), "Red Blue"},
		{"nor is one with text in it", labels + frames + put(187, 299, "12") + stroke(200), "Owner 12 Tenant Guest"},
	} {
		t.Run(e.name, func(t *testing.T) { assert.Equal(t, []string{e.want}, read(t, page(e.page).Bytes())) })
	}
}

func TestWidgets(t *testing.T) {
	b := page(put(72, 300, "Family name:"), st.Put(st.Roman, 7, 72, 330, "Town"), put(100, 400, "Yes"), put(200, 400, "No"), put(72, 470, "Signed"))
	person := b.Builder.Add("<</T(person)/FT/Tx>>")
	b.Annotate(1, 140, 288, 200, 16, fmt.Sprintf("/Subtype/Widget/Parent %d 0 R/T(name)/V(Marsh)", person))
	b.Annotate(1, 72, 333, 200, 16, "/Subtype/Widget/FT/Tx/T(town)/V(East Wendle)")
	b.Annotate(1, 86, 391, 10, 10, "/Subtype/Widget/FT/Btn/T(yes)/AS/Off")
	b.Annotate(1, 186, 391, 10, 10, "/Subtype/Widget/FT/Btn/T(no)/AS/Yes")
	b.Annotate(1, 72, 444, 200, 16, "/Subtype/Widget/FT/Tx/T(signer)/V(Ann Marsh)")
	b.Annotate(1, 286, 391, 10, 10, "/Subtype/Widget/FT/Btn/T(hidden)/AS/Off/F 2")
	data := b.Bytes()
	assert.Equal(t, []string{"Family name: Marsh", "Town / East Wendle", "list-item: ☐ Yes / ✓ No", "Ann Marsh / Signed"}, read(t, data))
	assert.Equal(t, []block.Field{
		{Label: "Family name", Value: "Marsh", Name: "person.name"},
		{Label: "Town", Value: "East Wendle", Name: "town"},
		{Label: "Yes", Value: "☐", Name: "yes"},
		{Label: "No", Value: "✓", Name: "no"},
		{Label: "Signed", Value: "Ann Marsh", Name: "signer"},
	}, fieldsOf(t, data))
}

func TestFieldsAreListed(t *testing.T) {
	for _, e := range []struct{ name, drawing, want string }{
		{"alone", "    Terms: 15 days", "Terms=15 days"},
		{"two in a row", "    Guest: Ann Marsh        Room: 12", "Guest=Ann Marsh|Room=12"},
		{"without a colon", "    Total due          12.50", "Total due=12.50"},
		{"under the label", "    Due date:\n    4 April 2031", "Due date=4 April 2031"},
		{"an address and what it holds", "    Bill to:\n    Ann Marsh\n    Salem, OR 97301\n    Tel: 555 0100\n    USA", "Bill to=Ann Marsh\nSalem, OR 97301|Tel=555 0100"},
		{"a table of labels and values", "    Net          10.00\n    Tax           2.50\n    Total        12.50", "Net=10.00|Tax=2.50|Total=12.50"},
		{"a table with headings has none", "    *Boat*        *Seats*\n    Tern        12.5\n    Gull        10.5\n    Skua        11.5", ""},
		{"nor has a blank", "    Name: ......\n    Town: ......", ""},
		{"nor a remark", "    Note: the boat leaves early on Sundays.", ""},
		{"printed boxes", "    Hens? ☒ Yes ☐ No", "Yes=☒|No=☐"},
		{"printed boxes after their labels", "    Yes ☐ No ☒", "Yes=☐|No=☒"},
	} {
		t.Run(e.name, func(t *testing.T) {
			data, _ := st.Sketch("    ...\n\n" + e.drawing + "\n")
			var got []string
			for _, f := range fieldsOf(t, data) {
				got = append(got, f.Label+"="+f.Value)
			}
			assert.Equal(t, e.want, strings.Join(got, "|"))
		})
	}
}

// FuzzForm puts text on blanks and in boxes, and checks that none of its letters is lost or repeated.
func FuzzForm(f *testing.F) {
	f.Add("Name: ______ and___x___", "Ann", uint8(30), uint8(4))
	f.Add("a: b", "X", uint8(0), uint8(1))
	f.Fuzz(func(t *testing.T, printed, written string, x, rise uint8) {
		keep := func(s string) string {
			return strings.Map(func(c rune) rune {
				if strings.ContainsRune("_: X0123456789", c) || 'a' <= c && c <= 'w' {
					return c
				}
				return -1
			}, s[:min(len(s), 60)])
		}
		printed, written = keep(printed), strings.ToUpper(keep(written))
		at := 72 + float64(x)
		var got strings.Builder
		for _, b := range blocksOf(t, page(put(72, 300, printed), frame(at+12), put(at, 300-float64(rise%12), written)).Bytes()) {
			got.WriteString(b.Text)
		}
		for c := 'a'; c <= 'w'; c++ {
			assert.Equal(t, strings.Count(printed, string(c)), strings.Count(got.String(), string(c)), got.String())
		}
	})
}
