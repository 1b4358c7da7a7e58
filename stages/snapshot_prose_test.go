package stages_test

import (
	"fmt"
	"strconv"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

func frame(page int, x, y, width, height float64) st.Frame {
	return st.Frame{Page: page, X: x, Y: y, Width: width, Height: height}
}

// paperPDF is a paper in two justified columns, as TeX sets one.
func paperPDF() []byte {
	var (
		body    = st.Style{Indent: 10, Align: st.Justified}
		opening = st.Style{Align: st.Justified}
		section = st.Style{Font: st.Bold, Size: 12, Before: 12, After: 6}
		sub     = st.Style{Font: st.Bold, Before: 9, After: 4}
		caption = st.Style{Size: 9, Align: st.Justified, After: 8}
		note    = st.Style{Size: 8, Indent: 8, Align: st.Justified}
	)
	b := st.NewBook(540, 560)
	top := b.Story(frame(1, 80, 50, 380, 190))
	top.Set(st.Style{Font: st.Bold, Size: 17, Align: st.Centred, After: 10}, "How Long Does a Footpath Remember? Soil Recovery on Closed Upland Trails")
	top.Set(st.Style{Size: 11, Align: st.Centred}, "Imke Varrel and Tobias Onwudiwe")
	top.Set(st.Style{Font: st.Italic, Size: 9, Align: st.Centred, After: 12}, "Field Station, Upper Harrowdale")
	top.Set(st.Style{Font: st.Bold, Align: st.Centred, After: 4}, "Abstract")
	top.Set(st.Style{Size: 9, Align: st.Justified}, "Land man~agers close worn trails in the hope that the ground will mend by it~self. "+
		"We mea~sured the soil of forty trails that had been closed for be~tween one and thirty years. Plants re~turned within a decade, "+
		"but the soil be~neath them stayed com~pacted for twice as long, and a well-drained slope re~cov~ered no faster than a wet one.")

	s := b.Story(frame(1, 50, 225, 210, 250), frame(1, 280, 225, 210, 285), frame(2, 50, 60, 210, 450), frame(2, 280, 205, 210, 275),
		frame(3, 50, 60, 210, 250), frame(3, 280, 60, 210, 450))
	s.Set(section, "1 Introduction")
	s.Set(opening, "A path is made by very few feet. Sev~eral hun~dred cross~ings in one wet sea~son are enough to kill the grass, and the bare strip then "+
		"at~tracts ev~ery later walker.^1^ What hap~pens af~ter the walk~ers leave is less well un~der~stood, be~cause few clo~sures are ever re~vis~ited.")
	s.Set(body, "Ear~lier sur~veys [1, 2] judged re~cov~ery by the cover of veg~e~ta~tion, which can be read from a pho~to~graph. We ar~gue that cover is a "+
		"mis~lead~ing mea~sure. Shallow-rooted grasses spread over a com~pacted layer with~out break~ing it, so that a trail may look healed while it still "+
		"sheds rain like a paved road. The wa~ter gath~ers at the first bend and cuts a gully there, of~ten many years af~ter the last walker has gone home, "+
		"and the dam~age is then blamed on sheep or on an un~usu~ally stormy win~ter.",
		"This pa~per makes three con~tri~bu~tions:")
	s.Set(st.Style{Margin: 20, Indent: -10, Before: 4, Align: st.Justified},
		"•\ta record of forty clo~sures whose dates are known from the war~dens’ di~aries;",
		"•\ta cheap test of com~paction that one per~son can carry up a hill;",
		"•\tan es~ti~mate of the time to full re~cov~ery.")
	s.Set(section, "2 Methods")
	s.Set(sub, "2.1 Choice of sites")
	s.Set(opening, "We chose trails be~tween 400 and 900 m above the sea, and left out any that had been dug over or sown. Each was paired with "+
		"un~trod~den ground five me~tres up the slope. Half of the pairs lay on well-drained gravel and the oth~ers on peat, which holds wa~ter through "+
		"the sum~mer and freezes to a greater depth in win~ter. The own~ers of the land al~lowed us to re~turn to ev~ery site in three suc~ces~sive years.")
	s.Set(sub, "2.2 Measuring compaction")
	s.Set(opening, "A steel rod was driven into the ground by a weight that fell from a fixed height. We counted the blows needed to reach 15 cm, and call the "+
		"ra~tio of the counts on and off the trail its _mem~ory_. A trail with a mem~ory of one can~not be told from the hill~side around it.")
	s.Set(body, "Stones stop the rod. When~ever it rang, we moved it by the width of a hand and be~gan again, up to five times in an area of 1 m^2^. "+
		"Two sites were so stony that no mea~sure~ment could be fin~ished, and they were re~placed.")
	s.Set(section, "3 Results")
	s.Set(opening, "Ta~ble 1 groups the trails by age. Cover is nearly com~plete af~ter ten years, when the soil is still twice as hard as its sur~round~ings.")
	s.Reserve(8)
	s.Set(caption, "Table 1: Plant cover and memory, by years since the closure.")
	s.Table(st.Table{Style: st.Style{Size: 9, After: 12}, Widths: []float64{60, 45, 55, 50}, Align: []st.Alignment{st.Start, st.End, st.End, st.End}, Rules: true},
		[]string{"Years", "Trails", "Cover (%)", "Memory"}, []string{"1–4", "12", "31", "3.8"}, []string{"5–9", "11", "74", "2.9"},
		[]string{"10–19", "9", "96", "2.1"}, []string{"20–30", "8", "99", "1.2"})
	s.Set(body, "The de~cline is steady, as Fig~ure 1 shows, and there is no sign of the sud~den im~prove~ment that frost is of~ten said to bring. Gravel and "+
		"peat dif~fered by less than the er~ror of the mea~sure~ment in ev~ery group, al~though the peat was greener at all ages and would have been judged "+
		"the health~ier of the two by any sur~vey from the air.",
		"Only the pres~ence of earth~worms made a clear dif~fer~ence.^2^ Where we found their casts, the mem~ory was lower by about a third.")
	s.Set(section, "4 Discussion")
	s.Set(opening, "A clo~sure of five years, which is usual in our dis~trict, re~stores the view and lit~tle else. When such a trail is opened again, the thin turf "+
		"is gone within a sin~gle sum~mer, since its roots have never en~tered the hard layer. Man~agers who can~not wait for twenty years might do bet~ter "+
		"to keep one route open and sur~face it prop~erly than to move the walk~ers from one line to an~other, leav~ing a set of par~al~lel scars that all "+
		"re~mem~ber them.")
	s.Set(body, "Our study has lim~its. The old~est clo~sures are also the most re~mote, and may have been less worn to be~gin with. "+
		"A long-term ex~per~i~ment would set~tle the mat~ter, and we have fenced six plots for who~ever comes af~ter us.")
	s.Set(section, "Acknowledgements")
	s.Set(opening, "We thank the war~dens, who kept di~aries when no~body had asked them to.")
	s.Set(section, "References")
	s.Set(st.Style{Size: 9, Margin: 18, Indent: -18, After: 3, Align: st.Justified},
		"[1]\tH. Brannock and P. Ysolde. Green again: aerial views of aban~doned paths. _Up~land Notes_, 12(3):41–58, 1998.",
		"[2]\tR. Quillfeather. _The Wear of Hills_. Har~row~dale Press, sec~ond edi~tion, 2004.",
		"[3]\tM. Adeyemi-Stroud, L. Fenn, and K. Oriel. Worms as en~gi~neers of thin soils. In _Pro~ceed~ings of the Moor~land Meet~ing_, pages 7–19, 2011.")

	b.Draw(1, st.Rule(50, 130, 486))
	b.Story(frame(1, 50, 489, 210, 30)).Set(note, "^1^Sheep make paths too, but theirs fol~low the con~tours and sel~dom erode.")
	b.Draw(2, st.Rule(280, 360, 486))
	b.Story(frame(2, 280, 489, 210, 30)).Set(note, "^2^We did not iden~tify the species. See [3] for those that are likely at this height.")
	b.Draw(2, st.Outline(300, 60, 190, 95))
	for i, height := range []float64{76, 58, 42, 24} {
		x := 318 + 43*float64(i)
		b.Draw(2, st.Shade(0.6, x, 155-height, 24, height), st.Put(st.Roman, 7, x+8, 164, strconv.Itoa(5+7*i)),
			st.Put(st.Roman, 7, 292, 137-20*float64(i), strconv.Itoa(i+1)))
	}
	b.Story(frame(2, 280, 170, 210, 35)).Set(caption, "Figure 1: The mem~ory of a trail against the years since it was closed.")
	for page := 1; page <= b.Pages(); page++ {
		if page > 1 {
			b.Story(frame(page, 50, 28, 440, 12)).Set(st.Style{Font: st.Italic, Size: 8, Align: st.Centred}, "Varrel and Onwudiwe: Soil Recovery on Closed Trails")
		}
		b.Draw(page, st.Put(st.Roman, 9, 268, 538, strconv.Itoa(page)))
	}
	return b.Bytes()
}

// manualPDF is a program's manual, ragged and with space between paragraphs.
func manualPDF() []byte {
	var (
		body    = st.Style{Before: 7}
		chapter = st.Style{Font: st.Bold, Size: 18, After: 8}
		section = st.Style{Font: st.Bold, Size: 13, Before: 14}
		code    = st.Style{Font: st.Mono, Size: 9, Margin: 18, Before: 7}
		item    = func(depth float64) st.Style { return st.Style{Margin: 18 * depth, Indent: -14, Before: 3} }
	)
	b := st.NewBook(432, 560)
	s := b.Story(frame(1, 54, 64, 324, 440), frame(2, 54, 64, 324, 440), frame(3, 54, 64, 324, 440), frame(4, 54, 64, 324, 440))
	s.Set(st.Style{Font: st.Bold, Size: 24, After: 4}, "The Larder Manual")
	s.Set(st.Style{After: 30}, "For version 2.4")
	s.Set(chapter, "Contents")
	for _, entry := range [][2]string{{"1 Getting started", "2"}, {"1.1 Installing", "2"}, {"1.2 A first shelf", "2"}, {"2 Reference", "3"}, {"2.1 Options", "3"}, {"2.2 Files", "3"}, {"2.3 Exit status", "4"}} {
		style := st.Style{Margin: 14}
		if entry[0][1] == ' ' {
			style = st.Style{Font: st.Bold, Before: 8}
		}
		s.Entry(style, entry[0], entry[1])
	}
	s.NextFrame()
	s.Set(chapter, "1 Getting started")
	s.Set(body, "Larder keeps a list of the food in a house, and says what should be eaten first. The list is a plain file that any editor can open.")
	s.Set(section, "1.1 Installing")
	s.Set(item(1), "1.\tUnpack the archive in a folder of your own.", "2.\tCopy the program to a place on your path. Which place is best depends on the system:")
	s.Set(item(2), "•\tOn a shared machine, ask its keeper.", "•\tOn your own, use one of these:")
	s.Set(item(3), "–\tthe folder `bin` in your home, if you are the only one who cooks;", "–\tthe system’s folder for local programs.")
	s.Set(item(1), "3.\tRun `larder --version` to see that it works.")
	s.Set(section, "1.2 A first shelf")
	s.Set(body, "A shelf has a name, and holds items with their dates:")
	s.Set(code, "shelf \"cellar\" {\n    item \"plum jam\" {\n        jars  = 6\n        until = 2031-09-01\n    }\n\n    # eat these soon\n    item \"apples\" { kilos = 4 }\n}")
	s.Set(body, "Save this as `home.larder` and ask what is due. Items without a date come last, in the order in which they were written.")
	s.Set(code, "$ larder due home.larder")
	s.NextFrame()
	s.Set(chapter, "2 Reference")
	s.Set(section, "2.1 Options")
	s.Set(st.Style{Margin: 90, Indent: -90, Before: 5},
		"`--days N`\tList only what is due within N days. The default is a week, counted from midnight.",
		"`--shelf NAME`\tLook at one shelf. The option may be given more than once.", "`--quiet`\tPrint nothing.")
	s.Set(section, "2.2 Files")
	for _, term := range [][2]string{
		{"home.larder", "The list itself. It is read whole and never changed, so it is safe to keep it under version control."},
		{"eaten.log", "One line for each item that was used up, with the day on which that happened."},
	} {
		s.Set(st.Style{Font: st.Bold, Before: 7}, term[0])
		s.Set(st.Style{Margin: 24}, term[1])
	}
	note := s.Reserve(56)
	b.Draw(note.Page, st.Shade(0.92, note.X, note.Y+12, note.Width, 40))
	b.Story(frame(note.Page, note.X+8, note.Y+19, note.Width-16, 30)).Set(st.Style{}, "*Note:* Larder trusts the dates that you give it. It cannot smell the milk, so you still should.")
	s.Set(body, "Both files are looked for in the current folder, and then in each folder above it. The newest description of the format is at "+
		"https://example.org/larder/file-format/second-edition.html and may be copied freely.",
		"A list may name another list, which is then read as if it stood in that place. This suits a house with two kitchens, or a family that shares "+
			"a freezer with the neighbours. A list that names itself, directly or through others, is an error, and the message gives the whole chain so that "+
			"you can see where to cut it. Dates in an included list are read in the time zone of the list that names it, unless it states one of its own. "+
			"Shelves of the same name are merged, and their items are kept apart even if they are called the same, since two jars of jam are seldom of one age.")
	s.Set(section, "2.3 Exit status")
	s.Table(st.Table{Style: st.Style{Before: 8}, Widths: []float64{54, 250}, Grid: true}, []string{"Status", "Meaning"}, []string{"0", "Nothing is due."},
		[]string{"1", "Something is due, or was due on a day that has already gone by."}, []string{"2", "The list could not be read."})
	for page := 2; page <= b.Pages(); page++ {
		head := map[bool]string{true: "Chapter 1: Getting started", false: "Chapter 2: Reference"}[page == 2]
		b.Draw(page, st.Put(st.Roman, 8, 54, 36, head), st.Put(st.Roman, 8, 374, 36, strconv.Itoa(page)), st.Rule(54, 378, 40))
	}
	return b.Bytes()
}

// reportPDF is a tagged report, as a word processor saves one. Its sidebar is drawn last.
func reportPDF() []byte {
	var (
		body    = st.Style{Size: 11, Leading: 14, After: 8, Tag: "P"}
		heading = st.Style{Font: st.Bold, Size: 14, Before: 8, After: 5, Tag: "H2"}
	)
	b := st.NewTaggedBook(540, 500)
	s := b.Story(frame(1, 60, 60, 290, 380), frame(2, 60, 60, 420, 380))
	s.Set(st.Style{Size: 22, After: 10, Tag: "H1"}, "Ferry Service Review")
	s.Set(heading, "Summary")
	s.Set(body, "The island ferry carried more people this year than in any year since the pier was rebuilt. It was also late more often, *chiefly on market days*, when loading takes longest.",
		"The committee is asked to agree to three changes:")
	b.Group("L", func() {
		for _, item := range []string{"an earlier first sailing from May to September;", "a second ramp, so that bicycles need not wait behind the lorries;", "tickets sold on board."} {
			b.Group("LI", func() {
				s.Set(st.Style{Size: 11, Leading: 14, Margin: 28, Indent: -14, After: 3, Tag: "LBody"}, "•\t"+item)
			})
		}
	})
	side := b.Story(frame(1, 378, 108, 104, 120))
	b.Draw(1, st.Shade(0.9, 370, 100, 120, 90))
	b.Group("Sect", func() {
		side.Set(st.Style{Font: st.Bold, Size: 9, After: 4, Tag: "H3"}, "At a glance")
		side.Set(st.Style{Size: 9, Tag: "P"}, "One boat and a crew of four made 2,140 crossings, and missed eleven for fog.")
	})
	s.Set(heading, "Passengers")
	s.Set(st.Style{Font: st.Italic, Size: 11, After: 3, Tag: "H3"}, "Who travels")
	s.Set(body, "Islanders make two journeys in three, and their number hardly changes with the season.",
		"Visitors make up the rest. Nearly all of them come in the summer, and most come back on the same day, so that the last boat of the afternoon is "+
			"the only one that is ever full. On nine days it left people on the pier, and the crew made a further crossing to fetch them, for which "+
			"the timetable and the budget make no allowance at present.")
	s.Set(st.Style{Font: st.Bold, Size: 9, Tag: "Caption"}, "Table 1. Journeys in each season")
	s.Table(st.Table{Style: st.Style{Before: 4, After: 10}, Widths: []float64{90, 80, 80, 170}, Align: []st.Alignment{st.Start, st.End, st.End}, Grid: true},
		[]string{"Season", "Islanders", "Visitors", "Remarks"}, []string{"Spring", "9,410", "2,050", ""},
		[]string{"Summer", "9,880", "14,300", "Includes the further crossings made for those left behind"}, []string{"Autumn", "9,120", "1,760", "Fog in October"})
	s.Set(heading, "Next steps")
	link := s.Reserve(0)
	s.Set(body, "Comments may be left on the harbour’s page until the end of March.")
	b.Annotate(link.Page, link.X+141, link.Y, 76, 14, "/Subtype/Link/Border[0 0 0]/A<</S/URI/URI(https://example.org/harbour)>>")
	for page := 1; page <= b.Pages(); page++ {
		b.Story(frame(page, 60, 26, 420, 12)).Set(st.Style{Size: 8}, "Harbour Committee, annual papers")
		b.Story(frame(page, 60, 465, 420, 12)).Set(st.Style{Size: 8, Align: st.End}, fmt.Sprintf("Page %d of %d", page, b.Pages()))
	}
	return b.Bytes()
}

// verticalPDF is a Japanese story in vertical lines, with ruby, and a running head in the outer margin.
func verticalPDF() []byte {
	var (
		body    = st.Style{Font: st.Vertical, Leading: 18, Indent: 10, Align: st.Justified}
		speech  = st.Style{Font: st.Vertical, Leading: 18, Align: st.Justified}
		section = st.Style{Font: st.Vertical, Size: 12, Leading: 36, Margin: 30}
	)
	b := st.NewBook(298, 380)
	s := b.Story(frame(1, 50, 50, 198, 260), frame(2, 50, 50, 198, 260), frame(3, 50, 50, 198, 260), frame(4, 50, 50, 198, 260))
	s.Set(st.Style{Font: st.Vertical, Size: 16, Leading: 36, Margin: 10}, "第一章　峠の時計屋")
	s.Set(section, "一　朝の客")
	s.Set(body, "｜峠《とうげ》の上に、小さな時計屋が一軒あった。主人は毎朝、店じゅうの時計のねじを巻いてから、表の戸を開けることにしていた。",
		"その日の最初の客は、大きな｜風呂敷《ふろしき》を背負った少女だった。少女は包みを台の上に下ろすと、しばらく息を整え、それから結び目をゆっくりとほどいた。中から出てきたのは、針が一本しかない古い柱時計だった。")
	s.Set(speech, "「直りますか」", "「まず、中を見せてもらおう。話はそれからだよ。急ぐのでなければ、そこに掛けて待っていなさい」")
	s.Set(body, "主人は｜眼鏡《めがね》をかけ直し、裏の板を外した。歯車のあいだには、乾いた木の葉が一枚はさまっていた。")
	s.Set(section, "二　木の葉")
	s.Set(body, "葉には細い字で、日付と人の名前が書いてあった。少女はそれを見て、祖母の字だと言った。祖母は若いころ、この峠を越えて隣の村へ｜嫁《とつ》いだのだという。",
		"主人は葉を紙に包んで少女に渡し、歯車に油を差した。振り子を指で押すと、時計は何事もなかったように動きはじめた。足りない針は、引き出しの奥から似たものを探して取り付けた。")
	s.Set(speech, "「お代はいくらですか」", "「木の葉を一枚取っただけだからね」")
	s.Set(body, "少女は何度も頭を下げて、坂を下りていった。背中の包みの中で時計が十時を打つのが、｜霧《きり》の向こうから聞こえた。主人は店の時計を見上げ、どれも二分ずつ遅れていることに気がついた。",
		"昼を過ぎると風が出て、霧は谷のほうへ流れていった。主人は踏み台を持ち出し、壁の時計を一つずつ合わせて回った。全部を合わせ終えたころには、もう日が傾いていた。")
	for page := 1; page <= b.Pages(); page++ {
		x := []float64{276, 22}[page%2]
		b.Draw(page, st.Put(st.Vertical, 7, x, 50, []string{"山の店の話", "第一章　峠の時計屋"}[page%2]), st.Put(st.Roman, 8, x-2, 350, strconv.Itoa(page)))
	}
	return b.Bytes()
}

// hebrewPDF is a newsletter in two columns that are read from the right, with numbers and Latin words.
func hebrewPDF() []byte {
	var (
		body    = st.Style{RightToLeft: true, Leading: 13, Indent: 12, Align: st.Justified}
		heading = st.Style{RightToLeft: true, Font: st.Bold, Size: 13, Before: 10, After: 4}
	)
	b := st.NewBook(480, 420)
	b.Spaces = true
	b.Story(frame(1, 50, 40, 380, 30)).Set(st.Style{RightToLeft: true, Font: st.Bold, Size: 20, Align: st.Centred}, "חדשות הספרייה השכונתית")
	s := b.Story(frame(1, 250, 85, 180, 170), frame(1, 50, 85, 180, 190))
	s.Set(heading, "בית חדש לספרים")
	s.Set(body, "אחרי שנתיים של שיפוצים חזרה הספרייה אל הבניין הישן שליד הגן. על המדפים עומדים עכשיו 12,500 ספרים, ובקומה העליונה נפתח חדר קריאה שקט.",
		"את הקטלוג אפשר להוריד כקובץ PDF או לקבל מודפס בדלפק. מי ששאל ספר לפני הסגירה מוזמן להחזיר אותו בלי קנס, גם אם עבר מאז זמן רב. "+
			"הספרניות מבקשות לבדוק גם מאחורי הארון ומתחת למיטה, כי שם נמצאו עד היום רוב הספרים שחשבנו שאבדו, ובהם אטלס גדול שחיפשנו מאז שנת 2019.")
	s.Set(heading, "מה מתוכנן החודש")
	s.Set(st.Style{RightToLeft: true, Leading: 13, Margin: 14, Indent: -14, After: 3},
		"1.\tשעת סיפור לילדים בכל יום שלישי אחר הצהריים, בחדר הקטן.", "2.\tסדנה לתיקון כריכות.", "3.\tערב שירה על הגג.")
	foot := b.Story(frame(1, 50, 280, 380, 110))
	foot.Set(heading, "שעות הפתיחה")
	foot.Table(st.Table{Style: st.Style{RightToLeft: true}, Widths: []float64{120, 80, 80}, Grid: true},
		[]string{"יום", "פתיחה", "סגירה"}, []string{"ראשון עד חמישי", "9:00", "19:30"}, []string{"שישי", "8:30", "13:00"})
	return b.Bytes()
}
