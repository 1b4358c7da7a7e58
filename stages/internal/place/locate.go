package place

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/linebuilder"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// A character's glyph is looked for among this many on each side of the expected one: the two rows of a
	// fraction or a warichu note are drawn in any order.
	reach = 48
	// It lies within this many ems of its word.
	wordSlack = 0.3
	// A word that is copied to another line, such as a tick to its label's, is at most this many ems from that.
	copyShift = 2
)

// A char is one character of a glyph.
type char struct {
	text rune
	spot
	taken bool
}

// A Locator holds the scratch memory of one goroutine.
type Locator struct {
	*Map
	chars   []char
	glyphs  []glyph.Glyph // those of a line that is not read from the left, each with its setting
	set     []int32
	located int32 // the length of the text that Start saw
	printed []printedWord
}

// A printedWord is a word of the lines that Start saw.
type printedWord struct {
	start, baseline float32
	text            lines.Range
}

// Start returns the places of a page's lines. The page must still have its glyphs.
func (l *Locator) Start(p *lines.Page) *Map {
	l.Map, l.located, l.printed = newMap(p), int32(len(p.Text)), l.printed[:0]
	for i := range p.Lines {
		line := &p.Lines[i]
		l.locate(line)
		for _, w := range p.WordsOf(line) {
			l.printed = append(l.printed, printedWord{w.Start, line.Baseline, w.Text})
		}
	}
	return l.Map
}

// Update adds the lines that have been written anew since Start.
func (l *Locator) Update() {
	l.cover()
	sorted := false
	for i := range l.page.Lines {
		line := &l.page.Lines[i]
		if line.Text.From < l.located {
			continue
		}
		if l.locate(line); line.Runs.Len() > 0 {
			continue
		}
		if !sorted {
			slices.SortFunc(l.printed, comparePrinted)
			sorted = true
		}
		for _, w := range l.page.WordsOf(line) {
			l.findOriginal(w, line)
		}
	}
}

func comparePrinted(a, b printedWord) int {
	return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.baseline, b.baseline))
}

// findOriginal gives a word of a line without glyphs the places of the nearest that it may be a copy of.
func (l *Locator) findOriginal(w lines.Word, line *lines.Line) {
	const mostTried = 8
	nearest := copyShift * line.Size
	first := printedWord{start: w.Start, baseline: line.Baseline - nearest}
	rest := l.printed[sort.Search(len(l.printed), func(i int) bool { return comparePrinted(l.printed[i], first) >= 0 }):]
	for _, old := range rest[:min(len(rest), mostTried)] {
		shift := approx.Abs(old.baseline - line.Baseline)
		if old.start == w.Start && shift < nearest && bytes.HasPrefix(l.page.TextOf(old.text), l.page.TextOf(w.Text)) {
			l.Copy(w.Text, old.text.From)
			nearest = shift
		}
	}
}

// locate matches a line's text with its glyphs.
func (l *Locator) locate(line *lines.Line) {
	p := l.page
	l.lines++
	reordered := line.Classes&glyph.RightToLeft != 0 || p.RightToLeft
	l.listChars(line, reordered)
	next, words := 0, p.WordsOf(line)
	for i, w := range words {
		if i+1 < len(words) && w.Text.To < words[i+1].Text.From && p.Text[w.Text.To] != ' ' { // a stage may have written over the space
			w.Text.To = words[i+1].Text.From
		}
		if len(l.chars) == 0 {
			l.spread(w, line)
			continue
		}
		slack := wordSlack * line.Size
		if w.Start, w.End = w.Start-slack, w.End+slack; reordered { // only its letters tell where such a word is
			w.Start, w.End = line.Start-line.Size, line.End+line.Size
		}
		next = l.locateWord(w, next)
	}
}

// locateWord gives places to a word's characters, which are expected from index next of l.chars on. It returns the
// index at which the next word is expected.
func (l *Locator) locateWord(w lines.Word, next int) int {
	text, chars, spots := l.page.Text[:w.Text.To], l.chars, l.spots
	for end := int(w.Text.From); end < len(text); {
		r, size := utf8.DecodeRune(text[end:])
		at := end
		end += size
		found := next
		if next == len(chars) || chars[next].text != r || chars[next].taken {
			if found = l.search(r, w, next); found < 0 {
				spots[at] = chars[l.standIn(w, next)].spot
				continue
			}
		}
		spots[at], chars[found].taken, next = chars[found].spot, true, found+1
	}
	return next
}

