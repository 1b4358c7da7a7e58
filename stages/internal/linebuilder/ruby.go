package linebuilder

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
	// Ruby is at most maxRubySize and at least minRubySize of the size of its base.
	maxRubySize = 0.72
	minRubySize = 0.28
	// Its baseline is this far from its base's, in ems of the base.
	minRubyRise = 0.55
	maxRubyRise = 1.45
	// A gap in a reading that is wider than its other gaps by this much starts another reading.
	readingGap = 0.2
	// A short reading is spread over its base by up to this many of its own ems.
	maxRubySpread = 2.1
	// A base may have this many characters more or fewer at each end than its reading covers.
	baseSlack = 1
	// Glyphs this far beyond the ends of a reading may be part of its base.
	baseReach = 0.25
	// What it costs a base to start or end with kana or a letter, and with punctuation.
	letterEndCost      = 1.5
	punctuationEndCost = 2
	// A reading has at least this many other characters for each ideograph.
	othersPerIdeograph = 4
)

// A reading is the ruby of one base.
type reading struct {
	from, to   int32 // glyphs
	start, end float32
	spacing    float32 // the gap between its characters
	size       float32
	baseline   float32
	text       string
	mark       int32
}

// findRuby moves each line that is small and lies along the top of ideographs to their line's readings.
func (w *Worker) findRuby() {
	for n, b := range w.buckets {
		for _, i := range w.sorted[b.from:b.to] {
			f := &w.fragments[i]
			if f.leader != i || f.readings != none {
				continue
			}
			base := w.baseOf(f, w.buckets[n+1:min(n+1+maxBucketsTried, len(w.buckets))])
			if base == none {
				continue
			}
			leader := &w.fragments[w.fragments[base].leader]
			list := &leader.readings
			if w.isSideMark(f) {
				list = &leader.next
			}
			for i != none {
				next := w.fragments[i].next
				w.fragments[i].leader = none
				w.prepend(list, i)
				i = next
			}
		}
	}
}

// baseOf returns the fragment of the given buckets that f is set beside, or none.
func (w *Worker) baseOf(f *fragment, below []bucket) int32 {
	for _, b := range below {
		if b.angle != f.angle || (b.baseline-f.baseline)*minRubySize > maxRubyRise*f.size {
			break
		}
		for _, i := range w.around(b, (f.start+f.end)/2) {
			base := &w.fragments[i]
			if base.leader == none || base.classes&glyph.Wide == 0 || !f.standsOver(base) {
				continue
			}
			rubySized := f.size <= maxRubySize*base.size && f.size >= minRubySize*base.size
			if w.isTaggedRuby(f) || rubySized && w.readsAsRuby(f) {
				return i
			}
		}
	}
	return none
}

// standsOver reports whether f is where the ruby of base would be.
func (f *fragment) standsOver(base *fragment) bool {
	rise := (base.baseline - f.baseline) / base.size
	overlaps := base.start < f.end && f.start < base.end
	return overlaps && rise >= minRubyRise && rise <= maxRubyRise
}

func (w *Worker) isTaggedRuby(f *fragment) bool {
	return w.rubyText(w.segments[f.from].Mark) != nil
}

// rubyText returns the RT element that marked content is in, or nil.
func (w *Worker) rubyText(mark int32) *pdfobj.Element {
	if mark == none {
		return nil
	}
	for e := w.in.Marks[mark].Element; e != nil; e = e.Parent {
		switch e.Role {
		case "RT":
			return e
		case "Span", "NonStruct":
		default:
			return nil
		}
	}
	return nil
}

// readsAsRuby tells a reading from a small line of text above a large one, such as a kicker.
func (w *Worker) readsAsRuby(f *fragment) bool {
	ideographs, others := 0, 0
	for _, g := range w.in.Glyphs[w.segments[f.from].From:max(w.segments[f.from].From, w.segments[f.to-1].To)] {
		if kindOf(w.firstRune(g)) == ideograph {
			ideographs++
		} else {
			others++
		}
	}
	return othersPerIdeograph*ideographs <= others || w.isSideMark(f)
}

// isSideMark reports whether f is a note mark that is set beside the line, where ruby would be.
func (w *Worker) isSideMark(f *fragment) bool {
	numbered := false
	for i := f.from; i < f.to; i++ {
		for _, g := range w.glyphsOf(&w.segments[i]) {
			switch r := w.firstRune(g); {
			case unicode.IsDigit(r) || strings.ContainsRune("*＊※†‡", r):
				numbered = true
			case !strings.ContainsRune("()（）[]［］〔〕注 ", r):
				return false
			}
		}
	}
	return numbered
}

type characterKind uint8

const (
	otherKind characterKind = iota
	ideograph
	kana
	alphabetic
)

// ideographRanges holds the blocks of ideographs, and the signs 々, 〆, 〇 and ヶ that take readings as they do.
var ideographRanges = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: '々', Hi: '〇', Stride: 1}, {Lo: 'ヶ', Hi: 'ヶ', Stride: 1},
		{Lo: 0x3400, Hi: 0x9fff, Stride: 1}, {Lo: 0xf900, Hi: 0xfaff, Stride: 1},
	},
	R32: []unicode.Range32{{Lo: 0x20000, Hi: unicode.MaxRune, Stride: 1}},
}

func kindOf(r rune) characterKind {
	switch {
	case unicode.Is(ideographRanges, r):
		return ideograph
	case 'ぁ' <= r && r <= 'ヿ':
		return kana
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return alphabetic
	}
	return otherKind
}

