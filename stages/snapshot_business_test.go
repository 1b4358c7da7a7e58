package stages_test

import (
	"fmt"
	"strconv"
	"strings"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// invoicePDF has addresses side by side, labels with values, a table whose cells wrap, totals and a stamp.
func invoicePDF() []byte {
	b := st.NewBook(595, 640)
	b.Spaces = true
	b.Draw(1, st.Put(st.Bold, 16, 50, 66, "Marlow & Finch Joinery"), st.Put(st.Bold, 24, 461, 70, "INVOICE"))
	b.Story(frame(1, 50, 74, 200, 50)).Set(st.Style{Size: 9}, "4 Sawpit Lane\nEast Wendle EW3 8QT\naccounts@example.org")
	for i, pair := range [][2]string{{"Invoice no.", "2031-0148"}, {"Date", "3 March 2031"}, {"Due", "2 April 2031"}} {
		row := frame(1, 390, 88+14*float64(i), 155, 14)
		b.Story(row).Set(st.Style{Font: st.Bold}, pair[0])
		b.Story(row).Set(st.Style{Align: st.End}, pair[1])
	}
	b.Story(frame(1, 50, 160, 200, 70)).Set(st.Style{}, "*Bill to*\nThe Reading Room Trust\n17 Chapel Street\nWest Wendle WW1 2AB")
	b.Story(frame(1, 300, 160, 200, 70)).Set(st.Style{}, "*Deliver to*\nThe Old School, side door\nPound Hill\nWest Wendle WW1 5CD")
	s := b.Story(frame(1, 50, 240, 495, 340))
	b.Draw(1, st.Shade(0.9, 50, 240, 495, 18))
	s.Table(st.Table{Style: st.Style{After: 6}, Widths: []float64{55, 240, 40, 80, 80}, Align: []st.Alignment{st.Start, st.Start, st.End, st.End, st.End}, Rules: true},
		[]string{"Code", "Description", "Qty", "Unit price", "Amount"},
		[]string{"BK-200", "Oak bookcase, two metres high, with six shelves that can be moved", "3", "640.00", "1,920.00"},
		[]string{"ST-015", "Step stool", "2", "48.50", "97.00"},
		[]string{"RP-001", "Repair of the reading table, including a new drawer and two coats of wax", "1", "215.00", "215.00"},
		[]string{"", "Discount for charities", "", "", "-111.60"})
	for _, pair := range [][2]string{{"Subtotal", "2,120.40"}, {"Tax at 20%", "424.08"}, {"*Total due*", "*£2,544.48*"}} {
		row := s.Reserve(16)
		row.X, row.Width = 390, 152
		b.Story(row).Set(st.Style{}, pair[0])
		b.Story(row).Set(st.Style{Align: st.End}, pair[1])
	}
	s.Set(st.Style{Font: st.Bold, Before: 24, After: 3}, "Payment")
	s.Set(st.Style{}, "Please pay within thirty days, and give the number of the invoice as the reference. The goods remain ours until they have been paid for in full.")
	b.Draw(1, fmt.Sprintf("q 0.8 g BT /%s 48 Tf 0.87 0.5 -0.5 0.87 230 230 Tm %s Tj ET Q\n", st.Bold, st.Codes("COPY")), st.Rule(50, 545, 596))
	b.Story(frame(1, 50, 600, 495, 12)).Set(st.Style{Size: 7, Align: st.Centred}, "Marlow & Finch Joinery is a partnership. Tax number 000 1234 56. Page 1 of 1")
	return b.Bytes()
}

// slidesPDF is a talk: a title slide, nested bullets, two panels, and a diagram.
func slidesPDF() []byte {
	var (
		point = st.Style{Size: 20, Margin: 24, Indent: -24, Before: 12}
		minor = st.Style{Size: 16, Margin: 52, Indent: -20, Before: 6}
	)
	b := st.NewBook(720, 405)
	b.Spaces = true
	cover := b.Story(frame(1, 110, 110, 500, 220))
	cover.Set(st.Style{Font: st.Bold, Size: 40, Align: st.Centred, After: 20}, "Keeping Bees on a City Roof")
	cover.Set(st.Style{Size: 18, Align: st.Centred}, "Noor Halvorsen\nAllotment Society, spring meeting")
	slide := func(page int, title string) {
		b.Draw(page, st.Shade(0.88, 0, 0, 720, 70), st.Put(st.Bold, 28, 40, 46, title),
			st.Put(st.Roman, 10, 40, 388, "Bees on a City Roof"), st.Put(st.Roman, 10, 675, 388, strconv.Itoa(page)))
	}
	slide(2, "Why a roof?")
	s := b.Story(frame(2, 50, 95, 600, 270))
	s.Set(point, "•\tThe bees fly above people’s heads", "•\tParks and gardens flower for longer than fields do, so there is food from March to October")
	s.Set(minor, "–\tlime trees in June", "–\tivy in the autumn")
	s.Set(point, "•\tNobody steals a hive from the ninth floor")
	slide(3, "Two kinds of hive")
	for i, panel := range [][]string{{"Stacked boxes", "•\tMore honey", "•\tParts are easy to buy", "•\tHeavy to lift when they are full"},
		{"Long trough", "•\tOne comb at a time", "•\tCan be built at home from planks", "•\tCatches the wind"}} {
		s := b.Story(frame(3, 50+330*float64(i), 100, 280, 260))
		s.Set(st.Style{Font: st.Bold, Size: 22}, panel[0])
		s.Set(point, panel[1:]...)
	}
	slide(4, "The keeper’s year")
	for i, step := range []string{"Feed in early spring", "Watch for swarms", "Take the honey"} {
		x := 60 + 215*float64(i)
		b.Draw(4, st.Outline(x, 140, 170, 80))
		if i > 0 {
			b.Draw(4, st.Rule(x-45, x, 180))
		}
		b.Story(frame(4, x+25, 157, 120, 60)).Set(st.Style{Size: 18, Align: st.Centred}, step)
	}
	b.Story(frame(4, 60, 270, 600, 60)).Set(st.Style{Font: st.Italic, Size: 20, Align: st.Centred}, "In winter, leave them alone.")
	return b.Bytes()
}

// formPDF is a filled-in form, with fields beside and under their labels, check boxes and lines to sign on.
func formPDF() []byte {
	b := st.NewBook(540, 560)
	b.Spaces = true
	var fields strings.Builder
	field := func(name string, x, y, width float64, value string) {
		fields.WriteString(b.Annotate(1, x, y, width, 16, fmt.Sprintf("/Subtype/Widget/F 4/FT/Tx/T(%s)/V(%s)/DA(/Helv 10 Tf 0 g)", name, value)))
	}
	tick := b.Builder.AddStream("/Subtype/Form/BBox[0 0 10 10]", "2 5 m 4 2 l 8 8 l S")
	section := func(y float64, title string) {
		b.Draw(1, st.Shade(0.88, 50, y, 440, 18), st.Put(st.Bold, 11, 54, y+13, title))
	}
	top := b.Story(frame(1, 50, 40, 440, 70))
	top.Set(st.Style{Font: st.Bold, Size: 18, After: 6}, "Application for an Allotment")
	top.Set(st.Style{Size: 9}, "Fill in every part, and hand the form in at the town hall. We will write to you when a plot is free, which at present takes about two years.")
	section(105, "Part A: About you")
	for i, pair := range [][2]string{{"Family name:", "Okonkwo-Reyes"}, {"Given names:", "Ada Marguerite"}, {"Telephone:", ""}} {
		y := 132 + 24*float64(i)
		b.Draw(1, st.Put(st.Roman, 10, 54, y+12, pair[0]), st.Rule(140, 400, y+16))
		field(pair[0], 140, y, 260, pair[1])
	}
	for i, pair := range [][2]string{{"Street and number", "8 Kiln Row"}, {"Town", "East Wendle"}, {"Postcode", "EW2 4LM"}} {
		x, width := []float64{50, 250, 390}[i], []float64{200, 140, 100}[i]
		b.Draw(1, st.Outline(x, 210, width, 32), st.Put(st.Roman, 7, x+4, 219, pair[0]))
		field(pair[0], x+2, 223, width-4, pair[1])
	}
	section(260, "Part B: The plot")
	for i, question := range [][]string{{"1. Which size would you like?", "Half", "Whole"}, {"2. Will you keep hens?", "Yes", "No"}} {
		y := 290 + 24*float64(i)
		b.Draw(1, st.Put(st.Roman, 10, 54, y+9, question[0]))
		for j, answer := range question[1:] {
			x, state := 280+80*float64(j), map[bool]string{true: "Yes", false: "Off"}[i == j]
			b.Draw(1, st.Outline(x, y, 10, 10), st.Put(st.Roman, 10, x+15, y+9, answer))
			fields.WriteString(b.Annotate(1, x, y, 10, 10, fmt.Sprintf("/Subtype/Widget/F 4/FT/Btn/T(%s)/V/%s/AS/%[2]s/AP<</N<</Yes %d 0 R>>>>", answer, state, tick)))
		}
	}
	b.Draw(1, st.Put(st.Roman, 10, 54, 347, "3. What do you mean to grow? ______________________________"))
	section(370, "Part C: Declaration")
	b.Story(frame(1, 54, 396, 432, 40)).Set(st.Style{}, "I live in the town, and have no other plot. I have read the rules, and understand that a plot which is left untended for a year may be given to somebody else.")
	b.Draw(1, st.Rule(54, 280, 470), st.Put(st.Roman, 8, 54, 480, "Signature"), st.Rule(340, 486, 470), st.Put(st.Roman, 8, 340, 480, "Date"),
		st.Put(st.Roman, 7, 50, 535, "Form AL-1 (revised 2030)"))
	b.Builder.Catalog = "/AcroForm<</NeedAppearances true/DR<</Font<</Helv<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>/Fields[" + fields.String() + "]>>"
	return b.Bytes()
}
