package linebuilder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/script"
	"github.com/pdflow/pdflow/stages/lines"
)

const (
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
	// sideSeparator parts the two readings of a base that has one on each side.
	sideSeparator = "／"
	emphasisDots  = "﹅﹆•●○◦◎◉・･·、ヽ丶▲△"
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

// attachReadings annotates the bases of the line's readings.
func (w *Worker) attachReadings(leader *fragment, line *lines.Line) {
	if w.hasReadings = leader.readings != none; !w.hasReadings {
		return
	}
	for _, under := range [...]bool{false, true} {
		w.groupReadings(leader, line, under)
		w.attachSide(line, under)
	}
}

// attachSide annotates the bases of w.readings.
func (w *Worker) attachSide(line *lines.Line, under bool) {
	taken := line.Start - line.Size // where the last base ended
	var last *block.Annotation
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
		start, end, ok := w.wordsUnder(r, taken)
		if !ok {
			start, end = w.baseExtent(r, taken, line.Size)
		}
		base, taken = w.isolate(start, end), end
		if len(base) == 0 {
			// Nothing is left to attach it to: it continues the reading before it.
			base = w.line[max(w.cutAt(start)-1, 0):][:1]
		}
		if a := base[0].annotation; a != nil {
			if under && a != last {
				a.Ruby += sideSeparator
			}
			a.Ruby += r.text
		} else {
			annotation := &block.Annotation{Ruby: r.text}
			for j := range base {
				base[j].annotation, base[j].style = annotation, base[0].style
			}
		}
		last = base[0].annotation
		line.Lead, line.Trail = max(line.Lead, line.Start-r.start), max(line.Trail, r.end-line.End)
		bounds := lines.Line{Start: r.start, End: r.end, Baseline: r.baseline, Size: r.size, Angle: line.Angle}
		w.out.Readings = append(w.out.Readings,
			block.Line{Text: r.text, Box: bounds.Box(), Size: r.size, Angle: int(line.Angle), Ruby: true})
	}
}

// isEmphasis reports whether what is set as ruby is only emphasis dots (圏点).
func isEmphasis(text string) bool {
	return strings.Trim(text, emphasisDots) == ""
}

// groupReadings sets w.readings to the readings on one side of a line, in order.
func (w *Worker) groupReadings(leader *fragment, line *lines.Line, under bool) {
	w.spare = w.spare[:0]
	for i := leader.readings; i != none; i = w.fragments[i].next {
		if f := &w.fragments[i]; f.baseline > line.Baseline == under {
			w.spare = append(w.spare, w.segments[f.from:f.to]...)
		}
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
	near := w.appendNear(buffer[:0], from, to, taken, em)
	start, end = max(from, taken), max(to, taken)
	best := float32(-1)
	for i := range min(2*baseSlack+1, len(near)) {
		opening := endCost(near[i].Text) * em
		for _, last := range near[max(i, len(near)-2*baseSlack-1):] {
			if cost := opening + endCost(last.Text)*em + misfit(near[i].Start-from, last.End-to); best < 0 || cost < best {
				best, start, end = cost, near[i].Start, last.End
			}
		}
	}
	return start, end
}

// appendNear appends the glyphs of the line, after taken, that a reading from..to may belong to.
func (w *Worker) appendNear(near []glyph.Glyph, from, to, taken, em float32) []glyph.Glyph {
	first := w.segmentAt(from - em)
	for i := first; i < len(w.line) && w.line[i].start < to+em; i++ {
		if s := &w.line[i]; s.style&block.Lowered != 0 && s.Classes&glyph.Wide != 0 { // a reading mark of kanbun ends a base
			if len(near) > 0 {
				break
			}
			continue
		}
		for _, g := range w.glyphsOf(&w.line[i]) {
			if g.Start >= to+baseReach*em {
				break
			}
			if g.End > from-baseReach*em && middle(g) > taken && !isSpace(g.Text) {
				near = append(near, glyph.Glyph{Text: w.firstRune(g), Start: g.Start, End: g.End})
			}
		}
	}
	return near
}

// wordsUnder returns the stretch of the line, after taken, of the Latin words that a reading stands over: the one
// under its middle, and those whose middles it covers. It reports false if there are none.
func (w *Worker) wordsUnder(r *reading, taken float32) (start, end float32, ok bool) {
	centre := (r.start + r.end) / 2
	at := w.segmentAt(centre)
	if at == len(w.line) || w.line[at].start > centre {
		return 0, 0, false
	}
	inWord := func(g glyph.Glyph) bool {
		return kindOf(g.Text) == alphabetic && !script.IsWide(g.Text) || g.Text == '\'' || g.Text == '’'
	}
	for glyphs := w.glyphsOf(&w.line[at]); len(glyphs) > 0; {
		n := 1
		for n < len(glyphs) && inWord(glyphs[n-1]) && inWord(glyphs[n]) && glyphs[n].Start-glyphs[n-1].End <= wordGap*w.line[at].Size {
			n++
		}
		word := glyph.Glyph{Start: glyphs[0].Start, End: glyphs[n-1].End}
		underCentre, covered := word.Start <= centre && centre <= word.End, r.start <= middle(word) && middle(word) <= r.end
		if underCentre && script.IsWide(glyphs[0].Text) {
			return 0, 0, false
		}
		if inWord(glyphs[0]) && middle(word) > taken && (underCentre || covered) {
			if !ok {
				start = word.Start
			}
			end, ok = word.End, true
		}
		glyphs = glyphs[n:]
	}
	return start, end, ok
}

// misfit rates a base by how far its start and its end are past those of its reading. Lower is better.
func misfit(start, end float32) float32 {
	return approx.Abs(start) + approx.Abs(end) + approx.Abs(start+end)/2
}

// endCost rates a character as an end of a base, in ems. A reading may overhang kana and punctuation, so they seldom are.
func endCost(r rune) float32 {
	return [...]float32{otherKind: punctuationEndCost, ideograph: 0, kana: letterEndCost, alphabetic: letterEndCost}[kindOf(r)]
}