// attachReadings annotates the bases of the line's readings.
func (w *Worker) attachReadings(leader *fragment, line *lines.Line) {
	if leader.readings == none {
		return
	}
	w.groupReadings(leader)
	taken := line.Start - line.Size // where the last base ended
	for i := range w.readings {
		r := &w.readings[i]
		var base []segment
		if isEmphasis(r.text) {
			base = w.isolate(r.start-r.size/2, r.end+r.size/2)
			for j := range base {
				base[j].style |= block.Bold
			}
			continue
		}
		start, end := w.baseExtent(r, taken, line.Size)
		base, taken = w.isolate(start, end), end
		if len(base) == 0 {
			// Nothing is left to attach it to: it continues the reading before it.
			base = w.line[max(w.cutAt(start)-1, 0):][:1]
		}
		if base[0].annotation != nil {
			base[0].annotation.Ruby += r.text
		} else {
			annotation := &block.Annotation{Ruby: r.text}
			for j := range base {
				base[j].annotation, base[j].style = annotation, base[0].style
			}
		}
		line.Lead, line.Trail = max(line.Lead, line.Start-r.start), max(line.Trail, r.end-line.End)
		bounds := lines.Line{Start: r.start, End: r.end, Baseline: r.baseline, Size: r.size, Angle: line.Angle}
		w.out.Readings = append(w.out.Readings,
			block.Line{Text: r.text, Box: bounds.Box(), Size: r.size, Angle: int(line.Angle), Ruby: true})
	}
}

// isEmphasis reports whether what is set as ruby is only emphasis dots (圏点).
func isEmphasis(text string) bool {
	return strings.Trim(text, "﹅﹆•●○◦◎◉・･·、ヽ丶▲△") == ""
}

// groupReadings sets w.readings to the readings of a line, in order.
func (w *Worker) groupReadings(leader *fragment) {
	w.spare = w.spare[:0]
	for i := leader.readings; i != none; i = w.fragments[i].next {
		w.spare = append(w.spare, w.segments[w.fragments[i].from:w.fragments[i].to]...)
	}
	slices.SortFunc(w.spare, func(a, b segment) int { return cmp.Compare(a.start, b.start) })

	w.readings = w.readings[:0]
	var r *reading
	for i := range w.spare {
		s := &w.spare[i]
		for at := s.From; at < s.To; at++ {
			g := w.in.Glyphs[at]
			if isSpace(g.Text) {
				continue
			}
			if r == nil || !w.continuesReading(r, s, at) {
				w.readings = append(w.readings, reading{from: at, start: g.Start, size: s.Size, baseline: s.Baseline, mark: s.Mark})
				r = &w.readings[len(w.readings)-1]
			} else if gap := g.Start - r.end; r.to-r.from == 1 {
				r.spacing = max(gap, 0) // characters that are snapped to pixels may overlap
			}
			r.to, r.end = at+1, g.End
		}
	}
	for i := range w.readings {
		r := &w.readings[i]
		text := w.out.Text
		for _, g := range w.in.Glyphs[r.from:r.to] {
			text = w.in.AppendText(text, g)
		}
		r.text = string(text[len(w.out.Text):])
	}
}

// continuesReading reports whether the glyph at the given index, of segment s, is part of r. Typesetters draw
// each reading in one go, and space its characters evenly.
func (w *Worker) continuesReading(r *reading, s *segment, at int32) bool {
	if at != r.to && (at != r.to+1 || !isSpace(w.in.Glyphs[r.to].Text)) {
		return false
	}
	if s.Mark != r.mark {
		if a, b := w.rubyText(r.mark), w.rubyText(s.Mark); a != b {
			return false
		}
	}
	gap := w.in.Glyphs[at].Start - r.end
	if r.to-r.from > 1 {
		return approx.Abs(max(gap, 0)-r.spacing) <= readingGap*r.size || at != r.to
	}
	return gap <= maxRubySpread*r.size
}

// baseExtent returns the stretch of the line, after taken, that a reading belongs to: characters of
// one script, centred on the reading as nearly as can be.
func (w *Worker) baseExtent(r *reading, taken, em float32) (start, end float32) {
	from, to := r.start-r.spacing/2, r.end+r.spacing/2
	var buffer [32]glyph.Glyph
	near := buffer[:0]
	first, _ := slices.BinarySearchFunc(w.line, from-em, func(s segment, x float32) int { return cmp.Compare(s.end, x) })
	for i := first; i < len(w.line) && w.line[i].start < to+em; i++ {
		for _, g := range w.glyphsOf(&w.line[i]) {
			inReach := g.End > from-baseReach*em && g.Start < to+baseReach*em
			if inReach && middle(g) > taken && !isSpace(g.Text) {
				near = append(near, glyph.Glyph{Text: w.firstRune(g), Start: g.Start, End: g.End})
			}
		}
	}
	start, end = max(from, taken), max(to, taken)
	best := float32(-1)
	for i := range min(2*baseSlack+1, len(near)) {
		for j := max(i, len(near)-2*baseSlack-1); j < len(near); j++ {
			if cost := baseCost(near[i:j+1], from, to, em); best < 0 || cost < best {
				best, start, end = cost, near[i].Start, near[j].End
			}
		}
	}
	return start, end
}

// baseCost rates some glyphs as the base of a reading that spans from..to. Lower is better.
func baseCost(base []glyph.Glyph, from, to, em float32) float32 {
	first, last := base[0], base[len(base)-1]
	cost := approx.Abs(first.Start-from) + approx.Abs(last.End-to) + approx.Abs(first.Start+last.End-from-to)/2
	// A reading may overhang kana and punctuation, so they are seldom the ends of its base.
	for _, g := range [...]glyph.Glyph{first, last} {
		switch kindOf(g.Text) {
		case kana, alphabetic:
			cost += letterEndCost * em
		case otherKind:
			cost += punctuationEndCost * em
		case ideograph:
		}
	}
	return cost
}
