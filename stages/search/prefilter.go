package search

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// A prefilter passes over the text in which no match can start, at one table look-up a character, which is
// some twenty times as fast as package regexp. It is a deterministic automaton whose states are built
// when first reached. It takes every assertion, such as \b, to hold, so it errs only toward a match.
type prefilter struct {
	program *syntax.Prog
	idle    *state // no match is under way
	states  map[string]*state
	size    int // roughly, in bytes

	reached []bool // by instruction; scratch for step
}

// A state is the set of instructions that the matches under way have come to.
type state struct {
	ascii   [utf8.RuneSelf]*state
	others  map[rune]*state
	threads []uint32
	matches bool
}

// Some patterns have very many states. A prefilter that grows past maxPrefilterSize starts afresh.
const (
	maxPrefilterSize = 4 << 20
	stateSize        = 8 * utf8.RuneSelf
	threadSize       = 8
	transitionSize   = 32
)

func newPrefilter(program *syntax.Prog) *prefilter {
	f := &prefilter{program: program, reached: make([]bool, len(program.Inst))}
	f.reset()
	return f
}

func (f *prefilter) reset() {
	f.states, f.size = map[string]*state{}, 0
	f.idle = f.stateOf(nil)
}

// skip reports whether text may hold a match, and how many bytes at its start are no part of one.
func (f *prefilter) skip(text string) (skipped int, possible bool) {
	current := f.idle
	for i, r := range text {
		if current == f.idle {
			skipped = i
		}
		if current.matches {
			break
		}
		var next *state
		if r < utf8.RuneSelf {
			next = current.ascii[r]
		} else {
			next = current.others[r]
		}
		if next == nil {
			next = f.step(current, r)
		}
		current = next
	}
	return skipped, current.matches
}

// step works out the state that follows another on a character, and records it.
func (f *prefilter) step(from *state, r rune) *state {
	if f.size > maxPrefilterSize {
		f.reset()
	}
	var threads []uint32
	f.expand(from.threads, func(inst *syntax.Inst) {
		if inst.Op != syntax.InstMatch && inst.MatchRune(r) {
			threads = append(threads, inst.Out)
		}
	})
	slices.Sort(threads)
	to := f.stateOf(slices.Compact(threads))
	if r < utf8.RuneSelf {
		from.ascii[r] = to
	} else {
		from.others[r] = to
		f.size += transitionSize
	}
	return to
}

func (f *prefilter) stateOf(threads []uint32) *state {
	var key []byte
	for _, pc := range threads {
		key = binary.LittleEndian.AppendUint32(key, pc)
	}
	if known := f.states[string(key)]; known != nil {
		return known
	}
	st := &state{threads: threads, others: map[rune]*state{}}
	f.expand(threads, func(inst *syntax.Inst) { st.matches = st.matches || inst.Op == syntax.InstMatch })
	f.states[string(key)] = st
	f.size += stateSize + threadSize*len(threads)
	return st
}

// expand visits the instructions that read a character or end a match, and that the threads, or a new
// one, come to without reading.
func (f *prefilter) expand(threads []uint32, visit func(*syntax.Inst)) {
	clear(f.reached)
	pending := append([]uint32{uint32(f.program.Start)}, threads...)
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if f.reached[pc] {
			continue
		}
		f.reached[pc] = true
		switch inst := &f.program.Inst[pc]; inst.Op {
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
			pending = append(pending, inst.Out)
		default:
			visit(inst)
		}
	}
}
