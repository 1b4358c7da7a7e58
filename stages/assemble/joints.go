package assemble

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/layout"
)

// view returns the bytes of s without copying them. They must not be changed.
func view(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// around splits a block's text at the hyphen or space whose last byte is at the offset.
func around(text string, offset int) (before, after []byte) {
	_, size := utf8.DecodeLastRuneInString(text[:offset+1])
	return view(text[:offset+1-size]), view(text[offset+1:])
}

// observeJoints shows the lexicon how a page breaks its lines.
func (a *Assembler) observeJoints(page *layout.Page) {
	for i := range page.Facts {
		b, f := &page.Blocks[i], &page.Facts[i]
		joints := page.Joints[f.JointsFrom:f.JointsTo]
		if isProse(b.Kind) {
			a.words.CountLineEnds(f.Rows - 1)
		}
		if slices.ContainsFunc(joints, func(j layout.Joint) bool { return j.Seam == lexicon.Korean }) {
			a.learnSpacing(b.Text, joints)
		}
	}
	for i := range page.Facts {
		f := &page.Facts[i]
		for _, joint := range page.Joints[f.JointsFrom:f.JointsTo] {
			before, after := around(page.Blocks[i].Text, joint.Offset)
			a.words.Observe(joint.Seam, before, after)
		}
	}
}

// learnSpacing shows the lexicon the stretches of a text between its joints.
func (a *Assembler) learnSpacing(text string, joints []layout.Joint) {
	from := 0
	for _, joint := range joints {
		a.words.LearnSpacing(text[from:joint.Offset])
		from = joint.Offset + 1
	}
	a.words.LearnSpacing(text[from:])
}

// settleJoints heals the words of a block that line ends divided.
func (a *Assembler) settleJoints(b *block.Block, joints []layout.Joint) {
	text, copied := a.scratch[:0], 0
	for _, joint := range joints {
		before, after := around(b.Text, joint.Offset)
		end, shift := joint.Offset+1, len(text)-copied
		switch a.words.Resolve(joint.Seam, before, after) {
		case lexicon.Keep:
			continue
		case lexicon.Remove:
			text = append(text, before[copied:]...)
			moveOffsets(b, end+shift, len(before)-end)
		case lexicon.AddSpace:
			text = append(append(text, b.Text[copied:end]...), ' ')
			moveOffsets(b, end+shift+1, 1)
		}
		copied = end
	}
	if copied > 0 {
		text = append(text, b.Text[copied:]...)
		b.Text, a.scratch = string(text), text
	}
}

// moveOffsets adds delta to those of a block's offsets that are at or after from.
func moveOffsets(b *block.Block, from, delta int) {
	move := func(offset *int) {
		if *offset >= from {
			*offset += delta
		}
	}
	for i := len(b.Spans) - 1; i >= 0 && b.Spans[i].End >= from; i-- {
		move(&b.Spans[i].Start)
		move(&b.Spans[i].End)
	}
	for i := len(b.Parts) - 1; i > 0 && b.Parts[i].Offset >= from; i-- {
		move(&b.Parts[i].Offset)
	}
	if b.Grid != nil {
		for i := len(b.Grid.Cells) - 1; i >= 0 && b.Grid.Cells[i].End >= from; i-- {
			move(&b.Grid.Cells[i].Start)
			move(&b.Grid.Cells[i].End)
		}
	}
}