// search returns the index of the free glyph of a word that is nearest to the expected one and stands for r, or -1.
func (l *Locator) search(r rune, w lines.Word, next int) int {
	if unicode.IsSpace(r) {
		return -1
	}
	spellings := [...]rune{r, unicode.ToUpper(r), glyph.Mirror(r), plainForm(r)}
	for step := range reach {
		for _, i := range [...]int{next + step, next - 1 - step} {
			if i >= 0 && i < len(l.chars) && l.chars[i].isFreeIn(w) && slices.Contains(spellings[:], l.chars[i].text) {
				return i
			}
		}
	}
	return -1
}

// plainForm returns the character that is drawn for r, which may be its superscript form.
func plainForm(r rune) rune {
	var buffer [utf8.UTFMax]byte
	if plain := norm.NFKD.Properties(utf8.AppendRune(buffer[:0], r)).Decomposition(); plain != nil {
		r, _ = utf8.DecodeRune(plain)
	}
	return r
}

func (c *char) isFreeIn(w lines.Word) bool {
	middle := (c.start + c.end) / 2
	return !c.taken && w.Start <= middle && middle <= w.End
}

// standIn returns the index of the glyph whose place is given to a character that has none, such as a fraction's slash.
func (l *Locator) standIn(w lines.Word, next int) int {
	if next == 0 || next < len(l.chars) && l.chars[next].isFreeIn(w) {
		return next
	}
	return next - 1
}

// spread gives the characters of a word without glyphs equal shares of it.
func (l *Locator) spread(w lines.Word, line *lines.Line) {
	text := string(l.page.TextOf(w.Text))
	set := l.settingOf(&glyph.Run{Angle: line.Angle, Baseline: line.Baseline, Size: line.Size, Font: line.Font, Flags: line.Flags})
	start, share := w.Start, (w.End-w.Start)/float32(utf8.RuneCountInString(text))
	for at := range text {
		l.spots[int(w.Text.From)+at], start = spot{start, start + share, set}, start+share
	}
}

// listChars lists the characters of a line's glyphs in reading order, without spaces.
func (l *Locator) listChars(line *lines.Line, reordered bool) {
	p := l.page
	l.chars, l.glyphs, l.set = l.chars[:0], l.glyphs[:0], l.set[:0]
	if p.Filtered == nil || line.Runs.Len() <= 0 || int(line.Runs.To) > len(p.Runs) {
		return
	}
	for _, run := range p.Runs[line.Runs.From:line.Runs.To] {
		set, glyphs := l.settingOf(&run), p.Filtered.Glyphs[run.From:run.To]
		if !reordered {
			l.addChars(glyphs, set)
			continue
		}
		l.glyphs = append(l.glyphs, glyphs...)
		for range glyphs {
			l.set = append(l.set, set)
		}
	}
	if len(l.glyphs) > 0 {
		for _, i := range linebuilder.ReadingOrder(p, l.glyphs, line.Size) {
			l.addChars(l.glyphs[i:i+1], l.set[i])
		}
	}
}

func (l *Locator) addChars(glyphs []glyph.Glyph, set int32) {
	chars := l.chars
	for _, g := range glyphs {
		switch {
		case g.Text < 0:
			chars = appendCluster(chars, l.page.Filtered.Clusters[^g.Text], spot{g.Start, g.End, set})
		case g.Text == '\u00ad':
			chars = append(chars, char{text: '-', spot: spot{g.Start, g.End, set}})
		case g.Text != ' ':
			chars = append(chars, char{text: g.Text, spot: spot{g.Start, g.End, set}})
		}
	}
	l.chars = chars
}

// appendCluster gives the characters of one glyph, which may be a ligature or a whole phrase, equal shares of it.
func appendCluster(chars []char, cluster string, whole spot) []char {
	at, share := whole.start, (whole.end-whole.start)/float32(utf8.RuneCountInString(cluster))
	if first, _ := utf8.DecodeRuneInString(cluster); glyph.ClassOf(first)&glyph.RightToLeft != 0 {
		at, share = whole.end, -share
	}
	for _, r := range cluster {
		if r != ' ' {
			chars = append(chars, char{text: r, spot: spot{min(at, at+share), max(at, at+share), whole.setting}})
		}
		at += share
	}
	return chars
}
